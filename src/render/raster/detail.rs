//! Draws a [`Detail`] over the picture. `assets/shaders/detail.frag` is the GPU version.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u16x32, u32x16};

use super::lanes::byte;
use super::{Band, LANES, Order};
use crate::base::geometry::Rect;
use crate::render::frame::Detail;

/// A texel or a pixel for each lane, as its even and its odd bytes widened to 16 bits.
type Halves<S> = [u16x32<S>; 2];

/// The texels that [`LANES`] adjacent pixels lie between.
#[derive(Clone)]
#[repr(align(64))]
struct Span {
    /// The bytes, counted from the first texel, that make up each pixel's left texel.
    shuffle: [u8; 4 * LANES],
    /// Each pixel's share of its right texel, in 256ths and twice over.
    shares: [u16; 2 * LANES],
    first: usize,
}

/// A row of texels, enlarged to the width of the screen.
#[derive(Default)]
struct Row {
    y: Option<usize>,
    /// A group of pixels is valid only if it is not clear.
    groups: Vec<[u8; 4 * LANES]>,
    are_clear: Vec<bool>,
}

#[derive(Default)]
pub struct DetailRows {
    spans: Vec<Span>,
    rows: [Row; 2],
}

/// The first of the two texels that a pixel lies between, and its share of the second in 256ths.
fn between(detail: &Detail, pixel: usize, axis: usize) -> (usize, u16) {
    let position =
        ((detail.mapping.position(pixel as f32 + 0.5, axis) - 0.5) * 256.0 + 0.5) as usize;
    (position / 256, (position % 256) as u16)
}

#[inline(always)]
fn halves<S: Simd>(bytes: u8x64<S>) -> Halves<S> {
    let pairs = u16x32::from_bytes(bytes);
    [pairs & 0xff, pairs >> 8]
}

/// The reverse of [`halves`], for values in 256ths.
#[inline(always)]
fn rounded<S: Simd>([even, odd]: Halves<S>) -> u8x64<S> {
    ((even + 128) >> 8 | (odd + 128) & 0xff00).to_bytes()
}

#[inline(always)]
fn mix<S: Simd>(from: u8x64<S>, to: u8x64<S>, share: u16x32<S>) -> u8x64<S> {
    let [from, to] = [halves(from), halves(to)];
    let rest = u16x32::splat(share.simd, 256) - share;
    rounded([from[0] * rest + to[0] * share, from[1] * rest + to[1] * share])
}

impl DetailRows {
    pub fn prepare(&mut self, detail: &Detail, width: usize, order: Order) {
        self.spans.clear();
        self.spans.extend((0..width).step_by(LANES).map(|left| {
            let texels: [_; LANES] = std::array::from_fn(|lane| between(detail, left + lane, 0));
            let first = texels[0].0;
            let channels = order.arranged([0, 1, 2, 3]);
            let source =
                |it: usize| 4 * (texels[it / 4].0 - first).min(LANES - 1) as u8 + channels[it % 4];
            let shares = std::array::from_fn(|it| texels[it / 2].1);
            Span { shuffle: std::array::from_fn(source), shares, first }
        }));
        for row in &mut self.rows {
            row.y = None;
            row.groups.resize(self.spans.len(), [0; 4 * LANES]);
            row.are_clear.resize(self.spans.len(), true);
        }
    }

    #[inline(always)]
    fn seek<S: Simd>(&mut self, simd: S, detail: &Detail, top: usize) {
        if self.rows[1].y == Some(top) {
            self.rows.swap(0, 1);
        }
        let width = detail.size.width as usize;
        for (y, row) in (top..).zip(&mut self.rows) {
            if row.y.replace(y) == Some(y) {
                continue;
            }
            let texels = &detail.texels[y * width..][..width];
            for ((span, group), is_clear) in
                self.spans.iter().zip(&mut row.groups).zip(&mut row.are_clear)
            {
                let texels = texels[span.first..][..=LANES].as_flattened();
                let left = u8x64::from_slice(simd, &texels[..4 * LANES]);
                let right = u8x64::from_slice(simd, &texels[4..]);
                let was_clear = std::mem::replace(
                    is_clear,
                    u32x16::from_bytes(left | right).simd_eq(0).all_true(),
                );
                if !*is_clear {
                    let shuffle = u8x64::load_array_ref(simd, &span.shuffle);
                    let shares = u16x32::load_array_ref(simd, &span.shares);
                    mix(left.swizzle_dyn(shuffle), right.swizzle_dyn(shuffle), shares)
                        .store_array(group);
                } else if !was_clear {
                    *group = [0; 4 * LANES];
                }
            }
        }
    }

    /// Paints the detail over one band, and returns the area that it may have touched.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        &mut self,
        simd: S,
        detail: &Detail,
        width: usize,
        band: &mut Band,
    ) -> Rect {
        for y in band.rows.clone() {
            let (top, share) = between(detail, y, 1);
            self.seek(simd, detail, top);
            let [above, below] = &self.rows;
            let row = &mut band.pixels[(y - band.rows.start) * band.stride..][..width];
            for (index, pixels) in row.chunks_mut(LANES).enumerate() {
                if above.are_clear[index] && below.are_clear[index] {
                    continue;
                }
                let [above, below] = [&above.groups[index], &below.groups[index]];
                let [above, below] =
                    [u8x64::load_array_ref(simd, above), u8x64::load_array_ref(simd, below)];
                paint_over(
                    mix(above, below, u16x32::splat(simd, share)),
                    detail.opacity,
                    pixels.as_flattened_mut(),
                );
                if let Some(bare) = &mut band.bare {
                    bare.cover_tile(index, y);
                }
            }
        }
        band.area(width)
    }
}

/// Blends texels into at most [`LANES`] opaque pixels.
#[inline(always)]
fn paint_over<S: Simd>(texels: u8x64<S>, opacity: f32, pixels: &mut [u8]) {
    let simd = texels.simd;
    if pixels.len() == 4 * LANES {
        return blended(texels, opacity, u8x64::from_slice(simd, pixels)).store_slice(pixels);
    }
    let mut all = [0; 4 * LANES];
    all[..pixels.len()].copy_from_slice(pixels);
    blended(texels, opacity, u8x64::load_array(simd, all)).store_array(&mut all);
    pixels.copy_from_slice(&all[..pixels.len()]);
}

#[inline(always)]
fn blended<S: Simd>(texels: u8x64<S>, opacity: f32, pixels: u8x64<S>) -> u8x64<S> {
    let alpha = byte(u32x16::from_bytes(texels), 3);
    let gain = f32x16::splat(texels.simd, 255.0 * opacity) / alpha.max(255.0 / Detail::HEADROOM);
    let clearness = in_256ths((alpha * gain).mul_add(-1.0 / 255.0, 1.0).max(0.0));
    let gain = in_256ths(gain);
    let [new, old] = [halves(texels), halves(pixels)];
    let sums = [new[0] * gain + old[0] * clearness, new[1] * gain + old[1] * clearness];
    (u32x16::from_bytes(rounded(sums)) | 0xff << 24).to_bytes()
}

/// Each value twice over, rounded down so that a sum of products fits in 16 bits.
#[inline(always)]
fn in_256ths<S: Simd>(values: f32x16<S>) -> u16x32<S> {
    let words = (values * 256.0).to_int::<i32x16<S>>().cast_unsigned();
    u16x32::from_bytes((words | words << 16).to_bytes())
}
