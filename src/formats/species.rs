//! The name and frequency of each species (kind of object) in Life. The frequencies are the sightings
//! on one default board in 20 million generations, which `assets/species/count.sh` counts.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode::{Apgcode, Kind};
use crate::base::text::grouped;

const NAMES: &str = include_str!("../../assets/species/names.csv");
/// How often each species was counted in random soups, the commonest first.
const COUNTS: &str = include_str!("../../assets/species/counts.csv");
/// A species is rare if it makes up at most one in this many objects.
const RARE: u64 = 2_000;
/// A species that was counted fewer times than this gets only an upper bound on its frequency.
const FEWEST: u64 = 3;

fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().skip(1).filter_map(|line| line.split_once(','))
}

/// Life's species, the commonest first.
pub fn commonest() -> impl Iterator<Item = Apgcode> {
    rows(COUNTS).filter_map(|(code, _)| code.parse().ok())
}

/// How rarely a species arises in random soups under Life. Rarer values compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
    OneIn(u64),
    RarerThanOneIn(u64),
}

impl Rarity {
    pub fn is_rare(self) -> bool {
        self >= Self::OneIn(RARE)
    }

    /// The rarity in words, such as "one object in 4,000".
    pub fn words(self) -> String {
        // Round to two significant figures.
        let rounded = |number: u64| {
            let unit = 10u64.pow(number.max(10).ilog10() - 1);
            grouped((number + unit / 2) / unit * unit)
        };
        match self {
            Self::OneIn(number) => format!("one object in {}", rounded(number)),
            Self::RarerThanOneIn(number) => format!("under one object in {}", rounded(number)),
        }
    }
}

impl Apgcode {
    pub fn name(&self) -> Option<&'static str> {
        static BY_CODE: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| rows(NAMES).collect());
        BY_CODE.get(self.as_str()).copied()
    }

    /// The object's name, or else a description such as "a 17-cell still life".
    pub fn name_or_description(&self) -> String {
        if let Some(name) = self.name() {
            return name.to_owned();
        }
        let cells = self.cells().count() as u64;
        let spoken = grouped(cells);
        let first = spoken.split(',').next().unwrap_or_default();
        let is_vowel = first.starts_with('8') || ["11", "18"].contains(&first);
        format!("{} {cells}-cell {}", if is_vowel { "an" } else { "a" }, self.kind())
    }

    /// The object's name with its period, such as "pulsar, period 3".
    pub fn title(&self) -> String {
        match self.kind() {
            Kind::StillLife => self.name_or_description(),
            _ => format!("{}, period {}", self.name_or_description(), self.period()),
        }
    }

    pub fn rarity(&self) -> Rarity {
        static TABLE: LazyLock<(FxHashMap<&str, u64>, u64)> = LazyLock::new(|| {
            let counts = || rows(COUNTS).filter_map(|(code, it)| Some((code, it.parse().ok()?)));
            (counts().collect(), counts().map(|it| it.1).sum())
        });
        let (counts, total) = &*TABLE;
        match counts.get(self.as_str()).filter(|&&count| count >= FEWEST) {
            Some(count) => Rarity::OneIn((total + count / 2) / count),
            None => Rarity::RarerThanOneIn(total / FEWEST),
        }
    }
}

/// How many there are of each species, the commonest first.
pub fn tally<'a>(objects: impl Iterator<Item = &'a Apgcode>) -> Vec<(Apgcode, u64)> {
    let mut counts: FxHashMap<&Apgcode, u64> = FxHashMap::default();
    for species in objects {
        *counts.entry(species).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(species, count)| (Reverse(count), species));
    counts.into_iter().map(|(species, count)| (species.clone(), count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Apgcode {
        text.parse().unwrap()
    }

    #[test]
    fn what_has_no_name_goes_by_description() {
        let row = |cells: usize| code(&format!("xs{cells}_{}", "1".repeat(cells))).title();
        assert_eq!([row(17), row(18)], ["a 17-cell still life", "an 18-cell still life"]);
        assert_eq!([row(80), row(110)], ["an 80-cell still life", "a 110-cell still life"]);
        assert_eq!(code("xq7_11").title(), "a 2-cell ship, period 7");
        assert_eq!(code("xp2_7").title(), "blinker, period 2");
    }

    #[test]
    fn the_commonest_have_names_and_no_name_is_used_twice() {
        assert!(commonest().take(100).all(|it| it.name().is_some()));
        let names: std::collections::BTreeSet<&str> = rows(NAMES).map(|it| it.1).collect();
        assert!(names.len() == rows(NAMES).count());
        assert!(names.len() > 300);
    }

    #[test]
    fn a_pulsar_is_rare_and_a_toad_is_not() {
        assert!(code("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401").rarity().is_rare());
        assert!(code("xp97_7").rarity().is_rare());
        assert!(!code("xp2_7e").rarity().is_rare());
        assert_eq!(Rarity::OneIn(3_962).words(), "one object in 4,000");
        assert_eq!(Rarity::OneIn(3).words(), "one object in 3");
    }
}
