//! Translates key presses into egui's events.

use egui::{Event, Key, Modifiers};
use macroquad::miniquad::{KeyCode, KeyMods};

use crate::ui::input::{Chord, is_commanded};

/// The events to send to the focused control, which may be a text field. There are none if the
/// control has no use for the chord.
pub fn events(chord: Chord, held: KeyMods, is_field: bool) -> Vec<Event> {
    let key = match (chord, is_field) {
        (Chord::Typed(character), true) => return vec![Event::Text(character.into())],
        (Chord::Command('c'), true) => return vec![Event::Copy],
        (Chord::Command('x'), true) => return vec![Event::Cut],
        (Chord::Command('a'), true) => Key::A,
        (Chord::Command('z' | 'Z'), true) => Key::Z,
        (Chord::Command('y'), true) => Key::Y,
        (Chord::Key(KeyCode::Backspace), true) => Key::Backspace,
        (Chord::Key(KeyCode::Delete), true) => Key::Delete,
        (Chord::Typed(' '), false) => Key::Space,
        (Chord::Key(KeyCode::Tab), _) => Key::Tab,
        (Chord::Key(KeyCode::Enter | KeyCode::KpEnter), _) => Key::Enter,
        (Chord::Key(KeyCode::Left), _) => Key::ArrowLeft,
        (Chord::Key(KeyCode::Right), _) => Key::ArrowRight,
        (Chord::Key(KeyCode::Up), _) => Key::ArrowUp,
        (Chord::Key(KeyCode::Down), _) => Key::ArrowDown,
        (Chord::Key(KeyCode::Home), _) => Key::Home,
        (Chord::Key(KeyCode::End), _) => Key::End,
        _ => return Vec::new(),
    };
    let command = is_commanded(held);
    let modifiers = Modifiers {
        alt: held.alt,
        ctrl: command && !held.logo,
        shift: held.shift,
        mac_cmd: held.logo,
        command,
    };
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![event(true), event(false)]
}
