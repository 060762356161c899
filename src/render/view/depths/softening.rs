//! The flash guard for windows.
//!
//! A zoom carries a window's streams outwards, and far from the middle of the zoom they pass a pixel
//! more than three times a second. There they are blurred into an even light, as a camera would blur
//! them. The sharp middle spreads over the screen as the camera closes in and slows down.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x64, u32x16};

use super::blur::{self, Blur};
use super::density::{Density, full_scale};
use super::lens::Lens;
use super::strobe::Exposure;
use super::weights::{STREAMS, TRAILS};
use crate::base::geometry::Point;
use crate::render::raster::LANES;
use crate::render::raster::lanes::{byte, counting, mix, smoothstep};
use crate::render::theme::colour::ease;
use crate::world::depths::Tiling;

/// The height of the texels in which the widest blur leaves nothing of the streams.
const HEIGHT: u32 = 4;
/// The speeds, in cells a second, at which the blur begins and is complete.
const SPEEDS: [f32; 2] = [115.0, 185.0];
/// The byte of the streams in a soft texel of a lit window, and the most that it varies by.
const LIT: f32 = 48.0;
const RIPPLE: f32 = 3.0;
/// The factor that makes an even light look as bright as thin streams, and the octaves between which
/// streams get so thin.
const GAIN: f32 = 1.42;
const THINNING: [f32; 2] = [-3.2, -1.7];

#[derive(Default)]
pub struct Softening {
    /// The soft texels, unless the sharp ones have their height already.
    density: Density,
    blur: Blur,
    /// The blurred rows above and below the one that is being inked, and the number of the first.
    rows: [Vec<[u8; 4]>; 2],
    above: Option<usize>,
    /// The soft texels of the row that is being inked, interpolated between `rows`.
    row: Vec<[u8; 4]>,
    /// The corners of the sharp and the soft texels.
    corners: [Point; 2],
    /// The base-2 logarithm of the number of sharp texels along a soft one.
    shift: u32,
    /// The middle of the zoom in sharp texels, and the speed of a point one texel from it.
    middle: [f32; 2],
    speed: f32,
    /// The factors from the bytes of a soft texel to those of a sharp one.
    ratios: [f32; 4],
    /// The squared distance of the row from the middle.
    down: f32,
}

impl Softening {
    /// Prepares to soften a density. Returns false if no part of it moves fast enough.
    pub fn prepare(
        &mut self,
        sharp: &Density,
        tiling: &Tiling,
        exposure: Exposure,
        lens: Lens,
        growth: f32,
    ) -> bool {
        let (side, first) = sharp.grid();
        self.middle = [0, 1]
            .map(|axis| ((lens.place[axis] + lens.pivot[axis] - first[axis]) / side) as f32 - 0.5);
        self.speed = growth * side as f32;
        let farthest = [(0, sharp.area.width()), (1, sharp.area.height())]
            .map(|(axis, length)| self.middle[axis].max(length as f32 - self.middle[axis]));
        if sharp.height > HEIGHT || farthest[0].hypot(farthest[1]) * self.speed <= SPEEDS[0] {
            return false;
        }
        self.shift = HEIGHT - sharp.height;
        self.ratios =
            std::array::from_fn(|it| full_scale(HEIGHT)[it] / full_scale(sharp.height)[it]);
        let thinness = ease((lens.octave() - THINNING[0]) / (THINNING[1] - THINNING[0]));
        self.ratios[STREAMS] *= 1.0 + (GAIN - 1.0) * thinness;
        if self.shift > 0 {
            self.density.update(tiling, exposure, sharp.cells(), HEIGHT);
        }
        let soft = if self.shift > 0 { &self.density } else { sharp };
        self.corners = [sharp, soft].map(|it| it.area.corner());
        self.blur.prepare(soft, blur::WIDEST);
        self.row.resize(soft.area.width() as usize, [0; 4]);
        self.above = None;
        true
    }

    /// Moves down to a row of the sharp texels.
    #[inline(always)]
    pub fn seek(&mut self, sharp: &Density, y: usize) {
        self.down = (y as f32 - self.middle[1]).powi(2);
        if self.shift == 0 {
            return self.row.copy_from_slice(self.blur.row(sharp, y));
        }
        let y = self.corners[0].y + y as i64;
        let above = ((y >> self.shift) - self.corners[1].y) as usize;
        let first_new = self.above.replace(above).map_or(above, |before| before + 2);
        for new in first_new..=above + 1 {
            self.rows.swap(0, 1);
            self.blur.row(&self.density, new).clone_into(&mut self.rows[1]);
        }
        let share = ((y << (8 - self.shift)) & 255) as u16;
        let pairs = self.rows[0].as_flattened().iter().zip(self.rows[1].as_flattened());
        for (byte, (&above, &below)) in self.row.as_flattened_mut().iter_mut().zip(pairs) {
            let above = u16::from(above).wrapping_mul(256u16.wrapping_sub(share));
            *byte = (above.wrapping_add(u16::from(below).wrapping_mul(share)) >> 8) as u8;
        }
    }

    /// The soft texels from the one under column `x` on, unless they are clear.
    #[inline(always)]
    pub fn texels_at<S: Simd>(&self, simd: S, x: usize) -> Option<u8x64<S>> {
        let first = ((self.corners[0].x + x as i64) >> self.shift) - self.corners[1].x;
        let texels = u8x64::from_slice(simd, self.row[first as usize..][..LANES].as_flattened());
        let is_under = counting(simd).simd_le((LANES >> self.shift) as f32);
        let is_lit = byte(u32x16::from_bytes(texels), STREAMS as u32).simd_gt(0.0);
        if (is_under & is_lit).any_true() { Some(texels) } else { None }
    }

    /// Softens the streams and the trails of the sharp texels from column `x` on.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, texels: u8x64<S>, x: usize, channels: &mut [f32x16<S>; 4]) {
        let simd = texels.simd;
        let across = counting(simd) + (x as f32 - self.middle[0]);
        let speed = across.mul_add(across, self.down).sqrt() * self.speed;
        let softness = smoothstep((speed - SPEEDS[0]) * (1.0 / (SPEEDS[1] - SPEEDS[0])));
        let places = counting(simd) * (1.0 / (1 << self.shift) as f32);
        let shuffle = places.to_int::<u32x16<S>>() * 0x0404_0404 + 0x0302_0100;
        let left = u32x16::from_bytes(texels.swizzle_dyn(shuffle.to_bytes()));
        let right = u32x16::from_bytes(texels.swizzle_dyn((shuffle + 0x0404_0404).to_bytes()));
        let share = places.fract();
        let streams = mix(byte(left, STREAMS as u32), byte(right, STREAMS as u32), share);
        let even = streams - (streams - (LIT - RIPPLE)).max(0.0).min(2.0 * RIPPLE);
        channels[STREAMS] = mix(channels[STREAMS], even * self.ratios[STREAMS], softness);
        // The trails of machinery stay sharp.
        let trails = mix(byte(left, TRAILS as u32), byte(right, TRAILS as u32), share);
        let softness = softness * (streams * (2.0 / LIT)).min(1.0);
        channels[TRAILS] = mix(channels[TRAILS], trails * self.ratios[TRAILS], softness);
    }
}
