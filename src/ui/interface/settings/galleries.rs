//! The settings panel's galleries of scenes, themes and rules.

use egui::{Align2, CornerRadius, Image, Ui};

use super::previews::{Previews, Subject};
use crate::app::settings::{Key, SettingChange};
use crate::automata::named_rules;
use crate::store::library;
use crate::ui::interface::Facts;
use crate::ui::interface::action::Request;
use crate::ui::interface::gallery::{Caption, Gallery, Grid};
use crate::ui::interface::style::BODY;
use crate::ui::interface::widgets::{Pass, write};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Scenes,
    Themes,
    Rules,
}

struct Choice {
    name: String,
    /// The value that choosing this tile gives the setting.
    value: String,
    description: String,
    subject: Option<Subject>,
}

pub struct Choices {
    kind: Kind,
    choices: Vec<Choice>,
    gallery: Gallery,
}

impl Choices {
    pub fn new(kind: Kind, facts: &Facts) -> Self {
        let folder = facts.folder.path();
        let library = facts.folder.library();
        let choice = |name: String, description: Result<Option<String>, String>, subject| Choice {
            description: description.map_or_else(|cause| cause, Option::unwrap_or_default),
            value: name.clone(),
            name,
            subject: Some(subject),
        };
        let plain = |name: &str, value: &str, description: &str| Choice {
            name: name.into(),
            value: value.into(),
            description: description.into(),
            subject: None,
        };
        let choices = match kind {
            Kind::Scenes => {
                let scene = |it: library::Entry| {
                    let scene = library.scene(&it.name);
                    let description = scene.map(|it| it.settings.description);
                    choice(it.name.clone(), description, Subject::Scene(it.name))
                };
                let first = [
                    plain(
                        "Your own board",
                        "",
                        "No scene: your board, in your theme and under your rule.",
                    ),
                    plain("All in turn", "all", "Each scene for a few minutes."),
                ];
                first.into_iter().chain(library::scenes(folder).into_iter().map(scene)).collect()
            }
            Kind::Themes => {
                let theme = |it: library::Entry| {
                    let theme = library.theme(&it.name, false);
                    let description = theme.map(|it| it.style.description);
                    choice(it.name.clone(), description, Subject::Theme(it.name))
                };
                library::themes(folder).into_iter().map(theme).collect()
            }
            Kind::Rules => named_rules()
                .map(|it| {
                    choice(it.name.into(), Ok(Some(it.description.into())), Subject::Rule(it.name))
                })
                .collect(),
        };
        let mut made = Self { kind, choices, gallery: Gallery::default() };
        let current = made.current(facts);
        made.gallery.cursor = made.choices.iter().position(|it| it.value == current).unwrap_or(0);
        made
    }

    /// The setting's current value, spelled as in [`Choice::value`].
    fn current(&self, facts: &Facts) -> String {
        let player = facts.saver.player();
        match self.kind {
            Kind::Scenes => match &player.preferences.scenes[..] {
                [] if player.has_scenes() => "the tour".to_owned(),
                [] => String::new(),
                [scene] => scene.name.clone(),
                scenes if scenes.len() + 2 == self.choices.len() => "all".to_owned(),
                _ => "several scenes".to_owned(),
            },
            Kind::Themes => player.own.setup.theme().name.clone(),
            Kind::Rules => player.own.board.record.settings.running.rule.name(),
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
        let key = match self.kind {
            Kind::Scenes => Key::Play,
            Kind::Themes => Key::Theme,
            Kind::Rules => Key::Rule,
        };
        let grid = Grid {
            name: key.name,
            count: choices.len(),
            width: 130.0,
            aspect: 9.0 / 16.0,
            lines: 1,
        };
        let chosen = self.gallery.show(pass, ui, grid, caption, |pass, ui, index, area| {
            let Choice { subject, value, .. } = &choices[index];
            match subject.as_ref().map(|it| previews.thumbnail(it)) {
                Some(Some(picture)) => Image::new(picture)
                    .corner_radius(CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 })
                    .paint_at(ui, area),
                Some(None) => {}
                None => {
                    let words = if value.is_empty() { "No scene" } else { "Every scene" };
                    write(
                        ui,
                        words,
                        (Align2::CENTER_CENTER, area.center()),
                        BODY,
                        pass.colours.muted,
                    );
                }
            }
        });
        previews
            .point_at(self.pointed().filter(|it| !is_chosen(it)).and_then(|it| it.subject.clone()));
        if let Some(index) = chosen {
            let change = SettingChange::new(key, &choices[index].value);
            pass.actions.push(Request::ChangeSetting(change).into());
        }
    }
}
