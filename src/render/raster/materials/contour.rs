//! Draws activity as a contour map: tinted bands, lines of even width, and live cells as dots.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::field::{Constants, Painter, Patch, slope, splined, value};
use crate::render::raster::lanes::{Colour, byte, unit};

const LEVELS: f32 = 12.0;
/// A cell's radius, in texels.
const DOT: f32 = 0.2;

pub struct Contour<S: Simd> {
    height: [[f32x16<S>; 3]; 2],
    /// For the cell under each pixel: its squared horizontal distance, its light and its heat.
    /// `None` if no pixel has a cell.
    cell: Option<[f32x16<S>; 3]>,
    inks: [[f32; 3]; 4],
}

impl<S: Simd> Painter<S, 3> for Contour<S> {
    #[inline(always)]
    fn prepare(patch: Patch<S, 3>, Constants { aspect, order, field, .. }: Constants) -> Self {
        let mut height = splined(
            &patch,
            aspect,
            #[inline(always)]
            |it| {
                let height: f32x16<S> = (it & 0xffff).cast_signed().to_float();
                height * (LEVELS / 65_535.0)
            },
        );
        height[0][0] += field.breath;
        let own = patch.texels[1][1];
        let across = (patch.x - 0.5) * aspect;
        let light = byte(own, 2) * (1.0 / 255.0);
        let heat = byte(own, 3) * (1.0 / 255.0);
        let cell = light.simd_gt(0.0).any_true().then_some([across * across, light, heat]);
        Self { height, cell, inks: field.inks.map(|it| order.arranged(it)) }
    }

    /// A patch is smooth if it has no cell, and its heights keep clear of every line.
    #[inline(always)]
    fn is_smooth(&self, Constants { pixels, line_weight, .. }: Constants) -> bool {
        let [[top, rise, bend], across] = self.height;
        // The spline lies between the three control points of its Bézier form.
        let [middle, bottom] = [rise.mul_add(0.5, top), top + rise + bend];
        let steepest =
            across[0].abs() + across[1].abs() + across[2].abs() + rise.abs() + bend.abs() * 2.0;
        let margin = steepest * ((line_weight + 0.5) / pixels);
        let lowest = (top.min(middle).min(bottom) - margin).max(0.0);
        let highest = top.max(middle).max(bottom) + margin;
        self.cell.is_none() && lowest.floor().simd_eq(highest.floor()).all_true()
    }

    #[inline(always)]
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S> {
        let Self { height, cell, inks } = self;
        let simd = height[0][0].simd;
        let Constants { pixels, line_weight, .. } = constants;
        let [low, high, cool, hot] = *inks;
        let low = Colour::splat(simd, low);
        let high = Colour::splat(simd, high);
        let cool = Colour::splat(simd, cool);
        let hot = Colour::splat(simd, hot);
        let t = f32x16::splat(simd, y);
        let across = value(height[1], t);
        let down = slope(height[0], t);
        // The slope per pixel. Dividing a height difference by it gives a distance in pixels.
        let steepness = across.mul_add(across, down * down).sqrt().mul_add(1.0 / pixels, 1e-5);
        let height = value(height[0], t);
        if cell.is_none() && steepness.mul_add(line_weight + 0.5, height).simd_lt(1.0).all_true() {
            return ground;
        }
        let level = (height + 0.5).floor();
        let above = (height - level) / steepness;

        let band = (level - 1.0 + unit(above + 0.5)).max(0.0) * (1.0 / LEVELS);
        let colour = ground.mix(low.mix(high, band * band), (band * 1.5).min(0.85));
        // The last factor fades out lines that crowd together, which would make a moiré.
        let line = unit(-above.abs() + (line_weight + 0.5))
            * level.min(1.0)
            * unit(steepness.mul_add(-2.0, 1.2));
        let colour = colour.mix(cool.mix(hot, band), line * 0.6);

        let Some([across, light, heat]) = *cell else { return colour };
        let away = (across + (y - 0.5) * (y - 0.5)).sqrt();
        colour
            .mix(cool.mix(hot, heat), unit(light.mul_add(DOT, -away).mul_add(pixels, 0.5)) * light)
    }
}
