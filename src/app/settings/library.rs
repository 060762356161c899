//! What settings may ask for by name.

use super::Settings;
use super::reading::Reading;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::Style;

macro_rules! built_in {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../assets/scenes/", $name, ".toml")))),*]
    };
}

/// Names and TOML.
pub const BUILT_IN_SCENES: &[(&str, &str)] = built_in! {
    "twilight" "brain" "labyrinth" "fireworks" "kaleidoscope" "mandala" "lace" "continents" "reef"
    "frost" "fleets" "blossom" "lanterns" "territories" "meadow" "snowflakes" "gun" "planet" "sun"
    "crystal" "tower"
};

/// The built-in themes, scenes and patterns, and the user's own. An error names the file and the
/// line.
pub trait Library {
    fn theme_names(&self) -> Vec<&str>;
    fn scene_names(&self) -> Vec<&str>;
    /// `name` is among [`Self::theme_names`].
    fn style(&self, name: &str) -> Result<Style, String>;
    /// `base` with what the scene says. `name` is among [`Self::scene_names`].
    fn scene(&self, name: &str, base: Settings) -> Result<Reading, String>;
    /// By its name or its path.
    fn pattern(&self, name: &str) -> Result<PatternFile, String>;
}
