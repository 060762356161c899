//! Saves the selection or the board under a name, and the screen as a picture.

use anyhow::Result;
use macroquad::prelude::*;

use super::Interface;
use super::action::Action;
use super::pen::{Pen, SMALL};
use super::widgets::{ROW, take_top};
use crate::app::saver::Saver;
use crate::base::text::quoted;
use crate::hosts::host::Host;
use crate::store::{export, files, library};

/// The selection, or else the whole board, and the extension for a file of it.
pub fn to_file(saver: &Saver) -> (String, &'static str) {
    saver.copy().map_or_else(|| saver.to_file(), |text| (text, "rle"))
}

impl Interface {
    /// What was typed or, for those with no keyboard, one that will do.
    pub(super) fn pattern_name(&self, saver: &Saver) -> String {
        match self.typed.trim() {
            "" => format!("generation {}", saver.census().generation),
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

    pub(super) fn save_pattern(&mut self, host: &Host, replacing: bool) -> Result<()> {
        let (folder, name) = (host.folder().require()?, self.pattern_name(&host.saver));
        let (text, extension) = to_file(&host.saver);
        let (path, is_taken) = library::pattern_file(folder, &name, extension)?;
        if is_taken && !replacing {
            self.problem =
                Some(format!("You have a pattern named {} already. Replace it?", quoted(&name)));
            (self.typed, self.asks_to_replace) = (name, true);
            return Ok(());
        }
        files::create_folder(&folder.join("patterns"))?;
        // RLE3 allows nothing above its first line.
        let title = if extension == "rle" { format!("#N {name}\n") } else { String::new() };
        files::replace_with(&path, (title + &text).as_bytes())?;
        self.show(None, host);
        self.say(format!("Saved {} among your patterns.", quoted(&name)));
        Ok(())
    }

    /// Of the main screen, without the bar and the panels.
    pub(super) fn save_screenshot(&mut self, host: &mut Host) -> Result<()> {
        let (name, mut png) =
            (format!("dusklife-{}.png", host.saver.census().generation), Vec::new());
        let animation =
            export::Animation { size: host.saver.panes()[0].screen.pixels, frames: 1, fps: 1.0 };
        export::write_png(&mut png, animation, &mut host.saver)?;
        let spare = host.folder().path().map(|folder| folder.join("screenshots"));
        self.say(format!("Saved {}", files::save_picture(&name, &png, spare)?.display()));
        Ok(())
    }
}
