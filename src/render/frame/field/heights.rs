//! The height field for the contour material: trails and cells, blurred. Each texel holds the
//! height as a little-endian 16-bit number, and then the light and the warmth of its own cell.

use super::FieldPlanes;
use crate::base::simd::vectorized;
use crate::render::frame::bloom::filter;
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, mix_each, unit};

/// The heights that a cell and a fresh trail add, out of 256.
const CELL: u16 = 56;
const TRAIL: u16 = 200;
/// The texel height, in pixels, below which a wider blur keeps the contour lines apart.
const ROOMY: f32 = 9.0;
/// An offset of a third of a contour level, subtracted from every height. [`breath`] adds it back.
const FLOOR: u32 = 65_535 / 36;
const BREATH_SECONDS: f64 = 11.0;

pub(super) fn write(
    planes: FieldPlanes,
    texel_pixels: f32,
    [heights, scratch]: &mut [Vec<u16>; 2],
    texels: &mut [[u8; 4]],
) {
    let FieldPlanes { size, light, warmth, is_staggered, .. } = planes;
    let width = size.width as usize;
    heights.resize(size.area(), 0);
    scratch.resize(size.area(), 0);
    let distances: &[usize] = if texel_pixels < ROOMY { &[1, 2, 3] } else { &[1, 1, 2] };
    vectorized(
        #[inline(always)]
        || {
            for (height, (&light, &warmth)) in heights.iter_mut().zip(light.iter().zip(warmth)) {
                let warmth = u16::from(warmth);
                *height = u16::from(light) * CELL + ((warmth * warmth) >> 8) * TRAIL;
            }
            for &distance in distances {
                blur(heights, scratch, distance);
                blur(scratch, heights, distance * width);
            }
            let dots = heights.iter().zip(light.iter().zip(warmth));
            if is_staggered {
                // Only the cells need the odd rows' half-cell offset: the heights are too blurred.
                for (dot, (&height, (&light, &warmth))) in dots.enumerate() {
                    let beside = [dot.saturating_sub(1), (dot + 1).min(heights.len() - 1)];
                    for (half, beside) in beside.into_iter().enumerate() {
                        let light = if half == dot / width % 2 { light } else { 0 };
                        let height = height.midpoint(height.midpoint(heights[beside]));
                        texels[2 * dot + half] = texel(height, light, warmth);
                    }
                }
            } else {
                for (target, (&height, (&light, &warmth))) in texels.iter_mut().zip(dots) {
                    *target = texel(height, light, warmth);
                }
            }
        },
    );
}

/// Packs a texel. It stores the square root of the height, so that even a lone still life gets a
/// contour line.
#[inline(always)]
fn texel(height: u16, light: u8, warmth: u8) -> [u8; 4] {
    // Rounds by adding 2^23, as `to_byte` does, since a cast would not vectorise.
    let root = ((f32::from(height) * 65_535.0).sqrt() + 8_388_608.0).to_bits() & 0xffff;
    // This makes empty ground exactly zero, which the CPU renderer can skip.
    let root = root.saturating_sub(FLOOR);
    let warmth = if light > 0 { warmth } else { 0 };
    (root | u32::from(light) << 16 | u32::from(warmth) << 24).to_le_bytes()
}

/// Blurs with weights of 1, 2, 1. Values bleed between the ends of rows, but those are off screen.
#[inline(always)]
fn blur(source: &[u16], target: &mut [u16], distance: usize) {
    filter(source, target, distance, |before, own, after| own.midpoint(before.midpoint(after)));
}

pub fn inks(palette: &Palette, warmest: u8) -> [Rgb; 4] {
    let high = mix_each(unit(palette.trail(255, 255)), palette.glow[0], 0.3);
    [
        unit(palette.trail(200, 255)),
        high,
        unit(palette.cell(0, 255)),
        unit(palette.cell(warmest.min(245), 255)),
    ]
    .map(|colour| colour.map(|it| it * it))
}

/// A slowly oscillating offset to all heights, in contour levels. It stays below 1, so that flat
/// ground has no line.
pub fn breath(seconds: f64) -> f32 {
    0.53 + 0.2 * ((seconds / BREATH_SECONDS).fract() as f32 * std::f32::consts::TAU).sin()
}
