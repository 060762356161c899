//! Reads KDE's config files. They are like INI files, but a group's name may be `[Outer][Inner]`.

use std::path::{Path, PathBuf};

use super::variable;

/// The text of a config: the system's files, followed by the user's.
pub struct KConfig(pub String);

impl KConfig {
    /// Reads the file of this name in the user's `config` folder and in the system's folders.
    pub fn read(config: &Path, name: &str) -> Self {
        let system = variable("XDG_CONFIG_DIRS").unwrap_or("/etc/xdg".into());
        let folders = system.rsplit(':').map(PathBuf::from).chain([config.to_owned()]);
        let texts = folders.filter_map(|it| std::fs::read_to_string(it.join(name)).ok());
        Self(texts.collect::<Vec<_>>().join("\n"))
    }

    /// The last value of a key. `group` includes its brackets.
    pub fn get(&self, group: &str, key: &str) -> Option<&str> {
        // An administrator marks a group or a key as immutable with this suffix.
        fn unmarked(name: &str) -> &str {
            name.trim().trim_end_matches("[$i]")
        }
        let mut is_in_group = false;
        let mut found = None;
        for line in self.0.lines() {
            match line.split_once('=') {
                _ if line.starts_with('[') => is_in_group = unmarked(line) == group,
                Some((name, value)) if is_in_group && unmarked(name) == key => found = Some(value),
                _ => {}
            }
        }
        found.map(str::trim)
    }
}
