//! Random numbers that depend only on a seed and a generation.

use rand::{RngExt, SeedableRng};

/// Unlike `StdRng`, this generator stays the same from one release of `rand` to the next.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one generation. The seed is thus all the random state that a session holds.
pub fn rng(seed: u64, generation: u64) -> Rng {
    Rng::seed_from_u64(seed ^ Rng::seed_from_u64(generation).random::<u64>())
}
