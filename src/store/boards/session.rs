//! The everyday board: one writer at a time, each file replaced whole, and nothing thrown away.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::format::{self, Checksum, Stored};
use crate::app::board::Saved;
use crate::base::text::decode;
use crate::store::storage::Lock;
use crate::store::{files, storage};

/// Above the largest board's noisiest cells and history.
const LARGEST_FILE: usize = 2_000 << 20;

/// The files of one monitor's board: `session.toml`, or `session-NAME.toml`, and their companions.
#[derive(Clone)]
pub struct Session {
    folder: PathBuf,
    stem: String,
}

/// The right to write a session, held for as long as this lives.
pub struct Writer {
    session: Session,
    lock: Lock,
}

#[derive(Debug, thiserror::Error)]
#[error("another dusklife is using {}", .0.display())]
pub struct InUse(PathBuf);

/// What was found, and what the user should be told about it.
#[derive(Default)]
pub struct Found {
    pub stored: Option<Stored>,
    pub remark: Option<String>,
}

/// The outer error is a file that cannot be read; the inner one, a file that makes no sense.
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

    /// The files that hold only copies.
    pub(super) fn copies(&self) -> [PathBuf; 2] {
        ["backup.toml", "previous.toml"].map(|ending| self.path(ending))
    }

    fn sound(path: &Path) -> Option<Stored> {
        read_board(path).ok()??.ok().filter(|it| !it.is_garbled)
    }

    pub(super) fn previous(&self) -> Option<Stored> {
        Self::sound(&self.path("previous.toml"))
    }

    /// The scene that was on show: of the config's `play`, or else of `--scene`.
    fn scene_path(&self, is_flagged: bool) -> PathBuf {
        self.path(if is_flagged { "flagged-scene.toml" } else { "scene.toml" })
    }

    /// A scene can start again, so one that cannot be read is no news.
    pub(super) fn scene(&self, is_flagged: bool) -> Option<Saved> {
        Self::sound(&self.scene_path(is_flagged)).map(|it| it.saved)
    }

    pub(super) fn save_scene(&self, saved: &Saved, is_flagged: bool) -> Result<()> {
        files::create_folder(&self.folder)?;
        files::replace(&self.scene_path(is_flagged), |file| {
            format::write(saved, None, file).map(drop)
        })
    }

    /// Reads without changing anything.
    pub fn load(&self) -> Result<Found> {
        self.load_or(|| Ok("It is left as it is".to_owned()))
    }

    /// `set_aside` deals with a damaged session, and says how.
    fn load_or(&self, set_aside: impl FnOnce() -> Result<String>) -> Result<Found> {
        let path = self.path("toml");
        let (garbled, cause) = match read_board(&path)?.transpose() {
            Ok(Some(stored)) if stored.is_garbled => {
                (Some(stored), anyhow!("its checksum is wrong, so it is garbled or was edited"))
            }
            Ok(stored) => return Ok(Found { stored, remark: None }),
            Err(cause) => (None, cause),
        };
        let trouble = match garbled {
            Some(_) => format!("{}: {cause}", path.display()),
            None => format!("cannot resume {}: {cause:#}", path.display()),
        };
        let fate = set_aside().context(trouble.clone())?;
        let [backup, previous] = self.copies();
        let copy =
            |path: PathBuf| Some((Self::sound(&path)?, format!("{} is used", path.display())));
        let itself =
            garbled.map(|it| (it, "it is used as it is, since it has no sound backup".to_owned()));
        let (stored, next) = copy(backup).or(itself).or_else(|| copy(previous)).unzip();
        let next = next.unwrap_or("a new board starts".to_owned());
        Ok(Found { stored, remark: Some(format!("{trouble}\n{fate}, and {next}.")) })
    }

    pub fn lock(&self) -> Result<Writer> {
        let lock =
            files::lock(&self.path("lock"), false)?.ok_or_else(|| InUse(self.path("toml")))?;
        for ending in ["toml", "previous.toml", "scene.toml", "flagged-scene.toml"] {
            storage::sweep(&self.path(ending));
        }
        Ok(Writer { session: self.clone(), lock })
    }
}

impl Writer {
    /// Reads the session. A damaged one is set aside, and what stands in for it takes its place.
    pub fn load(&self) -> Result<Found> {
        let path = self.session.path("toml");
        let mut found = self.session.load_or(|| {
            let aside =
                files::vacant(|number| self.session.path(&format!("damaged-{number}.toml")));
            storage::rename(&path, &aside).context("cannot set it aside")?;
            Ok(format!("It is kept as {}", aside.display()))
        })?;
        if let (Some(stored), Some(_)) = (&mut found.stored, &found.remark) {
            // If this fails, so will the next save, which is reported.
            stored.checksum = self.save(&stored.saved, &Vec::new).unwrap_or(stored.checksum);
        }
        Ok(found)
    }

    /// Whether the lock is still ours. Asking renews it.
    pub fn is_held(&self) -> bool {
        self.lock.renew()
    }

    /// See [`storage::replace_with_room`] for `spare`.
    pub fn save(&self, saved: &Saved, spare: &dyn Fn() -> Vec<PathBuf>) -> Result<Checksum> {
        let (path, backup) = (self.session.path("toml"), self.session.path("backup.toml"));
        ensure!(self.is_held(), InUse(path));
        files::create_folder(&self.session.folder)?;
        let mut checksum = 0;
        files::replace_with_room(&path, spare, |file| {
            checksum = format::write(saved, None, file)?;
            file.flush()?;
            storage::back_up(&path, &backup);
            Ok(())
        })?;
        Ok(checksum)
    }

    pub fn save_previous(&self, saved: &Saved) -> Result<()> {
        files::replace(&self.session.path("previous.toml"), |file| {
            format::write(saved, None, file).map(drop)
        })
    }
}
