//! The saver's clocks: generations due, and pauses.

use std::time::Duration;

/// A longer wait than this between frames, or than three frames, is a stall or a sleep.
const STALL_SECONDS: f64 = 0.25;
/// How long cells may go on fading after a pause.
const SETTLING_SECONDS: f64 = 1.5;
/// After this many seconds without input, the gliders come back and the view drifts again.
const AWAY_SECONDS: f64 = 120.0;

#[derive(Default)]
pub struct Playback {
    /// The most frames a second.
    pub fps: f64,
    /// The part of a generation that is due but not yet run.
    pub due: f64,
    /// In seconds: since the start, since the last input, and since pausing.
    pub running_for: f64,
    pub alone_for: f64,
    paused_for: Option<f64>,
    /// The same since it stopped to spare the battery, which is no pause of the user's.
    held_for: Option<f64>,
    /// When in the run the last input came.
    pub touched_at: Option<f64>,
}

impl Playback {
    pub fn new(fps: f64) -> Self {
        Self { fps, ..Self::default() }
    }

    /// The seconds that a frame stands for. After a stall that is one frame, with no catching up.
    pub fn frame_seconds(&self, elapsed: Duration) -> f64 {
        let seconds = elapsed.as_secs_f64();
        let frame = 1.0 / self.fps;
        if seconds > STALL_SECONDS.max(3.0 * frame) { frame } else { seconds }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.running_for += seconds;
        self.alone_for += seconds;
        self.paused_for = self.paused_for.map(|paused| paused + seconds);
        self.held_for = self.held_for.map(|held| held + seconds);
    }

    /// Adds to the generations that are due, and takes off the whole ones.
    pub fn take_steps(&mut self, generations: f64) -> usize {
        // The nudge keeps rounding from putting a generation off to the next frame.
        let steps = (self.due + generations + 1e-3).floor();
        self.due += generations - steps;
        steps as usize
    }

    pub fn is_user_away(&self) -> bool {
        self.alone_for >= AWAY_SECONDS
    }

    pub fn is_paused(&self) -> bool {
        self.paused_for.is_some()
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused_for = paused.then_some(0.0);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_paused() || self.held_for.is_some()
    }

    pub fn set_held(&mut self, held: bool) {
        self.held_for = held.then_some(self.held_for.unwrap_or(0.0));
    }

    /// The user has changed the picture, which may have been at rest.
    pub fn wake(&mut self) {
        self.alone_for = 0.0;
        self.set_paused(self.is_paused());
        self.held_for = None;
    }

    /// Whether it has been stopped for so long that every cell has finished fading.
    pub fn is_long_stopped(&self) -> bool {
        self.paused_for.or(self.held_for).is_some_and(|stopped| stopped > SETTLING_SECONDS)
    }
}
