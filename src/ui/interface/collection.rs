//! The panel of sightings: what has been seen, and the commonest of Life that have not.

use macroquad::prelude::*;

use super::Interface;
use super::action::Action;
use super::pen::{Pen, SMALL};
use super::tiles::Tiles;
use super::widgets::{inset, left_middle, take_left, take_top};
use crate::app::sightings::{Sighting, Sightings, Species};
use crate::automata::rule::Rule;
use crate::base::text::{capitalised, grouped};
use crate::formats::pattern_file::PatternFile;
use crate::formats::species::commonest;
use crate::store::clock;

const TILE: Vec2 = vec2(116.0, 112.0);
const COLUMNS: usize = 7;
const LINE: f32 = 16.0;
/// The height of the missing ones, with their heading.
const MISSING: f32 = TILE.y + 24.0;

#[derive(Default)]
pub struct Collection {
    /// The rarest first, and then the missing ones.
    entries: Vec<(Species, Option<Sighting>)>,
    seen: usize,
}

impl Interface {
    pub fn set_sightings(&mut self, sightings: &Sightings) {
        let seen = sightings.rarest_first();
        let of_life = |code| Species { rule: Rule::default().to_string(), code };
        let missing = commonest().map(of_life).filter(|it| seen.iter().all(|own| own.0 != *it));
        let missing = missing.take(COLUMNS).map(|it| (it, None));
        let entries = seen.iter().map(|it| (it.0.clone(), Some(it.1))).chain(missing).collect();
        self.collection = Collection { entries, seen: seen.len() };
    }
}

impl Collection {
    pub fn pattern(&self, index: usize) -> Option<PatternFile> {
        let Species { rule, code } = &self.entries.get(index)?.0;
        PatternFile::read(code.as_str(), Some(&rule.parse().ok()?)).ok()
    }

    pub fn draw(&self, pen: &mut Pen, tiles: &Tiles) {
        let rows = self.seen.div_ceil(COLUMNS).clamp(1, 3) as f32;
        let size = vec2(COLUMNS as f32 * TILE.x + 40.0, rows * TILE.y + MISSING + 126.0);
        let mut inside = pen.panel("Sightings", size, 0.5);
        let above = Rect { h: inside.h - MISSING, ..inside };
        // The footer, with any buttons to scroll, goes below the missing ones.
        let mut places = tiles.lay_out(pen, &mut inside, MISSING, TILE, self.seen);
        let mut strip = Rect { y: above.bottom() - 46.0, h: MISSING, ..above };
        let heading = take_top(&mut strip, MISSING - TILE.y, 0.0);
        pen.write(
            "Still to be seen",
            left_middle(heading) + vec2(4.0, 2.0),
            SMALL,
            pen.colours.muted,
        );
        let columns = (strip.w / TILE.x + 0.01).floor().max(1.0);
        let width = strip.w / columns;
        let missing = (self.seen..self.entries.len()).take(columns as usize);
        places.extend(missing.map(|index| (index, inset(take_left(&mut strip, width, 0.0), 3.0))));

        let mut footer = match self.seen {
            0 => "Nothing yet. What comes about by itself on your boards is collected here.".into(),
            count => format!("{count} species, the rarest first. Choose one to stamp it."),
        };
        for (index, area) in places {
            let (species, sighting) = &self.entries[index];
            if pen.tile(area, Action::ChooseSpecies(index)) {
                footer = description(species, *sighting);
            }
            draw_entry(pen, area, species, *sighting);
        }
        pen.paragraph(&footer, inside, SMALL, pen.colours.muted);
    }
}

fn draw_entry(pen: &mut Pen, mut area: Rect, species: &Species, sighting: Option<Sighting>) {
    let (opacity, ink) = match sighting {
        Some(_) => (1.0, pen.colours.text),
        None => (0.25, pen.colours.muted),
    };
    let height = area.h - 2.0 * LINE - 4.0;
    let picture = inset(take_top(&mut area, height, -3.0), 8.0);
    pen.thumbnail(picture, species.code.cells().map(|cell| (cell, opacity)));
    pen.write_in(&species.code.name_or_description(), take_top(&mut area, LINE, 0.0), SMALL, ink);
    let count = match sighting {
        Some(it) if species.is_of_life() => grouped(it.count),
        Some(it) => format!("{}  ·  {}", grouped(it.count), species.rule_name()),
        None => return,
    };
    pen.write_in(&count, take_top(&mut area, LINE, 0.0), SMALL, pen.colours.muted);
}

fn description(species: &Species, sighting: Option<Sighting>) -> String {
    let title = capitalised(&species.code.title());
    let title = match species.is_of_life() {
        true => format!("{title}: {}.", species.code.rarity().words()),
        false => format!("{title}, under {}.", species.rule_name()),
    };
    let Some(Sighting { first_seen, generation, .. }) = sighting else {
        return format!("{title} Not seen yet.");
    };
    let time = clock::local(first_seen);
    let time = time.strftime("%A %-d %B %Y at %H:%M");
    format!("{title} First seen on {time}, in generation {}.", grouped(generation))
}
