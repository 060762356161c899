//! Keeps the monitors on, for as long as the settings ask for that.

use super::notices::Notices;
#[cfg(not(target_family = "wasm"))]
use crate::platform::WakeLock;

pub enum Awake {
    /// Previews and lock screens ignore `keep_awake`, and never keep the monitors on.
    Never,
    Off,
    /// The lock is `None` if the system refused it.
    On {
        _lock: Option<Box<WakeLock>>,
    },
}

impl Awake {
    pub fn follow(&mut self, is_wanted: bool, notices: &mut Notices) {
        match (&self, is_wanted) {
            (Self::Off, true) => {
                let refusal =
                    |error| notices.remark(format!("keep_awake has no effect: {error:#}"));
                *self = Self::On { _lock: WakeLock::take().map(Box::new).map_err(refusal).ok() };
            }
            (Self::On { .. }, false) => *self = Self::Off,
            _ => {}
        }
    }
}

/// The browser's wake lock. If the browser refuses it, the page's script tells the user.
#[cfg(target_family = "wasm")]
pub struct WakeLock;

#[cfg(target_family = "wasm")]
impl WakeLock {
    fn take() -> anyhow::Result<Self> {
        crate::store::bridge::call("keepAwake", "yes", &[])?;
        Ok(Self)
    }
}

#[cfg(target_family = "wasm")]
impl Drop for WakeLock {
    fn drop(&mut self) {
        crate::store::bridge::ask("keepAwake", "");
    }
}
