//! Undo and redo. Each step is a whole board, with its generation and its settings.

use std::collections::VecDeque;

use super::{EditContext, Effect};
use crate::app::board::{Kept, Reason, Saved};

/// The limits on the history: at most this many edits, and at most this many bytes.
const DEPTH: usize = 100;
const BYTES: usize = 64 << 20;

struct Step {
    board: Saved,
    /// Whether the edit set cells, as opposed to replacing the board.
    is_painting: bool,
    bytes: usize,
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

impl History {
    /// Records the board as it was before an edit.
    pub fn remember(&mut self, board: Saved, bytes: usize, is_painting: bool) {
        let mut total = bytes;
        let fits = |step: &&Step| {
            total += step.bytes;
            total <= BYTES
        };
        let staying = self.done.iter().rev().take(DEPTH - 1).take_while(fits).count();
        self.done.drain(..self.done.len() - staying);
        self.done.push_back(Step { board, is_painting, bytes });
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn undo(&mut self, context: &mut EditContext) -> Result<Effect, String> {
        let earlier = self.done.pop_back().ok_or("There is nothing to undo.")?;
        // Undoing a stroke discards the edited board, unless it has since run for a long time.
        let is_discarded = earlier.is_painting && !context.simulation.record.is_long_watched();
        let (left, effect) = go_to(earlier, is_discarded, context);
        self.undone.push(left);
        Ok(effect)
    }

    pub fn redo(&mut self, context: &mut EditContext) -> Result<Effect, String> {
        let later = self.undone.pop().ok_or("There is nothing to redo.")?;
        let (left, effect) = go_to(later, false, context);
        self.done.push_back(left);
        Ok(effect)
    }
}

/// Restores `step`, and returns the step that would reverse that. If this replaces a different
/// board, that board is added to the kept boards unless `is_discarded` is set.
fn go_to(step: Step, is_discarded: bool, context: &mut EditContext) -> (Step, Effect) {
    let left = Step {
        board: context.save(),
        bytes: context.simulation.world.bulk(),
        is_painting: step.is_painting,
    };
    let from = &left.board.record;
    let to = &step.board.record;
    if from.identity != to.identity && !is_discarded {
        let has_same_settings = from.settings.running == to.settings.running;
        let reason = if has_same_settings { Reason::Undo } else { Reason::Settings };
        context.kept.push(Kept { saved: left.board.clone(), reason });
    }
    (left, context.change(|simulation, environment| simulation.restore(step.board, environment)))
}
