//! Directs occasional close-ups ("shots"): the camera zooms in on a newly launched ship, follows it
//! until it strikes, and pulls back. It visits a rare object in the same way.

use crate::base::geometry::Point;
use crate::render::camera::CloseUp;
use crate::render::theme::colour::ease;
use crate::world::Course;

/// The seconds until the first shot on a board, and from one to the next.
const FIRST_WAIT: f64 = 40.0;
const WAIT: f64 = 170.0;
/// A shot of a rare object may begin this many seconds before the next shot is due.
const RARITY_LEAD: f64 = 30.0;
const CLOSING_SECONDS: f64 = 5.0;
/// How long the camera stays after the ship has struck.
const STAYING_SECONDS: f64 = 6.0;
const LEAVING_SECONDS: f64 = 10.0;
/// Generations a second during a shot. At the usual speed a flight would last only two seconds.
const SLOW_SPEED: f64 = 5.0;
const SLOWING_SECONDS: f64 = 0.8;
/// The fewest generations of a flight worth filming. A shorter one ends before the zoom does.
const SHORTEST_FLIGHT: u64 = 28;
/// The generations before and after the strike over which the camera comes to a stop.
const BRAKING: f64 = 12.0;

pub struct Director {
    wait: f64,
    shot: Option<Shot>,
}

struct Shot {
    course: Course,
    /// The generations and the seconds since the launch.
    flown: f64,
    seconds: f64,
    /// The seconds since the ship struck, or since the shot was called off.
    after: f64,
}

impl Default for Director {
    fn default() -> Self {
        Self { wait: FIRST_WAIT, shot: None }
    }
}

impl Director {
    /// A director that films the next launch without waiting.
    pub fn eager() -> Self {
        Self { wait: 0.0, shot: None }
    }

    pub fn wants(&self, course: Course) -> bool {
        self.wait <= 0.0 && self.shot.is_none() && course.generations >= SHORTEST_FLIGHT
    }

    pub fn wants_rarity(&self) -> bool {
        self.wait <= RARITY_LEAD && self.shot.is_none()
    }

    /// Starts a shot. On a torus, `course` must be shifted to the repeat of the board in view.
    pub fn begin(&mut self, course: Course) {
        self.wait = WAIT;
        self.shot = Some(Shot { course, flown: 0.0, seconds: 0.0, after: 0.0 });
    }

    /// Ends the shot early, by starting to pull back.
    pub fn call_off(&mut self) {
        if let Some(shot) = &mut self.shot {
            shot.after = shot.after.max(STAYING_SECONDS);
        }
    }

    pub fn pass(&mut self, seconds: f64, generations: f64) {
        self.wait -= seconds;
        let Some(shot) = &mut self.shot else { return };
        shot.flown += generations;
        shot.seconds += seconds;
        if shot.after > 0.0 || shot.flown >= shot.course.generations as f64 {
            shot.after += seconds;
        }
        self.shot.take_if(|shot| shot.after >= STAYING_SECONDS + LEAVING_SECONDS);
    }

    /// Applies a shot's slow motion to `speed`. The full speed returns in the second half of
    /// pulling back.
    pub fn slowed(&self, speed: f64) -> f64 {
        let Some(shot) = &self.shot else { return speed };
        let share = ease((shot.seconds / SLOWING_SECONDS) as f32) * ease(2.0 * shot.remaining());
        speed + (speed.min(SLOW_SPEED) - speed) * f64::from(share)
    }

    pub fn close_up(&self) -> Option<CloseUp> {
        let shot = self.shot.as_ref()?;
        let Course { from, to, generations } = shot.course;
        // The camera keeps the ship's pace, and slows down only around the strike.
        let left = generations as f64 - shot.flown;
        let braking = (BRAKING + left).clamp(0.0, 2.0 * BRAKING).powi(2) / (4.0 * BRAKING);
        let way = 1.0 - if left > BRAKING { left } else { braking } / generations as f64;
        let along = |part: fn(Point) -> i64| part(from) as f64 + 0.5 + part(to - from) as f64 * way;
        let amount = ease((shot.seconds / CLOSING_SECONDS) as f32) * ease(shot.remaining());
        Some(CloseUp { target: [along(|it| it.x), along(|it| it.y)], amount: amount.into() })
    }
}

impl Shot {
    /// Falls from 1 to 0 while the camera pulls back.
    fn remaining(&self) -> f32 {
        (1.0 - (self.after - STAYING_SECONDS).max(0.0) / LEAVING_SECONDS) as f32
    }
}
