//! Keyboard, pointer and touch input to the screensaver's Wayland surfaces.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use wayland_client::backend::ObjectId;
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Proxy, WEnum};

use super::{State, Wayland, on_event};
use crate::app::dismissal::Input;

/// If our layers lack the keyboard for this long, the screen is locked: only a lock screen outranks
/// a layer that asks for exclusive focus.
const LOCKED_AFTER: Duration = Duration::from_millis(1_500);

#[derive(Default)]
pub struct Seat {
    input: Vec<Input>,
    /// Each seat's keyboard, and whether one of our surfaces has its focus.
    keyboards: Vec<(WlSeat, WlKeyboard, bool)>,
    /// The devices that each seat had at its last report.
    capabilities: HashMap<ObjectId, Capability>,
    refused_since: Option<Instant>,
    pointer: Pointer,
}

/// Adds up the pointer's movement over all our surfaces, each of which has its own coordinates.
#[derive(Default)]
struct Pointer {
    is_inside: bool,
    /// Whether the pointer has entered a surface since input was last taken.
    has_just_entered: bool,
    in_surface: [f64; 2],
    travelled: [f64; 2],
}

impl Pointer {
    /// Entering a surface is no movement, and nor is the motion that comes with it: Hyprland sends
    /// both when a surface opens on another monitor.
    fn move_to(&mut self, place: [f64; 2]) -> Input {
        let before = std::mem::replace(&mut self.in_surface, place);
        if !self.has_just_entered {
            self.travelled = [0, 1].map(|axis| self.travelled[axis] + place[axis] - before[axis]);
        }
        Input::Pointer(self.travelled.map(|it| it as f32))
    }
}

/// User data that marks a seat as bound for input, rather than for idle notifications.
struct Listened;

impl Wayland {
    pub(super) fn listen_to_seats(&self) {
        let handle = self.queue.handle();
        for global in self.offered::<WlSeat>() {
            self.globals.registry().bind::<WlSeat, _, _>(global.name, 1, &handle, Listened);
        }
    }

    /// The input since the last call. Where the saver is a layer, a lock screen is reported as a
    /// press, to end the saver, since it takes all real input.
    pub fn take_input(&mut self) -> Vec<Input> {
        let is_refused = self.has_layers() && self.state.seat.lacks_keyboard();
        let seat = &mut self.state.seat;
        seat.pointer.has_just_entered = false;
        seat.refused_since = is_refused.then(|| seat.refused_since.unwrap_or_else(Instant::now));
        let is_locked = seat.refused_since.is_some_and(|it| it.elapsed() > LOCKED_AFTER);
        seat.input.drain(..).chain(is_locked.then_some(Input::Press)).collect()
    }

    /// Whether the input of both devices comes to our surfaces, and not to another program.
    pub fn has_keyboard_and_pointer(&self) -> bool {
        !self.state.seat.lacks_keyboard() && self.state.seat.pointer.is_inside
    }
}

impl Seat {
    fn lacks_keyboard(&self) -> bool {
        !self.keyboards.is_empty() && !self.keyboards.iter().any(|it| it.2)
    }
}

on_event!(WlSeat, Listened, |state, object, event, _, handle| {
    let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event else { return };
    let Seat { input, keyboards, capabilities, .. } = &mut state.seat;
    let added = has - capabilities.insert(object.id(), has).unwrap_or(Capability::empty());
    keyboards.retain(|it| it.0 != *object || has.contains(Capability::Keyboard));
    if added.contains(Capability::Keyboard) {
        // Count a new keyboard as input: a wireless one connects at a key press that we miss.
        input.push(Input::Unknown);
        keyboards.push((object.clone(), object.get_keyboard(handle, ()), false));
    }
    if added.contains(Capability::Pointer) {
        object.get_pointer(handle, ());
    }
    if added.contains(Capability::Touch) {
        object.get_touch(handle, ());
    }
});

on_event!(WlKeyboard, (), |state, object, event, (), _| {
    let has_focus = match event {
        wl_keyboard::Event::Key { state: WEnum::Value(KeyState::Pressed), .. } => {
            return state.seat.input.push(Input::Press);
        }
        wl_keyboard::Event::Enter { .. } => true,
        wl_keyboard::Event::Leave { .. } => false,
        _ => return,
    };
    if let Some((_, _, focus)) = state.seat.keyboards.iter_mut().find(|it| it.1 == *object) {
        *focus = has_focus;
    }
});

on_event!(WlPointer, (), |state, object, event, (), _| {
    let Seat { input, pointer, .. } = &mut state.seat;
    input.push(match event {
        wl_pointer::Event::Enter { serial, surface_x, surface_y, .. } => {
            object.set_cursor(serial, None, 0, 0);
            pointer.is_inside = true;
            pointer.has_just_entered = true;
            pointer.move_to([surface_x, surface_y])
        }
        wl_pointer::Event::Leave { .. } => return pointer.is_inside = false,
        wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
            pointer.move_to([surface_x, surface_y])
        }
        wl_pointer::Event::Button { state: WEnum::Value(ButtonState::Pressed), .. }
        | wl_pointer::Event::Axis { .. } => Input::Press,
        _ => return,
    });
});

on_event!(WlTouch, (), |state, _, event, (), _| {
    if let wl_touch::Event::Down { .. } = event {
        state.seat.input.push(Input::Press);
    }
});
