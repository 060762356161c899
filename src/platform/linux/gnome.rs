//! What the saver needs on GNOME's Wayland, where the shell is above every ordinary window.
//!
//! The saver is a fullscreen window there, which takes the input and closes menus. The shell's
//! banners and always-on-top windows would still show over it. Only an override-redirect X11 window
//! is above those, so the picture goes in an overlay of that kind wherever XWayland has the
//! monitor's own pixels.

use std::time::Duration;

use anyhow::Result;

use super::bus::Buses;
use super::x11::X11;
use crate::app::dismissal::Input;
use crate::app::monitors::Monitor;
use crate::base::geometry::Size;

pub struct GnomeSaver {
    buses: Buses,
    x11: Option<X11>,
    /// For each of the saver's surfaces, the index of its overlay among the X11 surfaces.
    overlays: Vec<Option<usize>>,
    last_idle_time: Duration,
}

impl GnomeSaver {
    /// Returns `None` unless GNOME's compositor is running.
    pub fn new(x11: Option<X11>) -> Option<Self> {
        let buses = Buses::connect();
        let last_idle_time = buses.gnome_idle_time()?;
        Some(Self { buses, x11, overlays: Vec::new(), last_idle_time })
    }

    /// XWayland's monitors, which have the compositor's names, and tell which is the main one.
    pub fn monitors(&self) -> Vec<Monitor> {
        self.x11.as_ref().and_then(|it| it.monitors().ok()).unwrap_or_default()
    }

    /// Closes the Overview, in which every window is a thumbnail.
    pub fn prepare(&self) {
        self.buses.close_gnome_overview();
    }

    /// Opens the overlay for the next surface, if XWayland has its monitor at this size.
    pub fn open_overlay(&mut self, monitor: &str, pixels: Size) {
        let twin = self.monitors().into_iter().find(|it| it.name == monitor);
        let overlay = match (twin, &mut self.x11) {
            (Some(twin), Some(x11)) if twin.area.size() == pixels => {
                x11.open_overlay(twin.area).ok()
            }
            _ => None,
        };
        self.overlays.push(overlay);
    }

    /// The connection and the index with which to paint a surface's overlay, if it has one.
    pub fn overlay(&mut self, surface: usize) -> Option<(&mut X11, usize)> {
        Some((self.x11.as_mut()?, (*self.overlays.get(surface)?)?))
    }

    pub fn serve(&self) -> Result<()> {
        self.x11.as_ref().map_or(Ok(()), X11::redraw_exposed)
    }

    /// Any input since the last call, even if it went to the shell.
    pub fn take_input(&mut self) -> Option<Input> {
        let idle_time = self.buses.gnome_idle_time()?;
        let before = std::mem::replace(&mut self.last_idle_time, idle_time);
        (idle_time < before).then_some(Input::Unknown)
    }

    /// Forgets the input so far, for when the saver's own windows have had it.
    pub fn forget_input(&mut self) {
        self.last_idle_time = Duration::ZERO;
    }

    pub fn hide(&self) {
        if let Some(x11) = &self.x11 {
            let _ = x11.hide(false);
        }
    }
}
