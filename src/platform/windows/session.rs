//! The user's session: idleness, the display's power, and the battery.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use windows_sys::Win32::System::Power::{
    CallNtPowerInformation, DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS, ES_CONTINUOUS, ES_DISPLAY_REQUIRED,
    ES_SYSTEM_REQUIRED, GetSystemPowerStatus, POWERBROADCAST_SETTING,
    PowerSettingRegisterNotification, SYSTEM_POWER_STATUS, SetThreadExecutionState,
    SystemExecutionState,
};
use windows_sys::Win32::System::SystemInformation::GetTickCount;
use windows_sys::Win32::System::SystemServices::GUID_SESSION_DISPLAY_STATUS;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetLastInputInfo, LASTINPUTINFO};
use windows_sys::Win32::UI::Shell::{QUNS_NOT_PRESENT, SHQueryUserNotificationState};
use windows_sys::Win32::UI::WindowsAndMessaging::{DEVICE_NOTIFY_CALLBACK, PBT_POWERSETTINGCHANGE};

use crate::app::idle::{Surroundings, Timer, Watched};

/// The time of the last input, in the milliseconds of `GetTickCount`.
pub fn last_input() -> Result<u32> {
    let mut last = LASTINPUTINFO { cbSize: size_of::<LASTINPUTINFO>() as u32, dwTime: 0 };
    // SAFETY: the pointer is to a live structure with its size filled in.
    ensure!(unsafe { GetLastInputInfo(&mut last) } != 0, "Windows does not tell the idle time");
    Ok(last.dwTime)
}

pub fn idle_time() -> Result<Duration> {
    let last = last_input()?;
    // SAFETY: takes no pointers.
    Ok(Duration::from_millis(unsafe { GetTickCount() }.wrapping_sub(last).into()))
}

static DISPLAY_IS_OFF: AtomicBool = AtomicBool::new(false);

/// Subscribes to the display's power state. Windows reports it at once, and then at each change.
pub fn follow_display_power() {
    unsafe extern "system" fn note(_: *const c_void, kind: u32, setting: *const c_void) -> u32 {
        if kind == PBT_POWERSETTINGCHANGE {
            // SAFETY: this kind comes with such a structure. Its data is 0 if the display is off.
            let state = unsafe { (*setting.cast::<POWERBROADCAST_SETTING>()).Data[0] };
            DISPLAY_IS_OFF.store(state == 0, Ordering::Relaxed);
        }
        0
    }
    let recipient = Box::into_raw(Box::new(DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS {
        Callback: Some(note),
        Context: null_mut(),
    }));
    // SAFETY: the recipient is never freed, and the other pointers are to live values.
    unsafe {
        PowerSettingRegisterNotification(
            &GUID_SESSION_DISPLAY_STATUS,
            DEVICE_NOTIFY_CALLBACK,
            recipient.cast(),
            &mut null_mut(),
        )
    };
}

pub fn display_is_off() -> bool {
    DISPLAY_IS_OFF.load(Ordering::Relaxed)
}

/// Idle detection for `dusklife idle`. An installed `.scr` needs none: Windows starts it.
pub struct IdleSource;

impl IdleSource {
    pub fn connect() -> Result<Self> {
        last_input().map(|_| Self)
    }

    pub fn name(&self) -> &'static str {
        "GetLastInputInfo"
    }
}

impl Watched for IdleSource {
    fn sleep(&mut self, longest: Duration) -> Result<()> {
        std::thread::sleep(longest);
        Ok(())
    }

    fn time_until_idle(&mut self, delay: Duration) -> Result<Duration> {
        Ok(delay.saturating_sub(idle_time()?))
    }

    fn timers(&mut self, on_battery: bool) -> Vec<Timer> {
        super::timers::read(on_battery)
    }

    fn surroundings(&mut self) -> Surroundings {
        let mut required = 0u32;
        // SAFETY: the pointer is to a live number of the size that the call fills in.
        unsafe {
            CallNtPowerInformation(SystemExecutionState, null(), 0, (&raw mut required).cast(), 4);
        }
        Surroundings {
            is_locked: is_locked(),
            inhibited_through: (required & ES_DISPLAY_REQUIRED != 0)
                .then_some("ES_DISPLAY_REQUIRED"),
            ..Surroundings::default()
        }
    }
}

/// Whether the screen is locked, or shows Windows' own saver or another user's session.
pub fn is_locked() -> bool {
    let mut presence = 0;
    // SAFETY: the pointer is to a live number.
    unsafe { SHQueryUserNotificationState(&mut presence) };
    presence == QUNS_NOT_PRESENT
}

// The locks are counted, since a thread has one execution state but may run several displays.
thread_local!(static WAKE_LOCKS: Cell<u32> = const { Cell::new(0) });

pub struct WakeLock(());

impl WakeLock {
    pub fn take() -> Result<Self> {
        let state = ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED;
        // SAFETY: takes no pointers.
        ensure!(unsafe { SetThreadExecutionState(state) } != 0, "Windows has refused");
        WAKE_LOCKS.set(WAKE_LOCKS.get() + 1);
        Ok(Self(()))
    }
}

impl Drop for WakeLock {
    fn drop(&mut self) {
        WAKE_LOCKS.set(WAKE_LOCKS.get() - 1);
        if WAKE_LOCKS.get() == 0 {
            // SAFETY: takes no pointers.
            unsafe { SetThreadExecutionState(ES_CONTINUOUS) };
        }
    }
}

pub fn on_battery() -> bool {
    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the pointer is to a live structure.
    unsafe { GetSystemPowerStatus(&mut status) != 0 && status.ACLineStatus == 0 }
}
