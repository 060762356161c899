//! The opening of a new soup (a random board). It starts as dense noise, so it is fast-forwarded
//! out of sight until it has thinned, and then revealed from the horizon up.

use crate::world::World;

/// A soup is hidden if more than this share of its cells is alive.
const CROWDED: f64 = 0.12;
/// Fast-forwarding stops once less than this share of the cells is still changing.
const THINNED: f64 = 0.05;
/// The generations that must run before activity can be measured.
const FIRST_GENERATIONS: u64 = 6;
/// Limits on fast-forwarding: generations a second, total seconds, and cells stepped a frame.
const HURRIED_SPEED: f64 = 450.0;
const HURRY_SECONDS: f64 = 1.4;
const HURRIED_CELLS: usize = 8_000_000;
const REVEAL_SECONDS: f64 = 7.0;

#[derive(Clone, Copy)]
pub enum Opening {
    /// The soup runs fast and unseen. Holds the seconds spent so far.
    Hurrying(f64),
    /// The soup is being uncovered. Holds the share that is visible.
    Revealing(f64),
}

impl Opening {
    /// The opening for `world`, or `None` unless it has just started with a dense soup.
    pub fn of(world: &World, is_restart: bool) -> Option<Self> {
        if world.soup_density()? <= CROWDED {
            None
        } else if is_restart {
            // A restart is not fast-forwarded, since that would bring the next restart nearer.
            Some(Self::Revealing(0.0))
        } else {
            (world.generation() == 0).then_some(Self::Hurrying(0.0))
        }
    }

    /// The state after `seconds` more, and the generations to run unseen in that time.
    pub fn after(self, seconds: f64, world: &World) -> (Option<Self>, f64) {
        match self {
            Self::Hurrying(hurried) => {
                let has_thinned =
                    world.generation() >= FIRST_GENERATIONS && world.activity() < THINNED;
                if has_thinned || hurried >= HURRY_SECONDS || world.is_restless() {
                    return (Some(Self::Revealing(0.0)), 0.0);
                }
                let affordable = (HURRIED_CELLS / world.weight()) as f64;
                (Some(Self::Hurrying(hurried + seconds)), (seconds * HURRIED_SPEED).min(affordable))
            }
            Self::Revealing(share) => {
                let share = share + seconds / REVEAL_SECONDS;
                ((share < 1.0).then_some(Self::Revealing(share)), 0.0)
            }
        }
    }

    pub fn revealed(self) -> f32 {
        match self {
            Self::Hurrying(_) => 0.0,
            Self::Revealing(share) => share as f32,
        }
    }
}
