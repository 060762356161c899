//! The glow and the trails on the ground near the camera.

use super::super::cropping::Cropping;
use crate::base::geometry::{Rect, Size};
use crate::render::frame::{Bloom, Planes, Viewport};
use crate::render::theme::Palette;

/// The square of dots that glows, and the side of a texel in dots.
pub const AREA: Size = Size::new(448, 448);
const GRAIN: usize = 4;

#[derive(Default)]
pub struct GroundGlow {
    pub bloom: Bloom,
    pub viewport: Viewport,
    cropping: Cropping,
}

impl GroundGlow {
    /// `area` is the square of dots to use, which has the size [`AREA`].
    pub fn update(&mut self, planes: Planes, area: Rect, palette: &Palette, opacity: f32) {
        let planes = self.cropping.crop(planes, area, GRAIN);
        self.viewport = planes.viewport;
        self.bloom.take_in(planes, palette);
        self.bloom.blur();
        self.bloom.pack(opacity);
    }
}
