//! A flat world and perhaps a volume, of which one runs, and whose word decides its rule: the
//! board's, the config's or a flag's.

mod source;

pub use source::{BoardSource, RuleSource, Saved};

use crate::app::settings::Setup;
use crate::automata::engine::Cells;
use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::Extent;
use crate::base::geometry::{Edges, Size, Topology};
use crate::formats::pattern::rle;
use crate::formats::volume::rle3;
use crate::render::panes::Panes;
use crate::world::flat::{FlatWorld, Outcome, Physics};
use crate::world::policy::Start;
use crate::world::volume::VolumeWorld;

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
    pub fn of(world: &FlatWorld) -> Self {
        let (population, (births, deaths)) = (world.universe().population(), world.turnover());
        Self {
            generation: world.generation(),
            population,
            births,
            deaths,
            launches: world.launches(),
        }
    }

    fn of_volume(world: &VolumeWorld) -> Self {
        let (population, (births, deaths)) = (world.volume.population(), world.turnover());
        Self {
            generation: world.volume.generation,
            population,
            births,
            deaths,
            launches: world.upkeep.launches,
        }
    }
}

/// The part of the physics that the user has just picked on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picked {
    Rule,
    Edges,
}

pub struct Simulation {
    pub world: FlatWorld,
    volume: Option<VolumeWorld>,
    /// Whether it is the volume that runs.
    is_3d: bool,
    pub drifted: f64,
    heritage: RuleSource,
    /// A board that was cut or replaced, until the host has put it somewhere safe.
    replaced: Option<Saved>,
}

impl Simulation {
    pub fn open(source: BoardSource, setup: &Setup, screenful: Size) -> Self {
        let mut simulation = Self::unconfigured(source, setup, screenful);
        simulation.world.expect_screen(screenful);
        simulation.configure(setup, None);
        simulation
    }

    fn unconfigured(source: BoardSource, setup: &Setup, screenful: Size) -> Self {
        let (settings, cell_size) = (&setup.settings, setup.theme().cell_size);
        let (policy, configured) = (settings.gliders.clone(), settings.physics.clone());
        let new = |world: FlatWorld, own| {
            let heritage = RuleSource {
                own,
                configured: configured.clone(),
                configured_volume_size: settings.volume_size,
                cell_size,
            };
            Self { world, volume: None, is_3d: false, drifted: 0.0, heritage, replaced: None }
        };
        match source {
            BoardSource::New { seed } => {
                let own = setup.overrides.applied_to(&configured);
                new(FlatWorld::new(&own, screenful, settings.start, seed, policy), own)
            }
            BoardSource::Pattern { universe, seed, .. } => {
                let world = FlatWorld::exhibiting(universe, seed, policy);
                let own = world.physics();
                new(world, own)
            }
            BoardSource::Volume { volume, seed } => {
                let mut simulation =
                    Self::unconfigured(BoardSource::New { seed }, setup, screenful);
                simulation.heritage.own.volume = Some(volume.rule);
                Self {
                    volume: Some(VolumeWorld::new(*volume, Start::Empty, true, seed)),
                    ..simulation
                }
            }
            BoardSource::Resume(saved) => {
                let Saved { world, volume, heritage, drifted, .. } = *saved;
                Self {
                    world: FlatWorld::resume(world, policy),
                    volume,
                    is_3d: false,
                    drifted,
                    heritage,
                    replaced: None,
                }
            }
            BoardSource::Replacing(new, old) => {
                let mut new = Self::unconfigured(*new, setup, screenful);
                match new.heritage.own.volume {
                    None => new.volume = old.volume,
                    volume => {
                        new.heritage.own = Physics { volume, ..old.heritage.own };
                        (new.world, new.heritage.cell_size) =
                            (FlatWorld::resume(old.world, policy), old.heritage.cell_size);
                    }
                }
                new
            }
        }
    }

    /// Takes up other cells, on the same screens.
    pub fn reopen(&mut self, source: BoardSource, setup: &Setup, panes: &Panes) {
        let opened = Self::open(source, setup, panes.screenful(setup.theme().cell_size));
        *self = Self {
            drifted: self.drifted,
            replaced: self.replaced.take().or(opened.replaced),
            ..opened
        };
        self.fit(setup, panes);
    }

    /// The volume, if it is that which runs.
    pub fn deep(&self) -> Option<&VolumeWorld> {
        self.volume.as_ref().filter(|_| self.is_3d)
    }

    /// What runs, as far as a picture of other cells could not ease into it.
    pub fn ground(&self) -> impl PartialEq + use<> {
        self.deep()
            .map(|world| (world.volume.extent(), world.upkeep.seed))
            .ok_or(self.world.universe().grid())
    }

    /// Follows new settings. What was `picked` overrules the board even if the config had it
    /// already. Returns whether the ground changed under the cells.
    pub fn configure(&mut self, setup: &Setup, picked: Option<Picked>) -> bool {
        self.world.set_policy(setup.settings.gliders.clone());
        let (mut heritage, ground) = (self.heritage.clone(), self.ground());
        let (own, before, now) = (&mut heritage.own, &heritage.configured, &setup.settings.physics);
        let obeys = |part, changed: bool| picked == Some(part) || changed && !setup.provisional;
        if obeys(Picked::Rule, (&now.rule, now.volume) != (&before.rule, before.volume)) {
            own.volume = now.volume;
            if now.volume.is_none() {
                own.rule = now.rule.clone();
            }
        }
        let has_new_edges = obeys(Picked::Edges, now.topology != before.topology);
        if has_new_edges {
            (own.rule, own.topology) = (own.rule.on_grid(now.rule.grid()), now.topology);
        }
        let (mut wanted, running) =
            (setup.overrides.applied_to(&heritage.own), self.world.physics());
        let volume_rule = wanted.volume.take();
        if wanted.rule != running.rule || wanted.rule.grid().is_none() && wanted != running {
            let before = self.save(setup);
            if !self.world.set_physics(&wanted) {
                self.replaced.get_or_insert(before);
            }
        }
        self.is_3d = volume_rule.is_some();
        if let Some(rule) = volume_rule {
            self.configure_volume(setup, rule, has_new_edges);
        }
        if !setup.provisional {
            heritage.configured = now.clone();
            if self.is_3d {
                heritage.configured_volume_size = setup.settings.volume_size;
            }
        }
        self.heritage = heritage;
        ground != self.ground()
    }

    fn configure_volume(&mut self, setup: &Setup, rule: VolumeRule, has_new_edges: bool) {
        let (settings, flags) = (&setup.settings, &setup.overrides);
        let edges = match flags.topology.unwrap_or(settings.physics.topology) {
            Topology::Finite(edges) => edges,
            Topology::Infinite => Edges::Wrap,
        };
        let cube = Extent([settings.volume_size; 3]);
        let is_resized =
            settings.volume_size != self.heritage.configured_volume_size && !setup.provisional;
        let mut world = match &self.volume {
            None => VolumeWorld::new(
                Volume::new(flags.extent.unwrap_or(cube), edges, rule),
                settings.start,
                false,
                self.world.seed(),
            ),
            // What one rule has made is seldom anything under another.
            Some(world) if world.volume.rule != rule && !world.upkeep.exhibit => {
                world.successor(rule, settings.start)
            }
            Some(world) => {
                let own = world.volume.extent();
                let extent = flags.extent.unwrap_or(if is_resized && !world.upkeep.exhibit {
                    cube
                } else {
                    own
                });
                if extent == own { world.clone() } else { world.resized(extent) }
            }
        };
        if self
            .volume
            .as_ref()
            .is_some_and(|old| old.volume.population() != world.volume.population())
        {
            self.retire(setup);
        }
        if has_new_edges || flags.topology.is_some() || !(world.upkeep.exhibit || setup.provisional)
        {
            world.volume.edges = edges;
        }
        world.volume.rule = rule;
        self.volume = Some(world);
    }

    /// A setting that the user has chosen, and that does not apply to what runs.
    pub fn objection(&self, setup: &Setup) -> Option<&'static str> {
        let (settings, flags) = (&setup.settings, &setup.overrides);
        let objections = [
            (
                flags.topology.unwrap_or(settings.physics.topology) == Topology::Infinite,
                "a volume cannot be infinite, so its edges wrap",
            ),
            (flags.cell_size.is_some(), "a volume has no cell size; `volume_size` sets its side"),
            (settings.tower, "the tower is a view of flat boards, so the volume is shown as it is"),
            (
                settings.gliders.rain > 0.0,
                "no ships rain in a volume; what is launched there is rehearsed",
            ),
        ];
        objections.into_iter().find(|it| it.0 && self.is_3d).map(|it| it.1)
    }

    pub fn cell_size(&self) -> f64 {
        self.heritage.cell_size
    }

    /// Makes the flat board cover the panes, unless it is waiting. Returns whether that took
    /// laying it out anew, for a new size of cell.
    pub fn fit(&mut self, setup: &Setup, panes: &Panes) -> bool {
        let (cell_size, mut rescaled) = (setup.theme().cell_size, false);
        if self.is_3d {
            return false;
        }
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

    pub fn start_over(&mut self, start: Start) {
        match self.deep() {
            Some(world) => self.volume = Some(world.successor(world.volume.rule, start)),
            None => self.world = self.world.successor(start),
        }
    }

    pub fn step(&mut self) -> Outcome {
        match &mut self.volume {
            Some(world) if self.is_3d => world.step(self.world.policy()),
            _ => self.world.step(),
        }
    }

    pub fn generation(&self) -> u64 {
        self.deep().map_or(self.world.generation(), |world| world.volume.generation)
    }

    pub fn census(&self) -> Census {
        self.deep().map_or_else(|| Census::of(&self.world), Census::of_volume)
    }

    pub fn activity(&self) -> f64 {
        self.deep().map_or_else(|| self.world.activity(), VolumeWorld::activity)
    }

    /// The cells that run, and the extension for a file of them.
    pub fn to_file(&self) -> (String, &'static str) {
        match self.deep() {
            Some(world) => (rle3::write(&world.volume), "rle3"),
            None => (rle::write(self.world.universe()), "rle"),
        }
    }

    /// Roughly the bytes that [`Self::save`] takes.
    pub fn bulk(&self) -> usize {
        self.world.weight() * 5 / 8
            + self.volume.as_ref().map_or(0, |it| 6 * size_of_val(it.volume.words()))
    }

    /// Notes that the board is about to be replaced, so that the host keeps it.
    pub fn retire(&mut self, setup: &Setup) {
        if self.replaced.is_none() && self.census().population > 0 {
            self.replaced = Some(self.save(setup));
        }
    }

    pub fn replaced(&self) -> Option<&Saved> {
        self.replaced.as_ref()
    }

    pub fn take_replaced(&mut self) -> Option<Saved> {
        self.replaced.take()
    }

    pub fn save(&self, setup: &Setup) -> Saved {
        Saved {
            world: self.world.snapshot(),
            volume: self.volume.clone(),
            heritage: self.heritage.clone(),
            drifted: self.drifted,
            speed: setup.speed(self.is_3d),
            theme: setup.theme().name.clone(),
        }
    }

    /// Brings an earlier save of the same world, under the same settings, up to date.
    pub fn update(&self, saved: &mut Saved) {
        match self.deep() {
            Some(world) => saved.volume = Some(world.clone()),
            None => self.world.update(&mut saved.world),
        }
    }
}
