//! Saved boards: one writer at a time, each file replaced whole, and nothing thrown away.

mod format;
#[cfg(test)]
mod tests;
mod worker;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use worker::Worker;

use crate::app::simulation::Saved;
use crate::base::text::decode;
use crate::store::storage::Lock;
use crate::store::{files, storage};

/// Above the largest board's noisiest cells and history.
const LARGEST_FILE: usize = 2_000 << 20;

/// The files of one world: `session.toml`, or `session-NAME.toml`, and their companions.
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

/// What was found, and what the user should be told about it.
#[derive(Default)]
pub struct Found {
    pub saved: Option<Saved>,
    pub remark: Option<String>,
}

impl Session {
    pub fn new(folder: &Path, name: Option<&str>) -> Self {
        let stem = name.map_or("session".to_owned(), |name| format!("session-{name}"));
        Self { folder: folder.to_owned(), stem }
    }

    fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", self.stem))
    }

    /// The outer error is a file that cannot be read; the inner one, a file that makes no sense.
    fn read(&self, ending: &str) -> Result<Option<Result<Saved>>> {
        let path = self.path(ending);
        let bytes = match files::read_file(&path, LARGEST_FILE) {
            Err(error) if files::is_absent(&error) => return Ok(None),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let text = decode(&bytes);
        drop(bytes);
        Ok(Some(format::read(&text)))
    }

    /// Reads without changing anything.
    pub fn load(&self) -> Result<Found> {
        self.load_or(|| Ok("It is left as it is".to_owned()))
    }

    /// `dispose` deals with a damaged session, and says how.
    fn load_or(&self, dispose: impl FnOnce() -> Result<String>) -> Result<Found> {
        let cause = match self.read("toml")?.transpose() {
            Ok(saved) => return Ok(Found { saved, remark: None }),
            Err(cause) => cause,
        };
        let path = self.path("toml");
        let trouble = format!("cannot resume {}: {cause:#}", path.display());
        let fate = dispose().context(trouble.clone())?;
        let good = |ending: &'static str| Some((self.read(ending).ok()??.ok()?, self.path(ending)));
        let (saved, source) = good("backup.toml").or_else(|| good("previous.toml")).unzip();
        let next = source
            .map_or("a new board starts".to_owned(), |it| format!("{} is used", it.display()));
        Ok(Found { saved, remark: Some(format!("{trouble}\n{fate}, and {next}.")) })
    }

    fn in_use(&self) -> String {
        format!("another dusklife is using {}", self.path("toml").display())
    }

    pub fn lock(&self) -> Result<Writer> {
        let lock = files::lock(&self.path("lock"), false)?.with_context(|| self.in_use())?;
        ["toml", "previous.toml"].into_iter().for_each(|ending| storage::sweep(&self.path(ending)));
        Ok(Writer { session: self.clone(), lock })
    }
}

impl Writer {
    /// Reads the session, and sets it aside if it is damaged.
    pub fn load(&self) -> Result<Found> {
        self.session.load_or(|| {
            let aside =
                files::vacant(|number| self.session.path(&format!("damaged-{number}.toml")));
            storage::rename(&self.session.path("toml"), &aside).context("cannot set it aside")?;
            Ok(format!("It is kept as {}", aside.display()))
        })
    }

    fn prepare(&self) -> Result<()> {
        ensure!(self.lock.is_held(), self.session.in_use());
        files::create_folder(&self.session.folder)
    }

    pub fn save(&self, saved: &Saved) -> Result<()> {
        let (path, backup) = (self.session.path("toml"), self.session.path("backup.toml"));
        self.prepare()?;
        files::replace(&path, |file| {
            format::write(saved, file)?;
            file.flush()?;
            storage::back_up(&path, &backup);
            Ok(())
        })
    }

    /// Keeps a board that is about to be replaced.
    pub fn keep_previous(&self, saved: &Saved) -> Result<()> {
        self.prepare()?;
        files::replace(&self.session.path("previous.toml"), |file| format::write(saved, file))
    }
}
