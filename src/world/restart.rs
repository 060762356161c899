//! Schedules a world's restarts, and the fade-out before each.

use serde::{Deserialize, Serialize};

use super::policy::RestartTiming;

/// The least time from one start to the next, and the length of the fade-out before a restart.
const LEAST_RUN_SECONDS: f64 = 20.0;
const FADE_SECONDS: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Restart {
    /// The generation of the last start.
    started_at: u64,
    /// The generation of the next start, once one is scheduled.
    due_at: Option<u64>,
}

impl Restart {
    /// Schedules a restart, unless the last was too recent. Returns whether one is scheduled.
    pub fn request(&mut self, generation: u64, timing: RestartTiming) -> bool {
        let due_at = generation + timing.generations(FADE_SECONDS);
        if due_at.saturating_sub(self.started_at) >= timing.generations(LEAST_RUN_SECONDS) {
            self.due_at.get_or_insert(due_at);
        }
        self.is_coming()
    }

    pub fn is_coming(self) -> bool {
        self.due_at.is_some()
    }

    pub fn cancel(&mut self) {
        self.due_at = None;
    }

    /// Returns whether a restart is due now, and if so records this generation as the last start.
    pub fn take_due(&mut self, generation: u64) -> bool {
        let is_due = self.due_at.take_if(|due_at| generation >= *due_at).is_some();
        if is_due {
            self.started_at = generation;
        }
        is_due
    }

    /// The world's opacity, which falls from 1 to 0 at the restart; `None` if none is scheduled.
    pub fn remaining(self, generation: f64, timing: RestartTiming) -> Option<f32> {
        let left = self.due_at? as f64 - generation;
        Some((left / timing.generations(FADE_SECONDS) as f64).clamp(0.0, 1.0) as f32)
    }
}
