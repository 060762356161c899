//! Decodes the runs of RLE into cells.

use crate::base::geometry::Point;
use crate::base::text::quoted;
use crate::formats::pattern::collector::too_far;
use crate::formats::pattern::header::Marks;
use crate::formats::pattern::{Collector, Header};

/// Reads RLE a line at a time. A count or a two-letter state may continue on the next line.
#[derive(Default)]
pub struct Decoder {
    at: Point,
    count: Option<u64>,
    /// The value of the first letter of a two-letter state such as `pA`, or 0.
    prefix: u32,
    /// Whether `A` has stood for a live cell, after which `B` cannot stand for a dead one.
    seen_capital_a: bool,
    /// Whether `a` to `j` are MCell's prefixes, in place of Golly's `p` to `y`.
    mcell: bool,
    pub(super) ended: bool,
}

impl Decoder {
    pub fn mcell() -> Self {
        Self { mcell: true, ..Self::default() }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.at != Point::ORIGIN || self.count.is_some()
    }

    /// The number of rows read so far, counting one that has been started.
    pub(super) fn rows(&self) -> i64 {
        self.at.y + i64::from(self.at.x > 0)
    }

    pub fn feed(
        &mut self,
        line: &str,
        header: &mut Header,
        cells: &mut Collector,
    ) -> Result<(), String> {
        let two_state = header.states() == 2 && header.marks == Marks::None && !self.mcell;
        let mut vetted = false;
        for (offset, byte) in line.bytes().enumerate() {
            let written = match byte {
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0) * 10 + u64::from(byte - b'0');
                    if count > cells.reach as u64 {
                        return Err(too_far());
                    }
                    self.count = Some(count);
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => {
                    self.ended = true;
                    return Ok(());
                }
                b'$' => {
                    self.at = Point::new(0, self.at.y + self.count.take().unwrap_or(1) as i64);
                    cells.add(self.at, 0, 0)?;
                    continue;
                }
                b'a'..=b'j' if self.mcell => {
                    self.prefix = u32::from(byte - b'a' + 1) * 24;
                    continue;
                }
                b'%' if header.lenia.is_some() => {
                    return Err(
                        "this creature has three or more dimensions; only two are supported".into(),
                    );
                }
                b'b' | b'.' => 0,
                b'o' => header.alive().into(),
                b'B' if two_state && !self.seen_capital_a => 0,
                b'O' if two_state => 1,
                b'a'..=b'z' | b'X' | b'Y' | b'Z'
                    if two_state && (vetted || is_lettered_cells(line)) =>
                {
                    vetted = true;
                    1
                }
                b'p'..=b'y' if !two_state && self.prefix == 0 => {
                    self.prefix = u32::from(byte - b'p' + 1) * 24;
                    continue;
                }
                b'A'..=b'X' => {
                    self.seen_capital_a |= byte == b'A';
                    std::mem::take(&mut self.prefix) + u32::from(byte - b'A' + 1)
                }
                _ => return Err(not_cells(&line[offset..])),
            };
            if self.prefix != 0 {
                return Err(not_cells(line));
            }
            let state = header.state(written).map_err(|wrong| {
                if line.contains([' ', '\t']) { not_cells(&line[offset..]) } else { wrong }
            })?;
            let length = self.count.take().unwrap_or(1);
            cells.add(self.at, length, state)?;
            self.at.x += length as i64;
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), String> {
        if self.prefix != 0 || self.count.is_some() && !self.ended {
            return Err("the pattern stops in the middle of a run; is it cut short?".into());
        }
        Ok(())
    }
}

/// Whether a line's letters other than `b` and `o` stand for live cells, and are not words.
fn is_lettered_cells(line: &str) -> bool {
    let cells = line.split('!').next().unwrap_or_default().trim();
    let unusual = cells.bytes().filter(|it| it.is_ascii_alphabetic() && !b"boBO".contains(it));
    let kinds = unusual.fold(0u32, |kinds, letter| kinds | 1 << (letter & 31));
    let only_xyz = kinds.trailing_zeros() >= u32::from(b'x' & 31);
    let has_structure = cells.contains(|it: char| it == '$' || it.is_ascii_digit());
    !cells.contains([' ', '\t', '=']) && (only_xyz || has_structure && kinds.count_ones() <= 3)
}

fn not_cells(text: &str) -> String {
    format!(
        "{} is not RLE, which has counts, b (dead), o (alive) and $ (next row), and ends with !",
        quoted(text)
    )
}
