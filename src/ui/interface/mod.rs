//! The bar, the panels and the other on-screen controls, built on egui.
//!
//! A *pass* is one run of egui over the whole interface. It only reads the [`Saver`], the running
//! simulation: the user's commands become [`Action`]s, which are performed before the next input
//! event. The *host* is the window or web page that owns the interface.

mod action;
mod bar;
mod boards;
mod dispatch;
mod gallery;
mod gestures;
mod help;
mod icons;
mod keyboard;
mod library;
mod menu;
mod naming;
mod notes;
mod overlay;
mod panels;
mod pointer;
mod population;
mod presence;
mod routing;
mod settings;
mod sightings;
mod status;
mod style;
mod surface;
#[cfg(test)]
mod tests;
mod welcome;
mod widgets;
mod wording;

use std::collections::VecDeque;

use action::Action;
pub use action::{Naming, Panel, Request, SystemRequest};
use anyhow::Result;
use egui::pos2;
use notes::Remark;
use panels::{OpenPanel, Panels};
use pointer::{Pointer, has_stamp_or_selection, selection};
use presence::{Attention, Presence};
use routing::{Device, InputState};
use status::Hiding;
pub use style::UiColours;
use surface::Surface;
use widgets::Pass;

use crate::app::board::SaveStatus;
use crate::app::saver::Saver;
use crate::base::geometry::Point;
use crate::render::theme::colour::ease;
use crate::store::clock::Instant;
use crate::store::library::ReadOnlyFolder;

/// The differences between the systems that the interface runs on.
#[derive(Clone, Copy, Default)]
pub struct Conventions {
    /// "Ctrl", or "Cmd" on macOS.
    pub command_key: &'static str,
    /// The scroll distance that the system reports for one notch of the mouse wheel.
    pub wheel_notch: f32,
    pub is_page: bool,
}

impl Conventions {
    /// Spells a shortcut such as "Ctrl+Z" with this system's command key.
    fn key_names(self, keys: &str) -> String {
        keys.replace("Ctrl", self.command_key)
    }
}

/// The host's state that the interface displays, borrowed for one call.
pub struct Facts<'a> {
    pub saver: &'a Saver,
    pub status: SaveStatus<'a>,
    pub notices: Vec<&'a str>,
    pub folder: &'a dyn ReadOnlyFolder,
}

/// Routes input, actions and the host's replies between the parts of the interface.
#[derive(Default)]
pub struct Interface {
    conventions: Conventions,
    surface: Surface,
    presence: Presence,
    input: InputState,
    pointer: Pointer,
    panels: Panels,
    remark: Option<Remark>,
    hiding: Option<Hiding>,
    shows_population: bool,
    /// Commands that wait for [`Self::next_request`] to perform them.
    actions: VecDeque<Action>,
}

impl Interface {
    pub fn new(conventions: Conventions) -> Self {
        let interface = Self { conventions, ..Self::default() };
        style::set_up(&interface.surface.context);
        interface
    }

    /// Shows the button bar, and restarts the countdown to its fade-out.
    pub fn wake(&mut self) {
        self.surface.is_stale |= !self.presence.is_shown();
        self.presence.wake();
    }

    /// Whether the bar is visible, even faintly.
    pub fn is_awake(&self) -> bool {
        self.presence.opacity > 0.0
    }

    /// Whether the interface is changing or likely to change, so that the host should keep drawing.
    pub fn is_busy(&self) -> bool {
        let is_previewing =
            matches!(&self.panels.open, Some(OpenPanel::Settings(it)) if it.previews.is_busy());
        self.presence.is_busy() || self.remark.is_some() || self.is_awake() && is_previewing
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn is_typing(&self) -> bool {
        self.surface.has_focused_field()
    }

    /// Shows a message above the bar for a few seconds.
    pub fn say(&mut self, remark: String) {
        self.remark = Some(Remark { text: remark, made_at: Instant::now() });
    }

    pub fn report(&mut self, outcome: Result<()>) {
        let Err(error) = outcome else { return };
        let problem = format!("{error:#}");
        match &mut self.panels.open {
            Some(OpenPanel::Name(form)) => form.problem = Some(problem),
            _ => self.say(problem),
        }
    }

    /// The board to draw instead of the user's, while they point at a scene, a theme or a rule.
    pub fn preview(&mut self) -> Option<&mut Saver> {
        self.panels.settings_mut()?.previews.full_screen()
    }

    /// The controls and text on screen as JSON, if they have changed since the last call.
    #[cfg(any(target_family = "wasm", feature = "internals"))]
    pub fn take_controls(&mut self) -> Option<String> {
        let has_changed = std::mem::take(&mut self.surface.has_changed_controls);
        has_changed.then(|| serde_json::to_string(&self.surface.controls).ok())?
    }

    #[cfg(target_family = "wasm")]
    pub fn set_keyboard_height(&mut self, pixels: f32) {
        self.surface.keyboard_height = pixels;
    }

    fn is_in_use(&self, saver: &Saver) -> bool {
        let is_hovered = self.input.device != Device::Finger
            && self.pointer.place.is_some_and(|at| self.surface.is_over_card(at));
        is_hovered
            || has_stamp_or_selection(saver)
            || self.hiding.is_some()
            || self.panels.open.is_some()
            || self.pointer.dragging.is_some()
    }

    pub fn has_tools(&self) -> bool {
        self.pointer.has_tools
    }

    /// The cell under the mouse cursor, while the cursor is visible and not otherwise in use.
    pub fn pointed_cell(&self, saver: &Saver) -> Option<Point> {
        if !self.is_awake() || self.is_in_use(saver) {
            return None;
        }
        self.pointer.pointed(saver).map(|(_, cell)| cell)
    }

    /// Whether the last pass drew anything over the usual place of the clock in the corner.
    pub fn covers_clock(&self, saver: &Saver) -> bool {
        let Some(clock) = saver.views().clock_area() else { return false };
        self.surface.covers(clock.moved(saver.panes()[0].corner))
    }

    /// Draws the interface. If `colours` is `None`, as during a preview, the previous ones stay.
    pub fn draw(&mut self, facts: &Facts, colours: Option<UiColours>) -> Result<()> {
        self.surface.colours = colours.unwrap_or(self.surface.colours);
        let seconds = self.fade(facts.saver);
        let has_text = self.remark.is_some()
            || !facts.notices.is_empty()
            || visible_caption(facts.saver).is_some();
        let has_controls = self.presence.is_shown() || self.shows_population;
        if !has_text && !has_controls && self.surface.controls.is_empty() {
            return Ok(());
        }
        if let Some(points) = self.input.coast(seconds) {
            self.surface.scroll(points);
        }
        self.settle(facts);
        self.pass(facts);
        self.input.note_frame_drawn();
        if let Some(settings) = self.panels.settings_mut() {
            settings.previews.work(&self.surface.context, facts);
        }
        self.surface.paint()
    }

    /// Fades the bar in or out, and drops what has timed out. Returns the seconds since the last call.
    fn fade(&mut self, saver: &Saver) -> f32 {
        let has_focus = self.surface.has_focus();
        let attention = if self.is_in_use(saver) || self.pointer.has_tools {
            Attention::Working
        } else if has_focus || self.input.device == Device::Finger {
            Attention::Reaching
        } else {
            Attention::Passing
        };
        let seconds = self.presence.fade(attention);
        self.remark.take_if(|it| it.seconds_left() < 0.0);
        self.hiding.take_if(|it| it.has_expired());
        let has_state = self.pointer.has_tools || has_focus || self.panels.open.is_some();
        if has_state && !self.presence.is_shown() {
            // Put the tools away, so that the click that brings the bar back does not draw cells.
            self.pointer.has_tools = false;
            self.close_panel();
        }
        seconds
    }

    /// Brings the list of controls up to date. egui needs three passes for a new control: one to
    /// measure it, one to place and focus it, and one to list it as focused.
    fn settle(&mut self, facts: &Facts) {
        if self.surface.is_stale && self.presence.is_shown() {
            for _ in 0..3 {
                self.pass(facts);
            }
        }
        self.surface.is_stale = false;
    }

    fn pass(&mut self, facts: &Facts) {
        let is_touched = self.input.device == Device::Finger;
        let (mut pass, input) = self.surface.begin_pass(facts, self.conventions, is_touched);
        let output = pass.context.clone().run(input, |_| self.show_all(&mut pass));
        pass.wants_focus &= self.panels.open.is_some();
        self.actions.extend(self.surface.end_pass(pass, output));
    }

    fn show_all(&mut self, pass: &mut Pass) {
        // egui may call this twice in one pass.
        pass.controls.clear();
        pass.cards.clear();
        let saver = pass.facts.saver;
        let has_panel = self.panels.open.is_some();
        let bar_opacity = ease(self.presence.opacity);
        if let (Some((caption, strength)), None) = (visible_caption(saver), &self.remark) {
            pass.opacity = strength * (1.0 - self.presence.opacity);
            notes::caption(pass, caption);
        }
        if self.presence.is_shown() && (self.pointer.has_tools || selection(saver).is_some()) {
            pass.opacity = bar_opacity;
            let aimed = if pass.is_touched { None } else { self.pointer.pointed(saver) };
            overlay::show(pass, (!has_panel).then(|| aimed.unwrap_or(self.pointer.aimed(saver))));
        }

        pass.opacity = 1.0;
        let notices = notes::notices(pass);
        let room = pass.screen.shrink(6.0).with_max_y(bar::top(pass) - 6.0);
        // A long notice still leaves half of the screen for a panel.
        let lowest_top = room.center().y.max(room.top());
        pass.room = room.with_min_y((notices.bottom() + 6.0).clamp(room.top(), lowest_top));
        let is_beside_settings = self.panels.is_open(Panel::Settings) && room.width() > 860.0;
        if self.shows_population && (!has_panel || is_beside_settings) {
            population::show(pass, is_beside_settings);
        }

        let mut foot = pos2(pass.screen.center().x, bar::top(pass));
        if self.presence.is_shown() {
            pass.opacity = bar_opacity;
            self.panels.show(pass);
            foot = self.show_bar(pass);
            let top = pass.cards.last().map_or(foot.y, |it| it.top());
            self.surface.bar_height = (pass.screen.bottom() - top) * self.surface.scale();
        }
        if let Some(remark) = &self.remark {
            remark.show(pass, foot);
        }
    }
}

fn visible_caption(saver: &Saver) -> Option<(&str, f32)> {
    saver.caption().filter(|&(_, opacity)| opacity > 0.0)
}
