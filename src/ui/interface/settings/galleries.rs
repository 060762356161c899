//! The settings panel's galleries of scenes, themes and rules.

use egui::{Align2, CornerRadius, Image, Ui};

use super::previews::{Previews, Subject};
use crate::app::settings::{Key, SettingChange};
use crate::automata::named_rules;
use crate::store::library::{self, Entry};
use crate::ui::interface::Facts;
use crate::ui::interface::action::Request;
use crate::ui::interface::gallery::{Caption, Gallery, Grid};
use crate::ui::interface::style::BODY;
use crate::ui::interface::widgets::{Pass, write};

/// The name, value and description of the tiles that come before the scenes.
const PLAIN: [[&str; 3]; 2] = [
    ["Your own board", "", "No scene: your board, in your theme and under your rule."],
    ["All in turn", "all", "Each scene for a few minutes."],
];

struct Choice {
    name: String,
    /// The value that choosing this tile gives the setting.
    value: String,
    description: String,
    subject: Option<Subject>,
}

pub struct Choices {
    /// The setting that the gallery changes: `Play` (the scene), `Theme` or `Rule`.
    key: Key,
    choices: Vec<Choice>,
    gallery: Gallery,
}

impl Choices {
    pub fn new(key: Key, facts: &Facts) -> Self {
        let folder = facts.folder.path();
        let library = facts.folder.library();
        let choice = |name: &str, description: Result<Option<String>, String>| Choice {
            name: name.into(),
            value: name.into(),
            description: description.map_or_else(|cause| cause, Option::unwrap_or_default),
            subject: Some((key, name.into())),
        };
        let plain = |words: [&str; 3]| {
            let [name, value, description] = words.map(String::from);
            Choice { name, value, description, subject: None }
        };
        let scene = |Entry { name, .. }| {
            choice(&name, library.scene(&name).map(|it| it.settings.description))
        };
        let theme = |Entry { name, .. }| {
            choice(&name, library.theme(&name, false).map(|it| it.style.description))
        };
        let choices = match key {
            Key::Play => {
                let scenes = library::scenes(folder).into_iter().map(scene);
                PLAIN.into_iter().map(plain).chain(scenes).collect()
            }
            Key::Theme => library::themes(folder).into_iter().map(theme).collect(),
            _ => named_rules().map(|it| choice(it.name, Ok(Some(it.description.into())))).collect(),
        };
        let mut made = Self { key, choices, gallery: Gallery::default() };
        let current = made.current(facts);
        made.gallery.cursor = made.choices.iter().position(|it| it.value == current).unwrap_or(0);
        made
    }

    /// The setting's current value, in the form of [`Choice::value`].
    fn current(&self, facts: &Facts) -> String {
        let player = facts.saver.player();
        match self.key {
            Key::Play => match &player.preferences.asked_scenes()[..] {
                [] if player.preferences.plays_tour() => "the tour".to_owned(),
                [] => String::new(),
                [scene] => scene.clone(),
                scenes if scenes.len() + PLAIN.len() == self.choices.len() => "all".to_owned(),
                _ => "several scenes".to_owned(),
            },
            Key::Theme => player.own.setup.theme().name.clone(),
            _ => player.own.board.record.settings.running.rule.name(),
        }
    }

    fn pointed(&self) -> Option<&Choice> {
        self.choices.get(self.gallery.pointed?)
    }

    pub fn description(&self) -> Option<&str> {
        Some(&self.pointed()?.description)
    }

    pub fn show(&mut self, pass: &mut Pass, ui: &mut Ui, previews: &mut Previews) {
        let choices = &self.choices;
        let current = self.current(pass.facts);
        let is_chosen = |choice: &Choice| choice.value == current;
        let caption = |index: usize| Caption {
            name: choices[index].name.clone(),
            detail: String::new(),
            is_chosen: is_chosen(&choices[index]),
        };
        let name = self.key.name;
        let grid = Grid { name, count: choices.len(), width: 130.0, aspect: 9.0 / 16.0, lines: 1 };
        let chosen = self.gallery.show(pass, ui, grid, caption, |pass, ui, index, area| {
            let Choice { subject, value, .. } = &choices[index];
            match subject.as_ref().map(|it| previews.thumbnail(it)) {
                Some(Some(picture)) => Image::new(picture)
                    .corner_radius(CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 })
                    .paint_at(ui, area),
                Some(None) => {}
                None => {
                    let words = if value.is_empty() { "No scene" } else { "Every scene" };
                    let centre = (Align2::CENTER_CENTER, area.center());
                    write(ui, words, centre, BODY, pass.colours.muted);
                }
            }
        });
        previews
            .point_at(self.pointed().filter(|it| !is_chosen(it)).and_then(|it| it.subject.clone()));
        if let Some(index) = chosen {
            let change = SettingChange::new(self.key, &choices[index].value);
            pass.actions.push(Request::ChangeSetting(change).into());
        }
    }
}
