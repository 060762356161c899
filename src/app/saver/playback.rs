//! The saver's clocks: generations due, pauses, and dimming.

use std::time::Duration;

use crate::app::settings::Settings;
use crate::render::theme::colour::ease;

/// A longer wait than this between frames, or than three frames, is a stall or a sleep.
const STALL_SECONDS: f64 = 0.25;
const DIMMING_SECONDS: f64 = 20.0;
/// How long cells may go on fading after a pause.
const SETTLING_SECONDS: f64 = 1.5;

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
}

impl Playback {
    pub fn new(fps: f64) -> Self {
        Self { fps, ..Self::default() }
    }

    /// The seconds that a frame stands for. After a stall that is one frame, with no catching up.
    pub fn frame_seconds(&self, elapsed: Duration) -> f64 {
        let (seconds, frame) = (elapsed.as_secs_f64(), 1.0 / self.fps);
        if seconds > STALL_SECONDS.max(3.0 * frame) { frame } else { seconds }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.running_for += seconds;
        self.alone_for += seconds;
        self.paused_for = self.paused_for.map(|paused| paused + seconds);
    }

    /// Adds to the generations that are due, and takes off the whole ones.
    pub fn take_steps(&mut self, generations: f64) -> usize {
        // The nudge keeps rounding from putting a generation off to the next frame.
        let steps = (self.due + generations + 1e-3).floor();
        self.due += generations - steps;
        steps as usize
    }

    pub fn is_paused(&self) -> bool {
        self.paused_for.is_some()
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused_for = paused.then_some(0.0);
    }

    /// The user has changed the picture, which may have been at rest.
    pub fn wake(&mut self) {
        self.alone_for = 0.0;
        self.set_paused(self.is_paused());
    }

    pub fn brightness(&self, settings: &Settings) -> f32 {
        let fade_in = ease(self.running_for as f32 / 0.8);
        match settings.dim_after_minutes * 60.0 {
            0.0 => fade_in,
            wait => fade_in * (1.0 - ease(((self.alone_for - wait) / DIMMING_SECONDS) as f32)),
        }
    }

    pub fn is_dimmed(&self, settings: &Settings) -> bool {
        self.running_for > 1.0 && self.brightness(settings) == 0.0
    }

    /// Whether it has been paused for so long that every cell has finished fading.
    pub fn is_long_paused(&self) -> bool {
        self.paused_for.is_some_and(|paused| paused > SETTLING_SECONDS)
    }
}
