//! Asks the desktops over D-Bus about idle time, inhibitors, the lock screen and their shells.

use std::time::Duration;

use anyhow::Context;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{DynamicType, OwnedValue, Type, Value};

use crate::app::idle::{Effect, Timer};

const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const LOGIND: &str = "org.freedesktop.login1";
const GNOME_SHELL: [&str; 3] = ["org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell"];

/// Connections to the session bus and the system bus. Either may be unavailable.
pub struct Buses {
    session: Bus,
    system: Bus,
}

struct Bus(Option<Connection>);

impl Bus {
    fn connect(builder: zbus::Result<Builder>) -> Self {
        Self(builder.and_then(|it| it.method_timeout(Duration::from_secs(2)).build()).ok())
    }

    /// Whether a service is running. Calling one that is only installed would start it.
    fn has(&self, service: &str) -> bool {
        let bus = "org.freedesktop.DBus";
        self.call([bus, "/org/freedesktop/DBus", bus, "NameHasOwner"], &service).unwrap_or(false)
    }

    fn call<T: DeserializeOwned + Type>(
        &self,
        [service, path, interface, method]: [&str; 4],
        arguments: &(impl Serialize + DynamicType),
    ) -> anyhow::Result<T> {
        let connection = self.0.as_ref().context("there is no D-Bus")?;
        let answer =
            connection.call_method(Some(service), path, Some(interface), method, arguments);
        Ok(answer?.body().deserialize()?)
    }

    /// Calls a method, if its service is running.
    fn ask<T: DeserializeOwned + Type>(
        &self,
        method: [&str; 4],
        arguments: &(impl Serialize + DynamicType),
    ) -> Option<T> {
        if self.has(method[0]) { self.call(method, arguments).ok() } else { None }
    }

    fn property<T: TryFrom<OwnedValue>>(
        &self,
        [service, path, interface]: [&str; 3],
        name: &str,
    ) -> Option<T> {
        let value: OwnedValue = self.ask([service, path, PROPERTIES, "Get"], &(interface, name))?;
        value.try_into().ok()
    }

    /// Calls a method of a service whose path and interface follow from its name.
    fn ask_plainly<T: DeserializeOwned + Type>(
        &self,
        service: &str,
        method: &str,
        arguments: &(impl Serialize + DynamicType),
    ) -> Option<T> {
        self.ask([service, &format!("/{}", service.replace('.', "/")), service, method], arguments)
    }
}

impl Buses {
    pub fn connect() -> Self {
        Self { session: Bus::connect(Builder::session()), system: Bus::connect(Builder::system()) }
    }

    pub fn gnome_idle_time(&self) -> Option<Duration> {
        let name = "org.gnome.Mutter.IdleMonitor";
        self.session
            .ask([name, "/org/gnome/Mutter/IdleMonitor/Core", name, "GetIdletime"], &())
            .map(Duration::from_millis)
    }

    pub fn gnome_overview_is_open(&self) -> bool {
        self.session.property(GNOME_SHELL, "OverviewActive") == Some(true)
    }

    pub fn close_gnome_overview(&self) {
        let [service, path, interface] = GNOME_SHELL;
        let arguments = (interface, "OverviewActive", Value::from(false));
        self.session.ask::<()>([service, path, PROPERTIES, "Set"], &arguments);
    }

    /// Runs a script in Plasma's shell, and returns what it prints, or `None` if no shell runs.
    pub fn run_plasma_script(&self, script: &str) -> Option<anyhow::Result<String>> {
        let method =
            ["org.kde.plasmashell", "/PlasmaShell", "org.kde.PlasmaShell", "evaluateScript"];
        self.session.has(method[0]).then(|| self.session.call(method, &script))
    }

    /// The timer of xfce4-screensaver, if that runs. Its settings exist only once they are changed.
    pub fn xfce_saver_timer(&self) -> Option<Timer> {
        let get = |name: &str| {
            let method = ["org.xfce.Xfconf", "/org/xfce/Xfconf", "org.xfce.Xfconf", "GetProperty"];
            self.session.ask::<OwnedValue>(method, &("xfce4-screensaver", format!("/saver/{name}")))
        };
        let is_off = |name| get(name) == Some(false.into());
        if !self.session.has("org.xfce.ScreenSaver")
            || ["enabled", "idle-activation/enabled"].into_iter().any(is_off)
        {
            return None;
        }
        let minutes = get("idle-activation/delay").and_then(|it| i32::try_from(it).ok());
        let setting = "the idle time in Xfce's Screensaver Preferences";
        Timer::new(60.0 * f64::from(minutes.unwrap_or(5)), Effect::OtherSaver, setting)
    }

    /// The name of the desktop service through which some program is keeping the screen on, if any.
    pub fn inhibitor(&self) -> Option<&'static str> {
        const GNOME_IDLE: u32 = 8;
        const KDE_SCREEN: u32 = 4;
        let bus = &self.session;
        let has_list = |service| {
            bus.ask_plainly::<Vec<String>>(service, "GetInhibitors", &()).map(|it| !it.is_empty())
        };
        let kde_service = "org.kde.Solid.PowerManagement.PolicyAgent";
        let kde = bus.ask_plainly(kde_service, "HasInhibition", &KDE_SCREEN);
        let gnome = bus.ask_plainly("org.gnome.SessionManager", "IsInhibited", &GNOME_IDLE);
        // Skipped on KDE, where this service reports suspend inhibitors such as music players.
        let power = [
            "org.freedesktop.PowerManagement",
            "/org/freedesktop/PowerManagement/Inhibit",
            "org.freedesktop.PowerManagement.Inhibit",
            "HasInhibit",
        ];
        let logind = [LOGIND, "/org/freedesktop/login1", "org.freedesktop.login1.Manager"];
        let blocked = self.system.property::<String>(logind, "BlockInhibited");
        [
            ("logind", blocked.map(|kinds| kinds.split(':').any(|it| it == "idle"))),
            ("GNOME's session manager", gnome),
            ("KDE's power manager", kde),
            ("Xfce's screensaver", has_list("org.xfce.ScreenSaver")),
            ("MATE's screensaver", has_list("org.mate.ScreenSaver")),
            ("the power manager", if kde.is_none() { bus.ask(power, &()) } else { None }),
        ]
        .into_iter()
        .find_map(|(name, answer)| answer?.then_some(name))
    }

    /// Inhibits the desktop's screensaver until this connection closes. Returns true on success.
    pub fn inhibit_saver(&self) -> bool {
        let reason = (super::TITLE, "keep_awake is set");
        ["freedesktop", "mate", "cinnamon"].into_iter().any(|desktop| {
            let service = format!("org.{desktop}.ScreenSaver");
            self.session.ask_plainly::<u32>(&service, "Inhibit", &reason).is_some()
        })
    }

    /// Whether the desktop's own screensaver or lock screen is active.
    pub fn is_locked(&self) -> bool {
        let is_active = |desktop| {
            self.session.ask_plainly(&format!("org.{desktop}.ScreenSaver"), "GetActive", &())
                == Some(true)
        };
        // GNOME's `org.gnome.ScreenSaver` only forwards to this, and may not be running.
        let gnome_shield = [
            "org.gnome.Shell.ScreenShield",
            "/org/gnome/ScreenSaver",
            "org.gnome.ScreenSaver",
            "GetActive",
        ];
        let session =
            [LOGIND, "/org/freedesktop/login1/session/auto", "org.freedesktop.login1.Session"];
        ["freedesktop", "gnome", "xfce", "mate", "cinnamon"].into_iter().any(is_active)
            || self.session.ask(gnome_shield, &()) == Some(true)
            || self.system.property(session, "LockedHint") == Some(true)
    }
}
