//! The infinite plane, stored as tiles of 64x64 cells. Only the tiles that change are stepped.
//!
//! A tile keeps its cells for the last even and the last odd generation. If the tile and its
//! neighbours' borders are as they were two generations ago, its next cells are already stored, and
//! it sleeps. So still lifes and blinkers cost nothing.

mod strips;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use self::strips::{Changes, Strip};
use super::ageing::Ageing;
use super::bits::spans;
use super::cells::{block_area, block_bounds, block_corner, block_corners};
use super::kernel::{Kernel, Surroundings};
use super::{Block, Cells, EMPTY, Run, SIDE, ageing};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect};
use crate::base::simd;

/// The offsets to a tile's neighbours, in reading order, so that `7 - side` is the opposite side.
const SIDES: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// The index of a tile that stays empty, and stands in for every absent one.
const VOID: u32 = 0;
/// A bit for each row of a tile.
const ALL_ROWS: u64 = u64::MAX;

#[derive(Clone)]
#[repr(C, align(64))]
struct Tile {
    /// The live cells of the last even and the last odd generation.
    alive: [Block; 2],
    corner: Point,
    neighbours: [u32; 8],
    /// The dying layers of the even generation, followed by the dying layers of the odd one.
    dying: Vec<Block>,
    /// The rows that the next step must compute. The tile is listed in `awake` if there are any.
    due: u64,
    changes: Changes,
    /// Whether the cells were edited. An edited tile must be stepped even if it looks unchanged.
    edited: bool,
}

/// A tile to step, and its rows that are due.
#[derive(Clone, Copy)]
struct Task {
    tile: u32,
    rows: u64,
}

#[derive(Clone)]
pub struct Plane {
    pub(super) rule: Rule,
    /// Set this only while the plane has no cells.
    pub(super) generation: u64,
    kernels: [Kernel; 2],
    dying_layers: usize,
    tiles: Vec<Tile>,
    by_corner: FxHashMap<Point, u32>,
    vacant: Vec<u32>,
    awake: Vec<u32>,
    stepping: Vec<Task>,
    strips: Vec<Strip>,
    edited: Vec<u32>,
    /// `room` is the [`Self::load`] at which a step stops creating tiles. `is_overfull` records
    /// that a step needed more.
    room: usize,
    is_overfull: bool,
}

impl Plane {
    pub fn new(rule: &Rule) -> Self {
        let mut plane = Self {
            rule: rule.clone(),
            generation: 0,
            kernels: Kernel::phases(rule),
            dying_layers: ageing::layers(rule.states()) - 1,
            tiles: Vec::new(),
            by_corner: FxHashMap::default(),
            vacant: Vec::new(),
            awake: Vec::new(),
            stepping: Vec::new(),
            strips: Vec::new(),
            edited: Vec::new(),
            room: usize::MAX,
            is_overfull: false,
        };
        plane.add_vacant_tile();
        plane
    }

    /// Removes all cells and returns to generation 0, keeping the allocated memory.
    pub fn clear(&mut self) {
        self.generation = 0;
        self.tiles.truncate(1);
        self.by_corner.clear();
        self.vacant.clear();
        self.awake.clear();
        self.edited.clear();
    }

    /// A measure of the memory in use: the number of tiles times the number of layers in each.
    pub fn load(&self) -> usize {
        self.by_corner.len() * self.layers()
    }

    /// The number of tiles that the last step has listed for the next one.
    pub(super) fn awake_tiles(&self) -> usize {
        self.awake.len()
    }

    fn parity(&self) -> usize {
        (self.generation % 2) as usize
    }

    pub fn paint(&mut self, run: Run) {
        let area = run.area();
        let parity = self.parity();
        let depth = self.dying_layers;
        for (column, mask) in spans(area.left, area.right) {
            let index = self.tile_at(block_corner(Point::new(column * 64, area.top)));
            let tile = self.edit(index);
            let dying = &mut tile.dying[parity * depth..][..depth];
            for (layer, block) in [&mut tile.alive[parity]].into_iter().chain(dying).enumerate() {
                let word = &mut block[(area.top & 63) as usize];
                *word = if ageing::bit(run.state, layer) { *word | mask } else { *word & !mask };
            }
        }
    }

    /// Brings cells to life in some rows of one tile. `start` is the first cell of the first row.
    pub(super) fn add_rows(&mut self, start: Point, rows: &[u64]) {
        let parity = self.parity();
        let index = self.tile_at(block_corner(start));
        let words = &mut self.edit(index).alive[parity][(start.y & 63) as usize..];
        for (word, row) in words.iter_mut().zip(rows) {
            *word |= row;
        }
    }

    /// Kills every cell in the blocks that lie wholly outside `kept`.
    pub fn clear_outside(&mut self, kept: Rect) {
        for index in 1..self.tiles.len() as u32 {
            let corner = self.tiles[index as usize].corner;
            if !kept.overlaps(block_area(corner)) && self.by_corner.get(&corner) == Some(&index) {
                let parity = self.parity();
                let depth = self.dying_layers;
                let tile = self.edit(index);
                tile.alive[parity] = EMPTY;
                tile.dying[parity * depth..][..depth].fill(EMPTY);
            }
        }
    }

    /// The births and the deaths of the last step.
    pub fn turnover(&self) -> (u64, u64) {
        let mut births = 0;
        let mut deaths = 0;
        for &index in self.by_corner.values() {
            let alive = &self.tiles[index as usize].alive;
            for (now, before) in alive[self.parity()].iter().zip(&alive[1 - self.parity()]) {
                births += u64::from((now & !before).count_ones());
                deaths += u64::from((before & !now).count_ones());
            }
        }
        (births, deaths)
    }

    /// Finds the block with the greatest number of cells that will differ two generations from now.
    /// Returns the bounds of those cells and their number.
    pub fn busiest_block(&self) -> Option<(Rect, u32)> {
        if self.awake.is_empty() && self.edited.is_empty() {
            return None;
        }
        let mut later = self.clone();
        for _ in 0..2 {
            later.step();
        }
        let change = |&corner: &Point| {
            let now = self.block(0, corner);
            let then = later.block(0, corner);
            let changes: Block = std::array::from_fn(|row| now[row] ^ then[row]);
            (block_bounds(corner, &changes), changes.iter().map(|word| word.count_ones()).sum())
        };
        let changes = later.by_corner.keys().map(change).filter(|&(_, cells)| cells > 0);
        changes.max_by_key(|&(area, cells)| (cells, area.top, area.left))
    }

    pub fn step(&mut self) {
        self.step_with(simd::level());
    }

    /// Steps, but creates no tiles once [`Self::load`] reaches `most`. Returns false if more were
    /// needed, in which case the plane keeps its cells and generation, but cannot step again.
    pub fn step_within(&mut self, most: usize) -> bool {
        self.room = most;
        self.step();
        self.room = usize::MAX;
        // A step writes over the generation before the last, so the last one is still whole.
        self.generation -= u64::from(self.is_overfull);
        !self.is_overfull
    }

    pub fn step_with(&mut self, level: Level) {
        while let Some(index) = self.edited.pop() {
            // An edit may have added cells to a border, or taken some from it.
            let tile = &self.tiles[index as usize];
            let present = (0..8).filter(|&side| tile.neighbours[side] != VOID);
            let touched = touched_sides(&tile.alive[self.parity()]).unwrap_or(0);
            self.wake_around(index, present.fold(touched, |sides, side| sides | 1 << side));
        }
        let task = |tile| Task { tile, rows: std::mem::take(&mut self.tiles[tile as usize].due) };
        self.stepping.extend(self.awake.drain(..).map(task));
        if self.dying_layers == 0 && self.kernels.iter_mut().all(|it| it.general().is_some()) {
            simd::vectorized_for(
                level,
                #[inline(always)]
                || self.step_strips(level),
            );
        } else {
            simd::vectorized_for(
                level,
                #[inline(always)]
                || {
                    for position in 0..self.stepping.len() {
                        self.step_tile(level, self.stepping[position].tile);
                    }
                },
            );
        }
        while let Some(Task { tile: index, .. }) = self.stepping.pop() {
            let tile = &self.tiles[index as usize];
            if tile.due == 0 && tile.alive.iter().chain(&tile.dying).all(|block| *block == EMPTY) {
                self.remove(index);
            }
        }
        self.generation += 1;
    }

    #[inline(always)]
    fn step_tile(&mut self, level: Level, index: u32) {
        let now = self.parity();
        let then = 1 - self.parity();
        let [north_west, north, north_east, west, east, south_west, south, south_east] =
            self.tiles[index as usize].neighbours;
        let west = self.rows([north_west, west, south_west]);
        let centre = self.rows([north, index, south]);
        let east = self.rows([north_east, east, south_east]);
        let mut next = EMPTY;
        let around = Surroundings { west: &west, centre: &centre, east: &east };
        self.kernels[now].advance(level, around, &mut next);

        let tile = &mut self.tiles[index as usize];
        let mut restless = std::mem::take(&mut tile.edited);
        if self.dying_layers > 0 {
            let (even, odd) = tile.dying.split_at_mut(self.dying_layers);
            let (current, older) = if now == 0 { (even, odd) } else { (odd, even) };
            let mut aged = [EMPTY; 8];
            let aged = &mut aged[..self.dying_layers];
            aged.copy_from_slice(current);
            let ageing = Ageing::read(self.rule.states(), current.iter());
            ageing.apply(&tile.alive[now], &mut next, aged.iter_mut());
            restless |= aged != older;
            older.copy_from_slice(aged);
        }
        let mut changes = EMPTY;
        for row in 0..SIDE {
            changes[row] = next[row] ^ tile.alive[then][row];
        }
        tile.alive[then] = next;
        let touched = touched_sides(&changes);
        if restless || touched.is_some() {
            self.wake_around(index, touched.unwrap_or(0));
        }
    }

    /// The rows of the `middle` tile, between the last row of `above` and the first of `below`.
    #[inline(always)]
    fn rows(&self, [above, middle, below]: [u32; 3]) -> [u64; SIDE + 2] {
        let alive = |index: u32| &self.tiles[index as usize].alive[self.parity()];
        let mut rows = [0; SIDE + 2];
        rows[0] = alive(above)[SIDE - 1];
        rows[1..=SIDE].copy_from_slice(alive(middle));
        rows[SIDE + 1] = alive(below)[0];
        rows
    }

    /// Wakes the whole of a tile and of its neighbours on the sides whose bits are set.
    fn wake_around(&mut self, index: u32, mut sides: u8) {
        self.wake(index, ALL_ROWS);
        while sides != 0 {
            let side = sides.trailing_zeros() as usize;
            sides &= sides - 1;
            self.wake_neighbour(index, side, ALL_ROWS);
        }
    }

    /// Wakes some rows of a neighbour, which is created if it is missing.
    #[inline(always)]
    fn wake_neighbour(&mut self, index: u32, side: usize, rows: u64) {
        let tile = &self.tiles[index as usize];
        let neighbour = match tile.neighbours[side] {
            VOID if self.load() >= self.room => {
                self.is_overfull = true;
                return;
            }
            VOID => self.tile_at(beside(tile.corner, side)),
            neighbour => neighbour,
        };
        self.wake(neighbour, rows);
    }

    #[inline(always)]
    fn wake(&mut self, index: u32, rows: u64) {
        let due = &mut self.tiles[index as usize].due;
        if *due == 0 {
            self.awake.push(index);
        }
        *due |= rows;
    }

    fn edit(&mut self, index: u32) -> &mut Tile {
        let tile = &mut self.tiles[index as usize];
        if !std::mem::replace(&mut tile.edited, true) {
            self.edited.push(index);
        }
        tile
    }

    fn tile_at(&mut self, corner: Point) -> u32 {
        if let Some(&index) = self.by_corner.get(&corner) {
            return index;
        }
        let index = self.vacant.pop().unwrap_or_else(|| self.add_vacant_tile());
        self.by_corner.insert(corner, index);
        self.tiles[index as usize].corner = corner;
        for side in 0..8 {
            let neighbour = self.by_corner.get(&beside(corner, side)).copied().unwrap_or(VOID);
            self.tiles[index as usize].neighbours[side] = neighbour;
            self.tiles[neighbour as usize].neighbours[7 - side] = index;
        }
        index
    }

    fn add_vacant_tile(&mut self) -> u32 {
        self.tiles.push(Tile {
            alive: [EMPTY; 2],
            corner: Point::ORIGIN,
            neighbours: [VOID; 8],
            dying: vec![EMPTY; 2 * self.dying_layers],
            due: 0,
            changes: Changes::default(),
            edited: false,
        });
        self.tiles.len() as u32 - 1
    }

    fn remove(&mut self, index: u32) {
        let Tile { corner, neighbours, .. } = self.tiles[index as usize];
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            self.tiles[neighbour as usize].neighbours[7 - side] = VOID;
        }
        self.by_corner.remove(&corner);
        self.vacant.push(index);
    }
}

fn beside(corner: Point, side: usize) -> Point {
    corner + Point::new(SIDES[side].0, SIDES[side].1).times(SIDE as i64)
}

/// A bit for each of the [`SIDES`] whose border has a set cell, or `None` if the block is empty.
#[inline(always)]
fn touched_sides(block: &Block) -> Option<u8> {
    let all = block.iter().fold(0, |all, word| all | word);
    let top = block[0];
    let bottom = block[SIDE - 1];
    let seen = [top & 1, top, top >> 63, all & 1, all >> 63, bottom & 1, bottom, bottom >> 63];
    (all != 0).then(|| (0..8).fold(0, |sides, side| sides | u8::from(seen[side] != 0) << side))
}

impl Cells for Plane {
    fn layers(&self) -> usize {
        1 + self.dying_layers
    }

    fn block(&self, layer: usize, corner: Point) -> &Block {
        let tile = &self.tiles[self.by_corner.get(&corner).copied().unwrap_or(VOID) as usize];
        match layer {
            0 => &tile.alive[self.parity()],
            _ => &tile.dying[self.parity() * self.dying_layers + layer - 1],
        }
    }

    fn each_block(&self, area: Rect, visit: &mut dyn FnMut(Point)) {
        let places = (area.width() / 64 + 2).saturating_mul(area.height() / 64 + 2);
        if places < self.by_corner.len() as i64 {
            block_corners(area)
                .filter(|corner| self.by_corner.contains_key(corner))
                .for_each(visit);
        } else {
            let corners = self.by_corner.keys().copied();
            corners.filter(|&corner| area.overlaps(block_area(corner))).for_each(visit);
        }
    }
}

impl std::fmt::Debug for Plane {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Plane({}, generation {})", self.rule, self.generation)
    }
}
