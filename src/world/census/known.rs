//! Remembers which objects on a board have been counted, so that each counts only once. A *pass* is
//! one census of the board, which lists its still lifes, oscillators and ships.

use rustc_hash::FxHashMap;

use super::Object;
use crate::automata::engine::Universe;

/// The number of generations between census passes.
const INTERVAL: u64 = 64;
/// An object is saved as one word: these low bits count the passes that have missed it, and the
/// rest are its key. It is forgotten when the count overflows. A few misses are allowed because
/// nearby activity can hide an object for a while.
const MISSES: u32 = 0b111;
/// A still life or oscillator counts only if it stays undisturbed for this many generations. Active
/// regions create many that they soon destroy again.
const LASTING: u32 = 64;
/// A board that has gone back by up to this many `INTERVAL`s is replaying counted generations. A
/// user cannot step back so far, so a larger jump means that the generations were renumbered.
const REPLAYED: u64 = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// The pass at the furthest generation so far, or `None` if there has been none.
    pub last_pass: Option<CensusPass>,
    /// Whether the next pass counts nothing, because the user has placed the objects.
    pub is_excused: bool,
    /// For each object's key, the number of passes in a row that have missed it.
    misses: FxHashMap<u32, u32>,
}

/// Identifies one census of a running board, to tell whether another is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CensusPass {
    /// A checksum of the rule, edges and size. A change to any of these invalidates objects' keys.
    #[serde(rename = "layout")]
    board: u32,
    /// The generation divided by [`INTERVAL`].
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
        Self { board: sum.sum(), interval: universe.generation() / INTERVAL }
    }

    pub fn is_of_same_board(self, other: Self) -> bool {
        self.board == other.board
    }
}

impl Known {
    /// Marks an object as known without counting it, as for a launched ship.
    pub fn enter(&mut self, object: &Object) {
        self.misses.insert(object.key & !MISSES, 0);
    }

    /// Whether `pass` is the first in its interval, and not a replay after stepping back.
    pub fn is_new(&self, pass: CensusPass) -> bool {
        self.last_pass.is_none_or(|last| {
            let replayed = last.interval.saturating_sub(REPLAYED)..=last.interval;
            !(last.is_of_same_board(pass) && replayed.contains(&pass.interval))
        })
    }

    /// Records the objects that a pass has found. Returns the new ones, which count as sightings.
    pub fn review(&mut self, pass: CensusPass, objects: &[Object]) -> Vec<Object> {
        let was_excused = std::mem::take(&mut self.is_excused);
        if !self.is_new(pass) {
            if was_excused {
                for object in objects {
                    self.enter(object);
                }
            }
            return Vec::new();
        }
        let last = self.last_pass.replace(pass);
        let is_excused = was_excused || last.is_some_and(|it| !it.is_of_same_board(pass));
        for misses in self.misses.values_mut() {
            *misses += 1;
        }
        let mut sightings = Vec::new();
        for object in objects {
            // The first pass counts no ships, since the launcher may have put them there.
            let is_known = is_excused
                || last.is_none() && object.is_ship()
                || self.misses.contains_key(&(object.key & !MISSES));
            let is_sighting = !is_known && (object.is_ship() || object.horizon >= LASTING);
            if is_known || is_sighting {
                self.enter(object);
            }
            if is_sighting {
                sightings.push(object.clone());
            }
        }
        self.misses.retain(|_, misses| *misses <= MISSES);
        sightings
    }

    /// One little-endian word for each object, sorted.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words: Vec<u32> = self.misses.iter().map(|(key, misses)| key | misses).collect();
        words.sort_unstable();
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub fn from_bytes(last_pass: Option<CensusPass>, is_excused: bool, bytes: &[u8]) -> Self {
        let words = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let misses = words.map(|word| (word & !MISSES, word & MISSES)).collect();
        Self { last_pass, is_excused, misses }
    }
}
