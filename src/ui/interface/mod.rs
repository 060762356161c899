//! The bar, the panels and all else that a user plays with, on egui.
//!
//! A *pass* lays all of it out and only borrows the saver. What the user has asked for becomes
//! [`Action`]s, which are performed before the next event, so input is taken in order.

mod action;
mod bar;
mod boards;
mod collection;
mod dispatch;
mod gallery;
mod gestures;
mod help;
mod icons;
mod library;
mod naming;
mod notes;
mod overlay;
mod pointer;
mod population;
mod routing;
mod settings;
mod style;
mod unsaved;
mod widgets;
mod wording;

use std::collections::VecDeque;

use action::Action;
pub use action::{Naming, Panel, Request, SystemRequest};
use anyhow::Result;
use boards::Boards;
use collection::Collection;
use egui::{Context, Rect, pos2};
use gestures::GestureTracker;
use library::Library;
use naming::NameForm;
use pointer::Pointer;
use routing::{Click, Grip};
use settings::SettingsPanel;
use style::BODY;
pub use style::UiColours;
use widgets::{Control, Pass};

use super::toolkit::Toolkit;
use crate::app::board::SaveStatus;
use crate::app::saver::Saver;
use crate::base::geometry::Point;
use crate::formats::pattern_file::PatternFile;
use crate::render::panes::Pane;
use crate::render::theme::colour::ease;
use crate::store::clock::Instant;
use crate::store::library::ReadOnlyFolder;

/// How long the bar stays after the pointer has stopped, a remark stays, and either takes to fade.
const BAR_SECONDS: f64 = 3.0;
const REMARK_SECONDS: f64 = 3.0;
const FADE_SECONDS: f64 = 0.3;
/// How long the bar stays for a finger or the keyboard, which take longer to reach a button.
const REACHING_SECONDS: f64 = 8.0;
/// How long a panel, a stamp or the tools wait for a user who has gone.
const PANEL_SECONDS: f64 = 300.0;
/// In points. On a larger screen all is enlarged.
const LARGEST_SCREEN: [f32; 2] = [1920.0, 1200.0];

/// How the surroundings differ.
#[derive(Clone, Copy)]
pub struct Conventions {
    pub command_key: &'static str,
    /// What one notch of the wheel reports.
    pub wheel_notch: f32,
    pub is_page: bool,
}

impl Conventions {
    /// Keys as this system names them.
    fn key_names(self, keys: &str) -> String {
        keys.replace("Ctrl", self.command_key)
    }
}

/// What the interface shows of its host.
pub struct Facts<'a> {
    pub saver: &'a Saver,
    pub status: SaveStatus<'a>,
    pub notices: Vec<&'a str>,
    pub config: &'a str,
    pub folder: &'a dyn ReadOnlyFolder,
}

pub struct Interface {
    conventions: Conventions,
    opened_at: Instant,
    /// Made when first needed, which most nights is never.
    toolkit: Option<Toolkit>,
    colours: UiColours,
    /// For the next pass, and to be performed.
    events: Vec<egui::Event>,
    actions: VecDeque<Action>,
    /// What the last pass has shown, and whether something has happened since.
    controls: Vec<Control>,
    cards: Vec<Rect>,
    is_stale: bool,
    has_new_controls: bool,
    /// Whether a control has the keyboard, and whether the panel's first should take it.
    has_focus: bool,
    wants_focus: bool,

    pointer: Pointer,
    gestures: GestureTracker,
    grip: Grip,
    /// The last click, unless a key has been pressed since.
    last_click: Option<Click>,
    /// How fast a swipe goes on, in points a second.
    coasting: f32,
    /// Whether the last input was a finger's, or a key.
    is_touched: bool,
    is_keyed: bool,
    /// What the screen's own keyboard covers, and what the bar does, in pixels.
    keyboard_height: f32,
    bar_height: f32,

    /// When the bar was last called for, how far it has faded in, and when that was worked out.
    woken_at: f64,
    presence: f32,
    drawn_at: f64,
    input_at: f64,
    has_tools: bool,
    shows_population: bool,
    /// A passing remark, and when it goes.
    remark: Option<(String, f64)>,

    panel: Option<Panel>,
    settings: SettingsPanel,
    /// `None` until a pass has listed the folder.
    library: Option<Library>,
    pattern_use: library::Use,
    boards: Boards,
    collection: Collection,
    name_form: Option<NameForm>,
    /// What the stamp was made from.
    held: Option<PatternFile>,
}

fn in_points(pane: Pane, scale: f32) -> Rect {
    let area = pane.area();
    Rect::from_min_max(
        pos2(area.left as f32, area.top as f32),
        pos2(area.right as f32, area.bottom as f32),
    ) / scale
}

impl Interface {
    pub fn new(conventions: Conventions) -> Self {
        Self {
            conventions,
            opened_at: Instant::now(),
            toolkit: None,
            colours: UiColours::default(),
            events: Vec::new(),
            actions: VecDeque::new(),
            controls: Vec::new(),
            cards: Vec::new(),
            is_stale: false,
            has_new_controls: false,
            has_focus: false,
            wants_focus: false,
            pointer: Pointer::default(),
            gestures: GestureTracker::default(),
            grip: Grip::None,
            last_click: None,
            coasting: 0.0,
            is_touched: false,
            is_keyed: false,
            keyboard_height: 0.0,
            bar_height: 0.0,
            woken_at: f64::MIN,
            presence: 0.0,
            drawn_at: 0.0,
            input_at: f64::MIN,
            has_tools: false,
            shows_population: false,
            remark: None,
            panel: None,
            settings: SettingsPanel::default(),
            library: None,
            pattern_use: Default::default(),
            boards: Boards::default(),
            collection: Collection::default(),
            name_form: None,
            held: None,
        }
    }

    /// In seconds. macroquad's own time jumps when the clock is set.
    fn now(&self) -> f64 {
        self.opened_at.elapsed().as_secs_f64()
    }

    /// Pixels to a point.
    fn scale(&self) -> f32 {
        self.toolkit.as_ref().map_or(1.0, |it| it.scale)
    }

    /// Brings up the bar.
    pub fn wake(&mut self) {
        self.is_stale |= !self.is_shown();
        self.woken_at = self.now();
    }

    pub fn is_awake(&self) -> bool {
        self.presence > 0.0
    }

    /// Whether the bar is up, or is about to be.
    fn is_shown(&self) -> bool {
        self.is_awake() || self.now() < self.woken_at + BAR_SECONDS
    }

    /// Whether it is changing, or likely to, so that frames should keep coming.
    pub fn is_busy(&self) -> bool {
        let fading = self.presence != 0.0 && self.presence != 1.0;
        fading
            || self.remark.is_some()
            || self.is_awake() && self.settings.previews.is_busy()
            || self.now() < self.input_at.max(self.woken_at) + BAR_SECONDS + FADE_SECONDS
    }

    pub fn say(&mut self, remark: String) {
        let reading = remark.len() as f64 / 20.0;
        self.remark = Some((remark, self.now() + REMARK_SECONDS + reading));
    }

    /// Tells the user why something was not done.
    pub fn report(&mut self, outcome: Result<()>) {
        match (outcome.map_err(|error| format!("{error:#}")), &mut self.name_form) {
            (Err(problem), Some(form)) => form.problem = Some(problem),
            (Err(problem), None) => self.say(problem),
            (Ok(()), _) => {}
        }
    }

    /// The board to draw in place of the user's, while a gallery is browsed.
    pub fn preview(&mut self) -> Option<&mut Saver> {
        self.settings.previews.live()
    }

    /// All that is on screen by name, as JSON, if that has changed since the last call.
    #[cfg(any(target_family = "wasm", feature = "internals"))]
    pub fn take_controls(&mut self) -> Option<String> {
        std::mem::take(&mut self.has_new_controls)
            .then(|| serde_json::to_string(&self.controls).ok())?
    }

    #[cfg(target_family = "wasm")]
    pub fn set_keyboard_height(&mut self, pixels: f32) {
        self.keyboard_height = pixels;
    }

    fn is_in_use(&self, saver: &Saver) -> bool {
        let is_hovered =
            !self.is_touched && self.pointer.place.is_some_and(|at| self.is_over_controls(at));
        let is_holding =
            saver.editor().is_some_and(|it| it.stamp().is_some() || it.selection().is_some());
        is_hovered || is_holding || self.panel.is_some() || self.pointer.is_dragging()
    }

    /// The cell under a pointer that is on show and doing nothing else.
    pub fn pointed_cell(&self, saver: &Saver) -> Option<Point> {
        let is_pointing = self.is_awake() && !self.is_in_use(saver);
        self.pointer.pointed(saver).filter(|_| is_pointing).map(|it| it.1)
    }

    /// Returns the seconds since the last call.
    fn fade(&mut self, saver: &Saver) -> f64 {
        let now = self.now();
        let is_in_use = self.is_in_use(saver) || self.has_tools;
        let stay = match (is_in_use, self.has_focus || self.is_touched) {
            (true, _) => PANEL_SECONDS,
            (_, true) => REACHING_SECONDS,
            _ => BAR_SECONDS,
        };
        let called_at = if is_in_use { self.woken_at.max(self.input_at) } else { self.woken_at };
        let seconds = (now - std::mem::replace(&mut self.drawn_at, now)).min(0.1);
        let step = (seconds / FADE_SECONDS) as f32;
        self.presence =
            (self.presence + if now < called_at + stay { step } else { -step }).clamp(0.0, 1.0);
        self.remark.take_if(|(_, until)| now > *until);
        if !self.is_shown() && (self.has_tools || self.has_focus || self.panel.is_some()) {
            // So that the click that calls the bar back never draws.
            self.has_tools = false;
            self.close_panel();
        }
        seconds
    }

    /// `colours` are those that suit the picture, unless that is a preview.
    pub fn draw(&mut self, facts: &Facts, colours: Option<UiColours>) -> Result<()> {
        self.colours = colours.unwrap_or(self.colours);
        let seconds = self.fade(facts.saver);
        let has_caption = facts.saver.caption().is_some_and(|it| it.1 > 0.0);
        let has_words = self.remark.is_some() || !facts.notices.is_empty() || has_caption;
        if !(has_words || self.is_shown() || self.shows_population || !self.controls.is_empty()) {
            return Ok(());
        }
        self.coast(seconds as f32);
        self.settle(facts);
        self.pass(facts);
        let now = self.now();
        if let Some(click) = &mut self.last_click {
            click.drawn_at.get_or_insert(now);
        }
        let toolkit = self.toolkit.get_or_insert_with(Toolkit::new);
        self.settings.previews.work(&toolkit.context, facts);
        toolkit.paint()
    }

    /// Lays out what has just appeared, which takes a pass to measure it, one to place it and give
    /// it the keyboard, and one to list it so.
    fn settle(&mut self, facts: &Facts) {
        if std::mem::take(&mut self.is_stale) && self.is_shown() {
            for _ in 0..3 {
                self.pass(facts);
            }
            self.is_stale = false;
        }
    }

    fn pass(&mut self, facts: &Facts) {
        let mut toolkit = self.toolkit.take().unwrap_or_else(Toolkit::new);
        let pane = facts.saver.panes()[0];
        let points = in_points(pane, pane.screen.density as f32).size();
        // In steps, since each size of letter takes room in the font's texture.
        let zoom =
            ((points / egui::Vec2::from(LARGEST_SCREEN)).min_elem().max(1.0) * 8.0).floor() / 8.0;
        toolkit.scale = pane.screen.density as f32 * zoom;
        let screen = in_points(pane, toolkit.scale);
        let target = if self.is_touched || screen.size().min_elem() < 500.0 { 40.0 } else { 32.0 };
        toolkit.context.set_style(self.colours.style(target));
        let mut pass = Pass {
            facts,
            conventions: self.conventions,
            colours: self.colours,
            opacity: 1.0,
            screen: screen.with_max_y(screen.bottom() - self.keyboard_height / toolkit.scale),
            target,
            is_touched: self.is_touched,
            wants_focus: self.wants_focus,
            actions: Vec::new(),
            controls: Vec::new(),
            cards: Vec::new(),
        };
        let events = std::mem::take(&mut self.events);
        self.is_stale |= events
            .iter()
            .any(|it| !matches!(it, egui::Event::PointerMoved(_) | egui::Event::MouseWheel { .. }));
        let copied = toolkit.pass(events, self.now(), |context| {
            // egui may lay all out twice.
            (pass.controls, pass.cards) = Default::default();
            self.show_all(&mut pass, context);
        });
        self.has_focus = toolkit.context.memory(|it| it.focused()).is_some();
        self.has_new_controls |= self.controls != pass.controls;
        self.controls = pass.controls;
        self.cards = pass.cards;
        self.toolkit = Some(toolkit);
        self.wants_focus = pass.wants_focus && self.panel.is_some();
        self.actions.extend(pass.actions);
        if let Some(text) = copied {
            self.copy(text);
        }
    }

    fn show_all(&mut self, pass: &mut Pass, context: &Context) {
        let saver = pass.facts.saver;
        let presence = ease(self.presence);
        if let Some((caption, strength)) = saver.caption().filter(|it| it.1 > 0.0) {
            pass.opacity = strength * (1.0 - self.presence);
            notes::caption(pass, context, caption);
        }
        pass.opacity = presence;
        let is_editing =
            self.has_tools || saver.editor().is_some_and(|it| it.selection().is_some());
        if self.is_shown() && is_editing {
            overlay::show(
                pass,
                context,
                self.pointer.pointed(saver).filter(|_| self.panel.is_none() && !self.is_touched),
            );
        }
        pass.opacity = 1.0;
        let notices = notes::notices(pass, context);
        let mut room = pass.screen.shrink(6.0).with_max_y(bar::top(pass) - 6.0);
        // A long notice still leaves half of the screen.
        room.min.y = (notices.bottom() + 6.0).clamp(room.top(), room.center().y.max(room.top()));
        let makes_way = self.panel == Some(Panel::Settings) && room.width() > 860.0;
        if self.shows_population && (self.panel.is_none() || makes_way) {
            population::show(pass, context, room, makes_way);
        }
        let mut foot = pos2(pass.screen.center().x, bar::top(pass));
        if self.is_shown() {
            pass.opacity = presence;
            self.show_panel(pass, context, room);
            foot = self.show_bar(pass, context);
            let top = pass.cards.last().map_or(foot.y, |it| it.top());
            self.bar_height = (pass.screen.bottom() - top) * context.pixels_per_point();
        }
        if let Some((remark, until)) = &self.remark {
            pass.opacity = ease(((until - self.now()) / FADE_SECONDS) as f32);
            notes::pill(pass, context, remark, foot, BODY);
        }
    }

    fn show_panel(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        match self.panel {
            Some(Panel::Help) => help::show(pass, context, room),
            Some(Panel::Patterns) => {
                let library = self.library.get_or_insert_with(|| {
                    Library::new(pass.facts.folder.path(), self.pattern_use)
                        .suited_to(&pass.facts.saver.board_world().rule())
                });
                library.show(pass, context, room);
                self.pattern_use = library.using;
            }
            Some(Panel::Boards) => self.boards.show(pass, context, room),
            Some(Panel::Sightings) => self.collection.show(pass, context, room),
            Some(Panel::Name) => {
                for it in self.name_form.iter_mut() {
                    it.show(pass, context, room);
                }
            }
            Some(Panel::Settings) => self.settings.show(pass, context, room),
            Some(Panel::Unsaved) => unsaved::show(pass, context, room),
            None => {}
        }
    }
}
