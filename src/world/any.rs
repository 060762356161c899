//! [`World`], the enum of all kinds of world: flat (2D), volume (3D) and Lenia. It dereferences to
//! [`AnyWorld`], which has most of its methods.

use std::ops::{Deref, DerefMut};

use super::content::Content;
use super::flat::{self, FlatSnapshot, FlatWorld};
use super::interface::{AnyWorld, Provenance};
use super::lenia::{self, LeniaSnapshot, LeniaWorld};
use super::policy::{LaunchPolicy, Start};
use super::settings::{BoardSettings, Room};
use super::volume::{self, VolumeSnapshot, VolumeWorld};
use crate::automata::engine::Universe;
use crate::automata::{AnyRule, Capabilities};

use crate::base::geometry::{Size, Topology};
use crate::formats::pattern_file::PatternFile;

/// The longest period that [`World::is_settled`] finds.
const LONGEST_PERIOD: usize = 60;
/// The size in bytes of the largest world that [`World::is_settled`] copies and runs ahead.
const LARGEST_TRIAL: usize = 2 << 20;

pub enum World {
    Flat(Box<FlatWorld>),
    Volume(Box<VolumeWorld>),
    Lenia(Box<LeniaWorld>),
}

/// The saved state of a world, from which it resumes exactly as it would have continued.
#[derive(Clone)]
pub enum Snapshot {
    Flat(Box<FlatSnapshot>),
    Volume(Box<VolumeSnapshot>),
    Lenia(Box<LeniaSnapshot>),
}

impl Deref for World {
    type Target = dyn AnyWorld;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Flat(world) => &**world,
            Self::Volume(world) => &**world,
            Self::Lenia(world) => &**world,
        }
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Flat(world) => &mut **world,
            Self::Volume(world) => &mut **world,
            Self::Lenia(world) => &mut **world,
        }
    }
}

impl World {
    pub fn new(settings: &BoardSettings, room: Room, seed: u64, policy: LaunchPolicy) -> Self {
        match &settings.rule {
            AnyRule::Flat(rule) => Self::Flat(flat::create(rule, settings, room, seed, policy)),
            AnyRule::Volume(rule) => {
                Self::Volume(volume::create(*rule, settings, room, seed, policy))
            }
            AnyRule::Lenia(rule) => {
                let edges = settings.finite_edges();
                let start = &policy.start.clone();
                Self::Lenia(LeniaWorld::new(rule, edges, room, start, seed, policy).into())
            }
        }
    }

    pub fn resume(snapshot: Snapshot, screenful: Size, policy: LaunchPolicy) -> Self {
        match snapshot {
            Snapshot::Flat(it) => Self::Flat(FlatWorld::resume(*it, screenful, policy).into()),
            Snapshot::Volume(it) => Self::Volume(VolumeWorld::resume(*it, policy).into()),
            Snapshot::Lenia(it) => Self::Lenia(LeniaWorld::resume(*it, screenful, policy).into()),
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        match self {
            Self::Flat(world) => Snapshot::Flat(world.snapshot().into()),
            Self::Volume(world) => Snapshot::Volume(world.now.clone().into()),
            Self::Lenia(world) => Snapshot::Lenia(world.now.clone().into()),
        }
    }

    /// A new world under the same rule, with a seed of its own.
    pub fn successor(&self, start: &Start) -> Self {
        match self {
            Self::Flat(world) => Self::Flat(world.successor(start).into()),
            Self::Volume(world) => Self::Volume(world.successor(start).into()),
            Self::Lenia(world) => Self::Lenia(world.successor(start).into()),
        }
    }

    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Flat(world) => Content::Flat { universe: &world.universe, focus: world.focus() },
            Self::Volume(world) => Content::Volume(&world.now),
            Self::Lenia(world) => Content::Lenia(world.board()),
        }
    }

    /// Brings an earlier snapshot of this same world up to date. A finite flat board does so
    /// without allocating.
    pub fn update(&self, snapshot: &mut Snapshot) {
        if let (Self::Flat(world), Snapshot::Flat(snapshot)) = (self, &mut *snapshot) {
            world.update(snapshot);
        } else {
            *snapshot = self.snapshot();
        }
    }

    /// A copy converted from the `old` settings, which are this world's, to `new`. It may lose
    /// cells.
    pub fn copy_under(&self, old: &BoardSettings, new: &BoardSettings, room: Room) -> Self {
        let policy = self.policy().clone();
        if !self.rule().is_same_kind(&new.rule) {
            return Self::new(new, room, self.seed(), policy);
        }
        let mut copy = Self::resume(self.snapshot(), room.screenful, policy);
        copy.apply_settings(old, new, room);
        copy
    }

    /// Whether nothing is left but still lifes, oscillators and ships, so that the population
    /// repeats.
    pub fn is_settled(&self) -> bool {
        if self.capabilities().is_continuous {
            // Lenia's mass never repeats exactly, but it soon settles, so count it as settled.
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

    /// The cells of a flat world, or `None` for a volume or Lenia.
    pub fn universe(&self) -> Option<&Universe> {
        self.content().universe()
    }

    pub fn capabilities(&self) -> &'static Capabilities {
        self.content().capabilities()
    }

    pub fn rule(&self) -> AnyRule {
        self.content().rule()
    }

    /// The cells as the text of a pattern file, and that file's extension.
    pub fn to_file(&self) -> (String, &'static str) {
        self.content().to_file()
    }
}

impl Snapshot {
    /// A world that holds a pattern which the user has opened. `topology` overrides its edges.
    pub fn of_pattern(
        file: &PatternFile,
        topology: Option<Topology>,
        seed: u64,
    ) -> Result<Self, String> {
        Ok(match file {
            PatternFile::Flat(it) => Self::Flat(FlatSnapshot::open(it, topology, seed)?.into()),
            PatternFile::Volume(it, _) => Self::Volume(VolumeSnapshot::open(it, seed)?.into()),
            PatternFile::Lenia(it) => Self::Lenia(LeniaSnapshot::open(it, topology, seed)?.into()),
        })
    }

    pub fn content(&self) -> Content<'_> {
        match self {
            Self::Flat(snapshot) => Content::Flat { universe: &snapshot.universe, focus: None },
            Self::Volume(snapshot) => Content::Volume(snapshot),
            Self::Lenia(snapshot) => Content::Lenia(&snapshot.shown),
        }
    }

    fn provenance(&self) -> Provenance {
        match self {
            Self::Flat(snapshot) => snapshot.provenance,
            Self::Volume(snapshot) => snapshot.state.provenance,
            Self::Lenia(snapshot) => snapshot.state.provenance,
        }
    }

    pub fn seed(&self) -> u64 {
        self.provenance().seed()
    }

    pub fn is_drawn_on(&self) -> bool {
        self.provenance().is_drawn_on
    }

    pub fn is_pattern(&self) -> bool {
        self.provenance().is_pattern
    }
}

/// Checks that a start pattern is of the rule's kind, and fits on a board with these settings.
pub fn check_start(
    file: &PatternFile,
    rule: &AnyRule,
    topology: Topology,
    volume_size: u32,
) -> Result<(), String> {
    match (file, rule) {
        (PatternFile::Flat(it), AnyRule::Flat(rule)) => flat::check_start(it, rule, topology),
        (PatternFile::Volume(it, _), AnyRule::Volume(_)) => volume::check_start(it, volume_size),
        (PatternFile::Lenia(it), AnyRule::Lenia(rule)) => lenia::check_start(it, rule),
        (PatternFile::Flat(_) | PatternFile::Volume(..) | PatternFile::Lenia(_), _) => {
            file.check_kind(rule)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_pattern_must_be_of_the_rules_kind_and_fit_its_board() {
        let check = |text: &str, rule: &str| {
            let file = PatternFile::read(text, None).unwrap();
            check_start(&file, &rule.parse().unwrap(), Topology::TORUS, 8).err().unwrap_or_default()
        };
        let row = |cells: u32| format!("3D version=1 size=20\nx={cells} y=1 z=1\n{cells}o!");
        assert_eq!(check("9o!", "B3/S23:T9,9"), "");
        assert_eq!(
            check("10o!", "B3/S23:T9,9"),
            "the pattern is 10x1, which does not fit on a 9x9 board"
        );
        assert_eq!(check(&row(8), "4555"), "");
        assert_eq!(check(&row(9), "4555"), "the pattern is larger than volume_size = 8");
        assert_eq!(check("3o!", "4555"), "this pattern is flat, and 3D4,5/5 is a 3D rule");
    }
}
