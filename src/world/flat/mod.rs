//! A flat world: its cells, and the launcher that keeps them alive.

pub mod activity;
pub mod launcher;
#[cfg(test)]
mod tests;
mod tracking;

use rand::RngExt;

use crate::automata::engine::{Cells, Run, SIDE, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::world::flat::activity::History;
use crate::world::flat::launcher::{Intervention, Launcher, LauncherState};
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::random;
use crate::world::step::{Census, Outcome};

/// The most of an opened pattern whose activity is measured on the plane.
const LARGEST_WATCHED: Size = Size::new(2048, 2048);
/// How often, in generations, an opened pattern and the plane are looked over.
const TRACKING_INTERVAL: u64 = 16;

/// The rule and the edges. A rule that names a grid overrides `topology`.
#[derive(Clone, Debug, PartialEq)]
pub struct Physics {
    pub rule: Rule,
    pub topology: Topology,
}

impl Physics {
    fn empty(&self, size: Size, generation: u64) -> Universe {
        let named = self.rule.grid().map(|grid| (Topology::Finite(grid.edges), grid.size));
        let (topology, size) = named.unwrap_or((self.topology, size));
        Universe::new(topology, size, &self.rule, generation)
    }
}

/// All of a world that must be saved for it to go on exactly as it would have.
#[derive(Clone)]
pub struct FlatSnapshot {
    pub universe: Universe,
    /// The whole of a board; on the plane, the part that is tended or followed.
    pub home: Rect,
    pub history: History,
    pub state: LauncherState,
    pub seed: u64,
    /// Whether this is a pattern that the user opened, and so gets no gliders while it lives.
    pub is_pattern: bool,
    /// Whether the user has drawn on it, so that it gets no gliders until they have gone.
    pub is_drawn_on: bool,
}

impl FlatSnapshot {
    fn new(universe: Universe, home: Rect, is_pattern: bool, seed: u64) -> Self {
        let history = History::new(&universe, watched(&universe, home, is_pattern));
        Self {
            universe,
            home,
            history,
            state: LauncherState::default(),
            seed,
            is_pattern,
            is_drawn_on: false,
        }
    }

    /// For a pattern that the user opened.
    pub fn of_pattern(universe: Universe, seed: u64) -> Self {
        let margin = if universe.grid().is_some() { 0 } else { tracking::MARGIN };
        let home = universe.extent().grown(margin);
        Self::new(universe, home, true, seed)
    }
}

pub struct FlatWorld {
    universe: Universe,
    home: Rect,
    history: History,
    launcher: Launcher,
    seed: u64,
    is_pattern: bool,
    is_drawn_on: bool,
    /// How many cells fill the screen.
    screenful: Size,
    /// The part of the plane that is worth showing.
    focus: Rect,
    /// The parts of a screenful that screens show, if there are gaps between them.
    shown: Vec<Rect>,
}

/// The part of `home` that a history is kept of.
pub fn watched(universe: &Universe, home: Rect, is_pattern: bool) -> Rect {
    match universe {
        Universe::Infinite(_) if is_pattern => {
            home.intersection(Rect::around(home.centre(), LARGEST_WATCHED))
        }
        _ => home,
    }
}

impl FlatWorld {
    pub fn new(
        physics: &Physics,
        size: Size,
        start: Start,
        seed: u64,
        policy: LaunchPolicy,
    ) -> Self {
        let mut universe = physics.empty(size, 0);
        let home = universe.grid().map_or(size, |grid| grid.size).into();
        if start == Start::Soup {
            launcher::fill_soup(&mut universe, home, Rect::default(), &mut random::rng(seed, 0));
        }
        Self::resume(FlatSnapshot::new(universe, home, false, seed), policy)
    }

    pub fn resume(snapshot: FlatSnapshot, policy: LaunchPolicy) -> Self {
        let FlatSnapshot { universe, home, history, state, seed, is_pattern, is_drawn_on } =
            snapshot;
        let launcher = Launcher::new(policy, &universe, state);
        let (screenful, focus) =
            (history.area().size(), tracking::focus(&universe, home, is_pattern));
        Self {
            universe,
            home,
            history,
            launcher,
            seed,
            is_pattern,
            is_drawn_on,
            screenful,
            focus,
            shown: Vec::new(),
        }
    }

    pub fn snapshot(&self) -> FlatSnapshot {
        FlatSnapshot {
            universe: self.universe.clone(),
            home: self.home,
            history: self.history.clone(),
            state: self.launcher.state().clone(),
            seed: self.seed,
            is_pattern: self.is_pattern,
            is_drawn_on: self.is_drawn_on,
        }
    }

    /// Brings an earlier snapshot of this same world up to date, on a board without allocating.
    pub fn update(&self, snapshot: &mut FlatSnapshot) {
        match (&self.universe, &mut snapshot.universe) {
            (Universe::Finite(board), Universe::Finite(earlier)) => {
                earlier.copy_from(board);
                snapshot.history.copy_from(&self.history);
                snapshot.state.copy_from(self.launcher.state());
                (snapshot.is_pattern, snapshot.is_drawn_on) = (self.is_pattern, self.is_drawn_on);
            }
            _ => *snapshot = self.snapshot(),
        }
    }

    /// Sets cells for the user. On a torus they may be named by any of their images.
    pub fn paint(&mut self, cells: impl Iterator<Item = (Point, u8)>) {
        cells.for_each(|(cell, state)| self.universe.set(cell, state));
        self.history.amend(&self.universe);
        self.is_drawn_on = true;
    }

    /// Whether launches are held off, because the user has drawn on it or cleared it.
    pub fn is_drawn_on(&self) -> bool {
        self.is_drawn_on
    }

    pub fn resume_launches(&mut self) {
        self.is_drawn_on = false;
    }

    /// A new world under the same rule, with a seed of its own.
    pub fn successor(&self, start: Start) -> Self {
        let size = self.universe.grid().map_or(self.screenful, |grid| grid.size);
        let (seed, policy) = (self.rng().random(), self.launcher.policy().clone());
        let world = Self::new(&self.physics(), size, start, seed, policy);
        Self { is_drawn_on: start == Start::Empty, shown: self.shown.clone(), ..world }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn physics(&self) -> Physics {
        Physics { rule: self.universe.rule().clone(), topology: self.universe.topology() }
    }

    pub fn census(&self) -> Census {
        let (births, deaths) = match &self.universe {
            Universe::Finite(_) => self.history.turnover(),
            Universe::Infinite(plane) => plane.turnover(),
        };
        Census {
            generation: self.generation(),
            population: self.universe.population(),
            births,
            deaths,
            launches: self.launcher.state().launches,
        }
    }

    pub fn is_pattern(&self) -> bool {
        self.is_pattern
    }

    /// The share of cells that differ from six generations ago.
    pub fn activity(&self) -> f64 {
        let area = self.history.area();
        self.history.activity(area) as f64 / area.size().area() as f64
    }

    /// What a view should fit, or `None` for a board that is shown at the set cell size.
    pub fn focus(&self) -> Option<Rect> {
        let fitted = self.is_pattern || self.universe.grid().is_none() || self.has_fixed_size();
        fitted.then_some(self.focus)
    }

    fn has_fixed_size(&self) -> bool {
        self.universe.rule().grid().is_some()
    }

    pub fn step(&mut self) -> Outcome {
        self.universe.step();
        if self.generation() > limits::GENERATION {
            // A higher number could not be read back. Rules with B0 depend on its parity.
            self.universe.set_generation(self.generation() % 2);
            self.launcher.forget_rests();
        }
        self.history.record(&self.universe);
        if self.universe.generation().is_multiple_of(TRACKING_INTERVAL) {
            self.track();
        }
        if self.is_pattern || self.is_drawn_on {
            return Outcome::Continued;
        }
        let shift = Point::ORIGIN - Rect::around(self.home.centre(), self.screenful).corner();
        let is_shown = |region: Rect| {
            self.shown.is_empty()
                || self.shown.iter().any(|part| part.overlaps(region.moved(shift)))
        };
        match self.launcher.decide(&self.universe, &self.history, self.seed, is_shown) {
            Intervention::Wait => {}
            Intervention::Launch(launch) => {
                launch.cells.iter().for_each(|&cell| self.universe.set(cell, 1));
                self.history.amend(&self.universe);
            }
            Intervention::StartAnew => {
                let mut universe = self.physics().empty(self.home.size(), self.generation());
                launcher::fill_soup(&mut universe, self.home, Rect::default(), &mut self.rng());
                self.adopt(universe, self.home);
                return Outcome::StartedAnew;
            }
        }
        Outcome::Continued
    }

    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    fn rng(&self) -> random::Rng {
        random::rng(self.seed, self.generation())
    }

    fn track(&mut self) {
        let mut home = self.home;
        let died = self.is_pattern && self.universe.bounds().is_empty();
        if let Universe::Infinite(plane) = &mut self.universe {
            if died {
                home = Rect::around(home.centre(), self.screenful);
            } else if self.is_pattern {
                home = tracking::follow(plane, home, self.history.activity(home) > 0);
            }
            tracking::drop_far_cells(plane, home);
            self.history.amend(&self.universe);
        }
        self.is_pattern &= !died;
        if home != self.home || died {
            self.home = home;
            self.history =
                History::new(&self.universe, watched(&self.universe, home, self.is_pattern));
        }
        self.focus = tracking::focus(&self.universe, home, self.is_pattern);
    }

    pub fn set_policy(&mut self, policy: LaunchPolicy) {
        self.launcher = Launcher::new(policy, &self.universe, self.launcher.state().clone());
    }

    pub fn policy(&self) -> &LaunchPolicy {
        self.launcher.policy()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Roughly how many cells a step has to go through.
    pub fn weight(&self) -> usize {
        let cells = match &self.universe {
            Universe::Finite(board) => board.size().area() * board.layers(),
            Universe::Infinite(plane) => plane.load() * SIDE * SIDE,
        };
        cells + self.history.area().size().area()
    }

    /// Notes how many cells fill the screen, for the next board that is laid out.
    pub fn expect_screen(&mut self, screenful: Size) {
        self.screenful = screenful;
    }

    /// Launches nothing into the gaps between these parts of a screenful.
    pub fn set_shown_parts(&mut self, shown: Vec<Rect>) {
        self.shown = if shown.len() > 1 && self.focus().is_none() { shown } else { Vec::new() };
    }

    /// Grows the board round its centre until it fills a screen of this many cells.
    pub fn cover(&mut self, screenful: Size) {
        self.screenful = screenful;
        let size = self.home.size().covering(screenful);
        let keeps_its_size =
            self.has_fixed_size() || self.is_pattern && self.universe.grid().is_none();
        if size != self.home.size() && !keeps_its_size && limits::board(size).is_ok() {
            let (universe, home, _) = self.transplanted(&self.physics(), size);
            self.adopt(universe, home);
        }
    }

    /// Makes the board exactly this size, for a new size of cell. The middle stays as it is,
    /// and any new area gets soup. A pattern or a drawing keeps its size.
    pub fn rescale(&mut self, screenful: Size) {
        self.screenful = screenful;
        let is_users = self.is_pattern || self.is_drawn_on;
        if !is_users && !self.has_fixed_size() && screenful != self.home.size() {
            let (mut universe, home, shift) = self.transplanted(&self.physics(), screenful);
            launcher::fill_soup(&mut universe, home, self.home.moved(shift), &mut self.rng());
            self.adopt(universe, home);
        }
    }

    /// Carries the cells over to another rule or other edges, as far as they fit.
    pub fn set_physics(&mut self, physics: &Physics) {
        let size = match self.universe.grid() {
            Some(grid) if !self.has_fixed_size() => grid.size,
            _ => {
                let roomy = self.home.size().covering(self.screenful);
                limits::board(roomy).unwrap_or(self.screenful)
            }
        };
        let stays_infinite =
            self.universe.grid().is_none() && physics.topology == Topology::Infinite;
        let size = if stays_infinite { self.home.size() } else { size };
        let (universe, home, _) = self.transplanted(physics, size);

        self.adopt(universe, home);
    }

    /// The cells in a universe of another kind or size, its home, and how far they moved.
    fn transplanted(&self, physics: &Physics, size: Size) -> (Universe, Rect, Point) {
        let mut universe = physics.empty(size, self.generation());
        let home = match universe.grid() {
            Some(grid) => grid.size.into(),
            None => Rect::around(self.home.centre(), size),
        };
        let shift = home.centre() - self.home.centre();
        self.universe.each_run(&mut |run: Run| {
            if u16::from(run.state) < physics.rule.states() {
                universe.paint(run.moved(shift));
            }
        });
        (universe, home, shift)
    }

    fn adopt(&mut self, universe: Universe, home: Rect) {
        self.history = History::new(&universe, watched(&universe, home, self.is_pattern));
        self.focus = tracking::focus(&universe, home, self.is_pattern);
        (self.universe, self.home) = (universe, home);
        self.set_policy(self.launcher.policy().clone());
    }
}
