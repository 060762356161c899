//! The screensaver as a state machine. A host feeds it [`Event`]s and time, draws its frames, and
//! keeps the boards that it replaces.

mod brightness;
mod clock;
mod director;
mod editing;
mod guide;
mod labelling;
mod opening;
mod playback;
mod running;
mod scenes;
mod show;
#[cfg(test)]
mod tests;
mod tick;

use editing::Editing;
use guide::Guide;
pub use guide::Tally;
use playback::Playback;
use running::{Staging, input, view_input};
use show::{Show, Showing};
pub use tick::{Conditions, Picture, Tick};

use crate::app::board::{
    Change, Choice, Identity, Kept, NoShelf, Reason, Saved, SettingsHistory, Shelf,
};
use crate::app::programme::{Bookmark, Listing, Playlist, Programme, Surroundings};
use crate::app::settings::{BoardFlags, LabelStyle, Picked, Setup};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::render::frame::Frame;
use crate::render::lettering;
use crate::render::panes::Panes;
use crate::render::theme::Theme;
use crate::render::theme::colour::ease;
use crate::render::view::{FadeSpeed, Views};
use crate::world::policy::Start;
use crate::world::{BoardSettings, World, random};

const CAPTION_SECONDS: f64 = 12.0;
/// A first run says how to see more once its board has been revealed.
const HINT_AFTER: f64 = 7.0;
/// How often a screensaver looks whether its pattern has settled.
const SETTLED_CHECK_SECONDS: f64 = 10.0;

pub enum Event {
    Resized(Panes),
    /// Frames come at this rate, from a caller of [`Saver::advance`].
    FrameRate(f64),
    /// This display has a user who may play with it.
    Attended,
    /// This display is a screensaver, so it must not stay on a pattern that has settled.
    Unattended,
    /// There was no board before this run.
    FirstRun,
    TogglePause,
    /// The user did something, so is there to look.
    Touched,
}

pub struct Saver {
    setup: Setup,
    /// Those that are still in force.
    flags: BoardFlags,
    /// For a programme that begins later in the run.
    seed: u64,
    show: Show,
    staging: Staging,
    playback: Playback,
    views: Views,
    guide: Guide,
    /// Only once there is a user.
    editing: Option<Editing>,
    /// Boards that have been replaced, until the host takes them.
    kept: Vec<Kept>,
    /// The most important thing that the user has done, until the host takes it.
    change: Option<Change>,
    /// For a screensaver, when it next looks whether its pattern has settled.
    settled_check_at: Option<f64>,
    /// The brightness of the last tick's picture, if that was at rest.
    drawn_at_rest: Option<f32>,
}

impl Saver {
    /// With no kept boards to bring back.
    pub fn new(setup: Setup, panes: Panes, source: BoardSource) -> Self {
        let seed = if let BoardSource::New { seed } = source { seed } else { 0 };
        Self::open(setup, panes, source, Bookmark { seed, saved: None }, &mut NoShelf)
    }

    pub fn open(
        setup: Setup,
        panes: Panes,
        source: BoardSource,
        bookmark: Bookmark,
        shelf: &mut dyn Shelf,
    ) -> Self {
        let seed = bookmark.seed;
        let around = Surroundings { setup: &setup, panes: &panes };
        let programme = Listing::of(&setup).map(|it| Programme::new(it, bookmark, around));
        let showing = match &source {
            BoardSource::Pattern { caption, .. } => {
                Showing::Pattern { caption: caption.clone(), since: 0.0 }
            }
            _ if programme.is_some() => Showing::Programme,
            _ => Showing::Board,
        };
        let environment = Environment { setup: &setup, space: Space::Screens(&panes) };
        let (board, left) = Simulation::open(source, &Choice::of(&setup), environment, shelf);
        let mut show =
            Show { board, programme, showing, themes: Playlist::new(1, None, 0), hint: None };
        show.themes = Playlist::new(show.setup(&setup).look().themes.len(), None, 0);
        let staging = Staging::default();
        Self {
            flags: setup.board_flags(),
            views: Views::new(panes, view_input(&show, &setup, &staging, 0.0)),
            playback: Playback::new(setup.settings.fps),
            setup,
            seed,
            show,
            staging,
            guide: Guide::default(),
            editing: None,
            kept: left.into_iter().collect(),
            change: None,
            settled_check_at: None,
            drawn_at_rest: None,
        }
    }

    pub fn panes(&self) -> &Panes {
        self.views.panes()
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// That of the scene on show, or else the user's.
    pub fn shown_setup(&self) -> &Setup {
        self.show.setup(&self.setup)
    }

    /// Among those in rotation, the one whose turn it is.
    pub fn shown_theme(&self) -> &Theme {
        let themes = &self.shown_setup().look().themes;
        &themes[self.show.themes.index() % themes.len()]
    }

    /// The user's own, even while a scene is on show.
    pub fn board_world(&self) -> &World {
        &self.show.board.world
    }

    /// The world on show.
    pub fn world(&self) -> &World {
        self.show.world()
    }

    /// What the user's board runs under, even while a scene is on show.
    pub fn board_settings(&self) -> &BoardSettings {
        &self.show.board.record.settings.running
    }

    pub fn board_identity(&self) -> Identity {
        self.show.board.record.identity
    }

    /// Whether the picture has three dimensions.
    pub fn is_3d(&self) -> bool {
        let world = self.world();
        world.extent_3d().is_some() || self.shown_setup().settings.tower && world.flat().is_some()
    }

    /// A setting that does not apply to the user's board.
    pub fn objection(&self) -> Option<&'static str> {
        self.setup.objection(&self.board_settings().rule)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Resized(panes) => {
                self.update_record();
                let middle = |it: &Self| it.world().content().grid().map(|it| it.size.middle());
                let before = middle(self).unwrap_or_default();
                self.show.board.fit(Space::Screens(&panes));
                if let Some(programme) = &mut self.show.programme {
                    programme.board.fit(Space::Screens(&panes));
                }
                let shift = middle(self).unwrap_or_default() - before;
                if let Some(editing) = &mut self.editing {
                    editing.editor.follow_resize(shift);
                }
                self.staging.director = Default::default();
                self.views.resize(panes, input!(self), shift);
                self.wake();
                self.advance_by(0.0);
            }
            Event::FrameRate(fps) => self.playback.fps = fps,
            Event::Attended => {
                self.editing = Some(Editing::default());
                self.resume_pause();
                self.go_live();
            }
            Event::FirstRun => {
                let hint = match self.editing {
                    Some(_) => "Press > to see other scenes",
                    None => "To see other scenes, run dusklife --scene all",
                };
                self.show.hint = Some((hint, -HINT_AFTER)).filter(|_| !self.has_scenes());
            }
            Event::Unattended => {
                // A pattern that was asked for by name gets as long as a stop of the tour.
                let is_named = matches!(self.show.showing, Showing::Pattern { .. });
                let wait = if is_named { self.setup.settings.showcase_seconds } else { 0.0 };
                self.settled_check_at = Some(wait);
                self.notice_absence();
                self.replace_if_settled();
                self.go_live();
            }
            Event::TogglePause => {
                self.keep_paused_drawing();
                self.playback.set_paused(!self.playback.is_paused());
                self.note_change(Change::Playback);
            }
            Event::Touched => {
                self.playback.alone_for = 0.0;
                // The pointer seems to move while a window opens.
                self.playback.touched_at = Some(self.playback.running_for).filter(|&it| it > 1.0);
            }
        }
    }

    fn go_live(&mut self) {
        self.staging.is_live = true;
        if self.label_style() != LabelStyle::Off {
            // Or the frame with the first label would be late.
            lettering::font();
        }
        self.stage(false);
        self.views.cut_to(input!(self));
        self.views.aim(input!(self), 0.0, false);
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
        let layout = board.layout();
        let bulk = board.world.bulk();
        let mut is_another = false;
        if let Some(switch) = board.follow(&choice, environment, shelf) {
            is_another = !switch.is_copied || layout != board.layout();
            if let Some(editing) = &mut self.editing {
                editing.editor.note_switch(switch.left.clone(), bulk);
            }
            self.kept.push(Kept { saved: switch.left, reason: Reason::Settings });
            self.resume_pause();
        }
        let asked_for =
            |it: &Setup| (it.showcase(), it.settings.play.clone(), it.overrides.browses);
        let is_newly_asked_for = !self.has_scenes() || asked_for(&setup) != asked_for(&self.setup);
        let was_playing = self.show.is_playing();
        let had_tower = self.shown_setup().settings.tower;
        let has_another_scene = self.follow_listing(&setup);
        // Someone who picks a rule or edges wants to see them.
        let plays = self.has_scenes()
            && !matches!(picked, Some(Picked::Rule | Picked::Edges))
            && (was_playing || is_newly_asked_for);
        if plays != was_playing {
            self.show.showing = if plays { Showing::Programme } else { Showing::Board };
            self.playback.set_paused(false);
            self.resume_pause();
        }
        self.setup = setup;
        let is_another = plays != was_playing || if plays { has_another_scene } else { is_another };
        if is_another || had_tower != self.shown_setup().settings.tower {
            self.show_another_world();
        }
        self.change_look(if is_another && (plays || was_playing) {
            FadeSpeed::Brisk
        } else {
            FadeSpeed::Quick
        });
        if let Some(editing) = &mut self.editing {
            editing.editor.forget_places();
        }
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
        self.show_own_board();
        self.show.showing = Showing::Pattern { caption, since: self.playback.running_for };
    }

    fn wake(&mut self) {
        self.playback.wake();
        self.drawn_at_rest = None;
    }

    /// A pattern gets no launches, so a screensaver shelves one that has settled.
    fn replace_if_settled(&mut self) -> bool {
        let now = self.playback.running_for;
        if self.settled_check_at.is_none_or(|due| now < due) {
            return false;
        }
        self.settled_check_at = Some(now + SETTLED_CHECK_SECONDS);
        let world = &self.show.board.world;
        let may_replace = self.setup.settings.policy.enabled && !self.show.is_playing();
        if !(may_replace && world.is_pattern() && world.is_settled()) {
            return false;
        }
        let seed = rand::RngExt::random(&mut random::rng(world.seed(), world.generation()));
        self.kept.push(Kept { saved: self.save(), reason: Reason::Settled });
        let choice = Choice { flags: self.flags.clone(), ..Choice::of(&self.setup) };
        let mut setup = self.setup.clone();
        if let Start::Pattern(_) = setup.settings.policy.start {
            // It would only settle again.
            setup.settings.policy.start = Start::Auto;
        }
        let environment = Environment { setup: &setup, space: Space::Screens(self.views.panes()) };
        (self.show.board, _) =
            Simulation::open(BoardSource::New { seed }, &choice, environment, &mut NoShelf);
        self.show.showing = Showing::Board;
        true
    }

    /// Whether the next frame would be the same as the last.
    pub fn is_at_rest(&self) -> bool {
        let is_settled = self.views.is_settled() && !self.guide.watch.is_looking();
        self.is_dark() || self.playback.is_long_stopped() && is_settled
    }

    /// What to draw on one of the panes.
    pub fn frame(&mut self, pane: usize) -> Frame<'_> {
        self.views.frame(pane, self.brightness())
    }

    /// What is on show, if that has a name, and how strongly to write it.
    pub fn caption(&self) -> Option<(&str, f32)> {
        // A hint waits through a pause, out of the way.
        let is_hint_paused = self.is_paused() && matches!(self.show.showing, Showing::Board);
        if is_hint_paused || self.setup.overrides.is_wallpaper {
            return None;
        }
        let (caption, shown_for) = self.show.caption(self.playback.running_for)?;
        let strength = ease(shown_for as f32 - 1.0) * ease((CAPTION_SECONDS - shown_for) as f32);
        Some((caption, strength * self.views.presence() * self.brightness()))
    }

    fn shown_families(&self) -> Option<Vec<u8>> {
        let world = self.show.board.world.flat().filter(|_| !self.show.is_playing())?;
        self.views.families(world.universe())
    }

    /// While a scene is on show, the board stays as it was left.
    fn is_board_paused(&self) -> bool {
        if self.show.is_playing() {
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

    /// The user's board, even while a scene is on show.
    pub fn save(&self) -> Saved {
        let mut saved = self.show.board.save(&self.setup);
        saved.families = self.shown_families().unwrap_or(saved.families);
        saved.record.is_paused = self.is_board_paused();
        saved
    }

    fn note_change(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
    }

    /// The most important thing that the user has done since the last call.
    pub fn take_change(&mut self) -> Option<Change> {
        self.change.take()
    }

    /// The boards that have been replaced since the last call, for the host to keep.
    pub fn take_kept(&mut self) -> Vec<Kept> {
        self.kept.drain(..).filter(|it| it.saved.world.content().population() > 0).collect()
    }
}
