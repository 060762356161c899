//! A 3D world: its cells, and the launches (added groups of cells) that keep it lively.

mod outlook;
mod sowing;
#[cfg(test)]
mod tests;
mod trials;

use outlook::Outlook;
use rand::RngExt;
use serde::{Deserialize, Serialize, Serializer};
pub use sowing::check_start;
use trials::TrialVolume;

use crate::automata::AnyRule;
use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place, Sides, difference};
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::world::interface::{AnyWorld, Outcome, Provenance, Shape, Stats, newborn};
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::random;
use crate::world::restart::Restart;
use crate::world::settings::{BoardSettings, Room};

/// A cell is active if it differs from this many generations ago. Most 3D periods are 2 or 4.
const SPAN: usize = 4;
/// Cells are launched if less than this share is active, times the `liveliness` setting.
const LIVELY: f64 = 0.01;
/// The generations between launches, and the generations for which a volume must be still before it
/// is restarted.
const REST: u64 = 5;
const RESTART_AFTER: u32 = 12;
/// How far a launch usually spreads, in cells.
const SPREAD: i32 = 7;
/// The generations between runs of an [`Outlook`], which detects oscillators and overcrowding.
const OUTLOOK_ROUND: u64 = 8;
/// A clearing shrinks a full volume to a ball over `CLEARING` generations. The ball's radius goes
/// from `FIRST` to `CORE`, as shares of the distance from the middle to a corner.
const CLEARING: u8 = 10;
const FIRST: f64 = 0.7;
const CORE: f64 = 0.24;

/// The state that a volume's launcher carries from one generation to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VolumeState {
    #[serde(flatten, serialize_with = "without_drawing")]
    pub provenance: Provenance,
    pub launches: u64,
    resting_until: u64,
    still_for: u32,
    /// Whether the last [`Outlook`] found only oscillators.
    #[serde(rename = "repeating", skip_serializing_if = "crate::world::is_default")]
    is_repeating: bool,
    #[serde(rename = "mirrored", skip_serializing_if = "crate::world::is_default")]
    is_mirrored: bool,
    /// The generations that remain of a clearing.
    #[serde(skip_serializing_if = "crate::world::is_default")]
    clearing: u8,
    #[serde(skip_serializing_if = "crate::world::is_default")]
    restart: Restart,
}

/// Saves a [`Provenance`] without its `is_drawn_on` flag, since a volume cannot be drawn on.
fn without_drawing<S: Serializer>(provenance: &Provenance, output: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Keys {
        seed: i64,
        exhibit: bool,
    }
    Keys { seed: provenance.seed().cast_signed(), exhibit: provenance.is_pattern }.serialize(output)
}

/// The saved state of a 3D world, from which it resumes exactly as it would have continued.
#[derive(Clone)]
pub struct VolumeSnapshot {
    pub volume: Volume,
    pub state: VolumeState,
    /// The cells of the preceding generations as [`Volume::words`], the newest first.
    earlier: [Vec<u64>; SPAN],
}

impl VolumeSnapshot {
    /// `earlier` holds the preceding generations, the newest first. Missing ones are taken to equal
    /// `volume`.
    pub fn new(volume: Volume, state: VolumeState, earlier: &[Volume]) -> Self {
        let earlier =
            std::array::from_fn(|age| earlier.get(age).unwrap_or(&volume).words().to_vec());
        Self { volume, state, earlier }
    }

    pub fn open(volume: &Volume, seed: u64) -> Result<Self, String> {
        limits::shown_volume(volume.extent())?;
        let state =
            VolumeState { provenance: Provenance::of_pattern(seed), ..VolumeState::default() };
        Ok(Self::new(volume.clone(), state, &[]))
    }

    fn emptied(&self) -> Volume {
        Volume::new(self.volume.extent(), self.volume.edges, self.volume.rule)
    }

    pub fn earlier(&self) -> impl Iterator<Item = Volume> {
        self.earlier.iter().map(|words| {
            let mut volume = self.emptied();
            volume.set_words(words);
            volume
        })
    }

    /// The number of live cells that were dead in the generation before.
    pub fn births(&self) -> u64 {
        self.volume.count_with(&self.earlier[0], |now, before| now & !before)
    }

    pub fn newborn(&self) -> impl Iterator<Item = Place> {
        let of_word =
            |(index, &word): (usize, &u64)| newborn(word, self.earlier.iter().map(|it| it[index]));
        self.volume.places_of(self.volume.words().iter().enumerate().map(of_word))
    }
}

pub struct VolumeWorld {
    pub(super) now: VolumeSnapshot,
    policy: LaunchPolicy,
    trials: TrialVolume,
}

pub fn create(
    rule: VolumeRule,
    settings: &BoardSettings,
    room: Room,
    seed: u64,
    policy: LaunchPolicy,
) -> Box<VolumeWorld> {
    let extent = room.extent().unwrap_or(Extent([settings.volume_size; 3]));
    let volume = Volume::new(extent, settings.finite_edges(), rule);
    VolumeWorld::new(volume, &policy.start.clone(), seed, policy).into()
}

impl VolumeWorld {
    pub fn resume(snapshot: VolumeSnapshot, policy: LaunchPolicy) -> Self {
        Self { trials: TrialVolume::new(&snapshot.volume), now: snapshot, policy }
    }

    /// `volume` should be empty.
    pub fn new(mut volume: Volume, start: &Start, seed: u64, policy: LaunchPolicy) -> Self {
        sowing::sow(&mut volume, start, policy.density, &mut random::rng(seed, 0));
        let is_mirrored = *start == Start::Kaleidoscope;
        let state = VolumeState {
            provenance: Provenance::new(seed),
            is_mirrored,
            ..VolumeState::default()
        };
        Self::resume(VolumeSnapshot::new(volume, state, &[]), policy)
    }

    pub fn volume(&self) -> &Volume {
        &self.now.volume
    }

    /// A new world of the same size, with a seed of its own.
    pub fn successor(&self, start: &Start) -> Self {
        Self::new(self.now.emptied(), start, self.rng().random(), self.policy.clone())
    }

    fn tend(&mut self) -> Outcome {
        let generation = self.volume().generation;
        let lively = LIVELY * self.policy.liveliness;
        if self.now.state.restart.take_due(generation) {
            self.start_anew();
            return Outcome::StartedAnew;
        }
        if self.now.state.clearing > 0 {
            self.close_in();
            return Outcome::Continued;
        }
        let activity = self.activity();
        let VolumeSnapshot { volume, state, .. } = &mut self.now;
        let is_nearly_full = outlook::is_nearly_full(volume);
        // Check more often when nearly full, since some rules fill up within `OUTLOOK_ROUND`.
        let round = if is_nearly_full { 2 } else { OUTLOOK_ROUND };
        if generation.is_multiple_of(round) {
            let outlook = Outlook::of(volume);
            state.is_repeating = activity >= lively && outlook.new < lively / 4.0;
            state.clearing = if outlook.becomes_wall && is_nearly_full { CLEARING } else { 0 };
        }
        let activity = if state.is_repeating { 0.0 } else { activity };
        state.still_for = if activity == 0.0 { state.still_for.saturating_add(1) } else { 0 };
        let patience = if state.is_repeating { 4 * OUTLOOK_ROUND as u32 } else { 0 };
        if state.still_for > RESTART_AFTER + patience {
            state.restart.request(generation, self.policy.volume_timing);
        }
        if activity < lively && generation >= state.resting_until && !state.restart.is_coming() {
            self.launch();
        }
        Outcome::Continued
    }

    fn start_anew(&mut self) {
        let mut volume = self.now.emptied();
        let start = self.policy.later_start();
        sowing::sow(&mut volume, &start, self.policy.density, &mut self.rng());
        self.now.volume.set_words(volume.words());
        let VolumeState { provenance, launches, restart, .. } = self.now.state;
        let is_mirrored = start == Start::Kaleidoscope;
        self.now.state =
            VolumeState { provenance, launches, restart, is_mirrored, ..VolumeState::default() };
    }

    /// Advances a clearing. A hole inside a full volume could not be seen, so cells are erased from
    /// the outside in, leaving a core.
    fn close_in(&mut self) {
        let VolumeSnapshot { volume, state, .. } = &mut self.now;
        state.clearing = state.clearing.min(CLEARING) - 1;
        let half = volume.extent().0.map(|side| f64::from(side) / 2.0);
        let length = |sides: [f64; 3]| sides.iter().map(|it| it * it).sum::<f64>().sqrt();
        let share = CORE + (FIRST - CORE) * f64::from(state.clearing) / f64::from(CLEARING);
        let radius = length(half) * share;
        let distance =
            |cell: Place| length([0, 1, 2].map(|axis| f64::from(cell[axis]) + 0.5 - half[axis]));
        let outside: Vec<Place> = volume.cells().filter(|&cell| distance(cell) > radius).collect();
        for cell in outside {
            volume.set(cell, false);
        }
    }

    fn launch(&mut self) {
        let rng = &mut self.rng();
        let VolumeSnapshot { volume, state, .. } = &mut self.now;
        // Choose the emptiest of a few places away from the faces, to keep the launch in view.
        let sites = [(); 6].map(|()| sowing::inner_place(volume, 8, rng));
        let crowd = |&site: &Place| {
            let is_near =
                |&cell: &Place| difference(cell, site).iter().all(|it| it.abs() <= SPREAD);
            volume.cells().filter(is_near).count()
        };
        let site = sites.into_iter().min_by_key(crowd).unwrap_or_default();
        let cells = self.trials.best_launch(volume, site, rng);
        for &cell in cells {
            sowing::plant(volume, cell, state.is_mirrored);
        }
        state.launches += u64::from(!cells.is_empty());
        state.resting_until = volume.generation + REST;
    }
}

impl AnyWorld for VolumeWorld {
    fn provenance(&self) -> Provenance {
        self.now.state.provenance
    }

    fn policy(&self) -> &LaunchPolicy {
        &self.policy
    }

    fn set_policy(&mut self, policy: LaunchPolicy) {
        self.policy = policy;
    }

    fn step(&mut self) -> Outcome {
        let VolumeSnapshot { volume, state, earlier } = &mut self.now;
        earlier.rotate_right(1);
        earlier[0].copy_from_slice(volume.words());
        volume.step();
        if volume.generation > limits::GENERATION {
            // Wrap round before the number is too high to load from a saved board.
            volume.generation = 1;
            state.resting_until = 0;
            state.restart = Restart::default();
        }
        if state.provenance.is_pattern && volume.population() == 0 {
            state.provenance.is_pattern = false;
        }
        if state.provenance.is_pattern || !self.policy.enabled {
            state.restart.cancel();
            return Outcome::Continued;
        }
        self.tend()
    }

    fn stats(&self) -> Stats {
        let VolumeSnapshot { volume, state, earlier } = &self.now;
        Stats {
            generation: volume.generation,
            population: volume.population(),
            births: self.now.births(),
            deaths: volume.count_with(&earlier[0], |now, before| before & !now),
            launches: state.launches,
        }
    }

    fn activity(&self) -> f64 {
        let active = self.volume().count_with(&self.now.earlier[SPAN - 1], |now, then| now ^ then);
        active as f64 / self.volume().extent().cells() as f64
    }

    fn fading(&self, due: f64) -> Option<f32> {
        self.now.state.restart.remaining(self.generation() as f64 + due, self.policy.volume_timing)
    }

    fn generation(&self) -> u64 {
        self.volume().generation
    }

    fn topology(&self) -> Topology {
        Topology::Finite(self.volume().edges)
    }

    fn shape(&self) -> Shape {
        Shape { extent: Some(self.volume().extent()), seed: Some(self.seed()), ..Shape::default() }
    }

    fn weight(&self) -> usize {
        // The trials for launches cost far more than the cells.
        100 * self.volume().extent().cells().max(1 << 16)
    }

    fn bulk(&self) -> usize {
        6 * size_of_val(self.volume().words())
    }

    /// A change of rule starts a new world, since few cells would survive it. An opened pattern is
    /// kept.
    fn apply_settings(&mut self, old: &BoardSettings, new: &BoardSettings, room: Room) {
        let AnyRule::Volume(rule) = new.rule else { return };
        let own = self.volume().extent();
        let is_resized = old.volume_size != new.volume_size && !self.is_pattern();
        let extent =
            room.extent().unwrap_or(if is_resized { Extent([new.volume_size; 3]) } else { own });
        if extent != own {
            let moved = self.volume().moved_into(extent, own.middle());
            self.now = VolumeSnapshot::new(moved, self.now.state, &[]);
        }
        let old_rule = std::mem::replace(&mut self.now.volume.rule, rule);
        if rule != old_rule && !self.is_pattern() {
            *self = self.successor(&self.policy.start);
        }
        self.now.volume.edges = new.finite_edges();
        self.trials = TrialVolume::new(self.volume());
    }

    fn grow(&mut self, sides: Sides) -> Result<bool, String> {
        Ok(self.volume().extent() != sides.extent()?)
    }
}
