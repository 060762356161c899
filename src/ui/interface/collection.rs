//! The panel of sightings: what has been seen, and the commonest of Life that have not.

use egui::{Align, Context, Rect, Ui, vec2};

use super::Interface;
use super::action::Action;
use super::gallery::{Caption, Gallery, Grid, draw_dots};
use super::widgets::{Pass, Place};
use crate::app::sightings::{Sighting, Sightings, Species};
use crate::automata::rule::Rule;
use crate::base::text::{capitalised, grouped};
use crate::formats::pattern_file::PatternFile;
use crate::formats::species::commonest;
use crate::store::clock;

/// How many of those that have not been seen are shown.
const MISSING: usize = 7;

#[derive(Default)]
pub struct Collection {
    /// The rarest first, and then the missing ones.
    entries: Vec<(Species, Option<Sighting>)>,
    seen: usize,
    galleries: [Gallery; 2],
}

impl Interface {
    pub fn set_sightings(&mut self, sightings: &Sightings) {
        let seen = sightings.rarest_first();
        let of_life = |code| Species { rule: Rule::default().to_string(), code };
        let missing = commonest().map(of_life).filter(|it| seen.iter().all(|own| own.0 != *it));
        let missing = missing.take(MISSING).map(|it| (it, None));
        let entries = seen.iter().map(|it| (it.0.clone(), Some(it.1))).chain(missing).collect();
        self.collection = Collection { entries, seen: seen.len(), ..Default::default() };
    }
}

impl Collection {
    pub fn pattern(&self, index: usize) -> Option<PatternFile> {
        let Species { rule, code } = &self.entries.get(index)?.0;
        PatternFile::read(code.as_str(), Some(&rule.parse().ok()?)).ok()
    }

    pub fn show(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        let [seen, missing] = &self.galleries;
        let footer = match (seen.pointed.or(missing.pointed.map(|it| it + self.seen)), self.seen) {
            (Some(index), _) => description(&self.entries[index].0, self.entries[index].1),
            (_, 0) => {
                "Nothing yet. What comes about by itself on your boards is collected here.".into()
            }
            (_, count) => format!("{count} species, the rarest first. Choose one to stamp it."),
        };
        let place = Place { room, size: vec2(880.0, 660.0), across: Align::Center };
        pass.panel(context, "Sightings", place, |pass, ui, height| {
            pass.scroll(ui, height, &footer, |pass, ui| {
                self.show_part(pass, ui, 0, 0..self.seen);
                pass.hint(ui, "Still to be seen");
                self.show_part(pass, ui, 1, self.seen..self.entries.len());
            });
        });
    }

    fn show_part(
        &mut self,
        pass: &mut Pass,
        ui: &mut Ui,
        part: usize,
        indices: std::ops::Range<usize>,
    ) {
        let entries = &self.entries[indices.clone()];
        let caption = |index: usize| {
            let (species, sighting): &(Species, Option<Sighting>) = &entries[index];
            let detail = match sighting {
                Some(it) if species.is_of_life() => grouped(it.count),
                Some(it) => format!("{}  ·  {}", grouped(it.count), species.rule_name()),
                None => String::new(),
            };
            Caption { name: species.code.name_or_description(), detail, is_chosen: false }
        };
        let grid = Grid {
            name: ["seen", "missing"][part],
            count: entries.len(),
            width: 104.0,
            aspect: 0.6,
            lines: 3 - part,
        };
        let chosen = self.galleries[part].show(pass, ui, grid, caption, |pass, ui, index, area| {
            let (species, sighting) = &entries[index];
            let opacity = if sighting.is_some() { 1.0 } else { 0.25 };
            draw_dots(
                ui,
                area,
                pass.colours.accent,
                species.code.cells().map(|cell| (cell, opacity)),
            );
        });
        pass.actions.extend(chosen.map(|it| Action::ChooseSpecies(indices.start + it)));
    }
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
