//! Scenes in turn, each on a board of its own: those that the user plays, or those of the tour.

mod playlist;
mod tour;

pub use playlist::Playlist;

use crate::app::board::{Choice, NoShelf, Saved, SceneRecord};
use crate::app::settings::{Scene, Setup};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::render::panes::Panes;
use crate::world::Stats;

/// How long a scene takes to fade when its time is up.
const LEAVING_SECONDS: f64 = 2.0;

/// Where a programme begins.
#[derive(Clone, Default)]
pub struct Bookmark {
    /// For its order and its boards, unless one is resumed.
    pub seed: u64,
    /// The board of the scene that was on show.
    pub saved: Option<Saved>,
}

/// Which scenes a setup plays. Two that are equal need no new programme.
#[derive(Clone, Debug, PartialEq)]
pub enum Listing {
    Tour,
    Scenes(Vec<String>),
}

impl Listing {
    pub fn of(setup: &Setup) -> Option<Self> {
        let is_asked_for = !setup.overrides.scenes.is_empty();
        if setup.showcase() && !is_asked_for {
            return Some(Self::Tour);
        }
        let names: Vec<String> = setup.scenes.iter().map(|it| it.name.clone()).collect();
        (!names.is_empty()).then_some(Self::Scenes(names))
    }

    fn playlist(&self, setup: &Setup, seed: u64, turn: i64) -> Playlist {
        match self {
            Self::Tour => Playlist::new(tour::LENGTH, Some(seed), turn),
            Self::Scenes(names) => {
                Playlist::new(names.len(), setup.settings.shuffle.then_some(seed), turn)
            }
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        match self {
            Self::Tour => None,
            Self::Scenes(names) => names.iter().position(|it| it == name),
        }
    }

    fn scene(&self, index: usize, setup: &Setup) -> Scene {
        match self {
            Self::Tour => tour::scene(index, setup),
            Self::Scenes(_) => setup.scenes[index].clone(),
        }
    }
}

/// What a programme plays in.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The user's, which lists the scenes.
    pub setup: &'a Setup,
    pub panes: &'a Panes,
}

pub struct Programme {
    listing: Listing,
    seed: u64,
    playlist: Playlist,
    pub scene: Scene,
    pub board: Simulation,
    /// The seconds since it came on show in this run.
    pub shown_for: f64,
    /// Once it has begun to fade, the share of that which is left.
    leaving: Option<f64>,
}

/// Whether a saved board is still what a scene asks for.
pub fn is_of_scene(saved: &Saved, Scene { name, setup, .. }: &Scene) -> bool {
    let is_alike =
        |it: &SceneRecord| it.name == *name && it.start == setup.settings.policy.start_summary();
    saved.record.scene.as_ref().is_some_and(is_alike)
        && saved.record.settings.running
            == setup.board_flags().applied_to(&setup.configured_board())
}

pub fn scene_record(Scene { name, setup, .. }: &Scene, seed: u64, turn: i64) -> SceneRecord {
    let start = setup.settings.policy.start_summary();
    SceneRecord { name: name.clone(), start, seed: seed.cast_signed(), turn }
}

fn open(scene: &Scene, saved: Option<Saved>, seed: u64, panes: &Panes) -> Simulation {
    let choice = Choice::of(&scene.setup);
    let source = match saved {
        Some(saved) => BoardSource::Resume(saved.into()),
        None => BoardSource::New { seed },
    };
    let environment = Environment { setup: &scene.setup, space: Space::Screens(panes) };
    Simulation::open(source, &choice, environment, &mut NoShelf).0
}

/// The first scene has the programme's own seed, as it has in `simulate`.
fn board_seed(seed: u64, turn: i64) -> u64 {
    seed.wrapping_add(turn.cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Programme {
    pub fn new(
        listing: Listing,
        Bookmark { seed, saved }: Bookmark,
        Surroundings { setup, panes }: Surroundings,
    ) -> Self {
        let place = saved.as_ref().and_then(|it| it.record.scene.as_ref());
        let place = place.and_then(|it| Some((listing.position(&it.name)?, it)));
        let (seed, turn) = place.map_or((seed, 0), |(_, it)| (it.seed.cast_unsigned(), it.turn));
        let mut playlist = listing.playlist(setup, seed, turn);
        place.inspect(|(index, _)| playlist.seek(*index));
        while listing == Listing::Tour && tour::is_still(playlist.index()) {
            playlist.go(1);
        }
        let scene = listing.scene(playlist.index(), setup);
        let saved = saved.filter(|it| is_of_scene(it, &scene));
        playlist.seconds = saved.as_ref().map_or(0.0, |it| it.record.watched.as_secs_f64());
        let board = open(&scene, saved, board_seed(seed, playlist.turn()), panes);
        Self { listing, seed, playlist, scene, board, shown_for: 0.0, leaving: None }
    }

    pub fn is_tour(&self) -> bool {
        self.listing == Listing::Tour
    }

    /// To the next scene, or the one before.
    pub fn go(&mut self, turns: i64, Surroundings { setup, panes }: Surroundings) {
        // After a mistake in the only scene, the last good version of it plays again.
        if Listing::of(setup).as_ref() == Some(&self.listing) {
            self.playlist.go(turns);
            self.scene = self.listing.scene(self.playlist.index(), setup);
        }
        self.start_board(panes);
    }

    fn start_board(&mut self, panes: &Panes) {
        let drifted = self.board.record.drifted;
        self.board = open(&self.scene, None, board_seed(self.seed, self.playlist.turn()), panes);
        self.board.record.drifted = drifted;
        self.playlist.seconds = 0.0;
        self.shown_for = 0.0;
        self.leaving = None;
    }

    /// Takes in new settings, of its own kind of `listing`. Returns whether it has another board.
    pub fn follow(&mut self, listing: Listing, around: Surroundings) -> bool {
        let seconds = self.playlist.seconds;
        let position = listing.position(&self.scene.name);
        self.playlist = listing.playlist(around.setup, self.seed, self.playlist.turn());
        position.inspect(|&index| self.playlist.seek(index));
        self.playlist.seconds = seconds;
        self.listing = listing;
        let is_listed = position.is_some() || self.is_tour();
        if !is_listed && !around.setup.scene_mistakes.is_empty() {
            // It may be this one that is being edited, so it plays on as it was.
            return false;
        }
        let before = std::mem::replace(
            &mut self.scene,
            self.listing.scene(self.playlist.index(), around.setup),
        );
        let cells_of = |Scene { name, setup, .. }: &Scene| {
            let policy = setup.policy();
            (
                name.clone(),
                setup.configured_board(),
                setup.board_flags(),
                policy.start,
                policy.density,
            )
        };
        let is_another = cells_of(&before) != cells_of(&self.scene);
        if is_another {
            self.start_board(around.panes);
        }
        self.board.world.set_policy(self.scene.setup.policy());
        is_another
    }

    /// Counts seconds that it has run. Returns whether it has moved on.
    pub fn watch(&mut self, seconds: f64, around: Surroundings) -> bool {
        self.playlist.seconds += seconds;
        let settings = &around.setup.settings;
        let allowed =
            if self.is_tour() { settings.showcase_seconds } else { settings.scene_minutes * 60.0 };
        let fade = LEAVING_SECONDS.min(allowed / 4.0);
        if self.leaving.is_none() && self.is_over(allowed - fade) {
            self.leaving = Some(1.0);
        }
        self.leaving = self.leaving.map(|left| left - seconds / fade);
        let has_left = self.leaving.is_some_and(|left| left <= 0.0);
        if has_left {
            self.go(1, around);
        }
        has_left
    }

    /// A board that has stopped, or that is about to start anew, has shown what it has to show.
    fn is_over(&self, allowed: f64) -> bool {
        let world = &self.board.world;
        let policy = &self.scene.setup.settings.policy;
        let seconds = self.playlist.seconds;
        let is_tended = policy.enabled && !world.is_pattern();
        let is_spent = || match is_tended {
            true => world.fading(0.0).is_some(),
            false => matches!(world.stats(), Stats { births: 0, deaths: 0, .. }),
        };
        if self.playlist.is_single() && self.listing.position(&self.scene.name).is_some() {
            return !is_tended && seconds >= allowed && is_spent();
        }
        seconds >= allowed || seconds >= allowed / 4.0 && is_spent()
    }

    /// From 1 down to 0 while the scene fades.
    pub fn visibility(&self) -> f32 {
        self.leaving.unwrap_or(1.0) as f32
    }

    /// What a later run resumes from. The tour has nothing to resume.
    pub fn save(&self) -> Option<Saved> {
        let mut saved = (!self.is_tour()).then(|| self.board.save(&self.scene.setup))?;
        saved.record.scene = Some(scene_record(&self.scene, self.seed, self.playlist.turn()));
        saved.record.watched = std::time::Duration::from_secs_f64(self.playlist.seconds);
        Some(saved)
    }
}
