//! Counts of the still lifes, oscillators and ships that have arisen by themselves on the user's
//! boards.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::automata::rule::Rule;
use crate::base::limits;
use crate::formats::apgcode::Apgcode;

/// The most species that one message about new sightings lists by name.
const NAMED_IN_NEWS: usize = 3;

/// A kind of object under one rule. The same cells under another rule are another species.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Species {
    pub rule: String,
    pub code: Apgcode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub count: u64,
    /// When it was first seen: in seconds since 1970, and as the board's generation.
    pub first_seen: i64,
    pub generation: u64,
    /// Whether the user was away at the first sighting, and has not been told of it yet.
    pub is_news: bool,
}

/// The new objects that one census of a board has found.
pub struct Report {
    pub rule: Rule,
    pub generation: u64,
    pub counts: Vec<(Apgcode, u64)>,
    pub is_witnessed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sightings(BTreeMap<Species, Sighting>);

impl Species {
    pub fn is_of_life(&self) -> bool {
        self.rule == Rule::default().spelling()
    }

    pub fn rule_name(&self) -> String {
        self.rule.parse::<Rule>().map_or_else(|_| self.rule.clone(), |it| it.name())
    }

    /// The name for the user, such as "pond" or "pond (highlife)".
    fn name(&self) -> String {
        let name = self.code.name_or_description();
        if self.is_of_life() { name } else { format!("{name} ({})", self.rule_name()) }
    }
}

impl Sightings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a report's counts. `now` is in seconds since 1970.
    pub fn take_in(&mut self, report: Report, now: i64) {
        let Report { rule, generation, counts, is_witnessed } = report;
        let rule = if rule.is_life() { Rule::default() } else { rule };
        self.extend(counts.into_iter().map(|(code, count)| {
            let sighting = Sighting { count, first_seen: now, generation, is_news: !is_witnessed };
            (Species { rule: rule.spelling().into(), code }, sighting)
        }));
    }

    /// Adds counts. Above the limit on species, the rule with the most species loses its newest
    /// unnamed ones.
    pub fn extend(&mut self, others: impl IntoIterator<Item = (Species, Sighting)>) {
        for (species, other) in others {
            if species.code.as_str().len() > limits::SPECIES_CHARACTERS {
                continue;
            }
            let own = self.0.entry(species).or_insert(Sighting { count: 0, ..other });
            let count = own.count.saturating_add(other.count).min(limits::GENERATION);
            // Another display may have seen the species sooner, but saved later.
            let first = if other.first_seen < own.first_seen { other } else { *own };
            *own = Sighting { count, is_news: own.is_news && other.is_news, ..first };
        }
        if self.0.len() > limits::SPECIES {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let mut all: Vec<_> = std::mem::take(&mut self.0).into_iter().collect();
        all.sort_by_key(|(species, it)| (species.code.name().is_none(), it.first_seen));
        let mut taken: BTreeMap<String, usize> = BTreeMap::new();
        let mut place_within_rule = |species: &Species| {
            *taken.entry(species.rule.clone()).and_modify(|it| *it += 1).or_default()
        };
        let mut all: Vec<_> = all.into_iter().map(|it| (place_within_rule(&it.0), it)).collect();
        all.sort_by_key(|it| it.0);
        self.0 = all.into_iter().take(limits::SPECIES).map(|it| it.1).collect();
    }

    pub fn iter(&self) -> impl Iterator<Item = (Species, Sighting)> {
        self.0.iter().map(|(species, &sighting)| (species.clone(), sighting))
    }

    /// All species, the least often seen first. Ties go to the species that is rarest in Life.
    pub fn rarest_first(&self) -> Vec<(Species, Sighting)> {
        let mut all: Vec<_> = self.iter().collect();
        all.sort_by_cached_key(|(species, it)| (it.count, Reverse(species.code.rarity())));
        all
    }

    pub fn has_news(&self) -> bool {
        self.0.values().any(|it| it.is_news)
    }

    /// Lists the new species in words, and marks them as no longer new.
    pub fn take_news(&mut self) -> Option<String> {
        let mut news = self.rarest_first();
        news.retain(|it| it.1.is_news);
        news.sort_by_key(|it| it.0.code.name().is_none());
        for sighting in self.0.values_mut() {
            sighting.is_news = false;
        }
        let mut names: Vec<String> =
            news.iter().take(NAMED_IN_NEWS).map(|it| it.0.name()).collect();
        let more = news.len() - names.len();
        if more > 0 {
            names.push(format!("{more} more"));
        }
        let last = names.pop()?;
        Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(rule: &str, generation: u64, codes: &[&str]) -> Report {
        let counts = codes.iter().map(|it| (it.parse().unwrap(), 1)).collect();
        Report { rule: rule.parse().unwrap(), generation, counts, is_witnessed: false }
    }

    #[test]
    fn counts_add_up_and_the_earliest_sighting_stays_in_whatever_order_they_come() {
        let mut sightings = Sightings::default();
        for (generation, time) in [(500, 20), (64, 10), (7, 30)] {
            sightings.take_in(report("life:T40,40", generation, &["xs4_33"]), time);
        }
        sightings.take_in(report("highlife", 1, &["xs4_33"]), 40);
        let all = sightings.rarest_first();
        assert_eq!([&all[0].0.rule, &all[1].0.rule], ["B36/S23", "B3/S23"]);
        assert_eq!(all[1].1, Sighting { count: 3, first_seen: 10, generation: 64, is_news: true });
    }

    #[test]
    fn news_is_told_once() {
        let mut sightings = Sightings::default();
        let codes = ["xs4_33", "xp2_7", "xs6_696", "xp15_4r4z4r4", "xp2_7e"];
        sightings.take_in(report("life", 0, &codes), 0);
        assert_eq!(sightings.take_news().unwrap(), "pentadecathlon, toad, beehive and 2 more");
        sightings.take_in(report("life", 0, &["xs4_33"]), 1);
        assert_eq!(sightings.take_news(), None);
        sightings.take_in(report("life", 0, &["xs4_33", "xs5_253"]), 2);
        assert_eq!(sightings.take_news().unwrap(), "boat");
        sightings.take_in(report("highlife", 0, &["xs4_33"]), 3);
        assert_eq!(sightings.take_news().unwrap(), "block (highlife)");
    }

    #[test]
    fn a_rule_with_endless_species_crowds_out_no_other() {
        let codes: Vec<String> = (2..3_000).map(|period| format!("xp{period}_1")).collect();
        let mut sightings = Sightings::default();
        sightings.take_in(report("seeds", 0, &codes.iter().map(|it| &**it).collect::<Vec<_>>()), 0);
        sightings.take_in(report("life", 0, &["xp5_77", &format!("xp2_{}", "1".repeat(200))]), 9);
        assert_eq!(sightings.iter().count(), limits::SPECIES);
        assert_eq!(sightings.iter().filter(|it| it.0.is_of_life()).count(), 1);
    }
}
