//! Tries launches on a copy of a quiet region, and keeps the one that causes the most activity. A
//! *launch* adds ships or a *patch* of random cells; *activity* is the number of cells that change.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::ships::Flight;
use crate::automata::engine::{Bits, Board, Run, Universe};
use crate::base::geometry::{Edges, Point, Rect, Size};
use crate::world::flat::activity::{LONE_GLIDER, SPAN};
use crate::world::flat::crowding::{self, CROWDED};
use crate::world::flat::patch::Patch;
use crate::world::interface::Course;
use crate::world::random::Rng;

/// The size of the trial board: a region and a margin round it, in whole blocks.
const TRIAL_SIZE: Size = Size::new(192, 128);
/// The total generations that the trials for one launch may take. Counting generations, and not
/// time, keeps the outcome the same on every machine.
const BUDGET: usize = 3_600;
/// A trial is scored every `INTERVAL` generations, at most `INTERVALS` times, and ends early once
/// its activity dies down.
const INTERVAL: u32 = 30;
const INTERVALS: u32 = 12;
/// The number of intervals in which a ship may still be on its way to its target.
const FLIGHT_INTERVALS: u32 = 2;
/// The empty margin, in cells, round a launched ship. Two would do if nearby cells kept still.
const CLEARANCE: i64 = 3;
/// The number of patches tried, and the generations between successive samples of each. Most
/// oscillators repeat in 24 generations, and so score nothing. The early samples rank the patches
/// when none lasts.
const PATCHES: usize = 10;
const PATCH_SAMPLES: [u64; 7] = [4, 8, 12, 24, 24, 24, 24];
const LARGEST_PATCH: i64 = 22;

/// Cells to bring to life.
#[derive(Default)]
pub struct Launch {
    pub cells: Vec<Point>,
    /// The number of ships or patches that the cells form.
    pub count: u64,
    /// The course of the first ship.
    pub course: Option<Course>,
}

impl Launch {
    fn clear(&mut self) {
        self.cells.clear();
        self.count = 0;
        self.course = None;
    }
}

pub struct TrialBoard {
    /// The position of the trial board's corner in the universe.
    corner: Point,
    background: Board,
    trial: Board,
    earlier: Bits,
    candidate: Launch,
    /// The launch that the last search found.
    pub best: Launch,
}

impl TrialBoard {
    pub fn new(universe: &Universe) -> Self {
        let (size, edges) = match universe.grid() {
            // A board smaller than `TRIAL_SIZE` is tried at its own size, with its own edges.
            Some(grid) if !Rect::from(grid.size).encloses(TRIAL_SIZE.into()) => {
                (Rect::from(grid.size).intersection(TRIAL_SIZE.into()).size(), grid.edges)
            }
            _ => (TRIAL_SIZE, Edges::Dead),
        };
        let background = Board::empty(size, edges, universe.rule());
        let launch = |cells| Launch { cells: Vec::with_capacity(cells), ..Launch::default() };
        Self {
            corner: Point::ORIGIN,
            trial: background.clone(),
            background,
            earlier: Bits::new(size),
            candidate: launch(64),
            best: launch(4 * LARGEST_PATCH.pow(2) as usize),
        }
    }

    /// Copies the surroundings of `region` to the trial board, and returns the region in that
    /// board's coordinates, which the `find_` methods take.
    pub fn load(&mut self, universe: &Universe, region: Rect) -> Rect {
        let size = self.background.size();
        self.corner = region.centre() - size.middle();
        if let Some(grid) = universe.grid().filter(|grid| grid.edges == Edges::Dead) {
            // The trial board must not reach beyond the real board's dead edges.
            self.corner.x = self.corner.x.clamp(0, (grid.size.width - size.width).into());
            self.corner.y = self.corner.y.clamp(0, (grid.size.height - size.height).into());
        }
        for (layer, bits) in self.background.layers_mut().iter_mut().enumerate() {
            universe.copy_to(layer, self.corner, bits);
        }
        self.background.set_generation(universe.generation());
        region.moved(Point::ORIGIN - self.corner).intersection(size.into())
    }

    fn keep_candidate(&mut self) {
        self.best.cells.clear();
        self.best.cells.extend(self.candidate.cells.iter().map(|&cell| cell + self.corner));
        self.best.count = self.candidate.count;
        self.best.course = self.candidate.course.map(|it| it.moved(self.corner));
    }

    /// Searches for the ships that cause the most activity in `region`, and stores them in `best`.
    /// Returns false if none causes any.
    pub fn find_ships(&mut self, region: Rect, flights: &[Flight], rng: &mut Rng) -> bool {
        let mut spent = 0;
        let mut best_score = 0;
        while spent < self.affordable(BUDGET) as u32 {
            spent += 2;
            self.candidate.clear();
            if self.propose_ships(region, flights, rng).is_some() {
                let score = self.score_trial(region, &mut spent) / self.candidate.count;
                if score > best_score {
                    best_score = score;
                    self.keep_candidate();
                }
            }
        }
        best_score > 0
    }

    /// Finds room in `region` for one ship, without a trial. Returns whether it found any.
    pub fn find_anywhere(&mut self, region: Rect, flights: &[Flight], rng: &mut Rng) -> bool {
        self.candidate.clear();
        let found = (0..64).find_map(|_| self.add(flights.choose(rng)?, anywhere(region, rng)));
        self.keep_candidate();
        found.is_some()
    }

    /// Searches for the patch that causes the most activity in `region` for its size, and stores it
    /// in `best`. Returns false if none adds any activity.
    pub fn find_patch(&mut self, region: Rect, rng: &mut Rng) -> bool {
        let shortest = region.width().min(region.height());
        let largest = (shortest / 3).clamp(2, LARGEST_PATCH);
        // Activity that would happen without a patch is subtracted from each score.
        let usual = self.score_patch(std::iter::empty(), region);
        let mut best_score = 0;
        for _ in 0..self.affordable(PATCHES) {
            let patch = Patch::random(2..=largest, rng);
            let centre = anywhere(region.grown(-shortest / 6), rng);
            let score = self.score_patch(patch.cells(centre), region).saturating_sub(usual);
            if for_its_size(score, patch) > best_score {
                best_score = for_its_size(score, patch);
                self.best.clear();
                self.best.cells.extend(patch.cells(centre + self.corner));
                self.best.count = 1;
            }
        }
        best_score > 0
    }

    /// The proposed patch that causes the most activity for its size, on an empty board.
    pub fn best_start(
        &mut self,
        generation: u64,
        mut propose: impl FnMut(&mut Rng) -> Patch,
        rng: &mut Rng,
    ) -> Patch {
        self.background.set_generation(generation);
        let all = Rect::from(self.background.size());
        let patches = [(); 2 * PATCHES].map(|()| propose(rng));
        let tried = patches.into_iter().take(self.affordable(2 * PATCHES));
        let score =
            |&patch: &Patch| for_its_size(self.score_patch(patch.cells(all.centre()), all), patch);
        tried.max_by_key(score).unwrap_or(patches[0])
    }

    /// Runs the loaded cells plus `cells`. Sums the activity in `region`, skipping the first
    /// sample.
    fn score_patch(&mut self, cells: impl Iterator<Item = Point>, region: Rect) -> u64 {
        self.trial.copy_from(&self.background);
        for cell in cells {
            self.trial.paint(Run::cell(cell, 1));
        }
        let mut score = 0;
        for (sample, generations) in PATCH_SAMPLES.into_iter().enumerate() {
            match self.trial.change_in(generations as usize, region, &mut self.earlier) {
                0 => break,
                activity if sample > 0 => score += activity * generations,
                _ => {}
            }
        }
        score
    }

    /// Scales down a `count` of trials or generations for rules that are slower to run than Life.
    fn affordable(&self, count: usize) -> usize {
        count.div_ceil(self.trial.effort().min(4))
    }

    /// Whether the middle of `area` will stay crowded, unlike a soup that thins out.
    pub fn stays_crowded(&mut self, universe: &Universe, area: Rect) -> bool {
        self.load(universe, area);
        self.trial.copy_from(&self.background);
        let all = Rect::from(self.trial.size());
        let middle = all.grown(-all.width().min(all.height()) / 8);
        let mut thin_samples = 0;
        for _ in 0..INTERVALS {
            self.trial.run(INTERVAL as usize);
            thin_samples += u32::from(crowding::density(self.trial.alive(), middle) < CROWDED);
            if thin_samples == 3 {
                return false;
            }
        }
        true
    }

    /// Makes the candidate one ship aimed at some debris or, where there is little debris, two
    /// ships aimed at each other.
    fn propose_ships(&mut self, region: Rect, flights: &[Flight], rng: &mut Rng) -> Option<()> {
        let shortest = region.width().min(region.height());
        let inner = region.grown(-shortest / 8);
        let alive = self.background.alive();
        let debris = (0..200).map(|_| anywhere(inner, rng)).find(|&point| alive.get(point));
        let debris = if debris.is_some() && rng.random_ratio(7, 8) { debris } else { None };
        let target = debris.unwrap_or_else(|| anywhere(inner, rng));
        let distance = rng.random_range(6..=11).min(shortest / 3);
        for _ in 0..if debris.is_some() { 1 } else { 2 } {
            let flight = flights.choose(rng)?;
            let aim = anywhere(Rect::around(target, Size::new(5, 5)), rng);
            let from = aim - flight.heading.times(distance);
            self.add(flight, from)?;
            let is_diagonal = flight.heading.x != 0 && flight.heading.y != 0;
            let generations = distance as u64 * if is_diagonal { 4 } else { 2 };
            self.candidate.course.get_or_insert(Course { from, to: aim, generations });
        }
        Some(())
    }

    /// Adds a ship to the candidate. Returns `None`, and adds nothing, unless it lands clear of all
    /// other cells.
    fn add(&mut self, flight: &Flight, centre: Point) -> Option<()> {
        let before = self.candidate.cells.len();
        self.candidate.cells.extend(flight.cells.iter().map(|&cell| cell + centre));
        let (others, added) = self.candidate.cells.split_at(before);
        let area =
            added.iter().fold(Rect::default(), |area, &it| area.union(Run::cell(it, 1).area()));
        let free = !area.is_empty()
            && Rect::from(self.background.size()).encloses(area)
            && self.background.alive().count(area.grown(CLEARANCE)) == 0
            && !others.iter().any(|&other| area.grown(2).contains(other));
        if !free {
            self.candidate.cells.truncate(before);
            return None;
        }
        self.candidate.count += 1;
        Some(())
    }

    /// Runs the candidate, and sums the activity in `region` for as long as it lasts.
    fn score_trial(&mut self, region: Rect, spent: &mut u32) -> u64 {
        self.trial.copy_from(&self.background);
        for &cell in &self.candidate.cells {
            self.trial.paint(Run::cell(cell, 1));
        }
        let mut score = 0;
        for interval in 1..=INTERVALS {
            self.trial.run(INTERVAL as usize - SPAN);
            let activity = self.trial.change_in(SPAN, region, &mut self.earlier);
            *spent += INTERVAL;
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

/// Weights a score in favour of small patches, which look better than large ones that do as much.
fn for_its_size(score: u64, patch: Patch) -> u64 {
    score * 100 / (patch.radius as u64 + 8)
}

pub fn anywhere(area: Rect, rng: &mut Rng) -> Point {
    Point::new(rng.random_range(area.left..area.right), rng.random_range(area.top..area.bottom))
}
