//! Flies a [`Dive`] by itself.
//!
//! On the way down it has one errand on each level. It picks a cell that is about to be born, and a
//! busy spot in that cell's tile. It then bends time a little, so as to pass the tile's window just
//! as that is being lit.

use std::ops::Range;

use super::dive::{Dive, around};
use super::metapixel::{HALF_LIT, PERIOD, TILE, TILE_HEIGHT};
use super::pace::{CELLS, Pace, WINDOWS};
use super::sights;
use crate::automata::engine::Universe;
use crate::base::geometry::Point;
use crate::world::random::{self, Rng};

/// The octave at which the camera picks a cell.
const PICKS_CELL: f64 = CELLS + 0.2;
/// The octave of a cell when its window is in full view.
const ARRIVAL: f64 = WINDOWS + TILE_HEIGHT as f64;
/// The most generations by which the camera looks ahead for a birth.
const FORESIGHT: f64 = 400.0;
/// The offsets from the middle of the screen within which it picks.
const PICKING_REACH: [f64; 2] = [720.0, 480.0];
/// The share of its distance from the target that the camera makes up in a second.
const HOMING: f64 = 0.3;
/// The fastest pan, in the pixels of a scale and in cells a second. Streams that slide faster would
/// flicker. The second limit holds between these octaves, in which they can be told apart.
const FASTEST_PAN: f64 = 320.0;
const FASTEST_SLIDE: f64 = 50.0;
const STRIPED: Range<f64> = -3.8..1.0;
/// The time constant, in seconds, with which the camera takes up a new course or speed.
const INERTIA: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Down,
    Up,
}

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    /// Towards a lively part of the board, from afar.
    Approach,
    Cell,
    /// Towards anything that moves, for a pilot that takes over between two levels.
    Nearby,
}

pub struct Pilot {
    pub direction: Direction,
    rng: Rng,
    /// The last errand, and the depth of the level on which it was taken up.
    errand: Option<(Errand, i64)>,
    /// The offset of the target from the middle of the screen, in the pixels of a scale.
    target: Option<[f64; 2]>,
    /// The generations of the errand's level that are left until the window should be half lit.
    appointment: Option<f64>,
    velocity: [f64; 2],
    /// The share of its zooming speed that the camera has reached.
    throttle: f64,
}

impl Pilot {
    pub fn new(direction: Direction, seed: u64, key: u64) -> Self {
        Self {
            direction,
            rng: random::rng(seed, key),
            errand: None,
            target: None,
            appointment: None,
            velocity: [0.0; 2],
            throttle: 0.0,
        }
    }

    /// The generation at which to invent a tile, so that the camera rises out of it as it is lit.
    fn dawn(pace: Pace) -> u32 {
        (f64::from(HALF_LIT) - pace.generations(WINDOWS, CELLS + 2.0, false)).max(0.0) as u32
    }

    /// A dive to rise from.
    pub fn start_adrift(&mut self, pace: Pace) -> Dive {
        Dive::adrift((CELLS + 0.6).exp2(), Self::dawn(pace), &mut self.rng)
    }

    /// Works a little on the levels above, which a camera that is steered by hand needs too.
    pub fn clear_way_up(&mut self, dive: &mut Dive, pace: Pace) {
        if dive.lacks_parent() {
            dive.seek_parent(Self::dawn(pace), &mut self.rng);
        }
    }

    /// Forgets the course, because the user has taken over.
    pub fn let_go(&mut self) {
        *self = Self { rng: self.rng.clone(), ..Self::new(self.direction, 0, 0) };
    }

    /// Moves the camera. Returns the generations a second at which the deepest level should run.
    pub fn fly(&mut self, dive: &mut Dive, board: &Universe, pace: Pace, seconds: f64) -> f64 {
        let octave = dive.scale.log2();
        if self.direction == Direction::Down {
            self.choose_errand(dive, board, pace, octave);
        }
        let share = 1.0 - (-seconds / INERTIA).exp();
        self.throttle += (1.0 - self.throttle) * share;
        let sign = if self.direction == Direction::Down { 1.0 } else { -1.0 };
        let growth = sign
            * self.throttle
            * pace.zooming(octave, dive.is_at_board())
            * std::f64::consts::LN_2;
        // The camera must also make up for the zoom, which carries the target outwards.
        let homing = growth.max(0.0) + HOMING * pace.camera;
        let offset = self.target.unwrap_or_default();
        let mut fastest = FASTEST_PAN * pace.camera;
        if !dive.is_at_board() && STRIPED.contains(&octave) {
            fastest = fastest.min(FASTEST_SLIDE * dive.scale);
        }
        let homing = homing.min(fastest / offset[0].hypot(offset[1]));
        self.velocity =
            [0, 1].map(|it| self.velocity[it] + (offset[it] * homing - self.velocity[it]) * share);
        let step = self.velocity.map(|it| it * seconds);
        let factor = (growth * seconds).exp();
        dive.pan(step.map(|it| -it));
        dive.zoom(factor, [0.0; 2]);
        self.target = self.target.map(|target| [0, 1].map(|it| (target[it] - step[it]) * factor));
        pace.speed(octave, dive.is_at_board()) * self.haste(dive, pace, octave)
    }

    /// The number of levels by which the deepest one lies under the errand's.
    fn descent(&self, dive: &Dive) -> i32 {
        self.errand.map_or(0, |(_, depth)| (dive.depth() - depth) as i32)
    }

    /// The factor on the speed of time that keeps the appointment.
    fn haste(&mut self, dive: &Dive, pace: Pace, octave: f64) -> f64 {
        let octave = octave + f64::from(self.descent(dive) * TILE_HEIGHT as i32);
        self.appointment.take_if(|_| octave > ARRIVAL - 0.1);
        let is_board = dive.is_at_board();
        let haste =
            |left: f64| (left / pace.generations(octave, ARRIVAL, is_board)).clamp(0.3, 2.0);
        self.appointment.map_or(1.0, haste)
    }

    /// Notes that the deepest level has run on.
    pub fn pass(&mut self, dive: &Dive, generations: f64) {
        let share = f64::from(PERIOD).powi(-self.descent(dive));
        self.appointment = self.appointment.map(|left| left - generations * share);
    }

    fn choose_errand(&mut self, dive: &Dive, board: &Universe, pace: Pace, octave: f64) {
        let errand = match octave {
            PICKS_CELL.. => Errand::Cell,
            _ if dive.is_at_board() => Errand::Approach,
            _ if self.errand.is_some() => return,
            _ => Errand::Nearby,
        };
        if self.errand.replace((errand, dive.depth())) == Some((errand, dive.depth())) {
            return;
        }
        let is_board = dive.is_at_board();
        let rng = &mut self.rng;
        let target = if let (Errand::Nearby, Some(state)) = (errand, dive.level(0)) {
            let ahead = pace.generations(octave, CELLS, false) as u32;
            sights::spot_nearby(&state, dive.focus(0), ahead, rng).map(|it| (it, None))
        } else {
            let lit = f64::from(HALF_LIT) / f64::from(PERIOD);
            let ahead = dive.fraction + pace.generations(octave, ARRIVAL, is_board) - lit;
            let ahead = ahead.round().clamp(2.0, FORESIGHT);
            self.appointment = (ahead < FORESIGHT).then_some(ahead + lit - dive.fraction);
            let area = around(dive.focus(0), PICKING_REACH.map(|it| (it / dive.scale) as u32));
            let generation = HALF_LIT + pace.generations(WINDOWS, CELLS, false) as u32;
            let cell = sights::birth(dive, board, area, ahead as u32, rng).unwrap_or(dive.focus(0));
            Some((cell, sights::spot_in_tile(&dive.atlas, generation, rng)))
        };
        self.target = target.map(|(cell, spot)| {
            let Point { x, y } = spot.unwrap_or_default();
            let place =
                [(cell.x, x), (cell.y, y)].map(|(it, spot)| it as f64 + spot as f64 / TILE as f64);
            [0, 1].map(|axis| (place[axis] - dive.place[axis]) * dive.scale)
        });
    }
}
