//! The config of a running display.

use anyhow::Result;

use super::notices::Notices;
use crate::app::settings::{Overrides, SettingChange, Setup};
use crate::store::config::{Folder, Watcher};

pub struct Config {
    pub folder: Folder,
    pub watcher: Watcher,
    /// The last text that was good, with any changes that could not be written.
    pub text: String,
    /// Whether this display may leave that text for the next run.
    notes_good_text: bool,
}

impl Config {
    /// Fails only on a wrong flag. For a config that cannot be read, the last good one stands in.
    pub fn open(
        folder: Folder,
        overrides: &Overrides,
        notes_good_text: bool,
        notices: &mut Notices,
    ) -> Result<(Self, Setup)> {
        let watcher = Watcher::start(folder.clone());
        let mut config = Self { folder, watcher, text: String::new(), notes_good_text };
        let error = match config.load(overrides) {
            Ok(setup) => {
                notices.set_mistake(Ok(&setup));
                return Ok((config, setup));
            }
            Err(error) => error,
        };
        let text = config.folder.last_good_text();
        let last_good = config.folder.interpret(&text, overrides).inspect(|_| config.text = text);
        let mut setup = last_good.or_else(|_| config.folder.fall_back(overrides))?;
        setup.provisional = true;
        notices.set_mistake(Err(&error));
        Ok((config, setup))
    }

    pub fn load(&mut self, overrides: &Overrides) -> Result<Setup> {
        let text = self.folder.config_text()?;
        let setup = self.folder.interpret(&text, overrides)?;
        self.text = self.folder.with_listed_palette(text);
        if self.notes_good_text {
            self.folder.note_good_text(&self.text);
        }
        Ok(setup)
    }

    /// `setup` under other flags, without reading the config again.
    pub fn under(&self, overrides: &Overrides, setup: &Setup) -> Result<Setup> {
        let mut changed = self.folder.interpret(&self.text, overrides)?;
        changed.provisional = setup.provisional;
        Ok(changed)
    }

    /// What `setup` becomes with a change, which goes into the file if it may. Only a wrong value
    /// is an error.
    pub fn change(
        &mut self,
        change: &SettingChange,
        setup: &Setup,
        notices: &mut Notices,
    ) -> Result<Setup> {
        let has_grid = setup.settings.rule.grid().is_some();
        anyhow::ensure!(!has_grid || change.name != "edges", "The rule's suffix sets the edges.");
        let mut overrides = setup.overrides.clone();
        change.end_flag(&mut overrides);
        let text = self.folder.changed_text(change, &self.text)?;
        let mut changed = self.folder.interpret(&text, &overrides)?;
        self.text = text;
        if let Err(error) = self.folder.write(change) {
            notices.remark(format!("{error:#}\nIt is left as it is, so the change is not saved."));
        }
        changed.provisional = setup.provisional;
        Ok(changed)
    }
}
