//! What the interface asks of the desktop, and the files that are dropped on it.

use anyhow::{Context, Result};
use arboard::Clipboard;
use macroquad::input::get_dropped_files;
use macroquad::miniquad::window::{clipboard_get, clipboard_set, set_fullscreen};

use crate::host::Host;
use crate::library::Entry;
use crate::platform::Desktop;
use crate::window::interface::{Errand, Interface};

pub struct Errands {
    /// miniquad's own clipboard tells no X11 program what it holds, so few will paste from it.
    clipboard: Option<Clipboard>,
    is_fullscreen: bool,
    /// Whether the user has moved the window from where it was planned.
    pub has_moved: bool,
    pub quits: bool,
}

impl Errands {
    pub fn new(is_fullscreen: bool) -> Self {
        Self { clipboard: None, is_fullscreen, has_moved: false, quits: false }
    }

    pub fn run(&mut self, interface: &mut Interface, host: &mut Host, desktop: &mut Desktop) {
        for errand in std::mem::take(&mut interface.errands) {
            let outcome = self.run_one(errand, interface, host, desktop);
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
        errand: Errand,
        interface: &mut Interface,
        host: &mut Host,
        desktop: &mut Desktop,
    ) -> Result<()> {
        match errand {
            Errand::Copy(text) if desktop.is_wayland() => clipboard_set(&text),
            Errand::Copy(text) => self.clipboard()?.set_text(text).context("cannot copy")?,
            Errand::Paste => {
                let text = if desktop.is_wayland() {
                    clipboard_get()
                } else {
                    self.clipboard()?.get_text().ok()
                };
                interface.paste(&text.context("The clipboard holds no text.")?, host)?;
            }
            Errand::Fullscreen => {
                (self.is_fullscreen, self.has_moved) = (!self.is_fullscreen, true);
                if !desktop.set_fullscreen(self.is_fullscreen)? {
                    set_fullscreen(self.is_fullscreen);
                }
            }
            Errand::Quit => self.quits = true,
            // Only a page offers these.
            Errand::Download(..) | Errand::Link(_) => {}
        }
        Ok(())
    }
}
