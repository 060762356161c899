//! One saver, one wallpaper and one idle watcher to a session, by locks in the config folder.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::base::text::file_safe;
use crate::platform;
use crate::store::config::Folder;
use crate::store::storage::Lock;
use crate::store::{files, storage};

/// Asking whether a role [`is_taken`] takes it for a moment, so a claim should wait this long.
pub const MOMENT: Duration = Duration::from_millis(50);
const WALLPAPER: &str = "wallpaper";
/// Every wallpaper ends while this file is there.
const STOP: &str = "wallpaper.stop";
const STOPPING: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Watcher,
    Wallpaper,
    /// On the monitor of this name, or on all.
    Saver(Option<&'a str>),
}

/// Lasts until it is dropped. Where no lock can be made, as in a read-only folder, it is empty.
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
    Some(folder.path()?.join(format!(
        "{}.lock",
        words.into_iter().map(file_safe).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("-")
    )))
}

/// `None` if another process still has the role after so long.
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

/// In any of the user's sessions, since `uninstall` may be run from outside them.
pub fn has_wallpaper(folder: &Folder) -> bool {
    let is_held = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(WALLPAPER)
            && name.ends_with(".lock")
            && matches!(files::lock(&path, false), Ok(None))
    };
    folder.path().into_iter().flat_map(files::list).any(is_held)
}

/// Returns once they have all saved and ended.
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

/// An `uninstall` that was interrupted leaves its request behind.
pub fn forget_stop(folder: &Folder) {
    let _ = folder.path().map(|it| storage::remove(&it.join(STOP)));
}
