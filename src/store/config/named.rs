//! The files that settings name by their paths, which are followed like the config itself.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::limits;
use crate::store::files;

/// A file's bytes, if it can be read. Two schemes may well have the same length and the same time.
pub type Content = Option<Vec<u8>>;

/// Each with its content when it was last read.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles(Arc<Mutex<BTreeMap<PathBuf, Content>>>);

fn content(path: &Path) -> Content {
    files::read_file(path, limits::SETTINGS_BYTES).ok()
}

impl NamedFiles {
    fn files(&self) -> std::sync::MutexGuard<'_, BTreeMap<PathBuf, Content>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call it before reading the file, so that no change falls between the two.
    pub fn follow(&self, path: &Path) {
        let content = content(path);
        self.files().insert(path.to_owned(), content);
    }

    /// Those that are no longer as they were read, each as it is now.
    pub fn changes(&self) -> Vec<(PathBuf, Content)> {
        let known = self.files().clone();
        let changed = |(path, old): (PathBuf, Content)| {
            Some(content(&path)).filter(|new| *new != old).map(|new| (path, new))
        };
        known.into_iter().filter_map(changed).collect()
    }
}
