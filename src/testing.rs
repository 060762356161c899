//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::engine::Universe;
use crate::geometry::Size;
use crate::pattern::{Pattern, Placement};
use crate::settings::{self, Setup};
use crate::theme;

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() }
}

/// A torus with a pattern in its middle.
pub fn torus_with(pattern: &str, width: u32, height: u32) -> Universe {
    let placement = Placement { topology: None, size: Some(Size::new(width, height)) };
    Pattern::read(pattern, None).unwrap().place(placement).unwrap()
}

/// A config, with the built-in themes and no flags.
pub fn setup(config: &str) -> Setup {
    let names: Vec<_> = theme::BUILT_IN.iter().map(|(name, _)| *name).collect();
    let style_of = |wanted: &str| {
        settings::read_theme(theme::BUILT_IN.iter().find(|(name, _)| *name == wanted).unwrap().1)
    };
    Setup::new(settings::read_config(config, &names).unwrap(), Default::default(), style_of)
        .unwrap()
}
