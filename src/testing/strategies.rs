//! Helpers for the property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::Extent;
use crate::base::geometry::Edges;
use crate::world::random;

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() }
}

pub fn volume_soups() -> impl Strategy<Value = Volume> {
    let width = prop_oneof![1..5u32, 62..67u32, 127..131u32];
    let shape = (width, 1..20u32, 1..5u32, any::<bool>());
    (shape, 0..1u32 << 27, 0..1u32 << 26, 0.0..1.0, any::<u64>()).prop_map(
        |((width, height, depth, wraps), survival, birth, share, seed)| {
            let extent = Extent([width, height, depth]);
            let mut rng = random::rng(seed, 0);
            let edges = if wraps { Edges::Wrap } else { Edges::Dead };
            let mut volume = Volume::new(extent, edges, VolumeRule { survival, birth: birth << 1 });
            for place in extent.places() {
                volume.set(place, rng.random_bool(share));
            }
            volume
        },
    )
}

pub fn volume_bytes(volume: &Volume) -> Vec<u8> {
    volume.extent().places().map(|place| u8::from(volume.get(place))).collect()
}
