//! The one frame loop. Every host calls [`Saver::tick`], draws if told to, and waits.

use std::time::Duration;

use super::Saver;

/// The least frame rate while the user is busy with the interface.
const INTERACTIVE_FPS: f64 = 30.0;
/// The wait while nothing changes, for a host that cannot be woken sooner.
const RESTING: Duration = Duration::from_secs(1);

/// Before a still picture is held, there are so many seconds at this rate to make one.
const BEFORE_HOLDING: f64 = 3.0;
const HOLDING_FPS: f64 = 15.0;

/// What a host knows of its surroundings.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub on_battery: bool,
    /// False while the screen is off or covered.
    pub is_seen: bool,
    /// The most frames a second that its way of drawing should be asked for.
    pub most_fps: f64,
    /// Whether the interface is in use.
    pub is_busy: bool,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { on_battery: false, is_seen: true, most_fps: f64::MAX, is_busy: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    New,
    /// As at the last tick, so a host that has kept its pixels need not draw.
    Same,
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    pub picture: Picture,
    /// Whether only input, the time of day or a change of settings can change the picture.
    pub is_resting: bool,
    /// The time until the next tick.
    pub wait: Duration,
}

impl Saver {
    /// `elapsed` is the time since the last tick.
    pub fn tick(&mut self, elapsed: Duration, conditions: Conditions) -> Tick {
        let settings = &self.shown_setup().settings;
        let holds = conditions.on_battery && settings.battery_fps == 0.0;
        let by_power = match conditions.on_battery {
            true if holds => HOLDING_FPS,
            true => settings.battery_fps.max(1.0),
            false => f64::MAX,
        };
        let least = if conditions.is_busy { INTERACTIVE_FPS } else { 0.0 };
        let fps = settings.fps.min(by_power).min(conditions.most_fps).max(least);
        // The wait that has just ended was at the rate before.
        self.playback.fps = self.playback.fps.min(fps);
        self.playback.set_held(holds && !conditions.is_busy && self.has_a_picture_to_hold());
        if conditions.is_seen {
            if self.drawn_at_rest.is_some() {
                // Time at rest is no stall, though it counts as one frame.
                let counted = self.playback.frame_seconds(elapsed);
                self.playback.alone_for += elapsed.min(5 * RESTING).as_secs_f64() - counted;
            }
            self.advance(elapsed);
        }
        self.playback.fps = fps;
        let is_at_rest = self.is_at_rest();
        let drawn = (is_at_rest && conditions.is_seen).then(|| self.brightness());
        let is_same = std::mem::replace(&mut self.drawn_at_rest, drawn) == drawn && is_at_rest;
        let picture = match (conditions.is_seen, is_same) {
            (false, _) => Picture::Unseen,
            (true, true) => Picture::Same,
            (true, false) => Picture::New,
        };
        let is_resting = !conditions.is_seen || is_at_rest && !conditions.is_busy;
        let wait = if is_resting { RESTING } else { Duration::from_secs_f64(1.0 / fps) };
        Tick { picture, is_resting, wait }
    }

    fn has_a_picture_to_hold(&self) -> bool {
        self.playback.running_for > BEFORE_HOLDING
            && self.staging.opening.is_none()
            && self.caption().is_none_or(|it| it.1 == 0.0)
    }
}
