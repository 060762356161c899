//! Cells kept alive. [`World`] is the interface to every kind.

mod any;
pub mod census;
pub mod flat;
pub mod policy;
pub mod random;
mod restart;
mod settings;
mod step;
pub mod volume;

pub use any::{Content, Snapshot, World};
pub use settings::{BoardSettings, Room};
pub use step::{Course, Outcome, Stats, newborn};

/// What has its default is left out of a saved board.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
