//! The letters of a clock, as masks. Digits have one width, so that a new time moves no other.

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};

use crate::base::geometry::{Point, Rect, Size};
use crate::render::theme::FONT;

/// In ems: the height of a digit and of a line, the width of a digit, and how far a colon is
/// raised to stand between digits.
pub const DIGIT_HEIGHT: f32 = 0.73;
pub const LINE_HEIGHT: f32 = 1.0;
const DIGIT_WIDTH: f32 = 0.65;
const COLON_RISE: f32 = 0.09;

pub fn font() -> &'static Font {
    static PARSED: LazyLock<Font> = LazyLock::new(|| {
        Font::from_bytes(FONT, FontSettings::default()).expect("the font is built in")
    });
    &PARSED
}

pub fn can_write(character: char) -> bool {
    character.is_whitespace() || font().has_glyph(character)
}

/// In ems.
fn advance(character: char) -> f32 {
    match character {
        '0'..='9' => DIGIT_WIDTH,
        _ if character.is_whitespace() => font().metrics(' ', 1.0).advance_width,
        _ => font().metrics(character, 1.0).advance_width + 0.02,
    }
}

/// In ems.
pub fn width(line: &str) -> f32 {
    line.chars().map(advance).sum()
}

/// A character in its place on a mask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    character: char,
    em: f32,
    pub area: Rect,
}

/// The glyphs of a line that begins at `left`.
pub fn glyphs(line: &str, em: f32, [left, baseline]: [f32; 2]) -> Vec<Glyph> {
    let (mut x, mut glyphs) = (left, Vec::new());
    for (index, character) in line.char_indices() {
        let (metrics, room) = (font().metrics(character, em), advance(character) * em);
        let is_raised = character == ':' && line[..index].ends_with(|it: char| it.is_ascii_digit());
        let foot = baseline - if is_raised { COLON_RISE * em } else { 0.0 };
        let corner = Point::new(
            (x + (room - metrics.advance_width) / 2.0).round() as i64 + i64::from(metrics.xmin),
            foot.round() as i64 - i64::from(metrics.ymin) - metrics.height as i64,
        );
        let area = Rect::new(corner, Size::new(metrics.width as u32, metrics.height as u32));
        glyphs.extend((!character.is_whitespace()).then_some(Glyph { character, em, area }));
        x += room;
    }
    glyphs
}

/// How much of each place is covered, row by row.
#[derive(Clone, Default)]
pub struct Mask {
    pub size: Size,
    pub values: Vec<u8>,
}

impl Mask {
    /// `weight` is what each stroke gains on either side, in ems.
    pub fn of(glyphs: &[Glyph], size: Size, weight: f32) -> Self {
        let mut mask = Self { size, values: vec![0; size.area()] };
        for &Glyph { character, em, area } in glyphs {
            let (shape, reach) = (font().rasterize(character, em).1, weight * em);
            let turns =
                (0..12u8).map(|it| (f32::from(it) * std::f32::consts::TAU / 12.0).sin_cos());
            let mut shifts: Vec<Point> = turns
                .map(|(y, x)| Point::new((x * reach).round() as i64, (y * reach).round() as i64))
                .chain([Point::ORIGIN])
                .collect();
            shifts.dedup();
            shifts.into_iter().for_each(|shift| mask.stamp(&shape, area.moved(shift)));
        }
        mask
    }

    fn stamp(&mut self, shape: &[u8], area: Rect) {
        let part = area.intersection(self.size.into());
        for y in (part.top..part.bottom).filter(|_| !part.is_empty()) {
            let source = &shape[((y - area.top) * area.width() + part.left - area.left) as usize..];
            let start = self.index(Point::new(part.left, y));
            for (value, &covered) in
                self.values[start..][..part.width() as usize].iter_mut().zip(source)
            {
                *value = covered.max(*value);
            }
        }
    }

    pub fn index(&self, Point { x, y }: Point) -> usize {
        (y * i64::from(self.size.width) + x) as usize
    }

    /// The mean of a square round each place, times `gain`.
    pub fn blurred(&self, radius: usize, gain: f32) -> Self {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let factor = gain / (2 * radius + 1).pow(2) as f32;
        let row = |y: usize| self.values.get(y.saturating_mul(width)..).unwrap_or_default();
        let (mut columns, mut values) = (vec![0u32; width], Vec::with_capacity(width * height));
        for y in 0..height + radius {
            columns.iter_mut().zip(row(y)).for_each(|(sum, &it)| *sum += u32::from(it));
            let leaving = row(y.wrapping_sub(2 * radius + 1));
            columns.iter_mut().zip(leaving).for_each(|(sum, &it)| *sum -= u32::from(it));
            if y >= radius {
                let column = |x: usize| columns.get(x).copied().unwrap_or(0);
                let mut sum: u32 = (0..radius).map(column).sum();
                values.extend((0..width).map(|x| {
                    sum = sum + column(x + radius) - column(x.wrapping_sub(radius + 1));
                    (sum as f32 * factor) as u8
                }));
            }
        }
        Self { size: self.size, values }
    }
}
