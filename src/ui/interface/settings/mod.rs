//! The settings panel. Every control asks for a [`SettingChange`].

mod colours;
mod galleries;
mod previews;
mod row;

use anyhow::Result;
use colours::Picking;
use egui::{Align, Context, Id, Rect, Ui, vec2};
use galleries::{Choices, Kind};
use previews::Previews;
pub use row::next_step;

use super::Facts;
use super::action::{Action, Naming, Request, SystemRequest};
use super::style::{GAP, SMALL};
use super::widgets::{Pass, Place, wrapped};
use crate::app::settings::keys::{Home, KEYS, Key};
use crate::app::settings::{Form, SceneTexts, SettingChange, doubt};
use crate::store::clock::Instant;

/// The config may be changed by other means, so what is shown of it is read again this often.
const REREAD_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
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

const TABS: [(Tab, &str); 10] = [
    (Tab::Scenes, "Scenes"),
    (Tab::Themes, "Themes"),
    (Tab::Colours, "Colours"),
    (Tab::Clock, "Clock"),
    (Tab::Rules, "Rules"),
    (Tab::Board, "Board"),
    (Tab::Look, "Look"),
    (Tab::Gliders, "Gliders"),
    (Tab::Saver, "Saver"),
    (Tab::Wallpaper, "Wallpaper"),
];

fn tab_of(key: &Key) -> Tab {
    match (key.table, key.name) {
        ("scenes", _) | (_, "showcase" | "showcase_seconds") => Tab::Scenes,
        (_, "theme" | "rotate" | "rotate_minutes") => Tab::Themes,
        ("colours", _) => Tab::Colours,
        ("clock", _) | (_, "night" | "night_brightness" | "sky_follows_time") => Tab::Clock,
        (_, "rule") => Tab::Rules,
        ("life", _) => Tab::Board,
        ("gliders", _) => Tab::Gliders,
        ("wallpaper", _) => Tab::Wallpaper,
        ("idle" | "screens", _) | (_, "fps" | "battery_fps" | "quality" | "dim_after_minutes") => {
            Tab::Saver
        }
        _ => Tab::Look,
    }
}

/// Whether it means anything in a browser.
pub fn is_on_page(key: &Key) -> bool {
    !["wallpaper", "screens"].contains(&key.table)
        && !["after_seconds", "battery_fps"].contains(&key.name)
}

/// A field's text that is not the setting's value yet.
struct Typing {
    change: SettingChange,
    field: Id,
    is_submitted: bool,
}

/// What the panel says at its foot, in place of its usual words.
enum Message {
    Problem(String),
    /// With what a yes does.
    Question(String, Action),
    News(String),
}

#[derive(Default)]
pub struct SettingsPanel {
    tab: Tab,
    is_new_tab: bool,
    /// With when it was read.
    form: Option<(Form, Instant)>,
    choices: Option<Choices>,
    pub previews: Previews,
    typing: Option<Typing>,
    picking: Option<Picking>,
    message: Option<Message>,
    /// Whether the question has been shown, and so has had its chance to take the keyboard.
    has_asked: bool,
}

fn read_form(facts: &Facts) -> Form {
    let scene = facts.saver.sole_scene();
    let text = scene.and_then(|it| facts.folder.scene_text(&it.name).ok());
    let texts = text.as_ref().map(|(entry, own)| SceneTexts { name: &entry.name, own });
    Form::new(facts.config, texts, scene.map_or(facts.saver.setup(), |it| &it.setup))
}

impl SettingsPanel {
    /// Forgets all but the tab. Returns a typed value that is still to be put into effect, or why
    /// it is not.
    pub fn close(&mut self) -> Result<Option<Action>> {
        let action = self.submit();
        let is_doubted =
            self.typing.is_some() && matches!(self.message, Some(Message::Question(..)));
        *self = Self { tab: self.tab, ..Self::default() };
        anyhow::ensure!(!is_doubted, "The rule looked half typed, so it is as it was.");
        Ok(action)
    }

    /// Drops what has been typed or asked. Returns whether there was any.
    pub fn cancel(&mut self) -> bool {
        let had_question = matches!(self.message.take(), Some(Message::Question(..)));
        self.typing.take().is_some() || had_question
    }

    /// The host has made a change, or has refused it.
    pub fn end_change(&mut self, change: &SettingChange, outcome: Result<()>) {
        self.form = None;
        match outcome {
            Ok(()) => {
                self.typing.take_if(|it| it.change == *change);
                // What is wrong with a typed value stays for as long as that does.
                self.message.take_if(|_| self.typing.is_none());
            }
            Err(error) => self.message = Some(Message::Problem(format!("{error:#}"))),
        }
    }

    pub fn tell(&mut self, news: String) {
        self.message = Some(Message::News(news));
    }

    fn type_in(&mut self, change: SettingChange, field: Id, pass: &mut Pass) {
        if self.typing.as_ref().is_some_and(|it| it.field != field) {
            pass.actions.extend(self.submit());
        }
        self.typing = Some(Typing { change, field, is_submitted: false });
        self.message = None;
    }

    /// Asks for what has been typed, unless that needs a question first.
    fn submit(&mut self) -> Option<Action> {
        let typing = self.typing.as_mut().filter(|it| !it.is_submitted)?;
        typing.is_submitted = true;
        let action = Action::Request(Request::ChangeSetting(typing.change.clone()));
        match doubt(&typing.change) {
            Some(question) => self.message = Some(Message::Question(question, action)),
            None => return Some(action),
        }
        None
    }

    pub fn show(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        let form = self.form.take().filter(|it| it.1.elapsed().as_secs_f64() < REREAD_SECONDS);
        let form = form.unwrap_or_else(|| (read_form(pass.facts), Instant::now()));
        let place = Place {
            room,
            size: vec2(if room.height() < 400.0 { 640.0 } else { 470.0 }, 900.0),
            across: Align::Max,
        };
        pass.panel(context, "Settings", place, |pass, ui, height| {
            let (footer, taken) = match &self.message {
                None => (self.footer(pass), 0.0),
                Some(message) => (String::new(), message_height(pass, ui, message)),
            };
            let top = ui.cursor().top();
            let has_fixed_tabs = height > 360.0;
            if has_fixed_tabs {
                self.show_tabs(pass, ui);
            }
            pass.scroll(ui, height - taken - (ui.cursor().top() - top), &footer, |pass, ui| {
                if !has_fixed_tabs {
                    self.show_tabs(pass, ui);
                }
                if std::mem::take(&mut self.is_new_tab) {
                    ui.scroll_to_rect(
                        ui.min_rect().with_max_y(ui.min_rect().top()),
                        Some(Align::Min),
                    );
                }
                ui.push_id(self.tab as u8, |ui| self.show_tab(pass, ui, &form.0));
                // The panel keeps its height, so that the tabs stay where they are.
                ui.set_min_height(ui.clip_rect().height() - GAP);
            });
            self.show_message(pass, ui);
        });
        self.form = Some(form);
        // A click elsewhere, Tab, or another tab.
        if self
            .typing
            .as_ref()
            .is_some_and(|it| !context.memory(|memory| memory.has_focus(it.field)))
        {
            let submitted = self.submit();
            pass.actions.splice(0..0, submitted);
        }
    }

    fn footer(&self, pass: &Pass) -> String {
        let saver = pass.facts.saver;
        let is_of_scenes = matches!(self.tab, Tab::Colours | Tab::Board | Tab::Look | Tab::Gliders);
        match (self.choices.as_ref().and_then(Choices::description), saver.sole_scene(), self.tab) {
            (Some(description), ..) => description.to_owned(),
            (_, Some(scene), _) if is_of_scenes => {
                format!("These change the scene {}. They are saved at once.", scene.name)
            }
            (_, Some(_), Tab::Themes | Tab::Rules) => {
                "Choosing one goes back to your own board.".to_owned()
            }
            _ if saver.has_scenes()
                && (is_of_scenes || matches!(self.tab, Tab::Themes | Tab::Rules)) =>
            {
                "These are for your own board. Each scene has a look and a rule of its own."
                    .to_owned()
            }
            _ => "Changes are saved at once.".to_owned(),
        }
    }

    fn show_tabs(&mut self, pass: &mut Pass, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (tab, name) in TABS
                .into_iter()
                .filter(|it| it.0 != Tab::Wallpaper || !pass.conventions.is_page)
                .collect::<Vec<_>>()
            {
                let button = pass.named_button(ui, &format!("{name} tab"), name, self.tab == tab);
                if self.tab == tab {
                    pass.offer_focus(ui, &button);
                }
                if button.has_focus() && ui.input(|it| it.key_pressed(egui::Key::ArrowDown)) {
                    // It goes on past the tabs.
                    button.surrender_focus();
                    ui.memory_mut(|it| it.move_focus(egui::FocusDirection::Next));
                }
                if button.clicked() {
                    self.tab = tab;
                    self.choices = None;
                    self.is_new_tab = true;
                    self.previews.point_at(None);
                    self.message.take_if(|it| matches!(it, Message::News(_)));
                }
            }
        });
    }

    fn show_tab(&mut self, pass: &mut Pass, ui: &mut Ui, form: &Form) {
        let gallery = match self.tab {
            Tab::Scenes => Some(Kind::Scenes),
            Tab::Themes => Some(Kind::Themes),
            Tab::Rules => Some(Kind::Rules),
            Tab::Saver if !pass.conventions.is_page => {
                self.show_installers(pass, ui, "screen saver", [&["install"], &["uninstall"]]);
                None
            }
            Tab::Wallpaper => {
                self.show_installers(
                    pass,
                    ui,
                    "wallpaper",
                    [&["install", "--wallpaper"], &["uninstall", "--wallpaper"]],
                );
                None
            }
            _ => None,
        };
        let saver = pass.facts.saver;
        let tab = self.tab;
        let is_page = pass.conventions.is_page;
        let keys = KEYS.iter().filter(|it| {
            it.home != Home::Theme && tab_of(it) == tab && (!is_page || is_on_page(it))
        });
        let mut keys: Vec<&Key> = keys.collect();
        keys.sort_by_key(|it| {
            let is_first = ["scenes", "clock", "idle", "screens"].contains(&it.table)
                || ["sky", "newborn", "settled", "trail"].contains(&it.name);
            (!is_first, it.name == "palette")
        });
        let show_row = |panel: &mut Self, pass: &mut Pass, ui: &mut Ui, key: &'static Key| {
            let setup = saver
                .sole_scene()
                .filter(|_| key.name == "speed")
                .map_or(saver.setup(), |it| &it.setup);
            ui.push_id((key.table, key.name), |ui| {
                panel.show_row(pass, ui, key, form.row(key, setup, saver.board_settings()))
            });
        };
        // A rule is typed as often as it is chosen.
        let above = if tab == Tab::Rules { keys.len() } else { 0 };
        for key in keys[..above].iter() {
            show_row(self, pass, ui, key);
        }
        if let Some(kind) = gallery {
            self.choices.get_or_insert_with(|| Choices::new(kind, pass.facts)).show(
                pass,
                ui,
                &mut self.previews,
            );
        }
        for key in keys[above..].iter() {
            show_row(self, pass, ui, key);
        }
        if matches!(tab, Tab::Themes | Tab::Colours) {
            ui.add_space(GAP);
            pass.action_button(ui, "Save as a theme", Action::AskName(Naming::Theme));
        }
    }

    fn show_installers(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        what: &str,
        [install, uninstall]: [&'static [&'static str]; 2],
    ) {
        ui.horizontal_wrapped(|ui| {
            let ask = |question, arguments| {
                Some(Message::Question(question, Action::System(SystemRequest::Install(arguments))))
            };
            if pass.button(ui, &format!("Install as the {what}"), false).clicked() {
                self.message =
                    ask(format!("Make dusklife your {what}? Uninstall undoes it."), install);
            }
            if pass.button(ui, "Uninstall", false).clicked() {
                self.message = ask(
                    format!("Stop dusklife being your {what}? Your boards and settings stay."),
                    uninstall,
                );
            }
        });
    }

    fn show_message(&mut self, pass: &mut Pass, ui: &mut Ui) {
        self.has_asked &= matches!(self.message, Some(Message::Question(..)));
        let Some(message) = &self.message else { return };
        let ink =
            if let Message::News(_) = message { pass.colours.text } else { pass.colours.accent };
        pass.say(ui, message.text(), SMALL, ink);
        if let Message::Question(_, action) = message {
            let action = action.clone();
            ui.horizontal(|ui| {
                let no = pass.button(ui, "No", false);
                if !std::mem::replace(&mut self.has_asked, true)
                    && ui.memory(|it| it.focused()).is_some()
                {
                    no.request_focus();
                }
                let is_yes = pass.button(ui, "Yes", false).clicked();
                if is_yes || no.clicked() {
                    self.cancel();
                    pass.wants_focus = no.has_focus() || ui.memory(|it| it.focused()).is_some();
                    pass.actions.extend(is_yes.then_some(action));
                }
            });
        }
    }
}

impl Message {
    fn text(&self) -> &str {
        let (Self::Problem(text) | Self::Question(text, _) | Self::News(text)) = self;
        text.trim_end()
    }
}

fn message_height(pass: &Pass, ui: &Ui, message: &Message) -> f32 {
    let words = wrapped(ui, &pass.worded(message.text()), SMALL, ui.available_width(), usize::MAX);
    words.size().y + GAP + if let Message::Question(..) = message { pass.target + GAP } else { 0.0 }
}
