//! Helpers for the unit tests and the benchmarks.

#[cfg(feature = "internals")]
pub mod internals;
#[cfg(feature = "internals")]
pub mod readers;
#[cfg(test)]
pub mod strategies;

pub use crate::app::settings::BuiltIn;
use crate::app::settings::{self, Overrides, Preferences, Setup, Source};
use crate::automata::volume::Volume;
use crate::base::geometry::Edges;

/// Reads a config, with no flags and only the built-in library.
pub fn preferences(config: &str) -> Preferences {
    let layer = settings::read(config, Source::Config, &BuiltIn).unwrap().layer;
    Preferences::new(layer, Overrides::default(), &BuiltIn).unwrap()
}

/// The setup of the user's board under a config.
pub fn setup(config: &str) -> Setup {
    preferences(config).own_setup()
}

/// The cells of a flat world.
#[cfg(test)]
pub fn universe(saver: &crate::app::saver::Saver) -> &crate::automata::engine::Universe {
    saver.world().universe().unwrap()
}

/// The next generation of `cells`, a byte each, in a volume like this one.
pub fn naive_volume_step(cells: &[u8], like: &Volume) -> Vec<u8> {
    let extent = like.extent();
    let along = |axis: usize, own: i32| {
        let side = extent.0[axis] as i32;
        let near = (own - 1..=own + 1)
            .filter(move |it| like.edges == Edges::Wrap || (0..side).contains(it));
        near.map(move |it| {
            if it < 0 {
                side - 1
            } else if it == side {
                0
            } else {
                it
            }
        })
    };
    let next = |place: [i32; 3]| {
        let own = cells[extent.index(place)];
        let mut total = 0;
        for z in along(2, place[2]) {
            for y in along(1, place[1]) {
                for x in along(0, place[0]) {
                    total += cells[extent.index([x, y, z])];
                }
            }
        }
        u8::from(like.rule.lives(own == 1, (total - own).into()))
    };
    extent.places().map(next).collect()
}
