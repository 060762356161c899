//! Notices when the config, a theme, a scene or a palette is saved.
//!
//! A thread sleeps until the system reports a change in one of their folders, and then polls the
//! files until they stop changing. So it does not matter how an editor saves.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
#[cfg(test)]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, SystemTime};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Folder;
use super::named::Content;
use crate::store::{library, storage};

/// The time between polls while files are changing.
const INTERVAL: Duration = Duration::from_millis(150);
/// The number of polls for which a config must stay empty or missing before that counts as a
/// change. Editors leave it so for a moment while saving.
const POLLS_WHILE_EMPTY: u32 = 12;
/// The longest time between polls, for network drives that report no changes.
const LONGEST_SLEEP: Duration = Duration::from_secs(10);
const KINDS: [&str; 2] = ["themes", "scenes"];

pub struct Watcher {
    changes: Receiver<()>,
    /// Dropping this sender ends the thread when it next wakes.
    _alive: Sender<()>,
    /// Wakes the thread.
    alarm: SyncSender<()>,
    /// Whether the thread is waiting for the system to report a change.
    #[cfg(test)]
    is_asleep: std::sync::Arc<AtomicBool>,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.alarm.try_send(());
    }
}

#[derive(Clone, PartialEq)]
struct FileState {
    config: Result<String, String>,
    others: Vec<(PathBuf, Option<storage::Stamp>)>,
    /// Files that the settings name, such as palettes, whose content has changed since they were
    /// last read. Reloading the settings empties this list.
    changed: Vec<(PathBuf, Content)>,
}

impl FileState {
    fn of(folder: &Folder) -> Self {
        let others = KINDS.iter().flat_map(|it| library::toml_files(folder.path(), it));
        Self {
            config: folder.config_text().map_err(|error| error.to_string()),
            changed: folder.named.changes(),
            others: others.map(|path| (path.clone(), storage::stamp(&path))).collect(),
        }
    }
}

/// The folders for which we have subscribed to the system's change notifications.
struct Subscriptions {
    watcher: Option<RecommendedWatcher>,
    /// Each folder with its creation time, so that a new folder of the same name is watched anew.
    folders: BTreeSet<(PathBuf, Option<SystemTime>)>,
}

impl Subscriptions {
    fn new(alarm: SyncSender<()>) -> Self {
        // Leave out access events, which our own reads would cause.
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |_| _ = alarm.try_send(()), config);
        Self { watcher: watcher.ok(), folders: BTreeSet::new() }
    }

    /// Watches the folder of each file, and of its target if it is a link. For a missing folder it
    /// watches the nearest ancestor that exists.
    fn renew(&mut self, folder: &Folder, state: &FileState) {
        let Some(watcher) = &mut self.watcher else { return };
        let usual =
            KINDS.map(|it| Path::new(it).join("any")).into_iter().chain(["config.toml".into()]);
        let files = usual
            .filter_map(|it| Some(folder.path()?.join(it)))
            .chain(state.others.iter().map(|it| it.0.clone()))
            .chain(folder.named.paths());
        let with_target = |file: PathBuf| {
            let target = file.read_link().map(|it| file.with_file_name(it));
            [file.canonicalize().ok(), target.ok(), std::path::absolute(file).ok()]
        };
        let nearest = |file: PathBuf| {
            let found = file.ancestors().skip(1).find_map(|it| it.canonicalize().ok())?;
            let made = found.metadata().and_then(|it| it.created()).ok();
            Some((found, made))
        };
        let folders: BTreeSet<_> =
            files.flat_map(with_target).flatten().filter_map(nearest).collect();
        for (gone, _) in self.folders.difference(&folders) {
            let _ = watcher.unwatch(gone);
        }
        for (new, _) in folders.difference(&self.folders) {
            let _ = watcher.watch(new, RecursiveMode::NonRecursive);
        }
        self.folders = folders;
    }
}

impl Watcher {
    /// Starts watching. Call this before first loading the config, so that no change is missed.
    pub fn start(folder: Folder) -> Self {
        let (sender, changes) = channel();
        let (alive, ended) = channel();
        let (alarm, alarms) = sync_channel(1);
        folder.named.on_reading(alarm.clone());
        let mut loaded = FileState::of(&folder);
        let for_system = alarm.clone();
        let watcher = Self {
            changes,
            _alive: alive,
            alarm,
            #[cfg(test)]
            is_asleep: Default::default(),
        };
        #[cfg(test)]
        let is_asleep = watcher.is_asleep.clone();
        let _ = thread::Builder::new().spawn(move || {
            let mut subscriptions = Subscriptions::new(for_system);
            let mut last = loaded.clone();
            let mut steady_for = 0u32;
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                subscriptions.renew(&folder, &last);
                let now = FileState::of(&folder);
                steady_for = if now == last { steady_for.saturating_add(1) } else { 0 };
                let empty = now.config.as_ref().is_ok_and(String::is_empty);
                let needed =
                    if empty && now.config != loaded.config { POLLS_WHILE_EMPTY } else { 1 };
                if now != loaded && steady_for >= needed {
                    loaded.changed.clear();
                    if now != loaded {
                        let _ = sender.send(());
                    }
                    loaded = now.clone();
                }
                last = now;
                if last == loaded {
                    #[cfg(test)]
                    is_asleep.store(true, Relaxed);
                    let _ = alarms.recv_timeout(LONGEST_SLEEP);
                    #[cfg(test)]
                    is_asleep.store(false, Relaxed);
                }
            }
        });
        watcher
    }

    /// Whether a watched file has changed since the last call.
    pub fn has_noticed(&self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Makes a change while the watcher sleeps, and expects news of it before the next timed poll.
    #[track_caller]
    fn is_told(watcher: &Watcher, change: impl FnOnce() -> std::io::Result<()>) {
        let start = std::time::Instant::now();
        while !watcher.is_asleep.load(Relaxed) {
            assert!(start.elapsed() < LONGEST_SLEEP, "the watcher never went to sleep");
            thread::sleep(Duration::from_millis(5));
        }
        change().unwrap();
        watcher.changes.recv_timeout(LONGEST_SLEEP - 10 * INTERVAL).unwrap();
    }

    #[test]
    fn it_is_told_of_folders_that_come_and_of_files_elsewhere() {
        let home = tempfile::tempdir().unwrap();
        let path = |name: &str| home.path().join(name);
        let write = |name: &str, text: &str| {
            fs::create_dir_all(path(name).parent().unwrap())?;
            fs::write(path(name), text)
        };
        let folder = Folder::find(Some(path("a/config")));
        let watcher = Watcher::start(folder.clone());
        is_told(&watcher, || write("a/config/config.toml", "# 1"));
        is_told(&watcher, || {
            fs::remove_dir_all(path("a")).and_then(|()| write("a/config/config.toml", "# 2"))
        });
        is_told(&watcher, || write("a/config/themes/mine.toml", "# 3"));
        is_told(&watcher, || write("a/config/themes/mine.toml", "# 3 again"));
        write("cache/colours", "#000").unwrap();
        folder.named.follow(&path("cache/colours"));
        is_told(&watcher, || write("cache/colours", "#111"));
        #[cfg(unix)]
        {
            write("dotfiles/scene.toml", "# 4").unwrap();
            let link = path("a/config/themes/linked.toml");
            is_told(&watcher, || std::os::unix::fs::symlink(path("dotfiles/scene.toml"), link));
            is_told(&watcher, || write("dotfiles/scene.toml", "# 4 again"));
        }
    }
}
