//! File storage in a browser's `localStorage`, keyed by path. `disk.rs` documents the functions.

use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::prelude::BASE64_STANDARD;
use base64::read::DecoderReader;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::store::bridge::{ask, call, number};

pub const SAVING_ADVICE: &str = "Download the board to keep it. Larger cells take less room.";
pub const SECOND_COPY_ADVICE: &str = "Close the other window, and this one takes over.";
pub const LOCKS_EXPIRE: bool = true;
pub const LARGEST_HISTORY: Option<usize> = Some(200_000);
/// A file of more bytes than this is deflated and stored as base64, after the byte `PACKED`.
const LARGEST_PLAIN: usize = 20_000;
const PACKED: u8 = 1;
/// The bytes of storage that saved boards try to leave free for the config and for patterns.
const RESERVE: usize = 50_000;
/// A lock that has not been renewed for this many seconds belongs to a tab that has crashed.
const LOCK_SECONDS: f64 = 5.0;

fn get(path: &Path) -> io::Result<Vec<u8>> {
    call("get", &path.to_string_lossy(), &[])?.ok_or(io::ErrorKind::NotFound.into())
}

fn set(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // The page's JavaScript returns a value only if the storage is full.
    match call("set", &path.to_string_lossy(), bytes)? {
        None => Ok(()),
        Some(_) => {
            Err(io::Error::new(io::ErrorKind::QuotaExceeded, "this browser's storage is full"))
        }
    }
}

fn packed(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    if bytes.len() <= LARGEST_PLAIN {
        return Ok(bytes);
    }
    let mut packer = DeflateEncoder::new(
        EncoderWriter::new(vec![PACKED], &BASE64_STANDARD),
        Compression::new(3),
    );
    packer.write_all(&bytes)?;
    Ok(packer.finish()?.finish()?)
}

pub fn config_folder() -> Option<PathBuf> {
    Some("dusklife".into())
}

pub fn open(path: &Path) -> io::Result<(Box<dyn Read>, u64)> {
    let mut stored = Cursor::new(get(path)?);
    if stored.get_ref().first() != Some(&PACKED) {
        return Ok((Box::new(stored), 0));
    }
    stored.set_position(1);
    Ok((Box::new(DeflateDecoder::new(DecoderReader::new(stored, &BASE64_STANDARD))), 0))
}

pub fn is_taken(path: &Path) -> bool {
    get(path).is_ok()
}

pub fn is_read_only(_: &Path) -> bool {
    false
}

/// No stamp is needed to detect changes: only other tabs write here, and they take the lock first.
pub type Stamp = ();

pub fn stamp(_: &Path) -> Option<Stamp> {
    None
}

pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Ok(set(path, &packed(write)?)?)
}

/// Writes a file, and removes `spare` files in order until it fits. If removing them all would not
/// make enough room, they are all kept.
pub fn replace_with_room(
    path: &Path,
    spare: &dyn Fn() -> Vec<PathBuf>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let bytes = packed(write)?;
    let reserve = Path::new("dusklife/reserve");
    let set_with_reserve = || {
        let outcome = set(reserve, &[b' '; RESERVE]).and_then(|()| set(path, &bytes));
        remove(reserve).and(outcome)
    };
    if set_with_reserve().is_ok() {
        return Ok(());
    }
    let mut removed = Vec::new();
    for other in spare().into_iter().filter(|it| it != path) {
        let Ok(content) = get(&other) else { continue };
        remove(&other)?;
        removed.push((other, content));
        if set_with_reserve().is_ok() {
            return Ok(());
        }
    }
    let outcome = set(path, &bytes);
    for (other, content) in removed.iter().rev() {
        let _ = set(other, content);
    }
    Ok(outcome?)
}

pub fn is_over_quota(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::QuotaExceeded)
}

pub fn sweep(_: &Path) {}

pub fn sweep_folder(_: &Path) {}

pub fn remove(path: &Path) -> io::Result<()> {
    call("remove", &path.to_string_lossy(), &[]).map(drop)
}

pub fn dangling_link(_: &Path) -> Option<(PathBuf, PathBuf)> {
    None
}

/// Removes the old file before writing the new, since there may be no room for both.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let bytes = get(from)?;
    remove(from)?;
    let outcome = set(to, &bytes);
    if outcome.is_err() {
        let _ = set(from, &bytes);
    }
    outcome
}

pub fn back_up(path: &Path, backup: &Path) {
    let _ = remove(backup);
    // Skip a large backup, which would only be removed again to make room for the save.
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

/// A lock shared between tabs, stored as the holder's token and the time of its last renewal.
/// Browsers suspend a hidden tab, which could not renew it, so only a visible tab takes a lock.
pub struct Lock {
    path: PathBuf,
    token: String,
    /// False if the storage was too full for the lock. It still counts as held, so that a save can
    /// go on to make room.
    is_written: bool,
}

impl Lock {
    /// Takes the lock, or returns `None` if another tab has it or this tab is hidden. A `patient`
    /// lock always succeeds, since it is held only within one uninterrupted JavaScript task.
    pub fn take(path: &Path, patient: bool) -> io::Result<Option<Self>> {
        let token = ask("random", "").unwrap_or_default();
        let mut lock = Self { path: path.to_owned(), token, is_written: false };
        let is_free = || {
            ask("isHidden", "").is_none()
                && lock.holder().is_none_or(|(_, age)| age.abs() > LOCK_SECONDS)
        };
        if !patient && !is_free() {
            return Ok(None);
        }
        lock.is_written = lock.write().is_ok();
        Ok(Some(lock))
    }

    /// The token of the tab that holds the lock, and the seconds since it was renewed.
    fn holder(&self) -> Option<(String, f64)> {
        let text = String::from_utf8(get(&self.path).ok()?).ok()?;
        let (token, time) = text.split_once('@')?;
        Some((token.to_owned(), number("unixSeconds") - time.parse::<f64>().ok()?))
    }

    fn write(&self) -> io::Result<()> {
        set(&self.path, format!("{}@{:.0}", self.token, number("unixSeconds")).as_bytes())
    }

    fn is_ours(&self) -> bool {
        self.holder().is_some_and(|(token, _)| token == self.token)
    }

    /// Renews the lock, and returns whether it is still ours. If not, another tab may have saved.
    pub fn renew(&self) -> bool {
        let is_ours = self.is_ours() || !self.is_written && self.holder().is_none();
        if is_ours {
            let _ = self.write();
        }
        is_ours
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_ours() {
            let _ = remove(&self.path);
        }
    }
}
