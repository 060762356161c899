//! Cloudy noise that repeats, for mist, hills and water.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::render::raster::lanes::{self, byte, gather};
use crate::render::theme::colour::{ease, mix};
use crate::world::random;

const SIDE: usize = 256;
/// Adding this, 1.5 times 2^23, leaves a whole number in the lowest bits, even a negative one.
const ROUNDER: f32 = 12_582_912.0;
/// The wavelength and the weight of each octave of the noise.
const OCTAVES: [(usize, f32); 4] = [(32, 0.52), (16, 0.27), (8, 0.14), (4, 0.07)];

/// A table of value noise. An entry holds a grid square's four corners, so a sample needs one load.
pub struct Noise(Box<[[u8; 4]; SIDE * SIDE]>);

impl Noise {
    /// The distance after which the noise repeats. Its broadest bumps are an eighth of this apart.
    pub const PERIOD: f64 = SIDE as f64;

    pub fn shared() -> &'static Self {
        static NOISE: LazyLock<Noise> = LazyLock::new(Noise::new);
        &NOISE
    }

    fn new() -> Self {
        let values: Vec<u8> = (0..SIDE * SIDE).map(|it| value(it % SIDE, it / SIDE)).collect();
        let corners = |index: usize| {
            [[0, 0], [1, 0], [0, 1], [1, 1]]
                .map(|[x, y]| values[(index / SIDE + y) % SIDE * SIDE + (index + x) % SIDE])
        };
        let squares: Vec<[u8; 4]> = (0..SIDE * SIDE).map(corners).collect();
        Self(squares.try_into().expect("there is one for each square"))
    }

    /// A value from 0 to 1, mostly between 0.3 and 0.7.
    #[inline(always)]
    pub fn at(&self, [x, y]: [f32; 2]) -> f32 {
        let [left, top] = [x.floor(), y.floor()];
        let index = |it: f32| (it + ROUNDER).to_bits() as usize % SIDE;
        let [a, b, c, d] = self.0[index(top) * SIDE + index(left)].map(f32::from);
        mix(mix(a, b, x - left), mix(c, d, x - left), y - top) * (1.0 / 255.0)
    }

    /// [`Self::at`] for several places at once.
    #[inline(always)]
    pub fn at_each<S: Simd>(&self, [x, y]: [f32x16<S>; 2]) -> f32x16<S> {
        let [left, top] = [x.floor(), y.floor()];
        let column = (left + ROUNDER).bitcast::<u32x16<S>>() & (SIDE as u32 - 1);
        let row = (top + ROUNDER).bitcast::<u32x16<S>>() & (SIDE as u32 - 1);
        let corners = gather(&self.0[..], row << SIDE.ilog2() | column);
        let above = lanes::mix(byte(corners, 0), byte(corners, 1), x - left);
        let below = lanes::mix(byte(corners, 2), byte(corners, 3), x - left);
        lanes::mix(above, below, y - top) * (1.0 / 255.0)
    }

    /// Brings a coordinate of any size into the first period, where an `f32` is precise.
    pub fn wrapped(coordinate: f64) -> f32 {
        coordinate.rem_euclid(Self::PERIOD) as f32
    }
}

fn value(x: usize, y: usize) -> u8 {
    let octave = |(spacing, weight): (usize, f32)| {
        let bump = |right: usize, down: usize| {
            let [x, y] = [x / spacing + right, y / spacing + down].map(|it| it % (SIDE / spacing));
            random::unit(spacing as u64, (y * SIDE + x) as u64) as f32
        };
        let [across, down] = [x, y].map(|it| ease((it % spacing) as f32 / spacing as f32));
        weight * mix(mix(bump(0, 0), bump(1, 0), across), mix(bump(0, 1), bump(1, 1), across), down)
    };
    (OCTAVES.map(octave).iter().sum::<f32>() * 255.0) as u8
}
