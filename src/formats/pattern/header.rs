//! A pattern file's metadata, such as its rule and name, and the meaning of its cell states.

use crate::automata::lenia::{FULL, LeniaRule};
use crate::automata::rule::{Rule, without_history};
use crate::base::geometry::{Point, Size};
use crate::base::text::{NOT_UTF8, is_garbled};
use crate::formats::doubt::{Doubt, Doubts};

/// The state of a boundary cell in Golly's History and Super rules, where it kills its neighbours.
const BOUNDARY: u32 = 6;

/// The meaning of the states in a file that has more states than its rule.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Marks {
    #[default]
    None,
    /// Golly's History and Super rules: odd states are alive, and even ones dead.
    History,
    /// MCell's cell ages: every state but 0 is alive.
    Ages,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// The rule, which is Life if the file names none.
    pub rule: Rule,
    /// The rule of a Lenia pattern. If it is set, `rule` is unused.
    pub lenia: Option<LeniaRule>,
    pub generation: u64,
    pub name: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    /// The size that the file claims, which may be wrong.
    pub size: Size,
    /// The position of the pattern's (0, 0) in Golly's coordinates.
    pub position: Option<Point>,
    pub(super) marks: Marks,
    pub doubts: Doubts,
    /// Whether the user chose the rule, so that the file's own is ignored.
    pub(super) overruled: bool,
}

impl Header {
    /// A header with the user's rule, which overrides any rule in the file.
    pub fn under(rule: &Rule) -> Self {
        Self { rule: rule.clone(), overruled: true, ..Self::default() }
    }

    /// A header with the user's Lenia rule, which overrides any rule in the file.
    pub fn under_lenia(rule: &LeniaRule) -> Self {
        Self { lenia: Some(rule.clone()), overruled: true, ..Self::default() }
    }

    pub(super) fn set_rule(&mut self, text: &str) -> Result<(), String> {
        // A rule's name is matched without its punctuation, which would hide the invalid bytes.
        if is_garbled(text) && !self.overruled {
            return Err(NOT_UTF8.into());
        }
        let users_lenia = if self.overruled { self.lenia.as_mut() } else { None };
        match (LeniaRule::recognise(text), users_lenia) {
            (Some(own), Some(users)) => users.grid = users.grid.or(own.ok().and_then(|it| it.grid)),
            (Some(_), None) if self.overruled => {
                return Err(format!("this is a Lenia pattern, and {} is a flat rule", self.rule));
            }
            (Some(own), None) => self.lenia = Some(own?),
            (None, Some(users)) => {
                return Err(format!("this pattern is flat, and {users} is a Lenia rule"));
            }
            (None, None) => self.set_flat_rule(text)?,
        }
        Ok(())
    }

    fn set_flat_rule(&mut self, text: &str) -> Result<(), String> {
        self.lenia = None;
        let body = text.split(':').next().unwrap_or_default();
        self.marks = without_history(body).map_or(Marks::None, |_| Marks::History);
        match text.parse::<Rule>() {
            // Keep the file's grid, unless the user's rule has a grid suffix of its own.
            Ok(own) if self.overruled => {
                self.rule = self.rule.on_grid(self.rule.grid().or(own.grid()))
            }
            Ok(own) => self.rule = own,
            Err(_) if self.overruled => {}
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    pub(super) fn states(&self) -> u16 {
        if self.lenia.is_some() { u16::from(FULL) + 1 } else { self.rule.states() }
    }

    /// The state that `o` stands for in RLE.
    pub(super) fn alive(&self) -> u8 {
        if self.lenia.is_some() { FULL } else { 1 }
    }

    /// Converts a state as written in the file to a state of the rule.
    pub(super) fn state(&mut self, written: u32) -> Result<u8, String> {
        let rule = &self.rule;
        let states = self.states();
        match written {
            _ if self.marks == Marks::History => {
                if written == BOUNDARY {
                    self.doubts.add(1, Doubt::BoundaryCells);
                }
                Ok((written % 2) as u8)
            }
            _ if self.marks == Marks::Ages => Ok((written > 0).into()),
            _ if written < states.into() => Ok(written as u8),
            _ if self.lenia.is_some() => Err(format!("a cell has state {written}, above {FULL}")),
            _ => {
                Err(format!("a cell has state {written}, but the rule {rule} has {states} states"))
            }
        }
    }

    pub(super) fn set_generation(&mut self, text: &str) -> Result<(), String> {
        let limit = crate::base::limits::GENERATION;
        let generation = text.trim().parse().ok().filter(|&generation| generation <= limit);
        let wrong = || format!("the generation must be from 0 to {limit}");
        self.generation = generation.ok_or_else(wrong)?;
        Ok(())
    }
}
