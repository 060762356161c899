//! Reading files within a limit, replacing them whole, and telling the user what went wrong.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::text::{Mistake, printable, shortened};
use crate::store::storage;
use crate::store::storage::Lock;

/// Says something on standard error, which may be gone, as it is after a hang-up.
pub fn report(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    let text = format!("dusklife: {}\n", lines.join("\n"));
    // The test harness captures only what `eprint!` says.
    if cfg!(test) {
        eprint!("{text}");
    } else {
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// A mistake as `file:line: message`, over the line itself.
pub fn cite(file: impl Display, text: &str, mistake: &Mistake) -> String {
    let heading = format!("{file}:{}: {}", mistake.line, mistake.message);
    match text.lines().nth(mistake.line - 1).map(str::trim).filter(|line| !line.is_empty()) {
        Some(line) => format!("{heading}\n    {} | {}", mistake.line, shortened(line, 90)),
        None => heading,
    }
}

pub fn cite_all(file: impl Display, text: &str, mistakes: &[Mistake]) -> anyhow::Error {
    let cited: Vec<String> = mistakes.iter().map(|mistake| cite(&file, text, mistake)).collect();
    anyhow::Error::msg(cited.join("\n"))
}

pub fn read_at_most(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large(limit)) } else { Ok(bytes) }
}

pub fn read_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let (file, length) = storage::open(path)?;
    if length > limit as u64 { Err(too_large(limit)) } else { read_at_most(file, limit) }
}

fn too_large(limit: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than {} MB, the limit", limit >> 20),
    )
}

/// Whether an error says no more than that there is no such file.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// See [`storage::export`].
#[cfg(not(target_family = "wasm"))]
pub fn export(path: &Path, write: impl FnOnce(&Path, &std::fs::File) -> Result<()>) -> Result<()> {
    storage::export(path, write).with_context(|| format!("cannot write {}", path.display()))
}

/// Whether a file consists of exactly these pieces. It reads no further than the first difference.
pub fn holds(path: &Path, pieces: &[String]) -> bool {
    let Ok((mut file, _)) = storage::open(path) else { return false };
    let mut buffer = [0; 8_192];
    let mut chunks = pieces.iter().flat_map(|it| it.as_bytes().chunks(8_192));
    let begins_so = chunks.all(|chunk| {
        let read = &mut buffer[..chunk.len()];
        file.read_exact(read).is_ok() && read == chunk
    });
    begins_so && file.read(&mut buffer).is_ok_and(|more| more == 0)
}

/// Makes a file consist of these pieces, unless it does already. The old file lives on as `backup`.
/// Returns the bytes written. See [`storage::replace_with_room`] for `spare`.
pub fn update(
    path: &Path,
    pieces: &[String],
    backup: Option<&Path>,
    spare: &dyn Fn() -> Vec<PathBuf>,
) -> Result<usize> {
    if holds(path, pieces) {
        return Ok(0);
    }
    let write = |file: &mut dyn Write| {
        pieces.iter().try_for_each(|piece| file.write_all(piece.as_bytes()))?;
        // So that a full disk fails the save before the backup is touched.
        file.flush()?;
        if let Some(backup) = backup {
            storage::back_up(path, backup);
        }
        Ok(())
    };
    storage::replace_with_room(path, spare, write)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(pieces.iter().map(String::len).sum())
}

/// Writes a file so that it is at every moment either all old or all new.
pub fn replace_with(path: &Path, bytes: &[u8]) -> Result<()> {
    storage::replace(path, |file| Ok(file.write_all(bytes)?))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a file that its owner has made read-only. Replacing or removing a file needs only the
/// folder's permission, so ask this first of any file that is the user's.
pub fn check_writable(path: &Path) -> Result<()> {
    ensure!(!storage::is_read_only(path), "{} is read-only", path.display());
    Ok(())
}

/// Creates or replaces a file of the user's, unless it is read-only.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<()> {
    check_writable(path)?;
    replace_with(path, bytes)
}

pub fn create_folder(folder: &Path) -> Result<()> {
    storage::create_folder(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// See [`Lock::take`].
pub fn lock(path: &Path, patient: bool) -> Result<Option<Lock>> {
    path.parent().map_or(Ok(()), create_folder)?;
    Lock::take(path, patient).with_context(|| format!("cannot write {}", path.display()))
}

/// The visible files of a folder, in order.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths = storage::list(folder);
    paths.retain(|path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    paths.sort();
    paths
}

/// The first of these paths, numbered from 1, that is not taken.
pub fn vacant(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| !storage::is_taken(path)).unwrap_or_default()
}

/// Saves a new file in the user's pictures, or else in `fallback`. Returns where it went.
#[cfg(not(target_family = "wasm"))]
pub fn save_picture(name: &str, bytes: &[u8], fallback: Option<PathBuf>) -> Result<PathBuf> {
    let folder =
        storage::pictures_folder().or(fallback).context("there is no folder for pictures")?;
    create_folder(&folder)?;
    let path = vacant(|number| match number {
        1 => folder.join(name),
        _ => folder.join(name.replacen('.', &format!("-{number}."), 1)),
    });
    replace_with(&path, bytes).map(|()| path)
}

/// Hands a file to the browser, which knows where downloads go.
#[cfg(target_family = "wasm")]
pub fn save_picture(name: &str, bytes: &[u8], _: Option<PathBuf>) -> Result<PathBuf> {
    crate::store::bridge::call("download", name, bytes)?;
    Ok(name.into())
}
