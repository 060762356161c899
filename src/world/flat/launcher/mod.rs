//! Keeps a flat board lively. It launches ships or patches of random cells into quiet regions,
//! erases a disc (a *clearing*) in a board that is evenly full (a *wall*), and as a last resort
//! restarts the board. A board is *unfolding* while its starting seed or pattern is left to grow.

mod clearing;
mod ships;
mod trials;

use std::cell::OnceCell;

pub use clearing::Clearing;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use ships::Flight;
pub use trials::{Launch, TrialBoard, anywhere};

use super::activity::{History, LONE_GLIDER, Regions};
use super::crowding;
use super::habit::Habit;
use super::mirrors::Mirrors;
use super::repeats::Repeats;
use crate::automata::engine::Universe;
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect};
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::random::{Rng, rng};
use crate::world::restart::Restart;

/// The generations between checks of each region, and of the whole board.
const ROUND: usize = 12;
/// A region is quiet if at most this share of its cells is active, times the `liveliness` setting.
const LIVELY: f64 = 0.01;
/// The share of active cells below which the whole board counts as still.
const STILL: f64 = 0.002;
/// The generations for which a region is left alone: `REST` after a ship is launched into it, and
/// `RETRY` after a patch or a failed search.
const REST: u64 = 90;
const RETRY: u64 = 24;
/// The generations for which a board must be still before it is restarted.
const RESTART_AFTER: u32 = 72;
/// The generations between checks on whether a seed or a pattern is still growing.
const UNFOLDING_ROUND: u64 = 120;
/// A crowded board is treated as a wall if its unevenness (the standard deviation of its density
/// over the mean) is below this. The limit is high, so that the launcher acts early.
const NEARLY_EVEN: f64 = 0.48;
/// The lower limit for a board that is fading out. A fast rule can fill it before the fade ends.
const ALL_BUT_EVEN: f64 = 0.35;

/// The state that the launcher carries from one generation to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LauncherState {
    pub launches: u64,
    /// For each region, the generation until which it is left alone.
    resting_until: Vec<u64>,
    /// How many generations the board has been still with nothing launched.
    still_for: u32,
    /// Whether the whole board had too little activity at the last check.
    #[serde(default, rename = "quiet", skip_serializing_if = "crate::world::is_default")]
    is_quiet: bool,
    #[serde(default, rename = "mirrored", skip_serializing_if = "crate::world::is_default")]
    pub is_mirrored: bool,
    /// Whether the starting cells were centred on the middle of the board.
    #[serde(default, rename = "centred", skip_serializing_if = "crate::world::is_default")]
    pub is_centred: bool,
    /// The population at the last check while the board is unfolding, and otherwise `None`.
    unfolding: Option<u64>,
    clearing: Option<Clearing>,
    #[serde(default, skip_serializing_if = "crate::world::is_default")]
    pub restart: Restart,
    #[serde(skip)]
    pub repeats: Repeats,
}

impl LauncherState {
    /// Copies `other` into the existing buffers. A derived `clone_from` would allocate.
    pub fn copy_from(&mut self, other: &Self) {
        let mut resting_until = std::mem::take(&mut self.resting_until);
        let mut repeats = std::mem::take(&mut self.repeats);
        resting_until.clone_from(&other.resting_until);
        repeats.copy_from(&other.repeats);
        *self = Self { resting_until, repeats, ..*other };
    }

    /// Resets the state for a board that has just been started.
    pub fn begin(&mut self, is_mirrored: bool, unfolds: bool) {
        let launches = self.launches;
        let restart = self.restart;
        let unfolding = unfolds.then_some(0);
        let is_centred = is_mirrored || unfolds;
        *self = Self { launches, restart, is_mirrored, is_centred, unfolding, ..Self::default() };
    }

    pub fn is_unfolding(&self) -> bool {
        self.unfolding.is_some()
    }

    /// Cancels a clearing or a restart, because the cells have been changed from outside.
    pub fn interrupt(&mut self) {
        self.clearing = None;
        self.restart.cancel();
    }

    /// Drops everything that refers to a generation, for when the generations are renumbered.
    pub fn forget_generations(&mut self) {
        self.resting_until.fill(0);
        self.clearing = None;
        self.restart = Restart::default();
    }
}

pub enum Intervention<'a> {
    Wait,
    Launch(&'a Launch),
    Clear(Clearing),
    StartAnew,
}

pub struct Launcher {
    pub policy: LaunchPolicy,
    rule: Rule,
    flights: Vec<Flight>,
    habit: OnceCell<Habit>,
    pub trials: TrialBoard,
    pub state: LauncherState,
}

/// The parts of a world that the launcher reads.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub universe: &'a Universe,
    pub history: &'a History,
    pub mirrors: Mirrors,
    pub seed: u64,
    /// Tests whether any part of a rectangle is visible on a screen.
    pub is_shown: &'a dyn Fn(Rect) -> bool,
}

impl Launcher {
    pub fn new(policy: LaunchPolicy, universe: &Universe, state: LauncherState) -> Self {
        let rule = universe.rule().clone();
        let trials = TrialBoard::new(universe);
        let flights = policy.ships.iter().flat_map(|ship| ship.flights(&rule)).collect();
        Self { policy, rule, flights, habit: OnceCell::new(), trials, state }
    }

    /// Adapts to another policy or board. The rule's [`Habit`] is kept if the rule is the same.
    pub fn renew(&mut self, policy: LaunchPolicy, universe: &Universe) {
        let habit =
            if *universe.rule() == self.rule { self.habit.clone() } else { OnceCell::new() };
        *self = Self { habit, ..Self::new(policy, universe, std::mem::take(&mut self.state)) };
        if !self.policy.enabled {
            self.state.interrupt();
        }
    }

    pub fn habit(&self) -> Habit {
        *self.habit.get_or_init(|| Habit::of(&self.rule))
    }

    /// Decides what to do in this generation. It runs at most one set of trials, so that no frame
    /// takes long.
    pub fn decide(&mut self, survey: Survey) -> Intervention<'_> {
        if !self.policy.enabled {
            return Intervention::Wait;
        }
        let generation = survey.universe.generation();
        let area = survey.history.area();
        let rng = &mut rng(survey.seed, generation);
        let share = self.lively_share();
        self.state.resting_until.resize(Regions::of(area).count(), 0);
        self.state.repeats.record(survey.history, generation, |area| threshold(area, share));
        if generation.is_multiple_of(ROUND as u64) {
            self.check_whole_board(survey, rng);
        }
        if self.state.restart.take_due(generation) {
            return Intervention::StartAnew;
        }
        self.state.clearing.take_if(|it| it.is_open(generation) || !it.fits(area));
        if let Some(clearing) = self.state.clearing {
            return Intervention::Clear(clearing);
        }
        let is_found = if self.policy.rain > 0.0 {
            self.rain(survey, rng)
        } else {
            !self.state.restart.is_coming() && !self.state.is_unfolding() && self.aim(survey, rng)
        };
        if !is_found {
            return Intervention::Wait;
        }
        self.state.still_for = 0;
        self.state.launches += self.trials.best.count;
        Intervention::Launch(&self.trials.best)
    }

    fn lively_share(&self) -> f64 {
        LIVELY * self.policy.liveliness
    }

    /// A region's activity, or 0 if it comes only from oscillators.
    fn activity(&self, history: &History, region: usize) -> u64 {
        match self.state.repeats.is_repeating(region) {
            true => 0,
            false => history.lasting_activity(Regions::of(history.area()).get(region)),
        }
    }

    /// Checks whether the whole board is quiet, still, unfolding or becoming a wall.
    fn check_whole_board(&mut self, survey: Survey, rng: &mut Rng) {
        let Survey { universe, history, .. } = survey;
        let generation = universe.generation();
        let area = history.area();
        let regions = 0..Regions::of(area).count();
        let activity = match regions.clone().any(|it| self.state.repeats.is_repeating(it)) {
            true => regions.map(|region| self.activity(history, region)).sum(),
            false => history.lasting_activity(area),
        };
        self.state.is_quiet = activity <= threshold(area, self.lively_share());
        let is_still = activity <= threshold(area, STILL);
        if self.state.is_unfolding()
            && (generation.is_multiple_of(UNFOLDING_ROUND) || activity == 0)
        {
            let cells = history.now().count(area.size().into());
            let has_grown =
                activity > 0 && self.state.unfolding.is_some_and(|before| cells > before);
            self.state.unfolding = (has_grown || !is_still).then_some(cells);
            // If the user chose a seed and no ship can fly, restart instead of adding patches.
            if !self.state.is_unfolding()
                && self.policy.start == Start::Seed
                && self.flights.is_empty()
            {
                self.state.restart.request(generation, self.policy.flat_timing);
            }
        }
        let is_still = is_still && !self.state.is_unfolding();
        let longer = self.state.still_for.saturating_add(ROUND as u32);
        self.state.still_for = if is_still { longer } else { 0 };

        if self.state.still_for > RESTART_AFTER && self.policy.rain == 0.0 {
            self.state.restart.request(generation, self.policy.flat_timing);
        } else if self.state.clearing.is_none() {
            self.prevent_wall(survey, rng);
        }
    }

    fn prevent_wall(&mut self, Survey { universe, history, mirrors, .. }: Survey, rng: &mut Rng) {
        let generation = universe.generation();
        let area = history.area();
        let is_fading = self.state.restart.is_coming();
        let unevenness = if is_fading { ALL_BUT_EVEN } else { NEARLY_EVEN };
        if !crowding::is_wall(history.now(), unevenness)
            || !self.trials.stays_crowded(universe, area)
        {
            return;
        }
        self.state.unfolding = None;
        let is_grown = matches!(self.policy.start, Start::Seed | Start::Pattern(_));
        let should_restart = is_grown || self.habit().spreads_fast;
        if should_restart
            && !is_fading
            && self.state.restart.request(generation, self.policy.flat_timing)
        {
            return;
        }
        self.state.clearing = Some(if should_restart && self.state.is_centred {
            Clearing::central(area, generation)
        } else {
            let sites = if mirrors.is_none() { area } else { mirrors.original() };
            let sites = sites.moved(Point::ORIGIN - area.corner());
            Clearing::anywhere(history.now(), sites, generation, rng)
        });
    }

    fn rain(&mut self, Survey { universe, history, .. }: Survey, rng: &mut Rng) -> bool {
        let generation = universe.generation();
        let regions = Regions::of(history.area());
        let fallen = |generation: u64| (generation as f64 * self.policy.rain / 1000.0).floor();
        if fallen(generation + 1) == fallen(generation) {
            return false;
        }
        let region = regions.get(rng.random_range(0..regions.count() as u32) as usize);
        let region = self.trials.load(universe, region);
        let has_fallen = match self.flights.is_empty() {
            true => self.trials.find_patch(region, rng),
            false => self.trials.find_anywhere(region, &self.flights, rng),
        };
        if !has_fallen && self.state.still_for > RESTART_AFTER {
            self.state.restart.request(generation, self.policy.flat_timing);
        }
        has_fallen
    }

    /// Searches for a launch into a quiet region. Returns whether it found one.
    fn aim(&mut self, survey: Survey, rng: &mut Rng) -> bool {
        let Some(index) = self.quietest(survey) else { return false };
        let universe = survey.universe;
        let region = self.trials.load(universe, Regions::of(survey.history.area()).get(index));
        // A patch appears from nowhere, so it is a last resort if the rule has ships.
        let may_patch = self.flights.is_empty() || self.state.still_for >= RESTART_AFTER / 2;
        let is_found = if may_patch {
            self.trials.find_patch(region, rng)
        } else {
            self.trials.find_ships(region, &self.flights, rng)
        };
        // A ship needs time to reach its target, so its region rests for longer.
        let rest = if is_found && !may_patch { REST } else { RETRY };
        self.state.resting_until[index] = universe.generation() + rest;
        is_found
    }

    /// The least active quiet region among those due for a check in this generation.
    fn quietest(&self, survey: Survey) -> Option<usize> {
        let Survey { universe, history, mirrors, is_shown, .. } = survey;
        if self.flights.is_empty() && !self.state.is_quiet {
            return None;
        }
        let generation = universe.generation();
        let regions = Regions::of(history.area());
        let is_tended = |region: Rect| match mirrors.is_none() {
            true => is_shown(region),
            false => mirrors.original().grown(1).contains(region.centre()),
        };
        let quiet_activity = |index: usize| {
            let region = regions.get(index);
            if self.state.resting_until[index] > generation || !is_tended(region) {
                return None;
            }
            let activity = self.activity(history, index);
            (activity <= threshold(region, self.lively_share())).then_some((activity, index))
        };
        let due = ((generation % ROUND as u64) as usize..regions.count()).step_by(ROUND);
        due.filter_map(quiet_activity).min().map(|(_, index)| index)
    }
}

fn threshold(area: Rect, share: f64) -> u64 {
    ((area.size().area() as f64 * share) as u64).max(LONE_GLIDER)
}
