//! Saves, renames and deletes the user's own patterns, themes and scenes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::library::{self, Clash, Entry};
use crate::base::text::{folded, quoted, words};
use crate::store::{files, storage};

/// Without `consent`, it returns any clash and saves nothing.
pub fn save_pattern(
    folder: &Path,
    name: &str,
    (text, extension): (&str, &str),
    consent: bool,
) -> Result<Option<Clash>> {
    let (path, clash) = pattern_file(folder, name, extension)?;
    if clash.is_some() && !consent {
        return Ok(clash);
    }
    // RLE3 allows nothing above its first line.
    let title = if extension == "rle" { format!("#N {name}\n") } else { String::new() };
    let bytes = (title + text).into_bytes();
    library::read_pattern("the pattern", bytes.clone(), None)
        .context("It could not be opened again. Select a part of it")?;
    files::create_folder(&folder.join("patterns"))?;
    files::replace_with(&path, &bytes).map(|()| None)
}

/// Without `consent`, it returns any clash and renames nothing.
pub fn rename_pattern(
    folder: &Path,
    from: &Path,
    name: &str,
    consent: bool,
) -> Result<Option<Clash>> {
    let file = from.file_name().unwrap_or_default().to_string_lossy();
    let stem = Path::new(file.trim_end_matches(".gz")).file_stem().unwrap_or_default().len();
    let extension = file.get(stem + 1..).unwrap_or("rle");
    let (path, clash) = match pattern_file(folder, name, extension)? {
        // Only its spelling changes.
        (path, _) if path == from => {
            (from.with_file_name(format!("{}.{extension}", file_name(name, extension)?)), None)
        }
        found => found,
    };
    if clash.is_some() && !consent {
        return Ok(clash);
    }
    storage::rename(from, &path).context("It cannot be renamed").map(|()| None)
}

pub fn delete_pattern(path: &Path) -> Result<()> {
    storage::remove(path).context("It cannot be deleted")
}

/// Without `consent`, it returns any clash and saves nothing.
pub fn save_theme(folder: &Path, name: &str, text: &str, consent: bool) -> Result<Option<Clash>> {
    let name = file_name(name, "toml")?;
    let twin =
        library::themes(Some(folder)).into_iter().find(|it| folded(&it.name) == folded(name));
    let path = match twin.as_ref().map(Entry::path) {
        // Scenes and other themes that use it would change too.
        Some(None) => bail!("A built-in theme has that name. Choose another."),
        Some(_) if !consent => return Ok(Some(Clash::Own)),
        Some(Some(path)) => path.to_owned(),
        None => folder.join("themes").join(format!("{name}.toml")),
    };
    files::create_folder(&folder.join("themes"))?;
    files::replace_with(&path, text.as_bytes()).map(|()| None)
}

/// A built-in scene gets a file of the user's, which hides it.
pub fn save_scene(folder: &Path, scene: &Entry, text: &str) -> Result<()> {
    let copy = folder.join("scenes").join(format!("{}.toml", scene.name));
    let path = scene.path().unwrap_or(&copy);
    ensure!(scene.is_built_in() || storage::is_writable(path), "{} is read-only", path.display());
    files::create_folder(&folder.join("scenes"))?;
    files::replace_with(path, text.as_bytes())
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

/// The file in the user's `patterns/` for a name that they typed.
fn pattern_file(folder: &Path, name: &str, extension: &str) -> Result<(PathBuf, Option<Clash>)> {
    let name = file_name(name, extension)?;
    let twin =
        library::patterns(Some(folder)).into_iter().find(|it| words(&it.name) == words(name));
    let new = folder.join("patterns").join(format!("{name}.{extension}"));
    match twin.as_ref().map(Entry::path) {
        Some(Some(path)) if path.to_string_lossy().ends_with(&format!(".{extension}")) => {
            Ok((path.to_owned(), Some(Clash::Own)))
        }
        Some(Some(_)) => {
            bail!("You have {} already, in another format. Choose another name.", quoted(name))
        }
        Some(None) => Ok((new, Some(Clash::BuiltIn))),
        None => Ok((new, None)),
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
            [None, Some(None), Some(Some(Clash::Own)), Some(None)]
        );
        assert_eq!(library::toml_files(Some(folder.path()), "themes").len(), 1);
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
        assert_eq!((&path, taken), (&folder.path().join("patterns/Meine Kanone ü.rle"), None));
        files::create_folder(path.parent().unwrap()).unwrap();
        files::replace_with(&path, b"o!").unwrap();
        assert_eq!(
            pattern_file(folder.path(), "meine-kanone-Ü", "rle").unwrap(),
            (path, Some(Clash::Own))
        );
    }

    #[test]
    fn names_with_other_words_are_other_patterns_and_a_built_in_one_is_hidden_only_by_consent() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let save = |name, text| save_pattern(folder, name, (text, "rle"), false).unwrap();
        assert_eq!(
            [save("gun 1-2", "2o$o!"), save("gun 12", "3o$o!"), save("Gosper gun", "2o$o!")],
            [None, None, Some(Clash::BuiltIn)]
        );
        let width = |name: &str| {
            library::open_pattern(name.as_ref(), Some(folder), None)
                .unwrap()
                .pattern()
                .unwrap()
                .bounds
                .width()
        };
        assert_eq!(["gun 1-2", "Gun 12", "gosper-gun"].map(width), [2, 3, 36]);
        let rename = |from: &str, to| {
            rename_pattern(folder, &folder.join("patterns").join(from), to, false).unwrap()
        };
        assert_eq!(
            [
                rename("gun 12.rle", "gun 1 2"),
                rename("gun 12.rle", "glider"),
                rename("gun 12.rle", "Gun 12"),
                rename("Gun 12.rle", "mine")
            ],
            [Some(Clash::Own), Some(Clash::BuiltIn), None, None]
        );
        assert_eq!(width("mine"), 3);
        delete_pattern(&folder.join("patterns/mine.rle")).unwrap();
        assert_eq!(files::list(&folder.join("patterns")).len(), 1);
    }

    #[test]
    fn a_list_does_not_read_a_pattern_that_is_large_on_disk_or_once_it_is_expanded() {
        let folder = tempfile::tempdir().unwrap();
        let preview = |text: &str| {
            files::replace_with(&folder.path().join("a.rle"), text.as_bytes()).unwrap();
            Entry::file(folder.path().join("a.rle")).preview().ok().map(|it| it.is_some())
        };
        let long = "ob".repeat(200_000);
        assert_eq!(
            ["2o$o!", "x = 0, y = 0\n30000000o!", &long, "nonsense"].map(preview),
            [Some(true), Some(false), Some(false), None]
        );
    }
}
