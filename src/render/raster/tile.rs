//! Draws one tile of pixels.
//!
//! The *ground* is the sky with the bloom (the cells' glow) over it. It is smooth, so it is
//! computed only on a tile's first and last rows, and interpolated between them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x32, u32x16};

use super::LANES;
use super::lanes::{Colour, Group, load, mix};
use super::mapping::{Column, Row};
use super::sources::SkyRows;

#[derive(Clone, Copy)]
pub struct Ground<S: Simd> {
    top: Colour<S>,
    /// The change in colour from one row to the next.
    step: Colour<S>,
    /// The linear (squared) colour of the sky without bloom, halfway down the tile.
    pub sky: Colour<S>,
    /// The least share of the sky that the bloom lets through. It keeps a trail from hiding more
    /// sky than there is.
    pub clearness: f32x16<S>,
}

impl<S: Simd> Ground<S> {
    #[inline(always)]
    pub fn light_at(self, row: usize) -> Colour<S> {
        let colour = self.step.mul_add(f32x16::splat(self.clearness.simd, row as f32), self.top);
        colour * colour
    }
}

pub struct Tile<'a, S: Simd> {
    pub simd: S,
    /// The value of a full channel, in 8.8 fixed point.
    pub white: f32,
    pub column: &'a Column,
    pub rows: &'a [Row],
    /// The target's pixels, starting at the tile's top left corner.
    pub pixels: &'a mut [[u8; 4]],
    pub stride: usize,
    /// The width in pixels, which is less than [`LANES`] at the screen's right edge.
    pub width: usize,
}

/// The alpha from which a bloom hides the sky, as that of a landscape does.
const OPAQUE: f32 = 0.9999;
/// A mask of the first and the third byte of a word.
const OUTER: u32 = 0x00ff_00ff;

/// Multiplies both 16-bit halves of each word by `strength` / 256.
#[inline(always)]
fn dimmed<S: Simd>(halves: u32x16<S>, strength: u32) -> u32x16<S> {
    (halves >> 8 & OUTER) * strength + (((halves & OUTER) * strength) >> 8 & OUTER)
}

impl<S: Simd> Tile<'_, S> {
    /// `bloom` holds the rows of bloom above and below the tile, or is `None` where the bloom is
    /// too faint to show.
    #[inline(always)]
    pub fn ground(&self, sky: &SkyRows, index: usize, bloom: Option<[&Group<4>; 2]>) -> Ground<S> {
        let simd = self.simd;
        let last = self.rows.len() - 1;
        let rows = [&self.rows[0], &self.rows[last]];
        let step = self.splat(1.0 / last.max(1) as f32);
        if let Some([above, below]) = bloom
            && load(simd, &above.0[3]).min(load(simd, &below.0[3])).simd_ge(OPAQUE).all_true()
        {
            let [above, below] = [above.colour(simd), below.colour(simd)];
            let top = above.mix(below, self.splat(rows[0].bloom.amount));
            let step = (above.mix(below, self.splat(rows[1].bloom.amount)) - top).times(step);
            return Ground { top, step, sky: top, clearness: self.splat(0.0) };
        }
        let mut ends = [sky.at(simd, rows[0].sky, index), sky.at(simd, rows[1].sky, index)];
        let sky = ends[0] * ends[1];
        let mut clearness = self.splat(1.0);
        if let Some([above, below]) = bloom {
            for (end, row) in ends.iter_mut().zip(rows) {
                let amount = self.splat(row.bloom.amount);
                let bloom = above.colour(simd).mix(below.colour(simd), amount);
                let alpha = mix(load(simd, &above.0[3]), load(simd, &below.0[3]), amount);
                let clear = (-alpha).mul_add(alpha, 1.0);
                *end = (*end * *end).mul_add(clear, bloom * bloom).sqrt().at_most(1.0);
                clearness = clearness.min(clear);
            }
        }
        Ground { top: ends[0], step: (ends[1] - ends[0]).times(step), sky, clearness }
    }

    #[inline(always)]
    pub fn draw_ground(&mut self, rows: Range<usize>, Ground { top, step, .. }: Ground<S>) {
        self.draw_gradient(rows.clone(), step.mul_add(self.splat(rows.start as f32), top), step);
    }

    /// Draws at least two rows, given the linear light of the first and of the last.
    #[inline(always)]
    pub fn draw_between(&mut self, rows: Range<usize>, [top, bottom]: [Colour<S>; 2]) {
        let top = top.sqrt().at_most(1.0);
        let step =
            (bottom.sqrt().at_most(1.0) - top).times(self.splat(1.0 / (rows.len() - 1) as f32));
        self.draw_gradient(rows, top, step);
    }

    #[inline(always)]
    fn draw_gradient(&mut self, rows: Range<usize>, top: Colour<S>, step: Colour<S>) {
        let [mut outer, mut middle] = self.fixed(top);
        let step = self.fixed(step);
        for index in rows {
            self.put(index, [outer, middle]);
            outer += step[0];
            middle += step[1];
        }
    }

    /// Writes row `index` of the tile. `light` is linear: the square of the colour.
    #[inline(always)]
    pub fn put_light(&mut self, index: usize, light: Colour<S>) {
        self.put(index, self.fixed(light.sqrt().at_most(1.0)));
    }

    /// Converts to 8.8 fixed point, with the first and the third channel in one word. It rounds
    /// towards zero, so that accumulated steps never overshoot.
    #[inline(always)]
    fn fixed(&self, colour: Colour<S>) -> [u32x16<S>; 2] {
        let [a, b, c] = colour.times(self.splat(self.white)).0;
        let [a, b, c]: [i32x16<S>; 3] = [a.to_int(), b.to_int(), c.to_int()];
        [(a + (c << 16)).cast_unsigned(), b.cast_unsigned()]
    }

    #[inline(always)]
    fn splat(&self, value: f32) -> f32x16<S> {
        f32x16::splat(self.simd, value)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, [mut outer, mut middle]: [u32x16<S>; 2]) {
        if let Some(strength) = self.rows[index].scanline {
            outer = dimmed(outer, strength);
            middle = dimmed(middle, strength);
        }
        // Adding single bytes and shifting half words saves masking the results with `OUTER`.
        let across = u32x16::load_array_ref(self.simd, &self.column.dither);
        let down = u32x16::splat(self.simd, self.rows[index].dither);
        let noise = u32x16::from_bytes(across.to_bytes() + down.to_bytes());
        let outer = ((outer + noise).bitcast::<u16x32<S>>() >> 8).bitcast::<u32x16<S>>();
        let pixels = outer | (middle + noise) & 0xff00;
        let bytes = (pixels | 0xff << 24).to_bytes();
        let target = self.pixels[index * self.stride..].as_flattened_mut();
        if self.width == LANES {
            bytes.store_slice(&mut target[..4 * LANES]);
        } else {
            target[..4 * self.width].copy_from_slice(&bytes.to_array()[..4 * self.width]);
        }
    }
}
