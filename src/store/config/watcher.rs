//! Notices when the config, a theme, a scene or a palette is saved.
//!
//! It reads the files a few times a second. That costs microseconds and, unlike the systems'
//! notifications, is not fooled by editors that save by renaming, by links into other folders,
//! by network drives, or by a folder that does not exist yet.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, SystemTime};

use super::Folder;
use super::named::Content;
use crate::store::library;

const INTERVAL: Duration = Duration::from_millis(150);
/// How many looks an empty or missing config must last, since editors leave it so while saving.
const LOOKS_AT_NOTHING: u32 = 12;

pub struct Watcher {
    changes: Receiver<()>,
    /// Dropping this ends the thread.
    _alive: Sender<()>,
}

#[derive(Clone, PartialEq)]
struct FileState {
    config: Result<String, String>,
    others: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
    /// It empties by itself when they are read again.
    changed: Vec<(PathBuf, Content)>,
}

impl FileState {
    fn of(folder: &Folder) -> Self {
        let stamp = |path: PathBuf| {
            let stamp = path.metadata().and_then(|it| Ok((it.modified()?, it.len())));
            (path, stamp.ok())
        };
        Self {
            config: folder.config_text().map_err(|error| error.to_string()),
            changed: folder.named.changes(),
            others: ["themes", "scenes"]
                .iter()
                .flat_map(|it| library::toml_files(folder.path(), it))
                .map(stamp)
                .collect(),
        }
    }
}

impl Watcher {
    /// Start it before the first load, so that no change falls between the two.
    pub fn start(folder: Folder) -> Self {
        let ((sender, changes), (alive, ended)) = (channel(), channel());
        let mut loaded = FileState::of(&folder);
        // Where there are no threads, as in a browser, nothing else writes the config.
        let _ = thread::Builder::new().spawn(move || {
            let (mut last, mut steady_for) = (loaded.clone(), 0u32);
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = FileState::of(&folder);
                steady_for = if now == last { steady_for.saturating_add(1) } else { 0 };
                let empty = now.config.as_ref().is_ok_and(String::is_empty);
                let needed =
                    if empty && now.config != loaded.config { LOOKS_AT_NOTHING } else { 1 };
                if now != loaded && steady_for >= needed {
                    loaded.changed.clear();
                    if now != loaded {
                        let _ = sender.send(());
                    }
                    loaded = now.clone();
                }
                last = now;
            }
        });
        Self { changes, _alive: alive }
    }

    /// Whether anything was saved since the last call.
    pub fn has_noticed(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
