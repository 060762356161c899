//! Keyboard, pointer and touch input to the screensaver's Wayland layer surfaces.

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
    /// Each seat's keyboard, and whether one of our layers has its focus.
    keyboards: Vec<(WlSeat, WlKeyboard, bool)>,
    /// The devices that each seat had at its last report.
    capabilities: HashMap<ObjectId, Capability>,
    refused_since: Option<Instant>,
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

    /// The input since the last call. A lock screen is reported as a press, to end the screensaver,
    /// since it takes all real input.
    pub fn take_input(&mut self) -> Vec<Input> {
        let seat = &mut self.state.seat;
        let is_refused = !seat.keyboards.is_empty() && !seat.keyboards.iter().any(|it| it.2);
        seat.refused_since = is_refused.then(|| seat.refused_since.unwrap_or_else(Instant::now));
        let is_locked = seat.refused_since.is_some_and(|it| it.elapsed() > LOCKED_AFTER);
        seat.input.drain(..).chain(is_locked.then_some(Input::Press)).collect()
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
    state.seat.input.push(match event {
        wl_pointer::Event::Enter { serial, surface_x, surface_y, .. } => {
            object.set_cursor(serial, None, 0, 0);
            Input::Pointer([surface_x as f32, surface_y as f32])
        }
        wl_pointer::Event::Motion { surface_x, surface_y, .. } => {
            Input::Pointer([surface_x as f32, surface_y as f32])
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
