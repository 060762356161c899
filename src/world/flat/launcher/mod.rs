//! Turns quiet places into launches.

mod ships;
mod soup;
mod trials;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use ships::Flight;
pub use soup::fill_soup;
pub use trials::Launch;
use trials::TrialBoard;

use crate::automata::engine::Universe;
use crate::base::geometry::Rect;
use crate::world::flat::activity::{History, LONE_GLIDER, Regions};
use crate::world::policy::LaunchPolicy;
use crate::world::random::rng;

/// A region is looked at once in this many generations.
const ROUND: usize = 12;
/// The share of a region's cells that must be active at a liveliness of 1.
const LIVELY: f64 = 0.01;
/// Below this share the whole board counts as still.
const STILL: f64 = 0.002;
/// How long a region is left alone after a launch, and after trials that found none.
const REST: u64 = 90;
const RETRY: u64 = 24;
/// How long a still board is given before it is started anew.
const RESTART_AFTER: u32 = 72;

/// What the launcher carries from one generation to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LauncherState {
    pub launches: u64,
    /// For each region, the generation until which it is left alone.
    resting_until: Vec<u64>,
    /// How many generations the board has been still with nothing launched.
    still_for: u32,
}

impl LauncherState {
    /// Like `clone_from`, which when derived would allocate.
    pub fn copy_from(&mut self, other: &Self) {
        (self.launches, self.still_for) = (other.launches, other.still_for);
        self.resting_until.clone_from(&other.resting_until);
    }
}

pub enum Intervention<'a> {
    Wait,
    Launch(&'a Launch),
    /// Nothing revives this board.
    StartAnew,
}

#[derive(Clone)]
pub struct Launcher {
    policy: LaunchPolicy,
    flights: Vec<Flight>,
    trials: TrialBoard,
    state: LauncherState,
}

impl Launcher {
    pub fn new(policy: LaunchPolicy, universe: &Universe, state: LauncherState) -> Self {
        let flights = policy.ships.iter().flat_map(|ship| ship.flights(universe.rule())).collect();
        Self { policy, flights, trials: TrialBoard::new(universe), state }
    }

    pub fn policy(&self) -> &LaunchPolicy {
        &self.policy
    }

    pub fn state(&self) -> &LauncherState {
        &self.state
    }

    /// For when the generations are numbered anew.
    pub fn forget_rests(&mut self) {
        self.state.resting_until.fill(0);
    }

    /// Called once a generation. It runs trials at most once, so that no frame takes long.
    pub fn decide(
        &mut self,
        universe: &Universe,
        history: &History,
        seed: u64,
        is_shown: impl Fn(Rect) -> bool,
    ) -> Intervention<'_> {
        if !self.policy.enabled {
            return Intervention::Wait;
        }
        let (generation, regions) = (universe.generation(), Regions::of(history.area()));
        self.state.resting_until.resize(regions.count(), 0);
        if generation.is_multiple_of(ROUND as u64) {
            let still =
                history.lasting_activity(history.area()) <= threshold(history.area(), STILL);
            let longer = self.state.still_for.saturating_add(ROUND as u32);
            self.state.still_for = if still { longer } else { 0 };
        }
        let must_restart = self.state.still_for > RESTART_AFTER;
        let rng = &mut rng(seed, generation);
        let launch = if self.policy.rain > 0.0 {
            let fallen = |generation: u64| (generation as f64 * self.policy.rain / 1000.0).floor();
            if fallen(generation + 1) == fallen(generation) {
                return Intervention::Wait;
            }
            let region = regions.get(rng.random_range(0..regions.count() as u32) as usize);
            self.trials.random_launch(universe, region, &self.flights, rng)
        } else if must_restart {
            None
        } else {
            let Some(index) = self.quietest(regions, history, generation, is_shown) else {
                return Intervention::Wait;
            };
            let launch = self.trials.best_launch(universe, regions.get(index), &self.flights, rng);
            let rest = if launch.is_some() { REST } else { RETRY };
            self.state.resting_until[index] = generation + rest;
            launch
        };
        if launch.is_some() || must_restart {
            self.state.still_for = 0;
        }
        match launch {
            Some(launch) => {
                self.state.launches += launch.count;
                Intervention::Launch(launch)
            }
            None if must_restart => Intervention::StartAnew,
            None => Intervention::Wait,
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
        if self.flights.is_empty() && self.state.still_for == 0 {
            return None;
        }
        let share = LIVELY * self.policy.liveliness;
        ((generation % ROUND as u64) as usize..regions.count())
            .step_by(ROUND)
            .filter(|&index| {
                self.state.resting_until[index] <= generation && is_shown(regions.get(index))
            })
            .map(|index| (history.lasting_activity(regions.get(index)), index))
            .filter(|&(activity, index)| activity <= threshold(regions.get(index), share))
            .min()
            .map(|(_, index)| index)
    }
}

fn threshold(area: Rect, share: f64) -> u64 {
    ((area.size().area() as f64 * share) as u64).max(LONE_GLIDER)
}
