//! Cycles through the chosen theme and those of the `rotate` setting.

use crate::app::settings::Setup;

#[derive(Default)]
pub struct Rotation {
    /// The index of the current theme in the setup's list of themes.
    pub index: usize,
    /// The seconds for which the current theme has been shown.
    seconds: f64,
    /// The names of the first theme and of the current one, or `None` until the first change.
    names: Option<(String, String)>,
}

impl Rotation {
    pub fn pass(&mut self, seconds: f64, setup: &Setup) {
        let themes = &setup.appearance.themes;
        if themes.len() == 1 {
            return;
        }
        self.seconds += seconds;
        if self.seconds >= setup.settings().rotate_minutes * 60.0 {
            self.seconds = 0.0;
            self.index = (self.index + 1) % themes.len();
            self.names = Some((themes[0].name.clone(), themes[self.index].name.clone()));
        }
    }

    /// Adapts to a new setup. Restarts if the first theme has changed or the current one is gone.
    pub fn follow(&mut self, setup: &Setup) {
        let Some((chosen, shown)) = &self.names else { return };
        let themes = &setup.appearance.themes;
        match themes.iter().position(|it| it.name == *shown) {
            Some(index) if themes[0].name == *chosen => self.index = index,
            _ => *self = Self::default(),
        }
    }
}
