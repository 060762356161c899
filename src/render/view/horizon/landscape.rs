//! Paints the smooth part of the horizon's picture, the sky and the ground, into the backdrop.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::land::Land;
use super::lens::{Lens, Rays};
use crate::base::geometry::Size;
use crate::base::simd::level;
use crate::render::raster::LANES;
use crate::render::raster::lanes::{Colour, counting, unit};
use crate::render::view::backdrop::Backdrop;

/// Paints the landscape under the glow that the backdrop already has.
pub fn paint(backdrop: &mut Backdrop, screen: Size, lens: &Lens, land: &Land, opacity: f32) {
    dispatch!(level(), simd => paint_with(simd, backdrop, screen, lens, land, opacity));
}

#[inline(always)]
fn paint_with<S: Simd>(
    simd: S,
    backdrop: &mut Backdrop,
    screen: Size,
    lens: &Lens,
    land: &Land,
    opacity: f32,
) {
    let [width, height] = backdrop.texel;
    let mut dither = counting(simd) * 0.754_877_7;
    for ([left, y], row) in backdrop.rows_mut(screen) {
        for (index, lights) in (0u16..).zip(row.chunks_mut(LANES)) {
            let x = left + f32::from(index) * LANES as f32 * width;
            let colour = colour(lens.rays(simd, [x, y], width), land, height / lens.focal);
            // A texel has only eight bits, which would show as bands in a dark sky.
            dither = (dither + 0.569_840_3).fract();
            let [red, green, blue] =
                colour.sqrt().mul_add((dither - 0.5) * (2.0 / 255.0), colour).0;
            let channels =
                [red.max(0.0).to_array(), green.max(0.0).to_array(), blue.max(0.0).to_array()];
            for (lane, light) in lights.iter_mut().enumerate() {
                let own = [channels[0][lane], channels[1][lane], channels[2][lane], 1.0];
                let shown = opacity * (1.0 - light[3]).max(0.0);
                for (sum, part) in light.iter_mut().zip(own) {
                    *sum += part * shown;
                }
            }
        }
    }
}

#[inline(always)]
fn colour<S: Simd>(rays: Rays<S>, land: &Land, blur: f32) -> Colour<S> {
    let is_sky = rays.slope.simd_ge(0.0);
    let mut colour = Colour([f32x16::splat(rays.slope.simd, 0.0); 3]);
    if is_sky.any_true() {
        colour = land.air.sky(Rays { slope: rays.slope.max(0.0), ..rays });
    }
    if is_sky.any_false() {
        let ground = land.colour(Rays { slope: (-rays.slope).max(0.0), ..rays }, blur);
        colour = colour.mix(ground, unit(rays.slope * -1e9));
    }
    colour
}
