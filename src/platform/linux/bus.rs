//! Asks the desktops over D-Bus about idle time, inhibitors and the lock screen.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{DynamicType, OwnedValue, Type};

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

    fn ask<T: DeserializeOwned + Type>(
        &self,
        [service, path, interface, method]: [&str; 4],
        arguments: &(impl Serialize + DynamicType),
    ) -> Option<T> {
        let connection = self.0.as_ref()?;
        let bus = Some("org.freedesktop.DBus");
        // Calling a service that is installed but not running would start it.
        let owned =
            connection.call_method(bus, "/org/freedesktop/DBus", bus, "NameHasOwner", &service);
        if !owned.ok()?.body().deserialize::<bool>().ok()? {
            return None;
        }
        let answer =
            connection.call_method(Some(service), path, Some(interface), method, arguments);
        answer.ok()?.body().deserialize().ok()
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
        [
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
        let get = [
            "org.freedesktop.login1",
            "/org/freedesktop/login1/session/auto",
            "org.freedesktop.DBus.Properties",
            "Get",
        ];
        ["freedesktop", "gnome", "xfce", "mate", "cinnamon"].into_iter().any(is_active)
            || self.system.ask(get, &("org.freedesktop.login1.Session", "LockedHint"))
                == Some(OwnedValue::from(true))
    }
}
