//! File formats: reads and writes patterns, and explains mistakes in TOML.

pub mod apgcode;
pub mod creatures;
mod doubt;
pub mod lenia;
pub mod pattern;
pub mod pattern_file;
pub mod species;
#[cfg(test)]
mod tests;
pub mod toml_syntax;
pub mod volume;
