//! Cells kept alive. [`World`] is the interface to every kind.

mod any;
pub mod flat;
pub mod policy;
pub mod random;
mod settings;
mod step;
pub mod volume;

pub use any::{Content, Snapshot, World};
pub use settings::{BoardSettings, Room};
pub use step::{Census, Outcome, newborn};
