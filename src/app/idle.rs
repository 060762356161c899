//! When the idle watcher starts the saver, and when it ends it.

use std::time::Duration;

use anyhow::Result;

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
    /// Blocks until there has been no input for `after`, counting from no earlier than this call.
    fn await_idle(&mut self, after: Duration) -> Result<()>;

    fn surroundings(&mut self) -> Surroundings;

    /// Blocks until the saver may start. After an obstacle the full delay starts again, so that the
    /// saver does not start the moment a film is paused.
    fn await_start(&mut self, after: Duration) -> Result<()> {
        loop {
            self.await_idle(after)?;
            if self.surroundings().obstacle().is_none() {
                return Ok(());
            }
        }
    }
}

/// Implements [`Watched::await_idle`] for a system that must be polled. `idle_time_after` sleeps,
/// and then returns the time since the last input. While someone is working, it is called about
/// once per `after`.
pub fn poll_until_idle(
    after: Duration,
    mut idle_time_after: impl FnMut(Duration) -> Result<Duration>,
) -> Result<()> {
    let mut left = after;
    while !left.is_zero() {
        left = after.saturating_sub(idle_time_after(left)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// Times are in seconds.
    #[derive(Default)]
    struct Night {
        now: u64,
        wakings: u32,
        last_input: u64,
        spells: Vec<(Range<u64>, Surroundings)>,
    }

    impl Watched for Night {
        fn await_idle(&mut self, after: Duration) -> Result<()> {
            poll_until_idle(after, |sleep| {
                self.now += sleep.as_secs();
                self.wakings += 1;
                Ok(Duration::from_secs(self.now.saturating_sub(self.last_input)))
            })
        }

        fn surroundings(&mut self) -> Surroundings {
            let spell = self.spells.iter().find(|(span, _)| span.contains(&self.now));
            spell.map(|it| it.1).unwrap_or_default()
        }
    }

    /// Runs a watcher that waits for 100 idle seconds. Returns when it starts the saver, and how
    /// often it woke.
    fn start(last_input: u64, spells: &[(Range<u64>, Surroundings)]) -> (u64, u32) {
        let mut night = Night { last_input, spells: spells.to_vec(), ..Night::default() };
        night.await_start(Duration::from_secs(100)).unwrap();
        (night.now, night.wakings)
    }

    #[test]
    fn it_starts_on_time_with_few_wakings_and_not_during_a_film() {
        let film = Surroundings { inhibited_through: Some("X11"), ..Default::default() };
        assert_eq!(start(0, &[]), (100, 1));
        assert_eq!(start(1_030, &[]), (1_130, 12));
        assert_eq!(start(0, &[(0..7_250, film)]), (7_300, 73));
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
        assert_eq!(start(0, &night).0, 6_000);
        let ends = [saver, locked, away, asleep, free].map(|it| it.takeover().is_some());
        assert_eq!(ends, [true, true, true, false, false]);
    }
}
