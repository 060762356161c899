//! Draws a frame's text and rings on the CPU. `ui/painter.rs` draws the same on the GPU.

use super::Band;
use crate::base::geometry::{Point, Rect};
use crate::render::frame::{Frame, Ring, Stencil};

impl Band<'_> {
    /// Returns the area that is drawn on.
    pub fn paint_overlay(&mut self, frame: &Frame) -> Rect {
        let area = self.area(frame.screen.width as usize);
        let mut drawn = Rect::default();
        for stencil in frame.overlay.backings.iter().chain(&frame.overlay.letters) {
            drawn = drawn.union(self.paint_stencil(stencil, area));
        }
        for ring in &frame.overlay.rings {
            drawn = drawn.union(self.paint_ring(ring, area));
        }
        if !drawn.is_empty()
            && let Some(bare) = &mut self.bare
        {
            bare.cover(drawn);
        }
        drawn
    }

    fn row(&mut self, part: Rect, y: i64) -> &mut [[u8; 4]] {
        let start = (y as usize - self.rows.start) * self.stride + part.left as usize;
        &mut self.pixels[start..][..part.width() as usize]
    }

    fn paint_stencil(&mut self, stencil: &Stencil, area: Rect) -> Rect {
        let part = stencil.area().intersection(area);
        if part.is_empty() {
            return part;
        }
        let opacity = u16::from(stencil.colour[3]);
        let colour = self.order.arranged(stencil.colour);
        for y in part.top..part.bottom {
            let start = stencil.mask.index(Point::new(part.left, y) - stencil.corner);
            for (pixel, &covered) in self.row(part, y).iter_mut().zip(&stencil.mask.values[start..])
            {
                blend(pixel, colour, (u16::from(covered) * opacity + 127) / 255);
            }
        }
        part
    }

    fn paint_ring(&mut self, ring: &Ring, area: Rect) -> Rect {
        let Ring { centre: [x, y], radius, width, colour } = *ring;
        let [left, top, right, bottom] =
            [x - radius, y - radius, x + radius, y + radius].map(|it| it as i64);
        let part = Rect { left, top, right, bottom }.grown(2).intersection(area);
        if part.is_empty() {
            return part;
        }
        let opacity = f32::from(colour[3]);
        let colour = self.order.arranged(colour);
        for row in part.top..part.bottom {
            for (column, pixel) in (part.left..).zip(self.row(part, row)) {
                let [across, down] = [column as f32 + 0.5 - x, row as f32 + 0.5 - y];
                let outside = (across * across + down * down).sqrt() - radius;
                let covered = (0.5 - outside.max(-outside - width)).clamp(0.0, 1.0);
                blend(pixel, colour, (covered * opacity + 0.5) as u16);
            }
        }
        part
    }
}

/// Blends `colour` into `pixel`, with an `opacity` from 0 to 255.
#[inline(always)]
fn blend(pixel: &mut [u8; 4], colour: [u8; 4], opacity: u16) {
    for (byte, value) in pixel[..3].iter_mut().zip(colour) {
        let sum = u16::from(value) * opacity + u16::from(*byte) * (255 - opacity);
        *byte = ((sum + 127) / 255) as u8;
    }
}
