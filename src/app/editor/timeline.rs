//! Steps back through recent generations, by keeping checkpoints and replaying from the nearest.

use std::collections::VecDeque;

use super::{EditContext, Effect};
use crate::world::{Snapshot, World};

/// The most generations between checkpoints, and so the longest replay.
const INTERVAL: u64 = 64;
/// The limits on checkpoints: at most this many, and at most this many bytes. Two are always kept.
const CHECKPOINTS: usize = 32;
const BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Timeline {
    /// The checkpoints with their generations, the oldest first.
    checkpoints: VecDeque<(u64, Snapshot)>,
    /// Whether there has been an edit since the last checkpoint. A replay would miss the edit, so
    /// it forces a new checkpoint.
    marked: bool,
}

impl Timeline {
    pub fn clear(&mut self) {
        self.checkpoints.clear();
    }

    pub fn mark(&mut self) {
        self.marked = true;
    }

    /// Takes a checkpoint if one is due. Call it before every step.
    pub fn note(&mut self, world: &World) {
        let now = world.generation();
        let last = self.checkpoints.back().map(|it| it.0);
        if !std::mem::take(&mut self.marked)
            && last.is_some_and(|last| (last..last + INTERVAL).contains(&now))
        {
            return;
        }
        if last.is_some_and(|last| now < last) {
            // The generations have been renumbered.
            self.clear();
        }
        let room = (BYTES / world.bulk().max(1)).clamp(2, CHECKPOINTS);
        let spare = self.checkpoints.len().saturating_sub(room - 1);
        let recycled = self.checkpoints.drain(..spare).next_back();
        let saved = match recycled {
            Some((_, mut saved)) => {
                world.update(&mut saved);
                saved
            }
            None => world.snapshot(),
        };
        self.checkpoints.push_back((now, saved));
    }

    pub(super) fn step_back(&mut self, context: &mut EditContext) -> Result<Effect, String> {
        let now = context.simulation.world.generation();
        let earlier = self.checkpoints.iter().rposition(|it| it.0 < now);
        let index = earlier.ok_or("No earlier generation is remembered.")?;
        self.checkpoints.truncate(index + 1);
        let snapshot = self.checkpoints[index].1.clone();
        let effect =
            context.change(|simulation, environment| simulation.rewind(snapshot, environment));
        while context.simulation.world.generation() + 1 < now {
            context.simulation.step();
        }
        Ok(effect)
    }
}
