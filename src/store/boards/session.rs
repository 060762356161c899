//! The session file, which holds the board that resumes at each start. One process at a time may
//! write it, writes are atomic, and a damaged file is renamed rather than deleted.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::format::{self, Checksum, Encoded, Stored};
use crate::app::board::Saved;
use crate::base::text::decode;
use crate::store::storage::{Lock, Stamp};
use crate::store::{files, storage};

/// More bytes than the largest board takes, even with random cells and history.
const LARGEST_FILE: usize = 2_000 << 20;

pub const GARBLED: &str = "its checksum is wrong, so it is garbled or was edited";

/// Lists the files that may be deleted to make room. See [`storage::replace_with_room`].
pub type Spare<'a> = &'a dyn Fn() -> Vec<PathBuf>;

/// One monitor's `session.toml` or `session-NAME.toml`, with its lock, backup and scene files.
#[derive(Clone)]
pub struct Session {
    pub(super) folder: PathBuf,
    stem: String,
}

/// A locked session that may be written. Dropping it releases the lock.
pub struct Writer {
    session: Session,
    lock: Lock,
    /// The session file's stamp when this writer last read or wrote it.
    stamp: Option<Stamp>,
}

pub struct Written {
    pub checksum: Checksum,
    /// 0 if the file was up to date.
    pub bytes: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("another dusklife is using {}", .0.display())]
pub struct InUse(PathBuf);

/// The result of reading a session, with a message for the user if it was damaged.
#[derive(Default)]
pub struct Found {
    pub stored: Option<Stored>,
    pub remark: Option<String>,
}

/// Reads a board if its file exists. The outer error is from I/O, and the inner from parsing.
pub fn read_board(path: &Path) -> Result<Option<Result<Stored>>> {
    let bytes = match files::read_file(path, LARGEST_FILE) {
        Err(error) if files::is_absent(&error) => return Ok(None),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = decode(&bytes);
    drop(bytes);
    Ok(Some(format::read(&text)))
}

impl Session {
    pub fn new(folder: &Path, monitor: Option<&str>) -> Self {
        let stem = monitor.map_or("session".to_owned(), |name| format!("session-{name}"));
        Self { folder: folder.to_owned(), stem }
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", self.stem))
    }

    pub(super) fn backup(&self) -> PathBuf {
        self.path("backup.toml")
    }

    /// Reads a board, or returns `None` unless its file parses and has the right checksum.
    pub(super) fn sound(path: &Path) -> Option<Stored> {
        read_board(path).ok()??.ok().filter(|it| !it.is_garbled)
    }

    /// The scene that was last shown. An unreadable one is not reported, since it can restart.
    pub(super) fn scene(&self) -> Option<Saved> {
        Self::sound(&self.path("scene.toml")).map(|it| it.saved)
    }

    /// Returns the bytes written.
    pub(super) fn save_scene(&self, saved: &Saved) -> Result<usize> {
        files::create_folder(&self.folder)?;
        let pieces = format::encode(saved, None)?.pieces;
        files::update(&self.path("scene.toml"), &pieces, None, &Vec::new)
    }

    pub(super) fn remove_scene(&self) -> Result<()> {
        Ok(storage::remove(&self.path("scene.toml"))?)
    }

    /// Reads the session, or its backup if the session is damaged. Changes no file.
    pub fn load(&self) -> Result<Found> {
        self.load_or(|| Ok("It is left as it is".to_owned()))
    }

    /// Reads the session. If it is damaged, calls `set_aside`, which returns what to tell the user.
    fn load_or(&self, set_aside: impl FnOnce() -> Result<String>) -> Result<Found> {
        let path = self.path("toml");
        let (garbled, trouble) = match read_board(&path)?.transpose() {
            Ok(Some(it)) if it.is_garbled => (Some(it), format!("{}: {GARBLED}", path.display())),
            Ok(stored) => return Ok(Found { stored, remark: None }),
            Err(cause) => (None, format!("cannot resume {}: {cause:#}", path.display())),
        };
        let fate = set_aside().context(trouble.clone())?;
        let (stored, next) = match (Self::sound(&self.backup()), garbled) {
            (Some(backup), _) => (Some(backup), format!("{} is used", self.backup().display())),
            (None, None) => {
                (None, "a new board starts; see `dusklife boards` for earlier ones".into())
            }
            (None, itself) => (itself, "it is used as it is, since it has no sound backup".into()),
        };
        Ok(Found { stored, remark: Some(format!("{trouble}\n{fate}, and {next}.")) })
    }

    /// Renames the session file. Returns a sentence that gives the new name.
    fn set_aside(&self) -> Result<String> {
        let aside = files::vacant(|number| self.path(&format!("damaged-{number}.toml")));
        storage::rename(&self.path("toml"), &aside).context("cannot set it aside")?;
        Ok(format!("It is kept as {}", aside.display()))
    }

    pub fn lock(&self) -> Result<Writer> {
        let lock =
            files::lock(&self.path("lock"), false)?.ok_or_else(|| InUse(self.path("toml")))?;
        for ending in ["toml", "scene.toml"] {
            storage::sweep(&self.path(ending));
        }
        Ok(Writer { session: self.clone(), lock, stamp: None })
    }
}

impl Writer {
    /// Reads the session. A damaged file is renamed, and any board recovered is saved in its place.
    pub fn load(&mut self) -> Result<Found> {
        self.stamp = storage::stamp(&self.path());
        let mut found = self.session.load_or(|| self.session.set_aside())?;
        if let (Some(stored), Some(_)) = (&mut found.stored, &found.remark)
            // An error is ignored here, since the next save will meet it too and report it.
            && let Ok(written) = self.save(&stored.saved, &Vec::new)
        {
            stored.checksum = written.checksum;
        }
        Ok(found)
    }

    pub fn path(&self) -> PathBuf {
        self.session.path("toml")
    }

    /// Reads the session if a program that ignores our lock has changed it since our last read or
    /// write. A damaged file is renamed, so that the next save does not overwrite it.
    pub fn load_if_touched(&mut self) -> Result<Found> {
        let path = self.path();
        let stamp = storage::stamp(&path);
        if stamp == self.stamp {
            return Ok(Found::default());
        }
        let mut found = Found::default();
        match read_board(&path)? {
            None => {}
            Some(Ok(stored)) if !stored.is_garbled => found.stored = Some(stored),
            Some(_) => {
                let trouble = format!("{} has been replaced by a damaged file", path.display());
                let fate = self.session.set_aside().context(trouble.clone())?;
                found.remark = Some(format!("{trouble}\n{fate}, and the board on show goes on."));
            }
        }
        self.stamp = stamp;
        Ok(found)
    }

    /// Whether the lock is still ours. Asking renews it.
    pub fn is_held(&self) -> bool {
        self.lock.renew()
    }

    pub fn save(&mut self, saved: &Saved, spare: Spare) -> Result<Written> {
        let path = self.path();
        ensure!(self.is_held(), InUse(path));
        files::create_folder(&self.session.folder)?;
        let Encoded { pieces, checksum } = format::encode(saved, None)?;
        let bytes = files::update(&path, &pieces, Some(&self.session.backup()), spare)?;
        self.stamp = storage::stamp(&path);
        Ok(Written { checksum, bytes })
    }
}
