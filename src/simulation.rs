//! A world, and whose word decides its rule: the board's, the config's or a flag's.

use crate::engine::{Cells, Universe};
use crate::geometry::{Size, Topology};
use crate::panes::Panes;
use crate::pattern::{Pattern, Placement};
use crate::settings::Setup;
use crate::world::{Outcome, Physics, Snapshot, Start, World};

/// What a board remembers about the settings that it has lived under.
#[derive(Clone, Debug, PartialEq)]
pub struct Heritage {
    /// The board's own rule and edges. A flag sets them aside for one run.
    pub own: Physics,
    /// What the config said last. Only a change there overrules the board.
    pub configured: Physics,
    /// The size of cell that the board was laid out for.
    pub cell_size: f64,
}

/// All that a session holds.
#[derive(Clone)]
pub struct Saved {
    pub world: Snapshot,
    pub heritage: Heritage,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    pub speed: f64,
    pub theme: String,
}

/// Where a run's cells come from.
pub enum Opening {
    New { seed: u64 },
    Resume(Box<Saved>),
    Pattern { universe: Universe, caption: Option<String>, seed: u64 },
}

impl Saved {
    pub fn generation(&self) -> u64 {
        self.world.universe.generation()
    }
}

/// A generation in numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Census {
    pub generation: u64,
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
    /// Launches so far.
    pub launches: u64,
}

impl Census {
    pub fn of(world: &World) -> Self {
        let (population, (births, deaths)) = (world.universe().population(), world.turnover());
        Self {
            generation: world.generation(),
            population,
            births,
            deaths,
            launches: world.launches(),
        }
    }
}

/// The part of the physics that the user has just picked on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    Rule,
    Edges,
}

impl Opening {
    /// A pattern as the display opens it: on its own grid, else on the plane, unless the user
    /// has asked for other edges.
    pub fn of(pattern: &Pattern, topology: Option<Topology>, seed: u64) -> Result<Self, String> {
        let placement = match (pattern.header.rule.grid(), topology) {
            (Some(_), topology) => Placement { topology, size: None },
            // With room to spare; the board then grows to fill the screen.
            (None, Some(Topology::Finite(_))) => {
                Placement { topology, size: Some(pattern.bounds.grown(8).size()) }
            }
            (None, _) => Placement { topology: Some(Topology::Infinite), size: None },
        };
        Ok(Self::Pattern { universe: pattern.place(placement)?, caption: pattern.caption(), seed })
    }

    pub fn caption(&self) -> Option<String> {
        if let Self::Pattern { caption, .. } = self { caption.clone() } else { None }
    }

    /// The saved board in place of this, unless a `fresh` start is wanted. Then the saved board
    /// comes back second, to be kept.
    pub fn or_resume(self, saved: Option<Saved>, fresh: bool) -> (Self, Option<Saved>) {
        match saved {
            Some(saved) if !fresh => (Self::Resume(saved.into()), None),
            replaced => (self, replaced),
        }
    }
}

pub struct Simulation {
    pub world: World,
    pub drifted: f64,
    heritage: Heritage,
    /// A board that was cut or replaced, until the host has put it somewhere safe.
    replaced: Option<Saved>,
}

impl Simulation {
    pub fn open(opening: Opening, setup: &Setup, screenful: Size) -> Self {
        let (settings, cell_size) = (&setup.settings, setup.theme().cell_size);
        let (policy, configured) = (settings.gliders.clone(), settings.physics.clone());
        let new = |world: World, own| {
            let heritage = Heritage { own, configured: configured.clone(), cell_size };
            Self { world, drifted: 0.0, heritage, replaced: None }
        };
        let mut simulation = match opening {
            Opening::New { seed } => {
                let own = setup.overrides.applied_to(&configured);
                new(World::new(&own, screenful, settings.start, seed, policy), own)
            }
            Opening::Pattern { universe, seed, .. } => {
                let world = World::exhibiting(universe, seed, policy);
                let own = world.physics();
                new(world, own)
            }
            Opening::Resume(saved) => {
                let Saved { world, heritage, drifted, .. } = *saved;
                Self { world: World::resume(world, policy), drifted, heritage, replaced: None }
            }
        };
        simulation.world.expect_screen(screenful);
        simulation.configure(setup, None);
        simulation
    }

    /// Takes up other cells, on the same screens.
    pub fn reopen(&mut self, opening: Opening, setup: &Setup, panes: &Panes) {
        let opened = Self::open(opening, setup, panes.screenful(setup.theme().cell_size));
        *self = Self { drifted: self.drifted, replaced: self.replaced.take(), ..opened };
        self.fit(setup, panes);
    }

    /// Notes that the board is about to be replaced, so that the host keeps it.
    pub fn retire(&mut self, setup: &Setup) {
        if self.replaced.is_none() && self.census().population > 0 {
            self.replaced = Some(self.save(setup));
        }
    }

    pub fn start_over(&mut self, start: Start) {
        self.world = self.world.successor(start);
    }

    pub fn step(&mut self) -> Outcome {
        self.world.step()
    }

    pub fn generation(&self) -> u64 {
        self.world.generation()
    }

    pub fn census(&self) -> Census {
        Census::of(&self.world)
    }

    /// Roughly the bytes that [`Self::save`] takes.
    pub fn bulk(&self) -> usize {
        self.world.weight() * 5 / 8
    }

    /// Brings an earlier save of the same world, under the same settings, up to date.
    pub fn update(&self, saved: &mut Saved) {
        self.world.update(&mut saved.world);
    }

    /// Follows new settings. What was `picked` overrules the board even if the config had it
    /// already. Returns whether the ground changed under the cells.
    pub fn configure(&mut self, setup: &Setup, picked: Option<Picked>) -> bool {
        self.world.set_policy(setup.settings.gliders.clone());
        let mut heritage = self.heritage.clone();
        let (own, before, now) = (&mut heritage.own, &heritage.configured, &setup.settings.physics);
        let obeys = |part, changed: bool| picked == Some(part) || changed && !setup.provisional;
        if obeys(Picked::Rule, now.rule != before.rule) {
            own.rule = now.rule.clone();
        }
        if obeys(Picked::Edges, now.topology != before.topology) {
            *own = Physics { rule: own.rule.on_grid(now.rule.grid()), topology: now.topology };
        }
        if !setup.provisional {
            heritage.configured = now.clone();
        }
        let ground = self.world.universe().grid();
        let (wanted, running) = (setup.overrides.applied_to(&heritage.own), self.world.physics());
        if wanted.rule != running.rule || wanted.rule.grid().is_none() && wanted != running {
            let before = self.save(setup);
            if !self.world.set_physics(&wanted) {
                self.replaced.get_or_insert(before);
            }
        }
        self.heritage = heritage;
        ground != self.world.universe().grid()
    }

    pub fn cell_size(&self) -> f64 {
        self.heritage.cell_size
    }

    /// Makes the board cover the panes. Returns whether that took laying it out anew, for a
    /// new size of cell.
    pub fn fit(&mut self, setup: &Setup, panes: &Panes) -> bool {
        let (cell_size, mut rescaled) = (setup.theme().cell_size, false);
        if cell_size != self.cell_size()
            && (!setup.provisional || setup.overrides.cell_size.is_some())
        {
            let before = self.save(setup);
            self.heritage.cell_size = cell_size;
            rescaled = self.world.rescale(panes.screenful(cell_size));
            if rescaled {
                self.replaced.get_or_insert(before);
            }
        }
        self.world.cover(panes.screenful(self.cell_size()));
        let parts = (0..panes.len()).map(|pane| panes.part(pane, self.cell_size()));
        self.world.tend_only(parts.collect());
        rescaled
    }

    pub fn take_replaced(&mut self) -> Option<Saved> {
        self.replaced.take()
    }

    pub fn save(&self, setup: &Setup) -> Saved {
        Saved {
            world: self.world.snapshot(),
            heritage: self.heritage.clone(),
            drifted: self.drifted,
            speed: setup.speed(),
            theme: setup.theme().name.clone(),
        }
    }
}
