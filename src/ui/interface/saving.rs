//! The panel that saves the selection, the board or the look under a name.

use macroquad::prelude::*;

use super::Interface;
use super::action::{Action, Panel, Request};
use super::pen::{Pen, SMALL};
use super::widgets::{ROW, take_top};
use crate::app::saver::Saver;
use crate::base::text::quoted;

/// The selection, or else the whole board, and the extension for a file of it.
pub fn to_file(saver: &Saver) -> (String, &'static str) {
    saver.copy().map_or_else(|| saver.world().to_file(), |text| (text, "rle"))
}

impl Interface {
    fn saves_theme(&self) -> bool {
        self.panel == Some(Panel::SaveTheme)
    }

    /// What is being saved.
    fn kind(&self) -> &'static str {
        if self.saves_theme() { "theme" } else { "pattern" }
    }

    /// What was typed or, for those with no keyboard, one that will do.
    pub(super) fn pattern_name(&self, saver: &Saver) -> String {
        match self.typed.trim() {
            "" if self.saves_theme() => "my theme".to_owned(),
            "" => format!("generation {}", saver.world().generation()),
            name => name.to_owned(),
        }
    }

    pub(super) fn draw_saving(&self, pen: &mut Pen, saver: &Saver) {
        let selected = saver.editor().is_some_and(|it| it.selection().is_some());
        let title = match (self.saves_theme(), selected) {
            (true, _) => "Save as theme",
            (_, true) => "Save the selection",
            _ => "Save the board",
        };
        let promise = format!("It will be among your {}s.", self.kind());
        let mut inside = pen.panel(title, vec2(400.0, 196.0), 0.5);
        pen.field(take_top(&mut inside, ROW, 8.0), &self.typed, &self.pattern_name(saver));
        let (words, ink) = match &self.problem {
            Some(problem) => (problem.as_str(), pen.colours.accent),
            None => (promise.as_str(), pen.colours.muted),
        };
        pen.paragraph(words, take_top(&mut inside, 36.0, 8.0), SMALL, ink);
        let replacing = self.asks_to_replace;
        let mut buttons = vec![("Cancel", Action::Escape, false)];
        if self.conventions.is_page && !self.saves_theme() {
            buttons =
                vec![("Download", Action::Download, false), ("Copy a link", Action::Link, false)];
        }
        buttons.push((
            if replacing { "Replace" } else { "Save" },
            Action::Save { replacing },
            true,
        ));
        pen.buttons(inside, &buttons);
    }

    pub(super) fn ask_to_save(&mut self, saver: &Saver, replacing: bool) {
        let name = self.pattern_name(saver);
        if self.saves_theme() {
            return self.requests.push_back(Request::SaveTheme { name, replacing });
        }
        let (text, extension) = to_file(saver);
        self.requests.push_back(Request::SavePattern { name, text, extension, replacing });
    }

    /// The host has saved it, or has found its name taken.
    pub fn end_saving(&mut self, name: String, is_saved: bool) {
        if is_saved {
            self.say(format!("Saved {} among your {}s.", quoted(&name), self.kind()));
            self.show(self.saves_theme().then_some(Panel::Settings));
        } else {
            self.problem = Some(format!(
                "You have a {} named {} already. Replace it?",
                self.kind(),
                quoted(&name)
            ));
            (self.typed, self.asks_to_replace) = (name, true);
        }
    }
}
