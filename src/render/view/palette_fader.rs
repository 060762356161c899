//! The current palette, which follows the theme and the time of day and cross-fades when they
//! change.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Appearance, ViewInput};
use crate::render::theme::colour::ease;
use crate::render::theme::{Material, Moment, Palette, Shading, Sky};

/// The steps in which an evening passes. Each changes the sky by about one level of a screen.
const EVENING_STEPS: f32 = 400.0;
/// The largest change of the evening that needs no cross-fade.
const UNNOTICED: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FadeSpeed {
    /// For a change of settings, which the user should see at once.
    Quick,
    /// `Brisk` is for a scene that the user asked for, and `Slow` for an automatic change of scene.
    Brisk,
    Slow,
    /// For new colours on the same cells, a change that should hardly be noticed.
    Slowest,
}

impl FadeSpeed {
    fn seconds(self) -> f32 {
        match self {
            Self::Quick => 0.35,
            Self::Brisk => 1.2,
            Self::Slow => 3.0,
            Self::Slowest => 6.0,
        }
    }
}

pub struct PaletteFader {
    pub palette: Palette,
    pub version: u64,
    fade: Option<Fade>,
    pub shading: Shading,
    moment: Moment,
    /// The index of the current theme in [`Appearance::themes`].
    index: usize,
}

struct Fade {
    from: Palette,
    to: Palette,
    seconds: f32,
    progress: f32,
}

/// A version number that no other palette has. It is global because one renderer may draw the
/// frames of several views.
fn next_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn stepped(evening: Option<f32>) -> Option<f32> {
    evening.map(|it| (it * EVENING_STEPS).round() / EVENING_STEPS)
}

impl PaletteFader {
    pub fn new(input: ViewInput) -> Self {
        let minutes = (input.drifted / 60.0) as u32;
        let moment = Moment { hour: None, evening: stepped(input.evening), minutes };
        let shading = input.shading();
        let palette = Palette::new(&input.look.themes[0], shading, moment);
        Self { palette, version: next_version(), fade: None, shading, moment, index: 0 }
    }

    /// The material of the theme that is showing or being faded to.
    pub fn material(&self, look: &Appearance) -> Material {
        look.themes[self.index].material
    }

    pub fn is_changing(&self) -> bool {
        self.fade.is_some()
    }

    pub fn set_look(&mut self, look: &Appearance, index: usize, speed: FadeSpeed) {
        self.index = index;
        self.change(look, speed.seconds());
    }

    pub fn set_shading(&mut self, look: &Appearance, shading: Shading) {
        if std::mem::replace(&mut self.shading, shading) != shading {
            let left = self.fade.as_ref().map_or(0.0, |it| it.seconds * (1.0 - it.progress));
            self.change(look, left.clamp(FadeSpeed::Quick.seconds(), FadeSpeed::Slow.seconds()));
        }
    }

    pub fn set_hour(&mut self, look: &Appearance, hour: f32) {
        let before = self.moment.hour.replace(hour);
        let first = before.is_none();
        if look.sky_follows_time && before != Some(hour) && (first || !self.is_changing()) {
            self.change(look, if first { f32::MIN_POSITIVE } else { FadeSpeed::Slowest.seconds() });
        }
    }

    fn moment(&self, look: &Appearance) -> Moment {
        let hour = if look.sky_follows_time { self.moment.hour } else { None };
        Moment { hour, ..self.moment }
    }

    fn change(&mut self, look: &Appearance, seconds: f32) {
        let to = Palette::new(&look.themes[self.index], self.shading, self.moment(look));
        self.fade = Some(Fade { from: self.palette.clone(), to, seconds, progress: 0.0 });
    }

    /// Shows the sky of the input's evening with no cross-fade.
    pub fn cut_to_evening(&mut self, input: ViewInput) {
        let evening = stepped(input.evening);
        if std::mem::replace(&mut self.moment.evening, evening) != evening {
            let sky = Sky::new(&input.look.themes[self.index], self.moment(input.look));
            self.fade.as_mut().map_or(&mut self.palette, |it| &mut it.to).sky = sky;
            self.version = next_version();
        }
    }

    pub fn advance(&mut self, input: ViewInput, seconds: f64) {
        let look = input.look;
        let is_gradual = match (self.moment.evening, input.evening) {
            (Some(before), Some(now)) => (now - before).abs() < UNNOTICED,
            (before, now) => before == now,
        };
        if !is_gradual && !self.fade.as_ref().is_some_and(|it| it.progress == 0.0) {
            self.change(look, FadeSpeed::Brisk.seconds());
        }
        self.cut_to_evening(input);
        let minutes = (input.drifted / 60.0) as u32;
        if minutes != self.moment.minutes && !self.is_changing() {
            self.moment.minutes = minutes;
            self.change(look, FadeSpeed::Slowest.seconds());
        }
        if let Some(fade) = &mut self.fade {
            fade.progress += seconds as f32 / fade.seconds;
            self.palette.blend(&fade.from, &fade.to, ease(fade.progress));
            self.version = next_version();
            self.fade.take_if(|fade| fade.progress >= 1.0);
        }
    }
}
