//! When a world may start anew, and how far it has faded before it does.

use serde::{Deserialize, Serialize};

use super::policy::RestartTiming;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Restart {
    /// The generation of the last start.
    started_at: u64,
    /// That of the next, once it is decided.
    due_at: Option<u64>,
}

impl Restart {
    /// Decides on one, unless the last was too recent. Returns whether one is coming.
    pub fn request(&mut self, generation: u64, pace: RestartTiming) -> bool {
        let due_at = generation + pace.fade();
        if due_at.saturating_sub(self.started_at) >= pace.least_run() {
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

    /// Whether it is time, in which case this generation counts as the start.
    pub fn take_due(&mut self, generation: u64) -> bool {
        let is_due = self.due_at.take_if(|due_at| generation >= *due_at).is_some();
        if is_due {
            self.started_at = generation;
        }
        is_due
    }

    /// From 1 down to 0 at the restart, or `None` if none is coming.
    pub fn remaining(self, generation: f64, pace: RestartTiming) -> Option<f32> {
        let left = self.due_at? as f64 - generation;
        Some((left / pace.fade() as f64).clamp(0.0, 1.0) as f32)
    }
}
