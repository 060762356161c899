//! The platform layer for macOS.

mod displays;
mod saver_bundle;
mod session;
mod surface;
mod wallpaper;
mod window;

pub use displays::sleep;
#[cfg(feature = "saver-bundle")]
pub use displays::{display_is_asleep, monitor_of};
use objc2_io_kit::IOPSGetTimeRemainingEstimate;
pub use saver_bundle::try_saver_bundle;
pub use session::{IdleSource, WakeLock};
#[cfg(feature = "saver-bundle")]
pub use session::{idle_time, is_locked};
#[cfg(feature = "saver-bundle")]
pub use surface::LayerSurface;
pub use window::{Desktop, leave_dock};

use super::System;

pub const SYSTEM: System = System::MacOs;
pub const WHEEL_NOTCH: f32 = 30.0;
pub const OPENGL_ADVICE: &str = "Run it from a session that is logged in at the screen.";

pub fn on_battery() -> bool {
    /// `kIOPSTimeRemainingUnlimited`
    const PLUGGED_IN: f64 = -2.0;
    IOPSGetTimeRemainingEstimate() != PLUGGED_IN
}
