//! A world, and whose word decides its rule: the board's, the config's or a flag's.

use crate::engine::Universe;
use crate::geometry::Size;
use crate::panes::Panes;
use crate::settings::Setup;
use crate::world::{Physics, Snapshot, World};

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

impl Opening {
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
        simulation.configure(setup);
        simulation
    }

    /// Follows new settings. Returns whether the ground changed under the cells.
    pub fn configure(&mut self, setup: &Setup) -> bool {
        self.world.set_policy(setup.settings.gliders.clone());
        let mut heritage = self.heritage.clone();
        if !setup.provisional {
            let (own, before, now) =
                (&mut heritage.own, &heritage.configured, &setup.settings.physics);
            if now.rule != before.rule {
                own.rule = now.rule.clone();
            }
            if now.topology != before.topology {
                *own = Physics { rule: own.rule.on_grid(now.rule.grid()), topology: now.topology };
            }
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
