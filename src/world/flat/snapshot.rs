//! A flat world as it is saved.

use super::activity::History;
use super::launcher::LauncherState;
use super::{measured_area, tracking};
use crate::automata::engine::Universe;
use crate::base::geometry::{Rect, Topology};
use crate::formats::pattern::{Pattern, Placement};
use crate::world::interface::Provenance;

/// The saved state of a world, from which it resumes exactly as it would have continued.
#[derive(Clone)]
pub struct FlatSnapshot {
    pub universe: Universe,
    /// The whole of a finite board. On the infinite plane, the area that ships are launched into,
    /// or the area round an opened pattern.
    pub home: Rect,
    pub history: History,
    pub state: LauncherState,
    pub provenance: Provenance,
}

impl FlatSnapshot {
    pub(super) fn new(universe: Universe, home: Rect, provenance: Provenance) -> Self {
        let history =
            History::new(&universe, measured_area(&universe, home, provenance.is_pattern));
        Self { universe, home, history, state: LauncherState::default(), provenance }
    }

    /// Places a pattern on the grid that its rule names, or else on the infinite plane, unless
    /// `topology` asks for other edges.
    pub fn open(pattern: &Pattern, topology: Option<Topology>, seed: u64) -> Result<Self, String> {
        let placement = match (pattern.header.rule.grid(), topology) {
            (Some(_), topology) => Placement { topology, size: None },
            // A small margin is enough, since the board then grows to fill the screen.
            (None, Some(Topology::Finite(_))) => {
                Placement { topology, size: Some(pattern.bounds.grown(8).size()) }
            }
            (None, _) => Placement { topology: Some(Topology::Infinite), size: None },
        };
        let universe = pattern.place_to_run(placement)?;
        let margin = if universe.grid().is_some() { 0 } else { tracking::MARGIN };
        let home = universe.extent().grown(margin);
        Ok(Self::new(universe, home, Provenance::of_pattern(seed)))
    }
}
