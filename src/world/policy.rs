//! How a world starts, and what is launched into it.

use std::sync::Arc;

use crate::formats::pattern_file::PatternFile;

/// The least time from one start to the next, and how long the picture takes to fade before one.
const LEAST_RUN_SECONDS: f64 = 20.0;
const FADE_SECONDS: f64 = 2.0;

/// What a new board starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    /// Whichever of the next three suits the rule.
    Auto,
    Soup,
    Sparks,
    Seed,
    /// The same with its mirror images, which launches get too.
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

/// The `[gliders]` settings, and those of `[life]` that a launcher needs.
#[derive(Clone, Debug, PartialEq)]
pub struct LaunchPolicy {
    pub enabled: bool,
    pub liveliness: f64,
    pub ships: Vec<Ship>,
    /// Ships in 1,000 generations, in place of aimed ones; 0 for none.
    pub rain: f64,
    pub start: Start,
    /// The share of a soup's cells that are alive; `None` to find one by trials.
    pub density: Option<f64>,
    pub flat_pace: RestartTiming,
    pub volume_pace: RestartTiming,
}

/// The generations a second that restarts are spaced out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RestartTiming(f64);

impl RestartTiming {
    pub fn new(speed: f64) -> Self {
        Self(speed)
    }

    /// In generations, from one start to the next.
    pub fn least_run(self) -> u64 {
        (self.0 * LEAST_RUN_SECONDS).ceil() as u64
    }

    /// In generations, from deciding on a restart to making it.
    pub fn fade(self) -> u64 {
        (self.0 * FADE_SECONDS).ceil() as u64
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
            flat_pace: RestartTiming(15.0),
            volume_pace: RestartTiming(3.75),
        }
    }
}

impl LaunchPolicy {
    /// Tells one start from another in a saved scene.
    pub fn start_summary(&self) -> String {
        let kind = match &self.start {
            Start::Pattern(file) => match &**file {
                PatternFile::Flat(it) => format!("{} runs in {}", it.runs.len(), it.bounds.size()),
                PatternFile::Lenia(it) => {
                    format!("{} runs in {}", it.pattern.runs.len(), it.pattern.bounds.size())
                }
                PatternFile::Volume(it, _) => {
                    format!("{} cells in {}", it.population(), it.extent())
                }
            },
            start => format!("{start:?}").to_lowercase(),
        };
        self.density.iter().fold(kind, |kind, density| format!("{kind} {density}"))
    }

    /// The start for every board after the first. An empty start applies only once.
    pub fn later_start(&self) -> Start {
        if self.start == Start::Empty { Start::Auto } else { self.start.clone() }
    }
}
