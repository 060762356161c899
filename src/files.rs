//! Reading files within a limit, replacing them whole, and telling the user what went wrong.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use crate::text::{Mistake, printable, shortened};

/// Says something on standard error, which may be gone, as it is after a hang-up.
pub fn report(message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "dusklife: {}", lines.join("\n"));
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
    let file = File::open(path)?;
    if file.metadata()?.len() > limit as u64 {
        return Err(too_large(limit));
    }
    read_at_most(file, limit)
}

fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!("it is larger than {} MB, the limit", limit >> 20))
}

/// Whether an error says no more than that there is no such file.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// Replacing a file would get round its own permissions, so ask this first.
pub fn is_writable(path: &Path) -> bool {
    let opened = File::options().append(true).open(path).and_then(|file| file.metadata());
    opened.is_ok_and(|it| !it.permissions().readonly())
}

/// Writes a file so that it is at every moment either all old or all new. A link stays a link.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // A pipe or a device can be written to, but must not be replaced.
        if fs::metadata(&target).is_ok_and(|it| !it.is_file()) {
            return write(&mut File::options().write(true).open(&target)?);
        }
        let mut file = BufWriter::new(AtomicWriteFile::open(target)?);
        write(&mut file)?;
        Ok(file.into_inner().map_err(io::IntoInnerError::into_error)?.commit()?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn replace_with(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, |file| Ok(file.write_all(bytes)?))
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// The visible files of a folder, in order. A folder that is missing has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<PathBuf> =
        visible.map(|entry| entry.path()).filter(|it| it.is_file()).collect();
    paths.sort();
    paths
}

/// Hands the user a new file, in their pictures or else in `fallback`. Returns where it went.
pub fn deliver(name: &str, bytes: &[u8], fallback: Option<&Path>) -> Result<PathBuf> {
    let pictures = directories::UserDirs::new().and_then(|it| Some(it.picture_dir()?.to_owned()));
    let folder = pictures.filter(|it| it.is_dir()).or(fallback.map(Path::to_owned));
    let folder = folder.context("there is no folder for pictures")?;
    create_folder(&folder)?;
    let path = vacant(|number| match number {
        1 => folder.join(name),
        _ => folder.join(name.replacen('.', &format!("-{number}."), 1)),
    });
    replace_with(&path, bytes).map(|()| path)
}

/// The first of these paths, numbered from 1, that is not taken.
pub fn vacant(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
