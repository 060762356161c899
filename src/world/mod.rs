//! A world is a board's cells, plus the launches (added cells) and restarts that keep it
//! interesting. [`World`] is the interface to every kind.

mod any;
pub mod census;
mod content;
pub mod depths;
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

/// Lets serde omit a field from a saved board when it has its default value.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
