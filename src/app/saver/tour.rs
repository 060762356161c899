//! The showcase: the built-in patterns, one after another.

use rand::seq::SliceRandom;

use crate::base::geometry::Size;
use crate::formats::pattern::{CLASSICS, Pattern, Placement};
use crate::world::flat::FlatSnapshot;
use crate::world::policy::LaunchPolicy;
use crate::world::{Census, Snapshot, World, random};

pub struct Tour {
    pub world: World,
    pub caption: Option<String>,
    /// Indices of the patterns, the current one first.
    order: Vec<usize>,
    /// Seconds with the current pattern.
    pub stayed: f64,
}

fn open(index: usize) -> (World, Option<String>) {
    let pattern = Pattern::read(CLASSICS[index].1, None).expect("the classics are tested");
    let universe = pattern.place(Placement::default()).expect("the classics are small");
    let snapshot = FlatSnapshot::of_pattern(universe, 0);
    let (size, policy): (Size, _) =
        (snapshot.home.size(), LaunchPolicy { enabled: false, ..LaunchPolicy::default() });
    (World::resume(Snapshot::Flat(snapshot.into()), size, policy), pattern.caption())
}

impl Tour {
    pub fn new(seed: u64) -> Self {
        let mut order: Vec<usize> = (0..CLASSICS.len()).collect();
        order.shuffle(&mut random::rng(seed, 0));
        let (world, caption) = open(order[0]);
        Self { world, caption, order, stayed: 0.0 }
    }

    pub fn move_on(&mut self) {
        self.order.rotate_left(1);
        (self.world, self.caption) = open(self.order[0]);
        self.stayed = 0.0;
    }

    /// Still patterns get a quarter of the time.
    pub fn is_over(&self, allowed: f64) -> bool {
        let is_still = || matches!(self.world.census(), Census { births: 0, deaths: 0, .. });
        self.stayed >= allowed || self.stayed >= allowed / 4.0 && is_still()
    }
}
