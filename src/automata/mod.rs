//! Rules, and one generation of each kind of automaton.

mod any_rule;
pub mod engine;
pub mod lenia;
pub mod rule;
pub mod volume;

pub use any_rule::{AnyRule, named_rules};
