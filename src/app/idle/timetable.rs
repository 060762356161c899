//! When the saver starts, given the user's setting and the system's own idle timers.

use std::time::Duration;

/// The automatic delay on a system that leaves the screen on for long enough.
const USUAL_DELAY: Duration = Duration::from_secs(300);
const SHORTEST_DELAY: Duration = Duration::from_secs(1);

/// The action that the system takes when one of its idle timers expires. Dimming is left out,
/// since it does not hide the saver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "each system has only some"))]
pub enum Effect {
    #[strum(to_string = "the screen locks")]
    Lock,
    #[strum(to_string = "the screen goes dark")]
    Blank,
    #[strum(to_string = "the computer sleeps")]
    Suspend,
    #[strum(to_string = "the system's own saver starts")]
    OtherSaver,
}

/// One of the system's idle timers, which hides the saver when it is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub after: Duration,
    pub effect: Effect,
    /// Where the user changes it.
    pub setting: &'static str,
}

impl Timer {
    /// Returns `None` unless `seconds` is positive, since systems write "never" as 0 or -1.
    pub fn new(seconds: f64, effect: Effect, setting: &'static str) -> Option<Self> {
        let after = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero())?;
        Some(Self { after, effect, setting })
    }
}

/// The idle times at which the saver starts, and at which the system hides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timetable {
    pub start: Duration,
    pub end: Option<Timer>,
}

impl Timetable {
    /// `seconds` is the user's delay, or `None` for `"auto"`: five minutes, or half of the
    /// system's first timer if that is less.
    pub fn new(seconds: Option<f64>, timers: impl IntoIterator<Item = Timer>) -> Self {
        let end = timers.into_iter().min_by_key(|it| it.after);
        let half = end.map_or(USUAL_DELAY, |it| Duration::from_secs(it.after.as_secs() / 2));
        let automatic = half.clamp(SHORTEST_DELAY, USUAL_DELAY);
        Self { start: seconds.map_or(automatic, Duration::from_secs_f64), end }
    }

    /// Says when the saver starts and how long it is on show, to follow the words "It starts".
    /// The error says why it is never seen.
    pub fn describe(self) -> Result<String, String> {
        let start = in_words(self.start);
        let Some(Timer { after, effect, setting }) = self.end else {
            return Ok(format!("after {start} without input. It then stays until you are back"));
        };
        if after <= self.start {
            return Err(format!(
                "it would start after {start}, but {effect} after {} ({setting})",
                in_words(after)
            ));
        }
        Ok(format!(
            "after {start} without input. It is then on show for {}, until {effect}. To see it for \
             longer, raise {setting}",
            in_words(after - self.start)
        ))
    }
}

fn in_words(time: Duration) -> String {
    let counted = |count: u64, unit| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    let seconds = time.as_secs_f64().round() as u64;
    match (seconds / 60, seconds % 60) {
        (0, seconds) => counted(seconds, "second"),
        (minutes, 0) => counted(minutes, "minute"),
        (minutes, 30) => format!("{minutes}.5 minutes"),
        _ => counted(seconds, "second"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timetable(seconds: Option<f64>, timers: &[f64]) -> Timetable {
        let lock = |&after: &f64| Timer::new(after, Effect::Lock, "the lock's delay");
        Timetable::new(seconds, timers.iter().filter_map(lock))
    }

    #[test]
    fn auto_is_five_minutes_or_half_of_the_systems_first_timer() {
        for (timers, start) in [
            (&[][..], 300),
            (&[900.0], 300),
            (&[600.0, 300.0], 150),
            (&[120.0, 1_200.0], 60),
            (&[0.0, -1.0, f64::NAN, f64::INFINITY], 300),
            (&[1.0], 1),
        ] {
            assert_eq!(timetable(None, timers).start.as_secs(), start, "{timers:?}");
        }
    }

    #[test]
    fn it_says_how_long_the_saver_is_seen_and_what_lengthens_that() {
        assert_eq!(
            timetable(None, &[300.0]).describe().unwrap(),
            "after 2.5 minutes without input. It is then on show for 2.5 minutes, until the screen \
             locks. To see it for longer, raise the lock's delay"
        );
        assert!(timetable(Some(60.0), &[]).describe().unwrap().starts_with("after 1 minute "));
    }

    #[test]
    fn the_users_own_number_is_kept_even_if_the_saver_is_then_never_seen() {
        assert_eq!(
            timetable(Some(300.0), &[300.0]).describe().unwrap_err(),
            "it would start after 5 minutes, but the screen locks after 5 minutes (the lock's delay)"
        );
    }
}
