//! How a world starts, and what is launched into it.

use std::sync::Arc;

use crate::formats::pattern_file::PatternFile;

/// The cells that a new board starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    /// `Soup` (random cells), `Sparks` (a few patches) or `Seed` (one), whichever suits the rule.
    Auto,
    Soup,
    Sparks,
    Seed,
    /// Like `Auto`, but with mirror images. Launches are mirrored too.
    Kaleidoscope,
    Empty,
    Pattern(Arc<PatternFile>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ship {
    Glider,
    Light,
    Middle,
    Heavy,
}

/// The `[gliders]` settings, plus the `[life]` settings that a launcher needs.
#[derive(Clone, Debug, PartialEq)]
pub struct LaunchPolicy {
    pub enabled: bool,
    pub liveliness: f64,
    pub ships: Vec<Ship>,
    /// Ships launched at random per 1,000 generations, instead of aimed ones; 0 turns this off.
    pub rain: f64,
    pub start: Start,
    /// The share of a soup's cells that are alive; `None` to find one by trials.
    pub density: Option<f64>,
    pub flat_timing: RestartTiming,
    pub volume_timing: RestartTiming,
}

/// The speed in generations a second, for converting restart delays from seconds to generations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RestartTiming(f64);

impl RestartTiming {
    pub fn new(speed: f64) -> Self {
        Self(speed)
    }

    pub fn generations(self, seconds: f64) -> u64 {
        (self.0 * seconds).ceil() as u64
    }
}

impl Default for LaunchPolicy {
    fn default() -> Self {
        Self {
            enabled: true,
            liveliness: 1.0,
            ships: vec![Ship::Glider],
            rain: 0.0,
            start: Start::Auto,
            density: None,
            flat_timing: RestartTiming(15.0),
            volume_timing: RestartTiming(3.75),
        }
    }
}

impl LaunchPolicy {
    /// A short text that identifies the start setting. It is saved so that a change can be
    /// detected.
    pub fn start_summary(&self) -> String {
        let kind = match &self.start {
            Start::Pattern(file) => file.summary(),
            start => format!("{start:?}").to_lowercase(),
        };
        match self.density {
            Some(density) => format!("{kind} {density}"),
            None => kind,
        }
    }

    /// The start for every board after the first. An empty start applies only once.
    pub fn later_start(&self) -> Start {
        if self.start == Start::Empty { Start::Auto } else { self.start.clone() }
    }
}
