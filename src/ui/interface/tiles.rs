//! A grid of tiles that scrolls by rows, for the panels of patterns, kept boards and sightings.

use std::cell::Cell;

use macroquad::prelude::*;

use super::action::Action;
use super::icons;
use super::pen::Pen;
use super::widgets::{inset, take_right, take_top};
use crate::base::geometry::Point;

#[derive(Default)]
pub struct Tiles {
    first_row: Cell<usize>,
}

impl Tiles {
    pub fn scroll(&self, rows: isize) {
        self.first_row.set(self.first_row.get().saturating_add_signed(rows));
    }

    /// Places those of `count` tiles that are in sight, each at least `least` in size, and draws
    /// any buttons to scroll. What is left of `inside`, a `gap` below them, is the room for a footer.
    pub fn lay_out(
        &self,
        pen: &mut Pen,
        inside: &mut Rect,
        gap: f32,
        least: Vec2,
        count: usize,
    ) -> Vec<(usize, Rect)> {
        let height = inside.h - gap - 46.0;
        let grid = take_top(inside, height, gap + 10.0);
        let counts = (grid.size() / least + 0.01).floor().max(Vec2::ONE);
        let (columns, rows, tile) = (counts.x as usize, counts.y as usize, grid.size() / counts);
        let last_row = count.div_ceil(columns).saturating_sub(rows);
        self.first_row.set(self.first_row.get().min(last_row));
        if last_row > 0 {
            for (icon, pages) in [(icons::NEXT, 1), (icons::PREVIOUS, -1)] {
                pen.icon_button(
                    take_right(inside, 36.0, 4.0),
                    icon,
                    Action::Scroll(pages * rows as isize),
                    false,
                );
            }
        }
        let area = |place: usize| {
            let corner =
                grid.point() + tile * vec2((place % columns) as f32, (place / columns) as f32);
            inset(Rect::new(corner.x, corner.y, tile.x, tile.y), 3.0)
        };
        (self.first_row.get() * columns..count).zip((0..rows * columns).map(area)).collect()
    }
}

impl Pen {
    /// Returns whether the pointer is over it.
    pub fn tile(&mut self, area: Rect, action: Action) -> bool {
        let hovered = self.target(area, action);
        self.fill(area, 10.0, self.colours.text.with_alpha(if hovered { 0.12 } else { 0.04 }));
        hovered
    }

    /// Dots from (0, 0), each with its opacity, as large as they fit.
    pub fn thumbnail(&mut self, area: Rect, dots: impl Iterator<Item = (Point, f32)> + Clone) {
        let place = |dot: Point| vec2(dot.x as f32, dot.y as f32);
        let last = dots.clone().map(|it| place(it.0)).fold(Vec2::ZERO, Vec2::max);
        let pitch = (area.size() / (last + 1.0)).min_element().min(11.0);
        for (dot, opacity) in dots {
            let at = area.center() + (place(dot) - last / 2.0) * pitch;
            self.line(at, at, (0.84 * pitch).max(1.6), self.colours.accent.with_alpha(opacity));
        }
    }
}
