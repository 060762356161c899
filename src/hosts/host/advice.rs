//! Tells the user when a change of settings does not show as they might expect.

use super::notices::Notices;
use crate::app::saver::Saver;
use crate::world::policy::Start;

/// A snapshot of the settings. Comparing it with an earlier one yields the messages to show.
pub struct Advice {
    start: (Start, Option<f64>),
    shows_own_board: bool,
    theme: String,
    hidden_theme: Option<String>,
    /// Messages that hold for as long as the settings do.
    warnings: Vec<String>,
}

impl Advice {
    pub fn of(saver: &Saver) -> Self {
        let player = saver.player();
        let setup = &player.own.setup;
        let mut warnings = player.preferences.warnings.clone();
        warnings.extend(player.own.objection().map(String::from));
        Self {
            start: (setup.settings().start.clone(), setup.settings().density),
            shows_own_board: player.scene().is_none(),
            theme: setup.theme().name.clone(),
            hidden_theme: player.preferences.hidden_theme(setup),
            warnings,
        }
    }

    /// Withdraws the messages that no longer hold, and gives the new ones.
    pub fn replace(self, old: Self, notices: &mut Notices) {
        for message in old.warnings.iter().chain(&old.hidden_theme) {
            if !self.warnings.iter().chain(&self.hidden_theme).any(|it| it == message) {
                notices.withdraw(message);
            }
        }
        if self.start != old.start && self.shows_own_board {
            notices
                .remark("The start is for a new board: press N, or run dusklife --fresh.".into());
        }
        for warning in self.warnings.into_iter().filter(|it| !old.warnings.contains(it)) {
            notices.remark(warning);
        }
        // The warning that a theme's colours are overridden is shown only when the theme changes.
        if let Some(message) = self.hidden_theme
            && self.theme != old.theme
        {
            notices.remark(message);
        }
    }
}
