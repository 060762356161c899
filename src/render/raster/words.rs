//! Draws notices and captions on the CPU, for displays that have no OpenGL and so no egui.

use fontdue::layout::{
    CoordinateSystem, GlyphRasterConfig, HorizontalAlign, Layout, LayoutSettings, TextStyle,
    VerticalAlign,
};
use rustc_hash::FxHashMap;

use super::Target;
use crate::base::geometry::{Point, Rect, Size};
use crate::base::text::printable;
use crate::render::camera::Screen;
use crate::render::frame::to_byte;
use crate::render::lettering::font;
use crate::render::theme::colour::{Rgb, mix};
use crate::render::theme::{CAPTION, TextColours, WARNING};

/// Lengths in points, which match those of the notices that egui draws.
const MARGIN: f32 = 24.0;
const PADDING: f32 = 16.0;
const NOTICE_SIZE: f32 = 16.0;
const WIDEST_NOTICE: f32 = 980.0;
/// A limit on the lines laid out, which is more than fit on a screen.
const MOST_LINES: usize = 100;

pub struct Words {
    layout: Layout,
    glyphs: FxHashMap<GlyphRasterConfig, Vec<u8>>,
}

/// A picture that text is drawn on.
pub struct Sheet<'a, 'b> {
    pub target: &'a mut Target<'b>,
    pub screen: Screen,
    pub colours: TextColours,
    /// A list of the changed areas, which drawing adds to.
    pub damage: &'a mut Vec<Rect>,
}

impl Sheet<'_, '_> {
    /// Fills `area` with `colour`. `opacity` is called for each pixel, with its position relative
    /// to the area's corner.
    fn blend(&mut self, area: Rect, colour: Rgb, opacity: impl Fn(Point) -> f32) {
        let colour = self.target.order.arranged(colour);
        for at in area.intersection(self.screen.pixels.into()).points() {
            let pixel = &mut self.target.pixels[at.y as usize * self.target.stride + at.x as usize];
            let opacity = opacity(at - area.corner());
            for (byte, value) in pixel.iter_mut().zip(colour) {
                *byte = to_byte(mix((*byte).into(), (value * 255.0).floor(), opacity));
            }
        }
    }

    fn claim(&mut self, area: Rect) {
        let area = area.intersection(self.screen.pixels.into());
        if !area.is_empty() {
            self.target.bare.cover(area);
            self.damage.push(area);
        }
    }
}

impl Default for Words {
    fn default() -> Self {
        Self { layout: Layout::new(CoordinateSystem::PositiveYDown), glyphs: FxHashMap::default() }
    }
}

impl Words {
    /// Draws each notice on a card, stacked from the top left corner.
    pub fn notices<'a>(&mut self, notices: impl Iterator<Item = &'a str>, sheet: &mut Sheet) {
        let unit = sheet.screen.density as f32;
        let inset = (MARGIN + PADDING) * unit;
        let padding = (PADDING * unit) as i64;
        let room = (sheet.screen.pixels.width as f32 - 2.0 * inset).min(WIDEST_NOTICE * unit);
        let mut y = inset;
        for notice in notices {
            self.layout.reset(&LayoutSettings {
                x: inset,
                y,
                max_width: Some(room),
                line_height: 1.2,
                ..LayoutSettings::default()
            });
            let lines: Vec<String> = notice.lines().take(MOST_LINES).map(printable).collect();
            let text = lines.join("\n");
            self.layout.append(&[font()], &TextStyle::new(&text, NOTICE_SIZE * unit, 0));
            let card = self.letters().grown(padding);
            sheet.claim(card);
            sheet.blend(card, sheet.colours.surface, |_| 1.0);
            sheet.blend(Rect { right: card.left + (3.0 * unit) as i64, ..card }, WARNING, |_| 1.0);
            self.write(sheet, 1.0);
            y = card.bottom as f32 + (PADDING + 12.0) * unit;
        }
    }

    /// Draws a caption at the bottom. The first line of `text` is its title.
    pub fn caption(&mut self, text: &str, strength: f32, sheet: &mut Sheet) {
        let unit = sheet.screen.density as f32;
        let Size { width, height } = sheet.screen.pixels;
        let inset = (CAPTION.margin + CAPTION.padding) * unit;
        let radius = CAPTION.padding * unit;
        self.layout.reset(&LayoutSettings {
            x: inset,
            max_width: Some(width as f32 - 2.0 * inset),
            max_height: Some(height as f32 - CAPTION.foot * unit),
            horizontal_align: HorizontalAlign::Center,
            vertical_align: VerticalAlign::Bottom,
            line_height: 1.15,
            ..LayoutSettings::default()
        });
        for (number, line) in text.lines().take(2).enumerate() {
            let (gap, size) = if number == 0 { ("", CAPTION.title) } else { ("\n", CAPTION.text) };
            let line = format!("{gap}{}", printable(line));
            self.layout.append(&[font()], &TextStyle::new(&line, size * unit, 0));
        }
        let card = self.letters().grown(radius as i64);
        sheet.claim(card);
        sheet.blend(card, sheet.colours.surface, |Point { x, y }| {
            let beyond =
                |at: i64, side: i64| (radius - at.min(side - 1 - at) as f32 - 0.5).max(0.0);
            let inside = radius + 0.5 - beyond(x, card.width()).hypot(beyond(y, card.height()));
            inside.clamp(0.0, 1.0) * CAPTION.backing * strength
        });
        self.write(sheet, strength);
    }

    /// The area that the laid-out letters take.
    fn letters(&self) -> Rect {
        let inked = self.layout.glyphs().iter().filter(|it| it.char_data.rasterize());
        inked.map(area_of).fold(Rect::default(), Rect::union)
    }

    fn write(&mut self, sheet: &mut Sheet, opacity: f32) {
        for glyph in self.layout.glyphs().iter().filter(|it| it.char_data.rasterize()) {
            let rasterize = || font().rasterize_config(glyph.key).1;
            let shape = self.glyphs.entry(glyph.key).or_insert_with(rasterize);
            sheet.blend(area_of(glyph), sheet.colours.text, |Point { x, y }| {
                f32::from(shape[y as usize * glyph.width + x as usize]) / 255.0 * opacity
            });
        }
    }
}

fn area_of(glyph: &fontdue::layout::GlyphPosition) -> Rect {
    let corner = Point::new(glyph.x as i64, glyph.y as i64);
    Rect::new(corner, Size::new(glyph.width as u32, glyph.height as u32))
}
