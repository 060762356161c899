//! The weights of cells at the four corners of a square: the nearer the corner, the greater.

use crate::base::geometry::Point;
use crate::world::depths::atlas::{Atlas, LEAF_HEIGHT, Leaf, Node};

/// A texel's channels: the live cells of windows, the other live cells that are moving and that are
/// settled, and the trails.
pub const STREAMS: usize = 0;
pub const MOVING: usize = 1;
pub const SETTLED: usize = 2;
pub const TRAILS: usize = 3;
pub type Channels = [f32; 4];

/// The shares of four corners, in reading order, in a point between them.
#[inline(always)]
pub fn shares([right, down]: [f32; 2]) -> [f32; 4] {
    let [left, up] = [1.0 - right, 1.0 - down];
    [left * up, right * up, left * down, right * down]
}

#[inline(always)]
pub fn add(sum: &mut Channels, channels: Channels, share: f32) {
    for (sum, it) in sum.iter_mut().zip(channels) {
        *sum += it * share;
    }
}

/// Visits the places of the set bits of a word, which has rows of `width` bits.
#[inline(always)]
pub fn each_bit(mut bits: u64, width: u32, mut visit: impl FnMut(Point)) {
    while bits != 0 {
        let bit = bits.trailing_zeros();
        visit(Point::new((bit % width).into(), (bit / width).into()));
        bits &= bits - 1;
    }
}

/// Visits a leaf's cells with their channels. A live cell that moves is on its trail too.
pub fn each_cell(Leaf { alive, stirred, is_in_window }: Leaf, mut visit: impl FnMut(Point, usize)) {
    let moving = if is_in_window { STREAMS } else { MOVING };
    for (bits, channel) in
        [(alive & stirred, moving), (alive & !stirred, SETTLED), (stirred, TRAILS)]
    {
        each_bit(bits, 8, |cell| visit(cell, channel));
    }
}

/// The live cells of each node of the atlas, shared out among its four corners by nearness. It is
/// indexed by the node's height above a leaf, and then by its number.
#[derive(Default)]
pub struct Weights(Vec<Vec<[Channels; 4]>>);

impl Weights {
    pub fn of(&self, node: Node) -> [Channels; 4] {
        self.0[(node.height - LEAF_HEIGHT) as usize][node.number as usize]
    }

    /// Works out the weights of all nodes up to this height, unless that has been done.
    pub fn weigh_up_to(&mut self, atlas: &Atlas, greatest: u32) {
        for height in LEAF_HEIGHT + self.0.len() as u32..=greatest {
            let weigh = |number: usize| {
                let node = Node { height, number: number as u32 };
                let mut corners = [[0.0; 4]; 4];
                let Some(below) = self.0.last() else {
                    each_cell(atlas.leaf(node), |Point { x, y }, channel| {
                        let shares = shares([x, y].map(|it| (it as f32 + 0.5) / 8.0));
                        for (corner, share) in corners.iter_mut().zip(shares) {
                            corner[channel] += share;
                        }
                    });
                    return corners;
                };
                for (quarter, part) in atlas.quarters(node).into_iter().enumerate() {
                    for (index, channels) in below[part.number as usize].into_iter().enumerate() {
                        let halves = [quarter % 2 + index % 2, quarter / 2 + index / 2];
                        let shares = shares(halves.map(|it| it as f32 / 2.0));
                        for (corner, share) in corners.iter_mut().zip(shares) {
                            add(corner, channels, share);
                        }
                    }
                }
                corners
            };
            self.0.push((0..atlas.count(height)).map(weigh).collect());
        }
    }
}
