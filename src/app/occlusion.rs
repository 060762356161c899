//! Debounces the system's reports that a window is covered.

use std::time::Duration;

/// How long a window must be reported covered before it counts. macOS briefly reports it covered
/// whenever it goes fullscreen or changes its Space.
const LASTING: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Occlusion {
    since: Option<Duration>,
}

impl Occlusion {
    /// Takes the system's report at the time `now`. Returns whether the window has been covered for
    /// long enough.
    pub fn lasts(&mut self, is_covered: bool, now: Duration) -> bool {
        self.since = is_covered.then(|| self.since.unwrap_or(now));
        self.since.is_some_and(|since| now - since >= LASTING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transition_is_not_believed_and_being_uncovered_is_at_once() {
        let mut occlusion = Occlusion::default();
        let reports = [true, true, false, true, true, true, true, false];
        let believed: Vec<bool> = (0..)
            .zip(reports)
            .map(|(now, it)| occlusion.lasts(it, Duration::from_secs(now)))
            .collect();
        assert_eq!(believed, [false, false, false, false, false, true, true, false]);
    }
}
