//! Waits until the computer is left alone, runs the saver, and waits again.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::app::settings::{Overrides, Settings};
use crate::platform::process::ChildDisplay;
use crate::platform::{IdleSource, process};
use crate::store::config::Folder;
use crate::store::files;

/// `installed_by` is the file that has the system start this at login. `arguments` are for the
/// saver.
pub fn watch(
    folder: &Folder,
    after: Option<f64>,
    installed_by: Option<PathBuf>,
    mut arguments: Vec<OsString>,
) -> Result<()> {
    let mut source = IdleSource::connect()?;
    process::program()?;
    let lock =
        installed_by.as_ref().and_then(|_| File::create(folder.path()?.join("idle.lock")).ok());
    if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
        return Ok(());
    }
    arguments.push("--saver".into());
    loop {
        let settings =
            || folder.load(&Overrides::default()).map_or(Settings::default(), |it| it.settings);
        source.wait(Duration::from_secs_f64(after.unwrap_or_else(|| settings().idle_seconds)))?;
        if installed_by.as_ref().is_some_and(|file| !file.exists()) {
            return Ok(());
        }
        ChildDisplay::start(&arguments)
            .and_then(ChildDisplay::finish)
            .unwrap_or_else(|error| files::report(format_args!("{error:#}")));
    }
}
