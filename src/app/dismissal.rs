//! Decides whether input should dismiss the screensaver, or is only pointer jitter.

use std::time::Duration;

/// How long to distrust input after a window opens or moves. The pointer seems to jump then, and
/// the key that started the saver may still be down.
const GRACE: Duration = Duration::from_millis(700);
/// How far the pointer may move from its resting place without dismissing the saver, in points.
const SLACK: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key, a button, a wheel or a finger.
    Press,
    /// Input whose kind the system does not report. It may be a key being released.
    Unknown,
    /// The pointer's position, in points.
    Pointer([f32; 2]),
}

#[derive(Default)]
pub struct Dismissal {
    resting_place: Option<[f32; 2]>,
    /// When the window last opened or moved under the pointer.
    unsettled_at: Duration,
}

impl Dismissal {
    /// Restarts the grace period. Call it when a move or resize shifts the pointer's coordinates.
    pub fn unsettle(&mut self, now: Duration) {
        *self = Self { resting_place: None, unsettled_at: now };
    }

    /// Whether this input comes from a person. `now` is the time since the start. Distance counts
    /// from the pointer's resting place, so slow movement adds up and jitter does not.
    pub fn is_real(&mut self, input: Input, now: Duration) -> bool {
        let is_settling = now < self.unsettled_at + GRACE;
        let Input::Pointer(place) = input else { return input == Input::Press || !is_settling };
        if is_settling {
            self.resting_place = Some(place);
        }
        let [x, y] = *self.resting_place.get_or_insert(place);
        let has_left = (place[0] - x).hypot(place[1] - y) > SLACK;
        if has_left {
            self.resting_place = Some(place);
        }
        has_left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes the pointer's `x` at every tenth of a second.
    fn dismissed_by(path: impl IntoIterator<Item = f32>) -> bool {
        let mut dismissal = Dismissal::default();
        let times = (0..).map(|tenths| Duration::from_millis(100 * tenths));
        path.into_iter().zip(times).any(|(x, now)| dismissal.is_real(Input::Pointer([x, 0.0]), now))
    }

    #[test]
    fn the_jump_at_the_start_and_a_jiggle_are_not_real() {
        let jiggle = (0..1_000).map(|step| 640.0 + (step % 2) as f32);
        assert!(!dismissed_by([0.0, 400.0].into_iter().chain(jiggle)));
    }

    #[test]
    fn a_slow_push_and_any_press_are_real() {
        assert!(dismissed_by((0..100).map(|step| step as f32 / 10.0)));
        assert!(Dismissal::default().is_real(Input::Press, Duration::ZERO));
    }

    #[test]
    fn letting_go_of_the_key_that_started_it_is_not_real() {
        let is_real =
            |millis| Dismissal::default().is_real(Input::Unknown, Duration::from_millis(millis));
        assert_eq!([is_real(300), is_real(900)], [false, true]);
    }
}
