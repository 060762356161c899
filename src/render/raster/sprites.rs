//! Draws small round shapes: the lit balls of a 3D picture, and sparks. `assets/shaders/ball.frag`
//! and `spark.frag` are the GPU versions.
//!
//! Most sprites are only a few pixels wide, so one vector holds [`WIDTH`] pixels from each of two rows.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x32};

use super::lanes::{Colour, painted_over};
use super::{Band, LANES, Order};
use crate::base::geometry::{Rect, Size};
use crate::render::frame::{Ball, Spark};

/// The direction towards the light. Its length is a little over 1, which widens the highlight.
const LAMP: [f32; 3] = [-0.46, -0.6, 0.76];
/// Sprites are sorted into slices of the picture with this many rows. A slice is painted sprite by
/// sprite, so its pixels should fit in the cache.
const SLICE: usize = super::BAND;
const WIDTH: usize = LANES / 2;
/// Each lane's column and row within a vector.
const ACROSS: [f32; LANES] = [0., 1., 2., 3., 4., 5., 6., 7., 0., 1., 2., 3., 4., 5., 6., 7.];
const DOWN: [f32; LANES] = [0., 0., 0., 0., 0., 0., 0., 0., 1., 1., 1., 1., 1., 1., 1., 1.];

pub trait Sprite: Copy {
    fn centre(&self) -> [f32; 2];

    /// The distance from the centre beyond which no pixel's middle is touched.
    fn reach(&self) -> f32;

    /// The two colours that the sprite is a mixture of.
    fn colours(&self) -> [[u8; 3]; 2];

    /// At these offsets from the centre: the share of the second colour, and the opacity.
    fn shade<S: Simd>(&self, across: f32x16<S>, down: f32x16<S>) -> [f32x16<S>; 2];
}

impl Sprite for Ball {
    #[inline(always)]
    fn centre(&self) -> [f32; 2] {
        self.centre
    }

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.radius + 0.5
    }

    #[inline(always)]
    fn colours(&self) -> [[u8; 3]; 2] {
        [self.shadow, self.lit]
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, across: f32x16<S>, down: f32x16<S>) -> [f32x16<S>; 2] {
        let unit = 1.0 / self.radius;
        let squared = across.mul_add(across, down * down);
        let towards = squared.mul_add(-unit * unit, 1.0).max(0.0).sqrt();
        let lamp = across.mul_add(LAMP[0] * unit, down.mul_add(LAMP[1] * unit, towards * LAMP[2]));
        // Near the edge, this is the distance from it without a square root.
        let cover = squared.mul_add(-0.5 * unit, 0.5 * unit * self.reach() * self.reach());
        let cover = cover.max(0.0).min(1.0);
        [lamp.max(0.0).min(1.0), cover * (f32::from(self.opacity) * (1.0 / 255.0))]
    }
}

impl Sprite for Spark {
    #[inline(always)]
    fn centre(&self) -> [f32; 2] {
        self.centre
    }

    #[inline(always)]
    fn reach(&self) -> f32 {
        self.radius
    }

    #[inline(always)]
    fn colours(&self) -> [[u8; 3]; 2] {
        [self.rim, self.core]
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, across: f32x16<S>, down: f32x16<S>) -> [f32x16<S>; 2] {
        let squared = across.mul_add(across, down * down);
        let inside = squared.mul_add(-1.0 / (self.radius * self.radius), 1.0).max(0.0);
        let light = (inside * inside * (inside * self.hardness)).min(1.0);
        [light, light * (f32::from(self.opacity) * (1.0 / 255.0))]
    }
}

/// The columns (axis 0) or rows (axis 1) of pixels that a sprite may touch.
#[inline(always)]
fn span(sprite: &impl Sprite, axis: usize) -> Range<usize> {
    let centre = sprite.centre()[axis] + 0.5;
    (centre - sprite.reach()) as u32 as usize..(centre + sprite.reach()) as u32 as usize
}

/// Sprites grouped by the horizontal slices of the picture that they touch, in drawing order.
pub struct Slices<T>(Vec<Vec<T>>);

impl<T> Default for Slices<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Sprite> Slices<T> {
    pub fn sort(&mut self, sprites: &[T], screen: Size) {
        self.0.resize_with((screen.height as usize).div_ceil(SLICE), Vec::new);
        for slice in &mut self.0 {
            slice.clear();
        }
        for sprite in sprites {
            let rows = span(sprite, 1);
            for slice in self.0.iter_mut().take(rows.end.div_ceil(SLICE)).skip(rows.start / SLICE) {
                slice.push(*sprite);
            }
        }
    }

    /// Paints the sprites over one band, and returns the area that they touch.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, simd: S, width: usize, band: &mut Band) -> Rect {
        let Range { start, end } = band.rows;
        let sprites = &self.0[start / SLICE];
        // Marking a few sprites one by one spares the sky between them, which pays for stars.
        let are_few = sprites.len() < SLICE;
        let mut left = width;
        let mut right = 0;
        for sprite in sprites {
            let columns = span(sprite, 0);
            let columns = columns.start..columns.end.min(width);
            let rows = span(sprite, 1);
            let rows = rows.start.max(start)..rows.end.min(end);
            if columns.is_empty() || width < WIDTH {
                continue;
            }
            left = left.min(columns.start);
            right = right.max(columns.end);
            if are_few {
                band.cover(columns.clone(), rows.clone());
            }
            paint(simd, *sprite, [columns, rows], width, band);
        }
        if !are_few {
            band.cover(left..right, start..end);
        }
        Rect { left: left as i64, top: start as i64, right: right as i64, bottom: end as i64 }
    }
}

#[inline(always)]
fn paint<S: Simd>(
    simd: S,
    sprite: impl Sprite,
    [columns, rows]: [Range<usize>; 2],
    width: usize,
    band: &mut Band,
) {
    let Band { stride, order, .. } = *band;
    let Range { start, end } = band.rows;
    let pixels = &mut *band.pixels;
    let [first, second] = sprite.colours();
    let first = splat(simd, first, order);
    let gain = splat(simd, second, order) - first;
    let [centre_x, centre_y] = sprite.centre();
    let mut y = rows.start;
    while y < rows.end {
        let down = f32x16::load_array(simd, DOWN) + (y as f32 + 0.5 - centre_y);
        let [upper, lower] = [y, (y + 1).min(end - 1)].map(|y| (y - start) * stride);
        let mut x = columns.start;
        while x < columns.end {
            // At the screen's right edge the vector is moved left, and skips what has been painted.
            let left = x.min(width - WIDTH);
            let across = f32x16::load_array(simd, ACROSS);
            let [share, mut opacity] = sprite.shade(across + (left as f32 + 0.5 - centre_x), down);
            if left < x {
                opacity =
                    across.simd_lt((x - left) as f32).select(f32x16::splat(simd, 0.0), opacity);
            }
            let [upper, lower] =
                [upper + left..upper + left + WIDTH, lower + left..lower + left + WIDTH];
            let old = u8x32::from_slice(simd, pixels[upper.clone()].as_flattened())
                .combine(u8x32::from_slice(simd, pixels[lower.clone()].as_flattened()));
            let new = painted_over(old, gain.mul_add(share, first), opacity).split();
            // At the bottom of a band both halves are the same row, so the upper one is written last.
            new.1.store_slice(pixels[lower].as_flattened_mut());
            new.0.store_slice(pixels[upper].as_flattened_mut());
            x += WIDTH;
        }
        y += 2;
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, colour: [u8; 3], order: Order) -> Colour<S> {
    let [a, b, c] = order.arranged(colour);
    Colour::splat(simd, [a.into(), b.into(), c.into()])
}
