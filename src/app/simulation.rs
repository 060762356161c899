//! A running board: its world (the cells) and its record (history and settings). A board that is
//! replaced goes to the shelf, a store from which it resumes when its settings come back.

use crate::app::board::{
    Decision, Kept, NoShelf, Reason, Record, Saved, SettingsHistory, Shelf, decide,
};
use crate::app::settings::{Choice, Setup};
use crate::base::geometry::Topology;
use crate::formats::pattern_file::PatternFile;
use crate::render::panes::Panes;
use crate::world::census::Known;
use crate::world::policy::{LaunchPolicy, Start};
use crate::world::{BoardSettings, Outcome, Room, Shape, Snapshot, World};

/// The [`Record::origin`] of a pattern that a later run cannot resume by naming it.
pub const OPENED: &str = "an opened pattern";

/// Where a run's cells come from.
#[derive(Clone)]
pub enum BoardSource {
    New {
        seed: u64,
    },
    Resume(Box<Saved>),
    /// A copy of a saved board, which leaves that board as it is.
    CopyOf(Box<Saved>),
    /// A pattern to open. `origin` is the name by which a later run can recognise its board.
    Pattern {
        world: Snapshot,
        caption: Option<String>,
        origin: Option<String>,
    },
}

impl BoardSource {
    pub fn of(file: &PatternFile, topology: Option<Topology>, seed: u64) -> Result<Self, String> {
        Ok(Self::Pattern {
            world: Snapshot::of_pattern(file, topology, seed)?,
            caption: file.caption(),
            origin: None,
        })
    }
}

/// The screens, or the fixed size, that a board is made to fill.
#[derive(Clone, Copy)]
pub enum Space<'a> {
    Screens(&'a Panes),
    Fixed(Room),
}

impl Space<'_> {
    fn room(self, settings: &BoardSettings) -> Room {
        match self {
            Self::Screens(panes) => {
                Room { screenful: panes.screenful(settings.cell_size), sides: None }
            }
            Self::Fixed(room) => room,
        }
    }
}

/// The settings and the screens that a board runs in.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub setup: &'a Setup,
    pub space: Space<'a>,
}

/// The result of a change of settings that replaced the board. `left` is the old board.
pub struct Switch {
    pub left: Saved,
    /// Whether the new board is a copy of the old one.
    pub is_copied: bool,
}

pub struct Simulation {
    pub world: World,
    pub record: Record,
    /// Each cell's inherited colour group, in reading order. It is cleared when the cells change.
    pub families: Vec<u8>,
    pub known: Known,
}

impl Simulation {
    /// Opens a board. If `choice` replaces the one that `source` resumes, also returns that one.
    pub fn open(
        source: BoardSource,
        choice: &Choice,
        environment: Environment,
        shelf: &mut dyn Shelf,
    ) -> (Self, Option<Kept>) {
        let Environment { setup, space } = environment;
        let configured = choice.configured.clone();
        let policy = setup.policy();
        match source {
            BoardSource::New { seed } => {
                let running = choice.flags.applied_to(&configured);
                let world = World::new(&running, space.room(&running), seed, policy);
                // A new board keeps the rule and the edges that it starts under, but not a flag's
                // cell size.
                let own = BoardSettings {
                    rule: running.rule.clone(),
                    topology: running.topology,
                    ..configured.clone()
                };
                let record = Record::new(SettingsHistory { running, own, configured });
                (Self::new(world, record, space), None)
            }
            BoardSource::Pattern { world, origin, .. } => {
                let flagged = choice.flags.applied_to(&configured);
                let world = World::resume(world, space.room(&flagged).screenful, policy);
                let own = BoardSettings {
                    rule: world.rule(),
                    topology: world.topology(),
                    ..configured.clone()
                };
                let running = BoardSettings { cell_size: flagged.cell_size, ..own.clone() };
                let record = Record::new(SettingsHistory { running, own, configured });
                let mut opened =
                    Self { world, record, families: Vec::new(), known: Known::default() };
                opened.follow(choice, environment, &mut NoShelf);
                opened.record.origin = origin;
                (opened, None)
            }
            BoardSource::Resume(saved) => {
                let mut resumed = Self::unfitted(*saved, environment);
                let switch = resumed.follow(choice, environment, shelf);
                (resumed, switch.map(|it| Kept { saved: it.left, reason: Reason::Settings }))
            }
            BoardSource::CopyOf(saved) => {
                let (mut copy, _) =
                    Self::open(BoardSource::Resume(saved), choice, environment, shelf);
                copy.record = copy.record.successor(copy.record.settings.clone());
                (copy, None)
            }
        }
    }

    fn new(world: World, record: Record, space: Space) -> Self {
        let mut simulation = Self { world, record, families: Vec::new(), known: Known::default() };
        simulation.fit(space);
        simulation
    }

    fn unfitted(saved: Saved, Environment { setup, space }: Environment) -> Self {
        let screenful = space.room(&saved.record.settings.running).screenful;
        let world = World::resume(saved.world, screenful, setup.policy());
        Self { world, record: saved.record, families: saved.families, known: saved.known }
    }

    /// Switches to a saved board with its own settings, whatever the config says. The view stays.
    pub fn restore(&mut self, mut saved: Saved, environment: Environment) {
        let current = &self.record.settings;
        let running = saved.record.settings.running.clone();
        saved.record.drifted = self.record.drifted;
        saved.record.scene = None;
        saved.record.settings = if running == current.running {
            current.clone()
        } else {
            SettingsHistory::fixed(running, current.configured.clone())
        };
        *self = Self::unfitted(saved, environment);
        self.fit(environment.space);
    }

    /// Goes back to an earlier generation of the same board.
    pub fn rewind(&mut self, snapshot: Snapshot, Environment { setup, space }: Environment) {
        let screenful = space.room(&self.record.settings.running).screenful;
        let world = World::resume(snapshot, screenful, setup.policy());
        let known = std::mem::take(&mut self.known);
        *self = Self { known, ..Self::new(world, self.record.clone(), space) };
    }

    /// Applies new settings. If [`decide`] rules out the current board, it is returned unchanged,
    /// and replaced by a suitable board from the shelf or else by a converted copy.
    pub fn follow(
        &mut self,
        choice: &Choice,
        environment: Environment,
        shelf: &mut dyn Shelf,
    ) -> Option<Switch> {
        self.world.set_policy(environment.setup.policy());
        let Decision { continues, settings: wanted } =
            decide(&self.record.settings, self.world.is_pattern(), choice);
        if continues {
            self.record.settings = wanted;
            self.fit(environment.space);
            return None;
        }
        let left = self.save(environment.setup);
        let mut is_copied = false;
        let resumes =
            |record: &Record, is_pattern| choice.resumes(&record.settings, is_pattern, &wanted);
        let is_of_its_kind =
            |record: &Record| record.settings.running.rule.is_same_kind(&wanted.running.rule);
        if let Some(mut waiting) =
            shelf.newest_waiting(&|it| resumes(&it.record, it.is_pattern).is_some())
        {
            waiting.record.settings =
                resumes(&waiting.record, waiting.world.is_pattern()).unwrap_or(wanted);
            *self = Self::unfitted(waiting, environment);
            self.fit(environment.space);
        } else if !is_of_its_kind(&self.record)
            && let Some(waiting) = shelf.newest_waiting(&|it| is_of_its_kind(&it.record))
        {
            *self = Self::unfitted(waiting, environment).copy_under(wanted, environment.space);
        } else {
            *self = self.copy_under(wanted, environment.space);
            is_copied = true;
        }
        Some(Switch { left, is_copied })
    }

    fn copy_under(&self, settings: SettingsHistory, space: Space) -> Self {
        let old = &self.record.settings.running;
        let new = &settings.running;
        let world = self.world.copy_under(old, new, space.room(new));
        Self {
            known: self.known.clone(),
            ..Self::new(world, self.record.successor(settings), space)
        }
    }

    /// Fits the world to the screens. A flat board grows until it covers them.
    pub fn fit(&mut self, space: Space) {
        let cell_size = self.cell_size();
        if let Space::Screens(panes) = space {
            let parts = (0..panes.len()).map(|pane| panes.part(pane, cell_size));
            self.world.fit(panes.screenful(cell_size), parts.collect());
        }
    }

    /// Whether starting over with `start` drops an opened pattern's settings. A clear keeps them.
    pub fn is_left_for(&self, start: &Start) -> bool {
        self.record.origin.is_some() && *start != Start::Empty
    }

    /// Starts a new board with the same settings, or with the config's if [`Self::is_left_for`].
    pub fn start_over(&mut self, start: &Start, space: Space) {
        let mut settings = self.record.settings.clone();
        let mut origin = None;
        self.world = self.world.successor(start);
        if self.is_left_for(start) {
            settings = SettingsHistory::fixed(settings.configured.clone(), settings.configured);
            let policy = self.world.policy().clone();
            let first = LaunchPolicy { start: start.clone(), ..policy.clone() };
            let room = space.room(&settings.running);
            self.world = World::new(&settings.running, room, self.world.seed(), first);
            self.world.set_policy(policy);
        } else if self.record.origin.is_some() {
            origin = Some(OPENED.to_owned());
        }
        self.record = Record { origin, ..self.record.successor(settings) };
        self.fit(space);
        self.families.clear();
        self.known = Known::default();
    }

    /// Returns a snapshot of the board for the shelf, and continues as a copy with a new identity.
    pub fn branch(&mut self, setup: &Setup) -> Saved {
        let saved = self.save(setup);
        self.record = self.record.copy();
        saved
    }

    fn starts_from_pattern(&self) -> bool {
        matches!(self.world.policy().start, Start::Pattern(_))
    }

    /// Whether everything on the board comes from cells that the user has put there.
    pub fn is_placed(&self) -> bool {
        self.world.is_pattern()
            || self.world.is_drawn_on()
            || self.world.is_unfolding() && self.starts_from_pattern()
    }

    /// Whether the board has had no census yet, and may hold objects that the user put there.
    pub fn may_hold_placed_objects(&self) -> bool {
        self.known.last_pass.is_none() && (self.record.is_drawn || self.starts_from_pattern())
    }

    /// Lets ships be launched at the board again. If they would spoil a drawing, returns that
    /// drawing for the shelf.
    pub fn resume_launches(&mut self, setup: &Setup) -> Option<Kept> {
        let drawing =
            (self.world.is_drawn_on() && self.record.is_drawn).then(|| self.branch(setup));
        self.world.resume_launches();
        self.record.work = 0;
        drawing.map(|saved| Kept { saved, reason: Reason::Drawing })
    }

    pub fn step(&mut self) -> Outcome {
        self.families.clear();
        self.world.step()
    }

    pub fn cell_size(&self) -> f64 {
        self.record.settings.running.cell_size
    }

    /// The world's shape and cell size. If either changes, the picture must fade out and in.
    pub fn shape(&self) -> (Shape, f64) {
        (self.world.shape(), self.cell_size())
    }

    pub fn save(&self, setup: &Setup) -> Saved {
        Saved {
            world: self.world.snapshot(),
            record: self.record.clone(),
            families: self.families.clone(),
            known: self.known.clone(),
            speed: setup.speed(self.record.settings.running.rule.is_3d()),
            theme: setup.theme().name.clone(),
        }
    }
}
