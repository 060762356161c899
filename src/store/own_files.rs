//! Saves, renames and deletes the user's own patterns, themes and scenes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::library::{self, Clash, Entry};
use crate::base::names;
use crate::base::text::{printable, quoted};
use crate::store::{files, storage};

/// Saves a pattern. If its name clashes and there is no `consent`, returns the clash instead.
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
    // Only plain RLE gets a name line: RLE3 (3D patterns) must start with its own header.
    let title = if extension == "rle" { format!("#N {name}\n") } else { String::new() };
    let bytes = (title + text).into_bytes();
    library::read_pattern("the pattern", bytes.clone(), None)
        .context("It could not be opened again. Select a part of it")?;
    write(&path, &bytes)?;
    Ok(None)
}

/// Renames a pattern. If the new name clashes and there is no `consent`, returns the clash instead.
pub fn rename_pattern(
    folder: &Path,
    from: &Path,
    name: &str,
    consent: bool,
) -> Result<Option<Clash>> {
    let file = files::name(from);
    let stem = Path::new(file.trim_end_matches(".gz")).file_stem().unwrap_or_default().len();
    let extension = file.get(stem + 1..).unwrap_or("rle");
    let (path, clash) = match pattern_file(folder, name, extension)? {
        // The new name differs from the old only in case or in the form of its accents.
        (path, _) if path == from => {
            (from.with_file_name(format!("{}.{extension}", file_name(name, extension)?)), None)
        }
        found => found,
    };
    if clash.is_some() && !consent {
        return Ok(clash);
    }
    if clash.is_some() {
        files::check_writable(&path)?;
    }
    storage::rename(from, &path).context("It cannot be renamed")?;
    Ok(None)
}

pub fn delete_pattern(path: &Path) -> Result<()> {
    files::check_writable(path)?;
    storage::remove(path).context("It cannot be deleted")
}

/// Saves a theme. If its name clashes and there is no `consent`, returns the clash instead.
pub fn save_theme(folder: &Path, name: &str, text: &str, consent: bool) -> Result<Option<Clash>> {
    let name = file_name(name, "toml")?;
    let new = folder.join("themes").join(format!("{name}.toml"));
    let path = match twin(library::themes(Some(folder)), &name, &new) {
        // A user's theme overrides a built-in of the same name in every scene that uses it.
        Some(twin) if twin.is_built_in() => {
            bail!("A built-in theme has that name. Choose another.")
        }
        Some(twin) if !consent => return Ok(Some(Clash::Own(twin.name))),
        twin => twin.as_ref().and_then(Entry::path).map_or(new, Path::to_owned),
    };
    write(&path, text.as_bytes())?;
    Ok(None)
}

/// Saves a scene. A built-in scene is saved as a user's file of the same name, which hides it.
pub fn save_scene(folder: &Path, scene: &Entry, text: &str) -> Result<()> {
    let copy = folder.join("scenes").join(format!("{}.toml", scene.name));
    write(scene.path().unwrap_or(&copy), text.as_bytes())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), files::create_folder)?;
    files::overwrite(path, bytes)
}

/// Checks that a typed name is a valid file name on every system, and strips this extension.
fn file_name(name: &str, extension: &str) -> Result<String> {
    let name = names::composed(name.trim());
    let name = name.strip_suffix(&format!(".{extension}")).unwrap_or(&name);
    ensure!(
        (1..=60).contains(&name.chars().count())
            && printable(name) == name
            && !name.contains(|it| r#"/\:*?"<>|"#.contains(it))
            && !name.starts_with(['.', '-']),
        r#"A name has up to 60 characters, none of /\:*?"<>|, and starts with no dot or dash."#
    );
    let stem = name.split('.').next().unwrap_or(name);
    let device = stem.trim_end_matches(char::is_numeric).to_lowercase();
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str());
    ensure!(!is_device, "Windows keeps that name for a device.");
    Ok(name.to_owned())
}

/// The existing entry that a new file at `path`, called `name`, would replace or override.
fn twin(mut entries: Vec<Entry>, name: &str, path: &Path) -> Option<Entry> {
    // On macOS and Windows, a name that differs only in case leads to the same file.
    let is_taken = storage::is_taken(path);
    let has_file = |entry: &Entry| {
        is_taken
            && entry.path().is_some_and(|it| it.extension() == path.extension())
            && entry.name.to_lowercase() == name.to_lowercase()
    };
    let is_hidden =
        |entry: &Entry| entry.is_built_in() && names::key(&entry.name) == names::key(name);
    let own = entries.iter().position(|it| !it.is_built_in() && it.name == name);
    let position = own.or_else(|| entries.iter().position(|it| has_file(it) || is_hidden(it)))?;
    Some(entries.swap_remove(position))
}

/// The path in the user's `patterns/` for a typed name, and any clash with an existing pattern.
fn pattern_file(folder: &Path, name: &str, extension: &str) -> Result<(PathBuf, Option<Clash>)> {
    let name = file_name(name, extension)?;
    let new = folder.join("patterns").join(format!("{name}.{extension}"));
    let Some(twin) = twin(library::patterns(Some(folder)), &name, &new) else {
        ensure!(!storage::is_taken(&new), "{} is in the way. Choose another name.", new.display());
        return Ok((new, None));
    };
    match twin.path() {
        Some(path) if path.to_string_lossy().ends_with(&format!(".{extension}")) => {
            Ok((path.to_owned(), Some(Clash::Own(twin.name))))
        }
        Some(_) => {
            bail!("You have {} already, in another format. Choose another name.", quoted(&name))
        }
        None => Ok((new, Some(Clash::BuiltIn))),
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
            [save("Twilight", true), save("mine", false), save("mine", false), save("mine", true)],
            [None, Some(None), Some(Some(Clash::Own("mine".into()))), Some(None)]
        );
        assert_eq!(library::toml_files(Some(folder.path()), "themes").len(), 1);
    }

    #[test]
    fn a_name_cannot_leave_the_patterns_folder() {
        let folder = tempfile::tempdir().unwrap();
        for name in [
            "", "..", "../up", "/etc/x", "a/b", "a\\b", "C:x", ".hidden", "a\nb", "NUL", "com1",
            "aux.b",
        ] {
            assert!(pattern_file(folder.path(), name, "rle").is_err(), "{name}");
        }
        let (path, taken) = pattern_file(folder.path(), " Meine Kanone ü.rle ", "rle").unwrap();
        assert_eq!(path, folder.path().join("patterns/Meine Kanone ü.rle"));
        assert_eq!(taken, None);
        files::create_folder(path.parent().unwrap()).unwrap();
        files::replace_with(&path, b"o!").unwrap();
        assert_eq!(
            pattern_file(folder.path(), "Meine Kanone u\u{308}", "rle").unwrap(),
            (path, Some(Clash::Own("Meine Kanone ü".into())))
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
                rename("gun 12.rle", "gun 1-2"),
                rename("gun 12.rle", "glider"),
                rename("gun 12.rle", "Gun 12"),
                rename("Gun 12.rle", "mine")
            ],
            [Some(Clash::Own("gun 1-2".into())), Some(Clash::BuiltIn), None, None]
        );
        assert_eq!(width("mine"), 3);
        delete_pattern(&folder.join("patterns/mine.rle")).unwrap();
        assert_eq!(files::list(&folder.join("patterns")).len(), 1);
    }

    fn width_of(folder: &Path, name: &str) -> i64 {
        let file = library::open_pattern(name.as_ref(), Some(folder), None).unwrap();
        file.pattern().unwrap().bounds.width()
    }

    /// Saves a pattern `width` cells wide, without consent to replace anything.
    fn save_row(folder: &Path, name: &str, width: i64) -> Option<Clash> {
        save_pattern(folder, name, (&format!("{width}o$o!"), "rle"), false).unwrap()
    }

    #[test]
    fn names_that_differ_in_a_symbol_have_a_file_each_and_hide_no_built_in_pattern() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["gun", "Gun+", "gun++", "🚀", "🐸", "Glider+", "क्या"];
        for (name, width) in names.into_iter().zip(4..) {
            assert_eq!(save_row(folder.path(), name, width), None, "{name}");
        }
        assert_eq!(names.map(|it| width_of(folder.path(), it)), [4, 5, 6, 7, 8, 9, 10]);
        assert_eq!(width_of(folder.path(), "glider"), 3);
    }

    #[test]
    fn names_that_differ_in_case_have_a_file_each_unless_the_disk_cannot_tell_them_apart() {
        let folder = tempfile::tempdir().unwrap();
        save_row(folder.path(), "gun", 4);
        let is_one_file = folder.path().join("patterns/Gun.rle").exists();
        let clash = save_row(folder.path(), "Gun", 5);
        assert_eq!(clash, is_one_file.then(|| Clash::Own("gun".into())));
        let widths = ["gun", "Gun"].map(|it| width_of(folder.path(), it));
        assert_eq!(widths, if is_one_file { [4, 4] } else { [4, 5] });
    }

    #[test]
    fn an_accent_matches_whether_or_not_it_is_apart_from_its_letter() {
        let forms = ["caf\u{e9}", "cafe\u{301}"];
        for stored in forms {
            let folder = tempfile::tempdir().unwrap();
            files::create_folder(&folder.path().join("patterns")).unwrap();
            files::replace_with(&folder.path().join(format!("patterns/{stored}.rle")), b"4o$o!")
                .unwrap();
            for typed in forms {
                assert_eq!(width_of(folder.path(), typed), 4);
                assert_eq!(width_of(folder.path(), &format!("{typed}.rle")), 4);
                assert_eq!(save_row(folder.path(), typed, 5), Some(Clash::Own(forms[0].into())));
            }
        }
    }

    #[test]
    fn a_read_only_pattern_is_neither_replaced_nor_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        save_row(folder, "gun", 4);
        save_row(folder, "other", 5);
        let path = folder.join("patterns/gun.rle");
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        for outcome in [
            save_pattern(folder, "gun", ("2o$o!", "rle"), true).map(drop),
            rename_pattern(folder, &folder.join("patterns/other.rle"), "gun", true).map(drop),
            delete_pattern(&path),
        ] {
            assert!(outcome.unwrap_err().to_string().ends_with("gun.rle is read-only"));
        }
        assert_eq!(width_of(folder, "gun"), 4);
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
