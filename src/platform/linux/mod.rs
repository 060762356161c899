//! Linux: X11, XWayland and Wayland.

mod bus;
mod gnome;
mod memory;
mod processes;
mod session;
mod surfaces;
mod timers;
mod wayland;
mod x11;
mod xlib;

use std::ffi::c_void;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gnome::GnomeSaver;
pub use session::{IdleSource, WakeLock};
use surfaces::Rivals;
use wayland::{Wayland, lent};
use x11::X11;

use super::{GlWindow, Lender, Screens, System, TITLE, variable};
use crate::app::monitors::{self, Abilities, Monitor, WindowPlacement};
use crate::base::geometry::Rect;

pub const SYSTEM: System = System::Linux;
pub const WHEEL_NOTCH: f32 = 1.0;
pub const OPENGL_ADVICE: &str =
    "Check that OpenGL (Mesa or your card's driver), libX11, libXi and libxkbcommon are installed.";

const NEEDS_X11: &str = "drawing in another program's window needs X11";

/// A saver is a Wayland surface wherever there is a compositor, and a wallpaper is one where that
/// has layer-shell. Everything else uses X11 wherever that is available, XWayland included.
#[derive(Default)]
pub struct Desktop {
    x11: Option<X11>,
    /// The connection to the compositor, if that can show surfaces.
    wayland: Option<Wayland>,
    /// Whether surfaces are opened through `wayland`. If so, `x11` is `None`.
    uses_wayland: bool,
    gnome: Option<GnomeSaver>,
    rivals: Option<Rivals>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        if lender().is_some() {
            let wayland = Some(Wayland::connect()?);
            return Ok(Self { wayland, uses_wayland: true, ..Self::default() });
        }
        let (x11, wayland) = match (variable("DISPLAY"), variable("WAYLAND_DISPLAY")) {
            (None, None) => {
                bail!("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.")
            }
            (Some(_), None) => (Some(X11::connect()?), None),
            (display, Some(_)) => match display.and_then(|_| X11::connect().ok()) {
                Some(x11) => (Some(x11), Wayland::connect().ok()),
                None => (None, Some(Wayland::connect()?)),
            },
        };
        Ok(Self { x11, wayland: wayland.filter(Wayland::has_surfaces), ..Self::default() })
    }

    fn has_layers(&self) -> bool {
        self.wayland.as_ref().is_some_and(Wayland::has_layers)
    }

    /// The X connection, if an X window can choose its monitor. Under wlroots it cannot.
    fn x11_that_places(&self) -> Option<&X11> {
        self.x11.as_ref().filter(|x11| !self.has_layers() || x11.heeds_monitors())
    }
}

impl Screens for Desktop {
    fn monitors(&self) -> Vec<Monitor> {
        let mut found = match (&self.wayland, self.x11_that_places()) {
            (Some(wayland), _) if self.uses_wayland => wayland.monitors(),
            (_, Some(x11)) => x11.monitors().unwrap_or_default(),
            // Nothing reads our own connection's events, so its list may be out of date.
            _ => Wayland::connect().map(|it| it.monitors()).unwrap_or_default(),
        };
        // Wayland has no main monitor, but GNOME tells XWayland which it is.
        let in_x11 = self.gnome.as_ref().map(GnomeSaver::monitors).unwrap_or_default();
        for monitor in &mut found {
            monitor.is_main |= in_x11.iter().any(|it| it.is_main && it.name == monitor.name);
        }
        let mut monitors = monitors::normalised(found);
        if let ([only], Some(name)) = (&mut monitors[..], lent::plasma_monitor()) {
            only.name = name;
            only.is_main = false;
        }
        monitors
    }

    fn abilities(&self) -> Abilities {
        if self.uses_wayland {
            return Abilities { covers: true, spans: false, has_fullscreen: false, chooses: true };
        }
        let covers = self.x11.as_ref().is_some_and(|x11| !x11.is_xwayland);
        let has_fullscreen = !covers || self.x11.as_ref().is_some_and(X11::has_window_manager);
        let chooses = self.x11_that_places().is_some();
        Abilities { covers, spans: covers, has_fullscreen, chooses }
    }

    fn description(&self) -> String {
        let kind = match &self.x11 {
            _ if self.has_layers() => "Wayland with layer-shell",
            Some(x11) if x11.is_xwayland => "XWayland",
            Some(_) => "X11",
            None => "Wayland",
        };
        variable("XDG_CURRENT_DESKTOP")
            .map_or(kind.to_owned(), |desktop| format!("{kind}, {desktop}"))
    }

    fn host_window(&self) -> Result<(u64, Rect)> {
        let lent = variable("XSCREENSAVER_WINDOW")
            .map(|id| crate::platform::host_arguments::window_id(&id));
        let x11 = self.x11.as_ref().context(NEEDS_X11)?;
        let window = lent.transpose().map_err(anyhow::Error::msg)?.unwrap_or(x11.root.into());
        Ok((window, x11.area_of(window)?))
    }
}

impl GlWindow for Desktop {
    fn is_wayland(&self) -> bool {
        self.x11.is_none()
    }

    fn title(&self) -> String {
        if self.is_wayland() { TITLE.to_owned() } else { x11::passing_title() }
    }

    fn place(&mut self, placement: &WindowPlacement, _view: *mut c_void) -> Result<()> {
        if let WindowPlacement::Inside(_) = placement {
            xlib::stop_on_errors()?;
        }
        let Some(x11) = &mut self.x11 else { return Ok(()) };
        x11.place(placement).context("cannot place the window")
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<bool> {
        self.x11.as_mut().map_or(Ok(false), |x11| x11.set_fullscreen(fullscreen).map(|()| true))
    }

    fn take_dropped(&self) -> Option<PathBuf> {
        self.x11.as_ref()?.take_dropped()
    }

    fn keep_place(&self) {
        if let Some(x11) = &self.x11 {
            let _ = x11.keep_place();
        }
    }

    /// Always true without X11, since a Wayland compositor itself stops a hidden window's frames.
    fn is_seen(&mut self) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.is_seen().unwrap_or(true))
    }

    fn needs_attention(&self, lately: Duration) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.needs_attention(lately).unwrap_or(true))
    }
}

/// The program that has lent this process its display, if any.
pub fn lender() -> Option<Lender> {
    lent::display().map(|it| it.lender)
}

/// Runs a script in Plasma's shell, and returns what it prints, or `None` if no shell runs.
pub fn run_plasma_script(script: &str) -> Option<Result<String>> {
    bus::Buses::connect().run_plasma_script(script)
}

/// A name that distinguishes this user's desktop sessions, or `None` outside any session.
pub fn session_name() -> Option<String> {
    // `:0.0` and `:0` name the same display.
    let x11 = || variable("DISPLAY").map(|it| it.trim_end_matches(".0").to_owned());
    variable("WAYLAND_DISPLAY").or_else(x11)
}

pub fn on_battery() -> bool {
    let mut supplies = fs::read_dir("/sys/class/power_supply").into_iter().flatten().flatten();
    supplies.any(|supply| {
        let says = |file: &str, word: &str| {
            fs::read_to_string(supply.path().join(file)).is_ok_and(|it| it.trim() == word)
        };
        // Skip the batteries of peripherals such as mice, whose scope is "Device".
        says("status", "Discharging") && says("type", "Battery") && !says("scope", "Device")
    })
}
