//! What the interface asks of the desktop, and the files that are dropped on it.

use anyhow::{Context, Result};
use arboard::Clipboard;
use macroquad::input::{KeyCode, get_dropped_files, is_key_down, is_key_pressed};
use macroquad::miniquad::window::{clipboard_get, clipboard_set, set_fullscreen};

use crate::hosts::gl::GlHost;
use crate::platform::{Desktop, GlWindow};
use crate::store::library::Entry;
use crate::ui::interface::SystemRequest;

pub struct Requests {
    /// miniquad's own clipboard tells no X11 program what it holds, so few will paste from it.
    clipboard: Option<Clipboard>,
    /// Text for the clipboard, which macroquad empties in every frame while Ctrl+C or Ctrl+X is down.
    copied: Option<String>,
    is_fullscreen: bool,
    /// Whether the user has moved the window from where it was planned.
    pub has_moved: bool,
    pub quits: bool,
}

impl Requests {
    pub fn new(is_fullscreen: bool) -> Self {
        Self { clipboard: None, copied: None, is_fullscreen, has_moved: false, quits: false }
    }

    pub fn run(&mut self, gl: &mut GlHost, desktop: &mut Desktop) {
        for request in std::mem::take(&mut gl.system_requests) {
            let outcome = self.run_one(request, gl, desktop);
            gl.renderer.interface.report(outcome);
        }
        let is_held =
            [KeyCode::C, KeyCode::X].into_iter().any(|it| is_key_down(it) || is_key_pressed(it));
        if let Some(text) = self.copied.take_if(|_| !is_held) {
            gl.renderer.interface.report(self.copy(text, desktop));
        }
        let seen_by_miniquad = get_dropped_files().into_iter().find_map(|file| file.path);
        if let Some(path) = desktop.take_dropped().or(seen_by_miniquad) {
            let (interface, saver) = (&mut gl.renderer.interface, &mut gl.host.saver);
            let outcome = Entry::file(path).pattern(None).and_then(|it| interface.open(&it, saver));
            interface.report(outcome);
        }
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let opened = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok(self.clipboard.insert(opened.context("cannot reach the clipboard")?))
    }

    fn copy(&mut self, text: String, desktop: &Desktop) -> Result<()> {
        if desktop.is_wayland() {
            clipboard_set(&text);
            return Ok(());
        }
        self.clipboard()?.set_text(text).context("cannot copy")
    }

    fn run_one(
        &mut self,
        request: SystemRequest,
        gl: &mut GlHost,
        desktop: &mut Desktop,
    ) -> Result<()> {
        match request {
            SystemRequest::Copy(text) => self.copied = Some(text),
            SystemRequest::Paste => {
                let text = if self.copied.is_some() {
                    self.copied.clone()
                } else if desktop.is_wayland() {
                    clipboard_get()
                } else {
                    self.clipboard()?.get_text().ok()
                };
                gl.renderer
                    .interface
                    .paste(&text.context("The clipboard holds no text.")?, &mut gl.host.saver)?;
            }
            SystemRequest::Fullscreen => {
                (self.is_fullscreen, self.has_moved) = (!self.is_fullscreen, true);
                if !desktop.set_fullscreen(self.is_fullscreen)? {
                    set_fullscreen(self.is_fullscreen);
                }
            }
            SystemRequest::Quit => self.quits = true,
            // Only a page offers these.
            SystemRequest::Download(..) | SystemRequest::Link(_) => {}
        }
        Ok(())
    }
}
