//! The user's session: input, the lock, the system's own saver, and what keeps the display awake.

use std::ffi::c_void;
use std::ptr::{NonNull, null};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use objc2_core_foundation::{
    CFBoolean, CFDictionary, CFNotificationCenter, CFNotificationName,
    CFNotificationSuspensionBehavior, CFNumber, CFRetained, CFString, CFType,
};
use objc2_core_graphics::{
    CGEventSource, CGEventSourceStateID, CGEventType, CGSessionCopyCurrentDictionary,
};
use objc2_io_kit::{
    IOPMAssertionCreateWithName, IOPMAssertionID, IOPMAssertionRelease, IOPMCopyAssertionsStatus,
    kIOPMAssertionLevelOn,
};

use super::displays::{display_is_asleep, sleep};
use crate::app::idle::{Effect, Surroundings, Timer, Watched};
use crate::platform::pmset;
use crate::platform::query::Queries;

const STATE: CGEventSourceStateID = CGEventSourceStateID::CombinedSessionState;

pub fn since_last(kind: CGEventType) -> Duration {
    Duration::try_from_secs_f64(CGEventSource::seconds_since_last_event_type(STATE, kind))
        .unwrap_or_default()
}

pub fn idle_time() -> Duration {
    /// `kCGAnyInputEventType`
    const ANY_INPUT: CGEventType = CGEventType(u32::MAX);
    since_last(ANY_INPUT)
}

pub fn held_keys() -> Vec<u16> {
    /// Caps Lock is left out, because it counts as down for as long as it is on.
    const CAPS_LOCK: u16 = 0x39;
    (0..0x80).filter(|&key| key != CAPS_LOCK && CGEventSource::key_state(STATE, key)).collect()
}

fn session_flag(name: &'static str) -> Option<bool> {
    // SAFETY: the session's dictionary has strings for keys.
    let all = unsafe {
        CFRetained::cast_unchecked::<CFDictionary<CFString, CFType>>(
            CGSessionCopyCurrentDictionary()?,
        )
    };
    Some(all.get(&CFString::from_static_str(name))?.downcast_ref::<CFBoolean>()?.as_bool())
}

/// Reads an undocumented session key, which is present only while the screen is locked.
pub fn is_locked() -> bool {
    session_flag("CGSSessionScreenIsLocked") == Some(true)
}

static SYSTEM_SAVER_SHOWS: AtomicBool = AtomicBool::new(false);

/// Records whether the system's screensaver is showing. `shows` is not a real pointer: its address
/// is 1 for yes.
extern "C-unwind" fn note_system_saver(
    _: *mut CFNotificationCenter,
    shows: *mut c_void,
    _: *const CFNotificationName,
    _: *const c_void,
    _: *const CFDictionary,
) {
    SYSTEM_SAVER_SHOWS.store(shows.addr() == 1, Ordering::Relaxed);
}

pub struct IdleSource(Queries);

impl IdleSource {
    pub fn connect() -> Result<Self> {
        CGSessionCopyCurrentDictionary().context("this is no session at the screen")?;
        let centre =
            CFNotificationCenter::distributed_center().context("there are no notifications")?;
        for (name, shows) in [("didstart", 1), ("willstop", 2), ("didstop", 2)] {
            let name = CFString::from_str(&format!("com.apple.screensaver.{name}"));
            let at_once = CFNotificationSuspensionBehavior::DeliverImmediately;
            // SAFETY: the observer is only handed back to the function, which lives for ever.
            unsafe {
                centre.add_observer(
                    std::ptr::without_provenance(shows),
                    Some(note_system_saver),
                    Some(&name),
                    null(),
                    at_once,
                )
            };
        }
        Ok(Self(Queries::default()))
    }

    pub fn name(&self) -> &'static str {
        "Core Graphics"
    }
}

impl Watched for IdleSource {
    fn sleep(&mut self, longest: Duration) -> Result<()> {
        sleep(longest);
        Ok(())
    }

    fn time_until_idle(&mut self, delay: Duration) -> Result<Duration> {
        Ok(delay.saturating_sub(idle_time()))
    }

    /// The computer's own sleep is left out, since it never comes before the display's.
    fn timers(&mut self, on_battery: bool) -> Vec<Timer> {
        /// The delay of the system's saver for a user who has never changed it, in seconds.
        const USUAL_SAVER_DELAY: f64 = 1_200.0;
        let command = ["/usr/bin/pmset", "-g", "custom"];
        let power = self.0.output(&command, "/Library/Preferences".as_ref());
        let minutes = pmset::display_sleep(power, on_battery).unwrap_or_default();
        let setting = "\"Turn display off\" under Lock Screen in System Settings";
        let display = Timer::new(60.0 * minutes, Effect::Blank, setting);

        let command =
            ["/usr/bin/defaults", "-currentHost", "read", "com.apple.screensaver", "idleTime"];
        let folder = std::env::home_dir().unwrap_or_default().join("Library/Preferences/ByHost");
        let seconds = self.0.output(&command, &folder).trim().parse().unwrap_or(USUAL_SAVER_DELAY);
        let setting = "\"Start Screen Saver\" in System Settings";
        display.into_iter().chain(Timer::new(seconds, Effect::OtherSaver, setting)).collect()
    }

    fn surroundings(&mut self) -> Surroundings {
        Surroundings {
            is_locked: is_locked(),
            // The SDK calls this key `kCGSessionOnConsoleKey`.
            is_off_console: session_flag("kCGSSessionOnConsoleKey") == Some(false),
            has_other_saver: SYSTEM_SAVER_SHOWS.load(Ordering::Relaxed),
            display_is_asleep: display_is_asleep(None),
            inhibited_through: display_is_kept_awake().then_some("a power assertion"),
        }
    }
}

/// Whether a program such as a video player asserts that the display is being watched.
fn display_is_kept_awake() -> bool {
    let mut levels: *const CFDictionary = null();
    // SAFETY: the pointer is live. On success we own the dictionary, which maps the names of
    // assertions to numbers.
    let levels: Option<CFRetained<CFDictionary<CFString, CFNumber>>> = unsafe {
        IOPMCopyAssertionsStatus(&mut levels);
        NonNull::new(levels.cast_mut()).map(|levels| CFRetained::from_raw(levels.cast()))
    };
    let is_asserted = |name| levels.as_ref()?.get(&CFString::from_static_str(name))?.as_i32();
    ["PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion"]
        .into_iter()
        .any(|name| is_asserted(name) > Some(0))
}

pub struct WakeLock(IOPMAssertionID);

impl WakeLock {
    pub fn take() -> Result<Self> {
        let [kind, name] =
            ["PreventUserIdleDisplaySleep", "dusklife's keep_awake"].map(CFString::from_static_str);
        let mut id = 0;
        // SAFETY: both strings and the pointer are live.
        let code = unsafe {
            IOPMAssertionCreateWithName(Some(&kind), kIOPMAssertionLevelOn, Some(&name), &mut id)
        };
        ensure!(code == 0, "macOS has refused, with {code:#x}");
        Ok(Self(id))
    }
}

impl Drop for WakeLock {
    fn drop(&mut self) {
        IOPMAssertionRelease(self.0);
    }
}
