//! The idle watcher: waits until the user is idle, runs the screensaver, and waits again.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::single::{self, Role};
use crate::app::idle::Watched;
use crate::platform::process::ChildDisplay;
use crate::platform::{self, IdleSource, process};
use crate::store::config::Folder;
use crate::store::files;

/// How long to wait for the previous login's watcher to notice the logout and release its lock.
const HANDOVER: Duration = Duration::from_secs(10);
const CHILD_CHECK: Duration = Duration::from_millis(250);
/// The lock screen is checked once in this many `CHILD_CHECK` intervals.
const LOCK_CHECK_EVERY: u64 = 8;

/// Runs the idle watcher. `installed_by` is the autostart entry that started it, if any.
/// `arguments` are passed to the saver.
pub fn watch(
    folder: &Folder,
    after: Option<f64>,
    installed_by: Option<PathBuf>,
    mut arguments: Vec<OsString>,
) -> Result<()> {
    let mut source = IdleSource::connect()?;
    process::program()?;
    let patience = if installed_by.is_some() { HANDOVER } else { Duration::ZERO };
    let claim = single::claim(folder, Role::Watcher, patience);
    if claim.is_none() && installed_by.is_some() {
        return Ok(());
    }
    arguments.push("--saver".into());
    loop {
        let seconds = after.unwrap_or_else(|| folder.settings(&Default::default()).idle_seconds);
        source.await_start(Duration::from_secs_f64(seconds))?;
        if installed_by.as_ref().is_some_and(|file| !file.exists()) {
            return Ok(());
        }
        show(&arguments, &mut source)
            .unwrap_or_else(|error| files::report(format_args!("{error:#}")));
    }
}

fn show(arguments: &[OsString], source: &mut IdleSource) -> Result<()> {
    let mut saver = ChildDisplay::start(arguments)?;
    for check in 1u64.. {
        platform::sleep(CHILD_CHECK);
        if saver.has_ended() {
            break;
        }
        if check.is_multiple_of(LOCK_CHECK_EVERY) && source.surroundings().takeover().is_some() {
            saver.ask_to_end();
        }
    }
    saver.finish()
}
