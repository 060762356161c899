//! A camera's place and time among the levels.
//!
//! Both are kept like the digits of a number, one for each level, so they lose no precision at any
//! depth. The camera is in the coordinates of the deepest level, which is added when its tiles grow
//! large enough to show detail, and removed when they shrink again.

use std::sync::Arc;

use super::ancestry::{self, Occurrence};
use super::atlas::Atlas;
use super::metapixel::{PERIOD, TILE, tile_of};
use super::pace::{WINDOWS, lingered};
use super::patch::{Patch, live_cells};
use super::tiling::{Excerpt, Tiling};
use crate::automata::engine::Universe;
use crate::base::geometry::{Point, Rect, Size};
use crate::world::random::Rng;

/// The scale at which a cell gets its tile. A *scale* is the side of a cell, in pixels of a screen
/// with the area of 1920x1080.
pub(super) const TILING_SCALE: f64 = 32.0;
/// The scale of the tile's cells at that moment.
pub(super) const LEAST_SCALE: f64 = TILING_SCALE / TILE as f64;
/// The most levels that are remembered. A higher one is forgotten, and the way to the board with it.
pub(super) const MOST_LEVELS: usize = 24;
/// The fewest levels under an invented root. With these, the screen lies deep inside one cell of it.
pub(super) const FEWEST_LEVELS: usize = 3;
/// The cells on each side of the camera that the patch of a level far above it has.
const NEARBY: u32 = 4;

/// The highest level that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Root {
    /// The board, whose middle cell and generation were these when it was last read.
    Board { middle: Point, generation: u64 },
    /// A level of which only a few cells are known, at one moment.
    Patch,
}

#[derive(Clone)]
pub(super) struct Level {
    pub origin: Point,
    /// The generations since the start of the period in which this level was added.
    pub age: u64,
    /// The cells round the camera, and the age that they are of.
    patch: Arc<Patch>,
    patched_at: Option<u64>,
}

impl Level {
    pub fn new(origin: Point, age: u64) -> Self {
        Self { origin, age, patch: Arc::default(), patched_at: None }
    }
}

/// One level as it is now.
#[derive(Clone)]
pub struct LevelState {
    pub tiling: Tiling,
    /// The generation of its tiles, from 1 to their period.
    pub generation: u32,
}

#[derive(Clone)]
pub struct Dive {
    pub atlas: Arc<Atlas>,
    pub(super) root: Root,
    pub(super) root_patch: Arc<Patch>,
    /// The root's depth. The board's is 0, and an invented level's is negative.
    pub(super) root_depth: i64,
    /// The levels under the root, the highest first.
    pub(super) levels: Vec<Level>,
    /// The point at the middle of the screen, in cells of the deepest level.
    pub place: [f64; 2],
    pub scale: f64,
    /// The part of a generation that has passed on the deepest level.
    pub fraction: f64,
}

pub(super) fn around(cell: Point, [across, down]: [u32; 2]) -> Rect {
    Rect::around(cell, Size::new(2 * across + 1, 2 * down + 1))
}

fn middle_of(board: &Universe) -> Point {
    board.grid().map_or(Point::ORIGIN, |grid| grid.size.middle())
}

impl Dive {
    pub(super) fn new(root: Root, root_patch: Patch, place: [f64; 2], scale: f64) -> Self {
        Self {
            atlas: Atlas::shared(),
            root,
            root_patch: root_patch.into(),
            root_depth: 0,
            levels: Vec::new(),
            place,
            scale,
            fraction: 0.0,
        }
    }

    pub fn over(board: &Universe, place: [f64; 2], scale: f64) -> Self {
        let root = Root::Board { middle: middle_of(board), generation: board.generation() };
        Self::new(root, Patch::default(), place, scale)
    }

    /// A dive with no board, which begins at a busy place near this generation of its tile.
    pub fn adrift(scale: f64, generation: u32, rng: &mut Rng) -> Self {
        let mut dive = Self::new(Root::Patch, Patch::default(), [0.5; 2], scale);
        while dive.levels.len() < FEWEST_LEVELS {
            dive.seek_parent(generation, rng);
        }
        dive
    }

    /// The number of levels from the board down to the deepest one.
    pub fn depth(&self) -> i64 {
        self.root_depth + self.levels.len() as i64
    }

    pub fn has_board(&self) -> bool {
        self.root != Root::Patch
    }

    pub fn is_at_board(&self) -> bool {
        self.levels.is_empty()
    }

    /// Whether a few windows fill the screen.
    pub fn shows_windows(&self) -> bool {
        !self.is_at_board() && self.scale.log2() >= WINDOWS - 0.05
    }

    /// Whether a level must be invented before the camera can leave the deepest one.
    pub(super) fn lacks_parent(&self) -> bool {
        !self.has_board() && self.levels.len() <= FEWEST_LEVELS
    }

    pub fn is_at_ceiling(&self) -> bool {
        self.lacks_parent() && self.scale <= LEAST_SCALE
    }

    /// The deepest level for `above` 0, or one that is higher by that many. `None` for the root.
    pub fn level(&self, above: usize) -> Option<LevelState> {
        Some(self.level_at(self.levels.len().checked_sub(1 + above)?))
    }

    fn level_at(&self, index: usize) -> LevelState {
        let Level { origin, age, .. } = self.levels[index];
        let parents = index.checked_sub(1).map_or(&self.root_patch, |it| &self.levels[it].patch);
        let tiling = Tiling {
            atlas: self.atlas.clone(),
            parents: parents.clone(),
            origin,
            period: age / u64::from(PERIOD),
        };
        LevelState { tiling, generation: (age % u64::from(PERIOD)) as u32 + 1 }
    }

    /// The cell under the camera, on the level that is `above` the deepest one by this many.
    pub(super) fn focus(&self, above: usize) -> Point {
        let [x, y] = self.place.map(|it| it.floor() as i64);
        let levels = self.levels.iter().rev().take(above);
        levels.fold(Point::new(x, y), |cell, level| level.origin + tile_of(cell))
    }

    /// The generations of the deepest level that pass in these seconds, at this average speed.
    pub fn generations_in(&self, seconds: f64, speed: f64) -> f64 {
        let usual = seconds * speed;
        self.level(0).map_or(usual, |it| lingered(usual, it.generation, self.scale.log2()))
    }

    /// Runs the deepest level on. Returns the generations that the board must then run.
    pub fn advance(&mut self, generations: f64) -> u64 {
        self.fraction += generations;
        let mut carry = self.fraction as u64;
        self.fraction = self.fraction.fract();
        for Level { age, .. } in self.levels.iter_mut().rev() {
            let periods = *age / u64::from(PERIOD);
            *age += carry;
            carry = *age / u64::from(PERIOD) - periods;
        }
        if self.has_board() { carry } else { 0 }
    }

    /// Drags the picture. An `offset` is in the same pixels as a scale.
    pub fn pan(&mut self, offset: [f64; 2]) {
        self.place = [0, 1].map(|axis| self.place[axis] - offset[axis] / self.scale);
    }

    /// Zooms about a point at this offset from the middle of the screen.
    pub fn zoom(&mut self, factor: f64, about: [f64; 2]) {
        let least = if self.lacks_parent() { LEAST_SCALE } else { 0.0 };
        self.pan(about.map(|it| -it));
        self.scale = (self.scale * factor).max(least);
        self.pan(about);
    }

    /// Brings the levels up to date, after the camera has moved or time has passed. `reach` is the
    /// greatest offset of any screen's edge.
    pub fn settle(&mut self, board: &Universe, reach: [f64; 2]) {
        self.follow_growth(board);
        while self.scale >= TILING_SCALE {
            self.descend();
        }
        while self.scale < LEAST_SCALE && !self.levels.is_empty() {
            self.ascend();
        }
        // Tiles are on the screen only for the level above the deepest, or soon for the board.
        let on_screen = reach.map(|it| (it / TILING_SCALE) as u32 + NEARBY);
        let area = |dive: &Self, above| {
            around(dive.focus(above), if above < 2 { on_screen } else { [NEARBY; 2] })
        };
        self.read_board(board, area(self, self.levels.len()));
        for above in (1..self.levels.len()).rev() {
            self.read_level(self.levels.len() - 1 - above, area(self, above));
        }
        if self.levels.len() > MOST_LEVELS {
            self.root = Root::Patch;
            self.root_patch = self.levels.remove(0).patch;
            self.root_depth += 1;
        }
    }

    fn descend(&mut self) {
        let origin = self.focus(0);
        let generations = self.fraction * f64::from(PERIOD);
        self.levels.push(Level::new(origin, generations as u64));
        self.place = self.place.map(|it| (it - it.floor()) * TILE as f64);
        self.scale /= TILE as f64;
        self.fraction = generations.fract();
    }

    fn ascend(&mut self) {
        let Some(Level { origin, age, .. }) = self.levels.pop() else { return };
        let origin = [origin.x as f64, origin.y as f64];
        self.place = [0, 1].map(|axis| origin[axis] + self.place[axis] / TILE as f64);
        self.scale *= TILE as f64;
        self.fraction = ((age % u64::from(PERIOD)) as f64 + self.fraction) / f64::from(PERIOD);
    }

    /// Moves the root's coordinates, and so the first level's origin or else the camera.
    fn shift_root(&mut self, by: Point) {
        match self.levels.first_mut() {
            Some(level) => level.origin = level.origin + by,
            None => self.place = [self.place[0] + by.x as f64, self.place[1] + by.y as f64],
        }
    }

    /// A board grows on all sides when its screen does, which moves its cells.
    fn follow_growth(&mut self, board: &Universe) {
        if let Root::Board { middle, generation } = self.root
            && middle != middle_of(board)
        {
            let shift = middle_of(board) - middle;
            self.root = Root::Board { middle: middle + shift, generation };
            self.root_patch = self.root_patch.moved(shift).into();
            self.shift_root(shift);
        }
    }

    fn read_board(&mut self, board: &Universe, needed: Rect) {
        let Root::Board { middle, generation } = self.root else { return };
        let has_stepped = generation != board.generation();
        let old = &self.root_patch;
        if !has_stepped && old.area().encloses(needed) {
            return;
        }
        let area = needed.grown(NEARBY.into());
        let is_alive = live_cells(board, area);
        // A cell whose past is unknown is taken to be unchanged, which gives as true a tile.
        let was_alive = |cell| match old.area().contains(cell) {
            true if has_stepped => old.is_alive(cell),
            true => old.was_alive(cell),
            false => is_alive(cell),
        };
        self.root_patch = Patch::new(area, was_alive, &is_alive).into();
        self.root = Root::Board { middle, generation: board.generation() };
    }

    fn read_level(&mut self, index: usize, needed: Rect) {
        let level = &self.levels[index];
        if level.patched_at == Some(level.age) && level.patch.area().encloses(needed) {
            return;
        }
        let LevelState { tiling, generation } = self.level_at(index);
        let area = needed.grown(NEARBY.into());
        let mut excerpt = Excerpt::default();
        let [was_alive, is_alive] = [generation - 1, generation]
            .map(|it| live_cells(excerpt.seek(&tiling, area, it), area));
        let level = &mut self.levels[index];
        level.patch = Patch::new(area, was_alive, is_alive).into();
        level.patched_at = Some(level.age);
    }

    /// Makes one attempt to invent a level above the root of a dive that [lacks one](Self::lacks_parent).
    /// Its tiles will be near this `generation`.
    pub(super) fn seek_parent(&mut self, generation: u32, rng: &mut Rng) {
        let focus = self.focus(self.levels.len());
        let wanted = (!self.levels.is_empty()).then(|| self.root_patch.class(focus));
        let Some(Occurrence { parent, cell, generation }) =
            ancestry::search(&self.atlas, wanted, generation, rng)
        else {
            return;
        };
        self.shift_root(cell - focus);
        self.levels.insert(0, Level::new(Point::ORIGIN, u64::from(generation - 1)));
        self.root_patch = Patch::of_class(parent).into();
        self.root_depth -= 1;
    }
}
