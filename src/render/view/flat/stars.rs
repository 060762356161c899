//! Makes settled cells look like stars: they vary in brightness, twinkle slowly, and dim with age.
//! A dot (a drawn cell) is *cold* once the warmth of its last birth has faded to 0.

use std::f32::consts::TAU;

use crate::automata::engine::SIDE;
use crate::base::simd::vectorized;
use crate::render::frame::{LIT, Viewport, WARMING, to_byte};
use crate::world::random;

/// The number of dots after which the brightness pattern along a row repeats.
const PERIOD: usize = 1_024;
/// The period of a twinkle, and the time that a cell takes to dim fully, in seconds.
const TWINKLE_SECONDS: f32 = 7.0;
const SINKING_SECONDS: f32 = 80.0;
/// Broad waves that keep a large still area from looking even. For each: its crests in one
/// [`PERIOD`], and its sideways shift in dots for every 16 rows.
const WAVES: [(f32, i64); 3] = [(11.0, 9), (16.0, -13), (5.0, -47)];
/// The most that a star is dimmed by its random magnitude, by twinkling and by each wave, in 255ths
/// of the way to the faintest. Its age divided by `AGE` is added, and the sum saturates.
const MAGNITUDE: f32 = 70.0;
const TWINKLE: f32 = 50.0;
const WAVE: f32 = 52.0;
const AGE: u8 = 4;

type Line = [u8; PERIOD + SIDE];

pub struct Stars {
    /// For each dot, how long it has been cold.
    pub ages: Vec<u8>,
    pub faintest: u8,
    /// Each star's magnitude and the phase of its twinkle, from 0 to 1.
    natures: Vec<[f32; 2]>,
    waves: [Line; 3],
    /// The phase of the twinkling from 0 to 1, and the steps of age that have not been applied yet.
    time: f32,
    due: f32,
}

impl Stars {
    pub fn new(dots: usize) -> Self {
        let nature =
            |index: usize| [0, 1].map(|it| random::unit(it, (index % PERIOD) as u64) as f32);
        let wave = |(crests, _): (f32, i64)| {
            std::array::from_fn(|x| {
                (WAVE * (0.5 + 0.5 * (x as f32 / PERIOD as f32 * crests * TAU).sin()).powi(2)) as u8
            })
        };
        Self {
            ages: vec![0; dots],
            faintest: LIT,
            natures: (0..PERIOD + SIDE).map(nature).collect(),
            waves: WAVES.map(wave),
            time: 0.0,
            due: 0.0,
        }
    }

    pub fn pass(&mut self, seconds: f32) {
        self.time = (self.time + seconds / TWINKLE_SECONDS).fract();
        self.due += seconds / SINKING_SECONDS * 255.0;
    }

    /// Lowers the target brightness, in `goals`, of the cold dots.
    pub fn dim(&mut self, goals: &mut [u8], warmth: &[u8], viewport: Viewport) {
        let older = self.due.min(255.0) as u8;
        let depth = u16::from(LIT - self.faintest);
        self.due = self.due.fract();
        let width = viewport.size().width as usize;
        let area = viewport.area;
        let Self { ages, natures, waves, time, .. } = self;
        vectorized(
            #[inline(always)]
            || {
                let mut own: Line = [0; PERIOD + SIDE];
                for (own, &[magnitude, phase]) in own.iter_mut().zip(natures.iter()) {
                    let rise = (2.0 * (phase + *time - (phase + *time).floor()) - 1.0).abs();
                    *own =
                        to_byte(MAGNITUDE * magnitude + TWINKLE * rise * rise * (3.0 - 2.0 * rise));
                }
                let rows = goals
                    .chunks_exact_mut(width)
                    .zip(warmth.chunks_exact(width))
                    .zip(ages.chunks_exact_mut(width));
                for (y, ((goals, warmth), ages)) in (area.top..).zip(rows) {
                    let scattered = (random::unit(2, y.cast_unsigned()) * PERIOD as f64) as i64;
                    let chunks = goals
                        .as_chunks_mut::<SIDE>()
                        .0
                        .iter_mut()
                        .zip(warmth.as_chunks::<SIDE>().0);
                    for (x, ((goals, warmth), ages)) in
                        (area.left..).step_by(SIDE).zip(chunks.zip(ages.as_chunks_mut::<SIDE>().0))
                    {
                        let at = |shift: i64| x.wrapping_add(shift) as usize % PERIOD;
                        let mut sunk = [0; SIDE];
                        sunk.copy_from_slice(&own[at(scattered)..][..SIDE]);
                        for (wave, (_, slant)) in waves.iter().zip(WAVES) {
                            let wave = &wave[at(y.wrapping_mul(slant) >> 4)..][..SIDE];
                            for (sunk, &wave) in sunk.iter_mut().zip(wave) {
                                *sunk = sunk.saturating_add(wave);
                            }
                        }
                        (*goals, *ages) = rested(*goals, *ages, *warmth, sunk, older, depth);
                    }
                }
            },
        );
    }
}

/// The new goals and ages of 64 dots. The arrays are passed by value, or the loop would not
/// vectorise.
#[inline(always)]
fn rested(
    mut goals: [u8; SIDE],
    mut ages: [u8; SIDE],
    warmth: [u8; SIDE],
    sunk: [u8; SIDE],
    older: u8,
    depth: u16,
) -> ([u8; SIDE], [u8; SIDE]) {
    for dot in 0..SIDE {
        let is_cold = warmth[dot] | goals[dot] & WARMING == 0;
        ages[dot] = ages[dot].saturating_add(older) * u8::from(is_cold);
        // The dimming sets in over a few seconds.
        let sunk = sunk[dot].saturating_add(ages[dot] / AGE).min(ages[dot].min(15) * 17);
        let most = LIT.wrapping_sub((u16::from(sunk).wrapping_mul(depth) >> 8) as u8) & LIT;
        goals[dot] = (goals[dot] & LIT).min(most) | goals[dot] & WARMING;
    }
    (goals, ages)
}
