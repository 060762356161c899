//! Linux: X11, XWayland and Wayland.

mod drops;
mod idle;
mod wayland;
mod x11;
mod xlib;

use std::ffi::c_void;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
pub use idle::IdleSource;
pub use x11::Preview;
use x11::X11;

use super::{TITLE, command, variable};
use crate::app::dismissal::Input;
use crate::app::monitors;
use crate::app::monitors::{Abilities, Monitor, WindowPlacement};
use crate::base::geometry::Rect;
use crate::platform::System;

pub const SYSTEM: System = System::Linux;
pub const COMMAND_KEY: &str = "Ctrl";
pub const WHEEL_NOTCH: f32 = 1.0;
pub const OPENGL_ADVICE: &str =
    "Check that OpenGL (Mesa or your card's driver), libX11, libXi and libxkbcommon are installed.";

/// X11 wherever there is one, XWayland included, since it lets a window choose its monitor.
pub struct Desktop {
    x11: Option<X11>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        let x11 = match (variable("DISPLAY"), variable("WAYLAND_DISPLAY")) {
            (None, None) => {
                bail!("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.")
            }
            (Some(_), None) => Some(X11::connect()?),
            (Some(_), Some(_)) => X11::connect().ok(),
            (None, Some(_)) => None,
        };
        if x11.is_none() {
            wayland::Wayland::connect()?;
        }
        Ok(Self { x11 })
    }

    fn x11(&self) -> Result<&X11> {
        self.x11.as_ref().context("drawing in another program's window needs X11")
    }

    pub fn is_wayland(&self) -> bool {
        self.x11.is_none()
    }

    pub fn monitors(&self) -> Vec<Monitor> {
        let found = match &self.x11 {
            Some(x11) => x11.monitors(),
            None => wayland::Wayland::connect().and_then(|mut it| it.monitors()),
        };
        monitors::normalised(found.unwrap_or_default())
    }

    pub fn abilities(&self) -> Abilities {
        let covers = self.x11.as_ref().is_some_and(|x11| !x11.is_xwayland);
        let has_fullscreen = !covers || self.x11.as_ref().is_some_and(X11::has_window_manager);
        Abilities { covers, spans: covers, has_fullscreen, chooses: self.x11.is_some() }
    }

    /// The title to open the window with.
    pub fn title(&self) -> String {
        if self.is_wayland() { TITLE.to_owned() } else { x11::passing_title() }
    }

    pub fn place(&mut self, placement: &WindowPlacement, _view: *mut c_void) -> Result<()> {
        if let WindowPlacement::Inside(_) = placement {
            xlib::stop_on_errors()?;
        }
        self.x11
            .as_mut()
            .map_or(Ok(()), |x11| x11.place(placement).context("cannot place the window"))
    }

    /// Returns `false` where that is left to miniquad.
    pub fn set_fullscreen(&mut self, fullscreen: bool) -> Result<bool> {
        self.x11.as_mut().map_or(Ok(false), |x11| x11.set_fullscreen(fullscreen).map(|()| true))
    }

    /// A file that was dropped on the window, where miniquad does not see that.
    pub fn take_dropped(&self) -> Option<PathBuf> {
        self.x11.as_ref()?.take_dropped()
    }

    /// Undoes whatever has disturbed the window since.
    pub fn keep_place(&self) {
        self.x11.iter().for_each(|x11| drop(x11.keep_place()));
    }

    /// Whether the window is on a monitor that is awake. Wayland stops hidden windows by itself.
    pub fn is_seen(&self) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.is_seen().unwrap_or(true))
    }

    /// Whether the window may have had news `lately`.
    pub fn needs_attention(&self, lately: Duration) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.needs_attention(lately).unwrap_or(true))
    }

    /// Input that did not come to our window, which has been open for so long.
    pub fn input_elsewhere(&self, _open_for: Duration) -> Option<Input> {
        None
    }

    /// The window that a screensaver host wants filled, and where it lies.
    pub fn host_window(&self) -> Result<(u64, Rect)> {
        let lent = variable("XSCREENSAVER_WINDOW")
            .map(|id| crate::platform::host_arguments::window_id(&id));
        self.x11()?.locate(lent.transpose().map_err(anyhow::Error::msg)?)
    }

    pub fn preview(self, window: u64) -> Result<Preview> {
        self.x11()?;
        Preview::open(window)
    }
}

pub fn on_battery() -> bool {
    let mut supplies = fs::read_dir("/sys/class/power_supply").into_iter().flatten().flatten();
    supplies.any(|supply| {
        let says = |file: &str, word: &str| {
            fs::read_to_string(supply.path().join(file)).is_ok_and(|it| it.trim() == word)
        };
        // A mouse's battery has the scope of a device.
        says("status", "Discharging") && says("type", "Battery") && !says("scope", "Device")
    })
}

pub fn opener() -> Command {
    command("xdg-open", &[])
}
