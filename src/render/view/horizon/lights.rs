//! Turns live cells into round lights that stand on the plain, with a glow in the air over hot ones.

use std::ops::Range;

use super::land::{HAZE, Land};
use super::lens::{Lens, Vector};
use crate::base::simd::vectorized;
use crate::render::frame::{FlashLimits, LIT, Light, Planes, Spark, light_of, to_byte};
use crate::render::theme::Palette;
use crate::render::theme::colour::{ease, mix, mix_each, to_bytes, unit};
use crate::render::view::Stage;
use crate::render::view::backdrop::Backdrop;

/// The distance, in cells, at which the lights have faded away.
pub const RANGE: f32 = 640.0;
/// The radius of a light in cells: in flight, and that at which it looks like a dot of the flat view.
const RADIUS: f32 = 0.46;
const FLAT_RADIUS: f32 = 0.78;
/// The least distance from the camera at which a light is drawn.
const NEAREST: f32 = 2.0;
/// The close and the wide glow of a hot cell, for each texel that it covers.
const NEAR: f32 = 0.42;
const FAR: f32 = 0.03;
/// The opacity below which a light would change no pixel by more than a few levels.
const FAINTEST: f32 = 0.015;
/// The number of cells that are tested at once, to skip empty ground quickly.
const CHUNK: usize = 8;

/// Everything that is the same for all lights of one picture.
pub struct Lights<'a> {
    pub lens: &'a Lens,
    pub land: &'a Land<'a>,
    pub planes: Planes<'a>,
    pub limits: FlashLimits,
    pub opacity: f32,
    /// How far the camera has tipped down towards the flat view, from 0 to 1.
    pub tipped: f32,
    /// The distance beyond which only some cells are drawn, each standing for several. It keeps a
    /// crowded board as cheap as an empty one.
    pub thinning: f32,
}

/// A number from 0 to 1 that belongs to a cell for good.
#[inline(always)]
fn lot(x: i64, y: i64) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_536.0
}

/// The colours of a light and of its glow.
struct Tone {
    heat: f32,
    core: [u8; 3],
    rim: [u8; 3],
    near: Light,
    far: Light,
}

impl Tone {
    #[inline(always)]
    fn new(palette: &Palette, warmth: u8, shade: u8, limits: FlashLimits) -> Self {
        let warmth = warmth.min(to_byte(limits.warmest));
        let heat = ease((f32::from(warmth) - 170.0) * (1.0 / 85.0));
        let own = unit(palette.cell(warmth, shade));
        let row = Palette::row(shade);
        let glow = heat * limits.trails * palette.glow_strength;
        Self {
            heat,
            core: to_bytes(own, limits.brightness),
            rim: to_bytes(mix_each(own, palette.glow[row], 0.85 * heat), limits.brightness),
            near: light_of(palette.glow[row], palette, glow * NEAR),
            far: light_of(palette.far_glow[row], palette, glow * FAR * (1.0 - palette.staining)),
        }
    }
}

impl Lights<'_> {
    /// Adds the lights to the stage's sparks, and their glow to the backdrop.
    pub fn show(&self, stage: &mut Stage, backdrop: &mut Backdrop) {
        let Planes { viewport, light, .. } = self.planes;
        let screen = stage.screen.pixels;
        let edges = self.lens.edges([screen.width as f32, screen.height as f32]);
        let eye = self.lens.pose.eye;
        let area = viewport.area;
        let width = area.width() as usize;
        let stretch = viewport.lattice.stretch();
        let tones =
            std::array::from_fn(|it| Tone::new(&stage.fader.palette, it as u8, 0, self.limits));
        vectorized(
            #[inline(always)]
            || {
                for (row, (y, lights)) in (area.top..).zip(light.chunks_exact(width)).enumerate() {
                    let stagger = (y & 1) as f64 * viewport.lattice.lean();
                    let west = ((area.left as f64 + 0.5 + stagger) * stretch - eye[0]) as f32;
                    let south = (y as f64 + 0.5 - eye[1]) as f32;
                    let seen = self.seen(&edges, south);
                    let [first, end] = [seen.start, seen.end]
                        .map(|it| (((it - west) / stretch as f32) as usize).min(width) / CHUNK);
                    let chunks = lights.as_chunks::<CHUNK>().0.iter().enumerate();
                    for (chunk, &lights) in chunks.take(end + 1).skip(first) {
                        let mut lit = u64::from_le_bytes(lights);
                        while lit != 0 {
                            let byte = lit.trailing_zeros() / 8;
                            lit &= !(0xff << (8 * byte));
                            let column = chunk * CHUNK + byte as usize;
                            let place = [west + column as f32 * stretch as f32, south];
                            let lot = lot(area.left + column as i64, y);
                            self.add(row * width + column, place, lot, &tones, stage, backdrop);
                        }
                    }
                }
            },
        );
    }

    /// The stretch of a row that is in view and in range, in cells east of the camera.
    #[inline(always)]
    fn seen(&self, edges: &[Vector; 4], south: f32) -> Range<f32> {
        let reach = (RANGE * RANGE - south * south).max(0.0).sqrt();
        let mut seen = -reach..reach;
        for &[x, y, z] in edges {
            // The margin takes in lights whose glow reaches the screen.
            let margin = 2.0 + 0.08 * south.abs();
            let limit = -(y * south - z * self.lens.pose.height + margin) / x;
            if x.is_sign_positive() {
                seen.start = seen.start.max(limit);
            } else {
                seen.end = seen.end.min(limit);
            }
        }
        seen
    }

    #[inline(always)]
    fn add(
        &self,
        dot: usize,
        [east, south]: [f32; 2],
        lot: f32,
        tones: &[Tone; 256],
        stage: &mut Stage,
        backdrop: &mut Backdrop,
    ) {
        let Self { lens, planes, limits, opacity, .. } = self;
        let squared = east * east + south * south;
        let crowding = squared * (1.0 / (self.thinning * self.thinning));
        let mut clearness = ease(2.5 - 2.0 * lot * crowding);
        if clearness == 0.0 {
            return;
        }
        let height = lens.pose.height;
        let distance = squared.sqrt();
        let (centre, scale) = lens.project([east, south, -height]);
        let mist = self.land.mist_at([east, south], distance) * (1.0 - self.tipped);
        clearness *= ease((RANGE - distance) * (2.4 / RANGE))
            * (height * height / (height * height + HAZE * HAZE * squared))
            * (1.0 - mist);
        let light = ease(f32::from(planes.light[dot]) * (1.0 / LIT as f32));
        let growth = if crowding > 1.0 { crowding.sqrt().sqrt() } else { 1.0 };
        let radius = mix(RADIUS, FLAT_RADIUS, self.tipped) * scale * mix(0.7, 1.0, light) * growth;
        let strength = light * clearness * opacity;
        // A light under the least size is drawn at that size, and fainter.
        let faintness = (radius * (1.0 / Spark::SMALLEST)).min(1.0);
        if strength * faintness < FAINTEST || scale > lens.focal * (1.0 / NEAREST) {
            return;
        }

        let palette = &stage.fader.palette;
        let warmth = planes.warmth[dot];
        let tone = match planes.shade {
            Some(shades) => &Tone::new(palette, warmth, shades[dot], *limits),
            None => &tones[usize::from(warmth)],
        };
        stage.sparks.push(Spark {
            centre,
            radius: (radius * mix(1.0, 1.25, tone.heat)).max(Spark::SMALLEST),
            hardness: (radius * 0.55).clamp(1.0, 2.4),
            core: tone.core,
            rim: tone.rim,
            opacity: to_byte(255.0 * strength * faintness * limits.cells),
        });
        if tone.heat > 0.0 {
            // The glow follows a light's area, but falls more slowly for a distant one.
            let [width, height] = backdrop.texel;
            let area = radius * radius.max(0.33 * height);
            let glow = (area * (3.0 / (width * height))).min(2.0) * strength;
            backdrop.add(centre, tone.near.map(|it| it * glow), tone.far.map(|it| it * glow));
        }
    }
}
