//! The time, in a browser, where the standard library has none.

use std::time::Duration;

use crate::store::bridge;

/// In seconds since the page was opened.
#[derive(Clone, Copy)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(bridge::number("seconds"))
    }

    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64(Self::now().0 - self.0).unwrap_or_default()
    }
}

pub fn local_hour() -> f32 {
    bridge::number("hour") as f32
}

pub fn unix_seconds() -> i64 {
    bridge::number("unixSeconds") as i64
}
