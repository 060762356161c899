//! Where files are kept: on a disk. `page/storage.rs` offers the same over a browser's storage.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::files;

pub fn config_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "dusklife")?.config_dir().to_owned())
}

/// A file's content, and its length as far as that is known.
pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    let file = File::open(path)?;
    file.metadata().map(|it| (file, it.len()))
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Replacing a file would get round its own permissions, so ask this first.
pub fn is_writable(path: &Path) -> bool {
    let opened = File::options().append(true).open(path).and_then(|file| file.metadata());
    opened.is_ok_and(|it| !it.permissions().readonly())
}

/// Writes a file so that it is at every moment either all old or all new. A link stays a link.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let linked = || Some(path.parent()?.join(fs::read_link(path).ok()?));
    let target = fs::canonicalize(path).ok().or_else(linked).unwrap_or_else(|| path.to_owned());
    // A pipe or a device can be written to, but must not be replaced.
    if fs::metadata(&target).is_ok_and(|it| !it.is_file()) {
        return write(&mut File::options().write(true).open(&target)?);
    }
    let mut file = BufWriter::new(AtomicWriteFile::open(target)?);
    write(&mut file)?;
    Ok(file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?)
}

/// Removes what [`replace`] left behind when its process was killed, named `.FILE.RANDOM`.
pub fn sweep(path: &Path) {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().to_string_lossy());
    for entry in path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten() {
        if entry
            .file_name()
            .to_string_lossy()
            .strip_prefix(&prefix)
            .is_some_and(|rest| rest.len() == 6)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Lets a file that is about to be replaced live on under a second name, if that costs nothing.
pub fn back_up(path: &Path, backup: &Path) {
    if let Ok(last) = fs::canonicalize(path) {
        let _ = fs::remove_file(backup);
        let _ = fs::hard_link(last, backup);
    }
}

pub fn create_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// The files of a folder, in any order. A folder that is missing has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|it| it.is_file()).collect()
}

/// Hands the user a new file, in their pictures or else in `fallback`. Returns where it went.
pub fn deliver(name: &str, bytes: &[u8], fallback: Option<&Path>) -> Result<PathBuf> {
    let pictures = directories::UserDirs::new().and_then(|it| Some(it.picture_dir()?.to_owned()));
    let folder = pictures.filter(|it| it.is_dir()).or(fallback.map(Path::to_owned));
    let folder = folder.context("there is no folder for pictures")?;
    files::create_folder(&folder)?;
    let path = files::vacant(|number| match number {
        1 => folder.join(name),
        _ => folder.join(name.replacen('.', &format!("-{number}."), 1)),
    });
    files::replace_with(&path, bytes).map(|()| path)
}

/// Held for as long as this lives.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if another has it. With `patient`, it waits for that one instead.
    pub fn take(path: &Path, patient: bool) -> io::Result<Option<Self>> {
        let file = File::options().create(true).append(true).open(path)?;
        let outcome =
            if patient { file.lock().map_err(TryLockError::Error) } else { file.try_lock() };
        // Some network drives have no locks, which is no reason never to save on them.
        Ok((!matches!(outcome, Err(TryLockError::WouldBlock))).then_some(Self { _file: file }))
    }

    pub fn is_held(&self) -> bool {
        true
    }
}
