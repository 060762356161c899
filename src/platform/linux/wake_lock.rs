//! Keeps the monitors on. Each request lasts as long as the connection that it was made on.

use anyhow::{Result, ensure};

use super::bus::Buses;
use super::wayland::Wayland;
use super::x11::X11;

pub struct WakeLock {
    x11: Option<X11>,
    wayland: Option<Wayland>,
    buses: Option<Buses>,
}

impl WakeLock {
    /// Asks X11, Wayland and D-Bus alike, since a power manager may ignore the display server.
    pub fn take() -> Result<Self> {
        let wayland = Wayland::connect().and_then(|mut it| it.inhibit_idle().map(|()| it));
        let lock = Self {
            x11: X11::connect().ok().filter(|it| !it.is_xwayland && it.suspend_saver().is_ok()),
            wayland: wayland.ok(),
            buses: Some(Buses::connect()).filter(Buses::inhibit_saver),
        };
        ensure!(
            lock.x11.is_some() || lock.wayland.is_some() || lock.buses.is_some(),
            "this desktop takes no such request; turn off its screen blanking instead"
        );
        Ok(lock)
    }
}
