//! Turns a [`Density`] into a coloured [`Detail`], and its glow.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u8x64, u32x16};

use super::super::backdrop::Backdrop;
use super::blur::{self, Blur};
use super::density::{Density, full_scale};
use super::lens::Lens;
use super::softening::Softening;
use super::weights::{MOVING, SETTLED, STREAMS, TRAILS};
use crate::base::geometry::Point;
use crate::base::simd::level;
use crate::render::frame::{COARSE, Detail, light_of};
use crate::render::raster::LANES;
use crate::render::raster::lanes::{Colour, byte};
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, mix_each, squared};
use crate::world::depths::metapixel::TILE_HEIGHT;

/// The variance of a cell's spot of light, in square units. It is that of the largest texels with no
/// blur. Smaller texels are blurred to match, so that a change of texels does not show.
const SPOT: f32 = 4.0 / 3.0;
/// The variance, in square texels, that a renderer adds as it enlarges them.
const ENLARGING: f32 = 1.0 / 6.0;
/// The side of the squares of texels whose light is summed for the glow.
const SQUARE: usize = 8;
const NEAR_GLOW: f32 = 0.24;
const FAR_GLOW: f32 = 0.2;

/// The way that one of a density's channels is drawn.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Rgb,
    /// The opacity for each unit of density.
    pub gain: f32,
}

#[derive(Default)]
pub struct Inking {
    pub detail: Detail,
    blur: Blur,
    /// Column totals of the texels inked since the last call of `shine`, which turns them into glow.
    sums: Vec<[u16; 4]>,
    /// The channels' colours in each tile of this row of tiles.
    colours: Vec<[Rgb; 4]>,
}

/// The density to ink in one frame, and how.
pub struct Job<'a> {
    pub density: &'a Density,
    pub lens: Lens,
    pub inks: [Ink; 4],
    /// The colour of the streams in the tile at this position.
    pub streams: &'a dyn Fn(Point) -> Rgb,
    /// Factors on the opacity and on the colour of the whole picture, and on its glow.
    pub opacity: f32,
    pub brightness: f32,
    pub glow: f32,
    pub palette: &'a Palette,
}

impl Job<'_> {
    fn colours(&self, tile: Point) -> [Rgb; 4] {
        let mut colours = self.inks.map(|it| it.colour);
        colours[STREAMS] = (self.streams)(tile);
        colours.map(|colour| colour.map(|it| it * self.brightness))
    }
}

impl Inking {
    pub fn paint(&mut self, job: &Job, softening: Option<&mut Softening>, backdrop: &mut Backdrop) {
        let density = job.density;
        let (side, first) = density.grid();
        let size = density.area.size();
        self.detail.size = size;
        self.detail.opacity = job.opacity;
        self.detail.mapping = job.lens.mapping(first, side);
        self.detail.texels.resize(size.area(), [0; 4]);
        let width = size.width as usize;
        let texel = (job.lens.scale / job.lens.unit * side) as f32;
        self.blur.prepare(density, SPOT / (texel * texel) - ENLARGING - density.blur());
        self.sums.clear();
        self.sums.resize(width, [0; 4]);
        dispatch!(level(), simd => self.paint_rows(simd, job, softening, backdrop));
    }

    #[inline(always)]
    fn paint_rows<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        mut softening: Option<&mut Softening>,
        backdrop: &mut Backdrop,
    ) {
        let density = job.density;
        let area = density.area;
        let width = area.width() as usize;
        let tile_shift = TILE_HEIGHT - density.height;
        let full_scale = full_scale(density.height);
        let gains: [f32; 4] = std::array::from_fn(|it| job.inks[it].gain * full_scale[it] / 255.0);
        for y in blur::REACH..area.height() as usize - blur::REACH {
            let tile_y = (area.top + y as i64) >> tile_shift;
            if y == blur::REACH || tile_y << tile_shift == area.top + y as i64 {
                let tiles = area.left >> tile_shift..=(area.right - 1) >> tile_shift;
                self.colours.clear();
                self.colours.extend(tiles.map(|x| job.colours(Point::new(x, tile_y))));
            }
            let blurred = self.blur.row(density, y);
            if let Some(softening) = &mut softening {
                softening.seek(density, y);
            }
            let targets = self.detail.texels[y * width..][..width].as_chunks_mut::<LANES>().0;
            let groups = targets.iter_mut().zip(self.sums.as_chunks_mut::<LANES>().0);
            for (index, ((target, sums), source)) in
                groups.zip(blurred.as_chunks::<LANES>().0).enumerate()
            {
                let words = u32x16::from_bytes(u8x64::from_slice(simd, source.as_flattened()));
                let mut channels = [byte(words, 0), byte(words, 1), byte(words, 2), byte(words, 3)];
                if let Some(softening) = &softening
                    && let Some(soft) = softening.texels_at(simd, index * LANES)
                {
                    softening.apply(soft, index * LANES, &mut channels);
                } else if words.simd_eq(0).all_true() {
                    *target = [[0; 4]; LANES];
                    continue;
                }
                let tile = ((area.left + (index * LANES) as i64) >> tile_shift)
                    - (area.left >> tile_shift);
                let texels = inked(channels, gains, self.colours[tile as usize]).to_bytes();
                texels.store_slice(target.as_flattened_mut());
                for (sum, byte) in sums.as_flattened_mut().iter_mut().zip(texels.to_array()) {
                    *sum = sum.wrapping_add(byte.into());
                }
            }
            if y % SQUARE == SQUARE - 1 {
                self.shine(y / SQUARE, job, backdrop);
            }
        }
    }

    /// Adds the glow of a row of squares to the backdrop, and empties their sums.
    #[inline(always)]
    fn shine(&mut self, row: usize, job: &Job, backdrop: &mut Backdrop) {
        let palette = job.palette;
        let mapping = self.detail.mapping;
        let haze = mix_each(palette.far_glow[0], job.inks[TRAILS].colour, 0.7);
        let texels = (mapping.scales[0] / backdrop.texel[0]).powi(2);
        let strength =
            job.glow * job.opacity * palette.glow_strength * texels * Detail::HEADROOM / 255.0;
        for (column, sums) in self.sums.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
            let total =
                |channel: usize| sums.iter().fold(0u16, |all, it| all.wrapping_add(it[channel]));
            let [red, green, blue, alpha] = [0, 1, 2, 3].map(total).map(f32::from);
            if alpha == 0.0 {
                continue;
            }
            *sums = [[0; 4]; SQUARE];
            // Squaring deepens the colour, which would look muddy in a faint glow.
            let own = squared([red, green, blue].map(|it| it / alpha));
            let middle = [column, row].map(|it| (it as f32 + 0.5) * SQUARE as f32);
            let near = light_of(mix_each(own, haze, 0.5), palette, NEAR_GLOW * strength * alpha);
            let far = FAR_GLOW * strength * alpha / (COARSE * COARSE) as f32;
            let far = light_of(mix_each(own, haze, 0.85), palette, far);
            backdrop.add(mapping.pixel(middle), near, far);
        }
    }
}

/// A detail's texels, from the channels of a density. `gains` turn its bytes into opacities.
#[inline(always)]
fn inked<S: Simd>(channels: [f32x16<S>; 4], gains: [f32; 4], colours: [Rgb; 4]) -> u32x16<S> {
    let simd = channels[0].simd;
    let mut alpha = f32x16::splat(simd, 0.0);
    let mut colour = Colour([alpha; 3]);
    for channel in [STREAMS, MOVING, SETTLED, TRAILS] {
        let mut cover = channels[channel] * gains[channel];
        if channel == TRAILS {
            // Live cells hide their trails.
            cover *= (-alpha + 1.0).max(0.0);
        }
        colour = Colour::splat(simd, colours[channel]).mul_add(cover, colour);
        alpha += cover;
    }
    let factor = f32x16::splat(simd, 255.0) / alpha.max(Detail::HEADROOM);
    let [red, green, blue] = colour.times(factor).0;
    low_byte(red) | low_byte(green) << 8 | low_byte(blue) << 16 | low_byte(alpha * factor) << 24
}

/// Rounds numbers from 0 to 255: adding 2^23 leaves the nearest whole number in the lowest byte.
#[inline(always)]
fn low_byte<S: Simd>(values: f32x16<S>) -> u32x16<S> {
    (values + 8_388_608.0).bitcast::<u32x16<S>>() & 0xff
}
