//! The clipboard, which macroquad's own UI takes and empties in every frame while Ctrl+C or Ctrl+X
//! is down. On X11 a paste would then wait for our own window, so it is taken back afterwards.

use anyhow::{Context, Result};
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use macroquad::miniquad::window::{clipboard_get, clipboard_set};
use macroquad::time::get_time;

/// How long after the keys are let go it is taken back, so that the server has had macroquad's
/// last claim before ours.
const SETTLING_SECONDS: f64 = 0.1;

pub struct Clipboard {
    /// miniquad's own clipboard tells no X11 program what it holds, so few will paste from it.
    system: Option<arboard::Clipboard>,
    is_wayland: bool,
    /// What was last copied or pasted here.
    text: String,
    /// When that is to be handed to the system.
    due_at: Option<f64>,
}

impl Clipboard {
    pub fn new(is_wayland: bool) -> Self {
        Self { system: None, is_wayland, text: String::new(), due_at: None }
    }

    fn system(&mut self) -> Result<&mut arboard::Clipboard> {
        let opened = self.system.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.system.insert(opened.context("cannot reach the clipboard")?))
    }

    pub fn copy(&mut self, text: String) {
        self.text = text;
        self.due_at = Some(self.due_at.unwrap_or(0.0));
    }

    pub fn paste(&mut self) -> Result<&str> {
        self.notice_keys();
        if self.due_at.is_none() {
            let text =
                if self.is_wayland { clipboard_get() } else { self.system()?.get_text().ok() };
            self.text = text.unwrap_or_default();
        }
        Some(&*self.text).filter(|it| !it.is_empty()).context("The clipboard holds no text.")
    }

    fn notice_keys(&mut self) {
        use KeyCode::{C, LeftControl, RightControl, X};
        let is_held = |key| is_key_down(key) || is_key_pressed(key);
        if (is_key_down(LeftControl) || is_key_down(RightControl)) && (is_held(C) || is_held(X)) {
            self.due_at = Some(get_time() + SETTLING_SECONDS);
        }
    }

    /// Call it in every frame.
    pub fn attend(&mut self) -> Result<()> {
        self.notice_keys();
        // The clock may have been set back.
        let is_due = |&due: &f64| !(due - SETTLING_SECONDS..due).contains(&get_time());
        if self.due_at.as_ref().is_some_and(is_due) { self.flush() } else { Ok(()) }
    }

    /// Hands over at once what is waiting.
    pub fn flush(&mut self) -> Result<()> {
        match (self.due_at.take(), self.text.clone()) {
            (None, _) => Ok(()),
            (_, text) if self.is_wayland => {
                clipboard_set(&text);
                Ok(())
            }
            (_, text) => self.system()?.set_text(text).context("cannot copy"),
        }
    }
}
