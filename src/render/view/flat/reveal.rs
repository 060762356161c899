//! Fades a new board in from the bottom of the screen up, behind a soft and wavy front.

use crate::base::geometry::Rect;
use crate::render::frame::{LIT, Viewport, WARMING};

/// The height of the front's soft edge, and of its bulges, as shares of the screen's height.
const DEPTH: f32 = 0.45;
const BULGE: f32 = 0.3;
/// The width, in drawn cells, of the vertical strips over which the front has one height.
const STRIP: usize = 4;

/// Dims the target brightnesses above the front. `share` is its progress from 0 to 1.
pub fn dim(goals: &mut [u8], viewport: Viewport, visible: Rect, share: f32) {
    let shown = viewport.locate(visible);
    let width = viewport.size().width as usize;
    let across = shown.width().max(1) as f32;
    let down = shown.height().max(1) as f32;
    for left in (0..width).step_by(STRIP) {
        let x = (left as f32 - shown.left as f32) / across;
        let bulge = BULGE * (0.5 + 0.3 * (x * 7.0 - 2.0).sin() + 0.2 * (x * 17.0).sin());
        let top = share * (1.0 + DEPTH + BULGE) - BULGE + bulge;
        for (y, row) in goals.chunks_exact_mut(width).enumerate() {
            let height = ((shown.bottom as f32 - y as f32) / down).clamp(0.0, 1.0);
            let strength = ((top - height) / DEPTH * 256.0).clamp(0.0, 256.0) as u16;
            let warming = if strength > 96 { WARMING } else { 0 };
            for goal in &mut row[left..][..STRIP] {
                *goal = ((u16::from(*goal & LIT) * strength) >> 8) as u8 & LIT | *goal & warming;
            }
        }
    }
}
