//! Draws shapes and words over the picture, and remembers what can be clicked.
//!
//! Lengths are in units: points, made larger on a huge screen and smaller on a tiny one.

use anyhow::{Result, anyhow};
use macroquad::prelude::*;

use super::action::Action;
use crate::base::text::printable;
use crate::render::panes::Pane;
use crate::render::theme::{FONT, Palette, TextColours};
use crate::ui::batch::Batch;

pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.0;
pub const TITLE: f32 = 18.0;
/// The least room that the panels need, and the most before they would look lost.
const SMALLEST: Vec2 = vec2(390.0, 640.0);
const LARGEST: Vec2 = vec2(1920.0, 1200.0);

/// The colours that suit a theme.
#[derive(Clone, Copy, Default)]
pub struct UiColours {
    pub surface: Color,
    pub text: Color,
    pub muted: Color,
    /// For lines, and the background of buttons.
    pub faint: Color,
    pub accent: Color,
}

impl UiColours {
    pub fn of(palette: &Palette) -> Self {
        let TextColours { surface, text } = TextColours::of(palette);
        let colour = |[red, green, blue]: [f32; 3], alpha| Color::new(red, green, blue, alpha);
        let [red, green, blue, _] = palette.cell(238, 255);
        Self {
            surface: colour(surface, 1.0),
            text: colour(text, 1.0),
            muted: colour(text, 0.66),
            faint: colour(text, 0.1),
            accent: Color::from_rgba(red, green, blue, 255),
        }
    }
}

struct Words {
    text: String,
    at: Vec2,
    size: u16,
    color: Color,
}

pub struct Pen {
    font: Font,
    shapes: Batch,
    words: Vec<Words>,
    /// In the order drawn, so the last is on top.
    targets: Vec<(Rect, Action)>,
    /// The main pane's corner, in pixels, and pixels to a unit.
    origin: Vec2,
    unit: f32,
    pointer: Option<Vec2>,
    /// Of the main pane.
    pub size: Vec2,
    pub colours: UiColours,
    pub opacity: f32,
}

impl Pen {
    pub fn new() -> Result<Self> {
        let font = load_ttf_font_from_bytes(FONT);
        Ok(Self {
            font: font.map_err(|error| anyhow!("cannot load the font: {error}"))?,
            shapes: Batch::new(include_str!("../../../assets/shaders/shape.frag"))?,
            words: Vec::new(),
            targets: Vec::new(),
            origin: Vec2::ZERO,
            unit: 1.0,
            pointer: None,
            size: Vec2::ONE,
            colours: UiColours::default(),
            opacity: 1.0,
        })
    }

    /// `pointer` is in pixels.
    pub fn begin(&mut self, pane: Pane, colours: UiColours, pointer: Option<Vec2>) {
        let (area, density) = (pane.area(), pane.screen.density as f32);
        let pixels = vec2(area.width() as f32, area.height() as f32);
        let room = |wanted: Vec2| (pixels / density / wanted).min_element();
        // In steps, since each size of letter takes room in the font's texture.
        let zoom = (room(SMALLEST).clamp(0.6, 1.0) * room(LARGEST).max(1.0) * 8.0).floor() / 8.0;
        (self.origin, self.unit) = (vec2(area.left as f32, area.top as f32), density * zoom);
        (self.size, self.colours, self.opacity) = (pixels / self.unit, colours, 1.0);
        self.pointer = pointer.map(|pixel| self.to_units(pixel));
        self.targets.clear();
    }

    pub fn to_units(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.unit
    }

    /// One pixel.
    pub fn pixel(&self) -> f32 {
        1.0 / self.unit
    }

    pub fn target_at(&self, pixel: Vec2) -> Option<&Action> {
        self.targets.iter().rfind(|(area, _)| area.contains(self.to_units(pixel))).map(|it| &it.1)
    }

    /// Makes an area clickable. Returns whether the pointer is over it.
    pub fn target(&mut self, area: Rect, action: Action) -> bool {
        self.targets.push((area, action));
        self.pointer.is_some_and(|pointer| area.contains(pointer))
    }

    fn faded(&self, colour: Color) -> Color {
        colour.with_alpha(colour.a * self.opacity)
    }

    /// In pixels.
    fn shape(&mut self, centre: Vec2, axis: Vec2, shape: Vec4, colour: Color) {
        self.shapes.add(centre, shape.xy() + 1.0, axis, self.faded(colour).into(), shape);
    }

    fn rounded(&mut self, area: Rect, radius: f32, stroke: f32, colour: Color) {
        let snapped = |point: Vec2| (self.origin + point * self.unit).round();
        let (first, last) = (snapped(area.point()), snapped(area.point() + area.size()));
        let half = (last - first).max(Vec2::ONE) / 2.0;
        let radius = (radius * self.unit).min(half.min_element());
        self.shape(first + half, Vec2::X, vec4(half.x, half.y, radius, stroke), colour);
    }

    pub fn fill(&mut self, area: Rect, radius: f32, colour: Color) {
        self.rounded(area, radius, 0.0, colour);
    }

    pub fn outline(&mut self, area: Rect, radius: f32, width: f32, colour: Color) {
        self.rounded(area, radius, (width * self.unit).round().max(1.0), colour);
    }

    /// With round ends, so that one of no length is a disc.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Color) {
        let (span, radius) = ((to - from) * self.unit, width * self.unit / 2.0);
        let shape = vec4(span.length() / 2.0 + radius, radius, radius, 0.0);
        let axis = span.try_normalize().unwrap_or(Vec2::X);
        self.shape(self.origin + from.midpoint(to) * self.unit, axis, shape, colour);
    }

    /// macroquad's text is measured in points.
    fn font_size(&self, size: f32) -> u16 {
        (size * self.unit / screen_dpi_scale()).round() as u16
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        measure_text(text, Some(&self.font), self.font_size(size), 1.0).width * screen_dpi_scale()
            / self.unit
    }

    /// `at` is the middle of the left end.
    pub fn write(&mut self, text: &str, at: Vec2, size: f32, colour: Color) {
        let baseline = self.origin + (at + vec2(0.0, 0.36 * size)) * self.unit;
        let (at, size) = (baseline.round() / screen_dpi_scale(), self.font_size(size));
        self.words.push(Words { text: printable(text), at, size, color: self.faded(colour) });
    }

    /// In the middle of `area`, and cut short if it is too wide.
    pub fn write_in(&mut self, text: &str, area: Rect, size: f32, colour: Color) {
        let text = self.fitted(text, size, area.w - 6.0);
        self.write(&text, area.center() - vec2(self.width(&text, size) / 2.0, 0.0), size, colour);
    }

    /// How many bytes of `text` fit; at least one character.
    pub fn fitting(&self, text: &str, size: f32, width: f32) -> usize {
        let ends: Vec<usize> = text.char_indices().map(|(at, it)| at + it.len_utf8()).collect();
        let count = ends.partition_point(|&end| self.width(&text[..end], size) <= width);
        ends.get(count.max(1) - 1).copied().unwrap_or(0)
    }

    pub fn fitted(&self, text: &str, size: f32, width: f32) -> String {
        match self.width(text, size) <= width {
            true => text.to_owned(),
            false => format!("{}…", &text[..self.fitting(text, size, width - size)]),
        }
    }

    /// Draws all since the last call, the words over the shapes.
    pub fn flush(&mut self) {
        self.shapes.flush();
        // Measuring has put every letter in the font's texture, which must not grow in mid-draw.
        for Words { text, size, .. } in &self.words {
            measure_text(text, Some(&self.font), *size, 1.0);
        }
        for Words { text, at, size, color } in self.words.drain(..) {
            let parameters =
                TextParams { font: Some(&self.font), font_size: size, color, ..Default::default() };
            draw_text_ex(&text, at.x, at.y, parameters);
        }
    }
}
