//! kitty's `kitty.conf`: a key and a value on each line. An `include` counts where it stands.

use std::borrow::Cow;
use std::path::PathBuf;

use super::reader::{File, Reader, Result, Slot};

/// The theme beside `kitty.conf` that replaces its colours on a dark desktop.
const DARK_THEME: &str = "dark-theme.auto.conf";

pub fn is_main_config(file: &File) -> bool {
    file.path.ends_with("kitty.conf")
}

pub fn read(file: &File, reader: &mut Reader) -> Result {
    for (line, text) in file.lines().filter(|it| !it.1.starts_with('#')) {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        file.check_key(line, key)?;
        let value = value.trim();
        match (key, Slot::of_key(key)) {
            ("include", _) => include(vec![file.resolve(&expanded(value))], file, reader)?,
            ("globinclude", _) => {
                include(reader.files.matching(&file.resolve(value)), file, reader)?
            }
            (_, Some(slot)) => {
                reader.set(slot, value.split_whitespace().next().unwrap_or_default(), file, line);
            }
            _ => {}
        }
    }
    if is_main_config(file) {
        let theme = file.resolve(DARK_THEME);
        if reader.files.read(&theme).is_ok() {
            include(vec![theme], file, reader)?;
        }
    }
    Ok(())
}

fn include(paths: Vec<PathBuf>, from: &File, reader: &mut Reader) -> Result {
    for path in paths {
        if let Some(file) = reader.open(&path, from)? {
            read(&file, reader)?;
        }
    }
    Ok(())
}

/// A name with its environment variables filled in. kitty itself defines `KITTY_OS`.
fn expanded(name: &str) -> Cow<'_, str> {
    shellexpand::env_with_context_no_errors(name, |variable| match variable {
        "KITTY_OS" => Some(std::env::consts::OS.to_owned()),
        _ => std::env::var(variable).ok(),
    })
}
