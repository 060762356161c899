//! The water that Lenia's creatures swim in: shafts of light, drifting motes, and smaller images of
//! the same board far behind. None of it touches a cell.

use std::f64::consts::TAU;

use crate::base::geometry::{Rect, Size};
use crate::base::simd::vectorized;
use crate::render::frame::{DrawParams, FlashLimits, Spark, light_of, to_byte};
use crate::render::theme::colour::{ease, mix, mix_each, to_bytes, unit};
use crate::render::view::Stage;
use crate::render::view::noise::Noise;
use crate::world::random;

/// A distant image of the board.
struct Depth {
    /// The board's cells to a cell of the picture. A negative number mirrors the image.
    scales: [f64; 2],
    /// The current that carries it, in its own cells a second.
    current: [f64; 2],
    /// The weights of a creature's outline and of its flesh.
    weights: [f32; 2],
}

impl Depth {
    /// How strongly a cell of the board shows at this depth, out of 255.
    #[inline(always)]
    fn shape(&self, texel: [u8; 4]) -> f32 {
        let [bell, flesh] = [0, 8].map(|it| (u32::from_le_bytes(texel) >> it & 0xff) as i32 as f32);
        (bell * 2.0).min(255.0) * self.weights[0] + flesh * self.weights[1]
    }
}

const DEPTHS: [Depth; 2] = [
    Depth { scales: [-1.6, 1.6], current: [0.5, 0.1], weights: [0.3, 0.75] },
    Depth { scales: [2.7, -2.7], current: [0.4, -0.2], weights: [0.26, 0.26] },
];
/// The cells of the picture over which the murk that hides parts of an image is taken as even.
const SPAN: usize = 8;
/// The strength, out of 255, below which an image is too faint to see.
const FAINTEST: f32 = 8.0;
const MURK_DRIFT: f64 = 0.004;
const MOTES: f32 = 230.0;
/// The brightness of a shaft of light at the surface.
const SHAFTS: f32 = 0.13;

#[derive(Default)]
pub struct Water {
    /// The board column that each picture column samples, and the interpolation weight of its neighbour.
    columns: Vec<(u32, f32)>,
    /// One row of the board, as it shows at one depth.
    row: Vec<f32>,
}

/// The cell before a position on a torus, and the distance beyond it.
fn between(position: f64, side: u32) -> (u32, f32) {
    let position = position.rem_euclid(side.into());
    ((position as u32).min(side - 1), position.fract() as f32)
}

/// How clearly an image shows through the murk, which lies in bands. `half_turns` grows by
/// one across the board and down it, so that of two copies of a creature side by side one is faint.
#[inline(always)]
fn clearness(half_turns: f32) -> f32 {
    let phase = half_turns - 2.0 * (half_turns * 0.5).floor();
    ease(1.25 - 1.6 * (phase - 1.0).abs())
}

impl Water {
    /// Adds the distant images of `board` to the wake of `texels`, which cover `area`.
    pub fn add_depths(
        &mut self,
        (board, size): (&[[u8; 4]], Size),
        (texels, area): (&mut [[u8; 4]], Rect),
        seconds: f64,
    ) {
        let width = size.width as usize;
        for depth in &DEPTHS {
            let source = |axis: usize, at: i64| {
                at as f64 * depth.scales[axis] + seconds * depth.current[axis]
            };
            self.columns.clear();
            self.columns.extend((area.left..area.right).map(|x| between(source(0, x), size.width)));
            self.row.resize(width + 1, 0.0);
            let Self { columns, row } = self;
            let step = (depth.scales[0] * SPAN as f64 / f64::from(size.width)) as f32;
            vectorized(
                #[inline(always)]
                || {
                    for (y, texels) in (area.top..).zip(texels.chunks_exact_mut(columns.len())) {
                        let (above, amount) = between(source(1, y), size.height);
                        let above = above as usize;
                        let below = (above + 1) % size.height as usize;
                        let rows = board[above * width..].iter().zip(&board[below * width..]);
                        for (shape, (&above, &below)) in row[..width].iter_mut().zip(rows) {
                            *shape = mix(depth.shape(above), depth.shape(below), amount);
                        }
                        row[width] = row[0];
                        let half_turns = source(0, area.left) / f64::from(size.width)
                            + source(1, y) / f64::from(size.height)
                            + seconds * MURK_DRIFT;
                        add_row(row, columns, texels, [half_turns.rem_euclid(2.0) as f32, step]);
                    }
                },
            );
        }
    }
}

/// Adds one row of an image to the wake. `murk` has the argument of [`clearness`] for the first span
/// of texels, and its change from one span to the next.
#[inline(always)]
fn add_row(row: &[f32], columns: &[(u32, f32)], texels: &mut [[u8; 4]], murk: [f32; 2]) {
    let spans = texels.as_chunks_mut::<SPAN>().0.iter_mut().zip(columns.as_chunks::<SPAN>().0);
    for (span, (texels, columns)) in (0u16..).zip(spans) {
        if row[columns[1].0 as usize] + row[columns[SPAN - 2].0 as usize] < FAINTEST {
            continue;
        }
        let clearness = clearness(murk[0] + murk[1] * f32::from(span));
        for (texel, &(x, amount)) in texels.iter_mut().zip(columns) {
            let shape = mix(row[x as usize], row[x as usize + 1], amount) * clearness;
            // A creature in front hides what is behind it.
            let shown = shape * (1.0 - f32::from(texel[0]) * (1.0 / 70.0)) - FAINTEST;
            texel[3] = texel[3].max(to_byte(shown.clamp(0.0, 255.0)));
        }
    }
}

/// Adds shafts of light from the surface to the stage's bloom, after that has been blurred.
pub fn add_shafts(stage: &mut Stage, params: DrawParams) {
    let palette = &stage.fader.palette;
    let noise = Noise::shared();
    let window = stage.window;
    let height = window.height() as f32;
    let daylight = mix(1.0 + 0.8 * palette.sky.sunset, 0.12, palette.sky.stars);
    let colour =
        mix_each(palette.glow[0], palette.sky.afterglow[0], 0.2 + 0.5 * palette.sky.sunset);
    let light = light_of(colour, palette, SHAFTS * daylight * mix(1.0, 1.5, palette.staining));
    let sway = Noise::wrapped(stage.drifted * 0.8);
    let sun = window.left as f32
        + window.width() as f32
            * (0.6 + 0.3 * ((stage.drifted / 700.0).fract() * TAU).sin() as f32);
    let grain = stage.bloom.grain() as f32;
    let pixel = |axis: usize, texel: u16| {
        ((f32::from(texel) + 0.5) * grain - params.corner[axis]) * params.scale
    };
    for (y, row) in (0..).zip(stage.bloom.rows_mut()) {
        let depth = ((pixel(1, y) - window.top as f32) / height).max(0.0);
        let reach = (1.0 - depth / 0.72).max(0.0).powi(3);
        if reach == 0.0 {
            break;
        }
        for (x, texel) in (0..).zip(row) {
            let slant = (pixel(0, x) - sun) / height / (depth + 0.7);
            let shaft = (noise.at([slant * 95.0, sway]) * 2.2 - 0.55).max(0.0).powi(3);
            let strength = reach * (0.1 * reach + 1.2 * shaft) / (1.0 + 2.5 * slant * slant);
            for (sum, part) in texel.iter_mut().zip(light) {
                *sum += part * strength;
            }
        }
    }
}

/// Replaces the stage's sparks with motes that sink slowly. The near ones are large and out of focus.
pub fn show_motes(stage: &mut Stage, limits: FlashLimits) {
    let palette = &stage.fader.palette;
    let Size { width, height } = stage.screen.pixels;
    let size = width.min(height) as f32 / 1_080.0;
    // At night they shine like plankton.
    let opacity = stage.opacity() * mix(0.6, 1.0, palette.sky.stars);
    let colour = to_bytes(unit(palette.cell(240, 0)), limits.brightness);
    let rim = to_bytes(palette.glow[0], limits.brightness);
    let count = (MOTES * stage.share_of_stars()) as u64;
    stage.sparks.clear();
    stage.sparks.extend((0..count).map(|number| {
        let chance = |which: u64| random::unit(60 + which, number);
        let nearness = chance(2).powi(7);
        let travel = stage.drifted * (0.002 + 0.002 * chance(3) + 0.01 * nearness);
        let sway = 0.01 * (((stage.drifted / 17.0 + chance(4)).fract() * TAU).sin());
        let place = [chance(0) + 0.4 * travel + sway, chance(1) + travel]
            .map(|it| it.rem_euclid(1.0) as f32);
        let nearness = nearness as f32;
        Spark {
            centre: [
                (place[0] * 1.1 - 0.05) * width as f32,
                (place[1] * 1.1 - 0.05) * height as f32,
            ],
            radius: (size * mix(2.2, 24.0, nearness)).max(Spark::SMALLEST),
            hardness: mix(1.0, 4.0, nearness),
            core: colour,
            rim,
            opacity: (255.0 * opacity * mix(0.25, 0.9, chance(5) as f32) / (1.0 + 11.0 * nearness))
                as u8,
        }
    }));
}
