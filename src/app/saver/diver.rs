//! A dive in progress: flown by its pilot or steered by the user, with a caption that gives its scale.

use crate::automata::engine::Universe;
use crate::base::text::grouped;
use crate::render::camera::CameraMove;
use crate::render::panes::Panes;
use crate::render::theme::colour::faded;
use crate::render::view::Descent;
use crate::world::depths::metapixel::TILE_HEIGHT;
use crate::world::depths::{Direction, Dive, Pace, Pilot};

/// The time constant, in seconds, with which the camera follows the wheel, and its greatest speed in
/// octaves a second.
const GLIDE_SECONDS: f64 = 0.12;
const FASTEST_GLIDE: f64 = 5.0;
/// The most octaves by which the camera may lag behind the wheel.
const LONGEST_GLIDE: f64 = 3.0;
/// The least and the greatest scale at which a dive shows the board as the flat view does.
pub const FARTHEST: f64 = 1.5;
pub const CLOSEST: f64 = 20.0;
/// Where single generations cannot be seen, a step is a second of a board with this speed.
const STEPS_SPEED: f64 = 1.0;
const CAPTION_FADE_SECONDS: f32 = 0.6;

/// The zoom that the user has asked for and that is still to come.
#[derive(Clone, Copy, Default)]
struct Glide {
    octaves: f64,
    about: [f64; 2],
}

pub struct Diver {
    pub dive: Dive,
    pub pilot: Pilot,
    /// The scale at which the board is usually seen. The camera rises no higher above it.
    surface: f64,
    /// Whether the user began this dive, as opposed to the `view` setting.
    pub is_visit: bool,
    /// The seconds until the pilot sets off.
    pub wait: f64,
    /// Whether the pilot flies on although the board is paused, as it does if it was sent off so.
    pub flies_paused: bool,
    /// `Some` while the user steers.
    glide: Option<Glide>,
    /// Generations a second on the deepest level.
    speed: f64,
    /// The share by which the picture grows or shrinks in a second, whoever steers.
    growth: f64,
    caption: String,
    caption_presence: f32,
}

/// The greatest offset of any screen's edge from the middle of the main one, in a scale's pixels.
fn reach(panes: &Panes) -> [f64; 2] {
    let all = panes.area().moved(panes[0].area().centre().times(-1));
    let farthest = [all.right.max(-all.left), all.bottom.max(-all.top)];
    farthest.map(|it| it as f64 / panes[0].screen.relative_size())
}

impl Diver {
    pub fn new(dive: Dive, pilot: Pilot, surface: f64) -> Self {
        Self {
            dive,
            pilot,
            surface: surface.clamp(FARTHEST, CLOSEST),
            is_visit: false,
            wait: 0.0,
            flies_paused: false,
            glide: None,
            speed: 0.0,
            growth: 0.0,
            caption: String::new(),
            caption_presence: 0.0,
        }
    }

    pub fn descent(&self) -> Descent<'_> {
        let pivot = self.glide.unwrap_or_default().about;
        Descent { dive: &self.dive, speed: self.speed, growth: self.growth, pivot }
    }

    pub fn is_steered(&self) -> bool {
        self.glide.is_some()
    }

    /// Whether the user has begun this dive or is steering it.
    pub fn is_users(&self) -> bool {
        self.is_visit || self.is_steered()
    }

    /// Hands the camera back to the pilot.
    pub fn let_fly(&mut self) {
        self.glide = None;
        self.wait = 0.0;
    }

    /// Takes a zoom or a drag on one of the screens.
    pub fn steer(&mut self, movement: CameraMove, pane: usize, panes: &Panes) {
        self.pilot.let_go();
        let glide = self.glide.get_or_insert_default();
        let size = panes[0].screen.relative_size();
        match movement {
            CameraMove::Zoom(factor, [x, y]) => {
                let corner = panes[pane].corner - panes[0].area().centre();
                glide.about = [x + corner.x as f64, y + corner.y as f64].map(|it| it / size);
                glide.octaves =
                    (glide.octaves + factor.log2()).clamp(-LONGEST_GLIDE, LONGEST_GLIDE);
            }
            CameraMove::Pan(pixels) => self.dive.pan(pixels.map(|it| it / size)),
            CameraMove::Fit(_) => {}
        }
    }

    /// Whether the user has come up to the board, and is still zooming out.
    pub fn has_surfaced(&self) -> bool {
        self.dive.is_at_board()
            && self.dive.scale <= self.surface
            && self.glide.is_some_and(|it| it.octaves < -0.01)
    }

    /// Whether the camera moves although the board may be paused.
    pub fn is_moving(&self) -> bool {
        self.glide.map_or(self.flies_paused, |it| it.octaves.abs() > 1e-3)
    }

    /// Moves the camera, and time too if the board `is_running`. Returns the generations that the
    /// board must run, after which [`Self::settle`] must be called.
    pub fn pass(&mut self, seconds: f64, is_running: bool, board: &Universe, pace: Pace) -> u64 {
        let scale = self.dive.scale;
        let mut speed = pace.speed(scale.log2(), self.dive.is_at_board());
        if let Some(Glide { octaves, about }) = &mut self.glide {
            let most = FASTEST_GLIDE * pace.camera * seconds;
            let step = (*octaves * (1.0 - (-seconds / GLIDE_SECONDS).exp())).clamp(-most, most);
            *octaves -= step;
            let least = if self.dive.is_at_board() { self.surface / self.dive.scale } else { 0.0 };
            self.dive.zoom(step.exp2().max(least * (1.0 - f64::EPSILON)), *about);
        } else if is_running && self.wait > 0.0 {
            self.wait -= seconds;
        } else if is_running || self.flies_paused {
            speed = self.pilot.fly(&mut self.dive, board, pace, seconds);
        }
        if seconds > 0.0 {
            self.growth = (self.dive.scale / scale).ln().abs() / seconds;
        }
        self.speed = if is_running { speed } else { 0.0 };
        let generations = self.dive.generations_in(seconds, self.speed);
        self.pilot.pass(&self.dive, generations);
        self.pilot.clear_way_up(&mut self.dive, pace);
        self.dive.advance(generations)
    }

    /// Runs on by the least time that shows. Returns the generations that the board must run.
    pub fn step(&mut self, pace: Pace) -> u64 {
        let usual = Pace { board_speed: STEPS_SPEED, ..pace };
        let has_dots = self.dive.is_at_board() || self.dive.scale >= 3.0;
        let speed = usual.speed(self.dive.scale.log2(), false);
        self.dive.advance(if has_dots { 1.0 } else { speed.ceil() })
    }

    pub fn settle(&mut self, board: &Universe, panes: &Panes) {
        self.dive.settle(board, reach(panes));
    }

    /// Whether the pilot can rise no further, for want of a level above.
    pub fn is_stranded(&self) -> bool {
        self.pilot.direction == Direction::Up && !self.is_steered() && self.dive.is_at_ceiling()
    }

    /// The caption shows while the user `is_looking` and has a hand in the dive.
    pub fn follow_caption(&mut self, is_looking: bool, seconds: f64) {
        let is_shown = is_looking && self.is_users();
        let step = seconds as f32 / CAPTION_FADE_SECONDS;
        self.caption_presence = faded(self.caption_presence, is_shown, step);
        if self.caption_presence > 0.0 {
            self.caption = self.scale_in_words();
        }
    }

    pub fn scale_in_words(&self) -> String {
        let levels = self.dive.depth() as f64 * f64::from(TILE_HEIGHT);
        describe(levels + (self.dive.scale / self.surface).log2())
    }

    pub fn caption(&self) -> Option<(&str, f32)> {
        (self.caption_presence > 0.0).then_some((&self.caption, self.caption_presence))
    }
}

/// Words for a magnification of two to this power.
fn describe(octaves: f64) -> String {
    let digits = octaves.abs() * std::f64::consts::LOG10_2;
    let unit = 10f64.powf(digits.floor() - 1.0);
    let rounded = (10f64.powf(digits) / unit).round() * unit;
    let times = match digits {
        _ if rounded < 1.05 => return "Actual size".to_owned(),
        ..0.99 => format!("{rounded:.1}"),
        ..6.0 => grouped(rounded.round() as u64),
        ..9.0 => format!("{} million", rounded / 1e6),
        ..12.0 => format!("{} billion", rounded / 1e9),
        _ => format!("10^{}", grouped(digits as u64)),
    };
    let [way, nearness] = if octaves < 0.0 { ["up", "wider"] } else { ["down", "closer"] };
    match (octaves.abs() / f64::from(TILE_HEIGHT)).round() as u64 {
        0 => format!("{times} times {nearness}"),
        1 => format!("1 level {way}  ·  {times} times {nearness}"),
        levels => format!("{} levels {way}  ·  {times} times {nearness}", grouped(levels)),
    }
}

#[cfg(test)]
mod tests {
    use super::describe;

    #[test]
    fn the_caption_gives_the_scale_in_words() {
        assert_eq!(describe(0.0), "Actual size");
        assert_eq!(describe(-0.05), "Actual size");
        assert_eq!(describe(-0.08), "1.1 times wider");
        assert_eq!(describe(8.0), "1 level down  ·  260 times closer");
        assert_eq!(describe(22.0), "2 levels down  ·  4.2 million times closer");
        assert_eq!(describe(-25.0), "2 levels up  ·  34 million times wider");
        assert_eq!(describe(11_000.0), "1,000 levels down  ·  10^3,311 times closer");
    }
}
