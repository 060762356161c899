//! Turns quiet places into launches.

mod rehearsal;
mod ships;
mod soup;

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

pub use rehearsal::Launch;
use rehearsal::Stage;
use ships::Flight;
pub use ships::Ship;
pub use soup::sow;

use crate::activity::{History, LONE_GLIDER, Regions};
use crate::engine::Universe;
use crate::geometry::Rect;

/// Unlike `StdRng`, this generator stays the same from one release of `rand` to the next.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;

/// The dice for one generation. They depend on nothing else, so the seed is all the random
/// state that a saved session needs.
pub fn dice(seed: u64, generation: u64) -> Dice {
    Dice::seed_from_u64(seed ^ Dice::seed_from_u64(generation).random::<u64>())
}

/// A region is looked at once in this many generations.
const ROUND: usize = 12;
/// The share of a region's cells that must be active at a liveliness of 1.
const LIVELY: f64 = 0.01;
/// Below this share the whole board counts as still.
const STILL: f64 = 0.002;
/// How long a region is left alone after a launch, and after a rehearsal that found none.
const REST: u64 = 90;
const RETRY: u64 = 24;
/// How long a still board is given before it is started anew.
const PATIENCE: u32 = 72;

/// The `[gliders]` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub enabled: bool,
    pub liveliness: f64,
    pub ships: Vec<Ship>,
    /// Ships in 1,000 generations, in place of aimed ones; 0 for none.
    pub rain: f64,
}

impl Default for Policy {
    fn default() -> Self {
        Self { enabled: true, liveliness: 1.0, ships: vec![Ship::Glider], rain: 0.0 }
    }
}

/// What the launcher carries from one generation to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub launches: u64,
    /// For each region, the generation until which it is left alone.
    resting_until: Vec<u64>,
    /// How many generations the board has been still with nothing launched.
    still_for: u32,
}

impl Memory {
    /// Like `clone_from`, which when derived would allocate.
    pub fn copy_from(&mut self, other: &Self) {
        (self.launches, self.still_for) = (other.launches, other.still_for);
        self.resting_until.clone_from(&other.resting_until);
    }
}

pub enum Decision<'a> {
    Wait,
    Launch(&'a Launch),
    /// Nothing revives this board.
    StartAnew,
}

#[derive(Clone)]
pub struct Launcher {
    policy: Policy,
    flights: Vec<Flight>,
    stage: Stage,
    memory: Memory,
}

impl Launcher {
    pub fn new(policy: Policy, universe: &Universe, memory: Memory) -> Self {
        let flights = policy.ships.iter().flat_map(|ship| ship.flights(universe.rule())).collect();
        Self { policy, flights, stage: Stage::new(universe), memory }
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Called once a generation. It rehearses at most once, so that no frame takes long.
    pub fn decide(
        &mut self,
        universe: &Universe,
        history: &History,
        seed: u64,
        is_shown: impl Fn(Rect) -> bool,
    ) -> Decision<'_> {
        if !self.policy.enabled {
            return Decision::Wait;
        }
        let (generation, regions) = (universe.generation(), Regions::of(history.area()));
        self.memory.resting_until.resize(regions.count(), 0);
        if generation.is_multiple_of(ROUND as u64) {
            let still = history.unrest(history.area()) <= threshold(history.area(), STILL);
            let longer = self.memory.still_for.saturating_add(ROUND as u32);
            self.memory.still_for = if still { longer } else { 0 };
        }
        let hopeless = self.memory.still_for > PATIENCE;
        let dice = &mut dice(seed, generation);
        let launch = if self.policy.rain > 0.0 {
            let fallen = |generation: u64| (generation as f64 * self.policy.rain / 1000.0).floor();
            if fallen(generation + 1) == fallen(generation) {
                return Decision::Wait;
            }
            let region = regions.get(dice.random_range(0..regions.count() as u32) as usize);
            self.stage.improvise(universe, region, &self.flights, dice)
        } else if hopeless {
            None
        } else {
            let Some(index) = self.quietest(regions, history, generation, is_shown) else {
                return Decision::Wait;
            };
            let launch = self.stage.rehearse(universe, regions.get(index), &self.flights, dice);
            let rest = if launch.is_some() { REST } else { RETRY };
            self.memory.resting_until[index] = generation + rest;
            launch
        };
        if launch.is_some() || hopeless {
            self.memory.still_for = 0;
        }
        match launch {
            Some(launch) => {
                self.memory.launches += launch.count;
                Decision::Launch(launch)
            }
            None if hopeless => Decision::StartAnew,
            None => Decision::Wait,
        }
    }

    /// Of the regions whose turn it is, the one most in need.
    fn quietest(
        &self,
        regions: Regions,
        history: &History,
        generation: u64,
        is_shown: impl Fn(Rect) -> bool,
    ) -> Option<usize> {
        // A spark appears from nowhere, so it is a last resort, for a board that is all but still.
        if self.flights.is_empty() && self.memory.still_for == 0 {
            return None;
        }
        let share = LIVELY * self.policy.liveliness;
        ((generation % ROUND as u64) as usize..regions.count())
            .step_by(ROUND)
            .filter(|&index| {
                self.memory.resting_until[index] <= generation && is_shown(regions.get(index))
            })
            .map(|index| (history.unrest(regions.get(index)), index))
            .filter(|&(activity, index)| activity <= threshold(regions.get(index), share))
            .min()
            .map(|(_, index)| index)
    }
}

fn threshold(area: Rect, share: f64) -> u64 {
    ((area.size().area() as f64 * share) as u64).max(LONE_GLIDER)
}
