//! Finds things that move, for the camera to head for.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::atlas::{Atlas, KEYFRAMES, LEAF_HEIGHT};
use super::dive::{Dive, LevelState};
use super::metapixel::{BEAT, Class, PERIOD, TILE, TILE_SIZE, WINDOW};
use super::patch::live_cells;
use super::tiling::{Excerpt, Tiling, paint_row};
use crate::automata::engine::{Bits, Universe};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::world::random::Rng;

/// The share of descents that head for the line on which a window's streams meet.
const MEETINGS: f64 = 0.2;
/// The side of the squares whose activity is compared.
const SQUARE: i64 = 96;

/// The cells round a birth whose changes make it worth seeing.
const SURROUNDINGS: Size = Size::new(7, 5);

/// A weight that falls from 1 in the middle of an area to nearly 0 at its edges.
fn centrality(cell: Point, area: Rect) -> f64 {
    let Point { x, y } = cell - area.centre();
    let [x, y] = [x as f64 / area.width() as f64, y as f64 / area.height() as f64];
    (1.0 - 3.6 * (x * x + y * y)).max(0.01).powi(2)
}

/// The cells of the board in `area`, run on by Life alone. The margin is a best guess.
fn board_ahead(board: &Universe, area: Rect, generations: u32) -> Universe {
    let area = area.grown((generations / 2 + 2).into());
    let mut bits = Bits::new(area.size());
    board.copy_to(0, area.corner(), &mut bits);
    let mut copy = Universe::new(Topology::Infinite, Size::default(), board.rule(), 0);
    for column in 0..bits.columns() {
        for (y, &word) in (0..).zip(bits.column(column)) {
            paint_row(&mut copy, area.corner() + Point::new(64 * column as i64, y), word);
        }
    }
    for _ in 0..generations {
        copy.step();
    }
    copy
}

/// A cell of the deepest level that is born `ahead` generations from now, at least two, among others
/// that change. If none is born, it is a cell that is alive then.
pub fn birth(
    dive: &Dive,
    board: &Universe,
    area: Rect,
    ahead: u32,
    rng: &mut Rng,
) -> Option<Point> {
    let wide = area.grown(SURROUNDINGS.width.into());
    let [earlier, was_alive, is_alive] = match dive.level(0) {
        Some(LevelState { tiling, generation }) => {
            let then = (generation + ahead).min(PERIOD);
            let mut excerpt = Excerpt::default();
            [then - 2, then - 1, then].map(|it| live_cells(excerpt.seek(&tiling, wide, it), wide))
        }
        None => {
            let mut copy = board_ahead(board, wide, ahead - 2);
            [(); 3].map(|()| {
                let cells = live_cells(&copy, wide);
                copy.step();
                cells
            })
        }
    };
    // A tile at the edge of a bounded board has neighbours that the board does not run.
    let is_bounded = dive.is_at_board() && board.grid().is_some_and(|it| it.torus().is_none());
    let inside = if is_bounded { board.extent().grown(-2) } else { Rect::EVERYWHERE };
    let cells: Vec<Point> = area.intersection(inside).points().filter(|&it| is_alive(it)).collect();
    let weight = |&cell: &Point| {
        // Blinkers are alike two generations apart, and so count for little.
        let near = Rect::around(cell, SURROUNDINGS).points();
        let changes = near.filter(|&it| earlier(it) != is_alive(it)).count() as f64;
        let near = Rect::around(cell, Size::new(3, 3)).points();
        let lit = near.filter(|&it| is_alive(it) && !was_alive(it)).count() as f64;
        let interest = if was_alive(cell) { 0.01 } else { (changes + 1.0).powi(3) * lit.powi(2) };
        interest * centrality(cell, area)
    };
    cells.choose_weighted(rng, weight).ok().copied()
}

/// A place worth seeing in the tile of a newborn cell, at this generation of it.
pub fn spot_in_tile(atlas: &Arc<Atlas>, generation: u32, rng: &mut Rng) -> Option<Point> {
    if rng.random_bool(MEETINGS) {
        let x = rng.random_range(WINDOW.left + 100..WINDOW.right - 100);
        return Some(Point::new(x, TILE - 1 - x));
    }
    let tiling = Tiling::of_class(atlas, Class::new(false, |Point { x, y }| x == y));
    machinery(&tiling, generation, TILE_SIZE.into(), |_| 1.0, rng)
}

/// A busy place near the camera, `ahead` generations from now.
pub fn spot_nearby(state: &LevelState, near: Point, ahead: u32, rng: &mut Rng) -> Option<Point> {
    let nearness = |place: Point| {
        let Point { x, y } = place - near;
        (1.0 + (x * x + y * y) as f64 / (SQUARE * SQUARE) as f64).powi(-4)
    };
    let area = Rect::around(near, TILE_SIZE);
    machinery(&state.tiling, state.generation + ahead, area, nearness, rng)
}

/// A gun or a passing signal in `area`. The busier and the more favoured, the likelier it is.
fn machinery(
    tiling: &Tiling,
    generation: u32,
    area: Rect,
    favour: impl Fn(Point) -> f64,
    rng: &mut Rng,
) -> Option<Point> {
    let keyframe = (generation / BEAT).min(KEYFRAMES - 2);
    // The activity in each square: its count of stirred cells outside windows at this keyframe and
    // the next, and the position of one of them, chosen at random.
    let mut squares: FxHashMap<Point, ([u32; 2], Point)> = FxHashMap::default();
    for later in 0..2 {
        tiling.each_part(keyframe + later, LEAF_HEIGHT, area, |node, corner| {
            let leaf = tiling.atlas.leaf(node);
            let stirred = leaf.stirred.count_ones();
            if !leaf.is_in_window && stirred > 0 {
                let square = Point::new(corner.x.div_euclid(SQUARE), corner.y.div_euclid(SQUARE));
                let (counts, place) = squares.entry(square).or_insert(([0; 2], corner));
                counts[later as usize] += stirred;
                if rng.random_ratio(stirred, counts[0] + counts[1]) {
                    *place = corner + Point::new(4, 4);
                }
            }
        });
    }
    let mut squares: Vec<_> = squares.into_values().collect();
    squares.sort_by_key(|(_, place)| (place.y, place.x));
    let weight = |&([now, later], place): &([u32; 2], Point)| {
        // A gun repeats every beat, so a count that changes means a passing signal, which is rarer.
        let rarity = if now == later { 1.0 } else { 3.0 };
        rarity * f64::from(now) * favour(place)
    };
    squares.choose_weighted(rng, weight).ok().map(|it| it.1)
}
