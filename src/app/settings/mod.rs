//! Settings, from TOML and flags to checked values.
//!
//! Each file or set of flags is read into a [`Layer`]. [`Preferences`] holds all the layers of a
//! run, and resolves them into a [`Setup`] for each board that is shown.

#[cfg(test)]
mod documents;
mod flags;
mod form;
pub mod keys;
mod language;
mod layer;
mod library;
#[cfg(not(target_family = "wasm"))]
mod listing;
mod migration;
mod preferences;
mod reading;
mod scene_list;
pub mod scenes;
mod setup;
#[cfg(test)]
mod tests;
pub mod themes;
mod time;
mod values;
mod writing;

pub use flags::{Assignment, Overrides};
pub use form::{Form, Row, doubt};
pub use keys::{Key, Settings};
pub use language::Language;
pub use layer::{Layer, Source};
pub use library::{BUILT_IN_SCENES, BuiltIn, Library};
#[cfg(not(target_family = "wasm"))]
pub use listing::in_force;
pub use migration::migrated;
pub use preferences::{Preferences, Rank, SceneFile};
pub use reading::{Reading, check, read};
#[cfg(not(target_family = "wasm"))]
pub use scene_list::SETS;
pub use scene_list::{Mark, SceneList};
pub use setup::{BoardFlags, Choice, NEEDS_LIFE, Setup};
use strum::{VariantArray, VariantNames};
pub use themes::default_theme;
pub use time::{ClockFormat, ClockStyle, Night};
pub use values::{STARTS, choose};
pub use writing::SettingChange;

/// The config that the first run writes. It sets nothing, so that later defaults reach it.
pub const DEFAULT_CONFIG: &str = include_str!("../../../config/config.toml");
/// The JSON Schema with which editors complete and check a config.
pub const SCHEMA: &str = include_str!("../../../config/config.schema.json");

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Quality {
    Auto,
    High,
    Low,
}

/// Whether the light moves from sunset to night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Nightfall {
    /// Only in the view of the horizon.
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum LabelStyle {
    Off,
    Rare,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Camera {
    Auto,
    Still,
}

/// How boards are spread over several monitors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    Span,
    Each,
    Main,
}
