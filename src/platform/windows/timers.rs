//! The timers after which Windows blanks, sleeps or locks.

use std::ptr::null_mut;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::System::Power::{
    GetSystemPowerStatus, PowerGetActiveScheme, PowerReadACValueIndex, PowerReadDCValueIndex,
    SYSTEM_POWER_STATUS,
};
use windows_sys::Win32::System::SystemServices::{
    GUID_SLEEP_SUBGROUP, GUID_STANDBY_TIMEOUT, GUID_VIDEO_POWERDOWN_TIMEOUT, GUID_VIDEO_SUBGROUP,
};
use windows_sys::core::GUID;

use crate::app::idle::{Effect, Timer};

const POLICIES: &str = r"SOFTWARE\Microsoft\Windows\CurrentVersion\Policies\System";

/// A computer with no battery has only the timers for the mains.
pub fn read(on_battery: bool) -> Vec<Timer> {
    let on_battery = on_battery && has_battery();
    let policy = windows_registry::LOCAL_MACHINE
        .open(POLICIES)
        .and_then(|it| it.get_u32("InactivityTimeoutSecs"));
    [
        (
            plan_seconds(&GUID_VIDEO_SUBGROUP, &GUID_VIDEO_POWERDOWN_TIMEOUT, on_battery),
            Effect::Blank,
            "the screen's timeout under System, Power in Settings",
        ),
        (
            plan_seconds(&GUID_SLEEP_SUBGROUP, &GUID_STANDBY_TIMEOUT, on_battery),
            Effect::Suspend,
            "the sleep timeout under System, Power in Settings",
        ),
        (policy.unwrap_or(0), Effect::Lock, "the security policy \"Machine inactivity limit\""),
    ]
    .into_iter()
    .filter_map(|(seconds, effect, setting)| Timer::new(seconds.into(), effect, setting))
    .collect()
}

fn has_battery() -> bool {
    /// The bit of `BatteryFlag` that is set if there is no battery, or its state is unknown.
    const NO_BATTERY: u8 = 128;
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the pointer is to a live structure.
    unsafe { GetSystemPowerStatus(&mut status) != 0 && status.BatteryFlag & NO_BATTERY == 0 }
}

/// A timeout of the active power plan. It is 0 for "never", and if it cannot be read.
fn plan_seconds(group: &GUID, setting: &GUID, on_battery: bool) -> u32 {
    let mut plan = null_mut();
    let mut seconds = 0;
    // SAFETY: the pointers are to live values. On success the plan's ID is ours to free.
    unsafe {
        if PowerGetActiveScheme(null_mut(), &mut plan) == 0 {
            match on_battery {
                true => PowerReadDCValueIndex(null_mut(), plan, group, setting, &mut seconds),
                false => PowerReadACValueIndex(null_mut(), plan, group, setting, &mut seconds),
            };
            LocalFree(plan.cast());
        }
    }
    seconds
}
