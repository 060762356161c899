//! Adds and removes dusklife's entry in XScreenSaver's list of programs, if the user has that list.

use std::path::{Path, PathBuf};

use super::part::{self, InstallStep, change};
use super::xscreensaver;
use crate::base::limits;
use crate::store::files;

#[derive(Debug)]
pub struct ListEntry {
    /// `~/.xscreensaver`
    pub list: PathBuf,
    /// The file in which `install` records the command of the entry that it added. The file is
    /// empty if the user had an entry already.
    pub receipt: PathBuf,
    pub command: String,
    /// Where `install` copies the program, if it does.
    pub own_copy: PathBuf,
    /// Whether dusklife was installed before. If so, an entry may be ours even with no receipt.
    pub was_installed: bool,
}

fn read(path: &Path) -> Option<Vec<u8>> {
    files::read_file(path, limits::SETTINGS_BYTES).ok()
}

/// Whether the list at this path has an entry for dusklife, whoever added it.
pub fn is_listed(list: &Path) -> bool {
    read(list).is_some_and(|text| xscreensaver::lists_dusklife(&text))
}

impl ListEntry {
    /// Finds the entry that `install` added. Returns its command, and the list without it.
    fn find_added(&self, text: &[u8]) -> Option<(String, Vec<u8>)> {
        let command = match read(&self.receipt) {
            Some(receipt) => String::from_utf8(receipt).ok().filter(|it| !it.is_empty())?,
            None if self.was_installed => {
                xscreensaver::evident_command(text, self.own_copy.to_str()?)?
            }
            None => return None,
        };
        let rest = xscreensaver::without(text, &command)?;
        Some((command, rest))
    }

    /// The step that adds our entry. It replaces our own entry if the program has moved, but never
    /// one that the user wrote.
    pub fn adding(&self) -> Option<InstallStep<'_>> {
        let command = &self.command;
        let text = read(&self.list)?;
        let text = match self.find_added(&text) {
            Some((added, _)) if added == *command => return None,
            Some((_, rest)) => rest,
            None if !xscreensaver::lists_dusklife(&text) => text,
            None if self.receipt.exists() => return None,
            None => {
                let description = format!("leave your own entry in {}", self.list.display());
                return change(description, || part::write(&self.receipt, &[]));
            }
        };
        let text = xscreensaver::with(&text, command)?;
        change(format!("add dusklife to {}", self.list.display()), move || {
            part::write(&self.receipt, command.as_bytes())?;
            files::replace_with(&self.list, &text)
        })
    }

    pub fn removing(&self) -> Option<InstallStep<'_>> {
        let has_receipt = self.receipt.exists();
        let remove_receipt = move || if has_receipt { part::remove(&self.receipt) } else { Ok(()) };
        match read(&self.list).and_then(|text| self.find_added(&text)) {
            Some((_, rest)) => {
                change(format!("take dusklife out of {}", self.list.display()), move || {
                    files::replace_with(&self.list, &rest)?;
                    remove_receipt()
                })
            }
            None if has_receipt => {
                change(format!("remove {}", self.receipt.display()), remove_receipt)
            }
            None => None,
        }
    }
}
