//! Tracks the files that settings refer to by path, such as palettes, to reload them on a change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::limits;
use crate::store::files;

/// A file's bytes, if readable. Compared in full, since an edit may keep the length and the time.
pub type Content = Option<Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub struct NamedFiles(Arc<Mutex<Shared>>);

#[derive(Debug, Default)]
struct Shared {
    /// Each file, with its content when it was last read.
    files: BTreeMap<PathBuf, Content>,
    alarms: Vec<SyncSender<()>>,
    /// Pattern files that have been read. They are not watched for changes.
    patterns: BTreeSet<PathBuf>,
}

fn content(path: &Path) -> Content {
    files::read_file(path, limits::SETTINGS_BYTES).ok()
}

impl NamedFiles {
    fn shared(&self) -> std::sync::MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts watching a file. Call this before reading the file, so that no change is missed.
    pub fn follow(&self, path: &Path) {
        let content = content(path);
        let mut shared = self.shared();
        shared.files.insert(path.to_owned(), content);
        shared.alarms.retain(|it| it.try_send(()) != Err(TrySendError::Disconnected(())));
    }

    pub fn note_pattern(&self, path: &Path) {
        self.shared().patterns.insert(path.to_owned());
    }

    /// The paths of all watched files and of all pattern files that have been read.
    pub fn all_read(&self) -> Vec<PathBuf> {
        let shared = self.shared();
        shared.files.keys().chain(&shared.patterns).cloned().collect()
    }

    /// Registers a channel that wakes the watcher thread whenever a file is added, since the file
    /// may be in a folder that is not watched yet.
    pub fn on_reading(&self, alarm: SyncSender<()>) {
        self.shared().alarms.push(alarm);
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.shared().files.keys().cloned().collect()
    }

    /// The files that have changed since they were read, each with its present content.
    pub fn changes(&self) -> Vec<(PathBuf, Content)> {
        let known = self.shared().files.clone();
        let changed = |(path, old): (PathBuf, Content)| {
            Some(content(&path)).filter(|new| *new != old).map(|new| (path, new))
        };
        known.into_iter().filter_map(changed).collect()
    }
}

/// Each file that a palette is read from is watched, also one that is missing.
#[cfg(not(target_family = "wasm"))]
impl crate::store::colours::Files for NamedFiles {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        self.follow(path);
        files::read_file(path, limits::SETTINGS_BYTES)
    }

    fn matching(&self, pattern: &Path) -> Vec<PathBuf> {
        let paths = glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten();
        paths.filter(|it| it.is_file()).take(limits::IMPORTS + 1).collect()
    }
}
