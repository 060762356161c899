//! Where a run's cells come from, and what it leaves for the next.

use crate::automata::engine::Universe;
use crate::automata::volume::Volume;
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::formats::pattern::Placement;
use crate::formats::pattern_file::PatternFile;
use crate::world::flat::{Physics, Snapshot};
use crate::world::volume::VolumeWorld;

/// What a board remembers about the settings that it has lived under.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleSource {
    /// The board's own rule and edges. A flag sets them aside for one run.
    pub own: Physics,
    /// What the config said last. Only a change there overrules the board.
    pub configured: Physics,
    pub configured_volume_size: u32,
    /// The size of cell that the board was laid out for.
    pub cell_size: f64,
}

/// All that a session holds.
#[derive(Clone)]
pub struct Saved {
    pub world: Snapshot,
    pub volume: Option<VolumeWorld>,
    pub heritage: RuleSource,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    pub speed: f64,
    pub theme: String,
}

pub enum BoardSource {
    New {
        seed: u64,
    },
    Resume(Box<Saved>),
    Pattern {
        universe: Universe,
        caption: Option<String>,
        seed: u64,
    },
    Volume {
        volume: Box<Volume>,
        seed: u64,
    },
    /// One of the others, in place of the saved flat board or the saved volume, but not both.
    Replacing(Box<BoardSource>, Box<Saved>),
}

impl BoardSource {
    /// A pattern as the display opens it: on its own grid, else on the plane, unless the user
    /// has asked for other edges.
    pub fn of(file: &PatternFile, topology: Option<Topology>, seed: u64) -> Result<Self, String> {
        let pattern = match file {
            PatternFile::Flat(pattern) => pattern,
            PatternFile::Volume(volume, _) => {
                return limits::shown_volume(volume.extent())
                    .map(|_| Self::Volume { volume: volume.clone(), seed });
            }
        };
        let placement = match (pattern.header.rule.grid(), topology) {
            (Some(_), topology) => Placement { topology, size: None },
            // With room to spare; the board then grows to fill the screen.
            (None, Some(Topology::Finite(_))) => {
                Placement { topology, size: Some(pattern.bounds.grown(8).size()) }
            }
            (None, _) => Placement { topology: Some(Topology::Infinite), size: None },
        };
        Ok(Self::Pattern { universe: pattern.place(placement)?, caption: pattern.caption(), seed })
    }

    /// The saved board in place of this, unless a `fresh` start is wanted. Then the saved board
    /// comes back second, to be kept.
    pub fn or_resume(self, saved: Option<Saved>, fresh: bool) -> (Self, Option<Saved>) {
        match saved {
            Some(saved) if fresh => {
                (Self::Replacing(self.into(), saved.clone().into()), Some(saved))
            }
            Some(saved) => (Self::Resume(saved.into()), None),
            None => (self, None),
        }
    }

    /// Whether the user asked for these very cells.
    pub fn is_exhibit(&self) -> bool {
        match self {
            Self::Replacing(new, _) => new.is_exhibit(),
            _ => matches!(self, Self::Pattern { .. } | Self::Volume { .. }),
        }
    }

    pub fn caption(&self) -> Option<String> {
        match self {
            Self::Pattern { caption, .. } => caption.clone(),
            Self::Replacing(new, _) => new.caption(),
            _ => None,
        }
    }
}
