//! The time, from the system or from the browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod system;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use system::*;

/// Converts seconds since 1970 to the current local time zone.
pub fn local(seconds: i64) -> jiff::ZonedDateTime {
    let time = jiff::Timestamp::from_second(seconds).unwrap_or_default();
    time.to_zoned_datetime(now().time_zone().clone())
}
