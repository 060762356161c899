//! The changes that flags, a link or the system make to the settings for one run.

use std::fmt;
use std::str::FromStr;

use super::keys::{KEYS, Key};
use super::layer::cancels;
use super::reading::{self, canonical};
use super::{Layer, Library, SettingChange, Source};
use crate::base::text::{quoted, shortened};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub assignments: Vec<Assignment>,
    /// Whether the system asks for reduced motion.
    pub reduced_motion: bool,
    pub is_wallpaper: bool,
    /// Set once Next or Previous has widened the playlist to all scenes. It holds the value that
    /// [`super::Preferences::request`] had at that moment.
    pub browsed_from: Option<String>,
    /// Whether the flags leave the cells of the user's board alone: because they were given for
    /// scenes, or because the user has since kept, opened or restored a board.
    pub spares_board: bool,
}

impl Overrides {
    pub fn sets(&self, key: Key) -> bool {
        self.sets_any(|it| it == key)
    }

    pub fn sets_any(&self, wanted: impl Fn(Key) -> bool) -> bool {
        self.assignments.iter().filter_map(|it| it.key).any(wanted)
    }

    /// Cancels the flags that would hide a change made in the panel, and written to `target`.
    pub fn yield_to(&mut self, change: &SettingChange, target: Source) {
        let is_playlist = |key| matches!(key, Key::Play | Key::Showcase);
        let asks_for_scenes = change.key == Key::Play && !change.value.is_empty();
        let hides = |key: Key| {
            key == change.key
                || cancels(key, change.key, target)
                || is_playlist(key) && is_playlist(change.key)
                || asks_for_scenes && key.asks_for_own_board()
        };
        self.assignments.retain(|it| !it.key.is_some_and(hides));
        if is_playlist(change.key) {
            self.browsed_from = None;
        }
    }

    /// Checks the flags and reads them into a layer. A named flag such as `--rule` beats `--set`.
    pub(super) fn read(&self, library: &dyn Library) -> Result<Layer, String> {
        let mut layer = Layer::new(Source::Flag);
        let (named, set): (Vec<_>, Vec<_>) = self.assignments.iter().partition(|it| it.is_named());
        for assignment in set.into_iter().chain(named) {
            reading::read_assignment(assignment, &mut layer, library)?;
        }
        Ok(layer)
    }
}

/// One flag: `--set table.key=value`, or a shorter spelling of that such as `--rule`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// `None` for a key that does not exist, which is reported when the flag is read.
    pub key: Option<Key>,
    /// The dotted key in TOML, or `None` for a shorter spelling.
    pub(super) path: Option<String>,
    /// The value in TOML.
    pub(super) value: String,
    /// The flag's text, for messages and for naming the boards that are saved under it.
    spelling: String,
}

impl Assignment {
    /// A named flag, such as `--rule`, with the values that it was given.
    pub fn named(flag: &str, key: Key, values: &[impl ToString]) -> Self {
        let values: Vec<String> = values.iter().map(ToString::to_string).collect();
        let value = match &values[..] {
            [value] => toml::Value::from(value.as_str()),
            values => toml::Value::from(values.to_vec()),
        };
        let spelling = format!("--{flag} {}", values.join(","));
        Self { key: Some(key), path: None, value: value.to_string(), spelling }
    }

    pub fn is_named(&self) -> bool {
        self.path.is_none()
    }
}

/// Converts a flag's value to TOML. Quotes are optional, since a shell strips them.
fn to_toml(value: &str) -> String {
    if value.starts_with(['"', '\'']) && !value.contains(['\n', '\r']) {
        return value.to_owned();
    }
    match value.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
        Some(list) if list.contains(['"', '\'']) => value.replace(['\n', '\r'], " "),
        Some(list) => {
            let items: Vec<&str> = list.split_terminator(',').map(str::trim).collect();
            toml::Value::from(items).to_string()
        }
        None => toml::Value::from(value).to_string(),
    }
}

impl FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) = text
            .split_once('=')
            .ok_or_else(|| format!("--set {}: write it like --set life.speed=30", quoted(text)))?;
        let parts: Vec<&str> = path.splitn(2, '.').map(str::trim).collect();
        let mut named = KEYS.iter().copied().filter(|key| {
            key.is_in_config() && canonical(key.name) == canonical(parts[parts.len() - 1])
        });
        let key = match parts[..] {
            [table, _] => named.find(|key| key.table == canonical(table)),
            _ => None,
        };
        if let ([_], Some(key)) = (&parts[..], named.next()) {
            let example = format!("--set {}.{}=…", key.table, key.name);
            return Err(format!("--set {}: name its table too, as in {example}", quoted(text)));
        }
        let path: Vec<String> =
            parts.iter().map(|&it| toml_edit::Key::new(it).to_string()).collect();
        let value = value.trim();
        let spelling = format!("--set {}", shortened(&format!("{}={value}", parts.join(".")), 80));
        Ok(Self { key, path: Some(path.join(".")), value: to_toml(value), spelling })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelling)
    }
}
