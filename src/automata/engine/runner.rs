//! Runs the infinite plane for many generations, on tiles or by HashLife, whichever is faster.
//!
//! Tiles cost a steady amount for each generation. HashLife starts slower, and then is either far
//! faster, if the pattern is regular, or stays slower, if it is chaotic. Only a trial can tell. So
//! a run starts on tiles, and allows HashLife to lose a small share of the time that they would
//! need. If it loses that much, the tiles go on from the generation that it has reached.
//!
//! Costs are estimated from counts of work. Their unit is the time to step one tile.

use super::Plane;
use super::hashlife::{Tree, TreeError};
use crate::base::limits;

/// The cost of one result of HashLife, and of converting one tile to nodes and back.
const RESULT_COST: f64 = 7.0;
const CONVERSION_COST: f64 = 30.0;
/// The smallest allowance that is worth a trial.
const LEAST_ALLOWANCE: f64 = 2_000.0;
/// The shares of the tiles' past and future cost that HashLife may lose. The second is smaller,
/// since a soup settles and so costs less than its forecast.
const PAST_SHARE: f64 = 1.0 / 12.0;
const FUTURE_SHARE: f64 = 1.0 / 40.0;
/// The most future cost that earns an allowance, about a minute's. Without this bound, a
/// chaotic pattern with a distant goal would never return to the tiles.
const HORIZON: f64 = 1.5e9;
/// The most generations on tiles between two looks at the costs.
const LONGEST_BATCH: u64 = 64;
/// The exponent of HashLife's first full jump. A tree with no room for such a jump is too large.
const FIRST_STRIDE: u32 = 5;

/// The cells of the infinite plane, as one engine or the other holds them.
pub enum PlaneForm {
    Tiles(Box<Plane>),
    Tree(Box<Tree>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after {done} generations {cause}")]
pub struct Outgrown {
    pub done: u64,
    pub cause: TreeError,
}

/// The bounds on the two engines' memory.
#[derive(Clone, Copy)]
pub struct Room {
    pub tiles: usize,
    pub nodes: usize,
}

impl Room {
    pub const LIMITS: Self = Self { tiles: limits::TILES, nodes: limits::NODES };
}

pub struct Runner<'a> {
    room: Room,
    generations: u64,
    remaining: u64,
    report: &'a mut dyn FnMut(u64),
    /// The share of occupied tiles that the last generation on tiles had to step.
    awake_share: f64,
    spent_on_tiles: f64,
    /// The cost of all abandoned trials, beyond what tiles would have cost.
    lost: f64,
    has_outgrown_tiles: bool,
}

impl<'a> Runner<'a> {
    /// Advances the cells, and calls `report` now and then with the number of generations done.
    pub fn run(
        mut cells: PlaneForm,
        generations: u64,
        room: Room,
        report: &'a mut dyn FnMut(u64),
    ) -> Result<PlaneForm, Outgrown> {
        let mut runner = Self {
            room,
            generations,
            remaining: generations,
            report,
            awake_share: 1.0,
            spent_on_tiles: 0.0,
            lost: 0.0,
            has_outgrown_tiles: false,
        };
        while runner.remaining > 0 {
            let next = match cells {
                PlaneForm::Tiles(plane) => runner.run_tiles(plane),
                PlaneForm::Tree(tree) => runner.run_tree(tree),
            };
            cells = next.map_err(|cause| Outgrown { done: runner.done(), cause })?;
        }
        Ok(cells)
    }

    fn done(&self) -> u64 {
        self.generations - self.remaining
    }

    fn report_progress(&mut self) {
        let done = self.done();
        (self.report)(done);
    }

    /// The cost that HashLife may still lose, if a generation on tiles costs `rate`.
    fn allowance(&self, rate: f64) -> f64 {
        let ahead = rate * self.remaining as f64;
        let earned = self.spent_on_tiles * PAST_SHARE + ahead.min(HORIZON) * FUTURE_SHARE;
        (earned - self.lost).min(ahead / 4.0)
    }

    /// Steps until the run ends or HashLife is due.
    fn run_tiles(&mut self, mut plane: Box<Plane>) -> Result<PlaneForm, TreeError> {
        let is_two_state = plane.rule.states() == 2;
        let mut batch = 4;
        while self.remaining > 0 {
            for _ in 0..batch.min(self.remaining) {
                if !plane.step_within(self.room.tiles) {
                    if !is_two_state {
                        return Err(TreeError::TooManyTiles);
                    }
                    self.has_outgrown_tiles = true;
                    return self.to_tree(&plane);
                }
                self.remaining -= 1;
                self.spent_on_tiles += plane.awake_tiles() as f64;
            }
            self.report_progress();
            batch = (batch * 2).min(LONGEST_BATCH);
            let rate = plane.awake_tiles() as f64 + 1.0;
            let tiles = plane.load() as f64;
            // Each trial needs more than the last, so that a long warm-up is reached in the end.
            let needed = LEAST_ALLOWANCE + 4.0 * CONVERSION_COST * tiles + self.lost;
            if is_two_state && self.allowance(rate) > needed {
                self.awake_share = (rate / tiles.max(1.0)).min(1.0);
                self.lost += CONVERSION_COST * tiles;
                if let Ok(tree) = self.to_tree(&plane) {
                    return Ok(tree);
                }
            }
        }
        Ok(PlaneForm::Tiles(plane))
    }

    fn to_tree(&self, plane: &Plane) -> Result<PlaneForm, TreeError> {
        Ok(PlaneForm::Tree(Tree::of_plane(plane, self.room.nodes)?.into()))
    }

    /// The estimated cost of one generation of the tree's cells on tiles.
    fn tile_rate(&self, tree: &Tree) -> f64 {
        tree.occupied_blocks() as f64 * self.awake_share + 1.0
    }

    /// The tree's cells on tiles, if they have room to grow there.
    fn to_tiles(&self, tree: &Tree) -> Option<PlaneForm> {
        // Tiles end at `Rect::EVERYWHERE`, which the highest root touches.
        let is_near = 1 << tree.level() <= limits::TREE_REACH;
        let fits = tree.occupied_blocks() <= self.room.tiles as u64 / 2;
        if self.has_outgrown_tiles || !is_near || !fits {
            return None;
        }
        Some(PlaneForm::Tiles(tree.to_plane().ok()?.into()))
    }

    /// Jumps until the run ends or HashLife has lost its allowance.
    fn run_tree(&mut self, mut tree: Box<Tree>) -> Result<PlaneForm, TreeError> {
        let capacity = tree.nodes().capacity();
        let mut rate = self.tile_rate(&tree);
        let mut stride = FIRST_STRIDE;
        let mut loss = 0.0;
        let mut is_collected = false;
        while self.remaining > 0 {
            // Short jumps come first, until a multiple of the stride remains.
            let exponent = stride.min(self.remaining.trailing_zeros());
            let computed_before = tree.computed();
            let nodes_before = tree.nodes().count();
            let advanced: u64 = match tree.jump(exponent) {
                Ok(()) => 1 << exponent,
                Err(TreeError::OutOfNodes(_)) if !is_collected || exponent > FIRST_STRIDE => 0,
                Err(cause) => {
                    self.lost += loss + (tree.computed() - computed_before) as f64 * RESULT_COST;
                    return self.to_tiles(&tree).ok_or(cause);
                }
            };
            self.remaining -= advanced;
            self.report_progress();

            let cost = (tree.computed() - computed_before) as f64 * RESULT_COST;
            if cost > rate * advanced as f64 {
                // The pattern may have grown, and the tiles' cost with it.
                rate = self.tile_rate(&tree);
            }
            let jump_loss = cost - rate * advanced as f64;
            loss = (loss + jump_loss).max(0.0);
            let allowance = self.allowance(rate).max(LEAST_ALLOWANCE);
            if loss > allowance && self.remaining > 0 {
                if let Some(tiles) = self.to_tiles(&tree) {
                    self.lost += loss;
                    return Ok(tiles);
                }
                loss = 0.0;
            }

            let added = tree.nodes().count() - nodes_before;
            if advanced == 0 {
                stride = exponent.saturating_sub(2).max(FIRST_STRIDE);
            } else if exponent == stride && added < capacity / 8 && jump_loss < allowance / 8.0 {
                stride += 1;
            }
            is_collected = advanced == 0 || tree.nodes().count() + 2 * added > capacity;
            if is_collected && self.remaining > 0 {
                tree.collect();
            }
        }
        Ok(PlaneForm::Tree(tree))
    }
}
