//! Gathers the colours of a config and of the files that it names, within limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Files, PaletteError};
use crate::base::limits;
use crate::base::text::{Mistake, NOT_UTF8, decode, is_garbled, line_at, printable, quoted};
use crate::render::theme::Scheme;
use crate::render::theme::colour::{Oklab, parse_colour};
use crate::store::files::is_absent;

pub type Result<T = ()> = std::result::Result<T, PaletteError>;

/// A colour's role in a terminal. The order is that of a [`Scheme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Background,
    /// One of the sixteen numbered colours.
    Ansi(u8),
    Foreground,
}

impl Slot {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Background, Self::Foreground].into_iter().chain((0..16).map(Self::Ansi))
    }

    pub fn numbered(digits: &str) -> Option<Self> {
        digits.trim().parse().ok().filter(|&number| number < 16).map(Self::Ansi)
    }

    /// The slot of `background`, `foreground` or a key such as `color4`.
    pub fn of_key(key: &str) -> Option<Self> {
        match key.to_ascii_lowercase().as_str() {
            "background" => Some(Self::Background),
            "foreground" => Some(Self::Foreground),
            key => Self::numbered(key.strip_prefix("color")?),
        }
    }

    /// Whether this is one of red to cyan, or their bright forms.
    fn is_hue(self) -> bool {
        matches!(self, Self::Ansi(1..=6 | 9..=14))
    }
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub text: String,
    /// The files that led to this one, with the first of all at the start.
    ancestors: Vec<PathBuf>,
}

impl File {
    pub fn error(&self, line: usize, message: impl Into<String>) -> PaletteError {
        let Mistake { line, message } = Mistake::new(line, message).or_wrong_encoding(&self.text);
        PaletteError(format!("{}:{line}: {message}", printable(&self.path.to_string_lossy())))
    }

    pub fn whole_error(&self, message: impl std::fmt::Display) -> PaletteError {
        PaletteError(format!("{}: {message}", printable(&self.path.to_string_lossy())))
    }

    /// An error on the line where `value` first occurs.
    pub fn error_at(&self, value: &str, message: impl Into<String>) -> PaletteError {
        self.error(self.line_of(value), message)
    }

    /// A parser's own message is left out, since it may quote any part of the file.
    pub fn syntax_error(&self, line: usize, format: &str) -> PaletteError {
        match self.text.lines().nth(line.saturating_sub(1)) {
            Some(source) if is_garbled(source) => self.error(line, NOT_UTF8),
            _ => self.error(line.max(1), format!("this is not {format}")),
        }
    }

    pub fn line_of(&self, value: &str) -> usize {
        line_at(&self.text, self.text.find(value).unwrap_or(0))
    }

    /// The numbered lines, without the space round them.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines().map(str::trim)).filter(|it| !it.1.is_empty())
    }

    /// Refuses a key with invalid bytes, which may hide that of a colour.
    pub fn check_key(&self, line: usize, key: &str) -> Result {
        if is_garbled(key) { Err(self.syntax_error(line, "UTF-8")) } else { Ok(()) }
    }

    /// The path that a name in this file stands for.
    pub fn resolve(&self, name: &str) -> PathBuf {
        self.path.with_file_name("").join(&*shellexpand::tilde(name))
    }
}

/// The folder in which terminals keep their configs, on macOS too.
pub fn config_home() -> PathBuf {
    let chosen = std::env::var_os("XDG_CONFIG_HOME").filter(|it| !it.is_empty());
    chosen.map_or_else(|| shellexpand::tilde("~/.config").into_owned().into(), PathBuf::from)
}

pub struct Reader<'a> {
    pub files: &'a dyn Files,
    /// A bad colour is an error only if no later one replaces it.
    pub colours: BTreeMap<Slot, Result<Oklab>>,
    opened: usize,
    missing: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, colours: BTreeMap::new(), opened: 0, missing: Vec::new() }
    }

    pub fn set(&mut self, slot: Slot, colour: &str, file: &File, line: usize) {
        self.colours.insert(slot, parse_colour(colour).map_err(|cause| file.error(line, cause)));
    }

    pub fn open_first(&self, path: &Path) -> Result<File> {
        self.load(path, Vec::new()).map_err(|error| cannot_read(path, &error))
    }

    fn load(&self, path: &Path, ancestors: Vec<PathBuf>) -> std::io::Result<File> {
        let bytes = self.files.read(path)?;
        Ok(File { path: path.to_owned(), text: decode(&bytes), bytes, ancestors })
    }

    /// Opens a file that `from` names. Like the terminals, it skips one that is missing or that would
    /// make a loop.
    pub fn open(&mut self, path: &Path, from: &File) -> Result<Option<File>> {
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut ancestors = from.ancestors.clone();
        ancestors.push(identity(&from.path));
        if ancestors.contains(&identity(path)) {
            return Ok(None);
        }
        self.opened += 1;
        if ancestors.len() > limits::IMPORT_DEPTH || self.opened > limits::IMPORTS {
            return Err(from.whole_error(format_args!(
                "imports may go {} deep, and to {} files in all",
                limits::IMPORT_DEPTH,
                limits::IMPORTS
            )));
        }
        match self.load(path, ancestors) {
            Ok(file) => Ok(Some(file)),
            Err(error) if is_absent(&error) => {
                self.missing.push(printable(&path.to_string_lossy()));
                Ok(None)
            }
            Err(error) => Err(cannot_read(path, &error)),
        }
    }

    /// Takes the colours of the built-in palette that has a theme's name, for a theme that is part of
    /// its terminal and not a file.
    pub fn use_built_in(&mut self, theme: &str, file: &File, remedy: &str) -> Result {
        let missing = || file.error_at(theme, format!("the theme {} {remedy}", quoted(theme)));
        let scheme = Scheme::named(theme).ok_or_else(missing)?;
        let slots = [Slot::Background].into_iter().chain((1..=6).map(Slot::Ansi));
        let colours = scheme.colours().stops().iter().map(|&it| Ok(it));
        self.colours.extend(slots.chain([Slot::Foreground]).zip(colours));
        Ok(())
    }

    pub fn into_scheme(self, first: &File) -> Result<Scheme> {
        let lacking = match self.colours.contains_key(&Slot::Background) {
            _ if !self.colours.keys().any(|slot| slot.is_hue()) => "hues (red to cyan) were",
            false => "background colour was",
            true => {
                let colours: Result<Vec<Oklab>> = self.colours.into_values().collect();
                return colours.map(Scheme::of_colours);
            }
        };
        let cause = if self.missing.is_empty() {
            "use a file of Alacritty, base16, foot, Ghostty, iTerm2, kitty, Omarchy, pywal, WezTerm, \
             Windows Terminal or X that sets them"
                .to_owned()
        } else {
            format!(
                "it names files that are missing: {}",
                self.missing[..self.missing.len().min(5)].join(", ")
            )
        };
        Err(first.whole_error(format_args!("no {lacking} found; {cause}")))
    }
}

fn cannot_read(path: &Path, error: &std::io::Error) -> PaletteError {
    PaletteError(format!("cannot read {}: {error}", printable(&path.to_string_lossy())))
}
