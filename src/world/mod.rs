//! Worlds: cells, and the launches and restarts that keep them interesting. [`World`] is the
//! interface to every kind.

mod any;
pub mod census;
mod content;
pub mod flat;
mod interface;
pub mod lenia;
pub mod policy;
pub mod random;
mod restart;
mod settings;
pub mod volume;

pub use any::{Snapshot, World, check_start};
pub use content::Content;
pub use interface::{Course, Outcome, Provenance, Shape, Stats, newborn};
pub use settings::{BoardSettings, Room};

/// Lets serde leave a field that has its default value out of a saved board.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
