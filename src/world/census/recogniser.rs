//! Tells what cells are by running them alone.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::object::{Form, Object};
use super::separation::{Groups, Phase, reading_order};
use crate::automata::engine::{Cells, Plane, Run};
use crate::automata::rule::{Rule, Table};
use crate::base::geometry::{Point, Rect};

/// Roughly the nanoseconds that it takes to step a tile, to look a cell up, and to separate one.
const TILE_COST: u64 = 300;
const CELL_COST: u64 = 40;
const SEPARATION_COST: u64 = 300;

/// How far cells are run: for so many generations, with so many cells in all of those together.
#[derive(Clone, Copy)]
pub struct Limit {
    pub generations: u32,
    pub cells: usize,
}

pub struct Recogniser {
    plane: Plane,
    tables: [Table; 2],
    /// The objects that cells make, with the first cell at the origin in generation 0.
    known: FxHashMap<Phase, Vec<Object>>,
    cost: u64,
}

impl Recogniser {
    /// The error says why a rule has no census.
    pub fn new(rule: &Rule) -> Result<Self, String> {
        let refuse = |reason| Err(format!("there is no census under {}: {reason}", rule.name()));
        if rule.states() > 2 {
            return refuse("it has more than two states");
        }
        if !rule.phases()[0].is_isotropic() {
            return refuse(match rule.is_hexagonal() {
                true => "its cells are hexagons, and a census is of squares",
                false => "it is not the same in all directions",
            });
        }
        Ok(Self {
            plane: Plane::new(rule),
            tables: rule.phases(),
            known: FxHashMap::default(),
            cost: 0,
        })
    }

    /// 2 if the background strobes, as it does with B0, so that odd generations are inverted.
    pub(super) fn stride(&self) -> u32 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    pub(super) fn forget(&mut self) {
        self.known.clear();
    }

    /// Roughly the nanoseconds spent since the last call.
    pub(super) fn take_cost(&mut self) -> u64 {
        std::mem::take(&mut self.cost)
    }

    /// The objects that cells make, if together they repeat. It sorts the cells.
    pub(super) fn recognise(
        &mut self,
        cells: &mut [Point],
        generation: u64,
        limit: Limit,
    ) -> Option<Vec<Object>> {
        cells.sort_unstable_by_key(reading_order);
        self.cost += cells.len() as u64 * CELL_COST;
        let first = *cells.first()?;
        let shape: Phase = cells.iter().map(|&cell| cell - first).collect();
        let objects = match self.known.get(&shape) {
            Some(objects) => objects,
            None => {
                let objects = self.objects_of(&shape, limit)?;
                self.known.entry(shape).or_insert(objects)
            }
        };
        let is_in_time = objects.iter().all(|it| it.period() <= limit.generations);
        is_in_time.then(|| objects.iter().map(|it| it.moved(first, generation)).collect())
    }

    fn objects_of(&mut self, shape: &Phase, limit: Limit) -> Option<Vec<Object>> {
        let period = self.period_of(shape, limit)?;
        let phases = self.run(shape, Limit { generations: period, ..limit }, Rect::EVERYWHERE)?;
        let mut groups = self.separate(&phases, true).split(&phases, 0);
        if groups.len() == 1 {
            let form = Arc::new(Form::new(phases, self.stride() as usize));
            return Some(vec![Object::new(form, Point::ORIGIN, 0)]);
        }
        let parts = groups.iter_mut().map(|(_, cells)| self.recognise(cells, 0, limit));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    }

    /// The objects that cells make together with sparks that lie too far behind to be among them.
    pub(super) fn complete(
        &mut self,
        cells: &Phase,
        generation: u64,
        limit: Limit,
        is_alive: impl Fn(Point) -> bool,
    ) -> Option<Vec<Object>> {
        let offset = self.start(cells);
        let mut total = 0;
        let is_within_limit = (0..limit.generations).all(|_| {
            total += self.step();
            total <= limit.cells
        });
        let last = is_within_limit.then(|| self.cells(offset))?;
        self.trace(cells, last, generation, limit, is_alive)
    }

    /// The objects among cells that do not repeat together. Nothing lives outside `room`.
    pub(super) fn search(
        &mut self,
        cells: &Phase,
        generation: u64,
        limit: Limit,
        room: Rect,
        is_alive: impl Fn(Point) -> bool,
    ) -> Vec<Object> {
        let Some(phases) = self.run(cells, limit, room) else { return Vec::new() };
        let mut groups = self.separate(&phases, false);
        let firsts: FxHashMap<u32, Phase> = groups.split(&phases, 0).into_iter().collect();
        let trace =
            |(group, last)| self.trace(firsts.get(&group)?, last, generation, limit, &is_alive);
        groups.split(&phases, phases.len() - 1).into_iter().filter_map(trace).flatten().collect()
    }

    /// A spark that dies at once has no link to its object. But the `last` generation's cells all
    /// have parents, so objects are recognised there, and traced back to account for the `first`.
    fn trace(
        &mut self,
        first: &Phase,
        mut last: Phase,
        generation: u64,
        limit: Limit,
        is_alive: impl Fn(Point) -> bool,
    ) -> Option<Vec<Object>> {
        let found = self.recognise(&mut last, generation + u64::from(limit.generations), limit)?;
        let traced: FxHashSet<Point> =
            found.iter().flat_map(|it| it.cells_at(generation)).collect();
        let explains = first.iter().all(|cell| traced.contains(cell));
        (explains && traced.into_iter().all(is_alive)).then_some(found)
    }

    fn separate(&mut self, phases: &[Phase], repeats: bool) -> Groups {
        self.cost += phases.iter().map(Vec::len).sum::<usize>() as u64 * SEPARATION_COST;
        Groups::of(phases, &self.tables, repeats)
    }

    fn period_of(&mut self, shape: &Phase, limit: Limit) -> Option<u32> {
        let offset = self.start(shape);
        let mut cells = shape.len();
        for generation in 1..=limit.generations {
            let population = self.step();
            cells += population;
            if population == 0 || cells > limit.cells {
                return None;
            }
            if population == shape.len() && generation.is_multiple_of(self.stride()) {
                let now = self.cells(offset);
                if now.iter().map(|&cell| cell - now[0]).eq(shape.iter().copied()) {
                    return Some(generation);
                }
            }
        }
        None
    }

    /// All generations from the first to the limit, unless they have too many cells.
    fn run(&mut self, first: &Phase, limit: Limit, room: Rect) -> Option<Vec<Phase>> {
        let offset = self.start(first);
        let mut cells = first.len();
        let mut phases = vec![first.clone()];
        for _ in 0..limit.generations {
            cells += self.step();
            if cells > limit.cells {
                return None;
            }
            let mut phase = self.cells(offset);
            for outside in phase.extract_if(.., |cell| !room.contains(*cell)) {
                self.plane.paint(Run::cell(outside + offset, 0));
            }
            phases.push(phase);
        }
        Some(phases)
    }

    /// Puts cells on the plane, in the middle of a tile. Returns how far they were moved for that.
    fn start(&mut self, cells: &Phase) -> Point {
        let offset = Point::new(32, 32) - cells[cells.len() / 2];
        self.plane.clear();
        for &cell in cells.iter() {
            self.plane.paint(Run::cell(cell + offset, 1));
        }
        offset
    }

    /// Returns the population.
    fn step(&mut self) -> usize {
        self.plane.step();
        self.cost += self.plane.load() as u64 * TILE_COST;
        self.plane.population() as usize
    }

    fn cells(&self, offset: Point) -> Phase {
        let mut cells = Phase::new();
        self.plane.each_run(&mut |run| cells.extend(run.area().points().map(|it| it - offset)));
        cells
    }
}
