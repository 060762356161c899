//! A rule of any kind of automaton: flat (2D, with discrete states), 3D or Lenia.

use std::fmt;
use std::str::FromStr;

use super::capabilities::Capabilities;
use super::lenia::{self, LeniaRule, NAMED_LENIA_RULES};
use super::rule::{self, Grid, NAMED_RULES, NamedRule, Rule};
use super::volume::{self, NAMED_VOLUME_RULES, VolumeRule};
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::base::text::{nearest, quoted};

#[derive(Clone, Debug, PartialEq)]
pub enum AnyRule {
    Flat(Rule),
    Volume(VolumeRule),
    Lenia(LeniaRule),
}

/// The named rules of every kind of automaton.
pub fn named_rules() -> impl Iterator<Item = &'static NamedRule> {
    NAMED_RULES.iter().chain(NAMED_VOLUME_RULES).chain(NAMED_LENIA_RULES)
}

impl AnyRule {
    /// The rule's name if it has one, and otherwise its notation, such as `B3/S23`.
    pub fn name(&self) -> String {
        rule::name_of(self.to_string(), named_rules())
    }

    /// The board that a suffix such as `:T100,80` asks for.
    pub fn grid(&self) -> Option<Grid> {
        match self {
            Self::Flat(rule) => rule.grid(),
            Self::Volume(_) => None,
            Self::Lenia(rule) => rule.grid,
        }
    }

    /// The same rule with another grid suffix. A 3D rule takes no suffix, and is unchanged.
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

    pub fn capabilities(&self) -> &'static Capabilities {
        match self {
            Self::Flat(_) => &rule::CAPABILITIES,
            Self::Volume(_) => &volume::CAPABILITIES,
            Self::Lenia(_) => &lenia::CAPABILITIES,
        }
    }

    /// The name of the rule's kind, as in the message "B3/S23 is a flat rule".
    pub fn kind(&self) -> &'static str {
        self.capabilities().name
    }

    /// Refuses edges that this kind of automaton cannot have.
    pub fn check_topology(&self, topology: Topology) -> Result<(), &'static str> {
        match (topology, self.capabilities().infinite_error) {
            (Topology::Infinite, Some(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// A clause such as "no cell is ever born", if the birth or the survival counts are empty.
    pub fn empty_half(&self) -> Option<&'static str> {
        let spelling = self.on_grid(None).to_string();
        if self.capabilities().is_continuous || spelling.starts_with("MAP") {
            return None;
        }
        let mut halves = spelling.trim_start_matches("3D").split('/');
        let first = halves.next()?;
        let second = halves.next()?;
        let (birth, survival) =
            if spelling.starts_with('B') { (first, second) } else { (second, first) };
        let has_counts = |half: &str| half.contains(|it: char| it.is_ascii_digit());
        match (has_counts(birth), has_counts(survival)) {
            (false, _) => Some("no cell is ever born"),
            (true, false) => Some("no cell ever survives"),
            (true, true) => None,
        }
    }

    /// Returns the rule, or an error if its grid is too large for the screensaver to run.
    pub fn shown(self) -> Result<Self, String> {
        if let Self::Lenia(LeniaRule { grid: Some(grid), .. }) = &self {
            limits::shown_lenia_board(grid.size)?;
        }
        Ok(self)
    }

    /// Whether a pattern made for one rule also works under the other. Grids are ignored.
    pub fn has_same_patterns(&self, other: &Self) -> bool {
        if let (Self::Lenia(own), Self::Lenia(other)) = (self, other) {
            return own.is_same_species(other);
        }
        self.on_grid(None) == other.on_grid(None)
    }

    pub fn is_life(&self) -> bool {
        matches!(self, Self::Flat(rule) if rule.is_life())
    }

    pub fn is_3d(&self) -> bool {
        self.capabilities().is_3d
    }

    /// Whether both rules are for the same kind of automaton, so that cells can be carried over.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_with_no_births_or_no_survivals_says_which() {
        let empty_half = |text: &str| text.parse::<AnyRule>().unwrap().empty_half();
        for text in ["B/S23", "23//3", "3D4,5/"] {
            assert_eq!(empty_half(text), Some("no cell is ever born"), "{text}");
        }
        for text in ["B2/S:T40,30", "/2/3", "3D/4"] {
            assert_eq!(empty_half(text), Some("no cell ever survives"), "{text}");
        }
        for text in ["life", "star-wars", "4555", "kronium"] {
            assert_eq!(empty_half(text), None, "{text}");
        }
    }
}
