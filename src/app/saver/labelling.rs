//! Chooses the objects to label, and the text. A "featured" object is a rare one that is circled
//! and described for a few seconds.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::app::settings::LabelStyle;
use crate::app::surveyor::Findings;
use crate::automata::engine::Universe;
use crate::base::geometry::Point;
use crate::base::text::capitalised;
use crate::formats::apgcode::Apgcode;
use crate::formats::species::tally;
use crate::render::labels::{Emphasis, Marker, nearest_image};
use crate::world::census::Object;

/// In seconds: how long an object is featured, the least time until the next, and the least time
/// until the next of the same species.
const FEATURE_SECONDS: f64 = 8.0;
const BETWEEN_FEATURES: f64 = 60.0;
const BETWEEN_REPEATS: f64 = 600.0;
/// The most rare objects that can wait to be featured.
const MOST_WAITING: usize = 8;
/// Outside Life, an object is rare only if it is unique among at least this many objects.
const FEWEST_OBJECTS: usize = 100;
/// How far from an object's circle the pointer may be, in cells.
const POINTING_SLACK: f64 = 1.5;

#[derive(Default)]
pub struct Labelling {
    pub pointed: Option<Point>,
    /// The objects of the last census.
    objects: Vec<Object>,
    is_life: bool,
    /// Present only while all objects are labelled.
    chart: Option<Chart>,
    /// Rare objects that wait to be featured, the rarest last.
    waiting: Vec<Object>,
    featured: Option<(Object, Arc<str>)>,
    /// The species featured lately and how many seconds ago, the latest last.
    recent: Vec<(Apgcode, f64)>,
    markers: Vec<Marker>,
}

struct Chart {
    /// The objects that still exist, with their names, the rarest first.
    named: Vec<(Object, Arc<str>)>,
    /// The generation in which those objects were last checked.
    checked_at: Option<u64>,
}

impl Labelling {
    pub fn forget(&mut self) {
        self.chart = None;
        self.featured = None;
        self.objects.clear();
        self.waiting.clear();
    }

    /// Takes a census's results. Only newly seen objects may be featured, unless `any_will_do`.
    pub fn take_in(&mut self, findings: Findings, any_will_do: bool) {
        let Findings { rule, objects, sightings, .. } = findings;
        self.is_life = rule.is_life();
        let counts =
            if self.is_life { Vec::new() } else { tally(objects.iter().map(Object::species)) };
        let is_alone =
            |code: &Apgcode| counts.iter().rev().take_while(|it| it.1 == 1).any(|it| it.0 == *code);
        let is_rare = |object: &&Object| {
            object.species().rarity().is_rare()
                && (self.is_life || objects.len() >= FEWEST_OBJECTS && is_alone(object.species()))
        };
        let candidates = if any_will_do { &objects } else { &sightings };
        self.waiting.extend(candidates.iter().filter(is_rare).cloned());
        self.waiting.sort_by_cached_key(|it| it.species().rarity());
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
        self.objects = objects;
        self.chart = None;
    }

    pub fn pass(&mut self, seconds: f64) {
        for it in &mut self.recent {
            it.1 += seconds;
        }
        self.recent.retain(|it| it.1 < BETWEEN_REPEATS);
        if self.recent.last().is_none_or(|it| it.1 >= FEATURE_SECONDS) {
            self.featured = None;
        }
    }

    /// Features the rarest waiting object that `is_seen` accepts, if the next feature is due.
    pub fn feature(
        &mut self,
        universe: &Universe,
        is_seen: impl Fn(&Object) -> bool,
    ) -> Option<&Object> {
        if self.recent.last().is_some_and(|it| it.1 < BETWEEN_FEATURES) {
            return None;
        }
        let is_repeat = |object: &Object| self.recent.iter().any(|it| it.0 == *object.species());
        self.waiting.retain(|it| it.is_in(universe) && !is_repeat(it));
        let object = self.waiting.remove(self.waiting.iter().rposition(is_seen)?);
        self.recent.push((object.species().clone(), 0.0));
        let mut text = self.sentences(&object);
        if !self.is_life {
            text += " The only one on the board.";
        }
        Some(&self.featured.insert((object, text.into())).0)
    }

    /// Describes an object, as in "Pulsar, period 3. One object in 4,000."
    fn sentences(&self, object: &Object) -> String {
        let heading = object.heading().map_or(String::new(), |it| format!(", heading {it}"));
        let title = capitalised(&object.species().title());
        if !self.is_life {
            return format!("{title}{heading}.");
        }
        format!("{title}{heading}. {}.", capitalised(&object.species().rarity().words()))
    }

    fn pointed_object(&self, universe: &Universe) -> Option<&Object> {
        let place = self.pointed.map(|cell| [cell.x as f64 + 0.5, cell.y as f64 + 0.5])?;
        let distance = |object: &Object| {
            let centre = object.centre_at(universe.generation(), 0.0);
            let [x, y] = nearest_image(centre, place, universe.torus());
            (x - place[0]).hypot(y - place[1])
        };
        let near = self.objects.iter().filter(|it| distance(it) <= it.radius() + POINTING_SLACK);
        near.filter(|it| it.is_in(universe)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn update_chart(&mut self, universe: &Universe) {
        let new = || Chart { named: named(&self.objects), checked_at: None };
        let Chart { named, checked_at } = self.chart.get_or_insert_with(new);
        if checked_at.replace(universe.generation()) != Some(universe.generation()) {
            named.retain(|it| it.0.is_in(universe));
        }
    }

    /// The labels to draw, the most important first. `part` is the fraction of a generation by
    /// which the picture is ahead of the universe.
    pub fn markers(
        &mut self,
        universe: Option<&Universe>,
        style: LabelStyle,
        part: f64,
    ) -> &[Marker] {
        self.markers.clear();
        let (Some(universe), LabelStyle::Rare | LabelStyle::All) = (universe, style) else {
            return &self.markers;
        };
        let marker = |object: &Object, text: &Arc<str>, emphasis| Marker {
            key: object.key,
            centre: object.centre_at(universe.generation(), part),
            radius: object.radius(),
            text: text.clone(),
            emphasis,
        };
        self.featured.take_if(|it| !it.0.is_in(universe));
        let featured = self.featured.as_ref().map(|it| marker(&it.0, &it.1, Emphasis::Ring));
        let pointed = self.pointed_object(universe);
        let pointed = pointed.map(|it| marker(it, &self.sentences(it).into(), Emphasis::Ring));
        let ringed = [&featured, &pointed].map(|it| it.as_ref().map(|it| it.key));
        self.markers.extend(featured);
        if ringed[0] != ringed[1] {
            self.markers.extend(pointed);
        }
        if style == LabelStyle::All {
            self.update_chart(universe);
            for (object, name) in self.chart.iter().flat_map(|it| &it.named) {
                let emphasis = if object.is_ship() { Emphasis::MovingName } else { Emphasis::Name };
                if !ringed.contains(&Some(object.key)) {
                    self.markers.push(marker(object, name, emphasis));
                }
            }
        }
        &self.markers
    }
}

/// Names the objects, the rarest first, since there may be no room for all labels.
fn named(objects: &[Object]) -> Vec<(Object, Arc<str>)> {
    let mut by_species: FxHashMap<&Apgcode, Vec<&Object>> = FxHashMap::default();
    for it in objects {
        by_species.entry(it.species()).or_default().push(it);
    }
    let mut groups: Vec<_> = by_species.into_iter().collect();
    groups.sort_by_key(|it| (it.1.len(), Reverse(it.0.rarity())));
    let mut named = Vec::new();
    for (species, objects) in groups {
        let name: Arc<str> = species.name_or_description().into();
        named.extend(objects.into_iter().map(|it| (it.clone(), name.clone())));
    }
    named
}
