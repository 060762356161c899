//! Random numbers that depend only on a seed and a generation.

use rand::{RngExt, SeedableRng};

/// Unlike `StdRng`, this generator stays the same from one release of `rand` to the next.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one generation, so that the seed is the only random state to save.
pub fn rng(seed: u64, generation: u64) -> Rng {
    Rng::seed_from_u64(seed ^ Rng::seed_from_u64(generation).random::<u64>())
}

/// Hashes a seed and a key to a number from 0 to 1, with SplitMix64's mixing.
pub fn unit(seed: u64, key: u64) -> f64 {
    let mut bits = seed.wrapping_add(key.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
