//! The memory that a picture is drawn into.

use std::ops::Range;

use super::LANES;
use crate::base::geometry::{Rect, Size};
use crate::render::frame::Frame;
use crate::render::theme::Sky;

/// The order of a pixel's bytes. Files use RGBA, and the operating systems' surfaces use BGRA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Rgba,
    Bgra,
}

impl Order {
    /// Reorders channels that start with red, green and blue into this byte order.
    #[inline(always)]
    pub fn arranged<T, const N: usize>(self, mut channels: [T; N]) -> [T; N] {
        if self == Self::Bgra {
            channels.swap(0, 2);
        }
        channels
    }
}

pub struct Target<'a> {
    pub pixels: &'a mut [[u8; 4]],
    /// Pixels from the start of one row to the next.
    pub stride: usize,
    pub order: Order,
    pub bare: &'a mut BareSky,
}

/// Records which pixels of one buffer show nothing but the sky. Keep one for each buffer, for as
/// long as the buffer lives.
#[derive(Default)]
pub struct BareSky {
    /// The sky, brightness, scanlines and screen size for which `bits` is valid.
    drawn: Option<(Sky, [f32; 2], Size)>,
    /// A bit for each [`LANES`] pixels, set if they show only sky. A row takes `words` words.
    bits: Vec<u64>,
    words: usize,
}

impl BareSky {
    pub(super) fn keep_if_current(&mut self, frame: &Frame) {
        let Frame { palette, params, screen, .. } = *frame;
        let now = Some((palette.sky.clone(), [params.brightness, palette.scanlines], screen));
        if self.drawn != now {
            self.drawn = now;
            self.words = (frame.screen.width as usize).div_ceil(64 * LANES);
            self.bits.clear();
            self.bits.resize(self.words * frame.screen.height as usize, 0);
        }
    }

    /// The bits of a word that are set in all of these rows.
    #[inline(always)]
    pub(super) fn common(&self, rows: Range<usize>, word: usize) -> u64 {
        rows.fold(u64::MAX, |all, y| all & self.bits[y * self.words + word])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, rows: Range<usize>, word: usize, bits: u64) {
        for y in rows {
            self.bits[y * self.words + word] = bits;
        }
    }

    /// Records that something other than sky has been drawn in this area.
    pub fn cover(&mut self, area: Rect) {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|it| it as usize);
        self.cover_part(left..right, top..bottom);
    }

    pub(super) fn cover_part(&mut self, columns: Range<usize>, rows: Range<usize>) {
        for tile in columns.start / LANES..columns.end.div_ceil(LANES) {
            for y in rows.clone() {
                self.cover_tile(tile, y);
            }
        }
    }

    #[inline(always)]
    pub(super) fn cover_tile(&mut self, tile: usize, y: usize) {
        self.bits[y * self.words + tile / 64] &= !(1 << (tile % 64));
    }
}
