//! Decides which board is on show: the user's own, or a scene of the playlist. Each is held as a
//! [`Track`], a board with its settings. The tour is the playlist of built-in patterns.

use super::rotation::Rotation;
use super::track::{Caption, Track};
use crate::app::board::{
    Identity, Kept, NoShelf, Reason, Saved, SceneRecord, SettingsHistory, Shelf,
};
use crate::app::playlist::{Playlist, Scene};
use crate::app::settings::{Choice, Form, Key, Preferences, Setup, Source};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::app::start::Plan;
use crate::render::panes::Panes;
use crate::render::theme::Theme;
use crate::render::view::Perspective;
use crate::world::policy::Start;
use crate::world::{Stats, random};

/// How long a scene takes to fade when its time is up.
const LEAVING_SECONDS: f64 = 2.0;
/// How often a screensaver checks whether its pattern has settled.
const SETTLED_CHECK_SECONDS: f64 = 10.0;

pub struct Player {
    pub preferences: Preferences,
    /// The user's board. It waits unchanged while a scene is on show.
    pub own: Track,
    /// The playlist's current entry. It keeps its place while the user's board is on show.
    scene: Option<Track>,
    shows_scene: bool,
    playlist: Playlist,
    rotation: Rotation,
    /// Once the scene has begun to fade out, its opacity from 1 down to 0.
    leaving: Option<f64>,
    /// In a screensaver, the seconds until the next check for a settled pattern.
    settled_check_in: Option<f64>,
    /// The part of a generation that is due but not yet run.
    pub due: f64,
    /// Replaced boards, which wait here for the host to store them.
    pub kept: Vec<Kept>,
}

/// A summary of what is on show. Comparing two tells what the picture has to do after a change.
#[derive(Clone, Copy, PartialEq)]
pub struct Showing {
    pub cut: Identity,
    pub is_scene: bool,
    pub view: Perspective,
    /// The index of the theme among those in rotation.
    pub theme: usize,
}

impl Player {
    pub fn new(preferences: Preferences, plan: Plan, panes: &Panes, shelf: &mut dyn Shelf) -> Self {
        let (mut own, replaced) =
            Track::open(plan.source, preferences.own_setup(), None, panes, shelf);
        let mut playlist = Playlist::new(&preferences, plan.seed, 0);
        if let Some(bookmark) = plan.scene.as_ref().and_then(|it| it.record.scene.as_ref()) {
            let mut resumed =
                Playlist::new(&preferences, bookmark.seed.cast_unsigned(), bookmark.turn);
            if !resumed.is_tour && resumed.seek(&bookmark.name) {
                playlist = resumed;
            }
        }
        playlist.skip_still_lifes();
        let scene = playlist.current(&preferences);
        let scene = scene.map(|it| Track::of_scene(it, plan.scene, playlist.board_seed(), panes));
        own.caption = plan.pattern_caption.map(Caption::new);
        Self {
            shows_scene: scene.is_some() && own.caption.is_none(),
            preferences,
            own,
            scene,
            playlist,
            rotation: Rotation::default(),
            leaving: None,
            settled_check_in: None,
            due: 0.0,
            kept: plan.replaced.into_iter().chain(replaced).collect(),
        }
    }

    pub fn shown(&self) -> &Track {
        match &self.scene {
            Some(scene) if self.shows_scene => scene,
            _ => &self.own,
        }
    }

    pub fn shown_mut(&mut self) -> &mut Track {
        match &mut self.scene {
            Some(scene) if self.shows_scene => scene,
            _ => &mut self.own,
        }
    }

    pub fn showing(&self) -> Showing {
        let shown = self.shown();
        Showing {
            cut: shown.cut,
            is_scene: shown.scene.is_some(),
            view: shown.view(),
            theme: self.rotation.index,
        }
    }

    /// The theme on show, among those in rotation.
    pub fn theme(&self) -> &Theme {
        &self.shown().setup.appearance.themes[self.rotation.index]
    }

    /// The name of the scene on show, or `None` for the user's board.
    pub fn scene(&self) -> Option<&str> {
        self.shown().scene.as_deref()
    }

    /// The name of the scene on show, if the playlist has no other scene.
    pub fn lone_scene(&self) -> Option<&str> {
        if self.is_alone() { self.scene() } else { None }
    }

    /// The name of the scene on show, if it has a file: the tour's patterns have none.
    pub fn scene_file(&self) -> Option<&str> {
        if self.playlist.is_tour { None } else { self.scene() }
    }

    /// Whether a scene is on show in which the config's value of a key has no effect.
    pub fn hides(&self, key: Key) -> bool {
        self.scene_file().is_some() && self.preferences.is_per_scene(key)
            || matches!(self.shown().setup.source(key), Source::Scene | Source::Tour)
    }

    /// The settings as the panel shows them: those of the scene on show, or else the user's.
    pub fn form(&self) -> Form<'_> {
        let scene = self.preferences.scenes.iter().find(|it| self.scene_file() == Some(&it.name));
        let track = if scene.is_some() { self.shown() } else { &self.own };
        Form::new(&self.preferences, scene, &track.setup, &self.own.board.record.settings.running)
    }

    /// Whether any scenes are set to play, even if the user's board is on show.
    pub fn has_scenes(&self) -> bool {
        self.scene.is_some()
    }

    /// Whether the playlist has no scene to go to other than the one on show.
    pub fn is_alone(&self) -> bool {
        self.playlist.names().all(|name| self.scene() == Some(name))
    }

    /// The opacity of the cells, which falls from 1 to 0 before a change of scene or a restart.
    pub fn visibility(&self) -> f32 {
        let Track { board, diver, .. } = self.shown();
        // A dive all but stops the board, which would then stay half faded.
        let restarting = if diver.is_some() { None } else { board.world.fading(self.due) };
        let restarting = restarting.unwrap_or(1.0);
        restarting.min(self.leaving.unwrap_or(1.0) as f32)
    }

    /// Shows the current scene if `shows_scene` is set and there is one, or else the user's board.
    pub fn show(&mut self, shows_scene: bool) {
        let shows_scene = shows_scene && self.has_scenes();
        if shows_scene != self.shows_scene {
            self.shown_mut().diver.take_if(|it| it.is_visit);
            self.shows_scene = shows_scene;
            self.leaving = None;
            self.own.caption = None;
            if let Some(Track { board, caption: Some(caption), .. }) = &mut self.scene {
                board.record.is_paused = false;
                caption.age = 0.0;
            }
        }
        let mut rotation = std::mem::take(&mut self.rotation);
        rotation.follow(&self.shown().setup);
        self.rotation = rotation;
    }

    /// Whether the last run ended on the user's own board, paused, and no flag asks for scenes.
    pub fn was_left_for_paused_board(&self) -> bool {
        let bookmark = self.scene.as_ref().and_then(|it| it.board.record.scene.as_ref());
        let is_waiting = bookmark.is_some_and(|it| it.waiting) && self.own.is_paused();
        is_waiting && !self.preferences.overrides.sets(Key::Play)
    }

    /// Moves `turns` scenes forward or back. From the user's board it returns to the current scene.
    pub fn go(&mut self, turns: i64, panes: &Panes) {
        if self.shows_scene && turns != 0 {
            self.playlist.turn = self.playlist.turn.wrapping_add(turns);
            // If the only scene's file is broken, the list is empty: replay its last good version.
            let scene = self.playlist.current(&self.preferences).or_else(|| {
                let Track { scene, caption, setup, .. } = self.scene.as_ref()?;
                let caption = caption.as_ref()?.text.clone();
                Some(Scene { name: scene.clone()?, caption, setup: setup.clone() })
            });
            self.start_scene(scene, panes);
        }
        self.show(true);
    }

    /// Goes to the named scene, if the playlist has it.
    pub fn go_to(&mut self, name: &str, panes: &Panes) {
        if self.scene() != Some(name) && self.playlist.seek(name) {
            self.start_scene(self.playlist.current(&self.preferences), panes);
            self.show(true);
        }
    }

    fn start_scene(&mut self, scene: Option<Scene>, panes: &Panes) {
        let drifted = self.scene.as_ref().map_or(0.0, |it| it.board.record.drifted);
        self.scene = scene.map(|it| Track::of_scene(it, None, self.playlist.board_seed(), panes));
        if let Some(scene) = &mut self.scene {
            scene.board.record.drifted = drifted;
        }
        self.leaving = None;
    }

    /// Takes new preferences. `picked` is the key that the user has just changed in the panel.
    /// Returns the user's board as it was, if the new settings have replaced it.
    pub fn follow(
        &mut self,
        preferences: Preferences,
        picked: Option<Key>,
        panes: &Panes,
        shelf: &mut dyn Shelf,
    ) -> Option<Saved> {
        let is_for_scene = self.scene_file().is_some()
            && picked.is_some_and(|key| self.preferences.is_written_to_scene(key));
        let (for_scene, for_own) = if is_for_scene { (picked, None) } else { (None, picked) };
        let asked = |it: &Preferences| (it.plays_tour(), it.asked_list().words());
        let has_new_list = !self.has_scenes() || asked(&preferences) != asked(&self.preferences);
        self.preferences = preferences;
        let replaced = self.follow_own(for_own, panes, shelf);
        if for_own == Some(Key::Play) {
            // A newly chosen list starts with its best scenes, unless it has the scene on show.
            self.playlist.turn = 0;
        }
        self.follow_playlist(for_scene, panes);
        if for_own == Some(Key::Theme) {
            self.rotation = Rotation::default();
        }
        // Show whichever board a panel change affects. The tour uses the user's theme, so it stays.
        self.show(match for_own {
            Some(Key::Play | Key::Showcase) => true,
            Some(Key::Rule | Key::Edges) => false,
            Some(key) if self.preferences.is_per_scene(key) && !self.playlist.is_tour => false,
            _ => self.shows_scene || has_new_list,
        });
        replaced
    }

    fn follow_own(
        &mut self,
        picked: Option<Key>,
        panes: &Panes,
        shelf: &mut dyn Shelf,
    ) -> Option<Saved> {
        let old_theme = self.own.setup.theme().name.clone();
        let old_speed = self.own.setup.speed(self.own.board.world.capabilities().is_3d);
        self.own.set_setup(self.preferences.own_setup(), picked);
        let Track { board, setup, cut, diver, .. } = &mut self.own;
        let shape = board.shape();
        let environment = Environment { setup, space: Space::Screens(panes) };
        let choice = Choice { picked, ..setup.choice.clone() };
        let switch = board.follow(&choice, environment, shelf)?;
        board.record.is_paused |= switch.left.record.is_paused;
        if diver.take().is_some() || !switch.is_copied || shape != board.shape() {
            *cut = Identity::unique();
        }
        let saved = Saved { theme: old_theme, speed: old_speed, ..switch.left };
        self.kept.push(Kept { saved: saved.clone(), reason: Reason::Settings });
        Some(saved)
    }

    fn follow_playlist(&mut self, picked: Option<Key>, panes: &Panes) {
        let was_tour = self.playlist.is_tour;
        self.playlist = Playlist::new(&self.preferences, self.playlist.seed, self.playlist.turn);
        let name = self.scene.as_ref().and_then(|it| it.scene.as_ref());
        if name.is_some_and(|it| !was_tour && self.preferences.broken_scenes.contains(it)) {
            // The scene's file has a mistake, probably mid-edit, so keep playing the old version.
            return;
        }
        if !name.is_some_and(|it| self.playlist.seek(it)) {
            self.playlist.skip_still_lifes();
        }
        let cells_of = |setup: &Setup| {
            (setup.board(), setup.settings().start.clone(), setup.settings().density)
        };
        match (self.playlist.current(&self.preferences), &mut self.scene) {
            (Some(new), Some(old))
                if old.scene.as_ref() == Some(&new.name)
                    && cells_of(&old.setup) == cells_of(&new.setup) =>
            {
                old.set_setup(new.setup, picked);
                if let Some(caption) = &mut old.caption {
                    caption.text = new.caption;
                }
            }
            (new, _) => self.start_scene(new, panes),
        }
    }

    /// Stops applying the flags to the user's board. Its current settings become its own.
    pub fn release_board(&mut self) {
        let settings = &mut self.own.board.record.settings;
        *settings = SettingsHistory::fixed(settings.running.clone(), settings.configured.clone());
        self.preferences.overrides.spares_board = true;
        self.own.set_setup(self.preferences.own_setup(), None);
    }

    /// Grows the boards to cover new screens.
    pub fn fit(&mut self, panes: &Panes) {
        for track in self.scene.iter_mut().chain([&mut self.own]) {
            track.board.fit(Space::Screens(panes));
        }
    }

    /// Advances the timers. `running` is the part of `seconds` in which the board on show has run.
    pub fn pass(&mut self, seconds: f64, running: f64, panes: &Panes) {
        let track = match &mut self.scene {
            Some(scene) if self.shows_scene => scene,
            _ => &mut self.own,
        };
        track.pass(seconds, running);
        self.rotation.pass(running, &track.setup);
        if self.shows_scene {
            self.end_scene_in_time(running, panes);
        } else if let Some(wait) = &mut self.settled_check_in {
            *wait -= seconds;
            if *wait <= 0.0 {
                *wait = SETTLED_CHECK_SECONDS;
                self.replace_if_settled(panes);
            }
        }
    }

    fn end_scene_in_time(&mut self, seconds: f64, panes: &Panes) {
        let fade = LEAVING_SECONDS.min(self.playlist.seconds_each / 4.0);
        if self.leaving.is_some() || self.is_scene_over(self.playlist.seconds_each - fade) {
            let opacity = self.leaving.unwrap_or(1.0) - seconds / fade;
            self.leaving = Some(opacity);
            if opacity <= 0.0 {
                self.go(1, panes);
            }
        }
    }

    /// A scene ends after the `allowed` seconds, or earlier if its board is static or about to
    /// restart. A scene that plays alone ends only when it is static for good.
    fn is_scene_over(&self, allowed: f64) -> bool {
        let Simulation { world, record, .. } = &self.shown().board;
        let seconds = record.watched.as_secs_f64();
        let gets_launches = world.policy().enabled && !world.is_pattern();
        let is_spent = || match gets_launches {
            true => world.fading(0.0).is_some(),
            false => matches!(world.stats(), Stats { births: 0, deaths: 0, .. }),
        };
        if self.is_alone() {
            return !gets_launches && seconds >= allowed && is_spent();
        }
        seconds >= allowed || seconds >= allowed / 4.0 && is_spent()
    }

    /// Starts the periodic check that replaces a settled pattern with a new board, as a screensaver
    /// needs. A pattern that the user asked for by name first gets `showcase_seconds`.
    pub fn watch_for_settling(&mut self, panes: &Panes) {
        let wait = self.own.setup.settings().showcase_seconds;
        self.settled_check_in = Some(if self.own.caption.is_some() { wait } else { 0.0 });
        self.pass(0.0, 0.0, panes);
    }

    fn replace_if_settled(&mut self, panes: &Panes) {
        let world = &self.own.board.world;
        if !(self.own.setup.settings().gliders && world.is_pattern() && world.is_settled()) {
            return;
        }
        let seed = rand::RngExt::random(&mut random::rng(world.seed(), world.generation()));
        self.kept.push(Kept { saved: self.own.save(), reason: Reason::Settled });
        let mut setup = self.own.setup.clone();
        if let Start::Pattern(_) = setup.settings().start {
            // A start pattern would only settle again.
            setup.forget(Key::Start);
        }
        let (new, _) = Track::open(BoardSource::New { seed }, setup, None, panes, &mut NoShelf);
        self.own = Track { setup: self.own.setup.clone(), ..new };
    }

    /// Adds `generations` to those due. Returns the whole number to run, and keeps the fraction.
    pub fn take_steps(&mut self, generations: f64) -> usize {
        // The 1e-3 stops rounding error from delaying a generation until the next frame.
        let steps = (self.due + generations + 1e-3).floor();
        self.due += generations - steps;
        steps as usize
    }

    /// The scene that a later run resumes. The tour starts afresh each time, and a scene that was
    /// reached with Next is forgotten once the user has gone back to their board.
    pub fn save_scene(&self) -> Option<Saved> {
        let is_left = self.preferences.overrides.browsed_from.is_some() && !self.shows_scene;
        if self.playlist.is_tour || is_left {
            return None;
        }
        let track = self.scene.as_ref()?;
        let record = self.playlist.record(track.scene.as_ref()?, &track.setup, &self.preferences);
        let mut saved = track.save();
        let waiting = !self.shows_scene && self.own.is_paused();
        saved.record.scene = Some(SceneRecord { waiting, ..record });
        saved.record.is_paused = false;
        Some(saved)
    }
}
