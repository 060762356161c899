//! A [`Frame`] describes a picture in a few bytes a cell, plus the numbers that turn those into
//! pixels.
//!
//! [`raster`](crate::render::raster) and `assets/shaders/cells.frag` both draw a frame, with the
//! same arithmetic. Light is mixed as the square of a screen value, which is near enough to linear
//! and cheap to undo.

mod bloom;
mod easing;
mod field;
mod flicker;
mod mapping;
mod overlay;
mod shapes;
mod viewport;

pub use bloom::{Bloom, Light, light_of, to_byte};
pub use easing::{Easer, Easing, LINGER_SECONDS, LIT, WARMING};
pub use field::{Brush, Field};
pub use flicker::{FlashLimits, FlickerGuard, PARTS, SAFE_SWING, Zoom};
pub use mapping::Mapping;
pub use overlay::{Ground, Overlay, Ring, Stencil, Text};
pub use shapes::{Ball, Detail, Ridge, RidgePoint, Spark};
pub use viewport::{COARSE, Viewport};

use crate::base::geometry::Size;
use crate::render::theme::Palette;
use crate::render::theme::colour::mix;
use crate::world::depths::metapixel::{TILE, WINDOW};

/// One picture. A dot is a cell or, seen from far away, a square of cells.
pub struct Frame<'a> {
    pub screen: Size,
    /// The width and height of `light`, `warmth` and `shade`, which are called the planes.
    pub dots: Size,
    /// For each dot, how far it has faded in.
    pub light: &'a [u8],
    /// For each dot, how recently a new cell was born there.
    pub warmth: &'a [u8],
    /// For each dot, the row of the palette that colours it; `None` if all rows are alike.
    pub shade: Option<&'a [u8]>,
    pub bloom: &'a Bloom,
    pub bloom_mapping: Mapping,
    /// The texture of a material, such as liquid, that is drawn in place of the dots.
    pub field: Option<&'a Field>,
    /// The shapes, which are drawn over the planes in this order. Farther balls come first.
    pub sparks: &'a [Spark],
    pub ridges: &'a [Ridge],
    pub detail: Option<&'a Detail>,
    pub balls: &'a [Ball],
    pub overlay: &'a Overlay,
    pub palette: &'a Palette,
    /// A number that changes whenever the palette does.
    pub palette_version: u64,
    pub params: DrawParams,
}

/// The planes that a picture is drawn from; see [`Frame`].
#[derive(Clone, Copy)]
pub struct Planes<'a> {
    pub viewport: Viewport,
    pub light: &'a [u8],
    pub warmth: &'a [u8],
    pub shade: Option<&'a [u8]>,
}

impl Frame<'_> {
    /// The darkness between scanlines, and their spacing in pixels.
    pub fn scanlines(&self) -> [f32; 2] {
        [self.palette.scanlines, (self.screen.height as f32 / 360.0).round().max(3.0)]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DrawParams {
    /// Where the screen's corner lies on the planes, in dots.
    pub corner: [f32; 2],
    /// A dot's height in pixels, and its width divided by its height.
    pub scale: f32,
    pub stretch: f32,
    /// How far a dot has taken the shape of a metapixel's window, from 0 to 1.
    pub squareness: f32,
    /// How strongly cells and trails show, from 0 to 1.
    pub cell_opacity: f32,
    pub trail_opacity: f32,
    /// A factor on the brightness of the whole picture.
    pub brightness: f32,
    /// The upper limit on the warmth that is drawn.
    pub warmest: f32,
}

impl DrawParams {
    /// A dot's width and height, in pixels.
    pub fn scales(self) -> [f32; 2] {
        [self.scale * self.stretch, self.scale]
    }

    /// The mapping of a bloom that lies on the planes.
    pub fn mapping_of(self, bloom: &Bloom) -> Mapping {
        let grain = bloom.grain() as f32;
        Mapping {
            corner: self.corner.map(|it| it / grain),
            scales: self.scales().map(|it| it * grain),
        }
    }

    /// Whether dots are so small that one pixel may blend several.
    pub fn blends(self) -> bool {
        self.scale < 3.0
    }

    /// The minimum opacity over a dot's whole square: 1 when dots are too small to show a shape.
    pub fn solidity(self) -> f32 {
        ((4.0 - self.scale) / 1.5).clamp(0.0, 1.0)
    }

    /// The slope of a dot's edge, in opacity per dot width. However large the dot, its edge is at
    /// most two pixels wide.
    pub fn sharpness(self) -> f32 {
        self.scale / (1.0 + (0.05 * self.scale).min(1.0))
    }

    /// A dot is drawn as a rounded square. Returns half the length of its straight side, and the
    /// radius of its corners. Their sum leaves room for the soft edge inside the dot.
    pub fn outline(self, roundness: f32) -> (f32, f32) {
        let radius = (0.485 - 0.36 / self.sharpness()).max(0.1);
        let flat = (1.0 - roundness) * (radius - 0.1);
        let window = WINDOW.width() as f32 / (2 * TILE) as f32;
        (
            mix(flat, 0.94 * window, self.squareness),
            mix(radius - flat, 0.06 * window, self.squareness),
        )
    }

    /// The linear blend between small neighbouring dots: the distance from a dot's middle at which
    /// it starts, half a pixel inside the edge, and its slope.
    pub fn blending(self) -> [f32; 2] {
        let unmixed = if self.blends() { (0.5 - 0.5 / self.scale).max(0.0) } else { 0.5 };
        [unmixed, self.scale.max(1.0)]
    }
}
