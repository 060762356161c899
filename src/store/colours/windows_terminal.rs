//! Windows Terminal's `settings.json`: the colour scheme of its default profile.

use serde_json::Value;

use super::layouts;
use super::reader::{File, Reader, Result, Slot};

/// The scheme of a profile that names none. It is not in the file unless the user has changed it.
const DEFAULT_SCHEME: &str = "Campbell";
/// Its colours, in the order of [`Slot::all`].
const DEFAULT_COLOURS: &str = "0c0c0c cccccc 0c0c0c c50f1f 13a10e c19c00 0037da 881798 3a96dd cccccc \
                               767676 e74856 16c60c f9f1a5 3b78ff b4009e 61d6d6 f2f2f2";

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn read(document: &Value, file: &File, reader: &mut Reader) -> Result {
    let profiles = &document["profiles"];
    let wanted = document["defaultProfile"].as_str().unwrap_or_default();
    let is_default = |profile: &&Value| {
        ["guid", "name"]
            .iter()
            .any(|key| profile[key].as_str().is_some_and(|it| it.eq_ignore_ascii_case(wanted)))
    };
    let list = items(profiles.get("list").unwrap_or(profiles));
    let profile = list.iter().find(is_default).or(list.first());
    let setting =
        |key: &str| profile.and_then(|it| it.get(key)).unwrap_or(&profiles["defaults"][key]);

    let schemes = items(&document["schemes"]);
    let chosen = setting("colorScheme");
    let name = match (chosen.as_str().or(chosen["dark"].as_str()), schemes) {
        (Some(name), _) => name,
        (None, [only]) if profiles.is_null() => only["name"].as_str().unwrap_or_default(),
        (None, _) => DEFAULT_SCHEME,
    };
    match schemes.iter().find(|it| it["name"] == name) {
        Some(scheme) => layouts::apply(scheme, file, reader),
        None if name == DEFAULT_SCHEME => {
            for (slot, colour) in Slot::all().zip(DEFAULT_COLOURS.split(' ')) {
                reader.set(slot, colour, file, 1);
            }
        }
        None => {
            let remedy = "is not among this file's schemes; duplicate it in Windows Terminal's \
                          settings, and choose the copy";
            reader.use_built_in(name, file, remedy)?;
        }
    }
    for (slot, key) in [(Slot::Background, "background"), (Slot::Foreground, "foreground")] {
        if let Some(colour) = setting(key).as_str() {
            reader.set(slot, colour, file, file.line_of(colour));
        }
    }
    Ok(())
}
