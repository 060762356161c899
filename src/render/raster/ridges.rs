//! Draws ranges of hills. `assets/shaders/ridge.frag` is the GPU version.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x64};

use super::lanes::{Colour, counting, mix, painted_over, smoothstep, unit};
use super::{Band, LANES, Order};
use crate::base::geometry::Rect;
use crate::render::frame::{Ridge, RidgePoint};

const _: () = assert!(LANES == 2 * Ridge::STEP);

/// Interpolates a quantity of three points over the [`LANES`] pixels between them.
#[inline(always)]
fn stretched<S: Simd>(simd: S, values: [f32; 3]) -> f32x16<S> {
    let steps = (counting(simd) + 0.5) * (1.0 / Ridge::STEP as f32);
    let first = steps.min(1.0).mul_add(values[1] - values[0], values[0]);
    (steps - 1.0).max(0.0).mul_add(values[2] - values[1], first)
}

#[inline(always)]
fn stretched_colour<S: Simd>(simd: S, [p, q, r]: [[u8; 3]; 3], order: Order) -> Colour<S> {
    let [a, b, c] = order.arranged([0, 1, 2]).map(|it| [p[it].into(), q[it].into(), r[it].into()]);
    Colour([stretched(simd, a), stretched(simd, b), stretched(simd, c)])
}

/// Paints a ridge over one band, and returns the area that it touches.
#[inline(always)]
pub(super) fn paint<S: Simd>(simd: S, ridge: &Ridge, width: usize, band: &mut Band) -> Rect {
    let Band { stride, order, .. } = *band;
    let mut drawn = Rect::default();
    let [first, end] = [band.rows.start, band.rows.end].map(|it| it as f32);
    let mut points = ridge.points.iter();
    if points.clone().all(|it| it.y > end + 1.0) || points.all(|it| it.y + it.depth < first) {
        return drawn;
    }
    for x in (0..width).step_by(LANES) {
        let last = ridge.points.len() - 1;
        let points: [RidgePoint; 3] =
            [0, 1, 2].map(|it| ridge.points[last.min(x / Ridge::STEP + it)]);
        let heights = points.map(|it| it.y);
        let top = heights.into_iter().fold(f32::MAX, f32::min) - 1.0;
        let bottom = points.iter().fold(f32::MIN, |it, point| it.max(point.y + point.depth)) + 1.0;
        let rows = (top as usize).max(band.rows.start)..(bottom as usize).min(band.rows.end);
        if rows.is_empty() {
            continue;
        }
        drawn = band.area(width);
        let heights = stretched(simd, heights);
        let crest = stretched_colour(simd, points.map(|it| it.crest), order);
        let foot = stretched_colour(simd, points.map(|it| it.foot), order);
        let slope = 1.0 / stretched(simd, points.map(|it| it.depth));
        for y in rows {
            let below = (y as f32 + 0.5) - heights;
            let down = unit(below * slope);
            let cover = unit(below + 0.5) * smoothstep(down.mul_add(-2.2, 2.2));
            let colour = crest.mix(foot, mix(down, f32x16::splat(simd, 1.0), down));
            let opacity = cover * (f32::from(ridge.opacity) / 255.0);
            let row = band.pixels[(y - band.rows.start) * stride..][x..width].as_flattened_mut();
            if let Some(pixels) = row.first_chunk_mut() {
                painted_over(u8x64::load_array(simd, *pixels), colour, opacity).store_array(pixels);
            } else {
                let mut pixels = [0; 4 * LANES];
                pixels[..row.len()].copy_from_slice(row);
                let pixels = painted_over(u8x64::load_array(simd, pixels), colour, opacity);
                row.copy_from_slice(&pixels.to_array()[..row.len()]);
            }
        }
    }
    if !drawn.is_empty() {
        band.cover(0..width, band.rows.clone());
    }
    drawn
}
