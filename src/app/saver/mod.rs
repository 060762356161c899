//! The screensaver as a state machine. A host feeds it [`Event`]s and time, draws its frames, and
//! keeps the boards that it replaces.
//!
//! [`Saver`] routes between five parts: the [`Player`] has the boards, the `Stage` their picture,
//! `Playback` the clocks, the [`Guide`] the census of objects, and [`Editing`] the user's tools.

mod clock;
mod director;
mod diver;
mod diving;
mod editing;
mod guide;
mod labelling;
mod opening;
mod playback;
mod player;
mod rotation;
mod stage;
#[cfg(test)]
mod tests;
mod time;
mod track;

use director::Director;
use editing::{Editing, keep_paused_drawing};
use guide::Guide;
pub use guide::Tally;
use playback::Playback;
pub use playback::{Conditions, Picture, Tick};
use player::{Player, Showing};
use stage::Stage;
use track::{Caption, Track};

use crate::app::board::{Change, Kept, NoShelf, Saved, Shelf};
use crate::app::editor::{Edit, Editor, Effect};
use crate::app::settings::{Key, Language, Preferences, Settings};
use crate::app::simulation::BoardSource;
use crate::app::start::Plan;
use crate::base::geometry::Point;
use crate::render::camera::CameraMove;
use crate::render::frame::Frame;
use crate::render::panes::Panes;
use crate::render::view::{FadeSpeed, Views};
use crate::world::{Stats, World};

/// The seconds until a first run shows its hint, by which time the board has been revealed.
const HINT_AFTER: f64 = 7.0;

pub enum Event {
    Resized(Panes),
    /// Sets the frame rate, for a host that calls [`Saver::advance`] directly.
    FrameRate(f64),
    /// This display has a user who may play with it.
    Attended,
    /// This display is a screensaver, so it must not stay on a pattern that has settled.
    Unattended,
    /// No saved board existed before this run, so a hint is shown.
    FirstRun,
    Touched,
    /// The pointer is over this cell, or over none.
    Pointed(Option<Point>),
    /// Whether controls or a caption lie over the usual place of the clock in the corner.
    ClockCovered(bool),
    TogglePause,
    /// Pause, and run one generation.
    StepForward,
    /// Run at this many generations a second, for this run or for this turn of a scene.
    SetSpeed(f64),
    /// Move the camera of the pane with this index.
    MoveCamera(usize, CameraMove),
    /// Whether the user has the tools out. A flight tips down to the flat view for them.
    Drawing(bool),
    /// Move this many scenes forward in the playlist, or back if negative.
    GoToScene(i64),
    /// Go to the named scene, if the playlist has it.
    ShowScene(String),
    ShowOwnBoard,
    /// The language of the clock, unless the settings name one.
    SystemLanguage(Language),
    /// The user has saved the cells on show under this name.
    Named(String),
    /// The user has made this run's try-out their own board, so flags stop applying.
    TryOutKept,
}

pub struct Saver {
    player: Player,
    stage: Stage,
    playback: Playback,
    pub guide: Guide,
    /// `None` until there is a user.
    editing: Option<Editing>,
    /// The most important change that the user has made, until the host takes it.
    change: Option<Change>,
}

impl Saver {
    /// Starts a saver that has no saved boards.
    pub fn new(preferences: Preferences, panes: Panes, source: BoardSource) -> Self {
        Self::open(preferences, panes, Plan::of(source), &mut NoShelf)
    }

    pub fn open(preferences: Preferences, panes: Panes, plan: Plan, shelf: &mut dyn Shelf) -> Self {
        let player = Player::new(preferences, plan, &panes, shelf);
        Self {
            stage: Stage::new(panes, &player),
            playback: Playback::new(player.own.setup.settings().fps),
            player,
            guide: Guide::default(),
            editing: None,
            change: None,
        }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn shown(&self) -> &Track {
        self.player.shown()
    }

    pub fn settings(&self) -> &Settings {
        self.shown().setup.settings()
    }

    pub fn world(&self) -> &World {
        &self.shown().board.world
    }

    pub fn views(&self) -> &Views {
        &self.stage.views
    }

    pub fn panes(&self) -> &Panes {
        self.views().panes()
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editing.as_ref().map(|editing| &editing.editor)
    }

    /// The selected cells as RLE, or `None` if there are none.
    pub fn selected_cells(&self) -> Option<String> {
        self.editor()?.copy(self.world().content())
    }

    /// The statistics of recent frames, the oldest first.
    pub fn recent_stats(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.editing.iter().flat_map(|editing| &editing.recent_stats)
    }

    /// How far the `night` setting has faded in, from 0 by day to 1 at night.
    pub fn night_depth(&self) -> f32 {
        self.stage.cues.clock.night_depth(self.settings())
    }

    pub fn clock_language(&self) -> Language {
        self.stage.cues.clock.language(self.settings())
    }

    fn brightness(&self) -> f32 {
        self.playback.brightness(&self.shown().setup, self.night_depth())
    }

    pub fn frame(&mut self, pane: usize) -> Frame<'_> {
        self.stage.views.frame(pane, self.brightness())
    }

    /// The caption of the board on show, and its opacity, while it can be seen.
    pub fn caption(&self) -> Option<(&str, f32)> {
        let (text, opacity) = self.shown().caption()?;
        Some((text, opacity * self.views().presence() * self.brightness())).filter(|it| it.1 > 0.0)
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Resized(panes) => self.resize(panes),
            Event::FrameRate(fps) => self.playback.fps = fps,
            Event::Attended => {
                self.editing = Some(Editing::default());
                if self.player.was_left_for_paused_board() {
                    self.change_player(|player, _| player.show(false));
                }
                self.go_live();
            }
            Event::Unattended => {
                self.notice_absence();
                self.player.watch_for_settling(self.stage.views.panes());
                self.go_live();
            }
            Event::FirstRun if self.player.has_scenes() => {}
            Event::FirstRun => {
                let hint = match self.editing {
                    Some(_) => "Press > to see other scenes",
                    None => "To see other scenes, run dusklife --scene all",
                };
                let hint = Caption { text: hint.into(), age: -HINT_AFTER, is_hint: true };
                self.player.own.caption.get_or_insert(hint);
            }
            Event::Touched => self.playback.touch(),
            Event::Pointed(cell) => self.guide.labelling.pointed = cell,
            Event::ClockCovered(is_covered) => {
                if std::mem::replace(&mut self.stage.cues.clock.is_covered, is_covered)
                    != is_covered
                {
                    self.playback.drawn_at_rest = None;
                }
            }
            Event::TogglePause => self.set_paused(!self.shown().is_paused()),
            Event::StepForward => {
                self.set_paused(true);
                self.player.due = 0.0;
                self.editing.get_or_insert_default().note_edit(self.playback.running_for);
                self.stage.end_opening(&self.player);
                // No generation runs while a board fades out.
                self.stage.views.skip_fades();
                let pace = self.shown().pace();
                let diver = self.player.shown_mut().diver.as_mut();
                let generations = diver.map_or(1, |it| it.step(pace));
                self.move_on(0.0, generations as f64);
            }
            Event::SetSpeed(speed) => {
                let Track { board, setup, .. } = self.player.shown_mut();
                setup.set_speed(speed);
                board.world.set_policy(setup.policy());
                self.mark_timeline();
            }
            Event::MoveCamera(pane, movement) => {
                self.playback.wake();
                if !self.steer_dive(pane, movement) {
                    let (views, input) = self.stage.views_of(&self.player);
                    views.move_camera(pane, movement, input);
                }
            }
            Event::Drawing(is_drawing) => {
                if self.stage.views.set_drawing(is_drawing) {
                    self.playback.drawn_at_rest = None;
                }
            }
            Event::GoToScene(turns) => {
                self.change_player(|player, panes| player.go(turns, panes));
                self.note_change(Change::Playback);
            }
            Event::ShowScene(name) => {
                self.change_player(|player, panes| player.go_to(&name, panes));
                self.note_change(Change::Playback);
            }
            Event::SystemLanguage(language) => self.stage.cues.clock.system_language = language,
            Event::ShowOwnBoard if self.player.scene().is_none() => {}
            Event::ShowOwnBoard => {
                self.change_player(|player, _| player.show(false));
                self.note_change(Change::Playback);
            }
            Event::Named(name) => {
                // Saving a scene or a selection does not name the user's board.
                if self.player.scene().is_none()
                    && self.editor().and_then(Editor::selection).is_none()
                {
                    self.player.own.board.record.name = Some(name);
                    self.note_change(Change::Playback);
                }
            }
            Event::TryOutKept => self.player.release_board(),
        }
    }

    /// Edits the user's board. The error tells the user why nothing was done.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        self.playback.wake();
        if !matches!(edit, Edit::Drag(_) | Edit::Release | Edit::Cancel | Edit::PutStampAway) {
            let was_scene = self.player.scene().is_some();
            self.note_families();
            self.handle(Event::ShowOwnBoard);
            if was_scene && !matches!(edit, Edit::Open(_) | Edit::Restore(_) | Edit::Hold(_)) {
                return Err("This is your own board. Press > to go back to the scenes.".into());
            }
            self.stage.end_opening(&self.player);
            self.surface();
        }
        let editing = self.editing.get_or_insert_default();
        match editing.apply(edit, &mut self.player, &mut self.stage)? {
            Effect::None => return Ok(()),
            Effect::Replaced => self.guide.tallies.clear(),
            Effect::Repainted | Effect::Erased(_) => editing.note_edit(self.playback.running_for),
        }
        self.guide.forget();
        self.note_change(Change::Edit);
        Ok(())
    }

    /// Applies new preferences, and switches boards if they require it. `picked` is the key that
    /// the user has just changed in the panel.
    pub fn follow(&mut self, preferences: Preferences, picked: Option<Key>, shelf: &mut dyn Shelf) {
        let bulk = self.player.own.board.world.bulk();
        let replaced =
            self.change_player(|player, panes| player.follow(preferences, picked, panes, shelf));
        if let Some(Editing { editor, .. }) = &mut self.editing {
            editor.forget_places();
            if let Some(saved) = replaced {
                editor.note_switch(saved, bulk);
            }
        }
    }

    /// Like [`Self::follow`], but first replaces the user's board with `source`. The caller must
    /// have saved the old board.
    pub fn take_up(
        &mut self,
        source: BoardSource,
        preferences: Preferences,
        picked: Option<Key>,
        shelf: &mut dyn Shelf,
    ) {
        self.change_player(|player, panes| {
            let (own, replaced) =
                Track::open(source, preferences.own_setup(), picked, panes, shelf);
            player.own = own;
            player.kept.extend(replaced);
            player.follow(preferences, picked, panes, &mut NoShelf)
        });
        self.editing = self.editing.as_ref().map(|_| Editing::default());
    }

    /// Applies a user's change to the player, and fades the picture to the result.
    fn change_player<T>(&mut self, change: impl FnOnce(&mut Player, &Panes) -> T) -> T {
        self.note_families();
        let before = self.player.showing();
        let outcome = change(&mut self.player, self.stage.views.panes());
        let after = self.player.showing();
        let is_change_of_scene = before.cut != after.cut && (before.is_scene || after.is_scene);
        let speed = if is_change_of_scene { FadeSpeed::Brisk } else { FadeSpeed::Quick };
        self.show_change(before, speed);
        self.stage.cues.is_awaited |= before.cut != after.cut;
        self.playback.wake();
        outcome
    }

    /// Fades to the current theme, and also to the current board if that differs from `before`.
    fn show_change(&mut self, before: Showing, speed: FadeSpeed) {
        let after = self.player.showing();
        if (before.cut, before.view) != (after.cut, after.view) {
            self.stage.views.fade_out();
            self.stage.begin(self.player.shown(), false);
            self.guide.forget();
            self.guide.tallies.clear();
            if let Some(editing) = &mut self.editing {
                editing.recent_stats.clear();
            }
        }
        self.stage.views.set_look(&self.player.shown().setup.appearance, after.theme, speed);
    }

    fn go_live(&mut self) {
        self.stage.cues.is_live = true;
        self.stage.begin(self.player.shown(), false);
        self.guide.forget();
        let (views, input) = self.stage.views_of(&self.player);
        views.cut_to(input);
        views.aim(input, 0.0, false);
    }

    fn resize(&mut self, panes: Panes) {
        self.note_families();
        let middle = |it: &Self| it.world().content().grid().map(|it| it.size.middle());
        let before = middle(self).unwrap_or_default();
        self.player.fit(&panes);
        let shift = middle(self).unwrap_or_default() - before;
        if let Some(editing) = &mut self.editing {
            editing.editor.follow_resize(shift);
        }
        self.stage.cues.director = Director::default();
        self.player.shown_mut().settle_dive(&panes);
        let (views, input) = self.stage.views_of(&self.player);
        let has_new_views = panes.len() > views.panes().len();
        views.resize(panes, input, shift);
        if has_new_views {
            // New views start with the first theme of the rotation.
            views.set_look(input.look, self.player.showing().theme, FadeSpeed::Quick);
            views.skip_fades();
        }
        self.playback.wake();
        self.advance_by(0.0);
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.editing.get_or_insert_default();
        self.note_families();
        keep_paused_drawing(&mut self.player);
        let track = self.player.shown_mut();
        track.board.record.is_paused = is_paused;
        if let Some(diver) = &mut track.diver {
            diver.flies_paused = false;
        }
        self.playback.still_for = 0.0;
        self.note_change(Change::Playback);
    }

    /// Forces a checkpoint, after a change that a replay for stepping back would miss.
    fn mark_timeline(&mut self) {
        if let Some(editing) = &mut self.editing {
            editing.editor.timeline.mark();
        }
    }

    /// Copies the cells' colour families from the picture to the user's board, ready for saving.
    fn note_families(&mut self) {
        if let Some(families) = self.stage.families(&self.player) {
            self.player.own.board.families = families;
        }
    }

    fn note_change(&mut self, change: Change) {
        self.change = self.change.max(Some(change));
    }

    /// A snapshot of the user's board, even while a scene is on show.
    pub fn save(&self) -> Saved {
        let mut saved = self.player.own.save();
        saved.families = self.stage.families(&self.player).unwrap_or(saved.families);
        saved
    }

    /// The most important change that the user has made since the last call.
    pub fn take_change(&mut self) -> Option<Change> {
        self.change.take()
    }

    /// The boards that have been replaced since the last call, for the host to keep.
    pub fn take_kept(&mut self) -> Vec<Kept> {
        self.player.kept.drain(..).filter(|it| it.saved.world.content().population() > 0).collect()
    }
}
