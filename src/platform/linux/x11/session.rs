//! Asks the X server about the user's session: idleness, inhibitors, locks and other savers.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use anyhow::Result;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::res::ConnectionExt as _;
use x11rb::protocol::screensaver::{ConnectionExt as _, State};
use x11rb::protocol::xproto::{ConnectionExt, GrabStatus, MapState, Window, WindowClass};

use super::{X11, reply};
use crate::app::idle::{Effect, Timer};
use crate::platform::TITLE;

impl X11 {
    pub fn socket(&self) -> BorrowedFd<'_> {
        self.connection.stream().as_fd()
    }

    pub fn idle_time(&self) -> Result<Duration> {
        let information = self.connection.screensaver_query_info(self.root)?.reply()?;
        Ok(Duration::from_millis(information.ms_since_user_input.into()))
    }

    /// The server's own timers, which lockers such as xss-lock and most power managers use too.
    pub fn timers(&self) -> Vec<Timer> {
        let saver = reply(self.connection.get_screen_saver()).map_or(0, |it| it.timeout);
        let mut timers = vec![(saver, "the timeout of `xset s`")];
        if reply(self.connection.dpms_info()).is_some_and(|it| it.state)
            && let Some(power) = reply(self.connection.dpms_get_timeouts())
        {
            let stages = [power.standby_timeout, power.suspend_timeout, power.off_timeout];
            timers
                .extend(stages.map(|it| (it, "the timeouts of the power manager or `xset dpms`")));
        }
        let timer =
            |(seconds, setting): (u16, _)| Timer::new(seconds.into(), Effect::Blank, setting);
        timers.into_iter().filter_map(timer).collect()
    }

    /// Whether the monitors sleep, or the server has blanked them.
    pub fn is_dark(&self) -> bool {
        let power = reply(self.connection.dpms_info());
        let saver = reply(self.connection.screensaver_query_info(self.root));
        power.is_some_and(|it| it.state && it.power_level != DPMSMode::ON)
            || saver.is_some_and(|it| State::from(it.state) == State::ON)
    }

    /// Whether a program has called `XScreenSaverSuspend`, as browsers and players do. No request
    /// reports that directly, but each such client holds a resource of the type `SaverSuspend`.
    pub fn is_suspended(&self) -> Result<bool> {
        let x = &self.connection;
        for client in x.res_query_clients()?.reply()?.clients {
            // The client may have disconnected meanwhile.
            let Ok(resources) = x.res_query_client_resources(client.resource_base)?.reply() else {
                continue;
            };
            let mut held = resources.types.iter().filter(|it| it.count > 0);
            if held.any(|it| it.resource_type == self.atoms.SaverSuspend) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Holds off blanking and DPMS, for as long as this connection lasts.
    pub fn suspend_saver(&self) -> Result<()> {
        Ok(self.connection.screensaver_suspend(1)?.check()?)
    }

    pub fn xscreensaver_is_running(&self) -> bool {
        self.children(self.root)
            .into_iter()
            .any(|it| !self.property(it, self.atoms._SCREENSAVER_VERSION).is_empty())
    }

    /// Detects lockers such as i3lock, which do not announce themselves. A locker grabs the
    /// keyboard, as a menu does, but unlike a menu it also covers a monitor.
    pub fn is_locked(&self) -> Result<bool> {
        let monitors = self.monitors()?;
        let covers = |window: Window| {
            let about = self.connection.get_window_attributes(window)?.reply()?;
            let is_shown =
                about.map_state == MapState::VIEWABLE && about.class == WindowClass::INPUT_OUTPUT;
            if !about.override_redirect || !is_shown || self.has_title(window, TITLE) {
                return Ok(false);
            }
            // xsecurelock's window is one pixel short of each edge of the monitor.
            let area = self.area_of(window.into())?.grown(1);
            anyhow::Ok(monitors.iter().any(|it| area.encloses(it.area)))
        };
        if !self.children(self.root).into_iter().any(|it| covers(it).unwrap_or(false)) {
            return Ok(false);
        }
        let status = self.grab_keyboard()?;
        self.connection.ungrab_keyboard(x11rb::CURRENT_TIME)?.check()?;
        Ok(status == GrabStatus::ALREADY_GRABBED)
    }
}
