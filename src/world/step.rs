//! What a generation comes to, in any kind of world.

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

/// A generation in numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub generation: u64,
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
    /// Launches so far.
    pub launches: u64,
}

/// The newborn among 64 cells: alive `now`, and in none of the `earlier` generations. A caller
/// looks back as far as the period of its common oscillators, which then have no newborn.
#[inline(always)]
pub fn newborn(now: u64, earlier: impl IntoIterator<Item = u64>) -> u64 {
    earlier.into_iter().fold(now, |new, then| new & !then)
}
