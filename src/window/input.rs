//! The keys and the pointer, as a list of what happened in order.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use macroquad::window::screen_dpi_scale;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Key(KeyCode),
    /// A character, as the user's keyboard layout makes it.
    Typed(char),
    Press,
    /// In points.
    Pointer([f32; 2]),
}

pub struct Inbox {
    subscription: usize,
    happenings: Vec<Happening>,
}

impl Inbox {
    pub fn new() -> Self {
        Self { subscription: register_input_subscriber(), happenings: Vec::new() }
    }

    /// All since the last call.
    pub fn collect(&mut self) -> &[Happening] {
        self.happenings.clear();
        let subscription = self.subscription;
        repeat_all_miniquad_input(self, subscription);
        &self.happenings
    }
}

impl EventHandler for Inbox {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, repeat: bool) {
        self.happenings.extend((!repeat).then_some(Happening::Key(key)));
    }

    fn char_event(&mut self, character: char, _: KeyMods, repeat: bool) {
        self.happenings.extend((!repeat).then_some(Happening::Typed(character)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.happenings.push(Happening::Pointer([x, y].map(|pixels| pixels / screen_dpi_scale())));
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.happenings.push(Happening::Press);
    }

    fn mouse_wheel_event(&mut self, _: f32, _: f32) {
        self.happenings.push(Happening::Press);
    }

    fn touch_event(&mut self, _: TouchPhase, _: u64, _: f32, _: f32) {
        self.happenings.push(Happening::Press);
    }
}
