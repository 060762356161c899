//! Detects a wall: a board so evenly full that it shows no shapes, however much it changes.

use crate::automata::engine::Bits;
use crate::base::geometry::Rect;

/// The least share of live cells in a wall.
pub const CROWDED: f64 = 0.11;
/// The side, in cells, of the blocks whose densities are compared.
const BLOCK: i64 = 20;
/// The fewest blocks along a side. If they would be under half of `BLOCK`, a board is never a wall.
const FEWEST_BLOCKS: i64 = 3;
/// The most blocks along a side. A larger board gets larger blocks, so that the check stays quick.
const MOST_BLOCKS: i64 = 32;

pub fn density(cells: &Bits, area: Rect) -> f64 {
    cells.count(area) as f64 / area.size().area().max(1) as f64
}

/// Whether the board is crowded, and the standard deviation of its blocks' densities is under
/// `unevenness` times their mean.
pub fn is_wall(cells: &Bits, unevenness: f64) -> bool {
    let area = Rect::from(cells.size());
    let mean = density(cells, area);
    if mean < CROWDED || area.width().min(area.height()) < FEWEST_BLOCKS * BLOCK / 2 {
        return false;
    }
    let [columns, rows] = [area.width(), area.height()]
        .map(|side| (side / BLOCK).clamp(FEWEST_BLOCKS, MOST_BLOCKS) as usize);
    let deviation = |index| (density(cells, area.part(index, columns, rows)) - mean).powi(2);
    let variance = (0..columns * rows).map(deviation).sum::<f64>() / (columns * rows) as f64;
    variance.sqrt() < unevenness * mean
}
