//! Slow waves on a liquid, so that the inside of a large body has something to catch the light.

use std::f32::consts::TAU;

use crate::base::geometry::Point;

/// How far the surface may sink, in 256ths, and the width of a crest, in the waves' units.
const DEPTH: u32 = 185;
const CREST: u32 = 45;
/// The seconds after which the waves repeat.
const SECONDS: f64 = 48.0;
/// For each wave: the change of phase per texel across and per texel down, in 256ths of a turn, and
/// the turns in one period. The first two waves distort the others.
const WAVES: [[i64; 3]; 5] = [[2, -3, 1], [3, 2, -1], [14, 5, 2], [-6, 13, -2], [9, -11, 3]];

pub(super) struct Swell {
    sine: [u8; 256],
    /// Where the field's first texel lies in the world, so that the waves stay put as the view
    /// moves.
    corner: Point,
    /// The current phase of each wave, in 256ths of a turn.
    phases: [i64; 5],
}

impl Swell {
    pub fn new(corner: Point, time: f64) -> Self {
        Self {
            sine: std::array::from_fn(|it| (127.5 + 127.5 * (it as f32 / 256.0 * TAU).sin()) as u8),
            corner,
            phases: WAVES.map(|[.., turns]| (time / SECONDS * 256.0 * turns as f64) as i64),
        }
    }

    /// How far the surface lies below its highest at this texel, in 256ths.
    pub fn trough(&self, x: usize, y: usize) -> u32 {
        let x = i64::from((self.corner.x as u8).wrapping_add(x as u8));
        let y = i64::from((self.corner.y as u8).wrapping_add(y as u8));
        let wave = |index: usize, bend: i64| {
            let [across, down, _] = WAVES[index];
            self.sine[usize::from((x * across + y * down + self.phases[index] + bend) as u8)]
        };
        let [first, second] = [0, 1].map(|index| i64::from(wave(index, 0)));
        let waves = [wave(2, first), wave(3, second), wave(4, (second - first) / 2)];
        // Crests run where the waves cancel, like the bright net on the floor of a pool.
        let away = waves.map(u32::from).iter().sum::<u32>().abs_diff(3 * 255 / 2);
        DEPTH * away / (away + CREST)
    }
}
