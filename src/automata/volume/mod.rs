//! Life in three dimensions, with 26 neighbours.

mod engine;
mod rule;
#[cfg(test)]
mod tests;

pub use engine::Volume;
pub use rule::{NAMED_VOLUME_RULES, VolumeRule};
