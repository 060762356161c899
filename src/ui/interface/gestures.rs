//! Turns touches into taps, drags and pinches. Positions are in pixels.

use macroquad::math::Vec2;
use macroquad::miniquad::TouchPhase;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Vec2),
    /// The position at which one finger came down, and the position that it has moved to.
    DragBegins(Vec2, Vec2),
    Drag(Vec2),
    DragEnds,
    /// The old and new midpoints of two fingers, and the factor by which their distance changed.
    Pinch(Vec2, Vec2, f32),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    /// One finger is down and has hardly moved. It may still become a tap, a drag or a pinch.
    #[default]
    Undecided,
    Dragging,
    /// A second finger came down. This state lasts until every finger has lifted.
    Pinching,
}

#[derive(Default)]
pub struct GestureTracker {
    down: Vec<(u64, Vec2)>,
    state: State,
}

impl GestureTracker {
    /// Takes one touch event. A finger that moves less than `slack` pixels counts as a tap.
    pub fn follow(
        &mut self,
        phase: TouchPhase,
        finger: u64,
        at: Vec2,
        slack: f32,
    ) -> Option<Gesture> {
        if phase == TouchPhase::Started {
            self.down.retain(|it| it.0 != finger);
            self.down.push((finger, at));
            let next = if self.down.len() == 1 { State::Undecided } else { State::Pinching };
            return (std::mem::replace(&mut self.state, next) == State::Dragging)
                .then_some(Gesture::DragEnds);
        }
        let index = self.down.iter().position(|it| it.0 == finger)?;
        let before = self.down[index].1;
        if phase != TouchPhase::Moved {
            self.down.remove(index);
            return match std::mem::replace(&mut self.state, State::Pinching) {
                State::Undecided if phase == TouchPhase::Ended => Some(Gesture::Tap(before)),
                State::Dragging => Some(Gesture::DragEnds),
                _ => None,
            };
        }
        match self.state {
            State::Undecided if before.distance(at) < slack => None,
            State::Undecided => {
                self.state = State::Dragging;
                Some(Gesture::DragBegins(before, at))
            }
            State::Dragging => Some(Gesture::Drag(at)),
            State::Pinching => {
                self.down[index].1 = at;
                let (_, other) = *self.down.iter().find(|it| it.0 != finger)?;
                let factor = other.distance(at).max(slack) / other.distance(before).max(slack);
                Some(Gesture::Pinch(other.midpoint(before), other.midpoint(at), factor))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};
    use macroquad::math::vec2;

    use super::*;

    fn gestures(touches: &[(TouchPhase, u64, f32)]) -> Vec<Gesture> {
        let mut gestures = GestureTracker::default();
        touches
            .iter()
            .filter_map(|&(phase, finger, x)| gestures.follow(phase, finger, vec2(x, 0.0), 6.0))
            .collect()
    }

    #[test]
    fn a_tremble_is_a_tap_and_a_pinch_draws_nothing() {
        let at = |x| vec2(x, 0.0);
        assert_eq!(
            gestures(&[(Started, 1, 9.0), (Moved, 1, 11.0), (Ended, 1, 11.0)]),
            [Gesture::Tap(at(9.0))]
        );
        let pinch = [
            (Started, 1, 0.0),
            (Started, 2, 20.0),
            (Moved, 2, 40.0),
            (Ended, 2, 40.0),
            (Moved, 1, 90.0),
            (Ended, 1, 90.0),
        ];
        assert_eq!(gestures(&pinch), [Gesture::Pinch(at(10.0), at(20.0), 2.0)]);
    }
}
