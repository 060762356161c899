//! A board apart from any run: what is saved of it, which settings call for it, and how long it
//! stays on the shelf.

mod decision;
mod saved;
mod shelf;
mod thumbnail;

pub use decision::{Choice, Decision, SettingsHistory, decide};
pub use saved::{Identity, Record, Saved, SceneRecord};
pub use shelf::{BoardId, Kept, Label, NoShelf, Reason, SaveStatus, Shelf, Slot, surplus};
pub use thumbnail::Thumbnail;
