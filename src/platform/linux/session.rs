//! Detects idleness through X11, a Wayland compositor or GNOME, and keeps the monitors on.

use std::os::fd::BorrowedFd;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, poll};

use super::bus::Buses;
use super::variable;
use super::wayland::{Notifier, Wayland};
use super::x11::X11;
use crate::app::idle::{Surroundings, Watched, poll_until_idle};

pub struct IdleSource {
    clock: Clock,
    buses: Buses,
}

enum Clock {
    X11(Box<X11>),
    Compositor(Box<Wayland>, Notifier),
    Gnome(Box<Wayland>),
}

impl IdleSource {
    pub fn connect() -> Result<Self> {
        let buses = Buses::connect();
        // XWayland sees only the input that goes to its own windows, so it is never asked.
        let clock = if variable("WAYLAND_DISPLAY").is_some() {
            let wayland = Wayland::connect()?;
            match wayland.notifier() {
                Some(notifier) => Clock::Compositor(wayland.into(), notifier),
                None if buses.gnome_idle_time().is_some() => Clock::Gnome(wayland.into()),
                None => bail!(
                    "this compositor has neither ext-idle-notify nor GNOME's idle monitor; have its \
                     own idle tool run the saver, as in `swayidle timeout 300 'dusklife --saver'`"
                ),
            }
        } else if variable("DISPLAY").is_some() {
            let x11 = X11::connect()?;
            x11.idle_time().context("this X server does not tell the idle time")?;
            Clock::X11(x11.into())
        } else {
            bail!("there is no display to watch: neither DISPLAY nor WAYLAND_DISPLAY is set");
        };
        Ok(Self { clock, buses })
    }

    pub fn name(&self) -> &'static str {
        match self.clock {
            Clock::X11(_) => "MIT-SCREEN-SAVER",
            Clock::Compositor(..) => "ext-idle-notify",
            Clock::Gnome(_) => "GNOME's idle monitor",
        }
    }
}

/// Sleeps, but fails as soon as the display closes, so that the next session's watcher can start.
fn sleep(display: BorrowedFd, time: Duration) -> Result<()> {
    let mut watched = [PollFd::from_borrowed_fd(display, PollFlags::RDHUP)];
    let closed = rustix::io::retry_on_intr(|| poll(&mut watched, time.try_into().ok().as_ref()))?;
    ensure!(closed == 0, "the display has gone");
    Ok(())
}

impl Watched for IdleSource {
    fn await_idle(&mut self, after: Duration) -> Result<()> {
        match &mut self.clock {
            Clock::X11(x11) => poll_until_idle(after, |time| {
                sleep(x11.socket(), time).and_then(|()| x11.idle_time())
            }),
            Clock::Gnome(wayland) => poll_until_idle(after, |time| {
                sleep(wayland.socket(), time)?;
                self.buses.gnome_idle_time().context("GNOME no longer tells the idle time")
            }),
            Clock::Compositor(wayland, notifier) => {
                // Pause to avoid spinning: the answer may be instant if the user is still idle.
                sleep(wayland.socket(), Duration::from_secs(1).min(after / 2))?;
                wayland.wait_until_idle(notifier, after)
            }
        }
    }

    fn surroundings(&mut self) -> Surroundings {
        let on_x11 = |ask: fn(&X11) -> Result<bool>| matches!(&self.clock, Clock::X11(x11) if ask(x11).unwrap_or(false));
        Surroundings {
            is_locked: on_x11(X11::is_locked) || self.buses.is_locked(),
            has_other_saver: on_x11(|x11| Ok(x11.xscreensaver_is_running())),
            inhibited_through: on_x11(X11::is_suspended)
                .then_some("the X server")
                .or_else(|| self.buses.inhibitor()),
            ..Surroundings::default()
        }
    }
}

/// Keeps the monitors on. Each request lasts as long as the connection that it was made on.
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
