//! The themes, scenes, palettes and patterns that settings may name.

use super::themes::ThemeFile;
use super::{Layer, Source, read};
use crate::formats::creatures::CREATURES;
use crate::formats::pattern::CLASSICS;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::{self, Scheme};

macro_rules! built_in {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../assets/scenes/", $name, ".toml")))),*]
    };
}

/// The name and the TOML of each built-in scene.
pub const BUILT_IN_SCENES: &[(&str, &str)] = built_in! {
    "horizon" "depths" "island" "arctic" "outlands" "twilight" "brain" "labyrinth" "fireworks" "kaleidoscope"
    "lace" "continents" "fleets" "blossom" "territories" "snowflakes" "gun" "lagoon" "atlas"
    "soundings" "circuit" "honeycomb" "aurora" "planet" "tower" "clock" "abyss" "wings"
};

/// The built-in themes, scenes and patterns, and the user's own. An error names the file and the
/// line.
pub trait Library {
    fn theme_names(&self) -> Vec<&str>;
    fn scene_names(&self) -> Vec<&str>;
    /// Reads a theme, given one of [`Self::theme_names`] or a path. With `is_built_in`, a user's
    /// theme of the same name is ignored.
    fn theme(&self, name: &str, is_built_in: bool) -> Result<ThemeFile, String>;
    /// Whether a colour file has this name.
    fn has_file(&self, name: &str) -> bool;
    /// Reads a colour file.
    fn scheme(&self, path: &str) -> Result<Scheme, String>;
    /// Reads a scene's own file, given one of [`Self::scene_names`]. With `is_built_in`, a user's
    /// scene of the same name is ignored.
    fn scene(&self, name: &str, is_built_in: bool) -> Result<Layer, String>;
    /// Reads a pattern, given its name or its path.
    fn pattern(&self, name: &str) -> Result<PatternFile, String>;
}

/// A library with none of the user's files.
pub struct BuiltIn;

fn text_of(files: &[(&str, &'static str)], name: &str) -> Result<&'static str, String> {
    files.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(format!("there is no {name}"))
}

fn read_built_in(text: &str, source: Source) -> Result<Layer, String> {
    read(text, source, &BuiltIn).map(|it| it.layer).map_err(|it| it[0].to_string())
}

impl Library for BuiltIn {
    fn theme_names(&self) -> Vec<&str> {
        theme::BUILT_IN.iter().map(|it| it.0).collect()
    }

    fn scene_names(&self) -> Vec<&str> {
        BUILT_IN_SCENES.iter().map(|it| it.0).collect()
    }

    fn theme(&self, name: &str, _: bool) -> Result<ThemeFile, String> {
        let layer = read_built_in(text_of(theme::BUILT_IN, name)?, Source::Theme)?;
        Ok(ThemeFile { style: layer.style(), warning: None })
    }

    fn has_file(&self, _: &str) -> bool {
        false
    }

    fn scheme(&self, path: &str) -> Result<Scheme, String> {
        Err(format!("cannot read {path}"))
    }

    fn scene(&self, name: &str, _: bool) -> Result<Layer, String> {
        read_built_in(text_of(BUILT_IN_SCENES, name)?, Source::Scene)
    }

    fn pattern(&self, name: &str) -> Result<PatternFile, String> {
        let text = text_of(&[CLASSICS, CREATURES].concat(), name)?;
        PatternFile::read(text, None).map_err(|it| it.to_string())
    }
}
