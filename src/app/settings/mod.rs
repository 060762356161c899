//! TOML text to checked [`Settings`]. Each setting is declared once, in [`keys`].

mod assignment;
#[cfg(test)]
mod documents;
mod flags;
mod form;
pub mod keys;
mod library;
mod reading;
mod setup;
mod start;
#[cfg(test)]
mod tests;
pub mod themes;
mod time;
mod writing;

pub use assignment::Assignment;
pub use flags::{BoardFlags, Overrides};
pub use form::{Form, Row, SceneTexts, doubt};
pub use library::{BUILT_IN_SCENES, Library};
pub use reading::{Reading, choose, read_config, read_scene, read_theme};
pub use setup::{Scene, Setup};
pub use themes::default_theme;
pub use time::{ClockFormat, ClockStyle, Night};
pub use writing::{Picked, SettingChange};

use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::render::theme;
use crate::render::theme::Style;
use crate::world::policy::LaunchPolicy;

/// What the first run writes.
pub const DEFAULT_CONFIG: &str = include_str!("../../../config/config.toml");
/// What editors complete and check it with.
pub const SCHEMA: &str = include_str!("../../../config/config.schema.json");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Auto,
    High,
    Low,
}

/// Which objects are named on the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelStyle {
    Off,
    Rare,
    All,
}

impl LabelStyle {
    pub const ALL: [Self; 3] = [Self::Off, Self::Rare, Self::All];
    pub const NAMES: [&str; 3] = ["off", "rare", "all"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camera {
    Auto,
    Still,
}

/// The `layout` of the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Span,
    Each,
    Main,
}

/// How the wallpaper differs from the saver.
#[derive(Clone, Debug, PartialEq)]
pub struct Wallpaper {
    pub scenes: Vec<String>,
    /// Shares of the usual speed and brightness.
    pub pace: f64,
    pub brightness: f64,
    pub fps: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rule: AnyRule,
    pub topology: Topology,
    pub volume_size: u32,
    pub tower: bool,
    pub showcase: bool,
    pub showcase_seconds: f64,
    pub theme: String,
    pub rotate: Vec<String>,
    pub rotate_minutes: f64,
    pub fps: f64,
    pub battery_fps: f64,
    pub quality: Quality,
    pub sky_follows_time: bool,
    pub drift: bool,
    pub dim_after_minutes: f64,
    pub brightness: f64,
    pub night: Option<Night>,
    pub night_brightness: f64,
    pub reduced_motion: bool,
    pub flash_guard: bool,
    pub camera: Camera,
    pub labels: LabelStyle,
    pub policy: LaunchPolicy,
    /// The names of scenes that exist.
    pub play: Vec<String>,
    pub scene_minutes: f64,
    pub shuffle: bool,
    pub clock: ClockStyle,
    pub clock_format: ClockFormat,
    pub wallpaper: Wallpaper,
    pub layout: Layout,
    pub idle_seconds: f64,
    pub keep_awake: bool,
    /// What is laid over the theme.
    pub style: Style,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: AnyRule::default(),
            topology: Topology::TORUS,
            volume_size: 40,
            tower: false,
            showcase: false,
            showcase_seconds: 30.0,
            theme: theme::BUILT_IN[0].0.to_owned(),
            rotate: Vec::new(),
            rotate_minutes: 10.0,
            fps: 30.0,
            battery_fps: 15.0,
            quality: Quality::Auto,
            sky_follows_time: false,
            drift: true,
            dim_after_minutes: 0.0,
            brightness: 1.0,
            night: None,
            night_brightness: 0.3,
            reduced_motion: false,
            flash_guard: true,
            camera: Camera::Auto,
            labels: LabelStyle::Rare,
            policy: LaunchPolicy::default(),
            play: Vec::new(),
            scene_minutes: 5.0,
            shuffle: true,
            clock: ClockStyle::Off,
            clock_format: ClockFormat::default(),
            wallpaper: Wallpaper { scenes: Vec::new(), pace: 0.2, brightness: 0.65, fps: 6.0 },
            layout: Layout::Span,
            idle_seconds: 300.0,
            keep_awake: false,
            style: Style::default(),
        }
    }
}

impl Settings {
    pub fn follows_time(&self) -> bool {
        self.sky_follows_time || self.night.is_some() || self.clock != ClockStyle::Off
    }

    /// What they become behind the user's windows, where there is never any input.
    fn for_wallpaper(self) -> Self {
        Self {
            play: self.wallpaper.scenes.clone(),
            showcase: false,
            fps: self.wallpaper.fps,
            dim_after_minutes: 0.0,
            camera: Camera::Still,
            labels: if self.labels == LabelStyle::All { self.labels } else { LabelStyle::Off },
            keep_awake: false,
            ..self
        }
    }
}
