//! Parses and prints 3D rules, in Bays' notation (`4555`) or in Golly's (`3D4,5/5`).

use std::fmt;

use crate::automata::rule::{NamedRule, name_key, named};
use crate::base::text::{after_prefix, folded, quoted};

pub const NAMED_VOLUME_RULES: &[NamedRule] = &[
    named("4555", "3D4,5/5", "3D: Bays' first, with blossoms, gliders and many oscillators"),
    named("5766", "3D5..7/6", "3D: Bays' nearest likeness to Conway's"),
    named(
        "planet",
        "3D1..9,17/10,11,14,16,17",
        "3D: a globe that smoulders for ever under a cool crust",
    ),
    named("sun", "3D1..9/10..16", "3D: a globe that boils, and never grows"),
    named("swarm", "3D1,2/4", "3D: sparks that fill all the room they have"),
];

/// A 3D rule. Each field has a bit for each number of live neighbours, from 0 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VolumeRule {
    pub survival: u32,
    pub birth: u32,
}

impl VolumeRule {
    pub const BAYS_4555: Self = Self { survival: 0b11 << 4, birth: 1 << 5 };
    /// The default for a file that names no rule, as in Golly.
    pub const BAYS_5766: Self = Self { survival: 0b111 << 5, birth: 1 << 6 };

    /// Parses a 3D rule. Returns `None` if the text does not look like one at all.
    pub fn recognise(text: &str) -> Option<Result<Self, String>> {
        let named = NAMED_VOLUME_RULES
            .iter()
            .find(|named| folded(named.name) == name_key(text) && !text.contains('/'));
        let compact: String = named.map_or(text, |it| it.spelling).split_whitespace().collect();
        let rule = match after_prefix(&compact, "Life").unwrap_or(&compact).as_bytes() {
            digits @ [_, _, _, _] if digits.iter().all(u8::is_ascii_digit) => {
                let digit = |index: usize| u32::from(digits[index] - b'0');
                span(digit(0), digit(1))
                    .and_then(|survival| Self::checked(survival, span(digit(2), digit(3))?))
            }
            _ => Self::from_golly(after_prefix(&compact, "3D")?),
        };
        Some(rule.map_err(|cause| format!("cannot run the rule {}: {cause}", quoted(text.trim()))))
    }

    /// Parses a 3D rule, and refuses any other kind.
    pub fn parse(text: &str) -> Result<Self, String> {
        let other = || {
            format!("cannot run the rule {} in 3D; write one like 4555 or 3D4,5/5", quoted(text))
        };
        Self::recognise(text).unwrap_or_else(|| Err(other()))
    }

    fn from_golly(text: &str) -> Result<Self, &'static str> {
        if text.ends_with(|last: char| "FVCEH".contains(last.to_ascii_uppercase())) {
            return Err("in 3D only the neighbourhood of 26 cells is supported");
        }
        let (survival, birth) = text.trim_end_matches(['M', 'm']).split_once('/').ok_or(HOW)?;
        Self::checked(counts(survival)?, counts(birth)?)
    }

    fn checked(survival: u32, birth: u32) -> Result<Self, &'static str> {
        if birth & 1 == 1 {
            Err("in 3D a birth needs at least one neighbour")
        } else {
            Ok(Self { survival, birth })
        }
    }

    pub fn lives(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }).unbounded_shr(neighbours) & 1 == 1
    }
}

const HOW: &str = "write survivals and births, such as 3D4,5/5 or 3D5..7/6";

fn span(low: u32, high: u32) -> Result<u32, &'static str> {
    match low <= high && high <= 26 {
        true => Ok((2 << high) - (1 << low)),
        false => Err("a range runs upward, from 0 to 26"),
    }
}

fn counts(text: &str) -> Result<u32, &'static str> {
    text.split_terminator(',').try_fold(0, |all, part| {
        let (low, high) = part.split_once("..").or(part.split_once('-')).unwrap_or((part, part));
        Ok(all | span(low.parse().map_err(|_| HOW)?, high.parse().map_err(|_| HOW)?)?)
    })
}

impl fmt::Display for VolumeRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let spelt = |counts: u32| {
            let numbers: Vec<u32> = (0..=26).filter(|count| counts >> count & 1 == 1).collect();
            let part = |run: &[u32]| match run {
                [first, _, .., last] => format!("{first}..{last}"),
                [first, second] => format!("{first},{second}"),
                _ => run[0].to_string(),
            };
            numbers.chunk_by(|low, high| low + 1 == *high).map(part).collect::<Vec<_>>().join(",")
        };
        write!(formatter, "3D{}/{}", spelt(self.survival), spelt(self.birth))
    }
}
