//! What the unit tests and the benchmarks share.

#[cfg(feature = "internals")]
pub mod internals;
#[cfg(feature = "internals")]
pub mod readers;
#[cfg(test)]
pub mod strategies;

use crate::app::settings;
use crate::app::settings::themes::ThemeFile;
use crate::app::settings::{BUILT_IN_SCENES, Library, Reading, Settings, Setup};
use crate::automata::volume::Volume;
use crate::base::geometry::Edges;
use crate::formats::creatures::CREATURES;
use crate::formats::pattern::CLASSICS;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::{self, Scheme};

/// The built-in themes, scenes and patterns alone.
pub struct BuiltIn;

fn text_of(files: &[(&str, &'static str)], name: &str) -> Result<&'static str, String> {
    files.iter().find(|it| it.0 == name).map(|it| it.1).ok_or(format!("there is no {name}"))
}

impl Library for BuiltIn {
    fn theme_names(&self) -> Vec<&str> {
        theme::BUILT_IN.iter().map(|it| it.0).collect()
    }

    fn scene_names(&self) -> Vec<&str> {
        BUILT_IN_SCENES.iter().map(|it| it.0).collect()
    }

    fn theme(&self, name: &str, _: bool) -> Result<ThemeFile, String> {
        let reading = settings::read_theme(text_of(theme::BUILT_IN, name)?, Some(self));
        Ok(ThemeFile {
            style: reading.map_err(|it| it[0].to_string())?.settings.style,
            warning: None,
        })
    }

    fn scheme(&self, path: &str) -> Result<Scheme, String> {
        Err(format!("cannot read {path}"))
    }

    fn scene(&self, name: &str, base: Settings) -> Result<Reading, String> {
        let text = text_of(BUILT_IN_SCENES, name)?;
        settings::read_scene(text, base, self).map_err(|it| format!("{name}: {}", it[0]))
    }

    fn pattern(&self, name: &str) -> Result<PatternFile, String> {
        PatternFile::read(text_of(&[CLASSICS, CREATURES].concat(), name)?, None)
            .map_err(|it| it.to_string())
    }
}

/// A config, with no flags.
pub fn setup(config: &str) -> Setup {
    let settings = settings::read_config(config, &BuiltIn).unwrap().settings;
    Setup::new(settings, Default::default(), &BuiltIn).unwrap()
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
