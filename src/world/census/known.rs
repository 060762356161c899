//! The objects of a board that have been dealt with, so that one which stays is counted once.

use rustc_hash::FxHashMap;

use super::Object;
use crate::automata::engine::Universe;

/// A board is looked at once in so many generations.
const INTERVAL: u64 = 64;
/// An object is forgotten when it has been missed by more looks than fit in these bits, which it
/// shares a word with its key in. A fire close by can hide one for a while.
const MISSES: u32 = 0b111;
/// Fires leave many still lifes that they soon burn again, which do not count.
const LASTING: u32 = 64;
/// More intervals than a user can step back. A board that is further behind was numbered anew.
const REPLAYED: u64 = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// The furthest one. `None` for a board that was never looked at.
    pub last_look: Option<CensusPass>,
    /// Whether the next look takes all that it finds for the user's work.
    pub is_excused: bool,
    /// How many looks have missed each key.
    misses: FxHashMap<u32, u32>,
}

/// What tells whether another look is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CensusPass {
    /// A checksum of the rule, the edges and the size. Under others, all keys are different.
    layout: u32,
    /// Which of the intervals it was in.
    interval: u64,
}

impl CensusPass {
    pub fn at(universe: &Universe) -> Self {
        let mut sum = flate2::Crc::new();
        sum.update(universe.rule().spelling().as_bytes());
        if let Some(grid) = universe.grid() {
            let numbers = [grid.size.width, grid.size.height, universe.torus().is_some().into()];
            sum.update(numbers.map(u32::to_le_bytes).as_flattened());
        }
        Self { layout: sum.sum(), interval: universe.generation() / INTERVAL }
    }

    pub fn has_layout_of(self, other: Self) -> bool {
        self.layout == other.layout
    }
}

impl Known {
    /// For an object that did not come about by itself.
    pub fn enter(&mut self, object: &Object) {
        self.misses.insert(object.key & !MISSES, 0);
    }

    /// Whether a look would be the first in its interval, and not a replay.
    pub fn is_new(&self, look: CensusPass) -> bool {
        self.last_look.is_none_or(|last| {
            let replayed = last.interval.saturating_sub(REPLAYED)..=last.interval;
            !(last.has_layout_of(look) && replayed.contains(&look.interval))
        })
    }

    /// Takes in what a look has found. Returns the objects that are sightings.
    pub fn review(&mut self, look: CensusPass, objects: &[Object]) -> Vec<Object> {
        let was_excused = std::mem::take(&mut self.is_excused);
        if !self.is_new(look) {
            if was_excused {
                for object in objects.iter() {
                    self.enter(object);
                }
            }
            return Vec::new();
        }
        let last = self.last_look.replace(look);
        let is_excused = was_excused || last.is_some_and(|it| !it.has_layout_of(look));
        for misses in self.misses.values_mut() {
            *misses += 1;
        }
        let mut sightings = Vec::new();
        for object in objects {
            // Nobody knows which of the ships on a board that was never watched were launched.
            let is_known = is_excused
                || last.is_none() && object.is_ship()
                || self.misses.contains_key(&(object.key & !MISSES));
            let is_sighting = !is_known && (object.is_ship() || object.horizon >= LASTING);
            if is_known || is_sighting {
                self.enter(object);
            }
            sightings.extend(is_sighting.then(|| object.clone()));
        }
        self.misses.retain(|_, misses| *misses <= MISSES);
        sightings
    }

    /// A word for each object, in order.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words: Vec<u32> = self.misses.iter().map(|(key, misses)| key | misses).collect();
        words.sort_unstable();
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub fn from_bytes(last_look: Option<CensusPass>, is_excused: bool, bytes: &[u8]) -> Self {
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let misses = words.map(|word| (word & !MISSES, word & MISSES)).collect();
        Self { last_look, is_excused, misses }
    }
}
