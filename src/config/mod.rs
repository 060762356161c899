//! The config file: where it is, what it says, and when it changes.

mod watcher;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
pub use watcher::Watcher;

use crate::settings::{self, Overrides, Settings, Setup};
use crate::text::{decode, quoted};
use crate::{files, library, limits};

/// The user's config folder. Some users, such as a system's services, have none.
#[derive(Clone, Debug)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    pub fn find(chosen: Option<PathBuf>) -> Self {
        let usual = || directories::ProjectDirs::from("", "", "dusklife");
        let chosen = chosen.filter(|path| !path.as_os_str().is_empty());
        Self(chosen.or_else(|| Some(usual()?.config_dir().to_owned())))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn require(&self) -> Result<&Path> {
        self.path().context("there is no home folder; name a folder with --config-dir")
    }

    pub fn config_file(&self) -> Result<PathBuf> {
        Ok(self.require()?.join("config.toml"))
    }

    /// Writes the commented default, unless there is a config already.
    pub fn write_default(&self) -> Result<()> {
        let (folder, path) = (self.require()?, self.config_file()?);
        files::create_folder(folder)?;
        let written = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
            Err(error) => Err(error),
            Ok(mut file) => file.write_all(settings::DEFAULT_CONFIG.as_bytes()).inspect_err(|_| {
                // Half a default would stand in the way of the next attempt.
                let _ = fs::remove_file(&path);
            }),
        };
        written.with_context(|| format!("cannot write {}", path.display()))?;
        let schema = folder.join("config.schema.json");
        if fs::read(&schema).ok().is_none_or(|it| it != settings::SCHEMA.as_bytes()) {
            // Only editors read it, so a folder that cannot take it is no cause for alarm.
            let _ = files::replace_with(&schema, settings::SCHEMA.as_bytes());
        }
        Ok(())
    }

    /// The config's text, which is empty where there is none.
    pub fn config_text(&self) -> Result<String> {
        let Ok(path) = self.config_file() else { return Ok(String::new()) };
        match files::read_file(&path, limits::SETTINGS_BYTES) {
            Err(error) if files::is_absent(&error) => Ok(String::new()),
            read => Ok(decode(&read.with_context(|| format!("cannot read {}", path.display()))?)),
        }
    }

    /// The config and its themes, under the flags.
    pub fn load(&self, overrides: &Overrides) -> Result<Setup> {
        let (text, themes) = (self.config_text()?, library::themes(self.path()));
        let names: Vec<&str> = themes.iter().map(|theme| theme.name.as_str()).collect();
        let settings = settings::read_config(&text, &names).map_err(|mistakes| {
            files::cite_all(self.config_file().unwrap_or_default().display(), &text, &mistakes)
        })?;
        set_up(settings, overrides, &themes)
    }

    /// The defaults, for when [`Self::load`] has failed. Only a wrong flag makes this fail too.
    pub fn fall_back(&self, overrides: &Overrides) -> Result<Setup> {
        let folder = self.path().filter(|_| overrides.theme.is_some());
        let mut setup = set_up(Settings::default(), overrides, &library::themes(folder))?;
        setup.provisional = true;
        Ok(setup)
    }
}

fn set_up(settings: Settings, overrides: &Overrides, themes: &[library::Entry]) -> Result<Setup> {
    let names: Vec<&str> = themes.iter().map(|theme| theme.name.as_str()).collect();
    Setup::new(settings, overrides.clone(), |name| match settings::choose(name, &names) {
        Ok(index) => themes[index].style(),
        Err(remedy) => Err(anyhow!("there is no theme {}; {remedy}", quoted(name))),
    })
}
