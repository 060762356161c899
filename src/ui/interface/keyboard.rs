//! Sends each key press and each paste to the focused control, or turns it into an [`Action`].

use egui::{Event, Key, Modifiers};
use macroquad::miniquad::{KeyCode, KeyMods};

use super::action::{self, Action, Panel};
use super::routing::Device;
use super::widgets::Arrows;
use super::{Facts, Interface};
use crate::store::library;
use crate::ui::input::{Chord, is_commanded};

const TAB: Chord = Chord::Key(KeyCode::Tab);
const LONGEST_PASTED_LINE: usize = 2_000;

impl Interface {
    pub(super) fn press_key(&mut self, chord: Chord, repeated: bool, held: KeyMods, facts: &Facts) {
        let is_typing = match chord {
            // Space activates a focused control, so it counts as typing only if there is none.
            Chord::Typed(' ') => self.surface.focused_control().is_none(),
            Chord::Typed(_) | Chord::Key(KeyCode::Backspace | KeyCode::Delete) => true,
            Chord::Command(letter) => "acxzZy".contains(letter),
            Chord::Key(_) => false,
        };
        if is_typing {
            self.focus_panels_field(facts);
        }
        let is_in_field = self.surface.has_focused_field();
        // An on-screen keyboard also sends key presses, which must not end touch mode.
        if !(is_in_field && self.input.device == Device::Finger) {
            self.input.device = Device::Keyboard;
        }
        if chord == TAB {
            self.wake();
            self.settle(facts);
        }
        let events = egui_events(chord, held, is_in_field);
        let activates = matches!(chord, Chord::Key(KeyCode::Enter | KeyCode::KpEnter))
            || chord == Chord::Typed(' ') && !is_in_field;
        let is_for_controls =
            self.surface.has_focus() || !activates && (self.panels.open.is_some() || chord == TAB);
        if events.is_empty() || !is_for_controls {
            self.use_shortcut(chord, repeated, is_in_field);
        } else if !(repeated && activates) {
            self.send_to_controls(chord, held, events, facts);
        }
    }

    fn use_shortcut(&mut self, chord: Chord, repeated: bool, is_in_field: bool) {
        let works_in_field =
            matches!(chord, Chord::Key(KeyCode::Escape) | Chord::Command('v' | 'q' | 'o'));
        if is_in_field && !works_in_field {
            return;
        }
        match action::bound_to(chord) {
            Some(action) if !repeated || action.repeats() => self.actions.push_back(action.clone()),
            None if matches!(chord, Chord::Typed(_)) => {
                self.wake();
                self.say("Tab goes to the controls, and ? lists the keys.".into());
            }
            _ => {}
        }
    }

    fn send_to_controls(&mut self, chord: Chord, held: KeyMods, events: Vec<Event>, facts: &Facts) {
        self.wake();
        if !self.surface.has_focus() && chord != TAB {
            // With nothing focused, an arrow key starts at the panel's first control.
            self.surface.wants_focus = true;
            self.pass(facts);
        } else if let Some(tab) = self.tab_events_for(chord, held) {
            // Send Down itself too, since a control may use it to skip the rest of its row.
            if chord == Chord::Key(KeyCode::Down) {
                self.surface.events.extend(events);
            }
            self.move_focus(&tab, facts);
        } else {
            self.surface.events.extend(events);
            self.pass(facts);
        }
    }

    /// The events of Tab or Shift+Tab, if this chord should move the focus. Arrow keys are turned
    /// into Tab because egui would move to any widget in that direction, even one out of sight.
    fn tab_events_for(&self, chord: Chord, held: KeyMods) -> Option<Vec<Event>> {
        let Chord::Key(key) = chord else { return None };
        let arrows = self.surface.focused_control().map_or(Arrows::None, |it| it.arrows);
        let shift = match (key, arrows) {
            (KeyCode::Tab, _) => held.shift,
            (_, Arrows::All) | (KeyCode::Left | KeyCode::Right, Arrows::Sideways) => return None,
            (KeyCode::Left | KeyCode::Up, _) => true,
            (KeyCode::Right | KeyCode::Down, _) => false,
            _ => return None,
        };
        Some(egui_events(TAB, KeyMods { shift, ..KeyMods::default() }, false))
    }

    /// Repeats Tab until a control has the focus, since egui also stops at cards, at scroll bars
    /// and after the last control.
    fn move_focus(&mut self, tab: &[Event], facts: &Facts) {
        for _ in 0..8 {
            self.surface.events.extend_from_slice(tab);
            self.pass(facts);
            self.settle(facts);
            if self.surface.focused_control().is_some() {
                break;
            }
        }
    }

    /// Focuses the open panel's text field, if the panel takes all typing.
    fn focus_panels_field(&mut self, facts: &Facts) {
        if self.panels.takes_typing() && !self.surface.has_focused_field() {
            self.surface.wants_focus = true;
            self.surface.is_stale = true;
            self.settle(facts);
        }
    }

    /// Pastes into the focused text field. With no such field, or if the text is a pattern and the
    /// library is open, the text becomes a pattern for the user to place on the board.
    pub fn paste(&mut self, text: &str, facts: &Facts) {
        self.presence.note_input();
        self.settle(facts);
        self.focus_panels_field(facts);
        let is_pattern_for_library = self.panels.is_open(Panel::Patterns)
            && library::read_pattern("", text.into(), None).is_ok();
        if self.surface.has_focused_field() && !is_pattern_for_library {
            let characters = text.trim().chars().take(LONGEST_PASTED_LINE);
            let line = characters.map(|it| if it.is_control() { ' ' } else { it }).collect();
            self.surface.events.push(Event::Paste(line));
            self.pass(facts);
        } else {
            self.actions.push_back(Action::PickUp(text.to_owned()));
        }
    }
}

/// The events to send to the focused control, which may be a text field. There are none if the
/// control has no use for the chord.
fn egui_events(chord: Chord, held: KeyMods, is_field: bool) -> Vec<Event> {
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
