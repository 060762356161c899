//! The glow round a level's dots, which keeps its size on the screen while they grow.

use super::super::backdrop::Backdrop;
use super::super::cropping::Cropping;
use super::lens::Lens;
use crate::render::frame::{Bloom, COARSE, Planes};
use crate::render::theme::Palette;
use crate::render::theme::colour::mix_each;

/// The usual side of a texel of bloom, in units.
pub const TEXEL: f64 = 14.0;
/// The texels beyond the screen whose light reaches it.
const REACH: i64 = 3 * COARSE as i64;

pub struct Glow {
    /// The side of a texel now, in units.
    pub texel: f64,
    cropping: Cropping,
    bloom: Bloom,
}

impl Default for Glow {
    fn default() -> Self {
        Self { texel: TEXEL, cropping: Cropping::default(), bloom: Bloom::default() }
    }
}

impl Glow {
    /// Adds the glow of some planes to the backdrop. A bloom's texels are a power of two dots wide,
    /// so the two that are nearest to `texel` are mixed.
    pub fn add(
        &mut self,
        (planes, lens): (Planes, Lens),
        palette: &Palette,
        opacity: f32,
        backdrop: &mut Backdrop,
    ) {
        let power = (self.texel * lens.unit / lens.scale).log2().clamp(0.0, 5.0) as f32;
        for (power, share) in
            [(power as u32, 1.0 - power.fract()), (power as u32 + 1, power.fract())]
        {
            if share * opacity > 0.004 {
                let grain = 1 << power;
                let planes =
                    self.cropping.crop(planes, lens.visible().grown(REACH << power), grain);
                self.bloom.update(planes, palette, 1.0);
                let first =
                    [planes.viewport.area.left, planes.viewport.area.top].map(|it| it as f64);
                self.enlarge(lens, first, share * opacity, backdrop);
            }
        }
    }

    fn enlarge(&self, lens: Lens, first: [f64; 2], opacity: f32, backdrop: &mut Backdrop) {
        let mapping = lens.mapping(first, self.bloom.grain() as f64);
        let step = backdrop.texel[0];
        let width = self.bloom.size().width as usize;
        let height = self.bloom.size().height as usize;
        let texels = self.bloom.texels();
        for ([left, y], row) in backdrop.rows_mut(lens.screen) {
            let down = mapping.position(y, 1) - 0.5;
            let [above, below] =
                [0, 1].map(|it| &texels[((down as usize).min(height - 2) + it) * width..][..width]);
            for (column, light) in (0u16..).zip(row) {
                let across = mapping.position(left + f32::from(column) * step, 0) - 0.5;
                let x = (across as u32 as usize).min(width - 2);
                let corners = [above[x], above[x + 1], below[x], below[x + 1]];
                if corners == [[0; 4]; 4] {
                    continue;
                }
                let [a, b, c, d] = corners.map(|it| it.map(f32::from));
                let [right, down] =
                    [across - x as f32, down - (down as u32) as f32].map(|it| it.clamp(0.0, 1.0));
                let mixed = mix_each(mix_each(a, b, right), mix_each(c, d, right), down);
                for (light, root) in light.iter_mut().zip(mixed) {
                    *light += root * root * (opacity / (255.0 * 255.0));
                }
            }
        }
    }
}
