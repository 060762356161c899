//! The results of a step, in any kind of world.

use crate::base::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Continued,
    Aimed(Course),
    StartedAnew,
}

/// Where a ship that has just been launched will fly, and how long it takes to strike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub from: Point,
    pub to: Point,
    pub generations: u64,
}

impl Course {
    pub fn moved(self, by: Point) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self }
    }
}

/// The statistics of one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub generation: u64,
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
    /// The number of launches so far.
    pub launches: u64,
}

/// The newborn among 64 cells: alive `now`, and in none of the `earlier` generations. Callers look
/// back as far as the period of common oscillators, so that those have no newborn cells.
#[inline(always)]
pub fn newborn(now: u64, earlier: impl IntoIterator<Item = u64>) -> u64 {
    earlier.into_iter().fold(now, |new, then| new & !then)
}
