//! Text to cells and back.

pub mod pattern;
pub mod pattern_file;
pub mod scheme;
pub mod volume;
