//! Linux: X11, XWayland and Wayland.

mod bus;
mod memory;
mod session;
mod wayland;
mod x11;
mod xlib;

use std::ffi::c_void;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bus::Buses;
use rustix::event::{PollFd, PollFlags, poll};
pub use session::{IdleSource, WakeLock};
use wayland::{Level, Wayland};
use x11::X11;

use super::{
    Draw, GlWindow, SaverInput, Screens, SurfaceState, SurfaceSupport, Surfaces, System, TITLE,
    variable,
};
use crate::app::dismissal::Input;
use crate::app::monitors::{self, Abilities, Monitor, WindowPlacement};
use crate::base::geometry::Rect;

pub const SYSTEM: System = System::Linux;
pub const WHEEL_NOTCH: f32 = 1.0;
pub const OPENGL_ADVICE: &str =
    "Check that OpenGL (Mesa or your card's driver), libX11, libXi and libxkbcommon are installed.";

const NEEDS_X11: &str = "drawing in another program's window needs X11";
/// How often a wallpaper asks D-Bus whether the screen is locked, which takes a dozen calls.
const LOCK_CHECK: Duration = Duration::from_secs(5);

/// A saver or a wallpaper uses Wayland's layer-shell if the compositor has it. Everything else uses
/// X11 wherever that is available, XWayland included.
pub struct Desktop {
    x11: Option<X11>,
    /// The connection to the compositor, if that has layer-shell.
    layers: Option<Wayland>,
    /// Whether surfaces are opened through `layers`. If so, `x11` is `None`.
    uses_layers: bool,
    lock_check: Option<LockCheck>,
}

/// A wallpaper's most recent check for a lock screen.
struct LockCheck {
    buses: Buses,
    is_locked: bool,
    made_at: Instant,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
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
        let layers = wayland.filter(Wayland::has_layers);
        Ok(Self { x11, layers, uses_layers: false, lock_check: None })
    }

    /// Switches to layer-shell, if the compositor has it.
    fn prefer_layers(&mut self) {
        if self.layers.is_some() {
            self.uses_layers = true;
            self.x11 = None;
        }
    }

    fn layers_in_use(&mut self) -> Option<&mut Wayland> {
        if self.uses_layers { self.layers.as_mut() } else { None }
    }

    /// The X connection, if an X window can choose its monitor. Under wlroots it cannot.
    fn x11_that_places(&self) -> Option<&X11> {
        self.x11.as_ref().filter(|x11| self.layers.is_none() || x11.heeds_monitors())
    }
}

impl Screens for Desktop {
    fn monitors(&self) -> Vec<Monitor> {
        let found = self.x11_that_places().map_or_else(Wayland::monitors, X11::monitors);
        monitors::normalised(found.unwrap_or_default())
    }

    fn abilities(&self) -> Abilities {
        if self.uses_layers {
            return Abilities { covers: true, spans: false, has_fullscreen: false, chooses: true };
        }
        let covers = self.x11.as_ref().is_some_and(|x11| !x11.is_xwayland);
        let has_fullscreen = !covers || self.x11.as_ref().is_some_and(X11::has_window_manager);
        let chooses = self.x11_that_places().is_some();
        Abilities { covers, spans: covers, has_fullscreen, chooses }
    }

    fn description(&self) -> String {
        let kind = match (&self.x11, &self.layers) {
            (_, Some(_)) => "Wayland with layer-shell",
            (Some(x11), _) if x11.is_xwayland => "XWayland",
            (Some(_), _) => "X11",
            (None, _) => "Wayland",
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

impl Surfaces for Desktop {
    fn surface_support(&self) -> SurfaceSupport {
        match &self.x11 {
            _ if self.uses_layers => SurfaceSupport::Required,
            Some(x11) => x11.surface_support(),
            None => SurfaceSupport::None,
        }
    }

    fn become_wallpaper(&mut self) -> Result<Option<String>> {
        let is_plasma = variable("XDG_CURRENT_DESKTOP").is_some_and(|it| it.contains("KDE"));
        ensure!(!is_plasma, "KDE Plasma paints its own background, which would hide it");
        self.prefer_layers();
        match &self.x11 {
            _ if self.uses_layers => Ok(None),
            Some(x11) if !x11.is_xwayland => x11.check_for_desktops(),
            _ => bail!("this Wayland compositor, like GNOME's, has no background layer"),
        }
    }

    fn open_surface(&mut self, placement: &WindowPlacement) -> Result<()> {
        use WindowPlacement::{Behind, Cover};
        match (self.layers_in_use(), placement) {
            (Some(wayland), &Cover(area)) => wayland.open_layer(Some(area), Level::Saver),
            (Some(wayland), &Behind(area)) => wayland.open_layer(Some(area), Level::Wallpaper),
            _ => self.x11.as_mut().context(NEEDS_X11)?.open_surface(placement),
        }
    }

    fn serve_surfaces(&mut self) -> Result<()> {
        match self.layers_in_use() {
            Some(wayland) => wayland.exchange(),
            None => self.x11.as_ref().context(NEEDS_X11)?.serve_surfaces(),
        }
    }

    fn await_news(&mut self, longest: Duration) {
        let socket = match (&self.layers, &self.x11) {
            (Some(wayland), _) if self.uses_layers => wayland.socket(),
            (_, Some(x11)) if !x11.has_exposures() => x11.socket(),
            _ => return,
        };
        let mut watched = [PollFd::from_borrowed_fd(socket, PollFlags::IN)];
        // A signal interrupts the wait, so that the caller can stop at once.
        let _ = poll(&mut watched, longest.try_into().ok().as_ref());
    }

    fn is_hidden(&mut self, surface: usize) -> bool {
        if self.lock_check.as_ref().is_none_or(|it| it.made_at.elapsed() >= LOCK_CHECK) {
            let buses = self.lock_check.take().map_or_else(Buses::connect, |it| it.buses);
            let is_locked = buses.is_locked();
            self.lock_check = Some(LockCheck { buses, is_locked, made_at: Instant::now() });
        }
        self.lock_check.as_ref().is_some_and(|it| it.is_locked)
            || self.x11.as_ref().is_some_and(|it| it.is_covered(surface).unwrap_or(false))
    }

    fn surface_state(&mut self, surface: usize) -> Option<SurfaceState> {
        match self.layers_in_use() {
            Some(wayland) => wayland.layer_state(surface),
            None => self.x11.as_mut()?.surface_state(surface).ok(),
        }
    }

    fn paint(&mut self, surface: usize, area: Rect, draw: Draw) -> Result<bool> {
        match self.layers_in_use() {
            Some(wayland) => wayland.paint(surface, area.size(), draw),
            None => self.x11.as_mut().context(NEEDS_X11)?.paint(surface, area, draw).map(|()| true),
        }
    }
}

impl SaverInput for Desktop {
    fn is_locked(&self) -> bool {
        self.x11.as_ref().is_some_and(|x11| x11.is_locked().unwrap_or(false))
            || Buses::connect().is_locked()
    }

    fn become_saver(&mut self) -> Result<()> {
        self.prefer_layers();
        self.x11.as_mut().map_or(Ok(()), X11::listen_for_input)
    }

    fn take_input(&mut self) -> Vec<Input> {
        match self.layers_in_use() {
            Some(wayland) => wayland.take_input(),
            None => self.x11.as_ref().and_then(|x11| x11.take_input().ok()).unwrap_or_default(),
        }
    }

    /// Empty on Wayland, where a held key does not repeat in the window that gets the focus next.
    fn held_keys(&self) -> Vec<u16> {
        let x11 = self.x11.as_ref().filter(|it| !it.is_xwayland);
        x11.and_then(|it| it.held_keys().ok()).unwrap_or_default()
    }

    fn hide(&mut self, keeps_keys: bool) {
        if let Some(wayland) = self.layers_in_use() {
            wayland.close_layers();
        } else if let Some(x11) = &self.x11 {
            let _ = x11.hide(keeps_keys);
        }
    }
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
