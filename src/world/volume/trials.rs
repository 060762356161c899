//! Searches by trials for cells to add to a volume (a *launch*) that stay active for long. Under
//! Carter Bays' 3D rules nearly everything dies at once, but symmetric patterns last far longer. So
//! each trial is a few cells, or a glider, with their mirror images.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place, difference, sum};
use crate::base::geometry::Edges;
use crate::world::random::Rng;

const TRIAL_SIZE: u32 = 32;
/// The generations that the trials for one launch may take in all.
const BUDGET: u32 = 480;
/// A trial is scored every `INTERVAL` generations, at most `INTERVALS` times. Oscillators of period
/// 2 or 4 thus score nothing.
const INTERVAL: u32 = 4;
const INTERVALS: u32 = 20;
/// The intervals in which gliders may still be on their way.
const FLIGHT_INTERVALS: u32 = 4;

/// The score for each cell that a trial leaves behind. Without it, launches would sweep the volume
/// bare.
const DEBRIS_BONUS: u64 = 25;

/// Each glider's rule, its cells as decimal digits `xyz`, and its displacement in four generations.
pub const GLIDERS: [(VolumeRule, [i32; 10], Place); 2] = [
    (VolumeRule::BAYS_4555, [100, 200, 10, 310, 20, 320, 111, 211, 121, 221], [0, -1, 1]),
    (VolumeRule::BAYS_5766, [100, 210, 20, 120, 220, 101, 211, 21, 121, 221], [1, 1, 0]),
];

pub fn from_digits(cell: i32) -> Place {
    [cell / 100, cell / 10 % 10, cell % 10]
}

pub struct TrialVolume {
    trial: Volume,
    background: Vec<u64>,
    earlier: Vec<u64>,
    candidate: Vec<Place>,
    best: Vec<Place>,
}

impl TrialVolume {
    pub fn new(volume: &Volume) -> Self {
        let extent = Extent(volume.extent().0.map(|side| side.min(TRIAL_SIZE)));
        let trial = Volume::new(extent, Edges::Dead, volume.rule);
        let background = trial.words().to_vec();
        let cells = || Vec::with_capacity(1_024);
        Self { trial, earlier: background.clone(), background, candidate: cells(), best: cells() }
    }

    /// The tried cells that cause the most activity round `site`; empty if none causes any.
    pub fn best_launch(&mut self, volume: &Volume, site: Place, rng: &mut Rng) -> &[Place] {
        let extent = self.trial.extent();
        let corner = difference(site, extent.middle());
        // `for_each` compiles to three nested loops, which take half the time of a `for` here.
        extent.places().for_each(|place| self.trial.set(place, volume.get(sum(place, corner))));
        self.background.copy_from_slice(self.trial.words());
        let glider = GLIDERS.iter().find(|it| it.0 == volume.rule && rng.random_ratio(1, 4));
        let mut spent = 0;
        let mut best_score = 0;
        self.best.clear();
        while spent < BUDGET {
            self.candidate.clear();
            match glider {
                Some(&(_, cells, heading)) => self.propose_glider(cells, heading, rng),
                None => self.propose_seed(rng),
            }
            self.mirror(rng);
            let score =
                self.score_trial(if glider.is_some() { FLIGHT_INTERVALS } else { 1 }, &mut spent);
            if score > best_score {
                best_score = score;
                std::mem::swap(&mut self.best, &mut self.candidate);
            }
        }
        for cell in &mut self.best {
            *cell = sum(*cell, site);
        }
        &self.best
    }

    /// Adds a glider to the candidate, in a random orientation and aimed at the origin.
    fn propose_glider(&mut self, cells: [i32; 10], heading: Place, rng: &mut Rng) {
        let mut axes = [0, 1, 2];
        axes.shuffle(rng);
        let distance = rng.random_range(4..=6);
        let start = heading.map(|step| {
            if step == 0 {
                rng.random_range(1..=3)
            } else {
                rng.random_range(-2..=0) - step * distance
            }
        });
        self.candidate.extend(
            cells.map(|cell| sum(from_digits(cell), start)).map(|cell| axes.map(|axis| cell[axis])),
        );
    }

    /// Adds a small box of random cells to the candidate, about as dense as a birth needs or
    /// somewhat denser.
    fn propose_seed(&mut self, rng: &mut Rng) {
        let needed = f64::from(self.trial.rule.birth.trailing_zeros()) / 26.0;
        let share = (needed * rng.random_range(0.9..1.8)).min(0.9);
        let corner = Extent([(); 3].map(|()| rng.random_range(2..=5)));
        for place in corner.places() {
            if rng.random_bool(share) {
                self.candidate.push(place);
            }
        }
    }

    /// Adds the candidate's mirror images along each axis. Each mirror lies either on a layer of
    /// cells or between two.
    fn mirror(&mut self, rng: &mut Rng) {
        for axis in 0..3 {
            let gap = rng.random_range(0..=1);
            for index in 0..self.candidate.len() {
                let mut image = self.candidate[index];
                image[axis] = -image[axis] - gap;
                self.candidate.push(image);
            }
        }
    }

    /// Runs the candidate, and sums its activity after the first `unscored` intervals for as long
    /// as it lasts.
    fn score_trial(&mut self, unscored: u32, spent: &mut u32) -> u64 {
        self.trial.set_words(&self.background);
        let debris = self.trial.population();
        let middle = self.trial.extent().middle();
        for &cell in &self.candidate {
            self.trial.set(sum(cell, middle), true);
        }
        let mut score = 0;
        for interval in 1..=INTERVALS {
            self.earlier.copy_from_slice(self.trial.words());
            for _ in 0..INTERVAL {
                self.trial.step();
            }
            *spent += INTERVAL;
            match self.trial.count_with(&self.earlier, |now, earlier| now & !earlier) {
                0 if score == 0 => break,
                0 => {
                    return score
                        + DEBRIS_BONUS * self.trial.population().saturating_sub(debris).min(60);
                }
                activity if interval > unscored => score += activity,
                _ => {}
            }
        }
        score
    }
}
