//! A rule of any kind of automaton.

use std::fmt;
use std::str::FromStr;

use super::lenia::{LeniaRule, NAMED_LENIA_RULES, NO_INFINITE_LENIA};
use super::rule::{Grid, NAMED_RULES, NamedRule, Rule};
use super::volume::{NAMED_VOLUME_RULES, VolumeRule};
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::base::text::{nearest, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum AnyRule {
    Flat(Rule),
    Volume(VolumeRule),
    Lenia(LeniaRule),
}

/// Those of every kind.
pub fn named_rules() -> impl Iterator<Item = &'static NamedRule> {
    NAMED_RULES.iter().chain(NAMED_VOLUME_RULES).chain(NAMED_LENIA_RULES)
}

impl AnyRule {
    /// Its name if it has one, else its spelling.
    pub fn name(&self) -> String {
        match self {
            Self::Flat(rule) => rule.name(),
            Self::Volume(rule) => rule.name(),
            Self::Lenia(rule) => rule.name(),
        }
    }

    /// The board that a suffix such as `:T100,80` asks for.
    pub fn grid(&self) -> Option<Grid> {
        match self {
            Self::Flat(rule) => rule.grid(),
            Self::Volume(_) => None,
            Self::Lenia(rule) => rule.grid,
        }
    }

    /// With another suffix, if its kind takes one.
    pub fn on_grid(&self, grid: Option<Grid>) -> Self {
        match self {
            Self::Flat(rule) => Self::Flat(rule.on_grid(grid)),
            Self::Volume(_) => self.clone(),
            Self::Lenia(rule) => Self::Lenia(rule.on_grid(grid)),
        }
    }

    /// How many states a cell has in a file.
    pub fn states(&self) -> u16 {
        match self {
            Self::Flat(rule) => rule.states(),
            Self::Volume(_) => 2,
            Self::Lenia(_) => 256,
        }
    }

    /// For a message: "B3/S23 is a flat rule".
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Flat(_) => "flat",
            Self::Volume(_) => "3D",
            Self::Lenia(_) => "Lenia",
        }
    }

    /// Refuses edges that its kind cannot have.
    pub fn check_topology(&self, topology: Topology) -> Result<(), &'static str> {
        match (self, topology) {
            (Self::Flat(_), _) | (_, Topology::Finite(_)) => Ok(()),
            (Self::Volume(_), _) => Err("a volume cannot be infinite; use --edges wrap or dead"),
            (Self::Lenia(_), _) => Err(NO_INFINITE_LENIA),
        }
    }

    /// Refuses a grid that is too large to be kept alive.
    pub fn shown(self) -> Result<Self, String> {
        if let Self::Lenia(LeniaRule { grid: Some(grid), .. }) = &self {
            limits::shown_lenia_board(grid.size)?;
        }
        Ok(self)
    }

    /// Whether what lives under one lives under the other.
    pub fn has_same_patterns(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Lenia(own), Self::Lenia(other)) => own.is_same_species(other),
            _ => self.on_grid(None) == other.on_grid(None),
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
        if let Some(rule) = VolumeRule::recognise(text) {
            return rule.map(Self::Volume);
        }
        if let Some(rule) = LeniaRule::recognise(text) {
            return rule.map(Self::Lenia);
        }
        text.parse().map(Self::Flat).map_err(|error| {
            match nearest(text, named_rules().map(|it| it.name)) {
                Some(name) if NAMED_LENIA_RULES.iter().any(|it| it.name == name) => {
                    format!("cannot run the rule {}: did you mean \"{name}\"?", quoted(text.trim()))
                }
                _ => error.to_string(),
            }
        })
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flat(rule) => rule.fmt(formatter),
            Self::Volume(rule) => rule.fmt(formatter),
            Self::Lenia(rule) => rule.fmt(formatter),
        }
    }
}
