//! Detects idleness through X11, a Wayland compositor or GNOME, and keeps the monitors on.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::event::{PollFd, PollFlags, poll};

use super::bus::Buses;
use super::timers::DesktopTimers;
use super::variable;
use super::wayland::{Notifier, Wayland};
use super::x11::X11;
use crate::app::idle::{Surroundings, Timer, Watched};

pub struct IdleSource {
    clock: Clock,
    buses: Buses,
    desktop_timers: DesktopTimers,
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
                     own idle tool run the saver, as in `swayidle timeout 150 'dusklife --saver'`"
                ),
            }
        } else if variable("DISPLAY").is_some() {
            let x11 = X11::connect()?;
            x11.idle_time().context("this X server does not tell the idle time")?;
            Clock::X11(x11.into())
        } else {
            bail!("there is no display to watch: neither DISPLAY nor WAYLAND_DISPLAY is set");
        };
        Ok(Self { clock, buses, desktop_timers: DesktopTimers::new() })
    }

    pub fn name(&self) -> &'static str {
        match self.clock {
            Clock::X11(_) => "MIT-SCREEN-SAVER",
            Clock::Compositor(..) => "ext-idle-notify",
            Clock::Gnome(_) => "GNOME's idle monitor",
        }
    }
}

impl Watched for IdleSource {
    /// Fails as soon as the display closes, so that the next session's watcher can start.
    fn sleep(&mut self, longest: Duration) -> Result<()> {
        let (display, news) = match &self.clock {
            Clock::X11(x11) => (x11.socket(), PollFlags::empty()),
            Clock::Gnome(wayland) => (wayland.socket(), PollFlags::empty()),
            Clock::Compositor(wayland, _) => (wayland.socket(), PollFlags::IN),
        };
        let mut watched = [PollFd::from_borrowed_fd(display, news | PollFlags::RDHUP)];
        rustix::io::retry_on_intr(|| poll(&mut watched, longest.try_into().ok().as_ref()))?;
        ensure!(news.contains(watched[0].revents()), "the display has gone");
        Ok(())
    }

    fn time_until_idle(&mut self, delay: Duration) -> Result<Duration> {
        let idle_time = match &mut self.clock {
            Clock::X11(x11) => x11.idle_time()?,
            // A busy shell may miss one call. If it has gone, `sleep` fails.
            Clock::Gnome(_) => self.buses.gnome_idle_time().unwrap_or_default(),
            Clock::Compositor(wayland, notifier) => match wayland.is_idle(notifier, delay)? {
                true => delay,
                false => Duration::ZERO,
            },
        };
        Ok(delay.saturating_sub(idle_time))
    }

    fn timers(&mut self, on_battery: bool) -> Vec<Timer> {
        let is_wayland = !matches!(self.clock, Clock::X11(_));
        let mut timers = self.desktop_timers.read(is_wayland, on_battery);
        if let Clock::X11(x11) = &self.clock {
            // The server's come last, since a desktop may copy its own timer to the server.
            timers.extend(self.buses.xfce_saver_timer().into_iter().chain(x11.timers()));
        }
        timers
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
