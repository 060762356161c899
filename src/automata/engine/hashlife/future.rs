//! HashLife's recursion: the central half of a node, a power of two generations later.

use fearless_simd::Level;

use super::leaf::Leaf;
use super::nodes::{Jump, NodeId, Nodes, OutOfNodes};
use crate::automata::engine::kernel::Kernel;

pub(super) struct Future<'a> {
    pub nodes: &'a mut Nodes,
    pub kernels: &'a mut [Kernel; 2],
    pub instructions: Level,
    pub jump: Jump,
    /// The count of results that had to be computed, which measures the time taken.
    pub computed: &'a mut u64,
}

impl Future<'_> {
    /// The central half of a branch after the jump, or after 2^(level-2) generations if that is
    /// sooner.
    #[inline(always)]
    pub fn of(&mut self, branch: NodeId, level: u32) -> Result<NodeId, OutOfNodes> {
        if branch == NodeId::EMPTY {
            return Ok(branch);
        }
        let jump = Jump { exponent: self.jump.exponent.min(level as u8 - 2), ..self.jump };
        if let Some(result) = self.nodes.recall(branch, jump) {
            return Ok(result);
        }
        *self.computed += 1;
        let quarters = self.nodes.quarters(branch);
        let result = if level == Leaf::LEVEL + 1 {
            self.of_leaves(quarters, jump)?
        } else {
            self.of_branches(quarters, level - 1)?
        };
        self.nodes.remember(branch, jump, result);
        Ok(result)
    }

    #[inline(never)]
    fn of_leaves(&mut self, leaves: [NodeId; 4], jump: Jump) -> Result<NodeId, OutOfNodes> {
        let leaves = leaves.map(|leaf| self.nodes.leaf(leaf));
        let generations = 1 << jump.exponent;
        let parity = jump.is_odd.into();
        let leaf = Leaf::centre_after(leaves, generations, self.kernels, parity, self.instructions);
        self.nodes.add_leaf(leaf)
    }

    /// Works in two rounds on four branches of `level`. Their 4x4 quarters hold nine overlapping
    /// squares, whose centres make a grid of 3x3. That grid holds four overlapping squares, whose
    /// centres make the result. Both rounds advance time if the jump is long enough, and otherwise
    /// only the second.
    #[inline(never)]
    fn of_branches(&mut self, branches: [NodeId; 4], level: u32) -> Result<NodeId, OutOfNodes> {
        let [a, b, e, f] = self.nodes.quarters(branches[0]);
        let [c, d, g, h] = self.nodes.quarters(branches[1]);
        let [i, j, m, n] = self.nodes.quarters(branches[2]);
        let [k, l, o, p] = self.nodes.quarters(branches[3]);
        let sixteen = [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p]];
        let mut nine = [[NodeId::EMPTY; 3]; 3];
        if u32::from(self.jump.exponent) >= level - 1 {
            // All nodes of a round are found before any is advanced, so that their cache misses
            // overlap.
            for place in 0..9 {
                let row = place / 3;
                let column = place % 3;
                nine[row][column] = if row != 1 && column != 1 {
                    branches[row + column / 2]
                } else {
                    self.nodes.join(square(&sixteen, row, column))?
                };
            }
            for node in nine.as_flattened_mut() {
                *node = self.of(*node, level)?;
            }
        } else {
            for (place, node) in nine.as_flattened_mut().iter_mut().enumerate() {
                *node = self.nodes.centre(square(&sixteen, place / 3, place % 3), level - 1)?;
            }
        }
        let mut four = [NodeId::EMPTY; 4];
        for (place, node) in four.iter_mut().enumerate() {
            *node = self.nodes.join(square(&nine, place / 2, place % 2))?;
        }
        for node in &mut four {
            *node = self.of(*node, level)?;
        }
        self.nodes.join(four)
    }
}

/// The 2x2 nodes of a grid whose top left one is at this row and column.
#[inline(always)]
fn square<const N: usize>(grid: &[[NodeId; N]; N], row: usize, column: usize) -> [NodeId; 4] {
    [grid[row][column], grid[row][column + 1], grid[row + 1][column], grid[row + 1][column + 1]]
}
