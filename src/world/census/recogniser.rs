//! Identifies the objects in a group of cells by running the group alone.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::object::{Form, Object};
use super::separation::{Groups, Phase, reading_order};
use crate::automata::engine::{Cells, Plane, Run};
use crate::automata::rule::{Rule, Table};
use crate::base::geometry::{Point, Rect};

/// Rough costs in nanoseconds: to step a tile, to look up a cell, and to assign a cell to a group.
const TILE_COST: u64 = 300;
const CELL_COST: u64 = 40;
const SEPARATION_COST: u64 = 300;

/// Limits on running a group of cells: the generations, and the population summed over all of them.
#[derive(Clone, Copy)]
pub struct Limit {
    pub generations: u32,
    pub cells: usize,
}

pub struct Recogniser {
    plane: Plane,
    tables: [Table; 2],
    /// A cache of the objects in each shape, with the shape's first cell at (0, 0) in generation 0.
    pub(super) known: FxHashMap<Phase, Vec<Object>>,
    /// The estimated nanoseconds of work since the census last read and reset this field.
    pub(super) cost: u64,
}

impl Recogniser {
    /// Fails if the rule has over two states, or is not the same in all directions.
    pub fn new(rule: &Rule) -> Result<Self, String> {
        let refuse = |reason| Err(format!("there is no census under {}: {reason}", rule.name()));
        if rule.states() > 2 {
            return refuse("it has more than two states");
        }
        let tables = rule.phases();
        if !tables[0].is_isotropic() {
            return refuse(match rule.is_hexagonal() {
                true => "its cells are hexagons, and a census is of squares",
                false => "it is not the same in all directions",
            });
        }
        Ok(Self { plane: Plane::new(rule), tables, known: FxHashMap::default(), cost: 0 })
    }

    /// The generations between comparable phases: 2 under a B0 rule whose odd generations are
    /// inverted, and otherwise 1.
    pub(super) fn stride(&self) -> u32 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    /// The objects that `cells` consist of, if the cells repeat as a whole. Sorts `cells`.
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

    /// Recognises `cells` as part of a larger object, such as a ship with sparks (short-lived
    /// cells) that trail too far behind to be among `cells`.
    pub(super) fn complete(
        &mut self,
        cells: &Phase,
        generation: u64,
        limit: Limit,
        is_alive: impl Fn(Point) -> bool,
    ) -> Option<Vec<Object>> {
        let offset = self.start(cells);
        let mut total = 0;
        for _ in 0..limit.generations {
            total += self.step();
            if total > limit.cells {
                return None;
            }
        }
        self.trace(cells, self.cells(offset), generation, limit, is_alive)
    }

    /// Finds objects among cells that do not repeat as a whole. Cells outside `room` are killed, as
    /// by dead edges.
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

    /// Recognises objects in the `last` generation, then checks that they account for all cells of
    /// the `first`. It works backward because a cell that dies at once has no link to its object,
    /// whereas every cell of the last generation has parents.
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

    /// Runs `first` and returns each generation's cells, or `None` if they exceed `limit.cells`.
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

    /// Clears the plane and puts `cells` in the middle of a tile. Returns the offset added to them.
    fn start(&mut self, cells: &Phase) -> Point {
        let offset = Point::new(32, 32) - cells[cells.len() / 2];
        self.plane.clear();
        for &cell in cells {
            self.plane.paint(Run::cell(cell + offset, 1));
        }
        offset
    }

    /// Steps the plane, and returns its population.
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
