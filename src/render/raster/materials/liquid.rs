//! Draws cells that merge into lit, glassy bodies. The outline is where the smoothed cells equal
//! [`LEVEL`], and the inside is lit as a surface whose height is the square root of the excess.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::field::{Constants, Painter, Patch, slope, splined_byte, value};
use crate::render::raster::lanes::{Colour, unit};

/// The smoothed value at the outline, low enough for cells that touch at a corner to merge.
const LEVEL: f32 = 0.23;
/// A larger value makes bodies flatter.
const FLATNESS: f32 = 1.3;

pub struct Liquid<S: Simd> {
    strength: [[f32x16<S>; 3]; 2],
    colour: [[f32x16<S>; 3]; 3],
}

impl<S: Simd> Painter<S, 3> for Liquid<S> {
    #[inline(always)]
    fn prepare(patch: Patch<S, 3>, Constants { aspect, order, .. }: Constants) -> Self {
        let [a, b, c] = order.arranged([0, 1, 2]);
        Self {
            strength: splined_byte(&patch, aspect, 3),
            colour: [
                splined_byte(&patch, aspect, a)[0],
                splined_byte(&patch, aspect, b)[0],
                splined_byte(&patch, aspect, c)[0],
            ],
        }
    }

    #[inline(always)]
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S> {
        let Self { strength, colour } = self;
        let simd = strength[0][0].simd;
        let y = f32x16::splat(simd, y);
        let amount = value(strength[0], y);
        let across = value(strength[1], y);
        let down = slope(strength[0], y);
        let excess = amount - LEVEL;
        let depth = excess.max(0.0);
        let steepness = across.mul_add(across, down.mul_add(down, 1e-6));
        let cover = unit((excess / steepness.sqrt()).mul_add(constants.pixels, 0.5));
        if cover.simd_gt(0.0).all_false() {
            return ground;
        }

        // `upright` and `facing` are the normal's components towards the viewer and towards the
        // light at the top left.
        let scale = f32x16::splat(simd, 1.0) / depth.mul_add(FLATNESS, steepness).sqrt();
        let upright = (depth * FLATNESS).sqrt() * scale;
        let facing = across.mul_add(0.6, down * 0.8) * scale;
        let mut glint = facing.mul_add(0.48, upright * 0.877).max(0.0);
        for _ in 0..6 {
            glint = glint * glint;
        }
        let rim = f32x16::splat(simd, 1.0) - upright;
        let caustic = facing.min(0.0) * facing.min(0.0);
        let rim = rim * rim * rim * 0.25;

        let tint = Colour([value(colour[0], y), value(colour[1], y), value(colour[2], y)]);
        let tint = tint.unmultiplied(amount.max(0.05));
        let light = tint * tint;
        // Thin parts get a darker, richer colour, so that bright bodies look molten inside.
        let body = (light * tint)
            .times(f32x16::splat(simd, 0.3))
            .mix(light, (depth * 2.4).min(1.0) * upright);
        let within =
            ground.mul_add(f32x16::splat(simd, 0.4), Colour([caustic.mul_add(0.7, rim); 3]));
        ground.mix(body + light * within + Colour([glint.mul_add(0.9, rim * 0.3); 3]), cover)
    }
}
