//! How a saver notices the user's return, and gets out of the way.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::dismissal::Dismissal;
use crate::platform::{Desktop, SaverInput};

/// A key that is held for longer than this is taken to be stuck.
const LONGEST_PRESS: Duration = Duration::from_secs(30);

pub struct WakeDetector {
    dismissal: Dismissal,
    opened_at: Instant,
    /// Keys that have been held since the saver started. They do not count as waking it.
    stuck: Option<Vec<u16>>,
}

impl WakeDetector {
    pub fn new() -> Self {
        Self { dismissal: Dismissal::default(), opened_at: Instant::now(), stuck: None }
    }

    /// Whether the system reports deliberate input, to any window.
    pub fn user_is_back(&mut self, desktop: &mut Desktop) -> bool {
        if self.stuck.as_ref().is_none_or(|it| !it.is_empty()) {
            let down = desktop.held_keys();
            self.stuck.get_or_insert_with(|| down.clone()).retain(|key| down.contains(key));
        }
        let now = self.opened_at.elapsed();
        desktop.take_input().into_iter().any(|input| self.dismissal.is_real(input, now))
    }

    /// Hides the saver and calls `save`. Returns only after the key that woke the saver is released,
    /// so that the program underneath gets none of that key's repeats.
    pub fn leave(
        &self,
        desktop: &mut Desktop,
        is_woken: bool,
        save: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut held = if is_woken { desktop.held_keys() } else { Vec::new() };
        held.retain(|key| !self.stuck.iter().flatten().any(|it| it == key));
        desktop.hide(!held.is_empty());
        let outcome = save();
        let start = Instant::now();
        while !held.is_empty() && start.elapsed() < LONGEST_PRESS {
            let down = desktop.held_keys();
            held.retain(|key| down.contains(key));
            std::thread::sleep(Duration::from_millis(10));
        }
        outcome
    }
}
