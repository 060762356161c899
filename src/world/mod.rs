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
mod step;
pub mod volume;

pub use any::check_start;
pub use any::{Snapshot, World};
pub use content::Content;
pub use interface::Provenance;
pub use interface::Shape;
pub use settings::{BoardSettings, Room};
pub use step::{Course, Outcome, Stats, newborn};

/// Lets serde leave a field that has its default value out of a saved board.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
