//! The speeds of time and of the camera at each *octave*: the base-2 logarithm of a scale.
//!
//! A level's octave 5 is octave -6 of the level below, where a generation takes 35,328 of that
//! level's. Both speeds repeat from there, so neither jumps.

use super::metapixel::{PERIOD, TILE_HEIGHT};

const LEVEL: f64 = TILE_HEIGHT as f64;
const LOWEST: f64 = -6.0;
/// Generations a second, at each whole octave from [`LOWEST`] up.
const SPEEDS: [f64; 12] = [
    3.0 * PERIOD as f64,
    1.7 * PERIOD as f64,
    0.75 * PERIOD as f64,
    7_000.0,
    1_150.0,
    420.0,
    190.0,
    100.0,
    44.0,
    17.0,
    7.0,
    3.0,
];
/// The speed of a board at which the levels below it run at [`SPEEDS`].
const USUAL_SPEED: f64 = 15.0;

/// The octaves at which a few windows fill the screen, and at which cells are at their best.
pub const WINDOWS: f64 = -1.55;
pub const CELLS: f64 = 3.2;
/// The seconds that an octave takes between rests.
const OCTAVE_SECONDS: f64 = 3.2;
const RESTS: [Rest; 5] = [
    Rest { octave: -4.9, width: 0.7, seconds: 3.0 },
    Rest { octave: WINDOWS, width: 0.45, seconds: 11.0 },
    Rest { octave: -0.6, width: 0.45, seconds: 3.0 },
    Rest { octave: 0.8, width: 0.4, seconds: 4.0 },
    Rest { octave: CELLS, width: 0.3, seconds: 9.0 },
];

/// A zoom level at which the camera slows down, because there is something to see.
struct Rest {
    octave: f64,
    /// The standard deviation, in octaves, of the bell curve that the slowing follows.
    width: f64,
    /// The time that the slowing adds to the way through a level.
    seconds: f64,
}

/// The middle and the width, in generations, of the time in which windows change.
const WIPE: (f64, f64) = (5_900.0, 1_200.0);
/// The share of a period's seconds that is spent on that time alone, between these octaves.
const LINGERING: f64 = 0.45;
const LINGERS: [f64; 2] = [-5.8, -2.2];

#[derive(Clone, Copy)]
pub struct Pace {
    /// The board's generations a second.
    pub board_speed: f64,
    /// A factor on the camera's speed.
    pub camera: f64,
}

/// Reads a table of positive values at a position between its entries, on a logarithmic scale.
pub fn geometric(table: &[f64], position: f64) -> f64 {
    let position = position.clamp(0.0, table.len() as f64 - 1.0);
    let index = (position as usize).min(table.len() - 2);
    table[index] * (table[index + 1] / table[index]).powf(position - index as f64)
}

/// The height of a bell curve with this width and an area of 1, at a distance from its middle.
fn bell(distance: f64, width: f64) -> f64 {
    0.4 / width * (-0.5 * (distance / width).powi(2)).exp()
}

/// The generations that pass in place of the `usual` number, from this `generation` of the tiles.
/// From afar windows would change in a blink, so time slows for that, and then makes up for it.
pub fn lingered(usual: f64, generation: u32, octave: f64) -> f64 {
    let share = LINGERING * (octave - LINGERS[0]).min(LINGERS[1] - octave).clamp(0.0, 1.0);
    if share == 0.0 {
        return usual;
    }
    let period = f64::from(PERIOD);
    let steps = (usual / 150.0).ceil().clamp(1.0, 400.0);
    (0..steps as u32).fold(0.0, |passed, _| {
        let wiping = period * bell((f64::from(generation) + passed) % period - WIPE.0, WIPE.1);
        passed + usual / steps / (1.0 - share + share * wiping)
    })
}

impl Pace {
    /// Generations a second of a level at this octave, which may be beyond the level's own range.
    pub fn speed(self, octave: f64, is_board: bool) -> f64 {
        let levels = ((octave - LOWEST) / LEVEL).floor().max(0.0);
        let usual = geometric(&SPEEDS, octave - LOWEST - levels * LEVEL);
        let tempo = (self.board_speed / USUAL_SPEED).min(1.5);
        let speed = tempo * usual / f64::from(PERIOD).powi(levels as i32);
        if is_board { speed.min(self.board_speed) } else { speed }
    }

    /// Octaves a second. The camera does not rest on the board, which has been on show already.
    pub fn zooming(self, octave: f64, is_board: bool) -> f64 {
        let rest = |&Rest { octave: middle, width, seconds }: &Rest| {
            let distance = (octave - middle + LEVEL / 2.0).rem_euclid(LEVEL) - LEVEL / 2.0;
            seconds * bell(distance, width)
        };
        let rests = RESTS.iter().filter(|it| !(is_board && it.octave == CELLS));
        self.camera / (OCTAVE_SECONDS + rests.map(rest).sum::<f64>())
    }

    /// The generations that pass while the camera goes from one octave to a higher one.
    pub fn generations(self, from: f64, to: f64, is_board: bool) -> f64 {
        const STEPS: u32 = 40;
        let step = (to - from).max(0.0) / f64::from(STEPS);
        let octaves = (0..STEPS).map(|it| from + (f64::from(it) + 0.5) * step);
        octaves.map(|it| step * self.speed(it, is_board) / self.zooming(it, is_board)).sum()
    }
}
