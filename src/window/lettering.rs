//! Words over the picture: notices and captions.

use macroquad::prelude::*;

use crate::text::printable;
use crate::theme::Palette;
use crate::theme::colour::luminance;

const MOST_LINES: usize = 14;

/// Lengths are in points.
#[derive(Default)]
pub struct Lettering {
    /// Loaded when first needed, which most nights is never.
    font: Option<Font>,
}

/// White on a dark sky, and black on a light one.
pub fn ink_for(palette: &Palette) -> Color {
    let dark = palette.sky.colours.last().is_none_or(|&sky| luminance(sky) < 0.25);
    if dark { Color::new(0.92, 0.92, 0.97, 1.0) } else { Color::new(0.13, 0.12, 0.16, 1.0) }
}

impl Lettering {
    fn font(&mut self) -> Option<&Font> {
        if self.font.is_none() {
            self.font =
                load_ttf_font_from_bytes(include_bytes!("../../assets/font/Inter.otf")).ok();
        }
        self.font.as_ref()
    }

    pub fn width(&mut self, text: &str, size: u16) -> f32 {
        measure_text(text, self.font(), size, 1.0).width
    }

    /// `at` is the left end of the baseline.
    pub fn write(&mut self, text: &str, at: Vec2, size: u16, color: Color) {
        let at = (at * screen_dpi_scale()).round() / screen_dpi_scale();
        let parameters =
            TextParams { font: self.font(), font_size: size, color, ..Default::default() };
        draw_text_ex(text, at.x, at.y, parameters);
    }

    /// Breaks lines at spaces where it can, and within long paths where it must.
    fn wrap(&mut self, text: &str, size: u16, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines().map(printable) {
            let mut rest = paragraph.as_str();
            while !rest.is_empty() && lines.len() < MOST_LINES {
                let ends: Vec<usize> =
                    rest.char_indices().map(|(at, it)| at + it.len_utf8()).collect();
                let fitting = ends.partition_point(|&end| self.width(&rest[..end], size) <= width);
                let mut end = ends[fitting.max(1) - 1];
                if end < rest.len() {
                    end = rest[..end].rfind(' ').map_or(end, |space| space + 1);
                }
                lines.push(rest[..end].to_owned());
                rest = &rest[end..];
            }
        }
        lines
    }

    /// Cards down the top left of `area`.
    pub fn notices<'a>(&mut self, area: Rect, notices: impl Iterator<Item = &'a str>) {
        let (size, leading, padding) = (16, 24.0, 16.0);
        let mut corner = area.point() + 24.0;
        for notice in notices {
            let room = (area.w - 2.0 * (24.0 + padding)).min(980.0);
            let lines = self.wrap(notice, size, room);
            let widest = lines.iter().map(|line| self.width(line, size)).fold(0.0, f32::max);
            let card = vec2(widest, lines.len() as f32 * leading) + 2.0 * padding;
            draw_rectangle(corner.x, corner.y, card.x, card.y, Color::new(0.07, 0.06, 0.12, 0.94));
            draw_rectangle(corner.x, corner.y, 3.0, card.y, Color::new(1.0, 0.76, 0.3, 1.0));
            for (index, line) in lines.iter().enumerate() {
                let at = corner + padding + vec2(0.0, index as f32 * leading + 17.0);
                self.write(line, at, size, Color::new(0.94, 0.93, 0.97, 1.0));
            }
            corner.y += card.y + 12.0;
        }
    }

    pub fn caption(&mut self, area: Rect, text: &str, strength: f32, ink: Color) {
        if strength > 0.0 {
            let at = vec2(area.center().x - self.width(text, 19) / 2.0, area.bottom() - 44.0);
            self.write(text, at, 19, ink.with_alpha(0.8 * strength));
        }
    }
}
