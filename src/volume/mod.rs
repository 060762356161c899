//! Life in three dimensions, with 26 neighbours. It stands beside the flat engine and world, and
//! shares only their adders, their vector dispatch and their dice.

mod engine;
mod extent;
pub mod matrix;
mod rehearsal;
pub mod rle3;
mod rule;
#[cfg(test)]
mod tests;
mod world;

pub use engine::Volume;
pub use extent::{Extent, Place};
pub use rule::{NAMED_VOLUME_RULES, VolumeRule};
pub use world::{Upkeep, VolumeWorld};
