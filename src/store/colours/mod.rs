//! Reads a palette from a terminal's own config, following its imports and its theme's name.
//!
//! Such a config holds other settings too, so a message quotes only colours and the names of files
//! and themes. Nothing that a file names is run.

mod detect;
mod documents;
mod foot;
mod ghostty;
mod iterm2;
mod kitty;
mod layouts;
mod reader;
#[cfg(test)]
mod tests;
mod wezterm;
mod windows_terminal;
mod xresources;

use std::io;
use std::path::{Path, PathBuf};

use reader::Reader;

use crate::render::theme::Scheme;

/// The files that a config may name.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// The paths that match a pattern with wildcards, in order.
    fn matching(&self, pattern: &Path) -> Vec<PathBuf>;
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PaletteError(String);

pub fn read(path: &Path, files: &dyn Files) -> Result<Scheme, PaletteError> {
    let mut reader = Reader::new(files);
    let file = reader.open_first(path)?;
    detect::read_any(&file, &mut reader)?;
    reader.into_scheme(&file)
}
