//! The glow and the trails on the ground near the camera.

use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::{Bloom, COARSE, Planes, Viewport};
use crate::render::theme::Palette;

/// The square of dots that glows, and the side of a texel in dots.
pub const AREA: Size = Size::new(448, 448);
const GRAIN: usize = 4;

#[derive(Default)]
pub struct GroundGlow {
    pub bloom: Bloom,
    pub viewport: Viewport,
    /// The light, the warmth and the shade of that square.
    planes: [Vec<u8>; 3],
}

impl GroundGlow {
    /// `area` is the square of dots to use, which has the size [`AREA`].
    pub fn update(&mut self, planes: Planes, area: Rect, palette: &Palette, opacity: f32) {
        // The corner keeps to the bloom's coarse texels, so that the glow stays put as it moves.
        let step = (GRAIN * COARSE) as i64;
        let corner = Point::new(area.left.div_euclid(step), area.top.div_euclid(step)).times(step);
        let viewport = Viewport { area: Rect::new(corner, AREA), grain: GRAIN, ..planes.viewport };
        let sources = [Some(planes.light), Some(planes.warmth), planes.shade];
        for (plane, source) in self.planes.iter_mut().zip(sources) {
            plane.clear();
            if let Some(source) = source {
                plane.resize(AREA.area(), 0);
                viewport.carry_over(planes.viewport, None, source, plane);
            }
        }
        let [light, warmth, shade] = &self.planes;
        let shade = planes.shade.and(Some(&shade[..]));
        self.bloom.take_in(Planes { viewport, light, warmth, shade }, palette);
        self.bloom.blur();
        self.bloom.pack(opacity);
        self.viewport = viewport;
    }
}
