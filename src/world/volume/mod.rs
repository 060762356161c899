//! A 3D world: its cells, and the launches that keep them alive.

#[cfg(test)]
mod tests;
mod trials;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use trials::TrialVolume;

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place, difference};
use crate::base::geometry::Edges;
use crate::base::limits;
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::random;
use crate::world::random::Rng;
use crate::world::step::{Census, Outcome, newborn};

/// How many generations back activity looks. Most oscillators here have period 2 or 4.
const SPAN: usize = 4;
/// The share of cells that must be active at a liveliness of 1.
const LIVELY: f64 = 0.01;
/// How long after a launch the next may come, and how long a still volume is given.
const REST: u64 = 5;
const RESTART_AFTER: u32 = 12;
/// How far a launch usually spreads, in cells.
const SPREAD: i32 = 7;

/// What a volume's launcher carries from one generation to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VolumeState {
    /// The seed's 64 bits, as the signed number that TOML can hold.
    pub seed: i64,
    pub launches: u64,
    /// Whether this is a pattern that the user opened, and so is left alone while it lives.
    #[serde(rename = "exhibit")]
    pub is_pattern: bool,
    resting_until: u64,
    still_for: u32,
}

/// All that must be saved for it to go on exactly as it would have.
#[derive(Clone)]
pub struct VolumeSnapshot {
    pub volume: Volume,
    pub state: VolumeState,
    /// The words of the generations before, the newest first.
    earlier: [Vec<u64>; SPAN],
}

impl VolumeSnapshot {
    /// `earlier` may be short.
    pub fn new(volume: Volume, state: VolumeState, earlier: &[Volume]) -> Self {
        let earlier =
            std::array::from_fn(|age| earlier.get(age).unwrap_or(&volume).words().to_vec());
        Self { volume, state, earlier }
    }

    /// For a pattern that the user opened.
    pub fn of_pattern(volume: Volume, seed: u64) -> Self {
        let state =
            VolumeState { seed: seed.cast_signed(), is_pattern: true, ..VolumeState::default() };
        Self::new(volume, state, &[])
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

    pub fn newborn(&self) -> impl Iterator<Item = Place> {
        let of_word =
            |(index, &word): (usize, &u64)| newborn(word, self.earlier.iter().map(|it| it[index]));
        self.volume.places_of(self.volume.words().iter().enumerate().map(of_word))
    }
}

pub struct VolumeWorld {
    now: VolumeSnapshot,
    pub policy: LaunchPolicy,
    trials: TrialVolume,
}

impl VolumeWorld {
    pub fn resume(snapshot: VolumeSnapshot, policy: LaunchPolicy) -> Self {
        Self { trials: TrialVolume::new(&snapshot.volume), now: snapshot, policy }
    }

    /// `volume` should be empty.
    pub fn new(mut volume: Volume, start: Start, seed: u64, policy: LaunchPolicy) -> Self {
        if start == Start::Soup {
            fill_soup(&mut volume, &mut random::rng(seed, 0));
        }
        let state = VolumeState { seed: seed.cast_signed(), ..VolumeState::default() };
        Self::resume(VolumeSnapshot::new(volume, state, &[]), policy)
    }

    pub fn snapshot(&self) -> &VolumeSnapshot {
        &self.now
    }

    pub fn volume(&self) -> &Volume {
        &self.now.volume
    }

    /// A new one of the same size, with a seed of its own.
    pub fn successor(&self, rule: VolumeRule, start: Start) -> Self {
        let volume = Volume::new(self.volume().extent(), self.volume().edges, rule);
        Self::new(volume, start, self.rng().random(), self.policy.clone())
    }

    /// Carries the cells over to other edges, and as many as fit to another extent. Few cells
    /// last under another rule, so that starts anew unless they are a pattern.
    pub fn convert(
        &mut self,
        rule: VolumeRule,
        edges: Edges,
        extent: Option<Extent>,
        start: Start,
    ) {
        let own = self.volume().extent();
        if let Some(extent) = extent.filter(|&it| it != own) {
            self.now = VolumeSnapshot::new(
                self.volume().moved_into(extent, own.middle()),
                self.now.state,
                &[],
            );
        }
        if rule != self.volume().rule && !self.now.state.is_pattern {
            *self = self.successor(rule, start);
        }
        (self.now.volume.rule, self.now.volume.edges) = (rule, edges);
        self.trials = TrialVolume::new(self.volume());
    }

    fn rng(&self) -> Rng {
        random::rng(self.now.state.seed.cast_unsigned(), self.volume().generation)
    }

    /// The share of cells that differ from four generations ago.
    pub fn activity(&self) -> f64 {
        let active = self.volume().count_with(&self.now.earlier[SPAN - 1], |now, then| now ^ then);
        active as f64 / self.volume().extent().cells() as f64
    }

    pub fn census(&self) -> Census {
        let VolumeSnapshot { volume, state, earlier } = &self.now;
        Census {
            generation: volume.generation,
            population: volume.population(),
            births: volume.count_with(&earlier[0], |now, before| now & !before),
            deaths: volume.count_with(&earlier[0], |now, before| before & !now),
            launches: state.launches,
        }
    }

    pub fn step(&mut self) -> Outcome {
        let VolumeSnapshot { volume, state, earlier } = &mut self.now;
        earlier.rotate_right(1);
        earlier[0].copy_from_slice(volume.words());
        volume.step();
        if volume.generation > limits::GENERATION {
            // A higher number could not be read back.
            (volume.generation, state.resting_until) = (1, 0);
        }
        state.is_pattern = state.is_pattern && volume.population() > 0;
        if state.is_pattern || !self.policy.enabled {
            return Outcome::Continued;
        }
        let activity = self.activity();
        let state = &mut self.now.state;
        state.still_for = if activity == 0.0 { state.still_for.saturating_add(1) } else { 0 };
        if state.still_for > RESTART_AFTER {
            let mut volume = self.now.emptied();
            fill_soup(&mut volume, &mut self.rng());
            self.now.volume.set_words(volume.words());
            return Outcome::StartedAnew;
        }
        if activity < LIVELY * self.policy.liveliness
            && self.now.volume.generation >= state.resting_until
        {
            self.launch();
        }
        Outcome::Continued
    }

    fn launch(&mut self) {
        let rng = &mut self.rng();
        let VolumeSnapshot { volume, state, .. } = &mut self.now;
        // The emptiest of a few places clear of the faces, so that the launch is seen whole.
        let sites = [(); 6].map(|()| {
            volume.extent().0.map(|side| rng.random_range(side / 8..side - side / 8) as i32)
        });
        let crowd = |&site: &Place| {
            volume
                .cells()
                .filter(|&cell| difference(cell, site).iter().all(|it| it.abs() <= SPREAD))
                .count()
        };
        let site = sites.into_iter().min_by_key(crowd).unwrap_or_default();
        let cells = self.trials.best_launch(volume, site, rng);
        cells.iter().for_each(|&cell| volume.set(cell, true));
        state.launches += u64::from(!cells.is_empty());
        state.resting_until = volume.generation + REST;
    }
}

/// A ball in the middle, a little denser than a birth needs.
fn fill_soup(volume: &mut Volume, rng: &mut Rng) {
    let (extent, share) =
        (volume.extent(), f64::from(volume.rule.birth.trailing_zeros() + 1) / 26.0);
    for place in extent.places() {
        let from_middle = difference(place, extent.middle());
        let distance: f64 = (0..3)
            .map(|axis| (f64::from(from_middle[axis]) / f64::from(extent.0[axis])).powi(2))
            .sum();
        volume.set(place, distance < 0.16 && rng.random_bool(share.min(0.7)));
    }
}
