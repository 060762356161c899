//! A label over rows of pixels.

use std::ops::Range;

use super::Order;
use crate::base::geometry::Rect;
use crate::render::frame::Label;

/// `pixels` start at the first of the `rows`. Returns the area that is drawn on.
pub fn paint(
    label: &Label,
    rows: Range<usize>,
    pixels: &mut [[u8; 4]],
    stride: usize,
    order: Order,
) -> Rect {
    let Label { area, .. } = *label;
    let part = area.intersection(Rect { top: rows.start as i64, bottom: rows.end as i64, ..area });
    for y in part.top..part.bottom {
        let own =
            &label.pixels[((y - area.top) * area.width()) as usize..][..area.width() as usize];
        let under = &mut pixels[(y as usize - rows.start) * stride + area.left as usize..];
        for (under, &own) in under.iter_mut().zip(own) {
            let opacity = u16::from(own[3]);
            for (byte, value) in under[..3].iter_mut().zip(order.arranged(own)) {
                let sum = u16::from(value) * opacity + u16::from(*byte) * (255 - opacity);
                *byte = ((sum + 127) / 255) as u8;
            }
        }
    }
    part
}
