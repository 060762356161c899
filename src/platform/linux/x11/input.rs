//! Input for the screensaver on X11. The saver holds no grab while it shows, since a grab would
//! stop a lock screen from starting.

use anyhow::{Context, Result};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, EventMask, KeyEventFlags, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus, InputFocus, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::X11;
use crate::app::dismissal::Input;

pub fn is_press(event: &Event) -> bool {
    match event {
        Event::XinputRawKeyPress(key) => !key.flags.contains(KeyEventFlags::KEY_REPEAT),
        Event::XinputRawButtonPress(_) | Event::XinputRawTouchBegin(_) => true,
        _ => false,
    }
}

impl X11 {
    /// Subscribes to raw key, button and touch events. Since XInput 2.1 they arrive even while
    /// another client holds a grab.
    pub fn listen_for_input(&mut self) -> Result<()> {
        let x = &self.connection;
        let presses = XIEventMask::RAW_KEY_PRESS
            | XIEventMask::RAW_BUTTON_PRESS
            | XIEventMask::RAW_TOUCH_BEGIN;
        let subscribe = || {
            x.xinput_xi_query_version(2, 2)?.reply()?;
            let mask = EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![presses] };
            anyhow::Ok(x.xinput_xi_select_events(self.root, &[mask])?.check()?)
        };
        subscribe().context("this X server lacks XInput 2.2")?;
        self.earlier_focus = Some(x.get_input_focus()?.reply()?.focus);
        Ok(())
    }

    pub fn take_input(&self) -> Result<Vec<Input>> {
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        let was_pressed = std::mem::take(&mut self.read_news()?.was_pressed);
        let place =
            [pointer.root_x, pointer.root_y].map(|it| f32::from(it) / self.density() as f32);
        // Ignore XWayland's pointer position, which updates only over X windows.
        let place = (!self.is_xwayland).then_some(Input::Pointer(place));
        Ok(place.into_iter().chain(was_pressed.then_some(Input::Press)).collect())
    }

    pub fn held_keys(&self) -> Result<Vec<u16>> {
        let keys = self.connection.query_keymap()?.reply()?.keys;
        Ok((0..256).filter(|&code| keys[usize::from(code) / 8] >> (code % 8) & 1 == 1).collect())
    }

    pub(super) fn grab_keyboard(&self) -> Result<GrabStatus> {
        let now = x11rb::CURRENT_TIME;
        let mode = GrabMode::ASYNC;
        Ok(self.connection.grab_keyboard(false, self.root, now, mode, mode)?.reply()?.status)
    }

    /// Takes the keyboard focus, which no window manager gives to an override-redirect window.
    pub(super) fn take_focus(&self, window: Window) -> Result<()> {
        if self.connection.get_input_focus()?.reply()?.focus != window {
            self.focus(window)?;
        }
        Ok(())
    }

    fn focus(&self, window: Window) -> Result<()> {
        self.connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?;
        Ok(self.connection.flush()?)
    }

    pub fn hide(&self, keeps_keys: bool) -> Result<()> {
        if keeps_keys {
            self.grab_keyboard()?;
        }
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        let surfaces = self.surfaces.iter().map(|it| it.window);
        for window in self.placed.iter().map(|it| it.0).chain(surfaces) {
            if focus == window
                && let Some(earlier) = self.earlier_focus
            {
                self.focus(earlier)?;
            }
            self.connection.unmap_window(window)?;
        }
        Ok(self.connection.sync()?)
    }
}
