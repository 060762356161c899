//! The cells of every class of tile at every *keyframe*: each 46th generation of its period.
//!
//! The 786,432 squares of 2048x2048 cells are mostly alike, so they fit in one quadtree
//! in which equal squares are stored once. It is worked out ahead of time, by the tests of this
//! module, and stored in `assets/metapixel/atlas.zlib`.

mod file;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, Weak};

use super::metapixel::{BEAT, Class, PERIOD, TILE_HEIGHT};
use crate::automata::engine::hashlife::quarter_corner;
use crate::base::geometry::{Point, Rect, Size};

pub const KEYFRAMES: u32 = PERIOD / BEAT;
pub const LEAF_HEIGHT: u32 = 3;
const BRANCH_HEIGHTS: usize = (TILE_HEIGHT - LEAF_HEIGHT) as usize;

/// 8x8 cells, with a byte for each row and the leftmost cell in the lowest bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leaf {
    pub alive: u64,
    /// The cells that were newborn at some time since the last keyframe.
    pub stirred: u64,
    pub is_in_window: bool,
}

/// A square of cells in the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// The square's side is two to this power.
    pub height: u32,
    /// The square's number among those of its height. Number 0 is empty.
    pub number: u32,
}

impl Node {
    pub fn is_empty(self) -> bool {
        self.number == 0
    }
}

#[derive(PartialEq)]
pub struct Atlas {
    leaves: Vec<Leaf>,
    /// The four children of each inner node, in reading order. It is indexed by height, and then by the
    /// node's number.
    branches: [Vec<[u32; 4]>; BRANCH_HEIGHTS],
    /// The number of each class's node, one keyframe after another.
    tiles: Vec<u32>,
}

impl Atlas {
    /// The atlas, which is unpacked on first use and freed with its last user.
    pub fn shared() -> Arc<Self> {
        static SHARED: Mutex<Weak<Atlas>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        shared.upgrade().unwrap_or_else(|| {
            let packed = include_bytes!("../../../../assets/metapixel/atlas.zlib");
            let atlas = Arc::new(file::read(packed));
            *shared = Arc::downgrade(&atlas);
            atlas
        })
    }

    fn empty() -> Self {
        Self {
            leaves: vec![Leaf::default()],
            branches: std::array::from_fn(|_| vec![[0; 4]]),
            tiles: Vec::with_capacity(KEYFRAMES as usize * Class::COUNT),
        }
    }

    pub fn tile(&self, class: Class, keyframe: u32) -> Node {
        let number = self.tiles[keyframe as usize * Class::COUNT + class.index()];
        Node { height: TILE_HEIGHT, number }
    }

    /// The cells of a node of [`LEAF_HEIGHT`].
    pub fn leaf(&self, node: Node) -> Leaf {
        self.leaves[node.number as usize]
    }

    /// The quarters of a node above [`LEAF_HEIGHT`], in reading order.
    #[inline]
    pub fn quarters(&self, node: Node) -> [Node; 4] {
        let height = node.height - 1;
        let numbers = self.branches[(height - LEAF_HEIGHT) as usize][node.number as usize];
        numbers.map(|number| Node { height, number })
    }

    /// The number of nodes of this height.
    pub fn count(&self, height: u32) -> usize {
        match height - LEAF_HEIGHT {
            0 => self.leaves.len(),
            above => self.branches[above as usize - 1].len(),
        }
    }

    /// Visits the parts of a node that have this height, touch `area` and are not empty, each with
    /// its corner. `corner` is the node's own.
    pub fn each_part(
        &self,
        (node, corner): (Node, Point),
        height: u32,
        area: Rect,
        visit: &mut impl FnMut(Node, Point),
    ) {
        let side = 1 << node.height;
        if node.is_empty() || !area.overlaps(Rect::new(corner, Size::new(side, side))) {
            return;
        }
        if node.height == height {
            return visit(node, corner);
        }
        for (index, quarter) in (0..).zip(self.quarters(node)) {
            let corner = quarter_corner(corner, node.height, index);
            self.each_part((quarter, corner), height, area, visit);
        }
    }
}
