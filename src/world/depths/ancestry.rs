//! Invents a level above the highest one, for a camera that rises for ever.
//!
//! Only one cell of the highest level has any effect on what is seen, and only through its class. So
//! any place and time in any tile at which a cell has that class can stand in for it.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::atlas::Atlas;
use super::metapixel::{BEAT, Class, TILE_SIZE};
use super::patch::live_cells;
use super::tiling::{Excerpt, Tiling};
use crate::automata::engine::{BLOCK_LEVEL, Cells, block_area};
use crate::base::geometry::{Point, Rect};
use crate::world::random::Rng;

/// A block among the guns that line a window. They run alike in every tile at every time, so each
/// class of cell that occurs here is soon found again.
const GUNS: Point = Point::new(640, 64);
/// The least distance from a cell to its tile's edge, beyond which the neighbours are unknown.
const CLEARANCE: i64 = 16;

/// A cell in a tile of the class `parent`, at one generation of that tile.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub parent: Class,
    pub cell: Point,
    pub generation: u32,
}

/// The cells of a block that are born or die during the beat after a keyframe, with their classes.
fn changes(
    atlas: &Arc<Atlas>,
    parent: Class,
    corner: Point,
    keyframe: u32,
) -> Vec<(Class, Occurrence)> {
    let tiling = Tiling::of_class(atlas, parent);
    let inner = Rect::from(TILE_SIZE).grown(-CLEARANCE);
    let area = block_area(corner).grown(1);
    let mut excerpt = Excerpt::default();
    let mut before = *excerpt.seek(&tiling, area, keyframe * BEAT).block(0, corner);
    let mut changes = Vec::new();
    for generation in keyframe * BEAT + 1..=(keyframe + 1) * BEAT {
        let universe = excerpt.seek(&tiling, area, generation);
        let is_alive = live_cells(universe, area);
        let now = *universe.block(0, corner);
        for (y, (now, before)) in (0..).zip(now.into_iter().zip(before)) {
            let mut changed = now ^ before;
            while changed != 0 {
                let x = changed.trailing_zeros();
                changed &= changed - 1;
                let cell = corner + Point::new(x.into(), y);
                let class = Class::new(before >> x & 1 == 1, |offset| is_alive(cell + offset));
                if inner.contains(cell) {
                    changes.push((class, Occurrence { parent, cell, generation }));
                }
            }
        }
        before = now;
    }
    changes
}

/// The class of a cell that has just been born, so that its window is about to be lit.
pub fn newborn_class(atlas: &Arc<Atlas>, rng: &mut Rng) -> Class {
    let mut changes = changes(atlas, Class::default(), GUNS, 0);
    changes.retain(|(class, _)| class.is_newborn());
    changes.choose(rng).expect("guns give birth").0
}

/// Looks in one random block, shortly after `generation`, for a changing cell of the `wanted` class.
/// With no class, any changing cell will do.
pub fn search(
    atlas: &Arc<Atlas>,
    wanted: Option<Class>,
    generation: u32,
    rng: &mut Rng,
) -> Option<Occurrence> {
    let parent = newborn_class(atlas, rng);
    let keyframe = generation / BEAT + rng.random_range(0..4);
    let tile = TILE_SIZE.into();
    let mut blocks = Vec::new();
    Tiling::of_class(atlas, parent).each_part(keyframe, BLOCK_LEVEL, tile, |_, it| blocks.push(it));
    let mut changes = changes(atlas, parent, *blocks.choose(rng)?, keyframe);
    changes.retain(|(class, _)| wanted.is_none_or(|wanted| wanted == *class));
    changes.choose(rng).map(|it| it.1)
}
