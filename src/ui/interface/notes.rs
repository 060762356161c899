//! Non-interactive text: notices, captions, passing remarks and the list of keys.

use macroquad::prelude::*;

use super::Interface;
use super::action::BINDINGS;
use super::pen::{BODY, Pen, SMALL};
use super::widgets::{inset, left_middle, take_left, take_top};
use crate::render::theme::{self, CAPTION};

pub const WARNING: Color = Color::new(theme::WARNING[0], theme::WARNING[1], theme::WARNING[2], 1.0);

/// Cards down the top left.
pub fn notices<'a>(pen: &mut Pen, notices: impl Iterator<Item = &'a str>) {
    let (size, padding) = (16.0, 16.0);
    let mut corner = vec2(24.0, 24.0);
    for notice in notices {
        let room = (pen.size.x - 2.0 * (24.0 + padding)).min(980.0);
        let lines = pen.wrap(notice, size, room);
        let widest = lines.iter().map(|line| pen.width(line, size)).fold(0.0, f32::max);
        let card = vec2(widest, lines.len() as f32 * 1.5 * size) + 2.0 * padding;
        let area = Rect::new(corner.x, corner.y, card.x, card.y);
        pen.flush();
        pen.fill(area, 4.0, pen.colours.surface);
        pen.fill(Rect { w: 3.0, ..area }, 0.0, WARNING);
        pen.paragraph(notice, Rect { w: room, ..inset(area, padding) }, size, pen.colours.text);
        corner.y += card.y + 12.0;
    }
}

/// Its first line is a title, over the rest.
pub fn caption(pen: &mut Pen, text: &str, strength: f32) {
    let (title, rest) = text.split_once('\n').unwrap_or((text, ""));
    let room = pen.size.x - 2.0 * (CAPTION.margin + CAPTION.padding);
    let wrapped = |text: &str, size: f32| {
        pen.wrap(text, size, room).into_iter().map(move |line| (line, size))
    };
    let lines = wrapped(title, CAPTION.title).chain(wrapped(rest, CAPTION.text));
    let lines: Vec<(String, f32)> = lines.filter(|it| !it.0.is_empty()).collect();
    let width = lines.iter().map(|(line, size)| pen.width(line, *size)).fold(0.0, f32::max) + 8.0;
    let height: f32 = lines.iter().map(|(_, size)| 1.4 * size).sum();
    let mut area =
        Rect::new((pen.size.x - width) / 2.0, pen.size.y - CAPTION.foot - height, width, height);
    pen.fill(
        inset(area, -CAPTION.padding),
        CAPTION.padding,
        pen.colours.surface.with_alpha(CAPTION.backing * strength),
    );
    for (line, size) in &lines {
        pen.write_in(
            line,
            take_top(&mut area, 1.4 * size, 0.0),
            *size,
            pen.colours.text.with_alpha(strength),
        );
    }
}

/// A small card that stands on `foot`. Returns where the next may stand.
pub fn pill(pen: &mut Pen, text: &str, foot: Vec2, size: f32) -> f32 {
    let lines = pen.wrap(text, size, pen.size.x.min(760.0) - 48.0);
    let width = lines.iter().map(|line| pen.width(line, size)).fold(0.0, f32::max) + 28.0;
    let height = lines.len() as f32 * 1.5 * size + 12.0;
    let left = (foot.x - width / 2.0).min(pen.size.x - width - 8.0).max(8.0);
    pen.card(Rect::new(left, foot.y - height, width, height));
    for (index, line) in lines.iter().enumerate() {
        let y = foot.y - height + 6.0 + (index as f32 + 0.5) * 1.5 * size;
        pen.write(line, vec2(left + 14.0, y), size, pen.colours.text);
    }
    foot.y - height - 8.0
}

impl Interface {
    /// Keys as this system names them.
    pub(super) fn key_names(&self, keys: &str) -> String {
        keys.replace("Ctrl", self.conventions.command_key)
    }

    pub(super) fn draw_help(&self, pen: &mut Pen) {
        let (columns, size) = if pen.size.x > 720.0 { (2, BODY) } else { (1, SMALL) };
        let rows = BINDINGS.len().div_ceil(columns);
        let inside =
            pen.panel("Keys", vec2(360.0 * columns as f32, 80.0 + 26.0 * rows as f32), 0.5);
        let cell = inside.size() / vec2(columns as f32, rows as f32);
        for (index, binding) in BINDINGS.iter().enumerate() {
            let corner = inside.point() + cell * vec2((index / rows) as f32, (index % rows) as f32);
            let mut row = Rect::new(corner.x, corner.y, cell.x, cell.y);
            let (keys, room) = (self.key_names(binding.keys), take_left(&mut row, 7.6 * size, 0.0));
            let cap = inset(Rect { w: (pen.width(&keys, size) + 18.0).max(room.h), ..room }, 2.0);
            pen.fill(cap, 5.0, pen.colours.faint);
            pen.write_in(&keys, cap, size, pen.colours.accent);
            pen.write(binding.meaning, left_middle(row), size, pen.colours.text);
        }
    }
}
