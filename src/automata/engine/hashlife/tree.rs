//! The infinite plane as a quadtree, which jumps through time by powers of two.

use super::future::Future;
use super::nodes::{Jump, NodeId, Nodes, OutOfNodes};
use crate::automata::engine::kernel::Kernel;
use crate::automata::rule::Rule;
use crate::base::geometry::Point;
use crate::base::{limits, simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    #[error(transparent)]
    OutOfNodes(#[from] OutOfNodes),
    #[error("the pattern reaches over {} cells from its origin, the limit", limits::TREE_REACH)]
    TooFar,
    #[error("the pattern needs over {} tiles of 64x64, the limit", limits::TILES)]
    TooManyTiles,
}

/// The corner of one quarter of the square that has this corner and level. The quarters are
/// numbered in reading order.
#[inline]
pub fn quarter_corner(corner: Point, level: u32, quarter: usize) -> Point {
    corner + Point::new(quarter as i64 % 2, quarter as i64 / 2).times(1 << (level - 1))
}

/// The cells of a two-state rule. The root is the smallest square round [`Self::CENTRE`] that holds
/// them all, so equal planes have equal trees.
pub struct Tree {
    nodes: Nodes,
    root: NodeId,
    level: u32,
    rule: Rule,
    generation: u64,
    kernels: [Kernel; 2],
    /// Whether the rule has different tables for even and for odd generations.
    alternates: bool,
    computed: u64,
}

impl Tree {
    /// The top left cell of the root's bottom right quarter, as in Golly's macrocell files.
    pub const CENTRE: Point = Point::new(0, 1);
    /// The lowest level of a root. Its quarters are then the size of a tile.
    pub const LOWEST_ROOT: u32 = 7;
    const HIGHEST_ROOT: u32 = limits::TREE_REACH.ilog2() + 1;

    /// A tree with a root from `nodes`, whose `level` is at least [`Self::LOWEST_ROOT`].
    pub fn new(
        nodes: Nodes,
        root: NodeId,
        level: u32,
        rule: &Rule,
        generation: u64,
    ) -> Result<Self, TreeError> {
        let [even, odd] = rule.phases();
        let mut tree = Self {
            nodes,
            root,
            level,
            rule: rule.clone(),
            generation,
            kernels: Kernel::phases(rule),
            alternates: even != odd,
            computed: 0,
        };
        tree.set_root(root, level)?;
        Ok(tree)
    }

    /// The top left cell of a root of this level.
    pub fn root_corner(level: u32) -> Point {
        let half = 1 << (level - 1);
        Self::CENTRE - Point::new(half, half)
    }

    pub fn nodes(&self) -> &Nodes {
        &self.nodes
    }

    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of results that all jumps have computed, which measures the time that they took.
    pub fn computed(&self) -> u64 {
        self.computed
    }

    /// Advances by 2^`exponent` generations. After an error the cells are as they were.
    pub fn jump(&mut self, exponent: u32) -> Result<(), TreeError> {
        // The result is the central half of the root, and must hold cells that spread at one cell
        // a generation.
        let level = (self.level + 2).max(exponent + 3);
        let mut root = self.root;
        for _ in self.level..level {
            root = self.surrounded(root)?;
        }
        let is_odd = self.alternates && self.generation % 2 == 1;
        let mut future = Future {
            nodes: &mut self.nodes,
            kernels: &mut self.kernels,
            instructions: simd::level(),
            jump: Jump { exponent: exponent as u8, is_odd },
            computed: &mut self.computed,
        };
        let root = future.of(root, level)?;
        self.set_root(root, level - 1)?;
        self.generation += 1 << exponent;
        Ok(())
    }

    /// Frees the nodes that the present cells do not need.
    pub fn collect(&mut self) {
        self.root = self.nodes.collect(self.root);
    }

    /// The branch of the next level that has `branch` in its middle.
    fn surrounded(&mut self, branch: NodeId) -> Result<NodeId, OutOfNodes> {
        let mut quarters = self.nodes.quarters(branch);
        for (place, quarter) in quarters.iter_mut().enumerate() {
            let mut parts = [NodeId::EMPTY; 4];
            parts[3 - place] = *quarter;
            *quarter = self.nodes.join(parts)?;
        }
        self.nodes.join(quarters)
    }

    /// Takes a new root, less its empty margins.
    fn set_root(&mut self, mut root: NodeId, mut level: u32) -> Result<(), TreeError> {
        while level > Self::LOWEST_ROOT && self.has_empty_margin(root) {
            level -= 1;
            root = self.nodes.centre(self.nodes.quarters(root), level)?;
        }
        if level > Self::HIGHEST_ROOT {
            return Err(TreeError::TooFar);
        }
        self.root = root;
        self.level = level;
        Ok(())
    }

    fn has_empty_margin(&self, branch: NodeId) -> bool {
        self.nodes.quarters(branch).into_iter().enumerate().all(|(place, quarter)| {
            let parts = self.nodes.quarters(quarter);
            (0..4).all(|part| part == 3 - place || parts[part] == NodeId::EMPTY)
        })
    }
}
