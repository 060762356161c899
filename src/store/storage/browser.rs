//! Files in a browser's local storage, each under its path. See `src/storage.rs` for what each
//! function is for.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::store::bridge::{ask, call};

fn get(path: &Path) -> io::Result<Vec<u8>> {
    call("get", &path.to_string_lossy(), &[])?.ok_or(io::ErrorKind::NotFound.into())
}

fn set(path: &Path, bytes: &[u8]) -> io::Result<()> {
    call("set", &path.to_string_lossy(), bytes).map(drop)
}

pub fn config_folder() -> Option<PathBuf> {
    Some("dusklife".into())
}

pub fn open(path: &Path) -> io::Result<(impl Read, u64)> {
    get(path).map(|bytes| (Cursor::new(bytes), 0))
}

pub fn is_taken(path: &Path) -> bool {
    get(path).is_ok()
}

pub fn is_writable(_: &Path) -> bool {
    true
}

pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(set(path, &bytes)?)
}

pub fn sweep(_: &Path) {}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    set(to, &get(from)?)?;
    call("remove", &from.to_string_lossy(), &[]).map(drop)
}

pub fn back_up(path: &Path, backup: &Path) {
    // A large copy would take the room that the next save needs.
    if let Some(bytes) = get(path).ok().filter(|it| it.len() < 500_000) {
        let _ = set(backup, &bytes);
    }
}

pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let keys = ask("keys", "").unwrap_or_default();
    keys.lines().map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}

pub fn deliver(name: &str, bytes: &[u8], _: Option<&Path>) -> Result<PathBuf> {
    call("download", name, bytes)?;
    Ok(name.into())
}

/// A tab cannot tell a closed one from an open one, so the newest takes the lock over.
pub struct Lock {
    path: PathBuf,
    token: Vec<u8>,
}

impl Lock {
    pub fn take(path: &Path, _patient: bool) -> io::Result<Option<Self>> {
        let token = format!("{:>20}", ask("random", "").unwrap_or_default()).into_bytes();
        set(path, &token).map(|()| Some(Self { path: path.to_owned(), token }))
    }

    pub fn is_held(&self) -> bool {
        get(&self.path).ok().is_none_or(|token| token == self.token)
    }
}
