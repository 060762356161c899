//! The showcase: the built-in patterns, one after another.

use rand::seq::SliceRandom;

use crate::launcher::{self, Policy};
use crate::pattern::{CLASSICS, Pattern, Placement};
use crate::world::World;

pub struct Tour {
    pub world: World,
    pub caption: Option<String>,
    order: Vec<usize>,
    /// Seconds with the current pattern.
    pub stayed: f64,
}

impl Tour {
    pub fn new(seed: u64) -> Self {
        let mut order: Vec<usize> = (0..CLASSICS.len()).collect();
        order.shuffle(&mut launcher::dice(seed, 0));
        Self::starting(order)
    }

    fn starting(order: Vec<usize>) -> Self {
        let pattern = Pattern::read(CLASSICS[order[0]].1, None).expect("the classics are tested");
        let universe = pattern.place(Placement::default()).expect("the classics are small");
        let world = World::exhibiting(universe, 0, Policy { enabled: false, ..Policy::default() });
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
