//! A Lenia world: its cells, and the upkeep that removes runaway growth and adds new creatures.

mod bodies;
mod candidates;
mod snapshot;
mod tending;
#[cfg(test)]
mod tests;
mod water;

use candidates::Candidates;
use rand::RngExt;
use snapshot::FADE_STEPS;
pub use snapshot::{Fade, FadeKind, LeniaSnapshot, LeniaState, Trial};
use water::board_size;

use crate::automata::AnyRule;
use crate::automata::lenia::{FULL, LeniaBoard, LeniaRule, Stepper, Values};
use crate::base::extent::Sides;
use crate::base::geometry::{Edges, Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::lenia::LeniaPattern;
use crate::formats::pattern_file::PatternFile;
use crate::world::interface::{AnyWorld, Outcome, Provenance, Shape, Stats};
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::settings::{BoardSettings, Room, check_fits_grid};

/// The pencil's radius as a multiple of the rule's `R`, and its peak value as a multiple of `m`.
/// They are chosen so that a drawn line has about the density at which cells grow.
const PENCIL: (f32, f32) = (0.55, 3.5);
/// Layers that are fading in or out stop being stepped once this share of the board is covered,
/// since runaway growth in them would go on spreading.
const MOST_COVERED: f64 = 0.18;

pub struct LeniaWorld {
    pub(super) now: LeniaSnapshot,
    policy: LaunchPolicy,
    /// The screens' size in cells, which gives the next board its shape.
    screenful: Size,
    stepper: Stepper,
    candidates: Candidates,
}

/// Checks that a start pattern fits whole on a board under this rule.
pub fn check_start(pattern: &LeniaPattern, rule: &LeniaRule) -> Result<(), String> {
    limits::shown_lenia_board(pattern.pattern.bounds.size().covering(Size::new(1, 1)))?;
    check_fits_grid(pattern.creature(rule.radius).size(), rule.grid)
}

impl LeniaWorld {
    pub fn resume(snapshot: LeniaSnapshot, screenful: Size, policy: LaunchPolicy) -> Self {
        let rule = &snapshot.shown.rule;
        let stepper = Stepper::new(rule);
        let candidates = Candidates::new(rule);
        Self { now: snapshot, policy, screenful, stepper, candidates }
    }

    /// A new world. If the rule has a grid suffix, that overrides `edges` and `room`.
    pub fn new(
        rule: &LeniaRule,
        edges: Edges,
        room: Room,
        start: &Start,
        seed: u64,
        policy: LaunchPolicy,
    ) -> Self {
        let Room { screenful, sides } = room;
        // A size that is too large is ignored here, and refused by `grow`.
        let size = sides.and_then(|it| it.flat().and_then(limits::shown_lenia_board).ok());
        let size = size.unwrap_or_else(|| board_size(rule, screenful));
        let (edges, size) = rule.grid.map_or((edges, size), |it| (it.edges, it.size));
        let board =
            LeniaBoard { rule: rule.clone(), edges, generation: 0, values: Values::empty(size) };
        let state = LeniaState { provenance: Provenance::new(seed), ..LeniaState::default() };
        let mut world =
            Self::resume(LeniaSnapshot::new(board, Vec::new(), None, state), screenful, policy);
        world.sow(start);
        world.now.compose();
        world
    }

    fn sow(&mut self, start: &Start) {
        let grid = self.board().grid();
        let radius = self.board().rule.radius;
        let rng = &mut self.rng();
        let alone = match start {
            Start::Empty => return,
            Start::Seed => Some(self.candidates.nearest(rng)),
            Start::Pattern(file) if let PatternFile::Lenia(it) = &**file => {
                Some(it.creature(radius))
            }
            _ => None,
        };
        if let Some(creature) = alone {
            self.cover(creature.size());
            return self.now.living.overlay(&creature, self.now.living.size().middle(), None);
        }
        for _ in 0..self.wanted() {
            let creature = match self.policy.density {
                Some(density) => self.candidates.patch(Some(density), rng),
                None => self.candidates.nearest(rng),
            };
            let bodies = bodies::find(&self.now.living, grid.edges, radius);
            if let Some(site) = water::site(grid, &bodies, creature.size(), radius, rng) {
                self.now.living.overlay(&creature, site, grid.torus());
            }
        }
    }

    /// The visible cells, including those that are fading in or out.
    pub fn board(&self) -> &LeniaBoard {
        &self.now.shown
    }

    fn size(&self) -> Size {
        self.now.living.size()
    }

    /// A new world for the screens as they are now, with a seed of its own.
    pub fn successor(&self, start: &Start) -> Self {
        self.successor_under(&self.board().rule, self.board().edges, start)
    }

    fn successor_under(&self, rule: &LeniaRule, edges: Edges, start: &Start) -> Self {
        let room = Room { screenful: self.screenful, sides: None };
        let mut world =
            Self::new(rule, edges, room, start, self.rng().random(), self.policy.clone());
        world.now.state.provenance.is_drawn_on = *start == Start::Empty;
        world
    }

    /// Carries the cells over to other edges, or to a slightly changed rule. Creatures would not
    /// live under another `R` or another species's rule, so such a change starts a new world unless
    /// the cells are a pattern.
    pub fn convert(&mut self, rule: &LeniaRule, edges: Edges) {
        let own = &self.board().rule;
        let is_tweak = rule.radius == own.radius
            && (rule.is_same_species(own)
                || rule.distance(own) < 0.2
                || !Candidates::new(rule).is_known());
        let fits = rule.grid.is_none_or(|it| it.size == self.size());
        if !(fits && (is_tweak || self.is_pattern())) {
            *self = self.successor_under(rule, edges, &self.policy.later_start());
            return;
        }
        self.stepper = Stepper::new(rule);
        self.candidates = Candidates::new(rule);
        self.now.shown.edges = rule.grid.map_or(edges, |it| it.edges);
        self.now.shown.rule = rule.clone();
        self.now.trial = None;
    }

    /// Grows the board round its centre until it is at least this large.
    pub fn cover(&mut self, size: Size) {
        let size = size.covering(self.size());
        if self.board().rule.grid.is_some() {
            return;
        }
        let fades = self.now.fades.iter_mut().map(|it| &mut it.values);
        for values in fades.chain([&mut self.now.living, &mut self.now.shown.values]) {
            let own = std::mem::replace(values, Values::empty(size));
            values.overlay(&own, size.middle(), None);
        }
    }
}

impl AnyWorld for LeniaWorld {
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
        let LeniaSnapshot { shown, living, fades, state, .. } = &mut self.now;
        self.stepper.step(living, shown.edges);
        let may_spread = !fades.is_empty()
            && (shown.values.covered() as f64) < MOST_COVERED * living.size().area() as f64;
        for fade in fades.iter_mut() {
            fade.age = fade.age.saturating_add(1);
            if may_spread && fade.kind != FadeKind::Held {
                self.stepper.step(&mut fade.values, shown.edges);
            }
        }
        for fade in fades.extract_if(.., |it| it.age >= FADE_STEPS) {
            if fade.kind != FadeKind::Leaving {
                living.overlay(&fade.values, living.size().middle(), None);
            }
        }
        // Wrap round before the number is too high to load from a saved board.
        shown.generation = shown.generation % limits::GENERATION + 1;
        if state.provenance.is_pattern && living.covered() == 0 {
            state.provenance.is_pattern = false;
        }
        let has_free_water = shown.rule.least_growing_potential() > 0.0;
        if self.policy.enabled && has_free_water && !self.is_pattern() && !self.is_drawn_on() {
            self.tend();
        }
        self.now.state.turnover = self.now.compose();
        Outcome::Continued
    }

    fn stats(&self) -> Stats {
        let LeniaState { launches, turnover, .. } = self.now.state;
        Stats {
            generation: self.board().generation,
            population: self.board().population(),
            births: turnover.gained.into(),
            deaths: turnover.lost.into(),
            launches,
        }
    }

    fn activity(&self) -> f64 {
        f64::from(self.now.state.turnover.changed) / self.size().area() as f64
    }

    fn dab(&self, is_erasing: bool) -> Vec<(Point, u8)> {
        let rule = &self.board().rule;
        let radius = PENCIL.0 * rule.radius as f32;
        let peak = (PENCIL.1 * rule.mean as f32).min(1.0);
        let cell = |cell: Point| {
            let within = 1.0 - (cell.x * cell.x + cell.y * cell.y) as f32 / (radius * radius);
            let state = (peak * (1.5 * within).min(1.0) * f32::from(FULL)).ceil() as u8;
            (within > 0.0).then_some((cell, if is_erasing { 0 } else { state }))
        };
        Rect::from(Size::new(1, 1)).grown(radius as i64).points().filter_map(cell).collect()
    }

    /// Painting never lowers a cell's value, except that a state of 0 empties the cell.
    fn paint(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        let torus = self.board().grid().torus();
        let LeniaSnapshot { living, fades, .. } = &mut self.now;
        for (cell, state) in cells.map(|(cell, state)| (cell.wrapped_on(torus), state)) {
            if state == 0 {
                for fade in fades.iter_mut() {
                    fade.values.set(cell, 0.0);
                }
            }
            if state == 0 || f32::from(state) > living.get(cell) * f32::from(FULL) {
                living.set_state(cell, state);
            }
        }
        self.now.state.provenance.is_drawn_on = true;
        self.now.compose();
    }

    fn resume_launches(&mut self) {
        self.now.state.provenance.is_drawn_on = false;
    }

    fn generation(&self) -> u64 {
        self.board().generation
    }

    fn topology(&self) -> Topology {
        Topology::Finite(self.board().edges)
    }

    fn shape(&self) -> Shape {
        Shape { grid: Some(self.board().grid()), seed: Some(self.seed()), ..Shape::default() }
    }

    fn weight(&self) -> usize {
        let reach = self.board().rule.radius.max(16) as usize;
        self.size().area().max(1 << 14).saturating_mul(reach * reach)
    }

    fn bulk(&self) -> usize {
        3 * size_of_val(self.board().values.cells())
    }

    fn apply_settings(&mut self, _: &BoardSettings, new: &BoardSettings, _: Room) {
        if let AnyRule::Lenia(rule) = &new.rule {
            self.convert(rule, new.finite_edges());
        }
    }

    fn grow(&mut self, sides: Sides) -> Result<bool, String> {
        self.cover(limits::shown_lenia_board(sides.flat()?.covering(self.size()))?);
        Ok(false)
    }

    /// The board keeps its size, since the view scales it to any screen.
    fn fit(&mut self, screenful: Size, _: Vec<Rect>) {
        self.screenful = screenful;
    }
}
