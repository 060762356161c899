//! The showcase: the built-in patterns, one after another.

use rand::seq::SliceRandom;

use crate::formats::pattern::{CLASSICS, Pattern, Placement};
use crate::world::flat::FlatWorld;
use crate::world::policy::LaunchPolicy;
use crate::world::random;

pub struct Tour {
    pub world: FlatWorld,
    pub caption: Option<String>,
    order: Vec<usize>,
    /// Seconds with the current pattern.
    pub stayed: f64,
}

impl Tour {
    pub fn new(seed: u64) -> Self {
        let mut order: Vec<usize> = (0..CLASSICS.len()).collect();
        order.shuffle(&mut random::rng(seed, 0));
        Self::starting(order)
    }

    fn starting(order: Vec<usize>) -> Self {
        let pattern = Pattern::read(CLASSICS[order[0]].1, None).expect("the classics are tested");
        let universe = pattern.place(Placement::default()).expect("the classics are small");
        let world = FlatWorld::exhibiting(
            universe,
            0,
            LaunchPolicy { enabled: false, ..LaunchPolicy::default() },
        );
        Self { world, caption: pattern.caption(), order, stayed: 0.0 }
    }

    pub fn move_on(&mut self) {
        self.order.rotate_left(1);
        *self = Self::starting(std::mem::take(&mut self.order));
    }

    /// A still life has said all that it has to say much sooner than a gun.
    pub fn is_over(&self, allowed: f64) -> bool {
        self.stayed >= allowed || self.stayed >= allowed / 4.0 && self.world.turnover() == (0, 0)
    }
}
