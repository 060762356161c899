//! Saved boards: the everyday one in its session, and all others on the shelf.

mod cells;
pub mod format;
mod keeper;
mod session;
mod shelf;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

pub use keeper::{Keeper, SlotShelf};
pub use session::InUse;
#[cfg(feature = "internals")]
pub use session::Session;
pub use worker::Worker;
