//! The keys and the pointer, as a list of what happened in order.

use macroquad::input::simulate_mouse_with_touch;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

/// Characters are as the user's keyboard layout makes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chord {
    Key(KeyCode),
    Typed(char),
    /// With Ctrl, or Cmd; a capital means Shift too.
    Command(char),
}

/// Places are in pixels.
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
    /// In the system's own units; away from the user is positive.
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
    /// Which half of a key with Ctrl came last. Systems send the key and its character in either
    /// order. The character is right for the layout; the key stands in where it is not Latin.
    unpaired: Option<Half>,
}

impl InputQueue {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        let subscription = register_input_subscriber();
        Self { subscription, events: Vec::new(), shifted: false, unpaired: None }
    }

    /// All since the last call.
    pub fn collect(&mut self) -> &[InputEvent] {
        self.events.clear();
        let subscription = self.subscription;
        repeat_all_miniquad_input(self, subscription);
        self.unpaired = None;
        &self.events
    }
}

/// Windows reports AltGr as Ctrl and Alt.
pub fn is_commanded(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}

fn command(letter: char, modifiers: KeyMods) -> Chord {
    Chord::Command(if modifiers.shift {
        letter.to_ascii_uppercase()
    } else {
        letter.to_ascii_lowercase()
    })
}

impl EventHandler for InputQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeated: bool) {
        self.shifted |= matches!(key, KeyCode::LeftShift | KeyCode::RightShift);
        self.events.push(InputEvent::Pressed { chord: Chord::Key(key), repeated, modifiers });
        let is_paired = self.unpaired.take() == Some(Half::Character);
        // The codes of the letters are their capitals.
        if let (Ok(letter @ b'A'..=b'Z'), true) =
            (u8::try_from(key as u16), is_commanded(modifiers) && !is_paired)
        {
            self.events.push(InputEvent::Pressed {
                chord: command(letter.into(), modifiers),
                repeated,
                modifiers,
            });
            self.unpaired = Some(Half::Key);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.shifted &= !matches!(key, KeyCode::LeftShift | KeyCode::RightShift);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeated: bool) {
        let chord = match (character, is_commanded(modifiers)) {
            // Windows types Ctrl+A to Ctrl+Z as the first control characters.
            ('\u{1}'..='\u{1a}', true) => command((character as u8 + b'@').into(), modifiers),
            ('!'..='~', true) => command(character, modifiers),
            // macOS types its arrows and function keys as private characters.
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

    /// The focus has gone, and any release will go with it.
    fn window_minimized_event(&mut self) {
        self.shifted = false;
    }
}
