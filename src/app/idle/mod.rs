//! When the idle watcher starts the saver, and when it ends it.

mod timetable;

use std::time::Duration;

use anyhow::Result;
pub use timetable::{Effect, Timer, Timetable};

/// The state of the user's session, as the system reports it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub is_locked: bool,
    /// Another user, or the login window, has the screen.
    pub is_off_console: bool,
    pub has_other_saver: bool,
    pub display_is_asleep: bool,
    /// The mechanism through which a program, such as a video player, has asked to keep the screen
    /// on.
    pub inhibited_through: Option<&'static str>,
}

impl Surroundings {
    /// Why the saver must not start now.
    pub fn obstacle(self) -> Option<String> {
        let asleep = self.display_is_asleep.then_some("the display is asleep");
        let inhibited =
            || Some(format!("a program keeps the screen on, through {}", self.inhibited_through?));
        self.takeover().or(asleep).map(String::from).or_else(inhibited)
    }

    /// Why a running saver must end: something else has taken over the screen. Left running, the
    /// saver would still be there when the user came back.
    pub fn takeover(self) -> Option<&'static str> {
        [
            (self.is_locked, "the screen is locked"),
            (self.is_off_console, "another session has the screen"),
            (self.has_other_saver, "another screensaver is running"),
        ]
        .into_iter()
        .find_map(|(holds, reason)| holds.then_some(reason))
    }
}

/// The system calls that the idle watcher needs.
pub trait Watched {
    /// Sleeps for `longest`, or until the system has news of idleness.
    fn sleep(&mut self, longest: Duration) -> Result<()>;

    /// How much longer there must be no input until there has been none for `delay`. A system that
    /// tells only when the time is up returns `delay` until then.
    fn time_until_idle(&mut self, delay: Duration) -> Result<Duration>;

    fn surroundings(&mut self) -> Surroundings;

    /// The system's own idle timers, on the mains or on battery.
    fn timers(&mut self, on_battery: bool) -> Vec<Timer>;
}

/// One wait for the saver to start. Its clock begins at zero.
#[derive(Default)]
pub struct Countdown {
    restarted_at: Duration,
}

impl Countdown {
    /// The time until the saver may start, or zero to start it now. `delay` may differ from call to
    /// call. After an obstacle the full delay starts again, so that the saver does not start the
    /// moment a film is paused.
    pub fn time_left(
        &mut self,
        system: &mut impl Watched,
        delay: Duration,
        now: Duration,
    ) -> Result<Duration> {
        let since_restart = (self.restarted_at + delay).saturating_sub(now);
        let left = system.time_until_idle(delay)?.max(since_restart);
        if left.is_zero() && system.surroundings().obstacle().is_some() {
            self.restarted_at = now;
            return Ok(delay);
        }
        Ok(left)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// Times are in seconds.
    #[derive(Default)]
    struct Night {
        now: u64,
        last_input: u64,
        spells: Vec<(Range<u64>, Surroundings)>,
    }

    impl Watched for Night {
        fn sleep(&mut self, longest: Duration) -> Result<()> {
            self.now += longest.as_secs();
            Ok(())
        }

        fn time_until_idle(&mut self, delay: Duration) -> Result<Duration> {
            let idle_time = Duration::from_secs(self.now.saturating_sub(self.last_input));
            Ok(delay.saturating_sub(idle_time))
        }

        fn timers(&mut self, _: bool) -> Vec<Timer> {
            Vec::new()
        }

        fn surroundings(&mut self) -> Surroundings {
            let spell = self.spells.iter().find(|(span, _)| span.contains(&self.now));
            spell.map(|it| it.1).unwrap_or_default()
        }
    }

    /// Runs a watcher whose delay depends on the time, and returns when it starts the saver.
    fn start_with(mut night: Night, delay: fn(u64) -> u64) -> u64 {
        let mut countdown = Countdown::default();
        loop {
            let [delay, now] = [delay(night.now), night.now].map(Duration::from_secs);
            match countdown.time_left(&mut night, delay, now).unwrap() {
                Duration::ZERO => return night.now,
                left => night.sleep(left.min(Duration::from_secs(2))).unwrap(),
            }
        }
    }

    /// Like `start_with`, for a delay of 100 seconds.
    fn start(last_input: u64, spells: &[(Range<u64>, Surroundings)]) -> u64 {
        start_with(Night { last_input, spells: spells.to_vec(), ..Night::default() }, |_| 100)
    }

    #[test]
    fn a_change_of_the_delay_applies_to_the_wait_in_progress() {
        assert_eq!(start_with(Night::default(), |now| if now < 20 { 600 } else { 30 }), 30);
        assert_eq!(start_with(Night::default(), |now| if now < 20 { 30 } else { 600 }), 600);
    }

    #[test]
    fn it_starts_on_time_and_not_during_a_film() {
        let film = Surroundings { inhibited_through: Some("X11"), ..Default::default() };
        assert_eq!(start(0, &[]), 100);
        assert_eq!(start(1_030, &[]), 1_130);
        assert_eq!(start(0, &[(0..7_250, film)]), 7_300);
        assert_eq!(film.takeover(), None);
    }

    #[test]
    fn it_waits_out_the_systems_saver_the_lock_the_sleeping_display_and_another_user() {
        let free = Surroundings::default();
        let saver = Surroundings { has_other_saver: true, ..free };
        let locked = Surroundings { is_locked: true, ..free };
        let asleep = Surroundings { display_is_asleep: true, ..free };
        let away = Surroundings { is_off_console: true, ..free };
        let night =
            [(60..300, saver), (300..900, locked), (900..5_000, asleep), (5_000..6_000, away)];
        assert_eq!(start(0, &night), 6_000);
        let ends = [saver, locked, away, asleep, free].map(|it| it.takeover().is_some());
        assert_eq!(ends, [true, true, true, false, false]);
    }
}
