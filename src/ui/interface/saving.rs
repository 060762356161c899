//! The panel that saves the selection or the board under a name.

use macroquad::prelude::*;

use super::Interface;
use super::action::{Action, Request};
use super::pen::{Pen, SMALL};
use super::widgets::{ROW, take_top};
use crate::app::saver::Saver;
use crate::base::text::quoted;

/// The selection, or else the whole board, and the extension for a file of it.
pub fn to_file(saver: &Saver) -> (String, &'static str) {
    saver.copy().map_or_else(|| saver.world().to_file(), |text| (text, "rle"))
}

impl Interface {
    /// What was typed or, for those with no keyboard, one that will do.
    pub(super) fn pattern_name(&self, saver: &Saver) -> String {
        match self.typed.trim() {
            "" => format!("generation {}", saver.world().generation()),
            name => name.to_owned(),
        }
    }

    pub(super) fn draw_saving(&self, pen: &mut Pen, saver: &Saver) {
        let selected = saver.editor().is_some_and(|it| it.selection().is_some());
        let title = if selected { "Save the selection" } else { "Save the board" };
        let mut inside = pen.panel(title, vec2(400.0, 196.0), 0.5);
        pen.field(take_top(&mut inside, ROW, 8.0), &self.typed, &self.pattern_name(saver));
        let (words, ink) = match &self.problem {
            Some(problem) => (problem.as_str(), pen.colours.accent),
            None => ("It will be among your patterns.", pen.colours.muted),
        };
        pen.paragraph(words, take_top(&mut inside, 36.0, 8.0), SMALL, ink);
        let replacing = self.asks_to_replace;
        let mut buttons = vec![("Cancel", Action::Escape, false)];
        if self.conventions.is_page {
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
        let (name, (text, extension)) = (self.pattern_name(saver), to_file(saver));
        self.requests.push_back(Request::SavePattern { name, text, extension, replacing });
    }

    /// The host has saved the pattern, or has found its name taken.
    pub fn end_saving(&mut self, name: String, is_saved: bool) {
        if is_saved {
            self.show(None);
            self.say(format!("Saved {} among your patterns.", quoted(&name)));
        } else {
            self.problem =
                Some(format!("You have a pattern named {} already. Replace it?", quoted(&name)));
            (self.typed, self.asks_to_replace) = (name, true);
        }
    }
}
