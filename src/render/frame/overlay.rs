//! Text and rings that are drawn over a picture. Lengths are in the screen's pixels.

use std::sync::Arc;

use super::to_byte;
use crate::base::geometry::{Point, Rect, Size};
use crate::render::lettering::{self, Mask, Weight};
use crate::render::theme::colour::Rgb;
use crate::render::theme::{Palette, TextColours};

/// The opacities of the letters, and of the sky-coloured backing that hides the cells behind them.
const INK: f32 = 0.82;
const BACKING: f32 = 0.9;

/// The lists are drawn in this order, and may reach off screen. Colours are not premultiplied.
#[derive(Default)]
pub struct Overlay {
    pub backings: Vec<Stencil>,
    pub letters: Vec<Stencil>,
    pub rings: Vec<Ring>,
}

/// A mask that is filled with one colour.
pub struct Stencil {
    pub mask: Arc<Mask>,
    pub corner: Point,
    pub colour: [u8; 4],
}

pub struct Ring {
    pub centre: [f32; 2],
    /// The radius of the outer edge.
    pub radius: f32,
    pub width: f32,
    pub colour: [u8; 4],
}

/// A line of text, ready to be laid over a picture.
#[derive(Clone, Default)]
pub struct Text {
    letters: Arc<Mask>,
    backing: Arc<Mask>,
    /// The part of the masks that has letters.
    pub inked: Rect,
}

/// The picture under an overlay, from which the overlay takes its colours.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub palette: &'a Palette,
    pub screen: Size,
    pub brightness: f32,
}

impl Ground<'_> {
    fn colour(self, [red, green, blue]: Rgb, opacity: f32) -> [u8; 4] {
        let [red, green, blue] = [red, green, blue].map(|it| it * self.brightness);
        [red, green, blue, opacity].map(|it| to_byte(it * 255.0))
    }

    pub fn ink(self, opacity: f32) -> [u8; 4] {
        self.colour(TextColours::of(self.palette).text, INK * opacity)
    }
}

impl Text {
    /// The total margin at the two ends of the masks, in ems.
    pub const MARGINS: f32 = 2.0;

    pub fn new(line: &str, em: f32) -> Self {
        let width = (lettering::width(line) + Self::MARGINS) * em;
        let size = Size::new((width as u32).max(1), ((2.6 * em) as u32).max(1));
        let glyphs = lettering::glyphs(line, em, [em, 1.65 * em]);
        let letters = Mask::of(&glyphs, size, Weight::Regular);
        let radius = (0.3 * em) as usize;
        let backing = letters.blurred(radius, 12.0).blurred(radius, 1.3);
        let [left, top, right, bottom] = [em, 0.8 * em, width - em, 1.8 * em].map(|it| it as i64);
        let inked = Rect { left, top, right, bottom };
        Self { letters: letters.into(), backing: backing.into(), inked }
    }

    pub fn size(&self) -> Size {
        self.letters.size
    }
}

impl Stencil {
    pub fn area(&self) -> Rect {
        Rect::new(self.corner, self.mask.size)
    }
}

impl Overlay {
    pub fn clear(&mut self) {
        self.backings.clear();
        self.letters.clear();
        self.rings.clear();
    }

    pub fn write(&mut self, text: &Text, corner: Point, opacity: f32, ground: Ground) {
        let middle = corner + text.size().middle();
        let sky = ground.palette.sky.at([middle.x as f32, middle.y as f32], ground.screen);
        let colour = ground.colour(sky, BACKING * opacity);
        self.backings.push(Stencil { mask: text.backing.clone(), corner, colour });
        let colour = ground.ink(opacity);
        self.letters.push(Stencil { mask: text.letters.clone(), corner, colour });
    }
}
