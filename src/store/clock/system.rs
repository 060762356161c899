//! The time. `page/clock.rs` offers the same in a browser.

pub use std::time::Instant;

/// Hours since local midnight.
pub fn local_hour() -> f32 {
    let now = jiff::ZonedDateTime::now();
    f32::from(now.hour()) + f32::from(now.minute()) / 60.0
}
