//! Whose turn it is among the themes of `rotate`.

use crate::app::settings::Setup;

#[derive(Default)]
pub struct Rotation {
    /// The index of the theme on show among those of the setup on show.
    pub index: usize,
    /// The seconds of this turn so far.
    seconds: f64,
    /// The names of the chosen theme and of the one on show, or `None` at the first turn.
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

    /// Stays with the theme on show if the new setup has it too, after the same chosen theme.
    pub fn follow(&mut self, setup: &Setup) {
        let Some((chosen, shown)) = &self.names else { return };
        let themes = &setup.appearance.themes;
        match themes.iter().position(|it| it.name == *shown) {
            Some(index) if themes[0].name == *chosen => self.index = index,
            _ => *self = Self::default(),
        }
    }
}
