//! A hash table that gives each distinct key a small number, in the order of insertion.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

/// A slot holds an entry's number in its low bits, and in the others a part of the key's hash,
/// which rules out most wrong entries without reading them.
const NUMBER_BITS: u32 = 24;
const NUMBER_MASK: u32 = (1 << NUMBER_BITS) - 1;
const VACANT: u32 = 0;
const FEWEST_SLOTS: usize = 1 << 10;
pub const MOST_ENTRIES: usize = 1 << NUMBER_BITS;

/// Entry 0 holds the default key and is in no slot, so callers must treat that key themselves.
pub struct Interner<Key, Value> {
    pub entries: Vec<(Key, Value)>,
    /// An open-addressed index of `entries`, at most half full. Its length is a power of two.
    slots: Vec<u32>,
}

impl<Key: Copy + Default + Eq + Hash, Value: Default> Interner<Key, Value> {
    pub fn new() -> Self {
        Self { entries: vec![Default::default()], slots: vec![VACANT; FEWEST_SLOTS] }
    }

    /// The key's number. A new key is added if `has_room`, and otherwise gives `None`.
    #[inline(always)]
    pub fn intern(&mut self, key: Key, has_room: bool) -> Option<u32> {
        let hash = FxBuildHasher.hash_one(key);
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        while self.slots[place] != VACANT {
            let number = self.slots[place] ^ tag(hash);
            if number <= NUMBER_MASK && self.entries[number as usize].0 == key {
                return Some(number);
            }
            place = (place + 1) & mask;
        }
        if !has_room {
            return None;
        }
        let number = self.entries.len() as u32;
        self.slots[place] = tag(hash) | number;
        self.entries.push((key, Value::default()));
        if self.entries.len() * 2 > self.slots.len() {
            self.reindex();
        }
        Some(number)
    }

    /// Builds the index anew. Call it after moving or changing any key in `entries`.
    #[cold]
    pub fn reindex(&mut self) {
        let length = (self.entries.len() * 2).next_power_of_two().max(FEWEST_SLOTS);
        self.slots.clear();
        self.slots.resize(length, VACANT);
        for (number, (key, _)) in self.entries.iter().enumerate().skip(1) {
            let hash = FxBuildHasher.hash_one(key);
            let mut place = hash as usize & (length - 1);
            while self.slots[place] != VACANT {
                place = (place + 1) & (length - 1);
            }
            self.slots[place] = tag(hash) | number as u32;
        }
    }
}

#[inline(always)]
fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32 & !NUMBER_MASK
}
