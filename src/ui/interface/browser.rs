//! The patterns, built-in and the user's own, with thumbnails and search.

use std::cell::OnceCell;
use std::path::Path;

use macroquad::prelude::*;

use super::action::Action;
use super::pen::{BODY, Pen, SMALL};
use super::tiles::Tiles;
use super::widgets::{ROW, inset, take_right, take_top};
use crate::app::editor::sketch;
use crate::base::geometry::Point;
use crate::base::text::folded;
use crate::store::library;
use crate::store::library::Entry;

const TILE: Vec2 = vec2(110.0, 104.0);
/// The most dots across a thumbnail.
const THUMBNAIL: i64 = 40;

/// Its dots with their strengths, and its description.
type Preview = (Vec<(Point, f32)>, String);

struct Tile {
    entry: Entry,
    /// The user's files are read once they come into sight.
    preview: OnceCell<Preview>,
}

impl Tile {
    fn preview(&self) -> &Preview {
        self.preview.get_or_init(|| match self.entry.pattern(None) {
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

    /// Whether a chosen pattern becomes the board, and not a stamp.
    pub opens: bool,
}

impl Browser {
    /// The user's own come first.
    pub fn reload(&mut self, folder: Option<&Path>) {
        let card = |entry| Tile { entry, preview: OnceCell::new() };
        self.cards = library::patterns(folder).into_iter().map(card).collect();
        self.cards.sort_by_key(|card| card.entry.is_built_in());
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

    pub fn draw(&self, pen: &mut Pen, tiles: &Tiles, search: &str) {
        let mut inside =
            pen.panel("Patterns", vec2(7.7 * TILE.x + 40.0, 4.0 * TILE.y + 170.0), 0.5);
        let mut top = take_top(&mut inside, ROW, 12.0);
        let modes = [
            ("Stamp", Action::ChooseMode(false), !self.opens),
            ("Open", Action::ChooseMode(true), self.opens),
        ];
        pen.buttons(take_right(&mut top, 140.0, 12.0), &modes);
        pen.field(top, search, "Search");
        let matches = self.matches(search);
        let mut footer = match matches.len() {
            0 => "Nothing matches.".to_owned(),
            count => format!("{count} of {}. Enter takes the first.", self.cards.len()),
        };
        for (place, mut area) in tiles.lay_out(pen, &mut inside, 0.0, TILE, matches.len()) {
            let card = &self.cards[matches[place]];
            let (dots, description) = card.preview();
            if pen.tile(area, Action::Choose(matches[place])) {
                footer.clone_from(description);
            }
            let height = area.h - 26.0;
            let picture = inset(take_top(&mut area, height, -4.0), 9.0);
            pen.thumbnail(picture, dots.iter().copied());
            if dots.is_empty() {
                pen.write_in("?", picture, BODY, pen.colours.muted);
            }
            pen.write_in(&card.entry.name, area, SMALL, pen.colours.text);
        }
        pen.paragraph(&footer, inside, SMALL, pen.colours.muted);
    }
}
