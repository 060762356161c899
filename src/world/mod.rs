//! Cells kept alive.

pub mod flat;
pub mod policy;
pub mod random;
pub mod volume;
