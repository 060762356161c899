//! A flat (2D) world: its cells, and the launcher that adds new ones to keep it lively. *Home* is
//! the whole of a finite board, or the part of the infinite plane that is shown and gets launches.

pub mod activity;
mod crowding;
mod habit;
pub mod launcher;
mod mirrors;
mod patch;
pub mod repeats;
mod resizing;
mod snapshot;
mod sowing;
#[cfg(test)]
mod tests;
mod tracking;

use rand::RngExt;
pub use snapshot::FlatSnapshot;
pub use sowing::check_start;

use crate::automata::AnyRule;
use crate::automata::engine::{Cells, Run, SIDE, Universe};
use crate::automata::rule::Rule;
use crate::base::extent::Sides;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::pattern_file::PatternFile;
use crate::world::flat::activity::History;
use crate::world::flat::launcher::{Intervention, Launcher, Survey};
use crate::world::flat::mirrors::Mirrors;
use crate::world::flat::sowing::Sowing;
use crate::world::interface::{AnyWorld, Outcome, Provenance, Shape, Stats};
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::settings::{BoardSettings, Room};

/// On the infinite plane, an opened pattern's activity is measured over at most this area.
const LARGEST_MEASURED: Size = Size::new(2048, 2048);
/// The generations between checks on whether a pattern has died, moved or spread too far.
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

pub struct FlatWorld {
    pub(super) universe: Universe,
    home: Rect,
    history: History,
    launcher: Launcher,
    mirrors: Mirrors,
    provenance: Provenance,
    /// The size of the screen, in cells.
    screenful: Size,
    /// The part of the plane that is worth showing.
    focus: Rect,
    /// The parts of `screenful` that screens show, if there are several screens. Nothing is
    /// launched into the gaps between them.
    shown: Vec<Rect>,
    /// Whether the last step ended with a launch.
    has_launched: bool,
}

/// The part of `home` whose activity is measured.
pub fn measured_area(universe: &Universe, home: Rect, is_pattern: bool) -> Rect {
    match universe {
        Universe::Infinite(_) if is_pattern => {
            home.intersection(Rect::around(home.centre(), LARGEST_MEASURED))
        }
        _ => home,
    }
}

pub fn create(
    rule: &Rule,
    settings: &BoardSettings,
    room: Room,
    seed: u64,
    policy: LaunchPolicy,
) -> Box<FlatWorld> {
    let physics = Physics { rule: rule.clone(), topology: settings.topology };
    FlatWorld::new(&physics, room.screenful, &policy.start.clone(), seed, policy).into()
}

impl FlatWorld {
    pub fn new(
        physics: &Physics,
        size: Size,
        start: &Start,
        seed: u64,
        policy: LaunchPolicy,
    ) -> Self {
        let universe = physics.empty(size, 0);
        let size = universe.grid().map_or(size, |grid| grid.size);
        let snapshot = FlatSnapshot::new(universe, size.into(), Provenance::new(seed));
        let mut world = Self::resume(snapshot, size, policy);
        world.start(start);
        world
    }

    /// Replaces all cells.
    fn start(&mut self, start: &Start) {
        let pattern = match start {
            Start::Pattern(file) if let PatternFile::Flat(pattern) = &**file => {
                Some(pattern.bounds.size())
            }
            _ => None,
        };
        // A finite board grows to hold a start pattern. On the plane, home follows the pattern.
        let size = self.home.size().covering(pattern.unwrap_or_default());
        let mut universe = self.physics().empty(size, self.generation());
        let area = universe.grid().map_or(self.home, |grid| grid.size.into());
        self.provenance.is_pattern = pattern.is_some() && universe.grid().is_none();
        let is_mirrored = *start == Start::Kaleidoscope;
        let mirrors = Mirrors::new(universe.rule(), area, is_mirrored);
        let density = self.policy().density;
        let habit = &|| self.launcher.habit();
        let sowing =
            Sowing { universe: &mut universe, area, mirrors, density, habit, rng: &mut self.rng() };
        let unfolds = sowing.sow(start);
        self.launcher.state.begin(is_mirrored, unfolds);
        let home = if self.is_pattern() { universe.extent().grown(tracking::MARGIN) } else { area };
        self.adopt(universe, home);
    }

    pub fn resume(snapshot: FlatSnapshot, screenful: Size, policy: LaunchPolicy) -> Self {
        let FlatSnapshot { universe, home, history, state, provenance } = snapshot;
        let mirrors = Mirrors::new(universe.rule(), home, state.is_mirrored);
        let launcher = Launcher::new(policy, &universe, state);
        let focus = tracking::focus(&universe, home, provenance.is_pattern);
        Self {
            universe,
            home,
            history,
            launcher,
            mirrors,
            provenance,
            screenful,
            focus,
            shown: Vec::new(),
            has_launched: false,
        }
    }

    pub fn snapshot(&self) -> FlatSnapshot {
        FlatSnapshot {
            universe: self.universe.clone(),
            home: self.home,
            history: self.history.clone(),
            state: self.launcher.state.clone(),
            provenance: self.provenance,
        }
    }

    /// Updates an earlier snapshot of this world. For a finite board, this does not allocate.
    pub fn update(&self, snapshot: &mut FlatSnapshot) {
        match (&self.universe, &mut snapshot.universe) {
            // A new start may have grown the board to hold a pattern.
            (Universe::Finite(board), Universe::Finite(earlier))
                if board.size() == earlier.size() =>
            {
                earlier.copy_from(board);
                snapshot.history.copy_from(&self.history);
                snapshot.state.copy_from(&self.launcher.state);
                snapshot.provenance = self.provenance;
            }
            _ => *snapshot = self.snapshot(),
        }
    }

    /// A new world under the same rule, with a seed of its own.
    pub fn successor(&self, start: &Start) -> Self {
        let size = self.universe.grid().map_or(self.screenful, |grid| grid.size);
        let seed = self.rng().random();
        let mut world = Self::new(&self.physics(), size, start, seed, self.policy().clone());
        world.provenance.is_drawn_on = *start == Start::Empty;
        world.shown.clone_from(&self.shown);
        world
    }

    pub fn physics(&self) -> Physics {
        Physics { rule: self.universe.rule().clone(), topology: self.universe.topology() }
    }

    /// The area that the view should zoom to fit, or `None` to use the cell size setting.
    pub fn focus(&self) -> Option<Rect> {
        let fitted = self.is_pattern() || self.universe.grid().is_none() || self.has_fixed_size();
        fitted.then_some(self.focus)
    }

    fn has_fixed_size(&self) -> bool {
        self.universe.rule().grid().is_some()
    }

    /// Paints a run of dead cells and its mirror images. On a torus, they wrap round the edges.
    fn erase(&mut self, run: Run) {
        let last = run.start + Point::new(i64::from(run.length) - 1, 0);
        for (first, last) in self.mirrors.images(run.start).zip(self.mirrors.images(last)) {
            let mut start = Point::new(first.x.min(last.x), first.y);
            if let Some(torus) = self.universe.torus() {
                start = start.wrapped(torus);
                self.universe
                    .paint(Run { start: start - Point::new(torus.width.into(), 0), ..run });
            }
            self.universe.paint(Run { start, ..run });
        }
    }

    /// The share of cells that are alive.
    fn density(&self) -> f64 {
        crowding::density(self.history.now(), self.history.area().size().into())
    }

    fn track(&mut self) {
        let mut home = self.home;
        let died = self.is_pattern() && self.universe.bounds().is_empty();
        if let Universe::Infinite(plane) = &mut self.universe {
            if died {
                home = Rect::around(home.centre(), self.screenful);
            } else if self.provenance.is_pattern {
                home = tracking::follow(plane, home, self.history.activity(home) > 0);
            }
            tracking::drop_far_cells(plane, home);
            self.history.amend(&self.universe);
        }
        self.provenance.is_pattern &= !died;
        if home != self.home || died {
            self.set_home(home);
        }
        self.focus = tracking::focus(&self.universe, home, self.is_pattern());
    }

    /// Moves or resizes home, and resets the activity records that cover it.
    fn set_home(&mut self, home: Rect) {
        self.home = home;
        self.history =
            History::new(&self.universe, measured_area(&self.universe, home, self.is_pattern()));
        self.launcher.state.repeats.forget_unless_of(self.history.area());
    }

    fn adopt(&mut self, universe: Universe, home: Rect) {
        self.focus = tracking::focus(&universe, home, self.is_pattern());
        self.mirrors = Mirrors::new(universe.rule(), home, self.launcher.state.is_mirrored);
        self.launcher.state.interrupt();
        self.universe = universe;
        self.set_home(home);
        self.set_policy(self.policy().clone());
    }
}

impl AnyWorld for FlatWorld {
    fn provenance(&self) -> Provenance {
        self.provenance
    }

    fn policy(&self) -> &LaunchPolicy {
        &self.launcher.policy
    }

    fn set_policy(&mut self, policy: LaunchPolicy) {
        self.launcher.renew(policy, &self.universe);
    }

    fn step(&mut self) -> Outcome {
        self.universe.step();
        self.has_launched = false;
        if self.generation() > limits::GENERATION {
            // Wrap round before the number is too high to load. Keep its parity, which B0 rules
            // need.
            self.universe.set_generation(self.generation() % 2);
            self.launcher.state.forget_generations();
        }
        self.history.record(&self.universe);
        if self.universe.generation().is_multiple_of(TRACKING_INTERVAL) {
            self.track();
        }
        if self.is_pattern() || self.is_drawn_on() {
            return Outcome::Continued;
        }
        let shift = Point::ORIGIN - Rect::around(self.home.centre(), self.screenful).corner();
        let is_shown = |region: Rect| {
            self.shown.is_empty()
                || self.shown.iter().any(|part| part.overlaps(region.moved(shift)))
        };
        let Self { ref universe, ref history, mirrors, .. } = *self;
        let survey = Survey { universe, history, mirrors, seed: self.seed(), is_shown: &is_shown };
        let mut outcome = Outcome::Continued;
        match self.launcher.decide(survey) {
            Intervention::Wait => return outcome,
            Intervention::Launch(launch) => {
                for cell in launch.cells.iter().flat_map(|&cell| mirrors.images(cell)) {
                    self.universe.set(cell, 1);
                }
                self.has_launched = true;
                outcome = launch.course.map_or(outcome, Outcome::Aimed);
            }
            Intervention::Clear(clearing) => {
                for run in clearing.runs(self.universe.generation()) {
                    self.erase(run.moved(self.home.corner()));
                }
                if let Universe::Infinite(plane) = &mut self.universe {
                    tracking::drop_unseen_wall(plane, self.home);
                }
            }
            Intervention::StartAnew => {
                self.start(&self.policy().later_start());
                return Outcome::StartedAnew;
            }
        }
        self.history.amend(&self.universe);
        outcome
    }

    fn generation(&self) -> u64 {
        self.universe.generation()
    }

    fn stats(&self) -> Stats {
        let (births, deaths) = match &self.universe {
            Universe::Finite(_) => self.history.turnover(),
            Universe::Infinite(plane) => plane.turnover(),
        };
        Stats {
            generation: self.generation(),
            population: self.universe.population(),
            births,
            deaths,
            launches: self.launcher.state.launches,
        }
    }

    fn activity(&self) -> f64 {
        let area = self.history.area();
        self.history.activity(area) as f64 / area.size().area() as f64
    }

    fn weight(&self) -> usize {
        let cells = match &self.universe {
            Universe::Finite(board) => board.size().area() * board.layers(),
            Universe::Infinite(plane) => plane.load() * SIDE * SIDE,
        };
        cells + self.history.area().size().area()
    }

    fn fading(&self, due: f64) -> Option<f32> {
        let generation = self.generation() as f64 + due;
        self.launcher.state.restart.remaining(generation, self.policy().flat_timing)
    }

    fn is_restless(&self) -> bool {
        !self.is_pattern() && self.launcher.habit().is_restless
    }

    fn is_unfolding(&self) -> bool {
        self.launcher.state.is_unfolding()
    }

    fn is_centred(&self) -> bool {
        self.launcher.state.is_centred
    }

    fn release(&mut self, cells: &[Point]) -> bool {
        let is_from_pattern = matches!(self.policy().start, Start::Pattern(_));
        if self.is_pattern() || is_from_pattern || self.is_drawn_on() || self.is_unfolding() {
            return false;
        }
        let mirrors = self.mirrors;
        let torus = self.universe.torus();
        let cells = cells.iter().map(|&cell| cell.wrapped_on(torus));
        for cell in cells.flat_map(|cell| mirrors.images(cell)) {
            self.universe.set(cell, 1);
        }
        self.history.amend(&self.universe);
        true
    }

    fn paint(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        for (cell, state) in cells {
            self.universe.set(cell, state);
        }
        self.history.amend(&self.universe);
        self.launcher.state.interrupt();
        self.provenance.is_drawn_on = true;
    }

    fn resume_launches(&mut self) {
        self.provenance.is_drawn_on = false;
    }

    fn bulk(&self) -> usize {
        self.weight() * 5 / 8
    }

    fn topology(&self) -> Topology {
        self.universe.topology()
    }

    fn shape(&self) -> Shape {
        let is_hexagonal = self.universe.rule().is_hexagonal();
        Shape { grid: self.universe.grid(), is_hexagonal, ..Shape::default() }
    }

    fn apply_settings(&mut self, old: &BoardSettings, new: &BoardSettings, room: Room) {
        let AnyRule::Flat(rule) = &new.rule else { return };
        if old.rule != new.rule || old.effective_topology() != new.effective_topology() {
            self.set_physics(&Physics { rule: rule.clone(), topology: new.topology });
        }
        if old.cell_size != new.cell_size {
            self.rescale(room.screenful);
        }
    }

    fn grow(&mut self, sides: Sides) -> Result<bool, String> {
        self.cover(sides.flat()?);
        Ok(false)
    }

    fn fit(&mut self, screenful: Size, parts: Vec<Rect>) {
        self.cover(screenful);
        self.shown = if parts.len() > 1 && self.focus().is_none() { parts } else { Vec::new() };
    }

    fn soup_density(&self) -> Option<f64> {
        let is_soup = !self.is_pattern() && !self.is_drawn_on() && !self.is_unfolding();
        is_soup.then(|| self.density())
    }

    fn has_launched(&self) -> bool {
        self.has_launched
    }

    fn launched(&self) -> Vec<Point> {
        let cells = &self.launcher.trials.best.cells;
        cells.iter().flat_map(|&cell| self.mirrors.images(cell)).collect()
    }
}
