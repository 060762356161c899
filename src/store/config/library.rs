//! The themes, scenes, palettes and patterns of a config folder, as a [`Library`].

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::named::NamedFiles;
use crate::app::settings::themes::{ThemeFile, is_path};
use crate::app::settings::{BuiltIn, Layer, Library};
use crate::automata::AnyRule;
use crate::base::names;
use crate::formats::pattern_file::PatternFile;
use crate::render::theme::{self, Scheme};
use crate::store::library::{self, Entry};

#[derive(Clone)]
pub struct FolderLibrary<'a> {
    folder: Option<&'a Path>,
    named: &'a NamedFiles,
    /// The folder of the theme that is being read.
    beside: Option<PathBuf>,
    themes: Rc<[Entry]>,
    pub scenes: Rc<[Entry]>,
}

impl<'a> FolderLibrary<'a> {
    pub fn new(folder: Option<&'a Path>, named: &'a NamedFiles) -> Self {
        let themes = library::themes(folder).into();
        let scenes = library::scenes(folder).into();
        Self { folder, named, beside: None, themes, scenes }
    }

    /// Finds a file. `~` or `$HOME` is the home folder. A relative path is looked for beside the
    /// theme that names it, in the config folder and its subfolder `kind`, and then in the working
    /// directory.
    fn find(&self, name: &str, kind: &str) -> Option<PathBuf> {
        let at_home = ["~/", "~\\", "$HOME/"]
            .iter()
            .find_map(|home| name.strip_prefix(home))
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let own = self.folder.into_iter().flat_map(|it| [it.to_owned(), it.join(kind)]);
        let folders = self.beside.clone().into_iter().chain(own).chain([PathBuf::new()]);
        at_home.or_else(|| folders.map(|it| it.join(name)).find(|it| it.is_file()))
    }

    /// Finds a file, and has it watched for changes even if it does not exist yet.
    fn follow(&self, name: &str, kind: &str) -> PathBuf {
        let first = self.beside.as_deref().or(self.folder).unwrap_or("".as_ref());
        let path = self.find(name, kind).unwrap_or_else(|| first.join(name));
        self.named.follow(&path);
        path
    }

    /// Like [`library::open_pattern`], but records the file's path so that no output overwrites it.
    pub fn open_pattern(
        &self,
        wanted: &Path,
        rule: Option<&AnyRule>,
    ) -> anyhow::Result<PatternFile> {
        if wanted == Path::new("-") {
            // On Unix, `/dev/stdin` resolves to the file that standard input is redirected from.
            self.named.note_pattern("/dev/stdin".as_ref());
        } else if let Some(entry) = library::find_pattern(wanted, self.folder)? {
            if let Some(path) = entry.path() {
                self.named.note_pattern(path);
            }
            return entry.pattern(rule);
        }
        library::open_pattern(wanted, self.folder, rule)
    }

    fn read_theme(&self, entry: &Entry) -> anyhow::Result<ThemeFile> {
        let Some(beside) = entry.folder() else { return entry.theme(self) };
        let library = Self { beside: Some(beside), ..self.clone() };
        let mut file = entry.theme(&library)?;
        if let Some(parent) = file.style.extends.as_mut().filter(|it| is_path(it)) {
            *parent = library.follow(parent, "themes").to_string_lossy().into_owned();
        }
        Ok(file)
    }
}

fn names(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|it| it.name.as_str()).collect()
}

fn read<T>(
    entries: &[Entry],
    name: &str,
    read: impl Fn(&Entry) -> anyhow::Result<T>,
) -> Result<T, String> {
    let entry = entries.iter().find(|it| it.name == name).ok_or(format!("{name} is gone"))?;
    read(entry).map_err(|error| format!("{error:#}"))
}

impl Library for FolderLibrary<'_> {
    fn theme_names(&self) -> Vec<&str> {
        names(&self.themes)
    }

    fn scene_names(&self) -> Vec<&str> {
        names(&self.scenes)
    }

    fn theme(&self, name: &str, is_built_in: bool) -> Result<ThemeFile, String> {
        if is_built_in {
            let found = theme::BUILT_IN.iter().find(|it| names::key(it.0) == names::key(name));
            return BuiltIn.theme(found.map_or(name, |it| it.0), true);
        }
        if !is_path(name) {
            return read(&self.themes, name, |entry| self.read_theme(entry));
        }
        let entry = Entry::file(self.follow(name, "themes"));
        self.read_theme(&entry).map_err(|error| format!("{error:#}"))
    }

    fn has_file(&self, name: &str) -> bool {
        self.follow(name, "themes").is_file()
    }

    #[cfg(not(target_family = "wasm"))]
    fn scheme(&self, path: &str) -> Result<Scheme, String> {
        let path = self.follow(path, "themes");
        crate::store::colours::read(&path, self.named).map_err(|error| error.to_string())
    }

    #[cfg(target_family = "wasm")]
    fn scheme(&self, path: &str) -> Result<Scheme, String> {
        BuiltIn.scheme(path)
    }

    fn scene(&self, name: &str, is_built_in: bool) -> Result<Layer, String> {
        if is_built_in {
            return BuiltIn.scene(name, true);
        }
        read(&self.scenes, name, |entry| entry.scene(self))
    }

    fn pattern(&self, name: &str) -> Result<PatternFile, String> {
        if name == "-" {
            return Err("standard input can be read only once".into());
        }
        let path = self.find(name, "scenes").unwrap_or_else(|| name.into());
        self.open_pattern(&path, None).map_err(|error| format!("{error:#}"))
    }
}
