//! The palette of the moment: themes in rotation, the time of day, and fades between them.

use crate::app::settings::Setup;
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
    /// Which of the setup's themes is worn, and for how many seconds it has been.
    index: usize,
    worn_for: f64,
}

struct Fade {
    from: Palette,
    to: Palette,
    seconds: f32,
    progress: f32,
}

impl PaletteFader {
    pub fn new(setup: &Setup, shading: Shading, drifted: f64) -> Self {
        let moment = Moment { hour: None, minutes: (drifted / 60.0) as u32 };
        let current = Palette::new(setup.theme(), shading, moment);
        Self { current, version: 0, fade: None, shading, moment, index: 0, worn_for: 0.0 }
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
    pub fn refit(&mut self, setup: &Setup) {
        (self.index, self.worn_for) = (0, 0.0);
        self.change(setup, QUICK_SECONDS);
    }

    pub fn set_shading(&mut self, setup: &Setup, shading: Shading) {
        if std::mem::replace(&mut self.shading, shading) != shading {
            self.change(setup, QUICK_SECONDS);
        }
    }

    pub fn set_hour(&mut self, setup: &Setup, hour: f32) {
        let first = self.moment.hour.replace(hour).is_none();
        if setup.settings.sky_follows_time && (first || !self.is_changing()) {
            self.change(setup, if first { f32::MIN_POSITIVE } else { SLOW_SECONDS });
        }
    }

    fn change(&mut self, setup: &Setup, seconds: f32) {
        let hour = self.moment.hour.filter(|_| setup.settings.sky_follows_time);
        let to =
            Palette::new(&setup.themes()[self.index], self.shading, Moment { hour, ..self.moment });
        self.fade = Some(Fade { from: self.current.clone(), to, seconds, progress: 0.0 });
    }

    pub fn advance(&mut self, setup: &Setup, seconds: f64, drifted: f64, rotating: bool) {
        let minutes = (drifted / 60.0) as u32;
        if minutes != self.moment.minutes && !self.is_changing() {
            self.moment.minutes = minutes;
            self.change(setup, SLOW_SECONDS);
        }
        let turn = setup.settings.rotate_minutes * 60.0;
        self.worn_for += if rotating { seconds } else { 0.0 };
        if self.worn_for >= turn && setup.themes().len() > 1 {
            (self.index, self.worn_for) = ((self.index + 1) % setup.themes().len(), 0.0);
            self.change(setup, SLOW_SECONDS.min(turn as f32 / 2.0));
        }
        if let Some(fade) = &mut self.fade {
            fade.progress += seconds as f32 / fade.seconds;
            self.current.blend(&fade.from, &fade.to, ease(fade.progress));
            self.version += 1;
            self.fade.take_if(|fade| fade.progress >= 1.0);
        }
    }
}
