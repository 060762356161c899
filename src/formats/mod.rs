//! File formats: reads and writes patterns, and reads colour files.

pub mod apgcode;
pub mod creatures;
mod doubt;
pub mod lenia;
pub mod pattern;
pub mod pattern_file;
pub mod scheme;
pub mod species;
#[cfg(test)]
mod tests;
pub mod toml_syntax;
pub mod volume;
