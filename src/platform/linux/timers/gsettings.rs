//! The timers of GNOME and of the desktops that descend from it, which are kept in GSettings.

use std::path::Path;

use crate::app::idle::{Effect, Timer};
use crate::platform::query::Queries;

/// A key that holds a timer. `SOURCE` in its name stands for `ac` or `battery`.
pub struct TimerKey {
    schema: &'static str,
    name: &'static str,
    /// The key's unit, in seconds.
    unit: f64,
    /// A key that switches the timer off by being `'nothing'`.
    action: Option<&'static str>,
    effect: Effect,
    setting: &'static str,
}

pub const GNOME: &[TimerKey] = &[
    TimerKey {
        schema: "org.gnome.desktop.session",
        name: "idle-delay",
        unit: 1.0,
        action: None,
        effect: Effect::Blank,
        setting: "the screen blank delay under Power in Settings",
    },
    TimerKey {
        schema: "org.gnome.settings-daemon.plugins.power",
        name: "sleep-inactive-SOURCE-timeout",
        unit: 1.0,
        action: Some("sleep-inactive-SOURCE-type"),
        effect: Effect::Suspend,
        setting: "the automatic suspend delay under Power in Settings",
    },
];

pub const CINNAMON: &[TimerKey] = &[
    TimerKey {
        schema: "org.cinnamon.desktop.session",
        name: "idle-delay",
        unit: 1.0,
        action: None,
        effect: Effect::OtherSaver,
        setting: "the delay under Screensaver in System Settings",
    },
    TimerKey {
        schema: "org.cinnamon.settings-daemon.plugins.power",
        name: "sleep-display-SOURCE",
        unit: 1.0,
        action: None,
        effect: Effect::Blank,
        setting: "the screen's delay under Power Management in System Settings",
    },
];

pub const MATE: &[TimerKey] = &[TimerKey {
    schema: "org.mate.session",
    name: "idle-delay",
    unit: 60.0,
    action: None,
    effect: Effect::OtherSaver,
    setting: "the idle time in Screensaver Preferences",
}];

pub fn timers(
    keys: &[TimerKey],
    on_battery: bool,
    queries: &mut Queries,
    config: &Path,
) -> Vec<Timer> {
    let timer = |key: &TimerKey| {
        let command = ["gsettings", "list-recursively", key.schema];
        key.read(queries.output(&command, &config.join("dconf")), on_battery)
    };
    keys.iter().filter_map(timer).collect()
}

impl TimerKey {
    /// Finds the timer in a listing whose lines are `SCHEMA KEY [TYPE] VALUE`.
    fn read(&self, listing: &str, on_battery: bool) -> Option<Timer> {
        let value = |name: &str| {
            let name = name.replace("SOURCE", if on_battery { "battery" } else { "ac" });
            listing.lines().find(|it| it.split(' ').nth(1) == Some(&name))?.rsplit(' ').next()
        };
        if self.action.and_then(value) == Some("'nothing'") {
            return None;
        }
        Timer::new(self.unit * value(self.name)?.parse::<f64>().ok()?, self.effect, self.setting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timer_follows_the_power_source_and_may_be_switched_off() {
        let listing = "s idle-delay uint32 300\ns sleep-inactive-ac-timeout 900\n\
            s sleep-inactive-ac-type 'nothing'\ns sleep-inactive-battery-timeout 120\n\
            s sleep-inactive-battery-type 'suspend'\n";
        let seconds = |on_battery| {
            let timers = GNOME.iter().filter_map(|it| it.read(listing, on_battery));
            timers.map(|it| it.after.as_secs()).collect::<Vec<_>>()
        };
        assert_eq!(seconds(false), [300]);
        assert_eq!(seconds(true), [300, 120]);
    }
}
