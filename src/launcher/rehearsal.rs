//! Tries launches on a copy of a quiet region, and keeps the one that brings most to life.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Dice;
use super::ships::Flight;
use crate::activity::{LONE_GLIDER, SPAN};
use crate::engine::{Bits, Board, Run, Universe};
use crate::geometry::{Edges, Point, Rect, Size};

/// A region and a margin round it, in whole blocks.
const STAGE: Size = Size::new(192, 128);
/// The generations that one rehearsal may spend on all its trials. Counting these, and not
/// time, keeps the outcome the same on every machine.
const BUDGET: u32 = 3_600;
/// A trial is judged every this many generations, and ended once it has burnt out.
const ACT: u32 = 30;
const ACTS: u32 = 12;
/// The acts in which a ship may still be on its way.
const FLYING_ACTS: u32 = 2;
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
pub struct Stage {
    /// Where the stage's corner lies in the universe.
    corner: Point,
    scene: Board,
    trial: Board,
    earlier: Bits,
    candidate: Launch,
    best: Launch,
}

impl Stage {
    pub fn new(universe: &Universe) -> Self {
        let (size, edges) = match universe.grid() {
            // A small board is its own stage, with its own edges.
            Some(grid) if !Rect::from(grid.size).encloses(STAGE.into()) => {
                (Rect::from(grid.size).intersection(STAGE.into()).size(), grid.edges)
            }
            _ => (STAGE, Edges::Dead),
        };
        let scene = Board::empty(size, edges, universe.rule());
        let launch = || Launch { cells: Vec::with_capacity(64), count: 0 };
        Self {
            corner: Point::ORIGIN,
            trial: scene.clone(),
            scene,
            earlier: Bits::new(size),
            candidate: launch(),
            best: launch(),
        }
    }

    /// Copies the surroundings of `region`, and returns where on the stage the region lies.
    fn set(&mut self, universe: &Universe, region: Rect) -> Rect {
        let size = self.scene.size();
        self.corner = region.centre() - size.middle();
        if let Some(grid) = universe.grid().filter(|grid| grid.edges == Edges::Dead) {
            // Where the board ends, the stage must end too.
            self.corner.x = self.corner.x.clamp(0, (grid.size.width - size.width).into());
            self.corner.y = self.corner.y.clamp(0, (grid.size.height - size.height).into());
        }
        for (layer, bits) in self.scene.layers_mut().iter_mut().enumerate() {
            universe.copy_to(layer, self.corner, bits);
        }
        self.scene.set_generation(universe.generation());
        region.moved(Point::ORIGIN - self.corner).intersection(size.into())
    }

    /// The best launch for `region`, if any catches fire. With no `flights`, it tries sparks.
    pub fn rehearse(
        &mut self,
        universe: &Universe,
        region: Rect,
        flights: &[Flight],
        dice: &mut Dice,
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
                [] => self.propose_spark(region, dice),
                _ => self.propose_ships(region, flights, dice),
            };
            if placed.is_some() {
                let score = self.perform(region, &mut spent) / self.candidate.count;
                if score > best_score {
                    best_score = score;
                    std::mem::swap(&mut self.best, &mut self.candidate);
                }
            }
        }
        self.best.cells.iter_mut().for_each(|cell| *cell = *cell + self.corner);
        (best_score > 0).then_some(&self.best)
    }

    /// One ship anywhere on free ground in `region`, unrehearsed.
    pub fn improvise(
        &mut self,
        universe: &Universe,
        region: Rect,
        flights: &[Flight],
        dice: &mut Dice,
    ) -> Option<&Launch> {
        let region = self.set(universe, region);
        self.candidate.cells.clear();
        self.candidate.count = 0;
        (0..64).find_map(|_| match flights.choose(dice) {
            Some(flight) => self.add(flight.cells.iter().copied(), anywhere(region, dice)),
            None => self.propose_spark(region, dice),
        })?;
        self.candidate.cells.iter_mut().for_each(|cell| *cell = *cell + self.corner);
        Some(&self.candidate)
    }

    /// A ship aimed at some debris or, where there is little of that, two aimed at each other.
    fn propose_ships(&mut self, region: Rect, flights: &[Flight], dice: &mut Dice) -> Option<()> {
        let shortest = region.width().min(region.height());
        let inner = region.grown(-shortest / 8);
        let alive = self.scene.alive();
        let debris = (0..200).map(|_| anywhere(inner, dice)).find(|&point| alive.get(point));
        let debris = debris.filter(|_| dice.random_ratio(7, 8));
        let target = debris.unwrap_or_else(|| anywhere(inner, dice));
        let distance = dice.random_range(6..=11).min(shortest / 3);
        for _ in 0..if debris.is_some() { 1 } else { 2 } {
            let flight = flights.choose(dice)?;
            let aim = anywhere(Rect::around(target, Size::new(5, 5)), dice);
            self.add(flight.cells.iter().copied(), aim - flight.heading.times(distance))?;
        }
        Some(())
    }

    /// A few random cells, for rules in which no ship flies.
    fn propose_spark(&mut self, region: Rect, dice: &mut Dice) -> Option<()> {
        let side = dice.random_range(3..=7);
        let noise: u64 = dice.random();
        let square = Rect::around(Point::ORIGIN, Size::new(side, side)).points().zip(0..49);
        let cells = square.filter(|(_, bit)| noise >> bit & 1 == 1).map(|(cell, _)| cell);
        self.add(cells, anywhere(region, dice))
    }

    /// Adds cells to the candidate, if they land on free ground.
    fn add(&mut self, cells: impl Iterator<Item = Point>, centre: Point) -> Option<()> {
        let before = self.candidate.cells.len();
        self.candidate.cells.extend(cells.map(|cell| cell + centre));
        let (others, added) = self.candidate.cells.split_at(before);
        let area =
            added.iter().fold(Rect::default(), |area, &it| area.union(Run::cell(it, 1).area()));
        let free = !area.is_empty()
            && Rect::from(self.scene.size()).encloses(area)
            && self.scene.alive().count(area.grown(CLEARANCE)) == 0
            && !others.iter().any(|&other| area.grown(2).contains(other));
        if !free {
            self.candidate.cells.truncate(before);
        }
        free.then(|| self.candidate.count += 1)
    }

    /// Runs the candidate, and sums the activity in `region` for as long as it lasts.
    fn perform(&mut self, region: Rect, spent: &mut u32) -> u64 {
        self.trial.copy_from(&self.scene);
        self.candidate.cells.iter().for_each(|&cell| self.trial.paint(Run::cell(cell, 1)));
        let mut score = 0;
        for act in 1..=ACTS {
            (SPAN as u32..ACT).for_each(|_| self.trial.step());
            self.earlier.copy_from(self.trial.alive());
            (0..SPAN).for_each(|_| self.trial.step());
            *spent += ACT;
            let activity = self.trial.alive().differences(&self.earlier, region);
            if activity == 0 || act >= FLYING_ACTS && activity <= 2 * LONE_GLIDER {
                break;
            }
            if act >= FLYING_ACTS {
                score += activity;
            }
        }
        score
    }
}

pub fn anywhere(area: Rect, dice: &mut Dice) -> Point {
    Point::new(dice.random_range(area.left..area.right), dice.random_range(area.top..area.bottom))
}
