//! The store of a tree's nodes. It holds each distinct square once, within a bound on memory.

use super::interner::{Interner, MOST_ENTRIES};
use super::leaf::Leaf;
use crate::base::limits;

/// A square of cells. Two squares of one level are equal exactly if their ids are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The empty square of any level.
    pub const EMPTY: Self = Self(0);
    /// The bit that marks a leaf. The other bits are a number among the leaves or the branches.
    const LEAF: u32 = 1 << 31;

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

/// A jump in time by a power of two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Jump {
    pub exponent: u8,
    /// Whether it starts on an odd generation of a rule that alternates between two tables.
    pub is_odd: bool,
}

/// A branch's central half after the jump that was last computed for it.
#[derive(Clone, Copy, Default)]
struct Memo {
    jump: Option<Jump>,
    result: NodeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pattern needs over {} quadtree nodes, the limit", limits::NODES)]
pub struct OutOfNodes;

pub struct Nodes {
    leaves: Interner<Leaf, ()>,
    /// Each branch's quarters, in reading order.
    branches: Interner<[NodeId; 4], Memo>,
    capacity: usize,
}

impl Nodes {
    /// An empty store with room for `capacity` nodes.
    pub fn new(capacity: usize) -> Self {
        assert!(capacity <= MOST_ENTRIES);
        Self { leaves: Interner::new(), branches: Interner::new(), capacity }
    }

    pub fn count(&self) -> usize {
        self.leaves.entries.len() + self.branches.entries.len()
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Result<NodeId, OutOfNodes> {
        if leaf == Leaf::default() {
            return Ok(NodeId::EMPTY);
        }
        let number = self.leaves.intern(leaf, self.count() < self.capacity).ok_or(OutOfNodes)?;
        Ok(NodeId(number | NodeId::LEAF))
    }

    /// The branch with these quarters, which are of one level and in reading order.
    #[inline(always)]
    pub fn join(&mut self, quarters: [NodeId; 4]) -> Result<NodeId, OutOfNodes> {
        if quarters == [NodeId::EMPTY; 4] {
            return Ok(NodeId::EMPTY);
        }
        self.branches.intern(quarters, self.count() < self.capacity).map(NodeId).ok_or(OutOfNodes)
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: NodeId) -> &Leaf {
        &self.leaves.entries[leaf.number()].0
    }

    #[inline(always)]
    pub fn quarters(&self, branch: NodeId) -> [NodeId; 4] {
        self.branches.entries[branch.number()].0
    }

    /// The node in the middle of four nodes of this level. It is of the same level.
    #[inline(always)]
    pub(super) fn centre(&mut self, four: [NodeId; 4], level: u32) -> Result<NodeId, OutOfNodes> {
        if level == Leaf::LEVEL {
            return self.add_leaf(Leaf::centre(four.map(|leaf| self.leaf(leaf))));
        }
        self.join(std::array::from_fn(|place| self.quarters(four[place])[3 - place]))
    }

    #[inline(always)]
    pub(super) fn recall(&self, branch: NodeId, jump: Jump) -> Option<NodeId> {
        let memo = self.branches.entries[branch.number()].1;
        (memo.jump == Some(jump)).then_some(memo.result)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, branch: NodeId, jump: Jump, result: NodeId) {
        self.branches.entries[branch.number()].1 = Memo { jump: Some(jump), result };
    }

    /// Frees every node that `root` does not lead to, and returns the root's new id. Remembered
    /// results are kept too, unless they would leave the store over half full.
    pub(super) fn collect(&mut self, root: NodeId) -> NodeId {
        let root = self.keep_only(root);
        if self.count() <= self.capacity / 2 {
            return root;
        }
        for (_, memo) in &mut self.branches.entries {
            *memo = Memo::default();
        }
        self.keep_only(root)
    }

    fn keep_only(&mut self, root: NodeId) -> NodeId {
        let mut leaves = vec![false; self.leaves.entries.len()];
        let mut branches = vec![false; self.branches.entries.len()];
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if node.is_leaf() {
                leaves[node.number()] = true;
            } else if !std::mem::replace(&mut branches[node.number()], true) {
                let (quarters, memo) = &self.branches.entries[node.number()];
                pending.extend(quarters);
                pending.push(memo.result);
            }
        }
        let leaves = compact(&mut self.leaves.entries, &leaves);
        let branches = compact(&mut self.branches.entries, &branches);
        let renumbered = |node: NodeId| match node.is_leaf() {
            true => NodeId(leaves[node.number()] | NodeId::LEAF),
            false => NodeId(branches[node.number()]),
        };
        for (quarters, memo) in &mut self.branches.entries {
            *quarters = quarters.map(renumbered);
            memo.result = renumbered(memo.result);
        }
        self.leaves.reindex();
        self.branches.reindex();
        renumbered(root)
    }
}

/// Removes the entries that are not marked, except for entry 0. Returns each old entry's new
/// number.
fn compact<Entry: Copy>(entries: &mut Vec<Entry>, marks: &[bool]) -> Vec<u32> {
    let mut numbers = vec![0; entries.len()];
    let mut kept = 1;
    for old in (1..entries.len()).filter(|&old| marks[old]) {
        entries[kept] = entries[old];
        numbers[old] = kept as u32;
        kept += 1;
    }
    entries.truncate(kept);
    entries.shrink_to_fit();
    numbers
}
