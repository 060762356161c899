//! The interface that every kind of world implements, and the results of a step. A *launch* adds
//! ships or random cells to a world that has gone quiet.

use serde::{Deserialize, Serialize};

use super::policy::LaunchPolicy;
use super::random::{self, Rng};
use super::settings::{BoardSettings, Room};
use crate::automata::rule::Grid;
use crate::base::extent::{Extent, Sides};
use crate::base::geometry::{Point, Rect, Size, Topology};

/// Where a world's cells came from: the random seed, and whether the user supplied them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// The seed's 64 bits, as the signed number that TOML can hold.
    seed: i64,
    /// Whether the cells are a pattern that the user opened, which gets no launches while it lives.
    #[serde(rename = "exhibit")]
    pub is_pattern: bool,
    /// Whether launches are held off, because the user has drawn on the world or cleared it.
    #[serde(rename = "left_alone")]
    pub is_drawn_on: bool,
}

impl Provenance {
    pub fn new(seed: u64) -> Self {
        Self { seed: seed.cast_signed(), ..Self::default() }
    }

    pub fn of_pattern(seed: u64) -> Self {
        Self { is_pattern: true, ..Self::new(seed) }
    }

    pub fn seed(self) -> u64 {
        self.seed.cast_unsigned()
    }
}

/// The properties of a world that cannot change in a smooth animation. If one changes, the picture
/// must fade out and start again.
#[derive(Default, PartialEq)]
pub struct Shape {
    pub(super) grid: Option<Grid>,
    pub(super) is_hexagonal: bool,
    pub(super) extent: Option<Extent>,
    /// The random seed, or `None` if a change of seed can be animated smoothly.
    pub(super) seed: Option<u64>,
}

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

/// Masks the cells of a word that are alive `now` and in none of the `earlier` generations. Callers
/// pass enough generations to cover common periods, so that oscillators have no newborn cells.
#[inline(always)]
pub fn newborn(now: u64, earlier: impl IntoIterator<Item = u64>) -> u64 {
    earlier.into_iter().fold(now, |new, then| new & !then)
}

/// The operations on a world. A kind of world that lacks a feature keeps the default method.
pub trait AnyWorld {
    fn provenance(&self) -> Provenance;

    fn policy(&self) -> &LaunchPolicy;

    fn set_policy(&mut self, policy: LaunchPolicy);

    /// Runs one generation, and then makes any launch or restart that is due.
    fn step(&mut self) -> Outcome;

    fn generation(&self) -> u64;

    fn stats(&self) -> Stats;

    /// The share of cells that differ from a few generations ago.
    fn activity(&self) -> f64;

    fn topology(&self) -> Topology;

    fn shape(&self) -> Shape;

    /// The rough cost of a step, in cells visited.
    fn weight(&self) -> usize;

    /// The rough size of a snapshot, in bytes.
    fn bulk(&self) -> usize;

    /// Carries the cells over from the `old` settings to the `new`, which must have a rule of the
    /// same kind. Cells may be lost.
    fn apply_settings(&mut self, old: &BoardSettings, new: &BoardSettings, room: Room);

    /// Grows the board to these sides. Returns true if it cannot be resized in place, in which case
    /// the caller must make a copy of that size.
    fn grow(&mut self, sides: Sides) -> Result<bool, String>;

    /// Adapts the world to screens that together span `screenful` cells, but show only `parts`.
    fn fit(&mut self, _screenful: Size, _parts: Vec<Rect>) {}

    /// The opacity, from 1 down to 0, while the world fades out before a restart. `due` is the
    /// fraction of a generation that has passed since the last step.
    fn fading(&self, _due: f64) -> Option<f32> {
        None
    }

    /// Whether the cells change so often that they flash at usual speeds.
    fn is_restless(&self) -> bool {
        false
    }

    /// Whether the world started from one small patch or a pattern, which is still growing.
    fn is_unfolding(&self) -> bool {
        false
    }

    /// Whether the starting cells were centred on the board, so that the view should stay centred.
    fn is_centred(&self) -> bool {
        false
    }

    /// The share of cells that are alive; `None` for a pattern, a drawing or a start still growing.
    fn soup_density(&self) -> Option<f64> {
        None
    }

    /// Whether the last step ended with a launch that [`Self::launched`] can list.
    fn has_launched(&self) -> bool {
        false
    }

    /// The cells of the most recent launch.
    fn launched(&self) -> Vec<Point> {
        Vec::new()
    }

    /// Brings cells to life as a launch does, unless they would spoil a pattern, a drawing or a
    /// start that is still growing. Returns whether it did.
    fn release(&mut self, _cells: &[Point]) -> bool {
        false
    }

    /// The cells and states that one touch of the pencil or the eraser sets, centred on (0, 0).
    fn dab(&self, is_erasing: bool) -> Vec<(Point, u8)> {
        vec![(Point::ORIGIN, u8::from(!is_erasing))]
    }

    /// Sets cells for the user, and holds off launches. On a torus, coordinates wrap.
    fn paint(&mut self, _cells: &mut dyn Iterator<Item = (Point, u8)>) {}

    /// Allows launches again after [`Self::paint`].
    fn resume_launches(&mut self) {}

    fn seed(&self) -> u64 {
        self.provenance().seed()
    }

    fn is_pattern(&self) -> bool {
        self.provenance().is_pattern
    }

    fn is_drawn_on(&self) -> bool {
        self.provenance().is_drawn_on
    }

    /// The random numbers for the current generation.
    fn rng(&self) -> Rng {
        random::rng(self.seed(), self.generation())
    }
}
