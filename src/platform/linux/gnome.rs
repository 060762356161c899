//! Makes the saver cover the screen on GNOME's Wayland, where the shell is above ordinary windows.
//!
//! The saver is a fullscreen window there, which takes the input and closes menus. The shell's
//! banners and always-on-top windows would still show over it. Only an override-redirect X11 window
//! is above those, so the picture goes in an overlay of that kind wherever XWayland shows it
//! sharply.

use std::time::Duration;

use anyhow::Result;

use super::bus::Buses;
use super::x11::X11;
use crate::app::dismissal::Input;
use crate::app::monitors::Monitor;
use crate::base::geometry::Size;
use crate::render::camera::Screen;

pub struct GnomeSaver {
    buses: Buses,
    x11: Option<X11>,
    /// The X11 overlay of each Wayland surface, by the surface's index.
    overlays: Vec<Option<Overlay>>,
    last_idle_time: Duration,
}

#[derive(Clone, Copy)]
struct Overlay {
    /// The index among the X11 surfaces.
    index: usize,
    screen: Screen,
}

/// The pixels of an overlay on a monitor that has `own` pixels, and `in_x11` in XWayland. Returns
/// `None` if those are too few to be sharp, or more than the next whole scale has.
fn sharp_screen(own: Screen, in_x11: Size) -> Option<Screen> {
    let density = own.density * f64::from(in_x11.width) / f64::from(own.pixels.width);
    let fits = in_x11.width >= own.pixels.width && density < own.density.ceil() + 0.1;
    fits.then_some(Screen { pixels: in_x11, density: density.round() })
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

    /// Opens the overlay for the next surface, which is on the monitor `name` of the compositor's
    /// `monitors`, and has `own` pixels.
    pub fn open_overlay(&mut self, name: &str, own: Screen, monitors: &[Monitor]) {
        let overlay = self.try_overlay(name, own, monitors);
        self.overlays.push(overlay);
    }

    fn try_overlay(&mut self, name: &str, own: Screen, monitors: &[Monitor]) -> Option<Overlay> {
        let in_x11 = self.monitors();
        let area_of = |name: &str| Some(in_x11.iter().find(|it| it.name == name)?.area);
        // XWayland has one scale for all monitors. When that changes, GNOME 48 does not tell it of
        // the monitors that stay as they were, and then their sizes there are wrong.
        let scale = |it: &Monitor| Some(area_of(&it.name)?.width() / it.area.width().max(1));
        if monitors.iter().any(|it| scale(it) != scale(&monitors[0])) {
            return None;
        }
        let area = area_of(name)?;
        let screen = sharp_screen(own, area.size())?;
        Some(Overlay { index: self.x11.as_mut()?.open_overlay(area).ok()?, screen })
    }

    /// The pixels of a surface's overlay, if it has one.
    pub fn overlay_screen(&self, surface: usize) -> Option<Screen> {
        Some((*self.overlays.get(surface)?)?.screen)
    }

    /// The connection and the index with which to paint a surface's overlay, if it has one.
    pub fn overlay(&mut self, surface: usize) -> Option<(&mut X11, usize)> {
        Some((self.x11.as_mut()?, (*self.overlays.get(surface)?)?.index))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlay_has_the_monitors_own_scale_or_the_next_whole_one() {
        let scale = |density, width_in_x11: u32| {
            let own = Screen { pixels: Size::new(1920, 1080), density };
            sharp_screen(own, Size::new(width_in_x11, width_in_x11 * 9 / 16)).map(|it| it.density)
        };
        assert_eq!(scale(1.0, 1920), Some(1.0));
        assert_eq!(scale(2.0, 1920), Some(2.0));
        assert_eq!(scale(1.25, 3072), Some(2.0));
        assert_eq!(scale(1.5, 1280), None);
        assert_eq!(scale(1.0, 3840), None);
    }
}
