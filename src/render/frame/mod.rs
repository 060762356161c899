//! What to show: a few bytes a cell, and the numbers that turn them into pixels.
//!
//! [`raster`](crate::render::raster) and `assets/shaders/cells.frag` both draw a [`Frame`], with the same
//! arithmetic. Light is mixed as the square of a screen value, which is near enough to linear
//! and cheap to undo.

mod bloom;
mod canvas;
mod easing;
mod field;
mod flicker;
mod lenia;
mod lineage;
mod overlay;
mod reveal;
mod sampler;
mod scene3d;
mod stars;
mod tower;
mod viewport;
mod volume_canvas;

pub use bloom::{Bloom, to_byte};
pub use canvas::{Canvas, Planes};
pub use easing::Easing;
pub use field::{Brush, Field, FieldInput};
pub use flicker::{FlashLimits, FlickerGuard};
pub use lenia::LeniaCanvas;
pub use lineage::founder;
pub use overlay::{Ground, Overlay, Ring, Stencil, Text};
pub use reveal::Reveal;
pub use scene3d::{Ball, Framing, Orbit, Scene3d, Scene3dBuilder};
pub use tower::Tower;
pub use viewport::Viewport;
pub use volume_canvas::VolumeCanvas;

use crate::base::geometry::Size;
use crate::render::theme::Palette;

/// One picture. A dot is a cell or, seen from far away, a square of cells.
pub struct Frame<'a> {
    pub screen: Size,
    /// The size of the three planes of dots.
    pub dots: Size,
    /// How far a dot has faded in.
    pub light: &'a [u8],
    /// How recently something new was born there.
    pub warmth: &'a [u8],
    /// Which row of the palette colours it; `None` if all rows are alike.
    pub shade: Option<&'a [u8]>,
    pub bloom: &'a Bloom,
    /// What is drawn in place of the dots.
    pub field: Option<&'a Field>,
    /// The cells of a picture in three dimensions, over all else, the farthest first.
    pub balls: &'a [Ball],
    pub overlay: &'a Overlay,
    pub palette: &'a Palette,
    /// Changes whenever the palette does.
    pub palette_version: u64,
    pub params: DrawParams,
}

impl Frame<'_> {
    /// How dark it is between scanlines, and how many pixels apart they are.
    pub fn scanlines(&self) -> [f32; 2] {
        [self.palette.scanlines, (self.screen.height as f32 / 360.0).round().max(3.0)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DrawParams {
    /// Where the screen's corner lies on the planes, in dots.
    pub corner: [f32; 2],
    /// Pixels to a dot's height, and its width over its height.
    pub scale: f32,
    pub stretch: f32,
    /// How strongly cells and trails show, from 0 to 1.
    pub cell_opacity: f32,
    pub trail_opacity: f32,
    /// Scales the whole picture.
    pub brightness: f32,
    /// Any warmth above this is drawn as this.
    pub warmest: f32,
}

impl DrawParams {
    /// Pixels to a dot, across and down.
    pub fn scales(self) -> [f32; 2] {
        [self.scale * self.stretch, self.scale]
    }

    /// Whether dots are so small that a pixel may take from several.
    pub fn blends(self) -> bool {
        self.scale < 3.0
    }

    /// How much of its square a dot fills whatever its shape: all of it, when too small to have one.
    pub fn solidity(self) -> f32 {
        ((4.0 - self.scale) / 1.5).clamp(0.0, 1.0)
    }

    /// How steeply a dot's edge falls off, for each dot's width. However large the dot, its edge is
    /// at most two pixels wide.
    pub fn sharpness(self) -> f32 {
        self.scale / (1.0 + (0.05 * self.scale).min(1.0))
    }

    /// A square is a disc whose middle has been stretched out. This is half its flat side and
    /// the radius of its corners, together as large as leaves the soft edge inside the dot.
    pub fn outline(self, roundness: f32) -> (f32, f32) {
        let radius = (0.485 - 0.36 / self.sharpness()).max(0.1);
        let flat = (1.0 - roundness) * (radius - 0.1);
        (flat, radius - flat)
    }

    /// Within half a pixel of a small dot's edge, its neighbour shows too. This is how far from
    /// its middle a dot is unmixed, and how fast the neighbour takes over from there.
    pub fn blending(self) -> [f32; 2] {
        let unmixed = if self.blends() { (0.5 - 0.5 / self.scale).max(0.0) } else { 0.5 };
        [unmixed, self.scale.max(1.0)]
    }
}
