//! One interface to every kind of world. Only this file asks which kind a world is.

use super::flat::{FlatSnapshot, FlatWorld, Physics};
use super::policy::{LaunchPolicy, Start};
use super::settings::{BoardSettings, Room};
use super::step::{Outcome, Stats};
use super::volume::{VolumeSnapshot, VolumeWorld};
use crate::automata::AnyRule;
use crate::automata::engine::{Cells, Run, Universe};
use crate::automata::volume::Volume;
use crate::base::extent::Extent;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::pattern::{Placement, rle};
use crate::formats::pattern_file::PatternFile;
use crate::formats::volume::rle3;

/// The longest period that [`World::is_settled`] finds.
const LONGEST_PERIOD: usize = 60;
/// The most bytes of a world that it runs ahead.
const LARGEST_TRIAL: usize = 2 << 20;

pub enum World {
    Flat(Box<FlatWorld>),
    Volume(Box<VolumeWorld>),
}

/// All of a world that must be saved for it to go on exactly as it would have.
#[derive(Clone)]
pub enum Snapshot {
    Flat(Box<FlatSnapshot>),
    Volume(Box<VolumeSnapshot>),
}

/// What there is to draw.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// `focus` is what a view should fit, or `None` for a board shown at the set cell size.
    Flat {
        universe: &'a Universe,
        focus: Option<Rect>,
    },
    Volume(&'a VolumeSnapshot),
}

impl World {
    pub fn new(settings: &BoardSettings, room: Room, seed: u64, policy: LaunchPolicy) -> Self {
        let start = &policy.start.clone();
        match &settings.rule {
            AnyRule::Flat(rule) => {
                let physics = Physics { rule: rule.clone(), topology: settings.topology };
                Self::Flat(FlatWorld::new(&physics, room.screenful, start, seed, policy).into())
            }
            AnyRule::Volume(rule) => {
                let extent = room.extent.unwrap_or(Extent([settings.volume_size; 3]));
                let volume = Volume::new(extent, settings.finite_edges(), *rule);
                Self::Volume(VolumeWorld::new(volume, start, seed, policy).into())
            }
        }
    }

    pub fn resume(snapshot: Snapshot, screenful: Size, policy: LaunchPolicy) -> Self {
        match snapshot {
            Snapshot::Flat(snapshot) => {
                let mut world = FlatWorld::resume(*snapshot, policy);
                world.expect_screen(screenful);
                Self::Flat(world.into())
            }
            Snapshot::Volume(snapshot) => {
                Self::Volume(VolumeWorld::resume(*snapshot, policy).into())
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Flat(world) => Snapshot::Flat(world.snapshot().into()),
            Self::Volume(world) => Snapshot::Volume(world.snapshot().clone().into()),
        }
    }

    /// Brings an earlier snapshot of this same world up to date, on a board without allocating.
    pub fn update(&self, snapshot: &mut Snapshot) {
        match (self, snapshot) {
            (Self::Flat(world), Snapshot::Flat(snapshot)) => world.update(snapshot),
            (_, snapshot) => *snapshot = self.snapshot(),
        }
    }

    /// A new world under the same rule, with a seed of its own.
    pub fn successor(&self, start: &Start) -> Self {
        match self {
            Self::Flat(world) => Self::Flat(world.successor(start).into()),
            Self::Volume(world) => Self::Volume(world.successor(world.volume().rule, start).into()),
        }
    }

    /// A copy under the `new` settings, which may lose cells. The world itself is under the `old`.
    pub fn copy_under(&self, old: &BoardSettings, new: &BoardSettings, room: Room) -> Self {
        let start = &self.policy().start;
        let mut copy = Self::resume(self.snapshot(), room.screenful, self.policy().clone());
        match (&mut copy, &new.rule) {
            (Self::Flat(world), AnyRule::Flat(rule)) => {
                if old.rule != new.rule || old.effective_topology() != new.effective_topology() {
                    world.set_physics(&Physics { rule: rule.clone(), topology: new.topology });
                }
                if old.cell_size != new.cell_size {
                    world.rescale(room.screenful);
                }
            }
            (Self::Volume(world), AnyRule::Volume(rule)) => {
                let is_resized = old.volume_size != new.volume_size && !self.is_pattern();
                let cube = is_resized.then_some(Extent([new.volume_size; 3]));
                world.convert(*rule, new.finite_edges(), room.extent.or(cube), start);
            }
            _ => return Self::new(new, room, self.seed(), self.policy().clone()),
        }
        copy
    }

    pub fn step(&mut self) -> Outcome {
        match self {
            Self::Flat(world) => world.step(),
            Self::Volume(world) => world.step(),
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Flat(world) => world.generation(),
            Self::Volume(world) => world.volume().generation,
        }
    }

    pub fn stats(&self) -> Stats {
        match self {
            Self::Flat(world) => world.stats(),
            Self::Volume(world) => world.stats(),
        }
    }

    /// The share of cells that differ from a few generations ago.
    pub fn activity(&self) -> f64 {
        match self {
            Self::Flat(world) => world.activity(),
            Self::Volume(world) => world.activity(),
        }
    }

    /// Whether nothing is left but still lifes, oscillators and ships: its population repeats.
    pub fn is_settled(&self) -> bool {
        if self.bulk() > LARGEST_TRIAL {
            return self.activity() == 0.0;
        }
        let policy = LaunchPolicy { enabled: false, ..self.policy().clone() };
        let mut trial = Self::resume(self.snapshot(), Size::new(1, 1), policy);
        let populations: [u64; 3 * LONGEST_PERIOD] = std::array::from_fn(|_| {
            let population = trial.stats().population;
            trial.step();
            population
        });
        (1..=LONGEST_PERIOD).any(|period| populations.starts_with(&populations[period..]))
    }

    /// From 1 down to 0 while it fades before a new start. `due` is the part of a generation that
    /// has passed since this one.
    pub fn fading(&self, due: f64) -> Option<f32> {
        match self {
            Self::Flat(world) => world.fading(due),
            Self::Volume(world) => world.fading(due),
        }
    }

    /// Whether its cells change so often that they are best watched slowly.
    pub fn is_restless(&self) -> bool {
        self.flat().is_some_and(FlatWorld::is_restless)
    }

    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Flat(world) => Content::Flat { universe: world.universe(), focus: world.focus() },
            Self::Volume(world) => Content::Volume(world.snapshot()),
        }
    }

    /// The cells, if they are of the kind that can be drawn on.
    pub fn flat(&self) -> Option<&FlatWorld> {
        if let Self::Flat(world) = self { Some(world) } else { None }
    }

    pub fn flat_mut(&mut self) -> Option<&mut FlatWorld> {
        if let Self::Flat(world) = self { Some(world) } else { None }
    }

    pub fn rule(&self) -> AnyRule {
        match self {
            Self::Flat(world) => AnyRule::Flat(world.universe().rule().clone()),
            Self::Volume(world) => AnyRule::Volume(world.volume().rule),
        }
    }

    pub fn topology(&self) -> Topology {
        match self {
            Self::Flat(world) => world.universe().topology(),
            Self::Volume(world) => Topology::Finite(world.volume().edges),
        }
    }

    /// The extent, if it has three dimensions.
    pub fn extent_3d(&self) -> Option<Extent> {
        if let Self::Volume(world) = self { Some(world.volume().extent()) } else { None }
    }

    /// Whether this is a pattern that the user opened, which gets no launches while it lives.
    pub fn is_pattern(&self) -> bool {
        match self {
            Self::Flat(world) => world.is_pattern(),
            Self::Volume(world) => world.snapshot().state.is_pattern,
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Flat(world) => world.seed(),
            Self::Volume(world) => world.snapshot().state.seed.cast_unsigned(),
        }
    }

    pub fn policy(&self) -> &LaunchPolicy {
        match self {
            Self::Flat(world) => world.policy(),
            Self::Volume(world) => &world.policy,
        }
    }

    pub fn set_policy(&mut self, policy: LaunchPolicy) {
        match self {
            Self::Flat(world) => world.set_policy(policy),
            Self::Volume(world) => world.policy = policy,
        }
    }

    /// Roughly how many cells a step has to go through.
    pub fn weight(&self) -> usize {
        match self {
            Self::Flat(world) => world.weight(),
            // A volume's launches cost far more than its cells.
            Self::Volume(world) => 100 * world.volume().extent().cells().max(1 << 16),
        }
    }

    /// Roughly the bytes of a snapshot.
    pub fn bulk(&self) -> usize {
        match self {
            Self::Flat(world) => world.weight() * 5 / 8,
            Self::Volume(world) => 6 * size_of_val(world.volume().words()),
        }
    }

    /// The cells as a pattern, and the extension for a file of it.
    pub fn to_file(&self) -> (String, &'static str) {
        self.content().to_file()
    }
}

impl Snapshot {
    /// A pattern as the display opens it: on its own grid, else on the plane, unless the user
    /// has asked for other edges.
    pub fn of_pattern(
        file: &PatternFile,
        topology: Option<Topology>,
        seed: u64,
    ) -> Result<Self, String> {
        let pattern = match file {
            PatternFile::Flat(pattern) => pattern,
            PatternFile::Volume(volume, _) => {
                limits::shown_volume(volume.extent())?;
                return Ok(Self::Volume(
                    VolumeSnapshot::of_pattern((**volume).clone(), seed).into(),
                ));
            }
        };
        let placement = match (pattern.header.rule.grid(), topology) {
            (Some(_), topology) => Placement { topology, size: None },
            // With room to spare; the board then grows to fill the screen.
            (None, Some(Topology::Finite(_))) => {
                Placement { topology, size: Some(pattern.bounds.grown(8).size()) }
            }
            (None, _) => Placement { topology: Some(Topology::Infinite), size: None },
        };
        Ok(Self::Flat(FlatSnapshot::of_pattern(pattern.place(placement)?, seed).into()))
    }

    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Flat(snapshot) => Content::Flat { universe: &snapshot.universe, focus: None },
            Self::Volume(snapshot) => Content::Volume(snapshot),
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Flat(snapshot) => snapshot.seed,
            Self::Volume(snapshot) => snapshot.state.seed.cast_unsigned(),
        }
    }

    /// Whether launches are held off, because the user has drawn on it or cleared it.
    pub fn is_drawn_on(&self) -> bool {
        matches!(self, Self::Flat(snapshot) if snapshot.is_drawn_on)
    }

    pub fn is_pattern(&self) -> bool {
        match self {
            Self::Flat(snapshot) => snapshot.is_pattern,
            Self::Volume(snapshot) => snapshot.state.is_pattern,
        }
    }
}

impl Content<'_> {
    pub fn generation(self) -> u64 {
        match self {
            Self::Flat { universe, .. } => universe.generation(),
            Self::Volume(snapshot) => snapshot.volume.generation,
        }
    }

    pub fn population(self) -> u64 {
        match self {
            Self::Flat { universe, .. } => universe.population(),
            Self::Volume(snapshot) => snapshot.volume.population(),
        }
    }

    /// Its sides, such as `320x180`, or `None` on the plane.
    pub fn sides(self) -> Option<String> {
        match self {
            Self::Flat { universe, .. } => universe.grid().map(|grid| grid.size.to_string()),
            Self::Volume(snapshot) => Some(snapshot.volume.extent().to_string()),
        }
    }

    /// Visits the cells as seen from the front.
    pub fn each_run(self, visit: &mut dyn FnMut(Run)) {
        match self {
            Self::Flat { universe, .. } => universe.each_run(visit),
            Self::Volume(snapshot) => {
                for [x, y, _] in snapshot.volume.cells() {
                    visit(Run::cell(Point::new(x.into(), y.into()), 1));
                }
            }
        }
    }

    /// The cells as a pattern, and the extension for a file of it.
    pub fn to_file(self) -> (String, &'static str) {
        match self {
            Self::Flat { universe, .. } => (rle::write(universe), "rle"),
            Self::Volume(snapshot) => (rle3::write(&snapshot.volume), "rle3"),
        }
    }
}
