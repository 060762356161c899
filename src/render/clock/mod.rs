//! The clock: large in the board's own cells, or a line in a corner.

mod digits;
mod layout;
mod line;

use std::f64::consts::TAU;

pub use digits::Digits;
pub use line::Line;

/// How long a clock takes to come and to go.
const FADE_SECONDS: f32 = 0.8;
/// The seconds that it takes to wander to and fro, and up and down. They have no simple ratio.
const WANDERING: [f64; 2] = [2_333.0, 1_447.0];

/// What a clock is told in each frame.
#[derive(Clone, Copy)]
pub struct ClockInput<'a> {
    pub text: &'a str,
    /// Whether it should be in cells, if there is room.
    pub is_in_cells: bool,
    /// Seconds since 1970.
    pub time: f64,
}

impl ClockInput<'_> {
    /// Where it has wandered to against burn-in, from -1 to 1 across and down.
    fn place(self) -> [f64; 2] {
        // A triangle would stay nowhere longer, but it turns with a jolt.
        WANDERING.map(|period| (0.98 * ((self.time / period).fract() * TAU).sin()).asin() / 1.37)
    }
}

/// From 0 to 1, on its way to shown or hidden.
fn faded(presence: f32, is_shown: bool, seconds: f32) -> f32 {
    (presence + seconds / FADE_SECONDS * if is_shown { 1.0 } else { -1.0 }).clamp(0.0, 1.0)
}
