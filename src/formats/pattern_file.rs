//! What a pattern file holds: flat cells, or a volume.

use crate::app::settings::Overrides;
use crate::automata::volume::Volume;
use crate::base::text::Mistake;
use crate::formats::pattern::Pattern;
use crate::formats::volume::matrix::Spelling;
use crate::formats::volume::{matrix, rle3};

pub enum PatternFile {
    Flat(Box<Pattern>),
    /// With a spelling if it was a matrix.
    Volume(Box<Volume>, Option<Spelling>),
}

impl PatternFile {
    /// Reads any format, telling which by the content. A rule among the flags replaces the file's.
    pub fn read(text: &str, flags: &Overrides) -> Result<Self, Mistake> {
        let file = if rle3::is_rle3(text) {
            Self::Volume(rle3::read(text, flags.volume)?.into(), None)
        } else if matrix::is_matrix(text) {
            matrix::read(text, flags.volume)
                .map(|(volume, spelling)| Self::Volume(volume.into(), Some(spelling)))?
        } else {
            Self::Flat(Pattern::read(text, flags.rule.as_ref())?.into())
        };
        let mismatch = |message: String| Err(Mistake::new(1, message));
        match (&file, &flags.rule, flags.volume) {
            (Self::Flat(_), _, Some(rule)) => {
                mismatch(format!("this pattern is flat, and {rule} is a 3D rule"))
            }
            (Self::Volume(..), Some(rule), _) => {
                mismatch(format!("this is a volume, and {rule} is a flat rule"))
            }
            _ => Ok(file),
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
