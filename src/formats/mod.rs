//! Text to cells and colours, and back.

pub mod pattern;
pub mod pattern_file;
pub mod scheme;
pub mod toml_syntax;
pub mod volume;
