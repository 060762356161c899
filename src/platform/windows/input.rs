//! Input for the screensaver on Windows: from our windows' messages, and by polling the system for
//! input that goes to other programs.

use std::cell::Cell;
use std::ptr::null_mut;

use anyhow::Result;
use windows_sys::Win32::Foundation::{LPARAM, POINT};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetAsyncKeyState, VK_BACK, VK_PROCESSKEY};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetCursorPos, GetForegroundWindow, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOZORDER, SetWindowPos,
    WM_KEYDOWN, WM_LBUTTONDOWN, WM_MBUTTONDOWN, WM_MOUSEHWHEEL, WM_MOUSEWHEEL, WM_RBUTTONDOWN,
    WM_SYSKEYDOWN, WM_XBUTTONDOWN,
};

use super::{Desktop, session};
use crate::app::dismissal::Input;
use crate::platform::{SaverInput, Screens};

thread_local!(static WAS_PRESSED: Cell<bool> = const { Cell::new(false) });

/// Notes key and button presses. Call this with every message that one of our windows gets.
pub fn hear(message: u32, detail: LPARAM) {
    const WAS_DOWN: LPARAM = 1 << 30;
    let is_press = match message {
        WM_KEYDOWN | WM_SYSKEYDOWN => detail & WAS_DOWN == 0,
        WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN | WM_XBUTTONDOWN | WM_MOUSEWHEEL
        | WM_MOUSEHWHEEL => true,
        _ => false,
    };
    WAS_PRESSED.set(WAS_PRESSED.get() || is_press);
}

#[derive(Default)]
pub struct InputState {
    pub is_on: bool,
    density: f32,
    /// The time of the last input and the pointer's position, as they were at the previous poll.
    before: Option<(u32, Option<[f32; 2]>)>,
}

impl Desktop {
    fn windows(&self) -> impl Iterator<Item = windows_sys::Win32::Foundation::HWND> {
        self.surfaces.iter().map(|it| it.window).chain([self.window]).filter(|it| !it.is_null())
    }
}

impl SaverInput for Desktop {
    /// Always false, since Windows deliberately runs screensavers over its lock screen.
    fn is_locked(&self) -> bool {
        false
    }

    fn become_saver(&mut self) -> Result<()> {
        let density = self.monitors().first().map_or(1.0, |it| it.density as f32);
        self.input = InputState { is_on: true, density, before: None };
        Ok(())
    }

    fn take_input(&mut self) -> Vec<Input> {
        let mut point = POINT::default();
        // SAFETY: the pointer is to a live POINT. The call fails while another desktop shows.
        let is_told = unsafe { GetCursorPos(&mut point) } != 0;
        // SAFETY: takes no pointers.
        let front = unsafe { GetForegroundWindow() };
        let pointer =
            is_told.then(|| [point.x, point.y].map(|it| it as f32 / self.input.density.max(1.0)));
        let last = session::last_input().unwrap_or(0);
        let before = self.input.before.replace((last, pointer));
        let is_other_input = before.is_some_and(|it| it.0 != last && it.1 == pointer);
        let is_elsewhere = is_other_input && !self.windows().any(|it| it == front);
        let inputs = [
            pointer.map(Input::Pointer),
            WAS_PRESSED.take().then_some(Input::Press),
            is_elsewhere.then_some(Input::Unknown),
        ];
        inputs.into_iter().flatten().collect()
    }

    /// Checks only the real keys. Codes below `VK_BACK` are mouse buttons, and those from
    /// `VK_PROCESSKEY` up include input modes that count as down while they are on.
    fn held_keys(&self) -> Vec<u16> {
        // SAFETY: takes no pointers.
        (VK_BACK..VK_PROCESSKEY)
            .filter(|&key| unsafe { GetAsyncKeyState(key.into()) } < 0)
            .collect()
    }

    /// Shrinks each window to nothing, which hides it but keeps the keyboard focus.
    fn hide(&mut self, _keeps_keys: bool) {
        let flags = SWP_NOMOVE | SWP_NOZORDER | SWP_NOACTIVATE;
        for window in self.windows() {
            // SAFETY: takes no pointers.
            unsafe { SetWindowPos(window, null_mut(), 0, 0, 0, 0, flags) };
        }
    }
}
