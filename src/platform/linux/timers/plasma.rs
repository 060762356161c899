//! The timers of Plasma 6's screen locker and of PowerDevil. Their files hold only changed values,
//! so the defaults here are those of their sources.

use std::path::Path;

use crate::app::idle::{Effect, Timer};
use crate::platform::kconfig::KConfig;

pub fn timers(on_battery: bool, config: &Path) -> Vec<Timer> {
    let [locker, power] = ["kscreenlockerrc", "powerdevilrc"].map(|it| KConfig::read(config, it));
    from_configs(&locker, &power, on_battery)
}

fn from_configs(locker: &KConfig, power: &KConfig, on_battery: bool) -> Vec<Timer> {
    let number = |file: &KConfig, group: &str, key, default: f64| {
        file.get(group, key).and_then(|it| it.parse().ok()).unwrap_or(default)
    };
    let profile = if on_battery { "Battery" } else { "AC" };
    let mut timers = Vec::new();
    if locker.get("[Daemon]", "Autolock") != Some("false") {
        let minutes = number(locker, "[Daemon]", "Timeout", 5.0);
        let setting = "the delay under Screen Locking in System Settings";
        timers.extend(Timer::new(60.0 * minutes, Effect::Lock, setting));
    }
    let group = format!("[{profile}][Display]");
    if power.get(&group, "TurnOffDisplayWhenIdle") != Some("false") {
        let default = if on_battery { 300.0 } else { 600.0 };
        let seconds = number(power, &group, "TurnOffDisplayIdleTimeoutSec", default);
        let setting = "\"Turn off screen\" under Power Management in System Settings";
        timers.extend(Timer::new(seconds, Effect::Blank, setting));
    }
    let group = format!("[{profile}][SuspendAndShutdown]");
    if power.get(&group, "AutoSuspendAction") != Some("0") {
        let default = if on_battery { 600.0 } else { 900.0 };
        let seconds = number(power, &group, "AutoSuspendIdleTimeoutSec", default);
        let setting = "\"When inactive\" under Power Management in System Settings";
        timers.extend(Timer::new(seconds, Effect::Suspend, setting));
    }
    timers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(locker: &str, power: &str, on_battery: bool) -> Vec<u64> {
        let timers = from_configs(&KConfig(locker.into()), &KConfig(power.into()), on_battery);
        timers.iter().map(|it| it.after.as_secs()).collect()
    }

    #[test]
    fn the_defaults_hold_until_a_file_changes_them_for_the_power_source_in_use() {
        assert_eq!(seconds("", "", false), [300, 600, 900]);
        assert_eq!(seconds("[Daemon]\nAutolock=false\n", "", true), [300, 600]);
        let power = "[AC][SuspendAndShutdown]\nAutoSuspendAction=0\n\n\
                     [Battery][Display]\nTurnOffDisplayIdleTimeoutSec=60\n";
        assert_eq!(seconds("[Daemon][$i]\nTimeout[$i]=1.5\n", power, false), [90, 600]);
        assert_eq!(seconds("[Greeter]\nTimeout=1\n", power, true), [300, 60, 600]);
    }
}
