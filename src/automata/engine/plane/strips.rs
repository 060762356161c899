//! Steps only the rows of a tile that have not settled, for rules that are costly to compute.
//!
//! The rows that are due are covered by strips of four. Strips from any tiles are gathered into one
//! block, which the rule then evaluates as a whole.

use fearless_simd::Level;

use super::{ALL_ROWS, Plane, Tile};
use crate::automata::engine::SIDE;
use crate::automata::engine::general::General;
use crate::automata::engine::kernel::Surroundings;

/// The height of a strip. Four words are one AVX2 vector.
const ROWS: usize = 4;
const BATCH: usize = SIDE / ROWS;

#[derive(Clone, Copy)]
pub(super) struct Strip {
    tile: u32,
    first_row: u8,
}

/// The rows of a tile that a step has changed, with a bit for each: in the tile's first column,
/// anywhere, and in its last column.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    west: u64,
    anywhere: u64,
    east: u64,
}

impl Plane {
    /// Steps the tiles in `stepping`, under a two-state rule that is not totalistic.
    #[inline(always)]
    pub(super) fn step_strips(&mut self, level: Level) {
        self.list_strips();
        let now = self.parity();
        let Some(general) = self.kernels[now].general() else { return };
        for batch in self.strips.chunks(BATCH) {
            for (slot, &strip) in batch.iter().enumerate() {
                load(general, slot, &self.tiles, now, strip);
            }
            let block = general.evaluate(level);
            for (strip, next) in batch.iter().zip(block.as_chunks::<ROWS>().0) {
                store(&mut self.tiles[strip.tile as usize], 1 - now, strip.first_row, next);
            }
        }
        for position in 0..self.stepping.len() {
            self.wake_changed(self.stepping[position].tile);
        }
    }

    #[inline(always)]
    fn list_strips(&mut self) {
        self.strips.clear();
        for task in &self.stepping {
            let mut rows = task.rows;
            while rows != 0 {
                let first_row = rows.trailing_zeros().min((SIDE - ROWS) as u32) as u8;
                self.strips.push(Strip { tile: task.tile, first_row });
                rows &= ALL_ROWS << ROWS << first_row;
            }
        }
    }

    /// Lists for the next step every row that is next to a changed cell of this tile.
    #[inline(always)]
    fn wake_changed(&mut self, index: u32) {
        let tile = &mut self.tiles[index as usize];
        let Changes { west, anywhere, east } = std::mem::take(&mut tile.changes);
        let widened = |rows: u64| rows | rows << 1 | rows >> 1;
        let own = if std::mem::take(&mut tile.edited) { ALL_ROWS } else { widened(anywhere) };
        if own == 0 {
            return;
        }
        self.wake(index, own);
        let beside = [
            west << 63,
            anywhere << 63,
            east << 63,
            widened(west),
            widened(east),
            west >> 63,
            anywhere >> 63,
            east >> 63,
        ];
        let mut sides = (0..8).fold(0, |sides, side| sides | u8::from(beside[side] != 0) << side);
        while sides != 0 {
            let side = sides.trailing_zeros() as usize;
            sides &= sides - 1;
            self.wake_neighbour(index, side, beside[side]);
        }
    }
}

/// Loads a strip and the cells round it into one of the block's slots.
#[inline(always)]
fn load(general: &mut General, slot: usize, tiles: &[Tile], parity: usize, strip: Strip) {
    let [north_west, north, north_east, west, east, south_west, south, south_east] =
        tiles[strip.tile as usize].neighbours;
    let first = usize::from(strip.first_row);
    if (1..SIDE - ROWS).contains(&first) {
        // The rows above and below are in the same tiles, so they can be read in place.
        let rows = |tile: u32| &tiles[tile as usize].alive[parity][first - 1..][..ROWS + 2];
        let around = Surroundings { west: rows(west), centre: rows(strip.tile), east: rows(east) };
        general.load::<ROWS>(slot * ROWS, around);
    } else {
        let west = rows(tiles, [north_west, west, south_west], parity, first);
        let centre = rows(tiles, [north, strip.tile, south], parity, first);
        let east = rows(tiles, [north_east, east, south_east], parity, first);
        let around = Surroundings { west: &west, centre: &centre, east: &east };
        general.load::<ROWS>(slot * ROWS, around);
    }
}

/// A strip of the `middle` tile, with the row above it and the row below.
#[inline(always)]
fn rows(
    tiles: &[Tile],
    [above, middle, below]: [u32; 3],
    parity: usize,
    first: usize,
) -> [u64; ROWS + 2] {
    let above = if first == 0 { above } else { middle };
    let below = if first == SIDE - ROWS { below } else { middle };
    let mut rows = [0; ROWS + 2];
    rows[0] = tiles[above as usize].alive[parity][(first + SIDE - 1) % SIDE];
    rows[1..=ROWS].copy_from_slice(&tiles[middle as usize].alive[parity][first..][..ROWS]);
    rows[ROWS + 1] = tiles[below as usize].alive[parity][(first + ROWS) % SIDE];
    rows
}

/// Writes a strip over the generation before the last, and notes how the two differ.
#[inline(always)]
fn store(tile: &mut Tile, parity: usize, first_row: u8, next: &[u64; ROWS]) {
    let older = &mut tile.alive[parity][first_row.into()..][..ROWS];
    let mut changes = Changes::default();
    for row in 0..ROWS {
        let changed = older[row] ^ next[row];
        changes.west |= (changed & 1) << row;
        changes.anywhere |= u64::from(changed != 0) << row;
        changes.east |= changed >> 63 << row;
    }
    older.copy_from_slice(next);
    tile.changes.west |= changes.west << first_row;
    tile.changes.anywhere |= changes.anywhere << first_row;
    tile.changes.east |= changes.east << first_row;
}
