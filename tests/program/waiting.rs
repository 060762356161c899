//! Waits for a condition, each with a timeout, and checks that last for a stated interval.

use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(40);
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Calls `attempt` until it returns a value, or `limit` has passed.
pub fn poll<T>(limit: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let value = attempt();
        if value.is_some() || start.elapsed() >= limit {
            return value;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Polls until `attempt` returns a value, and fails the test after [`TIMEOUT`].
#[track_caller]
pub fn eventually<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    let Some(value) = poll(TIMEOUT, attempt) else { panic!("timed out waiting until {what}") };
    value
}

/// Asserts that a condition holds at every poll of an interval. This is for behaviour that is
/// specified in seconds, such as an idle delay, where no later event can be waited for.
#[track_caller]
pub fn assert_throughout(interval: Duration, what: &str, mut holds: impl FnMut() -> bool) {
    let failure = poll(interval, || (!holds()).then_some(()));
    assert!(failure.is_none(), "expected for {interval:?} that {what}");
}

/// Waits until `read` has returned the same value for a whole interval, and returns that value.
#[track_caller]
pub fn await_steady<T: PartialEq>(
    interval: Duration,
    what: &str,
    mut read: impl FnMut() -> Option<T>,
) -> T {
    let mut last = None;
    let mut changed_at = Instant::now();
    eventually(what, || {
        let steady_for = changed_at.elapsed();
        let value = read();
        if value != last {
            last = value;
            changed_at = Instant::now();
            return None;
        }
        if steady_for >= interval { value } else { None }
    })
}

/// Waits until `read` has changed its value `count` times. At most one change counts in each
/// [`POLL_INTERVAL`].
#[track_caller]
pub fn await_changes<T: PartialEq>(count: u32, what: &str, mut read: impl FnMut() -> T) {
    let mut last = read();
    let mut changes = 0;
    eventually(what, || {
        let value = read();
        changes += u32::from(value != last);
        last = value;
        (changes >= count).then_some(())
    });
}
