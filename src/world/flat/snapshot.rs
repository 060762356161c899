//! A flat world as it is saved.

use super::activity::History;
use super::launcher::LauncherState;
use super::{tracking, watched};
use crate::automata::engine::Universe;
use crate::base::geometry::Rect;

/// All of a world that must be saved for it to go on exactly as it would have.
#[derive(Clone)]
pub struct FlatSnapshot {
    pub universe: Universe,
    /// The whole of a board; on the plane, the part that is tended or followed.
    pub home: Rect,
    pub history: History,
    pub state: LauncherState,
    pub seed: u64,
    /// Whether this is a pattern that the user opened, and so gets no gliders while it lives.
    pub is_pattern: bool,
    /// Whether the user has drawn on it, so that it gets no gliders until they have gone.
    pub is_drawn_on: bool,
}

impl FlatSnapshot {
    pub(super) fn new(universe: Universe, home: Rect, is_pattern: bool, seed: u64) -> Self {
        let history = History::new(&universe, watched(&universe, home, is_pattern));
        Self {
            universe,
            home,
            history,
            state: LauncherState::default(),
            seed,
            is_pattern,
            is_drawn_on: false,
        }
    }

    /// For a pattern that the user opened.
    pub fn of_pattern(universe: Universe, seed: u64) -> Self {
        let margin = if universe.grid().is_some() { 0 } else { tracking::MARGIN };
        let home = universe.extent().grown(margin);
        Self::new(universe, home, true, seed)
    }
}
