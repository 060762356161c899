//! The saver's timing: the frame rate, resting while the picture is static, and dimming.

use std::time::Duration;

use crate::app::settings::{Settings, Setup};
use crate::render::theme::colour::{ease, mix};

/// A gap between frames is a stall or a sleep if it exceeds both this and three frames.
const STALL_SECONDS: f64 = 0.25;
/// How long cells may go on fading after a pause.
const SETTLING_SECONDS: f64 = 1.5;
/// After this many seconds without input, the gliders come back and the view drifts again.
const AWAY_SECONDS: f64 = 120.0;

/// The least frame rate while the user is busy with the interface.
const INTERACTIVE_FPS: f64 = 30.0;
/// The wait between ticks while nothing changes, for a host that cannot be woken sooner.
const RESTING: Duration = Duration::from_secs(1);
/// With `battery_fps = 0`, the board runs for this many seconds at this rate, and then freezes.
const BEFORE_HOLDING: f64 = 3.0;
const HOLDING_FPS: f64 = 15.0;

const FADE_IN_SECONDS: f32 = 0.8;
const DIMMING_SECONDS: f64 = 20.0;
/// For `VISIT_SECONDS` after input, night dims the picture no lower than `DARKEST_VISIT`.
const VISIT_SECONDS: f64 = 60.0;
const DARKEST_VISIT: f32 = 0.3;

/// The state of a host's power, screen and interface.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub on_battery: bool,
    /// False while the screen is off or covered.
    pub is_seen: bool,
    /// The highest frame rate that suits the host's way of drawing.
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
    /// Unchanged since the last tick, so a host that has kept its pixels need not draw.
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

/// All times are in seconds.
#[derive(Default)]
pub struct Playback {
    pub fps: f64,
    pub running_for: f64,
    /// The time since the last input.
    pub alone_for: f64,
    /// The time for which the board has been stopped and untouched.
    pub still_for: f64,
    /// Whether the board is frozen to spare the battery, as opposed to paused by the user.
    pub is_held: bool,
    /// The value of `running_for` at the last input.
    touched_at: Option<f64>,
    /// The brightness of the last tick's picture, if that picture was at rest.
    pub drawn_at_rest: Option<f32>,
}

/// A brightness factor: 1 until `seconds` reaches `wait`, then falling smoothly to 0.
fn dimming(seconds: f64, wait: f64) -> f32 {
    1.0 - ease(((seconds - wait) / DIMMING_SECONDS) as f32)
}

impl Playback {
    pub fn new(fps: f64) -> Self {
        Self { fps, ..Self::default() }
    }

    /// The seconds to simulate for `elapsed`. A stall counts as one frame, with no catching up.
    pub fn frame_seconds(&self, elapsed: Duration) -> f64 {
        let seconds = elapsed.as_secs_f64();
        let frame = 1.0 / self.fps;
        if seconds > STALL_SECONDS.max(3.0 * frame) { frame } else { seconds }
    }

    pub fn pass(&mut self, seconds: f64, is_stopped: bool) {
        self.running_for += seconds;
        self.alone_for += seconds;
        self.still_for = if is_stopped { self.still_for + seconds } else { 0.0 };
    }

    /// User input has arrived.
    pub fn touch(&mut self) {
        self.alone_for = 0.0;
        // Input in the first second is ignored here: the pointer seems to move as a window opens.
        self.touched_at = Some(self.running_for).filter(|&it| it > 1.0);
    }

    /// Ends any rest, because the user has changed the picture.
    pub fn wake(&mut self) {
        self.alone_for = 0.0;
        self.still_for = 0.0;
        self.is_held = false;
        self.drawn_at_rest = None;
    }

    pub fn is_user_away(&self) -> bool {
        self.alone_for >= AWAY_SECONDS
    }

    /// Whether the board has been stopped for so long that every cell has finished fading.
    pub fn is_long_stopped(&self) -> bool {
        self.still_for > SETTLING_SECONDS
    }

    pub fn has_faded_in(&self) -> bool {
        self.running_for > FADE_IN_SECONDS.into()
    }

    /// The picture's brightness from 0 to 1. `night_depth` runs from 0 by day to 1.
    pub fn brightness(&self, setup: &Setup, night_depth: f32) -> f32 {
        let settings = setup.settings();
        let visit = self
            .touched_at
            .map_or(0.0, |then| DARKEST_VISIT * dimming(self.running_for - then, VISIT_SECONDS));
        let day = settings.brightness as f32;
        let night = (settings.night_brightness as f32).max(visit).min(day);
        let share = if setup.is_wallpaper { settings.wallpaper_brightness } else { 1.0 };
        let alone = match settings.dim_after_minutes * 60.0 {
            0.0 => 1.0,
            wait => dimming(self.alone_for, wait),
        };
        let fade_in = ease(self.running_for as f32 / FADE_IN_SECONDS);
        mix(day, night, night_depth) * share as f32 * alone * fade_in
    }

    /// Begins a tick, and returns the frame rate from now on. `is_fit_to_hold` says whether the
    /// picture would make a good still.
    pub fn begin_tick(
        &mut self,
        elapsed: Duration,
        conditions: Conditions,
        settings: &Settings,
        is_fit_to_hold: bool,
    ) -> f64 {
        let holds = conditions.on_battery && settings.battery_fps == 0.0;
        let by_power = match conditions.on_battery {
            true if holds => HOLDING_FPS,
            true => settings.battery_fps.max(1.0),
            false => f64::MAX,
        };
        let least = if conditions.is_busy { INTERACTIVE_FPS } else { 0.0 };
        let fps = settings.fps.min(by_power).min(conditions.most_fps).max(least);
        // The wait that has just ended may have been at the old, lower rate, and is no stall.
        self.fps = self.fps.min(fps);
        self.is_held =
            holds && !conditions.is_busy && is_fit_to_hold && self.running_for > BEFORE_HOLDING;
        if conditions.is_seen && self.drawn_at_rest.is_some() {
            // A long wait at rest simulates only one frame, but still counts as time without input.
            self.alone_for += elapsed.min(5 * RESTING).as_secs_f64() - self.frame_seconds(elapsed);
        }
        fps
    }

    /// Ends a tick. `at_rest` is the picture's brightness, if the next frame would be the same.
    pub fn end_tick(&mut self, fps: f64, conditions: Conditions, at_rest: Option<f32>) -> Tick {
        self.fps = fps;
        let drawn = if conditions.is_seen { at_rest } else { None };
        let before = std::mem::replace(&mut self.drawn_at_rest, drawn);
        let picture = match conditions.is_seen {
            false => Picture::Unseen,
            true if drawn.is_some() && drawn == before => Picture::Same,
            true => Picture::New,
        };
        let is_resting = !conditions.is_seen || at_rest.is_some() && !conditions.is_busy;
        let wait = if is_resting { RESTING } else { Duration::from_secs_f64(1.0 / fps) };
        Tick { picture, is_resting, wait }
    }
}
