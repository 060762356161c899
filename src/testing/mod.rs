//! What the unit tests and the benchmarks share.

#[cfg(feature = "internals")]
pub mod internals;
#[cfg(test)]
pub mod strategies;

use crate::app::settings;
use crate::app::settings::Setup;
use crate::automata::volume::Volume;
use crate::base::geometry::Edges;
use crate::render::theme;

/// A config, with the built-in themes and no flags.
pub fn setup(config: &str) -> Setup {
    let names: Vec<_> = theme::BUILT_IN.iter().map(|(name, _)| *name).collect();
    let style_of = |wanted: &str| {
        settings::read_theme(theme::BUILT_IN.iter().find(|(name, _)| *name == wanted).unwrap().1)
    };
    Setup::new(settings::read_config(config, &names).unwrap(), Default::default(), style_of)
        .unwrap()
}

/// The cells of a flat world.
#[cfg(test)]
pub fn universe(saver: &crate::app::saver::Saver) -> &crate::automata::engine::Universe {
    saver.world().flat().unwrap().universe()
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
        let (own, mut total) = (cells[extent.index(place)], 0);
        for z in along(2, place[2]) {
            for y in along(1, place[1]) {
                along(0, place[0]).for_each(|x| total += cells[extent.index([x, y, z])]);
            }
        }
        u8::from(like.rule.lives(own == 1, (total - own).into()))
    };
    extent.places().map(next).collect()
}
