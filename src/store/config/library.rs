//! What the settings in a config folder may name.

use std::path::Path;

use crate::app::settings::{Library, Reading, Settings};
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::Style;
use crate::store::library::{self, Entry};

pub struct FolderLibrary<'a> {
    folder: Option<&'a Path>,
    pub themes: Vec<Entry>,
    pub scenes: Vec<Entry>,
}

impl<'a> FolderLibrary<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, themes: library::themes(folder), scenes: library::scenes(folder) }
    }
}

fn names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|it| it.name.as_str()).collect()
}

fn read<T>(
    entries: &[Entry],
    name: &str,
    read: impl Fn(&Entry) -> anyhow::Result<T>,
) -> Result<T, String> {
    let entry = entries.iter().find(|it| it.name == name).ok_or(format!("{name} is gone"))?;
    read(entry).map_err(|error| format!("{error:#}"))
}

impl Library for FolderLibrary<'_> {
    fn theme_names(&self) -> Vec<&str> {
        names(&self.themes)
    }

    fn scene_names(&self) -> Vec<&str> {
        names(&self.scenes)
    }

    fn style(&self, name: &str) -> Result<Style, String> {
        read(&self.themes, name, Entry::style)
    }

    fn scene(&self, name: &str, base: Settings) -> Result<Reading, String> {
        read(&self.scenes, name, |entry| entry.scene(base.clone(), self))
    }

    /// A file is looked for in the config folder and its `scenes`, before the working directory.
    fn pattern(&self, name: &str) -> Result<PatternFile, String> {
        if name == "-" {
            return Err("standard input can be read only once".into());
        }
        let beside =
            self.folder.into_iter().flat_map(|it| [it.join(name), it.join("scenes").join(name)]);
        let path = beside.into_iter().find(|it| it.is_file()).unwrap_or_else(|| name.into());
        library::open_pattern(&path, self.folder, None).map_err(|error| format!("{error:#}"))
    }
}
