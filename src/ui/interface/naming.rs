//! The panel that saves a pattern or a theme under a name, or renames or deletes a pattern.

use std::path::PathBuf;

use egui::{Key, Ui, vec2};

use super::action::{Action, Naming, Panel, Request, SystemRequest};
use super::pointer::selection;
use super::style::SMALL;
use super::widgets::Pass;
use crate::app::saver::Saver;
use crate::base::text::quoted;
use crate::store::library::{Clash, Entry};

#[derive(Clone)]
enum Question {
    Clash(Clash),
    Delete(PathBuf),
}

pub struct NameForm {
    naming: Naming,
    title: &'static str,
    typed: String,
    /// The name to use if the field is left empty.
    default_name: String,
    pub problem: Option<String>,
    question: Option<Question>,
}

impl NameForm {
    pub fn new(naming: Naming, saver: &Saver) -> Self {
        let (title, default_name) = match &naming {
            Naming::Theme => ("Save as a theme", "my theme".to_owned()),
            Naming::Rename(path) => ("Rename or delete", Entry::file(path.clone()).name),
            Naming::Pattern { .. } => {
                let is_selected = selection(saver).is_some();
                let title = if is_selected { "Save the selection" } else { "Save the board" };
                (title, format!("generation {}", saver.world().generation()))
            }
        };
        let typed =
            if let Naming::Rename(_) = naming { default_name.clone() } else { String::new() };
        Self { naming, title, typed, default_name, problem: None, question: None }
    }

    /// The panel to return to when this one closes.
    pub fn parent(&self) -> Option<Panel> {
        match self.naming {
            Naming::Pattern { .. } => None,
            Naming::Theme => Some(Panel::Settings),
            Naming::Rename(_) => Some(Panel::Patterns),
        }
    }

    pub fn ask_about(&mut self, clash: Clash) {
        self.question = Some(Question::Clash(clash));
        self.problem = None;
    }

    fn name(&self) -> String {
        Some(self.typed.trim()).filter(|it| !it.is_empty()).unwrap_or(&self.default_name).to_owned()
    }

    pub fn kind(&self) -> &'static str {
        if self.naming == Naming::Theme { "theme" } else { "pattern" }
    }

    fn submit(&self, consent: bool) -> Action {
        Action::Request(Request::Name { naming: self.naming.clone(), name: self.name(), consent })
    }

    pub fn show(&mut self, pass: &mut Pass) {
        pass.plain_panel(self.title, vec2(420.0, 300.0), "", |pass, ui| {
            let width = ui.available_width();
            let field = pass.field(ui, "Name", &mut self.typed, &self.default_name, width);
            pass.offer_focus(ui, &field);
            if field.changed() {
                self.problem = None;
                self.question = None;
            }
            if field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter)) {
                // Enter never confirms an overwrite, so pressing it twice cannot replace a file.
                pass.actions.push(self.submit(false));
                field.request_focus();
            }
            match self.message() {
                Some(message) => pass.say(ui, &message, SMALL, pass.colours.accent),
                None => pass.hint(ui, &format!("It will be among your {}s.", self.kind())),
            }
            // The answers get IDs of their own, so that none inherits the focus from the
            // button that raised the question.
            ui.push_id(self.question.is_some(), |ui| {
                ui.horizontal_wrapped(|ui| self.show_buttons(pass, ui));
            });
        });
    }

    fn message(&self) -> Option<String> {
        let name = quoted(&self.name());
        let kind = self.kind();
        self.problem.clone().or(self.question.as_ref().map(|question| match question {
            Question::Clash(Clash::Own(own)) => {
                format!("You have a {kind} named {} already. Replace it?", quoted(own))
            }
            Question::Clash(Clash::BuiltIn) => {
                format!("A built-in {kind} is named {name}. Hide it behind yours?")
            }
            Question::Delete(_) => format!("Delete {} for good?", quoted(&self.default_name)),
        }))
    }

    fn show_buttons(&mut self, pass: &mut Pass, ui: &mut Ui) {
        if let Some(question) = self.question.clone() {
            if pass.button(ui, "No, go back", false).clicked() {
                self.question = None;
            }
            match question {
                Question::Clash(Clash::Own(_)) => {
                    pass.action_button(ui, "Replace", self.submit(true))
                }
                Question::Clash(Clash::BuiltIn) => {
                    pass.action_button(ui, "Hide it", self.submit(true))
                }
                Question::Delete(path) if pass.button(ui, "Yes, delete it", false).clicked() => {
                    pass.actions.extend([Request::DeletePattern(path).into(), Action::Escape]);
                }
                Question::Delete(_) => {}
            }
            return;
        }
        let is_rename = matches!(self.naming, Naming::Rename(_));
        if pass.button(ui, if is_rename { "Rename" } else { "Save" }, true).clicked() {
            pass.actions.push(self.submit(false));
        }
        match &self.naming {
            Naming::Rename(path) if pass.button(ui, "Delete", false).clicked() => {
                self.question = Some(Question::Delete(path.clone()))
            }
            Naming::Pattern { text, extension } if pass.conventions.is_page => {
                if pass.button(ui, "Download", false).clicked() {
                    let name = format!("{}.{extension}", self.name());
                    pass.actions.push(Action::System(SystemRequest::Download(name, text.clone())));
                }
                if pass.button(ui, "Copy a link", false).clicked() {
                    pass.actions.push(Action::System(SystemRequest::Link(text.clone())));
                }
            }
            _ => {}
        }
    }
}
