//! Parses and prints Lenia rules, such as `Lenia:R18,T10,m0.24,s0.029,b1;1/3`. A cell's *potential*
//! is the kernel-weighted average of the cells round it.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::parameters;
use crate::automata::rule::{Grid, NamedRule, name_key, named};
use crate::base::limits;
use crate::base::text::{after_prefix, quoted};

/// The rules of the built-in species. Each has a creature in `assets/creatures`.
#[rustfmt::skip]
pub const NAMED_LENIA_RULES: &[NamedRule] = &[
    named("orbium", "Lenia:R13,T10,m0.15,s0.015,b1", "Lenia: Orbium unicaudatus, the glider"),
    named("synorbium", "Lenia:R13,T10,m0.122,s0.0106,b1", "Lenia: Synorbium solidus, two Orbia joined"),
    named("gyrorbium", "Lenia:R13,T10,m0.156,s0.0224,b1", "Lenia: Gyrorbium gyrans, which swims in a tight circle"),
    named("scutium", "Lenia:R13,T10,m0.29,s0.045,b1", "Lenia: Scutium solidus, a slow shield"),
    named("triscutium", "Lenia:R13,T10,m0.4,s0.0797,b1", "Lenia: Triscutium solidus, three shields joined"),
    named("paraptera", "Lenia:R13,T10,m0.347,s0.057,b1", "Lenia: Paraptera arcus labens, a wide wing"),
    named("gyropteron", "Lenia:R13,T10,m0.283,s0.0481,b1", "Lenia: Gyropteron arcus, a wing that circles"),
    named("helicium", "Lenia:R13,T10,m0.35,s0.06,b1", "Lenia: Helicium solidus, a spinning screw"),
    named("kronium", "Lenia:R18,T10,m0.24,s0.029,b1;1/3", "Lenia: Kronium solidus, a ring within a ring"),
    named("ferrokronium", "Lenia:R18,T10,m0.26,s0.038,b1;1", "Lenia: Ferrokronium solidus, a ring with a core"),
    named("hydrogeminium", "Lenia:R18,T10,m0.26,s0.036,b1;1;1", "Lenia: Hydrogeminium limus, a creeping pair of cells"),
    named("aerogeminium", "Lenia:R18,T10,m0.32,s0.051,b1;11/12", "Lenia: Aerogeminium volitans, a wavering pair"),
    named("octadentium", "Lenia:R18,T10,m0.27,s0.035,b1;1", "Lenia: Octadentium rotans, a wheel with eight teeth"),
    named("nivium", "Lenia:R18,T10,m0.2,s0.027,b1/2;0;1", "Lenia: Nivium incarceratus, a snowflake in a cage"),
];

const HOW: &str = "write it like Lenia:R13,T10,m0.15,s0.015,b1, with a ; between the heights of b";

#[derive(Clone, Debug)]
pub struct LeniaRule {
    /// `R`: the kernel's radius, in cells.
    pub radius: u32,
    /// `T`: the steps that a cell takes to grow from 0 to 1, at the fastest.
    pub steps: f64,
    /// `m` and `s`: the potential at which a cell grows fastest, and the width of that peak.
    pub mean: f64,
    pub spread: f64,
    /// `b`: the heights of the kernel's rings, from the middle out.
    rings: Arc<[f64]>,
    /// The heights as the user wrote them, since a fraction such as 1/3 has no exact decimal.
    ring_spelling: Arc<str>,
    pub grid: Option<Grid>,
}

impl LeniaRule {
    /// Parses a Lenia rule. Returns `None` if the text does not look like one at all.
    pub fn recognise(text: &str) -> Option<Result<Self, String>> {
        let compact: String = text.split_whitespace().collect();
        let (head, rest) = compact.split_once(':').unwrap_or((&compact, ""));
        let name = if name_key(&compact) == "lenia" { "orbium".to_owned() } else { name_key(head) };
        let rule = match NAMED_LENIA_RULES.iter().find(|it| it.name == name) {
            Some(named) => Self::parse(&format!("{}:{rest}", &named.spelling["Lenia:".len()..])),
            None => Self::parse_either(after_prefix(&compact, "Lenia")?.trim_start_matches(':')),
        };
        Some(rule.map_err(|cause| format!("cannot run the rule {}: {cause}", quoted(text.trim()))))
    }

    /// Parses our own notation, or Bert Chan's, which has its parameters in brackets.
    fn parse_either(text: &str) -> Result<Self, String> {
        let Some(rest) = text.strip_prefix('(') else { return Self::parse(text) };
        let (list, grid) = rest.split_once(')').ok_or("a ) is missing")?;
        Self::parse(&(parameters::translate(list)? + grid))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (body, suffix) = text.split_once(':').unwrap_or((text, ""));
        let [radius, steps, mean, spread, rings] = fields(body)?;
        let ring_spelling = rings.unwrap_or("1").trim_end_matches(';');
        let rings = ring_spelling.split(';').take(limits::LENIA_RINGS + 1);
        let rings: Arc<[f64]> =
            rings.map(|it| number("b", Some(it), 0.0..=1.0)).collect::<Result<_, _>>()?;
        if rings.len() > limits::LENIA_RINGS {
            return Err(format!("b has at most {} heights", limits::LENIA_RINGS));
        }
        let radius = number("R", radius, 2.0..=limits::LENIA_RADIUS.into())?;
        if radius.fract() != 0.0 {
            return Err("R is a whole number of cells".into());
        }
        let grid = if suffix.is_empty() {
            None
        } else {
            let grid = Grid::parse(suffix)?.ok_or("Lenia has no infinite plane")?;
            Some(Grid { size: limits::lenia_board(grid.size)?, ..grid })
        };
        let rule = Self {
            radius: radius as u32,
            steps: number("T", steps.or(Some("10")), 1.0..=1_000.0)?,
            mean: number("m", mean, 0.001..=1.0)?,
            spread: number("s", spread, 0.0001..=1.0)?,
            rings,
            ring_spelling: ring_spelling.into(),
            grid,
        };
        if rule.total_weight() < 1e-9 {
            return Err("no cell lies on its rings; raise R, or a height of b".into());
        }
        Ok(rule)
    }

    /// The kernel's weight at an offset in cells, before the weights are scaled to sum to 1.
    pub fn weight(&self, x: i32, y: i32) -> f64 {
        let distance = f64::from(x * x + y * y).sqrt();
        let place = self.rings.len() as f64 * distance / f64::from(self.radius);
        let bump = 4.0 * place.fract() * (1.0 - place.fract());
        self.rings.get(place as usize).map_or(0.0, |height| height * bump.powi(4))
    }

    pub fn total_weight(&self) -> f64 {
        let offsets = || -self.radius.cast_signed()..self.radius.cast_signed();
        offsets().flat_map(|y| offsets().map(move |x| self.weight(x, y))).sum()
    }

    /// A lower bound on the potential at which a cell grows. The exact threshold is `m − 3s·√(1 −
    /// 2^−¼)`. If the bound is 0 or less, even empty space may fill.
    pub fn least_growing_potential(&self) -> f64 {
        0.999 * self.mean - 1.2 * self.spread
    }

    /// Whether the same creatures live under both rules, once they are scaled with `R`.
    pub fn is_same_species(&self, other: &Self) -> bool {
        let is_near = |(own, other): (&f64, &f64)| (own - other).abs() < 0.005;
        (self.mean, self.spread, self.rings.len()) == (other.mean, other.spread, other.rings.len())
            && self.rings.iter().zip(other.rings.iter()).all(is_near)
    }

    /// A measure of how much two rules differ in growth and rings; 0 if they are the same.
    pub fn distance(&self, other: &Self) -> f64 {
        let rings = if self.rings.len() == other.rings.len() {
            self.rings.iter().zip(other.rings.iter()).map(|(own, other)| (own - other).abs()).sum()
        } else {
            1.0
        };
        (self.mean / other.mean).ln().abs() + (self.spread / other.spread).ln().abs() + rings
    }

    pub fn on_grid(&self, grid: Option<Grid>) -> Self {
        Self { grid, ..self.clone() }
    }
}

/// The texts of `R`, `T`, `m`, `s` and `b`, which may come in any order.
fn fields(text: &str) -> Result<[Option<&str>; 5], String> {
    let mut values = [None; 5];
    for field in text.split_terminator(',') {
        let find = |(index, key)| Some((index, key, after_prefix(field, key)?));
        let (index, key, value) = (0..).zip(["R", "T", "m", "s", "b"]).find_map(find).ok_or(HOW)?;
        if values[index].replace(value.trim_start_matches('=')).is_some() {
            return Err(format!("it has {key} twice"));
        }
    }
    Ok(values)
}

/// Parses a decimal or a fraction, and checks its range.
fn number(key: &str, text: Option<&str>, range: RangeInclusive<f64>) -> Result<f64, String> {
    let text = text.ok_or_else(|| format!("it has no {key}; {HOW}"))?;
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let value = above.parse::<f64>().ok().zip(below.parse::<f64>().ok()).map(|it| it.0 / it.1);
    value.filter(|it| range.contains(it) && text.len() <= 24).ok_or_else(|| {
        format!("{key} is a number from {} to {}, not {}", range.start(), range.end(), quoted(text))
    })
}

impl PartialEq for LeniaRule {
    fn eq(&self, other: &Self) -> bool {
        let numbers = |it: &Self| (it.radius, it.steps, it.mean, it.spread, it.grid);
        numbers(self) == numbers(other) && self.rings == other.rings
    }
}

impl fmt::Display for LeniaRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { radius, steps, mean, spread, ring_spelling, .. } = self;
        write!(formatter, "Lenia:R{radius},T{steps},m{mean},s{spread},b{ring_spelling}")?;
        self.grid.map_or(Ok(()), |grid| write!(formatter, ":{grid}"))
    }
}
