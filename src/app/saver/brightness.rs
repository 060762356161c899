//! How bright the picture is: by the settings, the night, and how long nobody has come.

use super::Saver;
use crate::render::theme::colour::{ease, mix};

const FADE_IN_SECONDS: f32 = 0.8;
const DIMMING_SECONDS: f64 = 20.0;
/// For so many seconds after input, the night is no darker than this.
const VISIT_SECONDS: f64 = 60.0;
const DARKEST_VISIT: f32 = 0.3;

/// From 1 down to 0, once `seconds` are over `wait`.
fn dimming(seconds: f64, wait: f64) -> f32 {
    1.0 - ease(((seconds - wait) / DIMMING_SECONDS) as f32)
}

impl Saver {
    /// From 0 by day to 1.
    pub fn night_depth(&self) -> f32 {
        let night = self.shown_setup().settings.night.zip(self.staging.clock.now.as_ref());
        night.map_or(0.0, |(night, now)| night.depth(now.time()))
    }

    pub(super) fn brightness(&self) -> f32 {
        let setup = self.shown_setup();
        let playback = &self.playback;
        let settings = &setup.settings;
        let visit = playback.touched_at.map_or(0.0, |then| {
            DARKEST_VISIT * dimming(playback.running_for - then, VISIT_SECONDS)
        });
        let day = settings.brightness as f32;
        let night = (settings.night_brightness as f32).max(visit).min(day);
        let share = if setup.overrides.is_wallpaper { settings.wallpaper.brightness } else { 1.0 };
        let alone = match settings.dim_after_minutes * 60.0 {
            0.0 => 1.0,
            wait => dimming(playback.alone_for, wait),
        };
        mix(day, night, self.night_depth())
            * share as f32
            * alone
            * ease(playback.running_for as f32 / FADE_IN_SECONDS)
    }

    pub(super) fn is_dark(&self) -> bool {
        self.playback.running_for > FADE_IN_SECONDS.into() && self.brightness() == 0.0
    }
}
