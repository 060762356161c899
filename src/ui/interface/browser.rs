//! The patterns, built-in and the user's own, with thumbnails and search.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use macroquad::prelude::*;

use super::action::Action;
use super::icons;
use super::pen::{BODY, Pen, SMALL};
use super::widgets::{ROW, inset, take_right, take_top};
use crate::app::editor::sketch;
use crate::base::geometry::Point;
use crate::base::text::folded;
use crate::store::library;
use crate::store::library::Entry;

const TILE: Vec2 = vec2(110.0, 104.0);
/// The most dots across a thumbnail.
const THUMBNAIL: i64 = 40;

struct Tile {
    entry: Entry,
    /// Its dots and its description. The user's files are read once they come into sight.
    preview: OnceCell<(Vec<Point>, String)>,
}

impl Tile {
    fn preview(&self) -> &(Vec<Point>, String) {
        self.preview.get_or_init(|| match self.entry.pattern(&Default::default()) {
            Ok(file) => (sketch(&file, THUMBNAIL), file.description()),
            Err(error) => (Vec::new(), format!("{error:#}")),
        })
    }

    /// 0 for the very name, more for worse matches, and `None` for none.
    fn rank(&self, wanted: &str) -> Option<usize> {
        let name = folded(&self.entry.name);
        let described = self.entry.is_built_in() && folded(&self.preview().1).contains(wanted);
        [name == wanted, name.contains(wanted), described].iter().position(|&matches| matches)
    }
}

#[derive(Default)]
pub struct Browser {
    cards: Vec<Tile>,
    first_row: Cell<usize>,
    /// Whether a chosen pattern becomes the board, and not a stamp.
    pub opens: bool,
}

impl Browser {
    /// The user's own come first.
    pub fn reload(&mut self, folder: Option<&Path>) {
        let card = |entry| Tile { entry, preview: OnceCell::new() };
        self.cards = library::patterns(folder).into_iter().map(card).collect();
        self.cards.sort_by_key(|card| card.entry.is_built_in());
        self.first_row.set(0);
    }

    pub fn entry(&self, index: usize) -> Option<&Entry> {
        self.cards.get(index).map(|card| &card.entry)
    }

    /// Indices, the best first.
    pub fn matches(&self, search: &str) -> Vec<usize> {
        let wanted = folded(search);
        let ranked = self
            .cards
            .iter()
            .zip(0..)
            .filter_map(|(card, index)| Some((card.rank(&wanted)?, index)));
        let mut ranked: Vec<(usize, usize)> = ranked.collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index).collect()
    }

    pub fn scroll(&self, rows: isize) {
        self.first_row.set(self.first_row.get().saturating_add_signed(rows));
    }

    pub fn draw(&self, pen: &mut Pen, search: &str) {
        let mut inside =
            pen.panel("Patterns", vec2(7.7 * TILE.x + 40.0, 4.0 * TILE.y + 170.0), 0.5);
        let mut top = take_top(&mut inside, ROW, 12.0);
        let modes = [
            ("Stamp", Action::ChooseMode(false), !self.opens),
            ("Open", Action::ChooseMode(true), self.opens),
        ];
        pen.buttons(take_right(&mut top, 140.0, 12.0), &modes);
        pen.field(top, search, "Search");
        let height = inside.h - 46.0;
        let grid = take_top(&mut inside, height, 10.0);
        let counts = (grid.size() / TILE + 0.01).floor().max(Vec2::ONE);
        let (columns, rows, tile) = (counts.x as usize, counts.y as usize, grid.size() / counts);

        let matches = self.matches(search);
        let last_row = matches.len().div_ceil(columns).saturating_sub(rows);
        self.first_row.set(self.first_row.get().min(last_row));
        let shown = matches.iter().skip(self.first_row.get() * columns).take(rows * columns);
        let mut footer = match matches.len() {
            0 => "Nothing matches.".to_owned(),
            count => format!("{count} of {}. Enter takes the first.", self.cards.len()),
        };
        for (place, &index) in shown.enumerate() {
            let corner =
                grid.point() + tile * vec2((place % columns) as f32, (place / columns) as f32);
            let (area, card) =
                (inset(Rect::new(corner.x, corner.y, tile.x, tile.y), 3.0), &self.cards[index]);
            let hovered = pen.target(area, Action::Choose(index));
            if hovered {
                footer.clone_from(&card.preview().1);
            }
            draw_card(pen, area, card, hovered);
        }
        if last_row > 0 {
            for (icon, pages) in [(icons::NEXT, 1), (icons::PREVIOUS, -1)] {
                let action = Action::Scroll(pages * rows as isize);
                pen.icon_button(take_right(&mut inside, 36.0, 4.0), icon, action, false);
            }
        }
        pen.paragraph(&footer, inside, SMALL, pen.colours.muted);
    }
}

fn draw_card(pen: &mut Pen, mut area: Rect, card: &Tile, hovered: bool) {
    pen.fill(area, 10.0, pen.colours.text.with_alpha(if hovered { 0.12 } else { 0.04 }));
    let height = area.h - 26.0;
    let (picture, dots) = (inset(take_top(&mut area, height, -4.0), 9.0), &card.preview().0);
    let places = dots.iter().map(|dot| vec2(dot.x as f32, dot.y as f32));
    let last = places.clone().fold(Vec2::ZERO, Vec2::max);
    let pitch = (picture.size() / (last + 1.0)).min_element().min(11.0);
    for at in places.map(|place| picture.center() + (place - last / 2.0) * pitch) {
        pen.line(at, at, (0.84 * pitch).max(1.6), pen.colours.accent);
    }
    if dots.is_empty() {
        pen.write_in("?", picture, BODY, pen.colours.muted);
    }
    pen.write_in(&card.entry.name, area, SMALL, pen.colours.text);
}
