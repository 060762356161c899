//! One step of Lenia.
//!
//! A cell's *potential* is the board convolved with the kernel. The cell then gains
//! `(2·max(0, 1 − (potential − m)² / 9s²)⁴ − 1) / T`, and is clipped to 0 and 1.
//!
//! Most of a board is empty, so the convolution is computed directly, and only for tiles that have
//! mass or are near enough to mass to grow. The kernel is symmetric in x and in y, which saves
//! three quarters of the multiplications:
//!
//! ```text
//! folded[dy][x]  = cell[y − dy][x] + cell[y + dy][x]
//! columns[dx][x] = Σ weight[dx][dy] · folded[dy][x]
//! potential[x]   = Σ columns[dx][x − dx] + columns[dx][x + dx]
//! ```

use std::ops::Range;

use aligned_vec::{AVec, ConstAlign};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::{LeniaRule, Values};
use crate::base::geometry::{Edges, Size};
use crate::base::simd;

/// A tile is `LANES` cells wide, which is one SIMD vector, and `TILE_ROWS` cells high.
const LANES: usize = 16;
const TILE_ROWS: usize = 8;
/// Columns of the kernel are summed this many at a time, which keeps the sums in registers.
const BLOCK: usize = 4;

type Floats = AVec<f32, ConstAlign<64>>;

/// Steps a Lenia board. It holds the rule's convolution kernel and the working buffers.
pub struct Stepper {
    /// The kernel's weights: for each group of `BLOCK` columns, its rows from the middle outward.
    weights: Vec<Vec<[f32; BLOCK]>>,
    /// The furthest that the kernel reaches: `reach` in cells, `margin` in tiles across and down.
    reach: usize,
    margin: [usize; 2],
    /// The most that a unit of mass in a nearby tile can add to a cell's potential, for each tile
    /// offset, row by row. It is used to compute `ceilings`.
    tile_weights: Vec<f32>,
    growth: Growth,
    /// A copy of the board with a margin of whole tiles. `across` is its width in tiles.
    padded: Floats,
    across: usize,
    /// For each tile of `padded`: its mass, and an upper bound on the potential of its cells.
    masses: Vec<f32>,
    ceilings: Vec<f32>,
    /// For the current row of tiles, whether each column has any mass within reach above or below.
    has_mass: Vec<bool>,
    folded: Vec<[f32; LANES]>,
    columns: Floats,
}

#[derive(Clone, Copy)]
struct Growth {
    mean: f32,
    /// `narrowness` is 1 / (3s), and `rate` is 1 / T.
    narrowness: f32,
    rate: f32,
    /// Below this potential an empty cell stays empty.
    least: f32,
}

impl Stepper {
    pub fn new(rule: &LeniaRule) -> Self {
        let reach = rule.radius as usize - 1;
        let total = rule.total_weight();
        let weight = |x: usize, y: usize| (rule.weight(x as i32, y as i32) / total) as f32;
        // Folding adds the middle row and column to themselves, so their weights are halved.
        let halved = |offset: usize| if offset == 0 { 0.5 } else { 1.0 };
        let block = |first: usize| {
            let rows = (0..=reach).take_while(|y| first * first + y * y < (reach + 1).pow(2));
            let row =
                |y| std::array::from_fn(|x| weight(first + x, y) * halved(first + x) * halved(y));
            rows.map(row).collect()
        };
        let margin = [reach.div_ceil(LANES), reach.div_ceil(TILE_ROWS)];
        let offsets = |tile: usize, margin: usize, side: usize| {
            let apart = tile.abs_diff(margin) * side;
            apart.saturating_sub(side - 1)..apart + side
        };
        let most = |x: usize, y: usize| {
            let rows = offsets(y, margin[1], TILE_ROWS);
            let row = |y| offsets(x, margin[0], LANES).map(move |x| weight(x, y));
            rows.flat_map(row).fold(0.0, f32::max)
        };
        Self {
            weights: (0..=reach).step_by(BLOCK).map(block).collect(),
            reach,
            margin,
            tile_weights: (0..=2 * margin[1])
                .flat_map(|y| (0..=2 * margin[0]).map(move |x| most(x, y)))
                .collect(),
            growth: Growth {
                mean: rule.mean as f32,
                narrowness: (1.0 / (3.0 * rule.spread)) as f32,
                rate: (1.0 / rule.steps) as f32,
                least: rule.least_growing_potential() as f32,
            },
            padded: AVec::new(64),
            across: 0,
            masses: Vec::new(),
            ceilings: Vec::new(),
            has_mass: Vec::new(),
            folded: vec![[0.0; LANES]; reach + 1],
            columns: AVec::new(64),
        }
    }

    pub fn step(&mut self, values: &mut Values, edges: Edges) {
        self.step_with(values, edges, simd::level());
    }

    pub fn step_with(&mut self, values: &mut Values, edges: Edges, level: Level) {
        self.pad(values, edges);
        dispatch!(level, simd => self.step_tiles(simd, values));
    }

    fn pad(&mut self, values: &Values, edges: Edges) {
        let Size { width, height } = values.size();
        let width = width as usize;
        let height = height as usize;
        let [left, top] = self.margin;
        // The width is an odd number of vectors, so that rows do not compete for cache sets.
        self.across = (width.div_ceil(LANES) + 2 * left) | 1;
        let stride = self.across * LANES;
        let down = height.div_ceil(TILE_ROWS) + 2 * top;
        self.padded.resize(stride * down * TILE_ROWS, 0.0);
        self.columns.resize(stride * self.weights.len() * BLOCK, 0.0);
        self.masses.resize(self.across * down, 0.0);
        self.ceilings.resize(self.across * down, 0.0);
        self.has_mass.resize(self.across, false);
        let left = left * LANES;
        let top = top * TILE_ROWS;
        for (y, target) in self.padded.chunks_exact_mut(stride).enumerate() {
            let row = |y: usize| &values.cells()[y * width..][..width];
            if edges == Edges::Dead {
                target.fill(0.0);
                if (top..top + height).contains(&y) {
                    target[left..][..width].copy_from_slice(row(y - top));
                }
                continue;
            }
            let row = row((y + top * (height - 1)) % height);
            let mut x = 0;
            while x < stride {
                let source = &row[(x + left * (width - 1)) % width..];
                let length = source.len().min(stride - x);
                target[x..][..length].copy_from_slice(&source[..length]);
                x += length;
            }
        }
    }

    #[inline(always)]
    fn weigh_tiles<S: Simd>(&mut self, simd: S) {
        let across = self.across;
        let stride = self.across * LANES;
        let bands = self.padded.chunks_exact(stride * TILE_ROWS);
        for (band, masses) in bands.zip(self.masses.chunks_exact_mut(across)) {
            for (x, mass) in masses.iter_mut().enumerate() {
                let mut sum = f32x16::splat(simd, 0.0);
                for row in 0..TILE_ROWS {
                    sum += load(simd, &band[row * stride + x * LANES..]);
                }
                *mass = if sum.simd_gt(0.0).any_true() { sum.to_array().iter().sum() } else { 0.0 };
            }
        }
        self.ceilings.fill(0.0);
        let first = self.margin[1] * across + self.margin[0];
        for (y, weights) in self.tile_weights.chunks_exact(2 * self.margin[0] + 1).enumerate() {
            for (x, &weight) in weights.iter().enumerate() {
                let near = &self.masses[y * across + x..];
                for (ceiling, mass) in self.ceilings[first..].iter_mut().zip(near) {
                    *ceiling += weight * mass;
                }
            }
        }
    }

    #[inline(always)]
    fn step_tiles<S: Simd>(&mut self, simd: S, values: &mut Values) {
        self.weigh_tiles(simd);
        let width = values.size().width as usize;
        let [left, top] = self.margin;
        let across = self.across;
        let end = left + width.div_ceil(LANES);
        for (band, rows) in values.cells_mut().chunks_mut(width * TILE_ROWS).enumerate() {
            for (x, has_mass) in self.has_mass.iter_mut().enumerate() {
                *has_mass = (band..=band + 2 * top).any(|y| self.masses[y * across + x] > 0.0);
            }
            let mut from = left;
            while let Some(tiles) = self.next_active((band + top) * across, from..end) {
                for (row, cells) in rows.chunks_exact_mut(width).enumerate() {
                    let y = (band + top) * TILE_ROWS + row;
                    self.sum_columns(simd, y, tiles.start - left..tiles.end + left);
                    self.grow(simd, y, tiles.clone(), &mut cells[(tiles.start - left) * LANES..]);
                }
                from = tiles.end;
            }
        }
    }

    /// The first run of tiles that may change, within the columns `among`. `first` is the index of
    /// the row's first tile.
    #[inline(always)]
    fn next_active(&self, first: usize, among: Range<usize>) -> Option<Range<usize>> {
        let is_active = |x: &usize| {
            self.masses[first + x] > 0.0 || self.ceilings[first + x] >= self.growth.least
        };
        let start = among.clone().find(is_active)?;
        Some(start..(start..among.end).find(|x| !is_active(x)).unwrap_or(among.end))
    }

    #[inline(always)]
    fn sum_columns<S: Simd>(&mut self, simd: S, y: usize, tiles: Range<usize>) {
        let across = self.across;
        let padded = self.padded.as_chunks().0;
        let columns = self.columns.as_chunks_mut().0;
        for x in tiles {
            if !self.has_mass[x] {
                // Clear only on a tile's first row, since its other rows write nothing here.
                if y.is_multiple_of(TILE_ROWS) {
                    for sums in columns[x..].iter_mut().step_by(across) {
                        *sums = [0.0; LANES];
                    }
                }
                continue;
            }
            for (offset, folded) in self.folded.iter_mut().enumerate() {
                let above = f32x16::load_array_ref(simd, &padded[(y - offset) * across + x]);
                let below = f32x16::load_array_ref(simd, &padded[(y + offset) * across + x]);
                *folded = (above + below).to_array();
            }
            for (block, weights) in self.weights.iter().enumerate() {
                let mut sums = [f32x16::splat(simd, 0.0); BLOCK];
                for (weights, folded) in weights.iter().zip(&self.folded) {
                    let folded = f32x16::load_array_ref(simd, folded);
                    for column in 0..BLOCK {
                        sums[column] = folded.mul_add(weights[column], sums[column]);
                    }
                }
                for (column, sum) in sums.into_iter().enumerate() {
                    columns[(block * BLOCK + column) * across + x] = sum.to_array();
                }
            }
        }
    }

    /// Applies the growth function to one row of `tiles`. `cells` starts at the first of those
    /// tiles.
    #[inline(always)]
    fn grow<S: Simd>(&self, simd: S, y: usize, tiles: Range<usize>, cells: &mut [f32]) {
        let stride = self.across * LANES;
        let Growth { mean, narrowness, rate, .. } = self.growth;
        for (x, cells) in tiles.map(|tile| tile * LANES).zip(cells.chunks_mut(LANES)) {
            let [mut leftward, mut rightward] = [f32x16::splat(simd, 0.0); 2];
            for offset in 0..self.reach + 1 {
                let near = &self.columns[offset * stride + x - offset..][..2 * offset + LANES];
                leftward += load(simd, near);
                rightward += load(simd, &near[2 * offset..]);
            }
            let away = (leftward + rightward - mean) * narrowness;
            let bump = (-away).mul_add(away, 1.0).max(0.0);
            let gain = (bump * bump * (bump * bump)).mul_add(2.0 * rate, -rate);
            let next = (load(simd, &self.padded[y * stride + x..]) + gain).max(0.0).min(1.0);
            match cells.first_chunk_mut() {
                Some(whole) => *whole = next.to_array(),
                None => cells.copy_from_slice(&next.to_array()[..cells.len()]),
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, floats: &[f32]) -> f32x16<S> {
    f32x16::from_slice(simd, &floats[..LANES])
}
