//! When the computer counts as left alone.

use std::time::Duration;

use anyhow::Result;

/// Sleeps until `idle_time` reaches `after` and nothing `is_inhibited`. It wakes only when that
/// could first be so: about once in `after`, while someone is working.
pub fn poll_until_idle(
    after: Duration,
    mut idle_time: impl FnMut() -> Result<Duration>,
    mut is_inhibited: impl FnMut() -> bool,
    mut sleep: impl FnMut(Duration),
) -> Result<()> {
    // A whole wait comes first, so that a saver that fails is not started over and over, and
    // again after an inhibitor, so that none starts the moment that a film is paused.
    let mut left = after;
    loop {
        sleep(left);
        left = after.saturating_sub(idle_time()?);
        if left.is_zero() {
            if !is_inhibited() {
                return Ok(());
            }
            left = after;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// When the wait for 100 idle seconds ends, and after how many wakings.
    fn wait(last_input: u64, film_ends: u64) -> (u64, u32) {
        let (now, mut wakings) = (Cell::new(0), 0);
        let idle_time = || Ok(Duration::from_secs(now.get() - last_input.min(now.get())));
        let sleep = |time: Duration| {
            now.set(now.get() + time.as_secs());
            wakings += 1;
        };
        poll_until_idle(Duration::from_secs(100), idle_time, || now.get() < film_ends, sleep)
            .unwrap();
        (now.get(), wakings)
    }

    #[test]
    fn it_ends_on_time_with_few_wakings_and_not_during_a_film() {
        assert_eq!(wait(0, 0), (100, 1));
        assert_eq!(wait(1_030, 0), (1_130, 12));
        assert_eq!(wait(0, 7_250), (7_300, 73));
    }
}
