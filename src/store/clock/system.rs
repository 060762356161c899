//! The system's time.

pub use std::time::Instant;

/// Hours since local midnight.
pub fn local_hour() -> f32 {
    let now = jiff::ZonedDateTime::now();
    f32::from(now.hour()) + f32::from(now.minute()) / 60.0
}

pub fn unix_seconds() -> i64 {
    let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    since.as_secs().try_into().unwrap_or(i64::MAX)
}
