//! The bar, the panels and all else that a user plays with. It is drawn anew each frame, and a
//! click goes to what the last frame showed.

mod action;
mod bar;
mod boards;
mod browser;
mod collection;
mod dispatch;
mod gestures;
mod icons;
mod notes;
mod overlay;
mod pen;
mod pointer;
mod population;
mod saving;
mod settings;
mod tiles;
mod widgets;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub use action::{Action, Panel, Request, SystemRequest};
use anyhow::{Error, Result};
use boards::Boards;
use browser::Browser;
use collection::Collection;
use gestures::{Gesture, GestureTracker};
use macroquad::prelude::*;
pub use pen::UiColours;
use pen::{BODY, Pen};
use pointer::{Pointer, PointerTool};
use settings::Form;
use tiles::Tiles;

use super::input::{Chord, InputEvent};
use crate::app::board::SaveStatus;
use crate::app::saver::{Event, Saver};
use crate::app::settings::SettingChange;
use crate::base::geometry::Point;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::colour::ease;
use crate::store::clock::Instant;

/// How long the bar stays after the pointer has stopped, a remark stays, and either takes to fade.
const BAR_SECONDS: f64 = 3.0;
const REMARK_SECONDS: f64 = 3.0;
const FADE_SECONDS: f64 = 0.3;
/// How long a panel or a stamp waits for a user who has gone.
const PANEL_SECONDS: f64 = 300.0;
const LONGEST_TYPED: usize = 200;

/// How the surroundings differ.
#[derive(Clone, Copy)]
pub struct Conventions {
    pub command_key: &'static str,
    /// What one notch of the wheel reports.
    pub wheel_notch: f32,
    pub is_page: bool,
}

pub struct Interface {
    conventions: Conventions,
    /// Where the user's patterns and themes are.
    folder: Option<PathBuf>,
    opened_at: Instant,
    /// Made when first needed, which most nights is never.
    pen: Option<Pen>,
    pointer: Pointer,
    gestures: GestureTracker,
    /// When the bar was last called for, how far it has faded in, and when that was worked out.
    woken_at: f64,
    presence: f32,
    drawn_at: f64,
    input_at: f64,
    panel: Option<Panel>,
    /// The text in the panel's field, and which setting that is for.
    typed: String,
    typing: Option<SettingChange>,
    /// Why the panel could not do as asked.
    problem: Option<String>,
    asks_to_replace: bool,
    browser: Browser,
    boards: Boards,
    collection: Collection,
    tiles: Tiles,
    themes: Vec<String>,
    /// What the stamp was made from.
    held: Option<PatternFile>,
    shows_population: bool,
    /// A passing remark, and when it goes.
    remark: Option<(String, f64)>,
    pub requests: VecDeque<Request>,
}

impl Interface {
    pub fn new(conventions: Conventions, folder: Option<&Path>) -> Self {
        Self {
            conventions,
            folder: folder.map(Path::to_owned),
            opened_at: Instant::now(),
            pen: None,
            pointer: Pointer::default(),
            gestures: GestureTracker::default(),
            woken_at: f64::MIN,
            presence: 0.0,
            drawn_at: 0.0,
            input_at: f64::MIN,
            panel: None,
            typed: String::new(),
            typing: None,
            problem: None,
            asks_to_replace: false,
            browser: Browser::default(),
            boards: Boards::default(),
            collection: Collection::default(),
            tiles: Tiles::default(),
            themes: Vec::new(),
            held: None,
            shows_population: false,
            remark: None,
            requests: VecDeque::new(),
        }
    }

    /// In seconds. macroquad's own time jumps when the clock is set.
    fn now(&self) -> f64 {
        self.opened_at.elapsed().as_secs_f64()
    }

    /// Brings up the bar.
    pub fn wake(&mut self) {
        self.woken_at = self.now();
    }

    pub fn is_awake(&self) -> bool {
        self.presence > 0.0
    }

    /// Whether it is changing, or likely to, so that frames should keep coming.
    pub fn is_busy(&self) -> bool {
        let fading = self.presence != 0.0 && self.presence != 1.0;
        fading
            || self.remark.is_some()
            || self.now() < self.input_at.max(self.woken_at) + BAR_SECONDS + FADE_SECONDS
    }

    pub fn say(&mut self, remark: String) {
        let reading = remark.len() as f64 / 30.0;
        self.remark = Some((remark, self.now() + REMARK_SECONDS + reading));
    }

    pub fn handle(&mut self, event: InputEvent, saver: &mut Saver) {
        self.input_at = self.now();
        saver.handle(Event::Touched);
        let outcome = self.follow(event, saver);
        self.report(outcome);
    }

    /// Tells the user why something was not done.
    pub fn report(&mut self, outcome: Result<()>) {
        match outcome.map_err(|error| format!("{error:#}")) {
            Err(problem)
                if matches!(self.panel, Some(Panel::Save | Panel::SaveTheme | Panel::Settings)) =>
            {
                self.problem = Some(problem)
            }
            Err(problem) => self.say(problem),
            Ok(()) => {}
        }
    }

    fn follow(&mut self, event: InputEvent, saver: &mut Saver) -> Result<()> {
        match event {
            InputEvent::Pressed { chord, repeated } => self.press_key(chord, repeated, saver)?,
            InputEvent::Down { button, at, shifted } => {
                let tool = match button {
                    MouseButton::Left if shifted => PointerTool::Select,
                    MouseButton::Left => self.pointer.tool,
                    MouseButton::Right => PointerTool::Erase,
                    _ => PointerTool::Pan,
                };
                self.press(tool, at, saver)?;
            }
            InputEvent::Up => self.pointer.release(saver).map_err(Error::msg)?,
            InputEvent::Pointer(at) => self.pointer.move_to(saver, at).map_err(Error::msg)?,
            InputEvent::Wheel(turn) => {
                let notches = (turn / self.conventions.wheel_notch).clamp(-1.0, 1.0);
                match (self.panel, self.pointer.place) {
                    (Some(Panel::Patterns | Panel::Boards | Panel::Sightings), _) => {
                        self.tiles.scroll(-(2.0 * notches).round().clamp(-1.0, 1.0) as isize)
                    }
                    (_, Some(at)) => pointer::zoom(saver, 1.25f64.powf(notches.into()), at),
                    _ => {}
                }
            }
            InputEvent::Touch { phase, finger, at } => {
                let gesture = self.gestures.follow(phase, finger, at, 6.0 * screen_dpi_scale());
                gesture.map_or(Ok(()), |gesture| self.gesture(gesture, saver))?;
            }
        }
        Ok(())
    }

    fn gesture(&mut self, gesture: Gesture, saver: &mut Saver) -> Result<()> {
        let was_awake = self.is_awake();
        self.wake();
        match gesture {
            // The tap that calls the bar draws nothing.
            Gesture::Tap(_) if !was_awake => {}
            Gesture::Tap(at) => {
                self.press(self.pointer.tool, at, saver)?;
                self.gesture(Gesture::DragEnds, saver)?;
            }
            Gesture::DragBegins(from, to) => {
                self.press(self.pointer.tool, from, saver)?;
                self.gesture(Gesture::Drag(to), saver)?;
            }
            Gesture::Drag(to) => self.follow(InputEvent::Pointer(to), saver)?,
            Gesture::DragEnds => {
                self.pointer.place = None;
                self.follow(InputEvent::Up, saver)?;
            }
            Gesture::Pinch(from, to, factor) => {
                pointer::pinch(saver, from, to, factor.into());
            }
        }
        Ok(())
    }

    fn press(&mut self, tool: PointerTool, at: Vec2, saver: &mut Saver) -> Result<()> {
        self.wake();
        match self.pen.as_ref().and_then(|pen| pen.target_at(at)).cloned() {
            Some(action) => self.perform(action, saver),
            None if self.panel.is_some() => self.perform(Action::Escape, saver),
            None => self.pointer.press(saver, tool, at).map_err(Error::msg),
        }
    }

    fn has_field(&self) -> bool {
        matches!(self.panel, Some(Panel::Patterns | Panel::Save | Panel::SaveTheme))
            || self.typing.is_some()
    }

    /// The setting that was being typed has been changed.
    pub fn end_typing(&mut self) {
        (self.typing, self.problem) = (None, None);
    }

    /// Typed or pasted.
    fn enter(&mut self, text: &str) {
        let room = LONGEST_TYPED.saturating_sub(self.typed.chars().count());
        self.typed.extend(text.chars().filter(|it| !it.is_control()).take(room));
        (self.problem, self.asks_to_replace) = (None, false);
    }

    fn press_key(&mut self, chord: Chord, repeated: bool, saver: &mut Saver) -> Result<()> {
        let action = match (chord, self.has_field()) {
            (Chord::Typed(character), true) => {
                self.enter(character.encode_utf8(&mut [0; 4]));
                None
            }
            (Chord::Key(KeyCode::Backspace), true) => {
                self.typed.pop();
                self.enter("");
                None
            }
            (Chord::Key(KeyCode::Enter | KeyCode::KpEnter), true) => {
                self.submission().filter(|_| !repeated)
            }
            (Chord::Key(KeyCode::Escape) | Chord::Command('v' | 'q'), _) | (_, false) => {
                action::bound_to(chord).filter(|it| !repeated || it.repeats()).cloned()
            }
            _ => None,
        };
        action.map_or(Ok(()), |action| self.perform(action, saver))
    }

    /// What Enter does in the field.
    fn submission(&self) -> Option<Action> {
        match (&self.typing, self.panel?) {
            (Some(_), _) if self.typed.trim().is_empty() => Some(Action::Escape),
            (Some(old), _) => {
                Some(Action::Change(SettingChange { value: self.typed.clone(), ..*old }))
            }
            (_, Panel::Patterns) => {
                self.browser.matches(&self.typed).first().copied().map(Action::Choose)
            }
            _ => Some(Action::Save { replacing: self.asks_to_replace }),
        }
    }

    fn is_in_use(&self, saver: &Saver) -> bool {
        let is_hovered = self
            .pen
            .as_ref()
            .zip(self.pointer.place)
            .is_some_and(|(pen, at)| pen.target_at(at).is_some());
        let is_holding =
            saver.editor().is_some_and(|it| it.stamp().is_some() || it.selection().is_some());
        is_hovered || is_holding || self.panel.is_some() || self.pointer.is_dragging()
    }

    /// The cell under a pointer that is on show and doing nothing else.
    pub fn pointed_cell(&self, saver: &Saver) -> Option<Point> {
        let is_pointing = self.is_awake() && !self.is_in_use(saver);
        self.pointer.pointed(saver).filter(|_| is_pointing).map(|it| it.1)
    }

    fn fade(&mut self, saver: &Saver) {
        let (now, is_in_use) = (self.now(), self.is_in_use(saver));
        let stay = if is_in_use { PANEL_SECONDS } else { BAR_SECONDS };
        let called_at = if is_in_use { self.woken_at.max(self.input_at) } else { self.woken_at };
        let step =
            ((now - std::mem::replace(&mut self.drawn_at, now)).min(0.1) / FADE_SECONDS) as f32;
        self.presence =
            (self.presence + if now < called_at + stay { step } else { -step }).clamp(0.0, 1.0);
        self.remark.take_if(|(_, until)| now > *until);
    }

    pub fn draw(
        &mut self,
        saver: &Saver,
        status: SaveStatus,
        notices: &[&str],
        colours: UiColours,
    ) -> Result<()> {
        self.fade(saver);
        let caption = saver.caption().filter(|it| it.1 > 0.0);
        let has_words = self.remark.is_some() || !notices.is_empty() || caption.is_some();
        let mut pen = match self.pen.take() {
            Some(pen) => pen,
            None if has_words || self.is_awake() || self.shows_population => Pen::new()?,
            None => return Ok(()),
        };
        pen.begin(
            saver.panes()[0],
            colours,
            self.pointer.place.filter(|_| !self.pointer.is_dragging()),
        );
        if let Some((caption, strength)) = caption {
            notes::caption(&mut pen, caption, strength * (1.0 - self.presence));
        }
        let mut foot = pen.size.y - 80.0;
        if self.is_awake() {
            pen.opacity = ease(self.presence);
            overlay::draw(
                &mut pen,
                saver,
                self.pointer.pointed(saver).filter(|_| self.panel.is_none()),
            );
            foot = self.draw_bar(&mut pen, saver, status);
        }
        if self.shows_population {
            pen.opacity = 1.0;
            population::draw(&mut pen, saver, self.panel == Some(Panel::Settings));
        }
        pen.opacity = ease(self.presence);
        self.draw_panel(&mut pen, saver);
        if let Some((remark, until)) = &self.remark {
            let foot = vec2(pen.size.x / 2.0, foot);
            pen.opacity = ease(((until - self.now()) / FADE_SECONDS) as f32);
            notes::pill(&mut pen, remark, foot, BODY);
        }
        pen.opacity = 1.0;
        notes::notices(&mut pen, notices.iter().copied());
        pen.flush();
        self.pen = Some(pen);
        Ok(())
    }

    fn draw_panel(&self, pen: &mut Pen, saver: &Saver) {
        match self.panel.filter(|_| self.is_awake()) {
            Some(Panel::Help) => self.draw_help(pen),
            Some(Panel::Patterns) => self.browser.draw(pen, &self.tiles, &self.typed),
            Some(Panel::Boards) => self.boards.draw(pen, &self.tiles),
            Some(Panel::Sightings) => self.collection.draw(pen, &self.tiles),
            Some(Panel::Save | Panel::SaveTheme) => self.draw_saving(pen, saver),
            Some(Panel::Settings) => {
                let (area, typing) = (
                    pen.panel("Settings", Form::SIZE, 1.0),
                    self.typing.as_ref().zip(Some(&*self.typed)),
                );
                Form { pen, typing, area }.fill(saver, &self.themes, self.problem.as_deref());
            }
            None => {}
        }
    }
}
