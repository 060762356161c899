//! Copies part of some planes, so that a bloom need not be worked out for all of them.

use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::{COARSE, Planes, Viewport};

/// The light, the warmth and the shade of the part.
#[derive(Default)]
pub struct Cropping([Vec<u8>; 3]);

impl Cropping {
    /// About this `area` of the planes, ready for a bloom with texels of `grain` dots a side.
    pub fn crop(&mut self, planes: Planes, area: Rect, grain: usize) -> Planes<'_> {
        // The corner keeps to the bloom's coarse texels, so that the glow stays put as it moves.
        let step = (grain * COARSE) as i64;
        let corner = Point::new(area.left.div_euclid(step), area.top.div_euclid(step)).times(step);
        let side = |length: i64| (length as u32).next_multiple_of(step as u32);
        let size = Size::new(side(area.width()), side(area.height()));
        let viewport = Viewport { area: Rect::new(corner, size), grain, ..planes.viewport };
        let sources = [Some(planes.light), Some(planes.warmth), planes.shade];
        for (plane, source) in self.0.iter_mut().zip(sources) {
            plane.clear();
            if let Some(source) = source {
                plane.resize(size.area(), 0);
                viewport.carry_over(planes.viewport, None, source, plane);
            }
        }
        let [light, warmth, shade] = &self.0;
        Planes { viewport, light, warmth, shade: planes.shade.and(Some(shade)) }
    }
}
