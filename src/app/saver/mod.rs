//! The screensaver as a state machine. A host feeds it [`Event`]s and time, draws its frames, and
//! keeps the boards that it replaces.

mod editing;
mod playback;
mod show;
#[cfg(test)]
mod tests;
mod tick;
mod tour;

use std::time::Duration;

use editing::Editing;
use playback::Playback;
use show::{Show, Showing};
pub use tick::{Conditions, Picture, Tick};

use crate::app::board::{Choice, Identity, Kept, NoShelf, Reason, Saved, SettingsHistory, Shelf};
use crate::app::settings::{BoardFlags, Picked, Setup};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::render::frame::{Easing, Frame};
use crate::render::panes::Panes;
use crate::render::theme::TRAIL_GENERATIONS;
use crate::render::theme::colour::ease;
use crate::render::view::Views;
use crate::world::{BoardSettings, Outcome, World, random};

/// The most cells to step in one frame. A speed beyond the machine's means slows the world
/// and leaves the window responsive.
const CELLS_PER_FRAME: usize = 400_000_000;
const CAPTION_SECONDS: f64 = 12.0;
/// How often a screensaver looks whether its pattern has settled.
const SETTLED_CHECK_SECONDS: f64 = 10.0;

pub enum Event {
    Resized(Panes),
    /// Frames come at this rate, from a caller of [`Saver::advance`].
    FrameRate(f64),
    /// The local time, in hours since midnight.
    Hour(f32),
    /// This display has a user who may play with it.
    Attended,
    /// This display is a screensaver, so it must not stay on a pattern that has settled.
    Unattended,
    TogglePause,
    /// The user did something, so is there to look.
    Touched,
}

pub struct Saver {
    setup: Setup,
    /// Those that are still in force.
    flags: BoardFlags,
    show: Show,
    playback: Playback,
    views: Views,
    /// Only once there is a user.
    editing: Option<Editing>,
    /// Boards that have been replaced, until the host takes them.
    kept: Vec<Kept>,
    /// For a screensaver, when it next looks whether its pattern has settled.
    settled_check_at: Option<f64>,
    /// Whether the last tick gave a picture that was at rest.
    is_drawn_at_rest: bool,
}

impl Saver {
    /// With no kept boards to bring back.
    #[cfg(any(test, feature = "internals"))]
    pub fn new(setup: Setup, panes: Panes, source: BoardSource) -> Self {
        Self::open(setup, panes, source, &mut NoShelf)
    }

    pub fn open(setup: Setup, panes: Panes, source: BoardSource, shelf: &mut dyn Shelf) -> Self {
        let showing = match &source {
            BoardSource::Pattern { caption, .. } => {
                Showing::Pattern { caption: caption.clone(), since: 0.0 }
            }
            _ => Showing::Board,
        };
        let environment = Environment { setup: &setup, space: Space::Screens(&panes) };
        let (board, left) = Simulation::open(source, &Choice::of(&setup), environment, shelf);
        let mut show = Show { board, showing };
        show.set_touring(setup.showcase() && matches!(show.showing, Showing::Board));
        Self {
            flags: setup.board_flags(),
            views: Views::new(panes, show.view_input(&setup, 0.0)),
            playback: Playback::new(setup.settings.fps),
            setup,
            show,
            editing: None,
            kept: left.into_iter().collect(),
            settled_check_at: None,
            is_drawn_at_rest: false,
        }
    }

    pub fn panes(&self) -> &Panes {
        self.views.panes()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The world on show.
    pub fn world(&self) -> &World {
        self.show.world()
    }

    /// What the user's board runs under, even during a tour.
    pub fn board_settings(&self) -> &BoardSettings {
        &self.show.board.record.settings.running
    }

    pub fn board_identity(&self) -> Identity {
        self.show.board.record.identity
    }

    /// Whether the picture has three dimensions.
    pub fn is_3d(&self) -> bool {
        self.world().extent_3d().is_some() || self.setup.settings.tower
    }

    /// Generations a second.
    pub fn speed(&self) -> f64 {
        self.setup.speed(self.is_3d())
    }

    /// A setting that does not apply to the user's board.
    pub fn objection(&self) -> Option<&'static str> {
        self.setup.objection(&self.board_settings().rule)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Resized(panes) => {
                self.update_record();
                self.forget_places();
                self.show.board.fit(Space::Screens(&panes));
                self.views.resize(panes, self.show.view_input(&self.setup, self.playback.due));
                self.wake();
                self.advance_by(0.0);
            }
            Event::FrameRate(fps) => self.playback.fps = fps,
            Event::Hour(hour) => self.views.set_hour(self.setup.look(), hour),
            Event::Attended => {
                self.editing = Some(Editing::default());
                self.resume_pause();
            }
            Event::Unattended => {
                // A pattern that was asked for by name gets as long as a stop of the tour.
                let is_named = matches!(self.show.showing, Showing::Pattern { .. });
                let wait = if is_named { self.setup.settings.showcase_seconds } else { 0.0 };
                self.settled_check_at = Some(wait);
                self.notice_absence();
                if self.replace_if_settled() {
                    self.views.cut_to(self.show.view_input(&self.setup, 0.0));
                }
            }
            Event::TogglePause => self.playback.set_paused(!self.playback.is_paused()),
            Event::Touched => self.playback.alone_for = 0.0,
        }
    }

    /// The flags that would be in force under these settings.
    pub fn flags_under(&self, setup: &Setup) -> BoardFlags {
        setup.board_flags().among(&self.flags)
    }

    /// Follows new settings, with another board if they call for one.
    pub fn set_setup(&mut self, setup: Setup, picked: Option<Picked>, shelf: &mut dyn Shelf) {
        self.update_record();
        self.flags = self.flags_under(&setup);
        let choice = Choice { flags: self.flags.clone(), picked, ..Choice::of(&setup) };
        let environment = Environment { setup: &setup, space: Space::Screens(self.views.panes()) };
        let board = &mut self.show.board;
        let (layout, bulk) = (board.layout(), board.world.bulk());
        let mut is_another = false;
        if let Some(switch) = board.follow(&choice, environment, shelf) {
            is_another = !switch.is_copied || layout != board.layout();
            if let Some(editing) = &mut self.editing {
                editing.editor.note_switch(switch.left.clone(), bulk);
            }
            self.kept.push(Kept { saved: switch.left, reason: Reason::Settings });
            self.resume_pause();
        }
        // Someone who picks a rule or edges wants to see them.
        let tours = setup.showcase()
            && !matches!(picked, Some(Picked::Rule | Picked::Edges))
            && (self.show.is_touring() || !self.setup.showcase());
        let changes_view = setup.settings.tower != self.setup.settings.tower;
        let changes_tour = self.show.set_touring(tours);
        if changes_tour {
            self.resume_pause();
        }
        if changes_tour || changes_view || is_another && !tours {
            self.show_another_world();
        }
        self.views.set_look(setup.look());
        self.setup = setup;
        self.forget_places();
        self.wake();
    }

    /// Ends the flags, and makes what the board runs under its own settings.
    pub fn end_flags(&mut self) {
        let settings = &mut self.show.board.record.settings;
        *settings = SettingsHistory::fixed(settings.running.clone(), settings.configured.clone());
        self.flags = BoardFlags::default();
    }

    /// Takes up another display's board as at a start. The one on show must have been saved.
    pub fn take_up(
        &mut self,
        source: BoardSource,
        setup: Setup,
        picked: Option<Picked>,
        shelf: &mut dyn Shelf,
    ) {
        self.flags = self.flags_under(&setup);
        let choice = Choice { flags: self.flags.clone(), picked, ..Choice::of(&setup) };
        let environment = Environment { setup: &setup, space: Space::Screens(self.views.panes()) };
        let (board, left) = Simulation::open(source, &choice, environment, shelf);
        self.show.board = board;
        self.kept.extend(left);
        self.editing = self.editing.as_ref().map(|_| Editing::default());
        self.resume_pause();
        self.show_another_world();
        self.set_setup(setup, picked, &mut NoShelf);
    }

    /// Names the board, which is a pattern that the user asked for, and shows it.
    pub fn show_pattern(&mut self, caption: Option<String>) {
        if self.show.is_touring() {
            self.show_another_world();
        }
        self.show.showing = Showing::Pattern { caption, since: self.playback.running_for };
    }

    fn wake(&mut self) {
        self.playback.wake();
        self.is_drawn_at_rest = false;
    }

    /// Lets time pass, at the set speed whatever the frame rate.
    pub fn advance(&mut self, elapsed: Duration) {
        self.advance_by(self.playback.frame_seconds(elapsed));
    }

    fn advance_by(&mut self, seconds: f64) {
        self.playback.pass(seconds);
        self.notice_absence();
        let running = !self.playback.is_paused() && self.brightness() > 0.0;
        let flowing = if running { seconds } else { 0.0 };
        if self.show.watch(flowing, &self.setup) || self.replace_if_settled() {
            self.show_another_world();
        }
        self.move_on(seconds, flowing * self.speed(), running);
    }

    /// A pattern gets no launches, so a screensaver shelves one that has settled.
    fn replace_if_settled(&mut self) -> bool {
        let now = self.playback.running_for;
        if self.settled_check_at.is_none_or(|due| now < due) {
            return false;
        }
        self.settled_check_at = Some(now + SETTLED_CHECK_SECONDS);
        let world = &self.show.board.world;
        let may_replace = self.setup.settings.gliders.enabled && !self.show.is_touring();
        if !(may_replace && world.is_pattern() && world.is_settled()) {
            return false;
        }
        let seed = rand::RngExt::random(&mut random::rng(world.seed(), world.generation()));
        self.kept.push(Kept { saved: self.save(), reason: Reason::Settled });
        let choice = Choice { flags: self.flags.clone(), ..Choice::of(&self.setup) };
        let environment =
            Environment { setup: &self.setup, space: Space::Screens(self.views.panes()) };
        (self.show.board, _) =
            Simulation::open(BoardSource::New { seed }, &choice, environment, &mut NoShelf);
        self.show.showing = Showing::Board;
        true
    }

    /// Moves the views on by `seconds`, and the world by `generations`.
    fn move_on(&mut self, seconds: f64, generations: f64, rotating: bool) {
        let input = self.show.view_input(&self.setup, self.playback.due);
        self.views.aim(input, seconds, generations > 0.0, rotating);
        let generations = if self.views.is_fading_out() { 0.0 } else { generations };
        self.run(generations);
        let (editing, now) = (self.editing.as_ref(), self.playback.running_for);
        let changes_fast = generations > 0.0 || editing.is_some_and(|it| it.is_repeating(now));
        let speed = self.speed().max(editing.map_or(0.0, |it| it.least_speed(now))) as f32;
        let easing = Easing { seconds: seconds as f32, generations: generations as f32, speed };
        let input = self.show.view_input(&self.setup, self.playback.due);
        self.views.ease(easing, input, changes_fast && self.setup.settings.flash_guard);
    }

    fn run(&mut self, generations: f64) {
        let affordable = (CELLS_PER_FRAME / self.world().weight()).max(1);
        let steps = self.playback.take_steps(generations).min(affordable);
        for remaining in (0..steps as u32).rev() {
            if self.step() == Outcome::StartedAnew {
                return self.views.fade_out();
            }
            self.views.observe(self.show.view_input(&self.setup, self.playback.due), remaining);
        }
        if let Some(editing) = self.editing.as_mut().filter(|_| steps > 0) {
            editing.note_census(self.show.world().census());
        }
    }

    fn step(&mut self) -> Outcome {
        if let Some(editing) = self.editing.as_mut().filter(|_| !self.show.is_touring()) {
            editing.editor.timeline.note(self.show.world());
        }
        self.show.step()
    }

    /// Runs ahead, and leaves the picture as if it had been showing all along.
    pub fn skip(&mut self, generations: u64, mut progress: impl FnMut()) {
        let watched = generations.min(2 * TRAIL_GENERATIONS as u64);
        for _ in watched..generations {
            self.step();
            progress();
        }
        self.views.cut_to(self.show.view_input(&self.setup, self.playback.due));
        for _ in 0..watched {
            self.views.skip_fades();
            self.move_on(1.0 / self.speed(), 1.0, false);
            progress();
        }
        self.views.skip_fades();
        self.move_on(1e-6, 0.0, false);
        self.views.skip_fades();
        self.playback.running_for = CAPTION_SECONDS;
    }

    fn brightness(&self) -> f32 {
        self.playback.brightness(&self.setup.settings)
    }

    /// Whether the next frame would be the same as the last.
    pub fn is_at_rest(&self) -> bool {
        self.playback.is_dimmed(&self.setup.settings)
            || self.playback.is_long_paused() && self.views.is_settled()
    }

    /// What to draw on one of the panes.
    pub fn frame(&mut self, pane: usize) -> Frame<'_> {
        self.views.frame(pane, self.brightness())
    }

    /// What is on show, if that has a name, and how strongly to write it.
    pub fn caption(&self) -> Option<(&str, f32)> {
        let (caption, shown_for) = self.show.caption(self.playback.running_for)?;
        let strength = ease(shown_for as f32 - 1.0) * ease((CAPTION_SECONDS - shown_for) as f32);
        Some((caption, strength * self.views.presence() * self.brightness()))
    }

    fn shown_families(&self) -> Option<Vec<u8>> {
        let world = self.show.board.world.flat().filter(|_| !self.show.is_touring())?;
        self.views.families(world.universe())
    }

    /// During a tour, the board stays as it was left.
    fn is_board_paused(&self) -> bool {
        if self.show.is_touring() {
            self.show.board.record.is_paused
        } else {
            self.playback.is_paused()
        }
    }

    /// Gives the board what only the display knows of it, before it may be replaced.
    fn update_record(&mut self) {
        if let Some(families) = self.shown_families() {
            self.show.board.families = families;
        }
        self.show.board.record.is_paused = self.is_board_paused();
    }

    /// The user's board, even during a tour.
    pub fn save(&self) -> Saved {
        let mut saved = self.show.board.save(&self.setup);
        saved.families = self.shown_families().unwrap_or(saved.families);
        saved.record.is_paused = self.is_board_paused();
        saved
    }

    /// The boards that have been replaced since the last call, for the host to keep.
    pub fn take_kept(&mut self) -> Vec<Kept> {
        self.kept.drain(..).filter(|it| it.saved.world.content().population() > 0).collect()
    }
}
