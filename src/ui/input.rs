//! Collects keyboard, mouse and touch events in the order in which they happened.

use macroquad::input::simulate_mouse_with_touch;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// A key press. Its character is the one that the user's keyboard produces, in any language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chord {
    Key(KeyCode),
    Typed(char),
    /// A character typed with Ctrl, or Cmd on macOS. A capital letter means that Shift was held too.
    Command(char),
}

/// Positions are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    Pressed {
        chord: Chord,
        repeated: bool,
        modifiers: KeyMods,
    },
    Down {
        button: MouseButton,
        at: Vec2,
        shifted: bool,
    },
    Up,
    Pointer(Vec2),
    /// A turn of the mouse wheel, in the system's own units. Away from the user is positive.
    Wheel(f32),
    Touch {
        phase: TouchPhase,
        finger: u64,
        at: Vec2,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Half {
    Key,
    Character,
}

pub struct InputQueue {
    subscription: usize,
    events: Vec<InputEvent>,
    shifted: bool,
    /// The half of a Ctrl shortcut that has arrived alone. A shortcut comes as a key event and a
    /// character event, in either order. The character is preferred, since it follows the user's
    /// keyboard layout; the key's own letter is used when the character is not Latin.
    unpaired: Option<Half>,
}

impl InputQueue {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        let subscription = register_input_subscriber();
        Self { subscription, events: Vec::new(), shifted: false, unpaired: None }
    }

    /// The events since the last call.
    pub fn collect(&mut self) -> &[InputEvent] {
        self.events.clear();
        let subscription = self.subscription;
        repeat_all_miniquad_input(self, subscription);
        self.unpaired = None;
        &self.events
    }
}

/// Whether Ctrl or Cmd is held. Ctrl with Alt does not count, since Windows reports AltGr that way.
pub fn is_commanded(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}

fn command(letter: char, modifiers: KeyMods) -> Chord {
    let in_case = if modifiers.shift { char::to_ascii_uppercase } else { char::to_ascii_lowercase };
    Chord::Command(in_case(&letter))
}

impl EventHandler for InputQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeated: bool) {
        self.shifted |= matches!(key, KeyCode::LeftShift | KeyCode::RightShift);
        self.events.push(InputEvent::Pressed { chord: Chord::Key(key), repeated, modifiers });
        let is_paired = self.unpaired.take() == Some(Half::Character);
        // A letter key's code is the ASCII code of its capital.
        if let Ok(letter @ b'A'..=b'Z') = u8::try_from(key as u16)
            && is_commanded(modifiers)
            && !is_paired
        {
            let chord = command(letter.into(), modifiers);
            self.events.push(InputEvent::Pressed { chord, repeated, modifiers });
            self.unpaired = Some(Half::Key);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.shifted &= !matches!(key, KeyCode::LeftShift | KeyCode::RightShift);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeated: bool) {
        let chord = match (character, is_commanded(modifiers)) {
            // Windows reports Ctrl+A to Ctrl+Z as the control characters 1 to 26.
            ('\u{1}'..='\u{1a}', true) => command((character as u8 + b'@').into(), modifiers),
            ('!'..='~', true) => command(character, modifiers),
            // macOS reports arrows and function keys as private-use characters.
            ('\u{f700}'..='\u{f8ff}', _) | (_, true) => return,
            _ if character.is_control() => return,
            _ => Chord::Typed(character),
        };
        match (chord, self.unpaired.take()) {
            (Chord::Command(_), Some(Half::Key)) => drop(self.events.pop()),
            (Chord::Command(_), _) => self.unpaired = Some(Half::Character),
            _ => {}
        }
        self.events.push(InputEvent::Pressed { chord, repeated, modifiers });
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(InputEvent::Pointer(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.events.push(InputEvent::Down { button, at: vec2(x, y), shifted: self.shifted });
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.events.push(InputEvent::Up);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.events.push(InputEvent::Wheel(y));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        self.events.push(InputEvent::Touch { phase, finger, at: vec2(x, y) });
    }

    /// Called when the window loses the focus, after which Shift's release would be missed.
    fn window_minimized_event(&mut self) {
        self.shifted = false;
    }
}
