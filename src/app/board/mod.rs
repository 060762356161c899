//! A board apart from any run: what is saved of it and how often, which settings call for it, and
//! how long it stays on the shelf.

mod decision;
mod saved;
mod schedule;
mod shelf;
mod thumbnail;

pub use decision::{Choice, Decision, SettingsHistory, decide};
pub use saved::{Identity, LEAST_WORK, Record, Saved, SceneRecord, Standing};
pub use schedule::{Change, autosave_wait};
pub use shelf::{BoardId, Kept, Label, NoShelf, Reason, SaveStatus, Shelf, Slot, surplus};
pub use thumbnail::Thumbnail;
