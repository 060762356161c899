//! The camera's path over the plain. It glides roughly towards the sunset, or circles an *island*
//! (a bounded board or a pattern), and sinks towards a *quarry*: the subject of a close-up.

use std::f32::consts::TAU;

use super::lens::{GAZE, Pose, ahead, towards};
use crate::render::theme::colour::{ease, mix, mix_each};
use crate::render::view::orbit::Orbit;

/// The bearing of the sunset. It is askew to the grid, so that the copies of a torus do not line up.
pub const SUNSET: f32 = 0.5;
/// Cells a second, and the most as a multiple of the height while the camera chases something.
const SPEED: f32 = 4.5;
const FASTEST: f32 = 0.7;
/// A crowd of lights flashes as it slides past, even if no cell changes. Over these shares of live
/// cells the camera therefore slows down, to this share of its speed.
const CROWDED: std::ops::Range<f32> = 0.1..0.22;
const CROWDED_PACE: f32 = 0.35;
/// Heights, in cells: usually, in a close-up, and at most over an island.
const CRUISING: f32 = 28.0;
const LOW: f32 = 10.0;
const HIGHEST: f32 = 72.0;
/// An island's longer side, divided by the height from which it is seen.
const ISLAND_HEIGHTS: f32 = 3.5;
/// The time constants, in seconds, of the camera's inertia and of its approach to a goal.
const INERTIA: f32 = 1.2;
const APPROACH: f32 = 4.0;
/// The bank in radians, for each radian a second of turning and each cell a second of sideslip.
const BANK: [f32; 2] = [2.0, 0.004];
const STEEPEST_BANK: f32 = 0.07;
/// The part of the plain in which a quarry may lie, in cells ahead of the camera and to each side.
const QUARRY_AHEAD: std::ops::Range<f32> = 50.0..160.0;
const QUARRY_ASIDE: f32 = 55.0;

#[derive(Clone, Copy)]
pub struct Island {
    pub middle: [f64; 2],
    /// Its longer side.
    pub length: f32,
}

/// The inputs to one frame of the flight.
#[derive(Clone, Copy)]
pub struct Orders {
    pub seconds: f32,
    /// The seconds of the path to cover, which are fewer if the view drifts slowly.
    pub travel: f32,
    pub island: Option<Island>,
    /// The quarry's place, and how far to sink towards it, from 0 to 1.
    pub quarry: Option<([f64; 2], f32)>,
    /// The share of the cells in the foreground that are alive.
    pub crowding: f32,
    pub may_bank: bool,
}

pub struct Flight {
    pub orbit: Orbit,
    /// The time along the path, in seconds.
    clock: f64,
    eye: [f64; 2],
    velocity: [f32; 2],
    /// The height outside a close-up, before its slow rise and fall.
    level: f32,
    /// The share of its usual speed at which it flies.
    pace: f32,
    sunk: f32,
    bank: f32,
}

impl Flight {
    pub fn new(clock: f64, island: Option<Island>) -> Self {
        let mut flight = Self {
            orbit: Orbit::default(),
            clock,
            eye: ahead([0.0; 2], SUNSET, (clock % 1e5) as f32 * SPEED),
            velocity: towards(SUNSET).map(|it| it * SPEED),
            level: CRUISING,
            pace: CROWDED_PACE,
            sunk: 0.0,
            bank: 0.0,
        };
        flight.cut_to(island);
        flight
    }

    /// Jumps to the place from which a new island is seen. Over an endless plain it flies on.
    pub fn cut_to(&mut self, island: Option<Island>) {
        self.level = level(island);
        if let Some(island) = island {
            self.eye = self.vantage(island.middle, self.height());
            self.velocity = [0.0; 2];
        }
    }

    /// A sum of waves from -1 to 1. Their periods have no simple ratio, so it never repeats.
    fn wave(&self, period: f64) -> f32 {
        let part = |period: f64| ((self.clock / period).fract() as f32 * TAU).sin();
        0.68 * part(period) + 0.32 * part(period * 0.382)
    }

    fn course(&self) -> f32 {
        SUNSET - 0.17 + 0.46 * self.wave(190.0)
    }

    fn heading(&self) -> f32 {
        self.course() - 0.4 * self.orbit.yaw
    }

    fn height(&self) -> f32 {
        let height = self.level * (1.0 + 0.2 * self.wave(131.0));
        height * (LOW.min(height) / height).powf(self.sunk) * (-0.6 * self.orbit.zoom).exp2()
    }

    /// The place from which a camera at `height` gazes at `target`.
    fn vantage(&self, target: [f64; 2], height: f32) -> [f64; 2] {
        ahead(target, self.heading(), -height / GAZE.tan())
    }

    pub fn advance(&mut self, orders: Orders) {
        let Orders { seconds, travel, island, quarry, crowding, may_bank } = orders;
        if seconds == 0.0 {
            return;
        }
        let share = |time: f32| 1.0 - (-seconds / time).exp();
        let crowded = ease((crowding - CROWDED.start) / (CROWDED.end - CROWDED.start));
        self.pace = mix(self.pace, mix(1.0, CROWDED_PACE, crowded), share(INERTIA));
        let travel = travel * self.pace;
        let course = self.course();
        self.clock += f64::from(travel);
        let depth = quarry.map_or(0.0, |it| it.1);
        let is_sinking = depth > 0.0 && depth >= self.sunk - 0.01;
        self.sunk = mix(self.sunk, depth, share(INERTIA));
        self.level = mix(self.level, level(island), share(APPROACH));
        let goal = match (quarry, island) {
            (Some((place, _)), _) if is_sinking => Some(self.vantage(place, LOW)),
            (_, Some(island)) => Some(self.vantage(island.middle, self.height())),
            (_, None) => None,
        };
        let wanted = match goal {
            Some(goal) => {
                let [x, y] = [0, 1].map(|axis| (goal[axis] - self.eye[axis]) as f32 / APPROACH);
                let limit =
                    (FASTEST * self.pace * self.height().max(CRUISING) / x.hypot(y)).min(1.0);
                [x * limit, y * limit]
            }
            None => towards(self.heading()).map(|it| it * SPEED * travel / seconds),
        };
        self.velocity = mix_each(self.velocity, wanted, share(INERTIA));
        self.eye = [0, 1].map(|axis| self.eye[axis] + f64::from(self.velocity[axis] * seconds));
        let [x, y] = towards(self.heading());
        let sideslip = self.velocity[1] * x - self.velocity[0] * y;
        let bank = BANK[0] * (self.course() - course) / seconds + BANK[1] * sideslip;
        let most = if may_bank { STEEPEST_BANK } else { 0.0 };
        self.bank = mix(self.bank, bank.clamp(-most, most), share(INERTIA));
    }

    /// `tallness` is the window's height divided by the focal length.
    pub fn pose(&self, tallness: f32) -> Pose {
        // The horizon's distance above the middle, as a share of the window. It never rests, so
        // that it cannot burn in.
        let raised = 0.12 + 0.085 * self.wave(283.0) + 0.03 * self.sunk - 0.2 * self.orbit.pitch;
        Pose {
            eye: self.eye,
            height: self.height(),
            heading: self.heading(),
            pitch: (raised * tallness).atan(),
            bank: self.bank,
        }
    }

    /// The middle of the ground at the bottom of the picture.
    pub fn foreground(&self) -> [f64; 2] {
        ahead(self.eye, self.heading(), 0.75 * self.height() / GAZE.tan())
    }

    /// The middle of the part of the plain in which a quarry may lie.
    pub fn hunting_ground(&self) -> [f64; 2] {
        ahead(self.eye, self.heading(), QUARRY_AHEAD.start.midpoint(QUARRY_AHEAD.end))
    }

    /// Whether the camera could sink towards a place without turning or hurrying.
    pub fn can_reach(&self, place: [f64; 2]) -> bool {
        let [east, south] = [0, 1].map(|axis| (place[axis] - self.eye[axis]) as f32);
        let [x, y] = towards(self.heading());
        QUARRY_AHEAD.contains(&(east * x + south * y))
            && (south * x - east * y).abs() < QUARRY_ASIDE
    }
}

fn level(island: Option<Island>) -> f32 {
    island.map_or(CRUISING, |it| (it.length / ISLAND_HEIGHTS).clamp(LOW, HIGHEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    const CRUISE: Orders = Orders {
        seconds: 0.1,
        travel: 0.1,
        island: None,
        quarry: None,
        crowding: 0.0,
        may_bank: true,
    };

    fn poses(flight: &mut Flight, seconds: u32, orders: Orders) -> Vec<Pose> {
        let next = |_| {
            flight.advance(orders);
            flight.pose(0.87)
        };
        (0..10 * seconds).map(next).collect()
    }

    fn distance([a, b]: [f64; 2], [x, y]: [f64; 2]) -> f64 {
        (a - x).hypot(b - y)
    }

    #[test]
    fn it_banks_a_little_both_ways_unless_it_may_not() {
        let banks = |may_bank| {
            let poses = poses(&mut Flight::new(0.0, None), 600, Orders { may_bank, ..CRUISE });
            [f32::min, f32::max].map(|pick| poses.iter().map(|it| it.bank).fold(0.0, pick))
        };
        let [left, right] = banks(true);
        assert!((-0.07..-0.02).contains(&left), "{left}");
        assert!((0.02..0.07).contains(&right), "{right}");
        assert_eq!(banks(false), [0.0; 2]);
    }

    #[test]
    fn it_sinks_until_it_gazes_at_its_quarry_and_then_climbs_away() {
        let mut flight = Flight::new(0.0, None);
        let quarry = ahead(flight.hunting_ground(), SUNSET + 1.0, 40.0);
        assert!(flight.can_reach(quarry));
        let low = poses(&mut flight, 12, Orders { quarry: Some((quarry, 1.0)), ..CRUISE })[119];
        assert!(low.height < LOW + 0.1);
        assert!(distance(low.gaze(), quarry) < 6.0, "{:?} {quarry:?}", low.gaze());
        let high = poses(&mut flight, 20, CRUISE)[199];
        assert!(high.height > 2.0 * LOW);
        assert!(distance(high.eye, low.eye) > 60.0);
    }

    #[test]
    fn it_keeps_an_island_in_its_gaze() {
        let island = Some(Island { middle: [160.0, 90.0], length: 320.0 });
        for pose in poses(&mut Flight::new(77.0, island), 600, Orders { island, ..CRUISE }) {
            assert!(distance(pose.gaze(), [160.0, 90.0]) < 45.0, "{:?}", pose.gaze());
        }
    }
}
