//! One generation of a Lenia board as texels. A texel's four bytes are the *bell*, the square root
//! of a wide blur, drawn as a glassy outline; the *flesh*, the cell's value; the recent *growth*;
//! and the *wake* that a creature leaves behind.

use std::f32::consts::TAU;

use crate::automata::lenia::{LeniaBoard, Values};
use crate::automata::rule::Grid;
use crate::base::geometry::{Point, Size};
use crate::base::simd::vectorized;
use crate::render::frame::to_byte;
use crate::render::theme::colour::{ease, mix};
use crate::world::random;

/// A neighbour's weight in the flesh's blur: just enough to smooth a creature's jagged edges.
const FLESH_BLUR: f32 = 0.16;
/// The standard deviation of the bell's blur, as a multiple of the rule's radius `R`.
const BELL_BLUR: f32 = 0.125;
/// Decay time constants: of growth, in units of the rule's `T` steps, and of the wake, in trails.
const GROWTH_TIME: f32 = 0.8;
const WAKE_TIME: f32 = 0.62;
const NEW_GROWTH: f32 = 0.75;
/// The size, in units of `R`, of the patches of noise that make the wake look like smoke.
const MOTTLE: f32 = 0.3;
const THINNEST_WAKE: f32 = 0.55;
/// The wake that is too faint to see. It is subtracted, so that the raster can skip more water.
const FAINTEST_WAKE: f32 = 0.025;
/// Currents that bend the wake: their speed in `R` per step, their spacing in `R`, and their period
/// in steps.
const CURRENT: f32 = 0.0055;
const CURRENTS_APART: f32 = 3.2;
const CURRENT_STEPS: u64 = 900;

#[derive(Default)]
pub struct Texels {
    /// The board's values at the last update.
    seen: Vec<f32>,
    growth: Vec<f32>,
    wake: Vec<f32>,
    mottle: Values,
    flesh: Vec<f32>,
    bell: Vec<f32>,
    scratch: Vec<f32>,
    currents: [Vec<f32>; 2],
    no_current: Vec<f32>,
}

impl Texels {
    /// Reads the cells again after an edit or a load, as opposed to a step.
    pub fn take_in(&mut self, board: &LeniaBoard) {
        let cells = board.values.cells();
        let size = board.values.size();
        if self.mottle.size() != size {
            self.mottle = mottle(size, MOTTLE * board.rule.radius as f32);
        }
        for plane in [&mut self.seen, &mut self.growth, &mut self.wake, &mut self.scratch] {
            plane.resize(cells.len(), 0.0);
        }
        let planes = self.seen.iter_mut().zip(self.growth.iter_mut().zip(&mut self.wake));
        for ((seen, (growth, wake)), &value) in planes.zip(cells) {
            // Added cells glow as if they had grown, and erased cells leave no wake.
            *growth = growth.max(NEW_GROWTH * (value - *seen));
            *wake = if *seen > value { wake.min(value) } else { *wake };
            *seen = value;
        }
        self.no_current.resize(size.width.max(size.height) as usize, 0.0);
    }

    /// Updates the growth and the wake after a step. `trail` is the wake's length in generations.
    pub fn follow(&mut self, board: &LeniaBoard, trail: f32) {
        let radius = board.rule.radius as f32;
        let steps = board.rule.steps as f32;
        let size = board.values.size();
        let phase = (board.generation % CURRENT_STEPS) as f32 / CURRENT_STEPS as f32;
        for (currents, side) in self.currents.iter_mut().zip([size.height, size.width]) {
            // A whole number of waves makes the currents seamless on a torus.
            let waves = (side as f32 / (CURRENTS_APART * radius)).round();
            let current = |at: u32| (TAU * (waves * at as f32 / side as f32 + phase)).sin();
            currents.clear();
            currents.extend((0..side).map(|at| CURRENT * radius * current(at)));
        }
        let drifts = [&self.currents[0][..], &self.currents[1]];
        filter(board.grid(), &mut self.wake, &mut self.scratch, 1, 0.005, drifts);
        let [growth_left, wake_left] =
            [GROWTH_TIME * steps, WAKE_TIME * trail].map(|it| (-1.0 / it).exp());
        let sources = board.values.cells().iter().zip(self.mottle.cells());
        let planes = self.seen.iter_mut().zip(self.growth.iter_mut().zip(&mut self.wake));
        vectorized(
            #[inline(always)]
            move || {
                for ((seen, (growth, wake)), (&value, mottle)) in planes.zip(sources) {
                    // The subtracted terms bring the values to 0, and not to denormals, which are
                    // slow.
                    *growth =
                        (*growth * growth_left - 1e-4).max((value - *seen) * steps).clamp(0.0, 1.0);
                    *wake = (*wake * wake_left - 0.04 / trail).max(value * mottle);
                    *seen = value;
                }
            },
        );
    }

    /// Packs the current generation into `texels`. `wake_strength` is from 0 to 1.
    pub fn write(&mut self, board: &LeniaBoard, wake_strength: f32, texels: &mut Vec<[u8; 4]>) {
        let grid = board.grid();
        let mut blur = |values: &mut [f32], distance, blur| {
            filter(grid, values, &mut self.scratch, distance, blur, [&self.no_current; 2])
        };
        self.flesh.clone_from(&self.seen);
        blur(&mut self.flesh, 1, FLESH_BLUR);
        blur(&mut self.growth, 1, 0.05);
        self.bell.clone_from(&self.flesh);
        for distance in distances(BELL_BLUR * board.rule.radius as f32) {
            blur(&mut self.bell, distance, 0.25);
        }
        texels.resize(self.seen.len(), [0; 4]);
        let planes = self.bell.iter().zip(&self.flesh).zip(self.growth.iter().zip(&self.wake));
        vectorized(
            #[inline(always)]
            move || {
                for (texel, ((bell, flesh), (growth, wake))) in texels.iter_mut().zip(planes) {
                    let byte = |value: f32| u32::from(to_byte(value * 255.0));
                    *texel = (byte(bell.max(0.0).sqrt())
                        | byte(*flesh) << 8
                        | byte(*growth) << 16
                        | byte((wake * wake_strength - FAINTEST_WAKE).max(0.0)) << 24)
                        .to_le_bytes();
                }
            },
        );
    }
}

/// Smooth noise with a bump about every `spacing` cells, which tiles seamlessly.
fn mottle(size: Size, spacing: f32) -> Values {
    let bumps = [size.width, size.height].map(|side| (side as f32 / spacing).ceil());
    Values::from_fn(size, |Point { x, y }| {
        let x = x as f32 * bumps[0] / size.width as f32;
        let y = y as f32 * bumps[1] / size.height as f32;
        let bump = |x: f32, y: f32| {
            let [x, y] = [x as u32 % bumps[0] as u32, y as u32 % bumps[1] as u32];
            random::unit(1, (y << 16 | x).into()) as f32
        };
        let row = |y| mix(bump(x, y), bump(x + 1.0, y), ease(x.fract()));
        mix(THINNEST_WAKE, 1.0, mix(row(y), row(y + 1.0), ease(y.fract())))
    })
}

/// Mixes each value with those `distance` away on either side, across and then down. `blur` is the
/// weight of each neighbour. `drifts` are the shift to the right for each row, and the shift
/// downward for each column.
fn filter(
    grid: Grid,
    values: &mut [f32],
    scratch: &mut [f32],
    distance: usize,
    blur: f32,
    drifts: [&[f32]; 2],
) {
    let width = grid.size.width as usize;
    let height = grid.size.height as usize;
    let wraps = grid.torus().is_some();
    let beside = |at: usize, side: usize| match wraps {
        true => [(at + distance * (side - 1)) % side, (at + distance) % side],
        false => [at.saturating_sub(distance), (at + distance).min(side - 1)],
    };
    vectorized(
        #[inline(always)]
        move || {
            let rows = values.chunks_exact(width).zip(scratch.chunks_exact_mut(width));
            for ((row, target), &drift) in rows.zip(drifts[0]) {
                let margin = distance.min(width);
                let neighbours = row.iter().zip(row.get(2 * distance..).unwrap_or_default());
                for ((target, &own), (&before, &after)) in
                    target[margin..].iter_mut().zip(&row[margin..]).zip(neighbours)
                {
                    *target = weighed([before, own, after], blur, drift);
                }
                for x in (0..margin).chain(width - margin..width) {
                    let [before, after] = beside(x, width).map(|it| row[it]);
                    target[x] = weighed([before, row[x], after], blur, drift);
                }
            }
            for (y, target) in values.chunks_exact_mut(width).enumerate() {
                let row = |y: usize| &scratch[y * width..][..width];
                let [above, below] = beside(y, height).map(row);
                let sources = above.iter().zip(row(y)).zip(below.iter().zip(drifts[1]));
                for (target, ((&above, &own), (&below, &drift))) in target.iter_mut().zip(sources) {
                    *target = weighed([above, own, below], blur, drift);
                }
            }
        },
    );
}

#[inline(always)]
fn weighed([before, own, after]: [f32; 3], blur: f32, drift: f32) -> f32 {
    own + (before - own) * (blur + drift.max(0.0)) + (after - own) * (blur - drift.min(0.0))
}

/// The distances for a series of filters, each with a `blur` of 0.25, that together approximate a
/// Gaussian with this standard `deviation`.
fn distances(deviation: f32) -> impl Iterator<Item = usize> {
    // One filter's variance is half the square of its distance.
    let mut left = 2.0 * deviation * deviation;
    (0..).map_while(move |pass: usize| {
        let distance = (pass / 2 + 1).min(left.sqrt() as usize);
        left -= (distance * distance) as f32;
        (distance > 0).then_some(distance)
    })
}
