//! The settings panel. Each pass reads the values afresh from the config, and each control sends the
//! host a [`SettingChange`]. A control has a value of its own only while the user is editing it.

mod colours;
mod galleries;
mod previews;
mod row;

use anyhow::Result;
use colours::Picker;
use egui::{Align, Id, Ui, vec2};
use galleries::Choices;
use previews::Previews;
pub use row::next_step;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::action::{Action, Naming, Request, SystemRequest};
use super::style::{GAP, SMALL};
use super::widgets::{Pass, wrapped};
use crate::app::settings::keys::{KEYS, Key};
use crate::app::settings::{SettingChange, doubt};

#[derive(Clone, Copy, Default, PartialEq, EnumIter, IntoStaticStr)]
pub enum Tab {
    #[default]
    Scenes,
    Themes,
    Colours,
    Clock,
    Rules,
    Board,
    Look,
    Gliders,
    Saver,
    Wallpaper,
}

fn tab_of(key: Key) -> Tab {
    match (key, key.table) {
        (Key::Showcase | Key::ShowcaseSeconds, _) | (_, "scenes") => Tab::Scenes,
        (Key::Theme | Key::Rotate | Key::RotateMinutes, _) => Tab::Themes,
        (Key::Night | Key::NightBrightness | Key::SkyFollowsTime, _) | (_, "clock") => Tab::Clock,
        (Key::Fps | Key::BatteryFps | Key::Quality | Key::DimAfterMinutes, _) => Tab::Saver,
        (Key::Rule, _) => Tab::Rules,
        (_, "colours") => Tab::Colours,
        (_, "life") => Tab::Board,
        (_, "gliders") => Tab::Gliders,
        (_, "wallpaper") => Tab::Wallpaper,
        (_, "idle" | "screens") => Tab::Saver,
        _ => Tab::Look,
    }
}

/// Whether the setting has any effect in a browser.
pub fn is_on_page(key: Key) -> bool {
    key.table != "wallpaper" && !matches!(key, Key::Layout | Key::IdleSeconds | Key::BatteryFps)
}

/// Text that the user has typed into a field, and that is not yet the setting's value.
struct Draft {
    change: SettingChange,
    field: Id,
    /// The setting's value when the text was typed.
    old_value: String,
    /// Whether the text was sent. A draft that was refused stays, for the user to correct.
    is_submitted: bool,
}

/// Text that replaces the panel's usual footer.
enum Message {
    Problem(String),
    Question {
        text: String,
        on_yes: Action,
        /// Whether the question has yet to be shown. It takes the focus only the first time.
        is_new: bool,
    },
    News(String),
}

impl Message {
    fn is_question(&self) -> bool {
        matches!(self, Self::Question { .. })
    }

    fn text(&self) -> &str {
        let (Self::Problem(text) | Self::Question { text, .. } | Self::News(text)) = self;
        text.trim_end()
    }

    fn height(&self, pass: &Pass, ui: &Ui) -> f32 {
        let text = wrapped(ui, &pass.worded(self.text()), SMALL, ui.available_width(), usize::MAX);
        text.size().y + GAP + if self.is_question() { pass.target + GAP } else { 0.0 }
    }
}

#[derive(Default)]
pub struct SettingsPanel {
    /// Whether the tab has just changed, so that the list should scroll to its top.
    is_new_tab: bool,
    /// The current tab's gallery, which is built when it is first shown.
    choices: Option<Choices>,
    pub previews: Previews,
    draft: Option<Draft>,
    picker: Option<Picker>,
    message: Option<Message>,
}

/// The settings that a tab has rows for, in the order of the rows.
fn keys_of(tab: Tab, is_page: bool) -> Vec<Key> {
    let mut keys = KEYS.to_vec();
    keys.retain(|&key| key.is_in_config() && tab_of(key) == tab && (!is_page || is_on_page(key)));
    keys.sort_by_key(|&key| {
        let is_first = ["scenes", "clock", "idle", "screens"].contains(&key.table)
            || matches!(key, Key::Sky | Key::Newborn | Key::Settled | Key::Trail);
        (!is_first, key == Key::Palette)
    });
    keys
}

impl SettingsPanel {
    /// Returns the request to apply any text that is still being typed. Fails if that text would
    /// need the user's confirmation.
    pub fn close(mut self) -> Result<Option<Action>> {
        let action = self.submit();
        let is_doubted = self.draft.is_some() && self.message.is_some_and(|it| it.is_question());
        anyhow::ensure!(!is_doubted, "The rule looked half typed, so it is as it was.");
        Ok(action)
    }

    /// Discards the draft and the message. Returns whether there was a draft or a question.
    pub fn cancel(&mut self) -> bool {
        let had_question = self.message.take().is_some_and(|it| it.is_question());
        self.draft.take().is_some() || had_question
    }

    /// Takes the host's reply to a request for `change`.
    pub fn end_change(&mut self, change: &SettingChange, outcome: Result<()>) {
        match outcome {
            Err(error) => self.message = Some(Message::Problem(format!("{error:#}"))),
            // A refused draft of another setting stays, with the message that explains it.
            Ok(()) if self.draft.as_ref().is_some_and(|it| it.change.key != change.key) => {}
            Ok(()) => _ = self.cancel(),
        }
    }

    pub fn tell(&mut self, news: String) {
        self.message = Some(Message::News(news));
    }

    fn ask(&mut self, text: String, on_yes: Action) {
        self.message = Some(Message::Question { text, on_yes, is_new: true });
    }

    /// Returns the request to apply the draft, unless it was submitted before or needs confirming.
    fn submit(&mut self) -> Option<Action> {
        let draft = self.draft.as_mut().filter(|it| !it.is_submitted)?;
        draft.is_submitted = true;
        let action = Request::ChangeSetting(draft.change.clone()).into();
        let Some(question) = doubt(&draft.change) else { return Some(action) };
        self.ask(question, action);
        None
    }

    pub fn show(&mut self, pass: &mut Pass, tab: &mut Tab) {
        let size = vec2(if pass.room.height() < 400.0 { 640.0 } else { 470.0 }, 900.0);
        pass.panel("Settings", size, Align::Max, |pass, ui, height| {
            let (footer, message_height) = match &self.message {
                None => (self.footer(pass, *tab), 0.0),
                Some(message) => (String::new(), message.height(pass, ui)),
            };
            let top = ui.cursor().top();
            let has_fixed_tabs = height > 360.0;
            if has_fixed_tabs {
                self.show_tabs(pass, ui, tab);
            }
            let height = height - message_height - (ui.cursor().top() - top);
            pass.scroll(ui, height, &footer, |pass, ui| {
                if !has_fixed_tabs {
                    self.show_tabs(pass, ui, tab);
                }
                if std::mem::take(&mut self.is_new_tab) {
                    let top_edge = ui.min_rect().with_max_y(ui.min_rect().top());
                    ui.scroll_to_rect(top_edge, Some(Align::Min));
                }
                ui.push_id(*tab as u8, |ui| self.show_tab(pass, ui, *tab));
                // Keep the panel's height constant, so that the tabs do not move.
                ui.set_min_height(ui.clip_rect().height() - GAP);
            });
            self.show_message(pass, ui);
        });
        // Leaving a field applies its text, before any action of the click that left it.
        let focused = pass.context.memory(|it| it.focused());
        if self.draft.as_ref().is_some_and(|it| focused != Some(it.field)) {
            pass.actions.splice(0..0, self.submit());
        }
    }

    fn footer(&self, pass: &Pass, tab: Tab) -> String {
        if let Some(description) = self.choices.as_ref().and_then(Choices::description) {
            return description.to_owned();
        }
        let saver = pass.facts.saver;
        let edits_scene = matches!(tab, Tab::Colours | Tab::Board | Tab::Look | Tab::Gliders);
        let leaves_scene = matches!(tab, Tab::Themes | Tab::Rules);
        match saver.player().lone_scene() {
            Some(scene) if edits_scene => {
                format!("These change the scene {scene}. They are saved at once.")
            }
            Some(_) if leaves_scene => "Choosing one goes back to your own board.".to_owned(),
            _ if saver.player().has_scenes() && (edits_scene || leaves_scene) => {
                "These are for your own board. Each scene has a look and a rule of its own."
                    .to_owned()
            }
            _ => "Changes are saved at once.".to_owned(),
        }
    }

    fn show_tabs(&mut self, pass: &mut Pass, ui: &mut Ui, current: &mut Tab) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            let is_page = pass.conventions.is_page;
            for tab in Tab::iter().filter(|&it| it != Tab::Wallpaper || !is_page) {
                let name: &str = tab.into();
                let button = pass.named_button(ui, &format!("{name} tab"), name, *current == tab);
                if *current == tab {
                    pass.offer_focus(ui, &button);
                }
                if button.has_focus() && ui.input(|it| it.key_pressed(egui::Key::ArrowDown)) {
                    // Each tab passes the focus on, so Down ends at the first control below the
                    // tabs.
                    button.surrender_focus();
                    ui.memory_mut(|it| it.move_focus(egui::FocusDirection::Next));
                }
                if button.clicked() {
                    *current = tab;
                    self.choices = None;
                    self.is_new_tab = true;
                    self.previews.point_at(None);
                    self.message.take_if(|it| matches!(it, Message::News(_)));
                }
            }
        });
    }

    fn show_tab(&mut self, pass: &mut Pass, ui: &mut Ui, tab: Tab) {
        match tab {
            Tab::Scenes => self.show_gallery(pass, ui, Key::Play),
            Tab::Themes => self.show_gallery(pass, ui, Key::Theme),
            Tab::Saver if !pass.conventions.is_page => {
                self.show_installers(pass, ui, "screen saver", [&["install"], &["uninstall"]]);
            }
            Tab::Wallpaper => {
                let commands = [&["install", "--wallpaper"][..], &["uninstall", "--wallpaper"]];
                self.show_installers(pass, ui, "wallpaper", commands);
            }
            _ => {}
        }
        let form = pass.facts.saver.player().form();
        for key in keys_of(tab, pass.conventions.is_page) {
            ui.push_id(key, |ui| self.show_row(pass, ui, key, form.row(key)));
        }
        match tab {
            // The rule's field comes before its gallery, since rules are often typed.
            Tab::Rules => self.show_gallery(pass, ui, Key::Rule),
            Tab::Themes | Tab::Colours => {
                ui.add_space(GAP);
                pass.action_button(ui, "Save as a theme", Action::AskName(Naming::Theme));
            }
            _ => {}
        }
    }

    fn show_gallery(&mut self, pass: &mut Pass, ui: &mut Ui, key: Key) {
        let choices = self.choices.get_or_insert_with(|| Choices::new(key, pass.facts));
        choices.show(pass, ui, &mut self.previews);
    }

    fn show_installers(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        role: &str,
        [install, uninstall]: [&'static [&'static str]; 2],
    ) {
        let install = Action::System(SystemRequest::Install(install));
        let uninstall = Action::System(SystemRequest::Install(uninstall));
        ui.horizontal_wrapped(|ui| {
            if pass.button(ui, &format!("Install as the {role}"), false).clicked() {
                self.ask(format!("Make dusklife your {role}? Uninstall undoes it."), install);
            }
            if pass.button(ui, "Uninstall", false).clicked() {
                let text =
                    format!("Stop dusklife being your {role}? Your boards and settings stay.");
                self.ask(text, uninstall);
            }
        });
    }

    fn show_message(&mut self, pass: &mut Pass, ui: &mut Ui) {
        let Some(message) = &mut self.message else { return };
        let ink =
            if let Message::News(_) = message { pass.colours.text } else { pass.colours.accent };
        pass.say(ui, message.text(), SMALL, ink);
        let Message::Question { on_yes, is_new, .. } = message else { return };
        let on_yes = on_yes.clone();
        let is_new = std::mem::take(is_new);
        ui.horizontal(|ui| {
            let no = pass.button(ui, "No", false);
            if is_new && ui.memory(|it| it.focused()).is_some() {
                no.request_focus();
            }
            let yes = pass.button(ui, "Yes", false);
            if yes.clicked() {
                pass.actions.push(on_yes);
            }
            if yes.clicked() || no.clicked() {
                self.cancel();
                pass.wants_focus = ui.memory(|it| it.focused()).is_some();
            }
        });
    }
}
