//! The rules of each kind of automaton, and the engines that step them.

mod any_rule;
mod capabilities;
pub mod engine;
pub mod lenia;
pub mod rule;
pub mod volume;

pub use any_rule::{AnyRule, named_rules};
pub use capabilities::{Capabilities, Feature};
