//! A track: a board that is open in the player, with its settings and its caption.

use super::diver::Diver;
use crate::app::board::{Identity, Kept, NoShelf, Saved, Shelf};
use crate::app::playlist::Scene;
use crate::app::settings::{Choice, Key, Setup, Source};
use crate::app::simulation::{BoardSource, Environment, Simulation, Space};
use crate::automata::Feature;
use crate::render::panes::Panes;
use crate::render::theme::colour::ease;
use crate::render::view::{CALM_TOWER_SPEED, Perspective};
use crate::world::depths::{Direction, Dive, Pace, Pilot};

pub const CAPTION_SECONDS: f64 = 12.0;
/// Generations a second at which nothing can flash, so that no rule needs to be dimmed.
const RESTLESS_SPEED: f64 = 5.0;

pub struct Caption {
    pub text: String,
    /// The seconds since the caption appeared, or a negative number if it is still to come.
    pub age: f64,
    /// Whether it is the hint of a first run, which hides and waits during a pause.
    pub is_hint: bool,
}

impl Caption {
    pub fn new(text: String) -> Self {
        Self { text, age: 0.0, is_hint: false }
    }
}

pub struct Track {
    /// The scene's name, or `None` for the user's own board.
    pub scene: Option<String>,
    pub board: Simulation,
    pub setup: Setup,
    pub caption: Option<Caption>,
    /// An ID that changes whenever a new board needs the picture to fade out and in.
    pub cut: Identity,
    pub diver: Option<Diver>,
}

impl Track {
    /// Opens a board. If the settings replace the one that `source` resumes, also returns that one.
    pub fn open(
        source: BoardSource,
        setup: Setup,
        picked: Option<Key>,
        panes: &Panes,
        shelf: &mut dyn Shelf,
    ) -> (Self, Option<Kept>) {
        let choice = Choice { picked, ..setup.choice.clone() };
        let environment = Environment { setup: &setup, space: Space::Screens(panes) };
        let (board, replaced) = Simulation::open(source, &choice, environment, shelf);
        let cut = Identity::unique();
        let mut track = Self { scene: None, board, setup, caption: None, cut, diver: None };
        track.take_up_dive(panes);
        (track, replaced)
    }

    /// In the view of the depths, resumes the saved dive or begins one that rises. One that sinks
    /// begins later, from the picture of the board.
    pub fn take_up_dive(&mut self, panes: &Panes) {
        let bookmark = self.board.record.dive.take();
        let world = &self.board.world;
        let (Some(board), Perspective::Depths) = (world.universe(), self.view()) else { return };
        let direction = self.setup.settings().direction;
        let mut pilot = Pilot::new(direction, world.seed(), self.board.record.watched.as_secs());
        let dive = match (bookmark.and_then(|it| Dive::resume(&it, board)), direction) {
            (Some(dive), _) if direction == Direction::Down || !dive.has_board() => dive,
            (_, Direction::Up) => pilot.start_adrift(self.pace()),
            (_, Direction::Down) => return,
        };
        let screen = panes[0].screen;
        let surface =
            f64::from(screen.cell_pixels(self.board.cell_size())) / screen.relative_size();
        self.diver.insert(Diver::new(dive, pilot, surface)).settle(board, panes);
    }

    /// Brings any dive up to date with the board and the screens.
    pub fn settle_dive(&mut self, panes: &Panes) {
        if let (Some(diver), Some(board)) = (&mut self.diver, self.board.world.universe()) {
            diver.settle(board, panes);
        }
    }

    /// Resumes a scene from a saved board that suits it, or else starts it from a seed.
    pub fn of_scene(scene: Scene, saved: Option<Saved>, seed: u64, panes: &Panes) -> Self {
        let source = match saved.filter(|it| scene.suits(it)) {
            Some(saved) => BoardSource::Resume(saved.into()),
            None => BoardSource::New { seed },
        };
        let (track, _) = Self::open(source, scene.setup, None, panes, &mut NoShelf);
        Self { scene: Some(scene.name), caption: Some(Caption::new(scene.caption)), ..track }
    }

    /// Takes new settings. A speed set from the keyboard stays, unless they change the speed.
    pub fn set_setup(&mut self, mut setup: Setup, picked: Option<Key>) {
        let has_new_speed =
            picked == Some(Key::Speed) || setup.theme().speed != self.setup.theme().speed;
        if let Some(speed) = self.setup.settings().speed
            && self.setup.source(Key::Speed) == Source::Keyboard
            && !has_new_speed
        {
            setup.set_speed(speed);
        }
        self.board.world.set_policy(setup.policy());
        self.setup = setup;
    }

    pub fn save(&self) -> Saved {
        let mut saved = self.board.save(&self.setup);
        if self.view() == Perspective::Depths {
            saved.record.dive = self.diver.as_ref().map(|it| it.dive.bookmark());
        }
        saved
    }

    /// A warning about a setting that the user has chosen but that has no effect on this board.
    pub fn objection(&self) -> Option<&'static str> {
        self.setup.objection(&self.board.record.settings.running.rule)
    }

    pub fn is_paused(&self) -> bool {
        self.board.record.is_paused
    }

    pub fn is_life(&self) -> bool {
        self.board.world.universe().is_some_and(|it| it.rule().is_life())
    }

    /// The view that is asked for, or the flat one if this world cannot be seen in that.
    pub fn view(&self) -> Perspective {
        let view = self.setup.settings().view;
        let can_be_seen = match view {
            Perspective::Depths => self.is_life(),
            _ => self.board.world.capabilities().supports(Feature::Views),
        };
        if can_be_seen { view } else { Perspective::Flat }
    }

    fn is_tower(&self) -> bool {
        self.view() == Perspective::Tower
    }

    pub fn is_3d(&self) -> bool {
        self.board.world.capabilities().is_3d || self.is_tower()
    }

    /// Generations a second. A theme's speed is lowered where the flash guard would otherwise dim
    /// the picture.
    pub fn speed(&self) -> f64 {
        let speed = self.setup.speed(self.is_3d());
        let settings = self.setup.settings();
        if settings.speed.is_some() || !settings.flash_guard {
            speed
        } else if self.is_tower() {
            speed.min(CALM_TOWER_SPEED.into())
        } else if self.board.world.is_restless() {
            speed.min(RESTLESS_SPEED)
        } else {
            speed
        }
    }

    /// A factor on the speed of a camera.
    fn gentleness(&self) -> f64 {
        if self.setup.settings().reduced_motion { 0.4 } else { 1.0 }
    }

    pub fn pace(&self) -> Pace {
        Pace { board_speed: self.setup.speed(false), camera: self.gentleness() }
    }

    /// The least speed at which cells fade in and out. A slow pattern fades faster than it steps,
    /// so that each phase is seen clearly.
    pub fn least_easing_speed(&self) -> f64 {
        if self.board.world.is_pattern() { (3.0 * self.speed()).min(RESTLESS_SPEED) } else { 0.0 }
    }

    /// Advances the timers. `running` is the part of `seconds` in which the board has run.
    pub fn pass(&mut self, seconds: f64, running: f64) {
        let drift = self.gentleness() * f64::from(self.setup.settings().drift);
        self.board.record.drifted += running * drift;
        self.board.record.watched += std::time::Duration::from_secs_f64(running);
        if let Some(caption) = &mut self.caption {
            caption.age += if caption.is_hint { running } else { seconds };
        }
    }

    /// The caption's text, and its opacity from 0 to 1.
    pub fn caption(&self) -> Option<(&str, f32)> {
        if let Some(scale) = self.diver.as_ref().and_then(Diver::caption) {
            return Some(scale);
        }
        let Caption { text, age, is_hint } = self.caption.as_ref()?;
        if text.is_empty() || self.setup.is_wallpaper || *is_hint && self.is_paused() {
            return None;
        }
        Some((text, ease(*age as f32 - 1.0) * ease((CAPTION_SECONDS - age) as f32)))
    }
}
