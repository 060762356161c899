//! The panel of kept boards.

use macroquad::prelude::*;

use super::Interface;
use super::action::{Action, Request};
use super::pen::{Pen, SMALL};
use super::tiles::Tiles;
use super::widgets::{inset, take_top};
use crate::app::board::Label;

const TILE: Vec2 = vec2(200.0, 156.0);
const LINE: f32 = 18.0;

#[derive(Default)]
pub struct Boards {
    /// The newest first.
    labels: Vec<Label>,
    /// When they were listed, in seconds since 1970.
    now: i64,
}

impl Interface {
    pub fn set_boards(&mut self, labels: Vec<Label>, now: i64) {
        self.boards = Boards { labels, now };
    }
}

impl Boards {
    pub fn draw(&self, pen: &mut Pen, tiles: &Tiles) {
        let rows = self.labels.len().div_ceil(4).clamp(1, 3) as f32;
        let mut inside =
            pen.panel("Kept boards", vec2(4.0 * TILE.x + 40.0, rows * TILE.y + 126.0), 0.5);
        let mut footer = match self.labels.len() {
            0 => "None yet. Whenever a board is cleared, replaced or given other settings, it is kept here.".to_owned(),
            _ => "Choose one to make it your everyday board. The one on show is kept.".to_owned(),
        };
        for (index, mut area) in tiles.lay_out(pen, &mut inside, 0.0, TILE, self.labels.len()) {
            let label = &self.labels[index];
            if pen.tile(area, Action::Request(Request::RestoreBoard(label.id))) {
                footer = format!("{}: {}", label.title(), label.description(self.now));
            }
            let height = area.h - 2.0 * LINE - 4.0;
            let dots = label.thumbnail.dots().map(|(dot, crowding)| (dot, 0.15 + 0.85 * crowding));
            pen.thumbnail(inset(take_top(&mut area, height, -4.0), 9.0), dots);
            let when = format!("{} ago  ·  generation {}", label.age(self.now), label.generation);
            pen.write_in(&label.title(), take_top(&mut area, LINE, 0.0), SMALL, pen.colours.text);
            pen.write_in(&when, take_top(&mut area, LINE, 0.0), SMALL, pen.colours.muted);
        }
        pen.paragraph(&footer, inside, SMALL, pen.colours.muted);
    }
}
