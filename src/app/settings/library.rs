//! What settings may ask for by name.

use super::Settings;
use super::reading::Reading;
use super::themes::ThemeFile;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::Scheme;

macro_rules! built_in {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../assets/scenes/", $name, ".toml")))),*]
    };
}

/// Names and TOML.
pub const BUILT_IN_SCENES: &[(&str, &str)] = built_in! {
    "twilight" "brain" "labyrinth" "fireworks" "kaleidoscope" "mandala" "lace" "continents" "reef"
    "frost" "fleets" "blossom" "lanterns" "territories" "meadow" "snowflakes" "gun" "lagoon" "pearl"
    "atlas" "soundings" "circuit" "honeycomb" "aurora" "planet" "sun" "crystal" "tower" "clock" "tide"
    "abyss" "wings" "pond" "wheels" "comets"
};

/// The built-in themes, scenes and patterns, and the user's own. An error names the file and the
/// line.
pub trait Library {
    fn theme_names(&self) -> Vec<&str>;
    fn scene_names(&self) -> Vec<&str>;
    /// `name` is among [`Self::theme_names`], or else a path. With `is_built_in`, no file of the
    /// user's hides it.
    fn theme(&self, name: &str, is_built_in: bool) -> Result<ThemeFile, String>;
    /// That of a colour file.
    fn scheme(&self, path: &str) -> Result<Scheme, String>;
    /// `base` with what the scene says. `name` is among [`Self::scene_names`].
    fn scene(&self, name: &str, base: Settings) -> Result<Reading, String>;
    /// By its name or its path.
    fn pattern(&self, name: &str) -> Result<PatternFile, String>;
}
