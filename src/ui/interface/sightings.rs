//! The sightings panel: the species (kinds of object) that have appeared on the user's boards, and
//! the commonest species of Conway's Life that have not appeared yet.

use std::ops::Range;

use egui::{Ui, vec2};

use super::action::Action;
use super::gallery::{Caption, Gallery, Grid, draw_dots};
use super::library::Use;
use super::widgets::Pass;
use crate::app::sightings::{Sighting, Sightings, Species};
use crate::automata::rule::Rule;
use crate::base::text::{capitalised, grouped};
use crate::formats::pattern_file::PatternFile;
use crate::formats::species::commonest;
use crate::store::clock;

/// The number of unseen species to show.
const MISSING: usize = 7;

#[derive(Default)]
pub struct SightingsPanel {
    /// The species seen, rarest first, followed by the unseen ones.
    entries: Vec<(Species, Option<Sighting>)>,
    /// One gallery for the species seen, and one for the unseen.
    galleries: [Gallery; 2],
}

impl SightingsPanel {
    pub fn new(sightings: &Sightings) -> Self {
        let seen = sightings.rarest_first();
        let of_life = |code| Species { rule: Rule::default().to_string(), code };
        let missing = commonest().map(of_life).filter(|it| seen.iter().all(|own| own.0 != *it));
        let missing = missing.take(MISSING).map(|it| (it, None));
        let entries = seen.iter().map(|it| (it.0.clone(), Some(it.1))).chain(missing).collect();
        Self { entries, ..Self::default() }
    }

    pub fn pattern(&self, index: usize) -> Option<PatternFile> {
        let Species { rule, code } = &self.entries.get(index)?.0;
        PatternFile::read(code.as_str(), Some(&rule.parse().ok()?)).ok()
    }

    pub fn show(&mut self, pass: &mut Pass) {
        let seen_count = self.entries.partition_point(|(_, sighting)| sighting.is_some());
        let [seen, missing] = &self.galleries;
        let pointed = seen.pointed.or(missing.pointed.map(|it| it + seen_count));
        let footer = match (pointed, seen_count) {
            (Some(index), _) => description(&self.entries[index].0, self.entries[index].1),
            (_, 0) => {
                "Nothing yet. What comes about by itself on your boards is collected here.".into()
            }
            (_, count) => format!("{count} species, the rarest first. Choose one to stamp it."),
        };
        pass.plain_panel("Sightings", vec2(880.0, 660.0), &footer, |pass, ui| {
            self.show_part(pass, ui, 0, 0..seen_count);
            pass.hint(ui, "Still to be seen");
            self.show_part(pass, ui, 1, seen_count..self.entries.len());
        });
    }

    fn show_part(&mut self, pass: &mut Pass, ui: &mut Ui, part: usize, indices: Range<usize>) {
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
        let name = ["seen", "missing"][part];
        let grid = Grid { name, count: entries.len(), width: 104.0, aspect: 0.6, lines: 3 - part };
        let chosen = self.galleries[part].show(pass, ui, grid, caption, |pass, ui, index, area| {
            let (species, sighting) = &entries[index];
            let opacity = if sighting.is_some() { 1.0 } else { 0.25 };
            let dots = species.code.cells().map(|cell| (cell, opacity));
            draw_dots(ui, area, pass.colours.accent, dots);
        });
        if let Some(index) = chosen {
            pass.actions.push(Action::Choose(indices.start + index, Use::Stamp));
        }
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
