//! The palette of the moment: themes in rotation, the time of day, and fades between them.

use super::Look;
use crate::render::theme::colour::ease;
use crate::render::theme::{Moment, Palette, Shading};

/// A change that the user made should be seen at once; one that comes by itself, hardly at all.
const QUICK_SECONDS: f32 = 0.35;
const SLOW_SECONDS: f32 = 6.0;

pub struct PaletteFader {
    current: Palette,
    version: u64,
    fade: Option<Fade>,
    shading: Shading,
    moment: Moment,
    /// Which of the themes is shown, and for how many seconds it has been.
    index: usize,
    shown_for: f64,
}

struct Fade {
    from: Palette,
    to: Palette,
    seconds: f32,
    progress: f32,
}

impl PaletteFader {
    pub fn new(look: &Look, shading: Shading, drifted: f64) -> Self {
        let moment = Moment { hour: None, minutes: (drifted / 60.0) as u32 };
        let current = Palette::new(&look.themes[0], shading, moment);
        Self { current, version: 0, fade: None, shading, moment, index: 0, shown_for: 0.0 }
    }

    pub fn palette(&self) -> (&Palette, u64) {
        (&self.current, self.version)
    }

    pub fn shading(&self) -> Shading {
        self.shading
    }

    pub fn is_changing(&self) -> bool {
        self.fade.is_some()
    }

    /// Starts again from the first theme of new settings.
    pub fn restart(&mut self, look: &Look) {
        (self.index, self.shown_for) = (0, 0.0);
        self.change(look, QUICK_SECONDS);
    }

    pub fn set_shading(&mut self, look: &Look, shading: Shading) {
        if std::mem::replace(&mut self.shading, shading) != shading {
            self.change(look, QUICK_SECONDS);
        }
    }

    pub fn set_hour(&mut self, look: &Look, hour: f32) {
        let first = self.moment.hour.replace(hour).is_none();
        if look.sky_follows_time && (first || !self.is_changing()) {
            self.change(look, if first { f32::MIN_POSITIVE } else { SLOW_SECONDS });
        }
    }

    fn change(&mut self, look: &Look, seconds: f32) {
        let hour = self.moment.hour.filter(|_| look.sky_follows_time);
        let to =
            Palette::new(&look.themes[self.index], self.shading, Moment { hour, ..self.moment });
        self.fade = Some(Fade { from: self.current.clone(), to, seconds, progress: 0.0 });
    }

    pub fn advance(&mut self, look: &Look, seconds: f64, drifted: f64, rotating: bool) {
        let minutes = (drifted / 60.0) as u32;
        if minutes != self.moment.minutes && !self.is_changing() {
            self.moment.minutes = minutes;
            self.change(look, SLOW_SECONDS);
        }
        let turn = look.rotate_minutes * 60.0;
        self.shown_for += if rotating { seconds } else { 0.0 };
        if self.shown_for >= turn && look.themes.len() > 1 {
            (self.index, self.shown_for) = ((self.index + 1) % look.themes.len(), 0.0);
            self.change(look, SLOW_SECONDS.min(turn as f32 / 2.0));
        }
        if let Some(fade) = &mut self.fade {
            fade.progress += seconds as f32 / fade.seconds;
            self.current.blend(&fade.from, &fade.to, ease(fade.progress));
            self.version += 1;
            self.fade.take_if(|fade| fade.progress >= 1.0);
        }
    }
}
