//! Patterns, themes and scenes by name: the user's own, then the built-in ones.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::app::settings::themes::ThemeFile;
use crate::app::settings::{self, Library, Reading, Settings};
use crate::automata::AnyRule;
use crate::base::limits;
use crate::base::text::{decode, folded, printable, quoted, suggestion};
use crate::formats::creatures::CREATURES;
use crate::formats::pattern::{CLASSICS, has_code, is_code_or_link};
use crate::formats::pattern_file::PatternFile;
use crate::render::theme;
use crate::store::files;

pub struct Entry {
    pub name: String,
    source: Source,
}

enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

/// A file of the user's hides a built-in one of the same name.
fn entries(built_in: &[(&str, &'static str)], own: Vec<PathBuf>) -> Vec<Entry> {
    let own: Vec<Entry> = own.into_iter().map(Entry::file).collect();
    let entry =
        |&(name, text): &(&str, _)| Entry { name: name.to_owned(), source: Source::BuiltIn(text) };
    let visible = |entry: &Entry| own.iter().all(|it| folded(&it.name) != folded(&entry.name));
    let mut entries: Vec<Entry> = built_in.iter().map(entry).filter(visible).collect();
    entries.extend(own);
    entries
}

/// Those in the config folder's `themes` or `scenes`.
pub fn toml_files(folder: Option<&Path>, kind: &str) -> Vec<PathBuf> {
    let mut paths = folder.map(|it| files::list(&it.join(kind))).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")));
    paths
}

pub fn themes(folder: Option<&Path>) -> Vec<Entry> {
    entries(theme::BUILT_IN, toml_files(folder, "themes"))
}

pub fn scenes(folder: Option<&Path>) -> Vec<Entry> {
    entries(settings::BUILT_IN_SCENES, toml_files(folder, "scenes"))
}

pub fn patterns(folder: Option<&Path>) -> Vec<Entry> {
    let own = folder.map(|it| files::list(&it.join("patterns"))).unwrap_or_default();
    entries(&[CLASSICS, CREATURES].concat(), own)
}

impl Entry {
    pub fn file(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = Path::new(name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
        Self { name: printable(&stem.to_string_lossy()), source: Source::File(path) }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    pub fn folder(&self) -> Option<PathBuf> {
        let Source::File(path) = &self.source else { return None };
        // Or a loop of files that name each other through `..` would never repeat a name.
        path.parent()?.join(".").canonicalize().ok()
    }

    fn read(&self, limit: usize) -> Result<(String, Vec<u8>)> {
        match &self.source {
            Source::BuiltIn(text) => Ok((self.name.clone(), text.as_bytes().into())),
            Source::File(path) => {
                let place = path.display().to_string();
                let bytes = files::read_file(path, limit)
                    .with_context(|| format!("cannot read {place}"))?;
                Ok((place, bytes))
            }
        }
    }

    pub fn theme(&self, library: &dyn Library) -> Result<ThemeFile> {
        let (place, bytes) = self.read(limits::SETTINGS_BYTES)?;
        let text = decode(&bytes);
        let Reading { settings, warnings, .. } = settings::read_theme(&text, Some(library))
            .map_err(|mistakes| files::cite_all(&place, &text, &mistakes))?;
        let keys: Vec<&str> = warnings.iter().map(|it| it.message.as_str()).collect();
        let warning = warnings.iter().map(|it| it.line).min().map(|line| {
            format!(
                "{place}:{line}: a theme has no use for {}, so that is ignored",
                keys.join(", ")
            )
        });
        Ok(ThemeFile { style: settings.style, warning })
    }

    pub fn scene(&self, base: Settings, library: &dyn Library) -> Result<Reading> {
        let (place, bytes) = self.read(limits::SETTINGS_BYTES)?;
        let text = decode(&bytes);
        settings::read_scene(&text, base, library)
            .map_err(|mistakes| files::cite_all(&place, &text, &mistakes))
    }

    pub fn pattern(&self, rule: Option<&AnyRule>) -> Result<PatternFile> {
        let (place, bytes) = self.read(limits::PATTERN_BYTES)?;
        let mut file = read_pattern(&place, bytes, rule)?;
        file.give_name(&self.name);
        Ok(file)
    }
}

pub fn read_pattern(
    place: &str,
    mut bytes: Vec<u8>,
    rule: Option<&AnyRule>,
) -> Result<PatternFile> {
    ensure!(
        bytes.len() <= limits::PATTERN_BYTES,
        "{place} is larger than {} MB, the limit",
        limits::PATTERN_BYTES >> 20
    );
    ensure!(
        !bytes.starts_with(b"PK\x03\x04"),
        "{place}: this is a zip archive; unpack it and open the pattern inside"
    );
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let unzipped = flate2::read::MultiGzDecoder::new(&bytes[..]);
        bytes = files::read_at_most(unzipped, limits::PATTERN_BYTES)
            .with_context(|| format!("cannot unzip {place}"))?;
    }
    let text = decode(&bytes);
    drop(bytes);
    PatternFile::read(&text, rule).map_err(|mistake| anyhow!(files::cite(place, &text, &mistake)))
}

/// Opens a path, the name of a pattern, an apgcode, or `-` for standard input.
pub fn open_pattern(
    wanted: &Path,
    folder: Option<&Path>,
    rule: Option<&AnyRule>,
) -> Result<PatternFile> {
    if wanted == Path::new("-") {
        let bytes = files::read_at_most(io::stdin(), limits::PATTERN_BYTES);
        return read_pattern("standard input", bytes.context("cannot read standard input")?, rule);
    }
    let name = wanted.to_string_lossy();
    let is_code = is_code_or_link(&name);
    if wanted.exists() && !wanted.is_dir() || wanted.components().count() > 1 && !is_code {
        return Entry::file(wanted.to_owned()).pattern(rule);
    }
    let known = patterns(folder);
    let answers = |entry: &&Entry| match &entry.source {
        _ if folded(&entry.name) == folded(&name) => true,
        Source::File(path) => path.file_name() == Some(wanted.as_os_str()),
        // "Gosper glider gun" as well as "gosper-gun".
        Source::BuiltIn(text) => {
            let title = text.lines().next().and_then(|it| it.split_once(' '));
            title.is_some_and(|(_, title)| folded(title) == folded(&name))
        }
    };
    match known.iter().find(answers) {
        Some(entry) => entry.pattern(rule),
        None if is_code && !has_code(&name) => {
            bail!("the link {} holds no apgcode; use that of an object's page", quoted(&name))
        }
        None if is_code => PatternFile::read(&name, rule).map_err(|it| anyhow!(it.message)),
        None if wanted.is_dir() => bail!("{name} is a folder, not a pattern"),
        None => {
            let names = known.iter().map(|entry| entry.name.as_str());
            let remedy = suggestion(&name, names, "see `dusklife list patterns`");
            bail!("there is no file or pattern named {}; {remedy}", quoted(&name))
        }
    }
}

/// Saves a pattern among the user's own. Returns false if the name is taken, unless `replacing`.
pub fn save_pattern(
    folder: &Path,
    name: &str,
    (text, extension): (&str, &str),
    replacing: bool,
) -> Result<bool> {
    let (path, is_taken) = pattern_file(folder, name, extension)?;
    if is_taken && !replacing {
        return Ok(false);
    }
    // RLE3 allows nothing above its first line.
    let title = if extension == "rle" { format!("#N {name}\n") } else { String::new() };
    let bytes = (title + text).into_bytes();
    read_pattern("the pattern", bytes.clone(), None)
        .context("It could not be opened again. Select a part of it")?;
    files::create_folder(&folder.join("patterns"))?;
    files::replace_with(&path, &bytes).map(|()| true)
}

/// Saves a theme among the user's own. Returns false if the name is taken, unless `replacing`.
pub fn save_theme(folder: &Path, name: &str, text: &str, replacing: bool) -> Result<bool> {
    let name = file_name(name, "toml")?;
    let twin = themes(Some(folder)).into_iter().find(|it| folded(&it.name) == folded(name));
    let path = match twin.map(|it| it.source) {
        // Scenes and other themes that use it would change too.
        Some(Source::BuiltIn(_)) => bail!("A built-in theme has that name. Choose another."),
        Some(_) if !replacing => return Ok(false),
        Some(Source::File(path)) => path,
        None => folder.join("themes").join(format!("{name}.toml")),
    };
    files::create_folder(&folder.join("themes"))?;
    files::replace_with(&path, text.as_bytes()).map(|()| true)
}

/// A name that the user typed, less this extension, if every system takes it for a file.
fn file_name<'a>(name: &'a str, extension: &str) -> Result<&'a str> {
    let name = name.trim();
    let name = name.strip_suffix(&format!(".{extension}")).unwrap_or(name);
    let is_plain = |it: char| it.is_alphanumeric() || " -_+'(),".contains(it);
    ensure!(
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(is_plain)
            && name.chars().count() <= 60,
        "A name starts with a letter or a digit, and has up to 60 of those, spaces and -_+'(),"
    );
    let device = name.trim_end_matches(|it: char| it.is_ascii_digit()).to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str());
    ensure!(!is_device, "Windows keeps that name for a device.");
    Ok(name)
}

/// The file in the user's `patterns/` for a name that they typed, and whether it is taken.
fn pattern_file(folder: &Path, name: &str, extension: &str) -> Result<(PathBuf, bool)> {
    let name = file_name(name, extension)?;
    let twin = patterns(Some(folder)).into_iter().find(|it| folded(&it.name) == folded(name));
    match twin.map(|it| it.source) {
        Some(Source::File(path)) if path.extension().is_some_and(|it| it == extension) => {
            Ok((path, true))
        }
        Some(Source::File(path)) => {
            bail!(
                "You have {} already, in another format. Choose another name.",
                quoted(&path.file_name().unwrap_or_default().to_string_lossy())
            )
        }
        _ => Ok((folder.join("patterns").join(format!("{name}.{extension}")), false)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_theme_replaces_only_the_users_own_and_only_when_asked() {
        let folder = tempfile::tempdir().unwrap();
        let save = |name, replacing| save_theme(folder.path(), name, "", replacing).ok();
        assert_eq!(
            [save("Twilight", true), save("mine", false), save("Mine", false), save("Mine", true)],
            [None, Some(true), Some(false), Some(true)]
        );
        assert_eq!(toml_files(Some(folder.path()), "themes").len(), 1);
    }

    #[test]
    fn a_name_cannot_leave_the_patterns_folder() {
        let folder = tempfile::tempdir().unwrap();
        for name in
            ["", "..", "../up", "/etc/x", "a/b", "a\\b", "C:x", ".hidden", "a\nb", "NUL", "com1"]
        {
            assert!(pattern_file(folder.path(), name, "rle").is_err(), "{name}");
        }
        let (path, taken) = pattern_file(folder.path(), " Meine Kanone ü.rle ", "rle").unwrap();
        assert_eq!((&path, taken), (&folder.path().join("patterns/Meine Kanone ü.rle"), false));
        files::create_folder(path.parent().unwrap()).unwrap();
        files::replace_with(&path, b"o!").unwrap();
        assert_eq!(pattern_file(folder.path(), "meine-kanone-Ü", "rle").unwrap(), (path, true));
    }
}
