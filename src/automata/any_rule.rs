//! A rule of any kind of automaton.

use std::fmt;
use std::str::FromStr;

use super::rule::{Grid, Rule};
use super::volume::VolumeRule;

#[derive(Clone, Debug, PartialEq)]
pub enum AnyRule {
    Flat(Rule),
    Volume(VolumeRule),
}

impl AnyRule {
    /// Its name if it has one, else its spelling.
    pub fn name(&self) -> String {
        match self {
            Self::Flat(rule) => rule.name(),
            Self::Volume(rule) => rule.name(),
        }
    }

    /// The board that a suffix such as `:T100,80` asks for.
    pub fn grid(&self) -> Option<Grid> {
        match self {
            Self::Flat(rule) => rule.grid(),
            Self::Volume(_) => None,
        }
    }

    /// With another suffix, if its kind takes one.
    pub fn on_grid(&self, grid: Option<Grid>) -> Self {
        match self {
            Self::Flat(rule) => Self::Flat(rule.on_grid(grid)),
            Self::Volume(_) => self.clone(),
        }
    }

    pub fn is_3d(&self) -> bool {
        matches!(self, Self::Volume(_))
    }

    /// Whether cells can be carried over from one to the other.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

impl Default for AnyRule {
    fn default() -> Self {
        Self::Flat(Rule::default())
    }
}

impl FromStr for AnyRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match VolumeRule::recognise(text) {
            Some(rule) => rule.map(Self::Volume),
            None => text.parse().map(Self::Flat).map_err(|error| error.to_string()),
        }
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flat(rule) => rule.fmt(formatter),
            Self::Volume(rule) => rule.fmt(formatter),
        }
    }
}
