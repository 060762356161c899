//! The density of a level's cells on a grid of texels, each of which stands for 2^height cells a side.
//!
//! A cell counts towards the four texels round it, by its nearness to each. Counting it only in its
//! own texel would turn the streams, which are 46 cells apart, into moiré.

use rustc_hash::FxHashMap;

use super::strobe::Exposure;
use super::weights::{
    Channels, MOVING, SETTLED, STREAMS, TRAILS, Weights, add, each_bit, each_cell, shares,
};
use crate::automata::engine::{Block, Cells, SIDE, block_area};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::simd::vectorized;
use crate::render::frame::to_byte;
use crate::world::depths::atlas::{Atlas, LEAF_HEIGHT, Node};
use crate::world::depths::metapixel::{TILE, TILE_HEIGHT, WINDOW, tile_of};
use crate::world::depths::{Excerpt, Tiling};

/// A *stamp* is the texels of one square of the atlas, 2^STAMP_HEIGHT a side, with one more row and
/// column for what its cells add to the next square.
const STAMP_HEIGHT: u32 = 5;
const STAMP: usize = 1 << STAMP_HEIGHT;
type Stamp = [[[u8; 4]; STAMP + 1]; STAMP + 1];
const MOST_STAMPS: usize = 1_200;
pub const GREATEST_HEIGHT: u32 = TILE_HEIGHT - STAMP_HEIGHT;
/// The texels beyond the screen, for the blur and for a renderer's widest read.
const MARGIN: i64 = 4;
const SPARE: u32 = 24;

/// The share of cells that a byte of 255 stands for in each channel, in texels of 2^height cells a side.
/// It is about the greatest share that occurs, so that the bytes keep their precision.
pub fn full_scale(height: u32) -> Channels {
    const IN_WINDOWS: [f32; 7] = [1.0, 0.8, 0.45, 0.18, 0.06, 0.03, 0.025];
    const ELSEWHERE: [f32; 7] = [1.0, 0.9, 0.55, 0.32, 0.2, 0.12, 0.08];
    let height = height as usize;
    [IN_WINDOWS[height], ELSEWHERE[height], ELSEWHERE[height], 1.0]
}

#[derive(Default)]
pub struct Density {
    pub height: u32,
    /// The covered area, in texels.
    pub area: Rect,
    pub texels: Vec<[u8; 4]>,
    /// The stamps by their nodes' numbers, and whether they hold live cells as well as trails.
    stamps: FxHashMap<u32, Box<Stamp>>,
    has_live_stamps: bool,
    pub weights: Weights,
    excerpt: Excerpt,
}

impl Density {
    /// The position of a texel's middle within its first cell. One for each cell lies right on it.
    fn inset(&self) -> f64 {
        if self.height == 0 { 0.5 } else { 0.0 }
    }

    /// The side of a texel and the corner of the first, in cells.
    pub fn grid(&self) -> (f64, [f64; 2]) {
        let side = f64::from(self.height).exp2();
        (side, [self.area.left, self.area.top].map(|it| (it as f64 - 0.5) * side + self.inset()))
    }

    /// The covered area, in cells.
    pub fn cells(&self) -> Rect {
        let Rect { left, top, right, bottom } = self.area;
        let [left, top, right, bottom] = [left, top, right, bottom].map(|it| it << self.height);
        Rect { left, top, right, bottom }
    }

    /// The variance, in square texels, by which counting blurs a cell.
    pub fn blur(&self) -> f32 {
        if self.height == 0 { 0.0 } else { 1.0 / 6.0 }
    }

    /// The texel above and left of a cell, and the shares of it and its three neighbours.
    #[inline(always)]
    fn spread(&self, Point { x, y }: Point) -> (Point, [f32; 4]) {
        let side = 1 << self.height;
        let within =
            [x, y].map(|it| ((it & (side - 1)) as f32 + 0.5 - self.inset() as f32) / side as f32);
        (Point::new(x >> self.height, y >> self.height), shares(within))
    }

    /// The amount that one cell adds to a texel's byte, in each channel.
    fn gains(&self) -> Channels {
        full_scale(self.height).map(|it| 255.0 / it / (1 << (2 * self.height)) as f32)
    }

    /// Counts the `visible` cells of a generation. A keyframe is cheap at any height; another
    /// generation is stepped cell by cell.
    pub fn update(&mut self, tiling: &Tiling, exposure: Exposure, visible: Rect, height: u32) {
        let keyframe = exposure.keyframe();
        // Bytes are too coarse to count single cells in large texels.
        let stepped = match exposure {
            Exposure::Generation(generation) if height <= LEAF_HEIGHT => Some(generation),
            Exposure::Generation(_) | Exposure::Keyframe(_) => None,
        };
        let is_keyframe = stepped.is_none();
        if (self.height, self.has_live_stamps) != (height, is_keyframe)
            || self.stamps.len() > MOST_STAMPS
        {
            self.stamps.clear();
        }
        self.height = height;
        self.has_live_stamps = is_keyframe;
        self.cover(visible);
        tiling.each_part(keyframe, height + STAMP_HEIGHT, self.cells(), |node, corner| {
            self.stamp(&tiling.atlas, node, Point::new(corner.x >> height, corner.y >> height));
        });
        if let Some(generation) = stepped {
            self.add_live_cells(
                tiling,
                generation,
                keyframe,
                visible.grown((MARGIN - 1) << height),
            );
        }
    }

    fn cover(&mut self, visible: Rect) {
        let start = |edge: i64| ((edge >> self.height) - MARGIN) >> STAMP_HEIGHT << STAMP_HEIGHT;
        // The size does not depend on the corner, so that a texture need seldom be resized.
        let length = |cells: i64| {
            ((cells >> self.height) as u32 + SPARE + STAMP as u32).next_multiple_of(STAMP as u32)
        };
        let size = Size::new(length(visible.width()), length(visible.height()));
        self.area = Rect::new(Point::new(start(visible.left), start(visible.top)), size);
        self.texels.clear();
        self.texels.resize(size.area(), [0; 4]);
    }

    fn stamp(&mut self, atlas: &Atlas, node: Node, corner: Point) {
        if !self.stamps.contains_key(&node.number) {
            let stamp = self.make_stamp(atlas, node);
            self.stamps.insert(node.number, stamp);
        }
        let width = self.area.width() as usize;
        let Point { x, y } = corner - self.area.corner();
        let rows = self.texels[y as usize * width..].chunks_exact_mut(width);
        let stamp = &self.stamps[&node.number];
        vectorized(
            #[inline(always)]
            || {
                for (row, stamp) in rows.zip(stamp.iter()) {
                    // The stamp's last column and row fall off the edge of the area.
                    let Some(texels) = row[x as usize..].first_chunk_mut::<{ STAMP + 1 }>() else {
                        return;
                    };
                    for (sum, &it) in texels.as_flattened_mut().iter_mut().zip(stamp.as_flattened())
                    {
                        *sum = sum.saturating_add(it);
                    }
                }
            },
        );
    }

    fn make_stamp(&mut self, atlas: &Atlas, node: Node) -> Box<Stamp> {
        self.weights.weigh_up_to(atlas, self.height);
        let mut sums = [[[0.0; 4]; STAMP + 1]; STAMP + 1];
        let height = self.height.max(LEAF_HEIGHT);
        atlas.each_part((node, Point::ORIGIN), height, Rect::EVERYWHERE, &mut |part, corner| {
            if self.height < LEAF_HEIGHT {
                return each_cell(atlas.leaf(part), |cell, channel| {
                    let (Point { x, y }, shares) = self.spread(corner + cell);
                    for (index, share) in shares.into_iter().enumerate() {
                        sums[y as usize + index / 2][x as usize + index % 2][channel] += share;
                    }
                });
            }
            let [x, y] = [corner.x, corner.y].map(|it| it as usize >> height);
            for (index, channels) in self.weights.of(part).into_iter().enumerate() {
                add(&mut sums[y + index / 2][x + index % 2], channels, 1.0);
            }
        });
        let mut gains = self.gains();
        if !self.has_live_stamps {
            gains[..TRAILS].fill(0.0);
        }
        let bytes =
            |sums: Channels| std::array::from_fn(|it| to_byte((sums[it] * gains[it]).min(255.0)));
        Box::new(sums.map(|row| row.map(bytes)))
    }

    /// Adds the cells of a generation, of which those move that the next keyframe has as stirred.
    fn add_live_cells(&mut self, tiling: &Tiling, generation: u32, keyframe: u32, area: Rect) {
        let mut excerpt = std::mem::take(&mut self.excerpt);
        let universe = excerpt.seek(tiling, area, generation);
        let gains = self.gains();
        let width = self.area.width() as usize;
        universe.each_block(area, &mut |corner| {
            let mut stirred: Block = [0; SIDE];
            tiling.each_part(keyframe, LEAF_HEIGHT, block_area(corner), |leaf, at| {
                let rows = &mut stirred[(at.y - corner.y) as usize..];
                for (row, bits) in
                    rows.iter_mut().zip(tiling.atlas.leaf(leaf).stirred.to_le_bytes())
                {
                    *row |= u64::from(bits) << (at.x - corner.x);
                }
            });
            let window = WINDOW.moved(tile_of(corner).times(TILE));
            for (y, (&alive, stirred)) in (0..).zip(universe.block(0, corner).iter().zip(stirred)) {
                each_bit(alive, 64, |Point { x, .. }| {
                    let cell = corner + Point::new(x, y);
                    if !area.contains(cell) {
                        return;
                    }
                    let channel = match stirred >> x & 1 {
                        0 => SETTLED,
                        _ if window.contains(cell) => STREAMS,
                        _ => MOVING,
                    };
                    let (texel, shares) = self.spread(cell);
                    let Point { x, y } = texel - self.area.corner();
                    for (step, share) in [0, 1, width, width + 1].into_iter().zip(shares) {
                        let sum = &mut self.texels[y as usize * width + x as usize + step][channel];
                        *sum = sum.saturating_add(to_byte(share * gains[channel]));
                    }
                });
            }
        });
        self.excerpt = excerpt;
    }
}
