//! Draws neighbouring cells joined into glowing strokes.
//!
//! A pixel lies in a square between four cells. Tubes run through the cells, along the square's
//! sides, and along a diagonal if its ends are not already joined by sides. The pixel takes its
//! distance to the nearest tube. A faint cell counts as further away, so fading strokes get thin.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::field::{Constants, Painter, Patch, strength};
use crate::render::raster::lanes::{Colour, mix, unit};

/// The radius of a tube and of its glow, in texels.
const RADIUS: f32 = 0.17;
const REACH: f32 = 0.62;

/// The square between four cells. All distances are squared.
pub struct Tubes<S: Simd> {
    x: f32x16<S>,
    /// `rows` has the distances to the top and the bottom side, without the vertical part. `sides`
    /// is the distance to the nearer of the left and the right side.
    rows: [f32x16<S>; 2],
    sides: f32x16<S>,
    /// The distance added to each diagonal because its cells are faint.
    slants: [f32x16<S>; 2],
    /// The colours along the top and the bottom side.
    colours: [Colour<S>; 2],
    strengths: [f32x16<S>; 2],
}

#[inline(always)]
fn weakness<S: Simd>(strength: f32x16<S>) -> f32x16<S> {
    let gap = strength.mul_add(-REACH, REACH);
    gap * gap
}

impl<S: Simd> Painter<S, 2> for Tubes<S> {
    #[inline(always)]
    fn prepare(
        Patch { texels, x, is_cell }: Patch<S, 2>,
        Constants { field, order, aspect, .. }: Constants,
    ) -> Self {
        let [[a, b], [c, d]] = texels;
        let colours = [
            Colour::unpack(a, order).mix(Colour::unpack(b, order), x),
            Colour::unpack(c, order).mix(Colour::unpack(d, order), x),
        ];
        let [a, b, c, d] = [strength(a), strength(b), strength(c), strength(d)];
        let open = if field.is_hexagonal {
            [is_cell, -is_cell + 1.0]
        } else {
            [-b.max(c) + 1.0, -a.max(d) + 1.0]
        };
        let slants = [weakness(a.min(d) * open[0]), weakness(b.min(c) * open[1])];
        let strengths = [mix(a, b, x), mix(c, d, x)];
        let [a, b, c, d] = [weakness(a), weakness(b), weakness(c), weakness(d)];
        let left = x * aspect;
        let right = (-x + 1.0) * aspect;
        let left = left * left;
        let right = right * right;
        Self {
            x,
            rows: [
                (left + a).min(right + b).min(a.max(b)),
                (left + c).min(right + d).min(c.max(d)),
            ],
            sides: (left + a.max(c)).min(right + b.max(d)) + f32::from(field.is_hexagonal),
            slants,
            colours,
            strengths,
        }
    }

    #[inline(always)]
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S> {
        let Self { x, rows, sides, slants, colours, strengths } = *self;
        let Constants { pixels, aspect, staining, .. } = constants;
        let falling = x - y;
        let rising = x + (y - 1.0);
        let lean = aspect * aspect / (1.0 + aspect * aspect);
        let slants = (falling * falling)
            .mul_add(lean, slants[0])
            .min((rising * rising).mul_add(lean, slants[1]));
        let rows = (rows[0] + y * y).min(rows[1] + (1.0 - y) * (1.0 - y));
        let away = rows.min(sides).min(slants).sqrt();

        let simd = x.simd;
        let down = f32x16::splat(simd, y);
        let strength = mix(strengths[0], strengths[1], down);
        let tint = colours[0].mix(colours[1], down).unmultiplied(strength.max(0.02));
        let light = tint * tint;
        let halo = away.mul_add(-1.0 / REACH, 1.0).max(0.0);
        let core = away.mul_add(-1.0 / RADIUS, 1.0).max(0.0);
        let halo = halo * halo * 0.45;
        let tube = light.mix(
            tint.mul_add(f32x16::splat(simd, 0.5), Colour([f32x16::splat(simd, 0.5); 3])),
            core * core * (1.0 - staining),
        );
        let glowing = light.mul_add(halo, ground.times(halo.mul_add(-staining, 1.0)));
        glowing.mix(tube, unit(away.mul_add(-pixels, RADIUS * pixels + 0.5)))
    }
}
