//! Takes a census of a running board now and then, spread over frames, to find new objects. It
//! changes no cell.

use crate::app::board::Identity;
use crate::app::sightings::Report;
use crate::app::simulation::Simulation;
use crate::automata::engine::Universe;
use crate::automata::rule::Rule;
use crate::base::limits;
use crate::formats::species::tally;
use crate::world::World;
use crate::world::census::{Census, CensusPass, Depth, Object, Recogniser, objects_among};

#[derive(Default)]
pub struct Surveyor {
    /// The last rule seen, and its recogniser if that rule has a census.
    recogniser: Option<(Rule, Option<Recogniser>)>,
    /// The latest census, whether it is complete or under way.
    pub latest: Option<Begun>,
    under_way: Option<Census>,
}

/// The board and the moment at which a census was begun.
#[derive(Clone, Copy)]
pub struct Begun {
    pub board: Identity,
    pub pass: CensusPass,
    pub generation: u64,
}

/// The result of one census.
pub struct Findings {
    pub rule: Rule,
    pub generation: u64,
    pub objects: Vec<Object>,
    /// The objects that are new, and were neither placed by the user nor launched.
    pub sightings: Vec<Object>,
}

impl Findings {
    pub fn report(&self, is_witnessed: bool) -> Report {
        let counts = tally(self.sightings.iter().map(Object::species));
        Report { rule: self.rule.clone(), generation: self.generation, counts, is_witnessed }
    }
}

impl Surveyor {
    /// The recogniser and the cells, or `None` if the world is too large or has no census.
    fn tools<'a>(&mut self, world: &'a World) -> Option<(&mut Recogniser, &'a Universe)> {
        if world.weight() > 2 * limits::DISPLAY_CENSUS_BOARD {
            return None;
        }
        let universe = world.universe()?;
        let rule = universe.rule();
        self.recogniser.take_if(|it| it.0 != *rule);
        let made =
            self.recogniser.get_or_insert_with(|| (rule.clone(), Recogniser::new(rule).ok()));
        Some((made.1.as_mut()?, universe))
    }

    /// Call this after every step, so that launched ships do not count as sightings.
    pub fn note_step(&mut self, board: &mut Simulation) {
        if board.world.has_launched()
            && let Some((recogniser, universe)) = self.tools(&board.world)
        {
            for object in objects_among(board.world.launched().into_iter(), universe, recogniser) {
                board.known.enter(&object);
            }
        }
    }

    /// Whether a census is needed, to find new objects or to note those that the user placed.
    pub fn is_due(board: &mut Simulation) -> bool {
        if board.is_placed() {
            board.known.is_excused = true;
            return false;
        }
        let pass = board.world.universe().map(CensusPass::at);
        pass.is_some_and(|pass| board.known.is_excused || board.known.is_new(pass))
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn begin(&mut self, board: &Simulation, depth: Depth) {
        self.latest = board.world.universe().map(|universe| Begun {
            board: board.record.identity,
            pass: CensusPass::at(universe),
            generation: universe.generation(),
        });
        let tools = self.tools(&board.world);
        self.under_way = tools.map(|(recogniser, cells)| Census::begin(cells, recogniser, depth));
    }

    /// Abandons the census under way, because the cells have been edited or replaced.
    pub fn call_off(&mut self) {
        self.latest = None;
        self.under_way = None;
    }

    /// Continues the census under way for roughly `budget` nanoseconds. Returns its findings once
    /// it is complete.
    pub fn work(&mut self, board: &mut Simulation, budget: u64) -> Option<Findings> {
        let mut census = self.under_way.take()?;
        let Begun { pass, generation, .. } =
            self.latest.filter(|it| it.board == board.record.identity)?;
        let (recogniser, universe) =
            self.tools(&board.world).filter(|it| CensusPass::at(it.1).is_of_same_board(pass))?;
        if !census.work(recogniser, budget) {
            self.under_way = Some(census);
            return None;
        }
        let rule = universe.rule().clone();
        let objects = census.into_objects();
        board.known.is_excused |= board.is_placed() || board.may_hold_placed_objects();
        let sightings = board.known.review(pass, &objects);
        Some(Findings { rule, generation, objects, sightings })
    }

    /// Takes a whole census at once, if one is due.
    pub fn gather(&mut self, board: &mut Simulation) -> Option<Report> {
        if !Self::is_due(board) {
            return None;
        }
        self.begin(board, Depth::Quick);
        self.work(board, u64::MAX).map(|it| it.report(false))
    }
}
