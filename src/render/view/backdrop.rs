//! The smooth layer of a picture in perspective or in a dive: a bloom that lies on the screen instead of on the
//! cells. It is drawn small, and the renderer enlarges it.

use super::Stage;
use crate::base::geometry::Size;
use crate::render::frame::{Bloom, COARSE, DrawParams, FlashLimits, Frame, Light, Mapping};

/// The margin round the screen, in texels.
const MARGIN: u32 = 2 * COARSE as u32;
/// The most texels along the screen's longer side, as a multiple of those along its shorter one.
const LONGEST: f32 = 8.0;
/// The least height of a texel in pixels, which keeps a small picture cheap.
const FINEST: f32 = 1.5;
/// The planes of a picture that has no dots: one dark row, whose first dot covers the screen.
const NO_DOTS: [u8; 8] = [0; 8];

#[derive(Default)]
pub struct Backdrop {
    pub bloom: Bloom,
    /// The width and the height of a texel, in pixels.
    pub texel: [f32; 2],
}

impl Backdrop {
    /// Empties the layer. `texels` is the number along the screen's shorter side, and `stretch` is
    /// a texel's width divided by its height.
    pub fn clear(&mut self, Size { width, height }: Size, texels: f32, stretch: f32) {
        let side = (width.min(height) as f32).max(width.max(height) as f32 / LONGEST) / texels;
        let side = side.max(FINEST);
        self.texel = [side * stretch, side];
        let count = |pixels: u32, side: f32| {
            ((pixels as f32 / side) as u32 + 2 * MARGIN).next_multiple_of(COARSE as u32)
        };
        self.bloom.clear(Size::new(count(width, side * stretch), count(height, side)));
    }

    /// Adds light to the close and the wide glow at a pixel.
    #[inline(always)]
    pub fn add(&mut self, pixel: [f32; 2], near: Light, far: Light) {
        self.bloom.add(
            [0, 1].map(|axis| pixel[axis] / self.texel[axis] + MARGIN as f32),
            near,
            far,
        );
    }

    /// The rows of texels that reach the screen, each with the pixel at the middle of its first.
    pub fn rows_mut(&mut self, screen: Size) -> impl Iterator<Item = ([f32; 2], &mut [Light])> {
        let [width, height] = self.texel;
        let first = MARGIN as usize - 1;
        let count = |pixels: u32, side: f32| (pixels as f32 / side) as usize + 3;
        let rows = self.bloom.rows_mut().skip(first).take(count(screen.height, height));
        (0u16..).zip(rows).map(move |(y, row)| {
            let pixel = [-0.5 * width, (f32::from(y) - 0.5) * height];
            (pixel, &mut row[first..][..count(screen.width, width)])
        })
    }

    /// A frame of this layer, with the stage's stars and overlay.
    pub fn frame<'a>(&'a self, stage: &'a Stage, limits: FlashLimits) -> Frame<'a> {
        Frame {
            screen: stage.screen.pixels,
            dots: Size::new(NO_DOTS.len() as u32, 1),
            light: &NO_DOTS,
            warmth: &NO_DOTS,
            shade: None,
            bloom: &self.bloom,
            bloom_mapping: Mapping { corner: [MARGIN as f32; 2], scales: self.texel },
            field: None,
            sparks: &stage.sparks,
            ridges: &[],
            detail: None,
            balls: &[],
            overlay: &stage.overlay,
            palette: &stage.fader.palette,
            palette_version: stage.palette_version(),
            params: DrawParams {
                corner: [0.0; 2],
                scale: 1e6,
                stretch: 1.0,
                squareness: 0.0,
                cell_opacity: 0.0,
                trail_opacity: 0.0,
                brightness: limits.brightness,
                warmest: 255.0,
            },
        }
    }
}
