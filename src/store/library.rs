//! Finds patterns, themes and scenes by name, among the user's files and the built-in ones.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::app::settings::themes::ThemeFile;
use crate::app::settings::{self, Layer, Library, Reading};
use crate::automata::AnyRule;
use crate::base::limits;
use crate::base::names::{self, Index, NoMatch};
use crate::base::text::{Mistake, decode, printable, quoted, suggestion};
use crate::formats::creatures::CREATURES;
use crate::formats::pattern::{CLASSICS, Pattern, has_code, is_code_or_link, link};
use crate::formats::pattern_file::PatternFile;
use crate::render::theme;
use crate::store::files::{self, cannot};

/// The description shown in lists for a pattern that is too large to read quickly.
pub const TOO_LARGE_TO_PREVIEW: &str = "A large pattern";

pub trait ReadOnlyFolder {
    fn path(&self) -> Option<&Path>;
    fn library(&self) -> Box<dyn Library + '_>;
}

/// The error for an argument that is neither a file nor the name of a pattern.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct UnknownPattern {
    pub name: String,
    message: String,
}

/// A conflict with an existing name. Saving in spite of it needs the user's consent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// The user's file of this name, which may differ in case from the typed one, would be lost.
    Own(String),
    BuiltIn,
}

pub struct Entry {
    pub name: String,
    source: Source,
}

enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

/// Lists built-in entries and then the user's files. A file with the name of a built-in entry takes
/// that entry's place.
fn entries(built_in: &[(&str, &'static str)], own: Vec<PathBuf>) -> Vec<Entry> {
    let entry =
        |&(name, text): &(&str, _)| Entry { name: name.to_owned(), source: Source::BuiltIn(text) };
    let mut entries: Vec<Entry> = built_in.iter().map(entry).collect();
    let keys: Vec<String> = entries.iter().map(|it| names::key(&it.name)).collect();
    for file in own.into_iter().map(Entry::file) {
        let key = names::key(&file.name);
        match keys.iter().position(|it| *it == key) {
            Some(index) if entries[index].is_built_in() => entries[index] = file,
            _ => entries.push(file),
        }
    }
    entries
}

/// The `.toml` files in the config folder's subfolder `kind`, which is `themes` or `scenes`.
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
        let name = files::name(&path);
        let stem = Path::new(name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
        let name = names::composed(&printable(&stem.to_string_lossy()));
        Self { name, source: Source::File(path) }
    }

    /// A second name by which the entry can be found: a file's name with its extension, or a
    /// built-in pattern's title, such as "Gosper glider gun".
    fn alias(&self) -> String {
        match &self.source {
            Source::File(path) => files::name(path).into(),
            Source::BuiltIn(text) => {
                let title = text.lines().next().and_then(|it| it.split_once(' '));
                title.map_or("", |(_, title)| title).to_owned()
            }
        }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn(_))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }

    /// The text of a theme or a scene.
    pub fn text(&self) -> Result<String> {
        Ok(decode(&self.read(limits::SETTINGS_BYTES)?.1))
    }

    /// Reads the pattern for a list, or returns `None` if it is large enough to slow the list down.
    pub fn preview(&self) -> Result<Option<PatternFile>> {
        let text = self
            .read(limits::PREVIEW_BYTES)
            .and_then(|it| Ok(decode(&unzipped(it.1, limits::PREVIEW_BYTES)?)));
        let is_large = match text {
            Ok(text) => Pattern::is_larger(&text, limits::PREVIEW_CELLS),
            Err(error) => error
                .downcast_ref()
                .is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::FileTooLarge),
        };
        if is_large { Ok(None) } else { self.pattern(None).map(Some) }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        // Canonical, so that a cycle of files that name each other through `..` is detected.
        self.path()?.parent()?.join(".").canonicalize().ok()
    }

    fn read(&self, limit: usize) -> Result<(String, Vec<u8>)> {
        match &self.source {
            Source::BuiltIn(text) => Ok((self.name.clone(), text.as_bytes().into())),
            Source::File(path) => {
                let bytes = files::read_file(path, limit).with_context(cannot("read", path))?;
                Ok((path.display().to_string(), bytes))
            }
        }
    }

    /// Parses a theme or a scene. Also returns its path or name, for use in messages.
    fn settings(&self, kind: settings::Source, library: &dyn Library) -> Result<(String, Reading)> {
        let (place, bytes) = self.read(limits::SETTINGS_BYTES)?;
        let text = decode(&bytes);
        let reading = settings::read(&text, kind, library)
            .map_err(|mistakes| files::cite_all(&place, &text, &mistakes))?;
        Ok((place, reading))
    }

    pub fn theme(&self, library: &dyn Library) -> Result<ThemeFile> {
        let (place, Reading { layer, warnings }) =
            self.settings(settings::Source::Theme, library)?;
        let keys = warnings.iter().map(|it| it.message.as_str()).collect::<Vec<_>>().join(", ");
        let warn =
            |line| format!("{place}:{line}: a theme has no use for {keys}, so that is ignored");
        let warning = warnings.iter().map(|it| it.line).min().map(warn);
        Ok(ThemeFile { style: layer.style(), warning })
    }

    pub fn scene(&self, library: &dyn Library) -> Result<Layer> {
        Ok(self.settings(settings::Source::Scene, library)?.1.layer)
    }

    pub fn pattern(&self, rule: Option<&AnyRule>) -> Result<PatternFile> {
        self.pattern_text()?.pattern(rule)
    }

    fn pattern_text(&self) -> Result<PatternText> {
        let (place, bytes) = self.read(limits::PATTERN_BYTES)?;
        Ok(PatternText { name: Some(self.name.clone()), ..PatternText::decode(&place, bytes)? })
    }
}

/// Decompresses gzip. Any other bytes are returned as they are.
fn unzipped(bytes: Vec<u8>, limit: usize) -> io::Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    files::read_at_most(flate2::read::MultiGzDecoder::new(&bytes[..]), limit)
}

/// The text of a pattern, not yet parsed.
pub struct PatternText {
    /// The file or stream to name in messages. An apgcode has none.
    place: Option<String>,
    text: String,
    /// The name for a pattern that states none.
    name: Option<String>,
}

impl PatternText {
    fn decode(place: &str, bytes: Vec<u8>) -> Result<Self> {
        let limit = limits::PATTERN_BYTES;
        ensure!(bytes.len() <= limit, "{place} is larger than {} MB, the limit", limit >> 20);
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "{place}: this is a zip archive; unpack it and open the pattern inside"
        );
        let bytes = unzipped(bytes, limit).with_context(|| format!("cannot unzip {place}"))?;
        Ok(Self { place: Some(place.into()), text: decode(&bytes), name: None })
    }

    /// Parses the text with `read`, and adds the place to any mistake.
    pub fn parse<T>(&self, read: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T> {
        let text = &self.text;
        read(text).map_err(|mistake| match &self.place {
            None => anyhow!(mistake.message),
            Some(place) if link::is_link(text) => anyhow!("{place}: {}", mistake.message),
            Some(place) => anyhow!(files::cite(place, text, &mistake.or_wrong_encoding(text))),
        })
    }

    pub fn pattern(&self, rule: Option<&AnyRule>) -> Result<PatternFile> {
        let mut file = self.parse(|text| PatternFile::read(text, rule))?;
        if let Some(name) = &self.name {
            file.give_name(name);
        }
        Ok(file)
    }
}

pub fn read_pattern(place: &str, bytes: Vec<u8>, rule: Option<&AnyRule>) -> Result<PatternFile> {
    PatternText::decode(place, bytes)?.pattern(rule)
}

/// The pattern that a path or a name stands for, if any.
pub fn find_pattern(wanted: &Path, folder: Option<&Path>) -> Result<Option<Entry>> {
    let name = wanted.to_string_lossy();
    let is_path =
        wanted.components().count() > 1 && !is_code_or_link(&name) && !link::is_link(&name);
    if is_path || wanted.exists() && !wanted.is_dir() {
        return Ok(Some(Entry::file(wanted.to_owned())));
    }
    let mut known = patterns(folder);
    let aliases: Vec<String> = known.iter().map(Entry::alias).collect();
    let found = match Index::new(known.iter().map(|it| it.name.as_str())).find(&name) {
        Err(NoMatch::Unknown) => Index::new(aliases.iter().map(String::as_str)).find(&name),
        found => found,
    };
    match found {
        Ok(position) => Ok(Some(known.swap_remove(position))),
        Err(NoMatch::Unknown) => Ok(None),
        Err(ambiguity) => bail!("there is no pattern {}; {ambiguity}", quoted(&name)),
    }
}

/// Opens a path, the name of a pattern, an apgcode, a link, or `-` for standard input.
pub fn open_pattern(
    wanted: &Path,
    folder: Option<&Path>,
    rule: Option<&AnyRule>,
) -> Result<PatternFile> {
    open_pattern_text(wanted, folder)?.pattern(rule)
}

/// Like [`open_pattern`], but leaves the parsing to the caller.
pub fn open_pattern_text(wanted: &Path, folder: Option<&Path>) -> Result<PatternText> {
    if wanted == Path::new("-") {
        let bytes = files::read_at_most(io::stdin(), limits::PATTERN_BYTES);
        return PatternText::decode("standard input", bytes.context("cannot read standard input")?);
    }
    let name = wanted.to_string_lossy();
    if link::is_link(&name) {
        return PatternText::decode("the link", name.as_bytes().into());
    }
    let is_code = is_code_or_link(&name);
    let message = match find_pattern(wanted, folder)? {
        Some(entry) => return entry.pattern_text(),
        None if is_code && !has_code(&name) => {
            bail!("the link {} holds no apgcode; use that of an object's page", quoted(&name))
        }
        None if is_code => return Ok(PatternText { place: None, text: name.into(), name: None }),
        None if wanted.is_dir() => format!("{name} is a folder, not a pattern"),
        None => {
            let known = patterns(folder);
            let names = known.iter().map(|entry| entry.name.as_str());
            let remedy = suggestion(&name, names, "see `dusklife list patterns`");
            format!("there is no file or pattern named {}; {remedy}", quoted(&name))
        }
    };
    Err(UnknownPattern { name: name.into(), message }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<PatternFile, String> {
        read_pattern("file", bytes.into(), None).map_err(|error| error.to_string())
    }

    #[test]
    fn invalid_bytes_in_the_words_round_a_pattern_change_nothing() {
        for text in ["#C Caf?\nx = 3, y = 1\n3o! ?", "!???\n.O\nOO", "Gr??e: 3\n0 1\n1 1"] {
            let latin1: Vec<u8> =
                text.bytes().map(|it| if it == b'?' { 0xe9 } else { it }).collect();
            assert_eq!(read(&latin1).unwrap(), read(text.replace('?', "é").as_bytes()).unwrap());
        }
    }

    #[test]
    fn invalid_bytes_in_cells_or_a_rule_are_refused_by_line() {
        for text in [
            &b"x = 3, y = 1\n2o\xe9o!"[..],
            b"#C A remark\nx = 3, y = 1, rule = B3\xe96/S23\n3o!",
            b"#C A remark\nx\xa0=\xa03,\xa0y\xa0=\xa01,\xa0rule\xa0=\xa0HighLife\n3o!",
            b"!Dots for dead cells\n\xb7O\xb7\n\xb7\xb7O\nOOO",
            b"OOO\n\xb7\xb7O",
            b"#C A remark\nx = 3, y = 1, rule = High\xe9Life\n3o!",
            b"3D version=1 size=9\nx=1 y=1 z=1 rule=planet\xe9\no!",
            b"0 1\n1\xa01",
            b"#Life 1.06\n1\xa01",
        ] {
            let message = read(text).unwrap_err();
            assert!(message.starts_with("file:2: "), "{message}");
            assert!(message.contains("must be UTF-8"), "{message}");
        }
    }

    #[test]
    fn utf16_without_a_byte_order_mark_is_told_to_be_utf8() {
        for text in ["x = 3, y = 1\n3o!", ".O.\nOOO\n", "[[0,1],[1,1]]", "0 1\n1 1"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert!(read(&bytes).unwrap_err().contains("must be UTF-8"), "{text}");
            }
        }
    }
}
