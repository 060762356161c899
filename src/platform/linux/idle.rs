//! Idleness from X11, from a Wayland compositor or from GNOME, and inhibitors from D-Bus.

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{DynamicType, Type};

use super::variable;
use super::wayland::{Notifier, Wayland};
use super::x11::X11;
use crate::app::idle::poll_until_idle;

pub struct IdleSource {
    clock: Clock,
    bus: Bus,
}

enum Clock {
    X11(Box<X11>),
    Compositor(Box<Wayland>, Notifier),
    Gnome,
}

/// The session's bus, where there is one.
struct Bus(Option<Connection>);

impl Bus {
    fn ask<T: serde::de::DeserializeOwned + Type>(
        &self,
        [service, path, interface, method]: [&str; 4],
        arguments: &(impl serde::Serialize + DynamicType),
    ) -> Option<T> {
        let connection = self.0.as_ref()?;
        // Calling a service that is installed but not running would start it.
        let bus = "org.freedesktop.DBus";
        let owned = connection.call_method(
            Some(bus),
            "/org/freedesktop/DBus",
            Some(bus),
            "NameHasOwner",
            &service,
        );
        owned.ok()?.body().deserialize::<bool>().ok().filter(|&running| running)?;
        connection
            .call_method(Some(service), path, Some(interface), method, arguments)
            .ok()?
            .body()
            .deserialize()
            .ok()
    }

    fn gnome_idle_time(&self) -> Result<Duration> {
        let name = "org.gnome.Mutter.IdleMonitor";
        let milliseconds =
            self.ask([name, "/org/gnome/Mutter/IdleMonitor/Core", name, "GetIdletime"], &());
        milliseconds.map(Duration::from_millis).context("GNOME no longer tells the idle time")
    }

    /// GNOME keeps its own list; KDE and Xfce keep the other.
    fn is_inhibited(&self) -> bool {
        const IDLENESS: u32 = 8;
        let (gnome, power) = ("org.gnome.SessionManager", "org.freedesktop.PowerManagement");
        let has_inhibit = [
            power,
            "/org/freedesktop/PowerManagement/Inhibit",
            "org.freedesktop.PowerManagement.Inhibit",
            "HasInhibit",
        ];
        self.ask([gnome, "/org/gnome/SessionManager", gnome, "IsInhibited"], &IDLENESS)
            == Some(true)
            || self.ask(has_inhibit, &()) == Some(true)
    }
}

impl IdleSource {
    pub fn connect() -> Result<Self> {
        let bus = Bus(Builder::session()
            .and_then(|it| it.method_timeout(Duration::from_secs(5)).build())
            .ok());
        // XWayland sees only the input that goes to its own windows, so it is never asked.
        let clock = if variable("WAYLAND_DISPLAY").is_some() {
            let wayland = Wayland::connect()?;
            match wayland.notifier() {
                Some(notifier) => Clock::Compositor(wayland.into(), notifier),
                None if bus.gnome_idle_time().is_ok() => Clock::Gnome,
                None => bail!(
                    "this compositor has neither ext-idle-notify nor GNOME's idle monitor; have its \
                     own idle tool run `dusklife --saver`"
                ),
            }
        } else if variable("DISPLAY").is_some() {
            let x11 = X11::connect()?;
            x11.idle_time().context("this X server does not tell the idle time")?;
            Clock::X11(x11.into())
        } else {
            bail!("there is no display to watch: neither DISPLAY nor WAYLAND_DISPLAY is set");
        };
        Ok(Self { clock, bus })
    }

    pub fn wait(&mut self, after: Duration) -> Result<()> {
        let bus = &self.bus;
        match &mut self.clock {
            Clock::X11(x11) => {
                // Two screensavers would fight over the screen.
                poll_until_idle(
                    after,
                    || x11.idle_time(),
                    || bus.is_inhibited() || x11.xscreensaver_is_running(),
                    sleep,
                )
            }
            Clock::Gnome => {
                poll_until_idle(after, || bus.gnome_idle_time(), || bus.is_inhibited(), sleep)
            }
            Clock::Compositor(wayland, notifier) => loop {
                // A compositor may count from the last input, and so answer at once again and again.
                sleep(Duration::from_secs(1).min(after / 2));
                wayland.wait_until_idle(notifier, after)?;
                if !bus.is_inhibited() {
                    return Ok(());
                }
            },
        }
    }
}
