//! The panel that saves a pattern or a theme under a name, or renames or deletes a pattern.

use egui::{Align, Context, Key, Rect, Ui, vec2};

use super::Interface;
use super::action::{Action, Naming, Panel, Request, SystemRequest};
use super::style::SMALL;
use super::widgets::{Pass, Place};
use crate::app::saver::Saver;
use crate::base::text::quoted;
use crate::store::library::{Clash, Entry};

#[derive(Clone, PartialEq)]
enum Question {
    Clash(Clash),
    Delete,
}

pub struct NameForm {
    naming: Naming,
    title: &'static str,
    typed: String,
    /// For those who type none.
    usual: String,
    pub problem: Option<String>,
    question: Option<Question>,
}

impl NameForm {
    pub fn new(naming: Naming, saver: &Saver) -> Self {
        let (title, usual) = match &naming {
            Naming::Theme => ("Save as a theme", "my theme".to_owned()),
            Naming::Rename(path) => ("Rename or delete", Entry::file(path.clone()).name),
            Naming::Pattern { .. } => {
                let is_selected = saver.editor().is_some_and(|it| it.selection().is_some());
                let title = if is_selected { "Save the selection" } else { "Save the board" };
                (title, format!("generation {}", saver.world().generation()))
            }
        };
        let typed = if let Naming::Rename(_) = naming { usual.clone() } else { String::new() };
        Self { naming, title, typed, usual, problem: None, question: None }
    }

    /// Where closing it leads.
    pub fn parent(&self) -> Option<Panel> {
        match self.naming {
            Naming::Pattern { .. } => None,
            Naming::Theme => Some(Panel::Settings),
            Naming::Rename(_) => Some(Panel::Patterns),
        }
    }

    fn name(&self) -> String {
        Some(self.typed.trim()).filter(|it| !it.is_empty()).unwrap_or(&self.usual).to_owned()
    }

    fn kind(&self) -> &'static str {
        if self.naming == Naming::Theme { "theme" } else { "pattern" }
    }

    fn submit(&self, consent: bool) -> Action {
        Action::Request(Request::Name { naming: self.naming.clone(), name: self.name(), consent })
    }

    pub fn show(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        let place = Place { room, size: vec2(420.0, 300.0), across: Align::Center };
        pass.panel(context, self.title, place, |pass, ui, height| {
            pass.scroll(ui, height, "", |pass, ui| {
                let field =
                    pass.field(ui, "Name", &mut self.typed, &self.usual, ui.available_width());
                pass.offer_focus(ui, &field);
                if field.changed() {
                    self.problem = None;
                    self.question = None;
                }
                if field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter)) {
                    // Enter never answers a question, so it cannot by being pressed twice.
                    pass.actions.push(self.submit(false));
                    field.request_focus();
                }
                match self.words() {
                    Some(words) => pass.say(ui, &words, SMALL, pass.colours.accent),
                    None => pass.hint(ui, &format!("It will be among your {}s.", self.kind())),
                }
                // The answers get IDs of their own, so that none inherits the keyboard from the
                // button that asked.
                ui.push_id(self.question.is_some(), |ui| {
                    ui.horizontal_wrapped(|ui| self.show_buttons(pass, ui));
                });
            });
        });
    }

    fn words(&self) -> Option<String> {
        let name = quoted(&self.name());
        let kind = self.kind();
        self.problem.clone().or(self.question.as_ref().map(|question| match question {
            Question::Clash(Clash::Own(own)) => {
                format!("You have a {kind} named {} already. Replace it?", quoted(own))
            }
            Question::Clash(Clash::BuiltIn) => {
                format!("A built-in {kind} is named {name}. Hide it behind yours?")
            }
            Question::Delete => format!("Delete {} for good?", quoted(&self.usual)),
        }))
    }

    fn show_buttons(&mut self, pass: &mut Pass, ui: &mut Ui) {
        if let Some(question) = self.question.clone() {
            if pass.button(ui, "No, go back", false).clicked() {
                self.question = None;
            }
            match (question, &self.naming) {
                (Question::Delete, Naming::Rename(path))
                    if pass.button(ui, "Yes, delete it", false).clicked() =>
                {
                    pass.actions.extend([
                        Action::Request(Request::DeletePattern(path.clone())),
                        Action::Escape,
                    ]);
                }
                (Question::Delete, _) => {}
                (Question::Clash(Clash::Own(_)), _) => {
                    pass.action_button(ui, "Replace", self.submit(true))
                }
                (Question::Clash(Clash::BuiltIn), _) => {
                    pass.action_button(ui, "Hide it", self.submit(true))
                }
            }
            return;
        }
        let is_rename = matches!(self.naming, Naming::Rename(_));
        if pass.button(ui, if is_rename { "Rename" } else { "Save" }, true).clicked() {
            pass.actions.push(self.submit(false));
        }
        match &self.naming {
            Naming::Rename(_) if pass.button(ui, "Delete", false).clicked() => {
                self.question = Some(Question::Delete)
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

impl Interface {
    /// The host has given it the name, or has found a clash.
    pub fn end_naming(&mut self, name: &str, clash: Option<Clash>) {
        let Some(form) = &mut self.name_form else { return };
        form.question = clash.map(Question::Clash);
        form.problem = None;
        if form.question.is_none() {
            let remark = format!("{} is among your {}s.", quoted(name), form.kind());
            let parent = form.parent();
            self.show(parent);
            self.say(remark);
        }
    }
}
