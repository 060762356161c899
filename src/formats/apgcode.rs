//! Apgcodes, which name an object whatever its place, phase and orientation.
//!
//! `xs4_33` is a still life of 4 cells, `xp2_7` an oscillator of period 2, and `xq4_153` a ship of
//! period 4. The cells follow the `_` in strips five rows high, joined by `z`. A digit from `0` to
//! `v` is a column, with the top row in the lowest bit; `w`, `x` and `y0` to `yz` are 2, 3 and 4
//! to 39 empty columns.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::geometry::{Point, Symmetry};
use crate::base::text::quoted;

const STRIP: i64 = 5;
const LONGEST_GAP: i64 = 39;
const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    #[strum(to_string = "still life")]
    StillLife,
    Oscillator,
    Ship,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Apgcode(Arc<str>);

impl Apgcode {
    /// The code of an object, given the cells of each phase. Among all phases and orientations it
    /// takes the shortest spelling, and breaks ties by ASCII order.
    pub fn of<'a>(kind: Kind, period: u32, phases: impl Iterator<Item = &'a [Point]>) -> Self {
        let spellings = phases.flat_map(|cells| {
            Symmetry::all().map(move |symmetry| (spell(cells, symmetry), cells.len()))
        });
        let best = spellings.min_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let (spelling, population) = best.unwrap_or_default();
        let code = match kind {
            Kind::StillLife => format!("xs{population}_{spelling}"),
            Kind::Oscillator => format!("xp{period}_{spelling}"),
            Kind::Ship => format!("xq{period}_{spelling}"),
        };
        Self(code.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn kind(&self) -> Kind {
        match self.0.as_bytes()[1] {
            b's' => Kind::StillLife,
            b'p' => Kind::Oscillator,
            _ => Kind::Ship,
        }
    }

    pub fn period(&self) -> u32 {
        if self.kind() == Kind::StillLife { 1 } else { split(&self.0).map_or(1, |it| it.0) }
    }

    /// The live cells, strip by strip, with the top left corner at (0, 0).
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        let spelling = split(&self.0).map_or("", |it| it.1);
        let mut digits = spelling.chars().filter_map(|it| it.to_digit(36));
        let mut next = Point::ORIGIN;
        let columns = std::iter::from_fn(move || {
            loop {
                match digits.next()? {
                    32 => next.x += 2,
                    33 => next.x += 3,
                    34 => next.x += 4 + i64::from(digits.next()?),
                    35 => next = Point::new(0, next.y + STRIP),
                    bits => {
                        next.x += 1;
                        return Some((next - Point::new(1, 0), bits));
                    }
                }
            }
        });
        columns.flat_map(|(top, bits)| {
            (0..STRIP).filter(move |row| bits >> row & 1 == 1).map(move |y| top + Point::new(0, y))
        })
    }
}

/// Splits a code into the number before the `_` and the spelling of the cells after it.
fn split(code: &str) -> Option<(u32, &str)> {
    let (number, spelling) = code.get(2..)?.split_once('_')?;
    Some((number.parse().ok()?, spelling))
}

fn spell(cells: &[Point], symmetry: Symmetry) -> String {
    let turned = cells.iter().map(|&cell| symmetry.apply(cell));
    let corner = turned.clone().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y)));
    let mut places: Vec<(i64, i64, usize)> = turned
        .map(|cell| cell - corner.unwrap_or_default())
        .map(|Point { x, y }| (y / STRIP, x, 1 << (y % STRIP)))
        .collect();
    places.sort_unstable();
    let mut spelling = String::new();
    let mut last_strip = 0;
    let mut next_x = 0;
    for column in places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        if strip > last_strip {
            spelling.extend((last_strip..strip).map(|_| 'z'));
            last_strip = strip;
            next_x = 0;
        }
        while next_x < x {
            let gap = (x - next_x).min(LONGEST_GAP);
            match gap {
                1..=3 => spelling.push(['0', 'w', 'x'][gap as usize - 1]),
                _ => spelling.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        spelling.push(DIGITS[column.iter().map(|it| it.2).sum::<usize>()].into());
        next_x += 1;
    }
    spelling
}

/// Whether a word looks like an apgcode, including the `yl`, `ov` and `zz` kinds that list no
/// cells.
pub fn is_apgcode(word: &str) -> bool {
    let Some((prefix, rest)) = word.split_once('_').filter(|it| !it.1.is_empty()) else {
        return false;
    };
    let letters = prefix.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_numbered = letters.len() < prefix.len();
    let is_known = match letters.to_ascii_lowercase().as_str() {
        "xs" | "xp" | "xq" | "yl" => is_numbered,
        "ov" | "zz" => !is_numbered,
        _ => false,
    };
    is_known && rest.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

impl FromStr for Apgcode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = |reason: &str| Err(format!("{} {reason}", quoted(text)));
        let code = Self(text.to_ascii_lowercase().into());
        if is_apgcode(text) && !code.0.starts_with('x') {
            return refuse("names an object without its cells; open its RLE instead");
        }
        let Some((number, spelling)) = split(&code.0).filter(|it| it.0 > 0 && is_apgcode(text))
        else {
            return refuse("is no apgcode; one looks like xs4_33, xp2_7 or xq4_153");
        };
        if spelling.contains('_') {
            return refuse("has more than two states; open its RLE instead");
        }
        match code.cells().count() {
            0 => refuse("has no cells"),
            cells if code.kind() == Kind::StillLife && cells != number as usize => {
                refuse(&format!("should have {number} cells, but has {cells}; is it whole?"))
            }
            _ => Ok(code),
        }
    }
}

impl fmt::Display for Apgcode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::strategies::seeded;

    fn still(cells: &[Point]) -> Apgcode {
        Apgcode::of(Kind::StillLife, 1, [cells].into_iter())
    }

    #[test]
    fn empty_columns_are_spelt_in_short() {
        for (gap, spelt) in
            [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")]
        {
            let rows = [0, gap + 1].map(|x| Point::new(x, 0));
            assert_eq!(spell(&rows, Symmetry::all().next().unwrap()), format!("1{spelt}1"));
        }
    }

    #[test]
    fn a_code_that_holds_no_pattern_is_refused_with_the_reason() {
        for (text, reason) in [
            ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "without its cells"),
            ("ov_q4", "without its cells"),
            ("xq4_3482h1a_02a4", "more than two states"),
            ("xs14_69bq", "should have 14 cells, but has 10"),
            ("xp2_0", "no cells"),
            ("xp0_7", "no apgcode"),
            ("xp99999999999_7", "no apgcode"),
            ("é_7", "no apgcode"),
        ] {
            let message = text.parse::<Apgcode>().unwrap_err();
            assert!(message.contains(reason), "{message}");
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_turn_of_a_codes_cells_has_the_same_code(
            places in prop::collection::btree_set((-60..60i64, -9..9i64), 1..30)
        ) {
            let cells: Vec<Point> = places.into_iter().map(|(x, y)| Point::new(x, y)).collect();
            let code: Apgcode = still(&cells).as_str().parse().unwrap();
            for symmetry in Symmetry::all() {
                let turned: Vec<Point> = code.cells().map(|it| symmetry.apply(it)).collect();
                prop_assert_eq!(&still(&turned), &code);
            }
        }
    }
}
