//! The config of a running display.

use anyhow::{Result, ensure};

use super::notices::Notices;
use crate::app::settings::{Key, Overrides, Preferences, SettingChange};
use crate::store::config::{Folder, Watcher};

pub struct Config {
    pub folder: Folder,
    pub watcher: Watcher,
    /// The last valid text of the config, plus any changes that could not be written to the file.
    text: String,
    /// Whether to store valid text as a fallback, for a later run that finds the config broken.
    notes_good_text: bool,
    /// Whether the config has not yet loaded in this run, so that a fallback is in use.
    is_provisional: bool,
}

impl Config {
    /// Loads the config, or the last valid one if it is broken. Fails only on a wrong flag.
    pub fn open(
        folder: Folder,
        overrides: &Overrides,
        notes_good_text: bool,
        notices: &mut Notices,
    ) -> Result<(Self, Preferences)> {
        let watcher = Watcher::start(folder.clone());
        let mut config =
            Self { folder, watcher, text: String::new(), notes_good_text, is_provisional: true };
        let error = match config.load(overrides) {
            Ok(preferences) => {
                notices.set_mistake(Ok(&preferences));
                return Ok((config, preferences));
            }
            Err(error) => error,
        };
        config.text = config.folder.last_good_text();
        let preferences = config.under(overrides).or_else(|_| {
            config.text.clear();
            config.folder.fall_back(overrides)
        })?;
        notices.set_mistake(Err(&error));
        Ok((config, preferences))
    }

    /// Reads the file again.
    pub fn load(&mut self, overrides: &Overrides) -> Result<Preferences> {
        let text = self.folder.config_text()?;
        let preferences = self.folder.interpret(&text, overrides)?;
        self.text = Folder::with_listed_palette(text, &preferences.config);
        self.is_provisional = false;
        if self.notes_good_text {
            self.folder.note_good_text(&self.text);
        }
        Ok(preferences)
    }

    /// The preferences that result from the last valid config and these flags.
    pub fn under(&self, overrides: &Overrides) -> Result<Preferences> {
        let preferences = self.folder.interpret(&self.text, overrides)?;
        Ok(if self.is_provisional { preferences.provisional() } else { preferences })
    }

    /// Applies a change and writes it to the file. An invalid value is an error, whereas a failed
    /// write only shows a notice.
    pub fn change(
        &mut self,
        change: &SettingChange,
        overrides: &Overrides,
        notices: &mut Notices,
    ) -> Result<Preferences> {
        let changed = self.folder.changed_text(change, &self.text)?;
        let before = std::mem::replace(&mut self.text, changed);
        let checked = self.under(overrides).and_then(|preferences| {
            let has_grid = preferences.config.settings.rule.grid().is_some();
            ensure!(!has_grid || change.key != Key::Edges, "The rule's suffix sets the edges.");
            Ok(preferences)
        });
        if checked.is_err() {
            self.text = before;
        } else if let Err(error) = self.folder.write(change) {
            notices.remark(format!("{error:#}\nIt is left as it is, so the change is not saved."));
        }
        checked
    }
}
