//! Draws the cells of a hexagonal rule. Of the four texels round a pixel, two diagonally opposite
//! ones are cells, and the pixel belongs to the nearer.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::field::{Constants, Painter, Patch, strength};
use crate::render::raster::lanes::{Colour, mix, unit};

pub struct Hexagons<S: Simd> {
    /// The upper and the lower cell, and the horizontal distance to the upper one.
    cells: [u32x16<S>; 2],
    across: f32x16<S>,
}

/// The distance from a hexagon's middle, in a metric in which all of its sides are equally far.
#[inline(always)]
fn distance<S: Simd>(across: f32x16<S>, down: f32) -> f32x16<S> {
    across.max(across.mul_add(0.5, 0.866 * down))
}

impl<S: Simd> Painter<S, 2> for Hexagons<S> {
    #[inline(always)]
    fn prepare(Patch { texels, x, is_cell }: Patch<S, 2>, constants: Constants) -> Self {
        let [[a, b], [c, d]] = texels;
        let is_left = is_cell.simd_gt(0.5);
        Self {
            cells: [is_left.select(a, b), is_left.select(d, c)],
            across: mix(-x + 1.0, x, is_cell) * constants.aspect,
        }
    }

    #[inline(always)]
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S> {
        let Self { cells, across } = *self;
        let upper = distance(across, y);
        let lower = distance(-across + constants.aspect, 1.0 - y);
        let cell = upper.simd_lt(lower).select(cells[0], cells[1]);
        let strength = strength(cell);
        let tint = Colour::unpack(cell, constants.order).unmultiplied(strength.max(0.02));
        let cover =
            unit((strength.mul_add(0.14, 0.37) - upper.min(lower)).mul_add(constants.pixels, 0.5));
        ground.mix(tint * tint, cover * strength)
    }
}
