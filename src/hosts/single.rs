//! Lock files in the config folder that limit a desktop session to one screensaver, one wallpaper
//! and one idle watcher.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::base::text::file_safe;
use crate::platform;
use crate::store::config::Folder;
use crate::store::files;
use crate::store::storage::{self, Lock};

/// The usual `patience` for [`claim`]: [`is_taken`] in another process holds the lock briefly.
pub const MOMENT: Duration = Duration::from_millis(50);
const WALLPAPER: &str = "wallpaper";
/// A file whose presence tells every running wallpaper to exit.
const STOP: &str = "wallpaper.stop";
const STOPPING: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Watcher,
    Wallpaper,
    /// The saver on the monitor of this name, or on all monitors.
    Saver(Option<&'a str>),
}

/// Holds a role until it is dropped. If no lock file can be made, as in a read-only folder, the
/// claim succeeds without one.
pub struct Claim {
    _lock: Option<Lock>,
}

fn path(folder: &Folder, role: Role) -> Option<PathBuf> {
    let session = platform::session_name()?;
    let words = match role {
        Role::Watcher => vec!["idle", &session],
        Role::Wallpaper => vec![WALLPAPER, &session],
        Role::Saver(screen) => vec!["saver", &session, screen.unwrap_or_default()],
    };
    let words: Vec<_> = words.into_iter().map(file_safe).filter(|it| !it.is_empty()).collect();
    Some(folder.path()?.join(format!("{}.lock", words.join("-"))))
}

/// Takes a role. Returns `None` if another process still has it after waiting for `patience`.
pub fn claim(folder: &Folder, role: Role, patience: Duration) -> Option<Claim> {
    let start = Instant::now();
    loop {
        match path(folder, role).map(|it| files::lock(&it, false)) {
            Some(Ok(None)) if start.elapsed() >= patience => return None,
            Some(Ok(None)) => std::thread::sleep(Duration::from_millis(100)),
            lock => return Some(Claim { _lock: lock.and_then(Result::ok).flatten() }),
        }
    }
}

pub fn is_taken(folder: &Folder, role: Role) -> bool {
    path(folder, role).is_some_and(|it| it.exists())
        && claim(folder, role, Duration::ZERO).is_none()
}

/// Whether a wallpaper runs in any of the user's sessions. `uninstall` may be run outside them all.
pub fn has_wallpaper(folder: &Folder) -> bool {
    let is_held = |path: PathBuf| {
        let name = files::name(&path);
        name.starts_with(WALLPAPER)
            && name.ends_with(".lock")
            && matches!(files::lock(&path, false), Ok(None))
    };
    folder.path().into_iter().flat_map(files::list).any(is_held)
}

/// Tells every wallpaper to exit, and waits until all have saved and done so.
pub fn stop_wallpapers(folder: &Folder) -> Result<()> {
    let start = Instant::now();
    files::replace_with(&folder.require()?.join(STOP), &[])?;
    while has_wallpaper(folder) && start.elapsed() < STOPPING {
        std::thread::sleep(Duration::from_millis(100));
    }
    forget_stop(folder);
    ensure!(!has_wallpaper(folder), "the wallpaper does not answer; end its process");
    Ok(())
}

pub fn is_wallpaper_to_stop(folder: &Folder) -> bool {
    folder.path().is_some_and(|it| it.join(STOP).exists())
}

/// Removes the stop file, which an interrupted `uninstall` may have left behind.
pub fn forget_stop(folder: &Folder) {
    if let Some(folder) = folder.path() {
        let _ = storage::remove(&folder.join(STOP));
    }
}
