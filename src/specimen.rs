//! What a pattern file holds: flat cells, or a volume.

use crate::pattern::Pattern;
use crate::settings::Overrides;
use crate::text::Mistake;
use crate::volume::matrix::{self, Spelling};
use crate::volume::{Volume, rle3};

pub enum Specimen {
    Flat(Box<Pattern>),
    /// With a spelling if it was a matrix.
    Deep(Box<Volume>, Option<Spelling>),
}

impl Specimen {
    /// Reads any format, telling which by the content. A rule among the flags replaces the file's.
    pub fn read(text: &str, flags: &Overrides) -> Result<Self, Mistake> {
        let specimen = if rle3::is_rle3(text) {
            Self::Deep(rle3::read(text, flags.volume)?.into(), None)
        } else if matrix::is_matrix(text) {
            matrix::read(text, flags.volume)
                .map(|(volume, spelling)| Self::Deep(volume.into(), Some(spelling)))?
        } else {
            Self::Flat(Pattern::read(text, flags.rule.as_ref())?.into())
        };
        let mismatch = |message: String| Err(Mistake::new(1, message));
        match (&specimen, &flags.rule, flags.volume) {
            (Self::Flat(_), _, Some(rule)) => {
                mismatch(format!("this pattern is flat, and {rule} is a 3D rule"))
            }
            (Self::Deep(..), Some(rule), _) => {
                mismatch(format!("this is a volume, and {rule} is a flat rule"))
            }
            _ => Ok(specimen),
        }
    }

    /// A line on what it is.
    pub fn description(&self) -> String {
        match self {
            Self::Flat(pattern) => pattern.description(),
            Self::Deep(volume, _) => {
                format!("A volume of {} under {}", volume.extent(), volume.rule.name())
            }
        }
    }
}
