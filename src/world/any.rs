//! One interface to every kind of world. Only this file and `content.rs` ask which kind a world is.

use super::content::Content;
use super::flat::{FlatSnapshot, FlatWorld, Physics};
use super::lenia::{self, LeniaSnapshot, LeniaWorld};
use super::policy::{LaunchPolicy, Start};
use super::settings::{BoardSettings, Room};
use super::step::{Outcome, Stats};
use super::volume::{VolumeSnapshot, VolumeWorld};
use crate::automata::AnyRule;
use crate::automata::volume::Volume;
use crate::base::extent::{Extent, Sides};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::pattern::Placement;
use crate::formats::pattern_file::PatternFile;

/// The longest period that [`World::is_settled`] finds.
const LONGEST_PERIOD: usize = 60;
/// The most bytes of a world that it runs ahead.
const LARGEST_TRIAL: usize = 2 << 20;

pub enum World {
    Flat(Box<FlatWorld>),
    Volume(Box<VolumeWorld>),
    Lenia(Box<LeniaWorld>),
}

/// All of a world that must be saved for it to go on exactly as it would have.
#[derive(Clone)]
pub enum Snapshot {
    Flat(Box<FlatSnapshot>),
    Volume(Box<VolumeSnapshot>),
    Lenia(Box<LeniaSnapshot>),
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
                let extent = room.extent().unwrap_or(Extent([settings.volume_size; 3]));
                let volume = Volume::new(extent, settings.finite_edges(), *rule);
                Self::Volume(VolumeWorld::new(volume, start, seed, policy).into())
            }
            AnyRule::Lenia(rule) => {
                let edges = settings.finite_edges();
                let screenful = room.screenful;
                // A size that is too large is refused by `grow`.
                let size =
                    room.sides.and_then(|it| it.flat().and_then(limits::shown_lenia_board).ok());
                let layout = lenia::BoardSpec { rule, edges, screenful, size };
                Self::Lenia(LeniaWorld::new(layout, start, seed, policy).into())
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
            Snapshot::Lenia(snapshot) => {
                Self::Lenia(LeniaWorld::resume(*snapshot, screenful, policy).into())
            }
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Flat(world) => Snapshot::Flat(world.snapshot().into()),
            Self::Volume(world) => Snapshot::Volume(world.snapshot().clone().into()),
            Self::Lenia(world) => Snapshot::Lenia(world.snapshot().clone().into()),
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
            Self::Lenia(world) => {
                Self::Lenia(world.successor(&world.board().rule, world.board().edges, start).into())
            }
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
                world.convert(*rule, new.finite_edges(), room.extent().or(cube), start);
            }
            (Self::Lenia(world), AnyRule::Lenia(rule)) => world.convert(rule, new.finite_edges()),
            _ => return Self::new(new, room, self.seed(), self.policy().clone()),
        }
        copy
    }

    pub fn step(&mut self) -> Outcome {
        match self {
            Self::Flat(world) => world.step(),
            Self::Volume(world) => world.step(),
            Self::Lenia(world) => world.step(),
        }
    }

    pub fn generation(&self) -> u64 {
        self.content().generation()
    }

    pub fn stats(&self) -> Stats {
        match self {
            Self::Flat(world) => world.stats(),
            Self::Volume(world) => world.stats(),
            Self::Lenia(world) => world.stats(),
        }
    }

    /// The share of cells that differ from a few generations ago.
    pub fn activity(&self) -> f64 {
        match self {
            Self::Flat(world) => world.activity(),
            Self::Volume(world) => world.activity(),
            Self::Lenia(world) => world.activity(),
        }
    }

    /// Whether nothing is left but still lifes, oscillators and ships: its population repeats.
    pub fn is_settled(&self) -> bool {
        if let Self::Lenia(_) = self {
            // Its mass never repeats exactly, but it soon is a few creatures, foam, or nothing.
            return true;
        }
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
            Self::Lenia(_) => None,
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
            Self::Lenia(world) => Content::Lenia(world.board()),
        }
    }

    /// For what only Life and its like have, such as a census.
    pub fn flat(&self) -> Option<&FlatWorld> {
        if let Self::Flat(world) = self { Some(world) } else { None }
    }

    pub fn flat_mut(&mut self) -> Option<&mut FlatWorld> {
        if let Self::Flat(world) = self { Some(world) } else { None }
    }

    /// The cells and states that the pencil, or the eraser, leaves round the origin.
    pub fn dab(&self, is_erasing: bool) -> Vec<(Point, u8)> {
        match self {
            Self::Lenia(world) => world.dab(is_erasing),
            _ => vec![(Point::ORIGIN, u8::from(!is_erasing))],
        }
    }

    /// Sets cells for the user, unless it is a volume. On a torus any of their images names them.
    pub fn paint(&mut self, cells: impl Iterator<Item = (Point, u8)>) {
        match self {
            Self::Flat(world) => world.paint(cells),
            Self::Volume(_) => {}
            Self::Lenia(world) => world.paint(cells),
        }
    }

    /// Whether launches are held off, because the user has drawn on it or cleared it.
    pub fn is_drawn_on(&self) -> bool {
        match self {
            Self::Flat(world) => world.is_drawn_on(),
            Self::Volume(_) => false,
            Self::Lenia(world) => world.snapshot().state.is_drawn_on,
        }
    }

    pub fn resume_launches(&mut self) {
        match self {
            Self::Flat(world) => world.resume_launches(),
            Self::Volume(_) => {}
            Self::Lenia(world) => world.resume_launches(),
        }
    }

    /// Suits it to screens that hold `screenful`, of which they show these `parts`.
    pub fn fit(&mut self, screenful: Size, parts: Vec<Rect>) {
        match self {
            Self::Flat(world) => {
                world.cover(screenful);
                world.set_shown_parts(parts);
            }
            Self::Volume(_) => {}
            // The view scales it to any screen.
            Self::Lenia(world) => world.screenful = screenful,
        }
    }

    /// Grows a board to these sides. Returns whether it is a volume with others, which only a copy
    /// can take.
    pub fn grow(&mut self, sides: Sides) -> Result<bool, String> {
        match self {
            Self::Flat(world) => world.cover(sides.flat()?),
            Self::Volume(world) => return Ok(world.volume().extent() != sides.extent()?),
            Self::Lenia(world) => world.cover(limits::shown_lenia_board(
                sides.flat()?.covering(world.board().values.size()),
            )?),
        }
        Ok(false)
    }

    pub fn rule(&self) -> AnyRule {
        self.content().rule()
    }

    pub fn topology(&self) -> Topology {
        match self {
            Self::Flat(world) => world.universe().topology(),
            Self::Volume(world) => Topology::Finite(world.volume().edges),
            Self::Lenia(world) => Topology::Finite(world.board().edges),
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
            Self::Lenia(world) => world.snapshot().state.is_pattern,
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Flat(world) => world.seed(),
            Self::Volume(world) => world.snapshot().state.seed.cast_unsigned(),
            Self::Lenia(world) => world.snapshot().state.seed.cast_unsigned(),
        }
    }

    pub fn policy(&self) -> &LaunchPolicy {
        match self {
            Self::Flat(world) => world.policy(),
            Self::Volume(world) => &world.policy,
            Self::Lenia(world) => &world.policy,
        }
    }

    pub fn set_policy(&mut self, policy: LaunchPolicy) {
        match self {
            Self::Flat(world) => world.set_policy(policy),
            Self::Volume(world) => world.policy = policy,
            Self::Lenia(world) => world.policy = policy,
        }
    }

    /// Roughly how many cells a step has to go through.
    pub fn weight(&self) -> usize {
        match self {
            Self::Flat(world) => world.weight(),
            // A volume's launches cost far more than its cells.
            Self::Volume(world) => 100 * world.volume().extent().cells().max(1 << 16),
            Self::Lenia(world) => {
                let reach = world.board().rule.radius.max(16) as usize;
                world.board().values.size().area().max(1 << 14).saturating_mul(reach * reach)
            }
        }
    }

    /// Roughly the bytes of a snapshot.
    pub fn bulk(&self) -> usize {
        match self {
            Self::Flat(world) => world.weight() * 5 / 8,
            Self::Volume(world) => 6 * size_of_val(world.volume().words()),
            Self::Lenia(world) => 3 * size_of_val(world.board().values.cells()),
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
            PatternFile::Lenia(pattern) => {
                let usual = lenia::board_size(&pattern.rule, Size::new(16, 9));
                let size =
                    pattern.rule.grid.map_or(usual.covering(pattern.roomy_size()), |it| it.size);
                let size = Some(limits::shown_lenia_board(size)?);
                let board = pattern.place(Placement { topology, size })?;
                return Ok(Self::Lenia(LeniaSnapshot::of_pattern(board, seed).into()));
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
        Ok(Self::Flat(FlatSnapshot::of_pattern(pattern.place_to_run(placement)?, seed).into()))
    }

    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Flat(snapshot) => Content::Flat { universe: &snapshot.universe, focus: None },
            Self::Volume(snapshot) => Content::Volume(snapshot),
            Self::Lenia(snapshot) => Content::Lenia(snapshot.shown()),
        }
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Flat(snapshot) => snapshot.seed,
            Self::Volume(snapshot) => snapshot.state.seed.cast_unsigned(),
            Self::Lenia(snapshot) => snapshot.state.seed.cast_unsigned(),
        }
    }

    /// Whether launches are held off, because the user has drawn on it or cleared it.
    pub fn is_drawn_on(&self) -> bool {
        match self {
            Self::Flat(snapshot) => snapshot.is_drawn_on,
            Self::Volume(_) => false,
            Self::Lenia(snapshot) => snapshot.state.is_drawn_on,
        }
    }

    pub fn is_pattern(&self) -> bool {
        match self {
            Self::Flat(snapshot) => snapshot.is_pattern,
            Self::Volume(snapshot) => snapshot.state.is_pattern,
            Self::Lenia(snapshot) => snapshot.state.is_pattern,
        }
    }
}
