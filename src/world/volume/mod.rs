//! Owns a volume, and keeps it alive.

#[cfg(test)]
mod tests;
mod trials;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use trials::TrialVolume;

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place, difference};
use crate::world::flat::Outcome;
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::random;
use crate::world::random::Rng;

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
    pub exhibit: bool,
    resting_until: u64,
    still_for: u32,
}

#[derive(Clone)]
pub struct VolumeWorld {
    pub volume: Volume,
    pub upkeep: VolumeState,
    /// The words of the generations before, the newest first.
    earlier: [Vec<u64>; SPAN],
    trials: TrialVolume,
}

impl VolumeWorld {
    /// `earlier` may be short.
    pub fn resume(volume: Volume, upkeep: VolumeState, earlier: &[Volume]) -> Self {
        let earlier =
            std::array::from_fn(|age| earlier.get(age).unwrap_or(&volume).words().to_vec());
        Self { trials: TrialVolume::new(&volume), earlier, volume, upkeep }
    }

    /// An `exhibit` is shown as it is. Any other volume should be empty.
    pub fn new(mut volume: Volume, start: Start, exhibit: bool, seed: u64) -> Self {
        if start == Start::Soup {
            fill_soup(&mut volume, &mut random::rng(seed, 0));
        }
        Self::resume(
            volume,
            VolumeState { seed: seed.cast_signed(), exhibit, ..VolumeState::default() },
            &[],
        )
    }

    /// A new one of the same size, with a seed of its own.
    pub fn successor(&self, rule: VolumeRule, start: Start) -> Self {
        Self::new(
            Volume::new(self.volume.extent(), self.volume.edges, rule),
            start,
            false,
            self.rng().random(),
        )
    }

    /// The same round its middle. Cells outside are lost.
    pub fn resized(&self, extent: Extent) -> Self {
        Self::resume(
            self.volume.moved_into(extent, self.volume.extent().middle()),
            self.upkeep,
            &[],
        )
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

    fn rng(&self) -> Rng {
        random::rng(self.upkeep.seed.cast_unsigned(), self.volume.generation)
    }

    /// The share of cells that differ from four generations ago.
    pub fn activity(&self) -> f64 {
        let active = self.volume.count_with(&self.earlier[SPAN - 1], |now, then| now ^ then);
        active as f64 / self.volume.extent().cells() as f64
    }

    /// The births and the deaths of the last step, launched cells included.
    pub fn turnover(&self) -> (u64, u64) {
        let count =
            |combine: fn(u64, u64) -> u64| self.volume.count_with(&self.earlier[0], combine);
        (count(|now, before| now & !before), count(|now, before| before & !now))
    }

    /// The cells on ground that has lately been empty, which sets them apart from oscillators.
    pub fn newcomers(&self) -> impl Iterator<Item = Place> {
        let unseen = |(index, &word): (usize, &u64)| {
            self.earlier.iter().fold(word, |word, it| word & !it[index])
        };
        self.volume.places_of(self.volume.words().iter().enumerate().map(unseen))
    }

    pub fn step(&mut self, policy: &LaunchPolicy) -> Outcome {
        self.earlier.rotate_right(1);
        self.earlier[0].copy_from_slice(self.volume.words());
        self.volume.step();
        self.upkeep.exhibit = self.upkeep.exhibit && self.volume.population() > 0;
        if self.upkeep.exhibit || !policy.enabled {
            return Outcome::Continued;
        }
        let activity = self.activity();
        self.upkeep.still_for =
            if activity == 0.0 { self.upkeep.still_for.saturating_add(1) } else { 0 };
        if self.upkeep.still_for > RESTART_AFTER {
            let (mut volume, rng) = (self.emptied(), &mut self.rng());
            fill_soup(&mut volume, rng);
            self.volume.set_words(volume.words());
            return Outcome::StartedAnew;
        }
        if activity < LIVELY * policy.liveliness
            && self.volume.generation >= self.upkeep.resting_until
        {
            self.launch();
        }
        Outcome::Continued
    }

    fn launch(&mut self) {
        let rng = &mut self.rng();
        // The emptiest of a few places clear of the faces, so that a blossom is seen whole.
        let extent = self.volume.extent();
        let sites = [(); 6]
            .map(|()| extent.0.map(|side| rng.random_range(side / 8..side - side / 8) as i32));
        let crowd = |&site: &Place| {
            self.volume
                .cells()
                .filter(|&cell| difference(cell, site).iter().all(|it| it.abs() <= SPREAD))
                .count()
        };
        let site = sites.into_iter().min_by_key(crowd).unwrap_or_default();
        let cells = self.trials.best_launch(&self.volume, site, rng);
        cells.iter().for_each(|&cell| self.volume.set(cell, true));
        self.upkeep.launches += u64::from(!cells.is_empty());
        self.upkeep.resting_until = self.volume.generation + REST;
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
