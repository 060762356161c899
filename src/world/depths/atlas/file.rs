//! The atlas as a file: a zlib stream of each class's tile, one keyframe after another.
//!
//! A node is written as a LEB128 code, given a *guess*: the node in the same place a keyframe earlier.
//! Code 0 says that the guess is right. Code 1 begins a new node, and is followed by its four quarters,
//! or for a leaf by 17 bytes. A higher code names an earlier node, counting back from the newest of its
//! height, which is code 2.

use flate2::{Decompress, FlushDecompress};

use super::{Atlas, KEYFRAMES, LEAF_HEIGHT, Leaf, Node};
use crate::world::depths::metapixel::{Class, TILE_HEIGHT};

pub const AS_GUESSED: u32 = 0;
pub const NEW: u32 = 1;
/// An upper bound on the file's size, once it is unpacked.
const UNPACKED_BYTES: usize = 2 << 20;

/// The guess at the tile with this index in the file.
pub fn guess_tile(atlas: &Atlas, index: usize) -> Node {
    let number = index.checked_sub(Class::COUNT).map_or(0, |earlier| atlas.tiles[earlier]);
    Node { height: TILE_HEIGHT, number }
}

/// Reads the program's own atlas. It panics on any other bytes.
pub fn read(packed: &[u8]) -> Atlas {
    let mut bytes = Vec::with_capacity(UNPACKED_BYTES);
    let unpacked =
        Decompress::new(true).decompress_vec(packed, &mut bytes, FlushDecompress::Finish);
    unpacked.expect("the atlas is a zlib stream");
    let mut reader = Reader { bytes: &bytes, atlas: Atlas::empty() };
    for index in 0..KEYFRAMES as usize * Class::COUNT {
        let tile = reader.node(guess_tile(&reader.atlas, index));
        reader.atlas.tiles.push(tile);
    }
    reader.atlas
}

struct Reader<'a> {
    bytes: &'a [u8],
    atlas: Atlas,
}

impl Reader<'_> {
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let (first, rest) = self.bytes.split_first_chunk().expect("the atlas is whole");
        self.bytes = rest;
        *first
    }

    #[inline(always)]
    fn code(&mut self) -> u32 {
        let mut code = 0;
        for shift in (0..).step_by(7) {
            let [byte] = self.take();
            code |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        code
    }

    /// Reads a node, and returns its number.
    #[inline(always)]
    fn node(&mut self, guess: Node) -> u32 {
        let age = match self.code() {
            AS_GUESSED => return guess.number,
            NEW => {
                self.add_node(guess);
                1
            }
            code => code - NEW,
        };
        self.atlas.count(guess.height) as u32 - age
    }

    fn add_node(&mut self, guess: Node) {
        if guess.height == LEAF_HEIGHT {
            let [alive, stirred] = [self.take(), self.take()].map(u64::from_le_bytes);
            let is_in_window = self.take() == [1];
            self.atlas.leaves.push(Leaf { alive, stirred, is_in_window });
        } else {
            let quarters = self.atlas.quarters(guess).map(|guess| self.node(guess));
            self.atlas.branches[(guess.height - LEAF_HEIGHT) as usize - 1].push(quarters);
        }
    }
}
