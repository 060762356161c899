//! One saver and one idle watcher to a session, by locks in the config folder.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::base::text::file_safe;
use crate::platform;
use crate::store::config::Folder;
use crate::store::files;
use crate::store::storage::Lock;

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Watcher,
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
