//! Saved boards: their records, when they are saved, which settings bring one back, and how long
//! each stays on the shelf, the store of boards that have been replaced.

mod decision;
mod saved;
mod schedule;
mod shelf;
mod thumbnail;

pub use decision::{Decision, SettingsHistory, decide};
pub use saved::{Identity, LEAST_WORK, Record, Saved, SceneRecord, Standing};
pub use schedule::{Change, autosave_wait};
pub use shelf::{BoardId, Kept, Label, NoShelf, Reason, SaveStatus, Shelf, Slot, surplus};
pub use thumbnail::Thumbnail;
