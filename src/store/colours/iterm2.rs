//! iTerm2's property lists: an `.itermcolors` file, or the default profile of its preferences.

use std::io::Cursor;

use plist::stream::{Event, Reader as Events};
use plist::{Dictionary, Value};

use super::reader::{File, Reader, Result, Slot};
use crate::base::limits;

/// Parses within a budget, since a binary list may refer to one value any number of times.
fn parse(bytes: &[u8]) -> Option<Value> {
    let mut cost = 0;
    let events = Events::new(Cursor::new(bytes)).take_while(|event| {
        cost += match event {
            Ok(Event::String(text)) => text.len(),
            Ok(Event::Data(data)) => data.len(),
            _ => 0,
        } + size_of::<Value>();
        cost < 32 * limits::SETTINGS_BYTES
    });
    Value::from_events(events).ok()
}

fn default_profile(preferences: &Dictionary) -> Option<&Dictionary> {
    let profiles = preferences.get("New Bookmarks")?.as_array()?;
    let mut profiles = profiles.iter().filter_map(Value::as_dictionary);
    let wanted = preferences.get("Default Bookmark Guid");
    profiles.clone().find(|it| it.get("Guid") == wanted).or_else(|| profiles.next())
}

/// Converts a dictionary of components from 0 to 1 to `#rrggbb`.
fn hexadecimal(colour: &Value) -> Option<String> {
    let byte = |channel: &str| {
        let share = match colour.as_dictionary()?.get(&format!("{channel} Component"))? {
            Value::Real(share) => *share,
            Value::Integer(share) => share.as_signed()? as f64,
            other => other.as_string()?.parse().ok()?,
        };
        Some((share * 255.0).round() as u8)
    };
    Some(format!("#{:02x}{:02x}{:02x}", byte("Red")?, byte("Green")?, byte("Blue")?))
}

pub fn read(file: &File, reader: &mut Reader) -> Result {
    let is_binary = file.bytes.starts_with(b"bplist");
    let document = parse(if is_binary { &file.bytes } else { file.text.trim_start().as_bytes() });
    let document = document.as_ref().and_then(Value::as_dictionary);
    let document = document.ok_or_else(|| file.whole_error("this is not a property list"))?;
    let profile = default_profile(document).unwrap_or(document);
    let has_modes =
        profile.get("Use Separate Colors for Light and Dark Mode").and_then(Value::as_boolean);
    for slot in Slot::all() {
        let key = match slot {
            Slot::Background => "Background Color".to_owned(),
            Slot::Foreground => "Foreground Color".to_owned(),
            Slot::Ansi(number) => format!("Ansi {number} Color"),
        };
        let dark =
            if has_modes == Some(false) { None } else { profile.get(&format!("{key} (Dark)")) };
        if let Some(colour) = dark.or(profile.get(&key)) {
            let wrong = || file.whole_error(format!("{key} lacks a number for red, green or blue"));
            reader.set(slot, &hexadecimal(colour).ok_or_else(wrong)?, file, 1);
        }
    }
    Ok(())
}
