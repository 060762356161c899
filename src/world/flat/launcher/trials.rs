//! Tries launches on a copy of a quiet region, and keeps the one that brings most to life.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::ships::Flight;
use crate::automata::engine::{Bits, Board, Run, Universe};
use crate::base::geometry::{Edges, Point, Rect, Size};
use crate::world::flat::activity::{LONE_GLIDER, SPAN};
use crate::world::random::Rng;

/// A region and a margin round it, in whole blocks.
const TRIAL_SIZE: Size = Size::new(192, 128);
/// The generations that the trials for one launch may take in all. Counting these, and not
/// time, keeps the outcome the same on every machine.
const BUDGET: u32 = 3_600;
/// A trial is judged every this many generations, and ended once it has burnt out.
const INTERVAL: u32 = 30;
const INTERVALS: u32 = 12;
/// The acts in which a ship may still be on its way.
const FLIGHT_INTERVALS: u32 = 2;
/// Free cells round whatever is launched. Two would do if the neighbours kept still.
const CLEARANCE: i64 = 3;

/// Cells to bring to life.
#[derive(Clone, Default)]
pub struct Launch {
    pub cells: Vec<Point>,
    /// How many ships or sparks they make.
    pub count: u64,
}

#[derive(Clone)]
pub struct TrialBoard {
    /// Where the stage's corner lies in the universe.
    corner: Point,
    background: Board,
    trial: Board,
    earlier: Bits,
    candidate: Launch,
    best: Launch,
}

impl TrialBoard {
    pub fn new(universe: &Universe) -> Self {
        let (size, edges) = match universe.grid() {
            // A small board is its own stage, with its own edges.
            Some(grid) if !Rect::from(grid.size).encloses(TRIAL_SIZE.into()) => {
                (Rect::from(grid.size).intersection(TRIAL_SIZE.into()).size(), grid.edges)
            }
            _ => (TRIAL_SIZE, Edges::Dead),
        };
        let background = Board::empty(size, edges, universe.rule());
        let launch = || Launch { cells: Vec::with_capacity(64), count: 0 };
        Self {
            corner: Point::ORIGIN,
            trial: background.clone(),
            background,
            earlier: Bits::new(size),
            candidate: launch(),
            best: launch(),
        }
    }

    /// Copies the surroundings of `region`, and returns where on the stage the region lies.
    fn set(&mut self, universe: &Universe, region: Rect) -> Rect {
        let size = self.background.size();
        self.corner = region.centre() - size.middle();
        if let Some(grid) = universe.grid().filter(|grid| grid.edges == Edges::Dead) {
            // Where the board ends, the stage must end too.
            self.corner.x = self.corner.x.clamp(0, (grid.size.width - size.width).into());
            self.corner.y = self.corner.y.clamp(0, (grid.size.height - size.height).into());
        }
        for (layer, bits) in self.background.layers_mut().iter_mut().enumerate() {
            universe.copy_to(layer, self.corner, bits);
        }
        self.background.set_generation(universe.generation());
        region.moved(Point::ORIGIN - self.corner).intersection(size.into())
    }

    /// The best launch for `region`, if any catches fire. With no `flights`, it tries sparks.
    pub fn best_launch(
        &mut self,
        universe: &Universe,
        region: Rect,
        flights: &[Flight],
        rng: &mut Rng,
    ) -> Option<&Launch> {
        let region = self.set(universe, region);
        let (mut spent, mut best_score) = (0, 0);
        // A spark needs no aim, so a few trials find as good a one as many.
        let budget = if flights.is_empty() { BUDGET / 6 } else { BUDGET };
        while spent < budget {
            spent += 2;
            self.candidate.cells.clear();
            self.candidate.count = 0;
            let placed = match flights {
                [] => self.propose_spark(region, rng),
                _ => self.propose_ships(region, flights, rng),
            };
            if placed.is_some() {
                let score = self.score_trial(region, &mut spent) / self.candidate.count;
                if score > best_score {
                    best_score = score;
                    std::mem::swap(&mut self.best, &mut self.candidate);
                }
            }
        }
        self.best.cells.iter_mut().for_each(|cell| *cell = *cell + self.corner);
        (best_score > 0).then_some(&self.best)
    }

    /// One ship anywhere on empty cells in `region`, with no trial.
    pub fn random_launch(
        &mut self,
        universe: &Universe,
        region: Rect,
        flights: &[Flight],
        rng: &mut Rng,
    ) -> Option<&Launch> {
        let region = self.set(universe, region);
        self.candidate.cells.clear();
        self.candidate.count = 0;
        (0..64).find_map(|_| match flights.choose(rng) {
            Some(flight) => self.add(flight.cells.iter().copied(), anywhere(region, rng)),
            None => self.propose_spark(region, rng),
        })?;
        self.candidate.cells.iter_mut().for_each(|cell| *cell = *cell + self.corner);
        Some(&self.candidate)
    }

    /// A ship aimed at some debris or, where there is little of that, two aimed at each other.
    fn propose_ships(&mut self, region: Rect, flights: &[Flight], rng: &mut Rng) -> Option<()> {
        let shortest = region.width().min(region.height());
        let inner = region.grown(-shortest / 8);
        let alive = self.background.alive();
        let debris = (0..200).map(|_| anywhere(inner, rng)).find(|&point| alive.get(point));
        let debris = debris.filter(|_| rng.random_ratio(7, 8));
        let target = debris.unwrap_or_else(|| anywhere(inner, rng));
        let distance = rng.random_range(6..=11).min(shortest / 3);
        for _ in 0..if debris.is_some() { 1 } else { 2 } {
            let flight = flights.choose(rng)?;
            let aim = anywhere(Rect::around(target, Size::new(5, 5)), rng);
            self.add(flight.cells.iter().copied(), aim - flight.heading.times(distance))?;
        }
        Some(())
    }

    /// A few random cells, for rules in which no ship flies.
    fn propose_spark(&mut self, region: Rect, rng: &mut Rng) -> Option<()> {
        let side = rng.random_range(3..=7);
        let noise: u64 = rng.random();
        let square = Rect::around(Point::ORIGIN, Size::new(side, side)).points().zip(0..49);
        let cells = square.filter(|(_, bit)| noise >> bit & 1 == 1).map(|(cell, _)| cell);
        self.add(cells, anywhere(region, rng))
    }

    /// Adds cells to the candidate, if they land on empty cells.
    fn add(&mut self, cells: impl Iterator<Item = Point>, centre: Point) -> Option<()> {
        let before = self.candidate.cells.len();
        self.candidate.cells.extend(cells.map(|cell| cell + centre));
        let (others, added) = self.candidate.cells.split_at(before);
        let area =
            added.iter().fold(Rect::default(), |area, &it| area.union(Run::cell(it, 1).area()));
        let free = !area.is_empty()
            && Rect::from(self.background.size()).encloses(area)
            && self.background.alive().count(area.grown(CLEARANCE)) == 0
            && !others.iter().any(|&other| area.grown(2).contains(other));
        if !free {
            self.candidate.cells.truncate(before);
        }
        free.then(|| self.candidate.count += 1)
    }

    /// Runs the candidate, and sums the activity in `region` for as long as it lasts.
    fn score_trial(&mut self, region: Rect, spent: &mut u32) -> u64 {
        self.trial.copy_from(&self.background);
        self.candidate.cells.iter().for_each(|&cell| self.trial.paint(Run::cell(cell, 1)));
        let mut score = 0;
        for interval in 1..=INTERVALS {
            (SPAN as u32..INTERVAL).for_each(|_| self.trial.step());
            self.earlier.copy_from(self.trial.alive());
            (0..SPAN).for_each(|_| self.trial.step());
            *spent += INTERVAL;
            let activity = self.trial.alive().differences(&self.earlier, region);
            if activity == 0 || interval >= FLIGHT_INTERVALS && activity <= 2 * LONE_GLIDER {
                break;
            }
            if interval >= FLIGHT_INTERVALS {
                score += activity;
            }
        }
        score
    }
}

pub fn anywhere(area: Rect, rng: &mut Rng) -> Point {
    Point::new(rng.random_range(area.left..area.right), rng.random_range(area.top..area.bottom))
}
