//! How a world starts, and what is launched into it.

/// What a new board starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Soup,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ship {
    Glider,
    Light,
    Middle,
    Heavy,
}

/// The `[gliders]` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct LaunchPolicy {
    pub enabled: bool,
    pub liveliness: f64,
    pub ships: Vec<Ship>,
    /// Ships in 1,000 generations, in place of aimed ones; 0 for none.
    pub rain: f64,
}

impl Default for LaunchPolicy {
    fn default() -> Self {
        Self { enabled: true, liveliness: 1.0, ships: vec![Ship::Glider], rain: 0.0 }
    }
}
