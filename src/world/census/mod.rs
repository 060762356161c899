//! Finds the still lifes, oscillators and ships among cells, by running a copy of them.
//!
//! The *envelope* is the set of cells that are alive at any time within a number of generations,
//! the *horizon*. Parts of the envelope that are more than two cells apart cannot affect each
//! other, which divides the cells into *sites*. Each site is run alone, and if it repeats it is
//! separated into its objects. The remaining cells are tried again with a shorter horizon, under
//! which the sites are smaller.

mod known;
mod object;
mod recogniser;
mod separation;
mod sites;
#[cfg(test)]
mod tests;

pub use known::{CensusPass, Known};
pub use object::Object;
pub use recogniser::Recogniser;
use sites::{CellSet, Flood, Site};

use crate::automata::engine::Universe;
use crate::base::geometry::{Edges, Point, Rect};
use crate::base::limits::{CENSUS_CELLS, CENSUS_PERIOD, CENSUS_TILES, DISPLAY_CENSUS_CELLS};

/// Roughly the nanoseconds that it takes to step a block and add it to an envelope.
const BLOCK_COST: u64 = 80;
/// On a torus with a side shorter than this, a ship's envelope soon wraps right round, so a very
/// short horizon is tried too.
const SMALL_TORUS: u32 = 32;

/// One attempt to recognise objects among the cells that are not yet counted.
#[derive(Clone, Copy)]
struct Pass {
    horizon: u32,
    fallback: Fallback,
}

/// The fallback for a site that does not repeat.
#[derive(Clone, Copy)]
enum Fallback {
    Nothing,
    /// Treat the site as a ship, some of whose short-lived cells trail too far behind to be in it.
    Complete,
    /// Search the site for objects that nothing else in it touches.
    Search,
}

/// How thorough a census is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Cheap enough to count sightings while a display runs.
    Quick,
    /// Also finds objects near active regions or in a stream of gliders, so as to label them.
    Close,
    Full,
}

impl Depth {
    /// The passes to make, the longest horizon first.
    fn passes(self) -> Vec<Pass> {
        use Fallback::*;
        let pass = |horizon, fallback| Pass { horizon, fallback };
        match self {
            Self::Quick => vec![pass(64, Nothing), pass(16, Nothing)],
            Self::Close => vec![pass(64, Nothing), pass(16, Search)],
            Self::Full => vec![pass(CENSUS_PERIOD, Complete), pass(64, Search), pass(16, Search)],
        }
    }
}

/// A census under way. It can be done a little at a time.
pub struct Census {
    /// A copy of the cells, which is run ahead from `generation`.
    ahead: Universe,
    generation: u64,
    /// The remaining passes in reverse order, and the envelopes built for them so far.
    passes: Vec<Pass>,
    envelopes: Vec<CellSet>,
    uncounted: CellSet,
    flood: Flood,
    objects: Vec<Object>,
}

impl Census {
    pub fn begin(universe: &Universe, recogniser: &mut Recogniser, depth: Depth) -> Self {
        recogniser.known.clear();
        let mut ahead = universe.clone();
        if !ahead.generation().is_multiple_of(recogniser.stride().into()) {
            ahead.step();
        }
        let mut passes = depth.passes();
        if ahead.torus().is_some_and(|it| it.width.min(it.height) < SMALL_TORUS) {
            passes.push(Pass { horizon: 4, fallback: Fallback::Nothing });
        }
        passes.reverse();
        let mut uncounted = CellSet::default();
        uncounted.add(&ahead);
        let most_cells = if depth == Depth::Full { CENSUS_CELLS } else { DISPLAY_CENSUS_CELLS };
        Self {
            generation: ahead.generation(),
            passes,
            envelopes: vec![uncounted.clone()],
            uncounted,
            flood: Flood::new(ahead.torus(), most_cells),
            objects: Vec::new(),
            ahead,
        }
    }

    /// Takes a whole census at once. Fails if the rule is unsupported or the cells are too many.
    pub fn take(universe: &Universe) -> Result<Self, String> {
        let recogniser = &mut Recogniser::new(universe.rule())?;
        check_size(universe)?;
        let mut census = Self::begin(universe, recogniser, Depth::Full);
        while !census.work(recogniser, 1_000_000) {
            check_size(&census.ahead)?;
        }
        Ok(census)
    }

    /// Works for roughly `budget` nanoseconds, estimated from the work done and not read from a
    /// clock. Returns whether the census is complete.
    pub fn work(&mut self, recogniser: &mut Recogniser, budget: u64) -> bool {
        let mut spent = 0;
        while let Some(&pass) = self.passes.last() {
            if spent >= budget {
                return false;
            }
            if self.ahead.generation() - self.generation < u64::from(pass.horizon) {
                spent += self.run_ahead();
                continue;
            }
            let envelope = &mut self.envelopes[self.passes.len() - 1];
            let (cost, site) = self.flood.advance(envelope, &self.uncounted);
            if let Some(site) = site {
                self.examine(site, pass, recogniser);
            } else if self.flood.is_done() {
                self.passes.pop();
                self.envelopes.pop();
                self.flood.start(&self.uncounted);
            }
            spent += cost + std::mem::take(&mut recogniser.cost);
        }
        true
    }

    /// Steps the copy and extends the envelope. Returns the estimated cost in nanoseconds.
    fn run_ahead(&mut self) -> u64 {
        self.ahead.step();
        let index = self.envelopes.len() - 1;
        let blocks = self.envelopes[index].add(&self.ahead);
        if self.ahead.generation() - self.generation == u64::from(self.passes[index].horizon) {
            if index + 1 == self.passes.len() {
                self.flood.start(&self.uncounted);
            } else {
                self.envelopes.push(self.envelopes[index].clone());
            }
        }
        (1 + blocks) * BLOCK_COST
    }

    fn examine(&mut self, mut cells: Site, pass: Pass, recogniser: &mut Recogniser) {
        let torus = self.ahead.torus();
        let walls = self.ahead.grid().filter(|it| it.edges == Edges::Dead);
        let room = walls.map_or(Rect::EVERYWHERE, |it| it.size.into());
        let limit = recogniser::Limit { generations: pass.horizon, cells: self.flood.most_cells };
        let fits = |objects: &Vec<Object>| objects.iter().all(|it| room.encloses(it.reach()));
        let is_alive = |cell: Point| self.uncounted.contains(cell.wrapped_on(torus));
        let now = self.generation;
        let found = recogniser.recognise(&mut cells, now, limit).filter(fits);
        let found = found.or_else(|| match pass.fallback {
            Fallback::Nothing => None,
            Fallback::Complete => recogniser.complete(&cells, now, limit, is_alive).filter(fits),
            Fallback::Search => Some(recogniser.search(&cells, now, limit, room, is_alive)),
        });
        for object in found.into_iter().flatten().filter(|it| room.encloses(it.reach())) {
            for cell in object.cells_at(self.generation) {
                self.uncounted.remove(cell.wrapped_on(torus));
            }
            self.objects.push(object.placed(torus, pass.horizon));
        }
    }

    pub fn into_objects(self) -> Vec<Object> {
        self.objects
    }

    /// How many cells belong to no object.
    pub fn unsettled(&self) -> u64 {
        self.uncounted.len()
    }
}

fn check_size(universe: &Universe) -> Result<(), String> {
    match universe {
        Universe::Infinite(plane) if plane.load() > CENSUS_TILES => Err(format!(
            "the cells take, or soon grow to take, over {CENSUS_TILES} tiles of 64x64, the limit \
             of a census"
        )),
        _ => Ok(()),
    }
}

/// Recognises the objects among cells that have just been put on a board, ignoring all other cells.
pub fn objects_among(
    cells: impl Iterator<Item = Point>,
    universe: &Universe,
    recogniser: &mut Recogniser,
) -> Vec<Object> {
    let torus = universe.torus();
    let mut placed = CellSet::default();
    for cell in cells {
        placed.insert(cell.wrapped_on(torus));
    }
    let limit = recogniser::Limit { generations: 16, cells: DISPLAY_CENSUS_CELLS };
    let mut envelope = placed.clone();
    let mut flood = Flood::new(torus, limit.cells);
    flood.start(&placed);
    let mut objects = Vec::new();
    while !flood.is_done() {
        if let (_, Some(mut cells)) = flood.advance(&mut envelope, &placed) {
            let found = recogniser.recognise(&mut cells, universe.generation(), limit);
            objects.extend(found.into_iter().flatten().map(|it| it.placed(torus, 0)));
        }
    }
    objects
}
