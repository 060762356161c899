//! What a pattern file holds: flat cells, or a volume.

use crate::automata::AnyRule;
use crate::automata::volume::Volume;
use crate::base::text::Mistake;
use crate::formats::pattern::Pattern;
use crate::formats::volume::matrix::Spelling;
use crate::formats::volume::{matrix, rle3};

#[derive(Debug, PartialEq)]
pub enum PatternFile {
    Flat(Box<Pattern>),
    /// With a spelling if it was a matrix.
    Volume(Box<Volume>, Option<Spelling>),
}

impl PatternFile {
    /// Reads any format, telling which by the content. A `rule` replaces the file's.
    pub fn read(text: &str, rule: Option<&AnyRule>) -> Result<Self, Mistake> {
        let (flat_rule, volume_rule) = match rule {
            Some(AnyRule::Flat(rule)) => (Some(rule), None),
            Some(AnyRule::Volume(rule)) => (None, Some(*rule)),
            None => (None, None),
        };
        let file = if rle3::is_rle3(text) {
            Self::Volume(rle3::read(text, volume_rule)?.into(), None)
        } else if matrix::is_matrix(text) {
            let (volume, spelling) = matrix::read(text, volume_rule)?;
            Self::Volume(volume.into(), Some(spelling))
        } else {
            Self::Flat(Pattern::read(text, flat_rule)?.into())
        };
        let mismatch = match (&file, rule) {
            (Self::Flat(_), Some(AnyRule::Volume(rule))) => {
                format!("this pattern is flat, and {rule} is a 3D rule")
            }
            (Self::Volume(..), Some(AnyRule::Flat(rule))) => {
                format!("this is a volume, and {rule} is a flat rule")
            }
            _ => return Ok(file),
        };
        Err(Mistake::new(1, mismatch))
    }

    /// Its name and author, if it states them.
    pub fn caption(&self) -> Option<String> {
        match self {
            Self::Flat(pattern) => pattern.caption(),
            Self::Volume(..) => None,
        }
    }

    /// A line on what it is.
    pub fn description(&self) -> String {
        match self {
            Self::Flat(pattern) => pattern.description(),
            Self::Volume(volume, _) => {
                format!("A volume of {} under {}", volume.extent(), volume.rule.name())
            }
        }
    }
}
