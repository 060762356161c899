//! The cells of one level below the board, which are tiles laid on the cells of the level above.

use std::sync::Arc;

use super::atlas::{Atlas, LEAF_HEIGHT, Node};
use super::metapixel::{BEAT, Class, TILE, tiles_of};
use super::patch::Patch;
use crate::automata::engine::{Run, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size, Topology};

/// The cells by which an [`Excerpt`]'s area may move before it must be loaded again.
const SLACK: i64 = 16;

/// One level, during one period of its tiles.
#[derive(Clone)]
pub struct Tiling {
    pub atlas: Arc<Atlas>,
    pub parents: Arc<Patch>,
    /// The cell of the level above on which the tile at this level's origin lies.
    pub origin: Point,
    /// A number that differs from one period to the next.
    pub period: u64,
}

impl Tiling {
    /// A level whose tile at the origin has this class.
    pub fn of_class(atlas: &Arc<Atlas>, class: Class) -> Self {
        let parents = Patch::of_class(class).into();
        Self { atlas: atlas.clone(), parents, origin: Point::ORIGIN, period: 0 }
    }

    /// Visits the squares of this height that touch `area` and are not empty, with their corners.
    pub fn each_part(
        &self,
        keyframe: u32,
        height: u32,
        area: Rect,
        mut visit: impl FnMut(Node, Point),
    ) {
        for tile in tiles_of(area).points() {
            let node = self.atlas.tile(self.parents.class(self.origin + tile), keyframe);
            self.atlas.each_part((node, tile.times(TILE)), height, area, &mut visit);
        }
    }
}

/// An area of a level at any generation of its tiles. It is loaded from the keyframe before, with a
/// margin that nothing can cross in the generations since, and stepped on from there.
pub struct Excerpt {
    universe: Universe,
    /// The area whose cells are exact, and the origin, period and keyframe that were loaded.
    area: Rect,
    loaded: Option<(Point, u64, u32)>,
}

impl Default for Excerpt {
    fn default() -> Self {
        Self {
            universe: Universe::new(Topology::Infinite, Size::default(), &Rule::default(), 0),
            area: Rect::default(),
            loaded: None,
        }
    }
}

impl Excerpt {
    /// Goes to a generation from 0 to the period. Going on by one generation is cheap.
    pub fn seek(&mut self, tiling: &Tiling, area: Rect, generation: u32) -> &Universe {
        let keyframe = generation.saturating_sub(1) / BEAT;
        let wanted = Some((tiling.origin, tiling.period, keyframe));
        let generation = u64::from(generation);
        if self.loaded != wanted
            || !self.area.encloses(area)
            || self.universe.generation() > generation
        {
            self.loaded = wanted;
            self.area = area.grown(SLACK);
            self.load(tiling, keyframe);
        }
        while self.universe.generation() < generation {
            self.universe.step();
        }
        &self.universe
    }

    fn load(&mut self, tiling: &Tiling, keyframe: u32) {
        if let Universe::Infinite(plane) = &mut self.universe {
            plane.clear();
        }
        self.universe.set_generation((keyframe * BEAT).into());
        tiling.each_part(keyframe, LEAF_HEIGHT, self.area.grown(BEAT.into()), |leaf, corner| {
            for (y, row) in (0..).zip(tiling.atlas.leaf(leaf).alive.to_le_bytes()) {
                paint_row(&mut self.universe, corner + Point::new(0, y), row.into());
            }
        });
    }
}

/// Brings to life the cells whose bits are set. The lowest bit is the cell at `start`.
pub fn paint_row(universe: &mut Universe, start: Point, bits: u64) {
    for run in Run::of_bits(start, bits) {
        universe.paint(run);
    }
}
