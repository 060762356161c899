//! What the interface asks of the desktop, and the files that are dropped on it.

use anyhow::{Context, Result};
use arboard::Clipboard;
use macroquad::input::get_dropped_files;
use macroquad::miniquad::window::{clipboard_get, clipboard_set, set_fullscreen};

use crate::hosts::host::Host;
use crate::platform::Desktop;
use crate::store::library::Entry;
use crate::ui::interface::{Interface, Request};

pub struct Requests {
    /// miniquad's own clipboard tells no X11 program what it holds, so few will paste from it.
    clipboard: Option<Clipboard>,
    is_fullscreen: bool,
    /// Whether the user has moved the window from where it was planned.
    pub has_moved: bool,
    pub quits: bool,
}

impl Requests {
    pub fn new(is_fullscreen: bool) -> Self {
        Self { clipboard: None, is_fullscreen, has_moved: false, quits: false }
    }

    pub fn run(&mut self, interface: &mut Interface, host: &mut Host, desktop: &mut Desktop) {
        for request in std::mem::take(&mut interface.requests) {
            let outcome = self.run_one(request, interface, host, desktop);
            interface.report(outcome);
        }
        let seen_by_miniquad = get_dropped_files().into_iter().find_map(|file| file.path);
        if let Some(path) = desktop.take_dropped().or(seen_by_miniquad) {
            let outcome = Entry::file(path)
                .pattern(&Default::default())
                .and_then(|it| interface.open(&it, host));
            interface.report(outcome);
        }
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let opened = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok(self.clipboard.insert(opened.context("cannot reach the clipboard")?))
    }

    fn run_one(
        &mut self,
        request: Request,
        interface: &mut Interface,
        host: &mut Host,
        desktop: &mut Desktop,
    ) -> Result<()> {
        match request {
            Request::Copy(text) if desktop.is_wayland() => clipboard_set(&text),
            Request::Copy(text) => self.clipboard()?.set_text(text).context("cannot copy")?,
            Request::Paste => {
                let text = if desktop.is_wayland() {
                    clipboard_get()
                } else {
                    self.clipboard()?.get_text().ok()
                };
                interface.paste(&text.context("The clipboard holds no text.")?, host)?;
            }
            Request::Fullscreen => {
                (self.is_fullscreen, self.has_moved) = (!self.is_fullscreen, true);
                if !desktop.set_fullscreen(self.is_fullscreen)? {
                    set_fullscreen(self.is_fullscreen);
                }
            }
            Request::Quit => self.quits = true,
            // Only a page offers these.
            Request::Download(..) | Request::Link(_) => {}
        }
        Ok(())
    }
}
