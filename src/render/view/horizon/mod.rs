//! A flat world seen as a plain at dusk, from a camera that flies over it.
//!
//! The cells are kept by a [`FlatCanvas`] that covers the ground ahead. For drawing, the camera tips
//! down until it sees what that canvas would show by itself, and then hands the picture over.

mod air;
mod flight;
mod ground_glow;
mod land;
mod landscape;
mod lens;
mod lights;
mod skyline;

use air::Air;
use flight::{Flight, Island, Orders};
use ground_glow::GroundGlow;
use land::{GLOW_RANGE, Land};
use lens::{Lens, ahead, focal_length};
use lights::{Lights, RANGE};
use skyline::Skyline;

use super::backdrop::Backdrop;
use super::flat::FlatCanvas;
use super::orbit::Orbit;
use super::{AnyCanvas, Perspective, Stage, Steering, ViewInput};
use crate::automata::engine::Bits;
use crate::base::geometry::{Point, Rect, Size};
use crate::render::camera::{Camera, Subject};
use crate::render::frame::{Easing, FlashLimits, FlickerGuard, Frame, Ridge, Viewport};
use crate::render::labels::nearest_image;
use crate::render::lattice::Lattice;
use crate::render::theme::Palette;
use crate::render::theme::colour::{ease, faded, mix};
use crate::world::{Content, Course, random};

const TIPPING_SECONDS: f32 = 1.4;
/// The stretch of the path, in seconds, on which a board's seed chooses where the flight begins.
const PATH_SECONDS: f64 = 3_000.0;
/// The square of cells that is kept ready.
const GROUND: Size = Size::new(832, 832);
/// The cells round the camera's gaze that the guard against flashing samples.
const GUARDED: Size = Size::new(120, 120);
/// The backdrop's texels along the screen's shorter side, and their width over their height.
/// Perspective makes everything in it wider than it is high.
const TEXELS: f32 = 160.0;
const STRETCH: f32 = 2.0;
/// The strength of the glow on the ground, as a multiple of the flat view's.
const GROUND_GLOW: f32 = 1.7;
/// The number of lights above which the distant ones are thinned out.
const MOST_LIGHTS: f32 = 12_000.0;

pub struct Horizon {
    cells: FlatCanvas,
    flight: Flight,
    /// How far the camera has tipped, from 0 in flight to 1 in the flat view.
    tipped: f32,
    lens: Option<Lens>,
    /// A bounded board's cells.
    coast: Option<Rect>,
    /// The value of [`ViewInput::drifted`] in the last frame, or `None` for a new world.
    drifted: Option<f64>,
    /// The smoothed share of the cells that are lit.
    density: f32,
    /// A number from 0 to 1 that chooses the hills and the clouds.
    seed: f32,
    /// A buffer for the cells in the foreground.
    foreground: Bits,
    glow: GroundGlow,
    backdrop: Backdrop,
    ridges: Vec<Ridge>,
}

/// The place on the plain of a position in cells.
fn on_plain([x, y]: [f64; 2], lattice: Lattice) -> [f64; 2] {
    [(x - y * lattice.lean()) * lattice.stretch(), y]
}

fn in_cells([x, y]: [f64; 2], lattice: Lattice) -> [f64; 2] {
    [x / lattice.stretch() + y * lattice.lean(), y]
}

/// The dots round a place on the plain.
fn dots_around([x, y]: [f64; 2], size: Size, lattice: Lattice) -> Rect {
    Rect::around(Point::new((x / lattice.stretch()) as i64, y as i64), size)
}

fn middle(Rect { left, top, right, bottom }: Rect) -> [f64; 2] {
    [left + right, top + bottom].map(|it| it as f64 / 2.0)
}

fn coast(content: Content) -> Option<Rect> {
    content.grid().filter(|grid| grid.torus().is_none()).map(|grid| grid.size.into())
}

fn island(input: ViewInput) -> Option<Island> {
    let content = input.content;
    // A straight flight would soon leave behind any world but a torus with cells all over it.
    let is_endless = content.torus().is_some() && !input.is_centred;
    let area = content.focus().or((!is_endless).then(|| content.extent()))?;
    let length = area.width().max(area.height()) as f32;
    Some(Island { middle: on_plain(middle(area), input.lattice()), length })
}

impl Horizon {
    pub fn new(input: ViewInput) -> Self {
        Self {
            cells: FlatCanvas::default(),
            flight: Flight::new(
                input.drifted + PATH_SECONDS * random::unit(input.seed, 1),
                island(input),
            ),
            tipped: 0.0,
            lens: None,
            coast: None,
            drifted: None,
            density: 0.0,
            seed: 0.0,
            foreground: Bits::new(Size::new(64, 64)),
            glow: GroundGlow::default(),
            backdrop: Backdrop::default(),
            ridges: Vec::new(),
        }
    }

    fn is_flat(&self) -> bool {
        self.tipped == 1.0
    }

    /// Places the 2D camera where the flight will tip down to: on a torus, over the camera's gaze.
    fn choose_landing(&self, stage: &mut Stage, input: ViewInput, subject: Subject) {
        let lattice = input.lattice();
        stage.camera = Camera::ideal(subject, lattice, stage.screen, 0.0);
        stage.steering = Steering::Held;
        if let (Subject::Board { size, wraps: true, .. }, Some(lens)) = (subject, self.lens) {
            let from = on_plain(middle(size.into()), lattice);
            let gaze = lens.pose.gaze();
            stage.camera.pan([0, 1].map(|axis| (from[axis] - gaze[axis]) * stage.camera.scale));
        }
    }

    fn lens(&self, stage: &Stage) -> Lens {
        let focal = focal_length(stage.window);
        let mut pose = self.flight.pose(stage.window.height() as f32 / focal);
        if self.tipped > 0.0 {
            let Stage { camera, screen, window, .. } = *stage;
            let [left, top] = camera.corner(screen);
            let [x, y] = middle(window).map(|it| it / camera.scale);
            let place = [left * camera.lattice.stretch() + x, top + y];
            pose = pose.tipped(place, focal / camera.scale as f32, ease(self.tipped));
        }
        Lens::new(pose, stage.window)
    }

    /// A square of dots that takes in the ground which the lens sees, up to `range`.
    fn ground(&self, lens: &Lens, stage: &Stage, (size, range): (Size, f32)) -> Rect {
        let screen = stage.screen.pixels;
        let [x, y, _] = lens.ray([screen.width as f32 / 2.0, screen.height as f32 / 2.0]);
        let distance = 0.55 * range * (1.0 - ease(self.tipped).powi(2));
        dots_around(ahead(lens.pose.eye, x.atan2(-y), distance), size, stage.camera.lattice)
    }

    /// The share of the cells in the foreground that are alive. It is read from the world, since
    /// every screen must fly alike.
    fn crowding(&mut self, input: ViewInput) -> f32 {
        let Some(universe) = input.content.universe() else { return 0.0 };
        let [x, y] = in_cells(self.flight.foreground(), input.lattice());
        let area = Rect::around(Point::new(x as i64, y as i64), self.foreground.size());
        universe.copy_to(0, area.corner(), &mut self.foreground);
        let count: u32 = self.foreground.words().iter().map(|it| it.count_ones()).sum();
        count as f32 / area.size().area() as f32
    }

    fn measure_density(&mut self, stage: &Stage, seconds: f32) {
        // A prime stride samples every column.
        let samples = self.cells.planes(stage.fader.shading).light.iter().step_by(211);
        let count = samples.len().max(1);
        let density = samples.filter(|it| **it > 0).count() as f32 / count as f32;
        let share = if self.density == 0.0 { 1.0 } else { 1.0 - (-seconds / 3.0).exp() };
        self.density = mix(self.density, density, share);
    }
}

impl AnyCanvas for Horizon {
    fn suits(&self, input: ViewInput) -> bool {
        input.flat_view() == Some(Perspective::Horizon)
    }

    fn wipe(&mut self) -> bool {
        self.drifted = None;
        self.density = 0.0;
        self.cells.wipe()
    }

    fn aim(&mut self, stage: &mut Stage, input: ViewInput, subject: Subject, seconds: f32) {
        if self.drifted.is_none() {
            self.drifted = Some(input.drifted);
            self.flight.cut_to(island(input));
            self.seed = random::unit(input.seed, 0) as f32;
            // A cut has put the 2D camera back, so there is nothing to tip from.
            self.tipped = if stage.is_drawing && self.tipped > 0.0 { 1.0 } else { 0.0 };
        }
        if stage.is_drawing && self.tipped == 0.0 {
            self.choose_landing(stage, input, subject);
        }
        let was_flat = self.is_flat();
        self.tipped = faded(self.tipped, stage.is_drawing, seconds / TIPPING_SECONDS);
        if self.is_flat() {
            if !was_flat && stage.camera.scale >= 1.0 {
                self.cells.cover(stage.visible(), input);
            }
            return self.cells.aim(stage, input, subject, seconds);
        }
        if self.tipped == 0.0 && !stage.is_drawing {
            stage.steering = Steering::Free;
        }
        self.coast = coast(input.content);
        stage.camera.lattice = input.lattice();
        let lens = self.lens(stage);
        self.cells.cover(self.ground(&lens, stage, (GROUND, RANGE)), input);
        self.lens = Some(lens);
    }

    fn refresh(&mut self, content: Content, palette: &Palette) {
        self.cells.refresh(content, palette);
    }

    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32) {
        self.cells.observe(content, palette, remaining);
    }

    fn measure_flicker(&self, guard: &mut FlickerGuard, visible: Rect) {
        let lattice = self.cells.viewport().lattice;
        let sampled = match self.lens {
            Some(lens) if !self.is_flat() => dots_around(lens.pose.gaze(), GUARDED, lattice),
            _ => visible,
        };
        self.cells.measure_flicker(guard, sampled);
    }

    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, guarded: bool) -> f32 {
        let coverage = self.cells.ease(stage, easing, input, guarded);
        if self.is_flat() {
            return coverage;
        }
        let before = self.drifted.as_mut().map(|it| std::mem::replace(it, input.drifted));
        let travel = (input.drifted - before.unwrap_or(input.drifted)) as f32;
        let is_flying = self.tipped == 0.0 && !stage.is_fading_out && easing.generations > 0.0;
        let seconds = if is_flying { easing.seconds } else { 0.0 };
        let orders = Orders {
            seconds,
            travel: travel.clamp(0.0, seconds),
            island: island(input),
            quarry: input
                .close_up
                .map(|it| (on_plain(it.target, input.lattice()), it.amount as f32)),
            crowding: if guarded { self.crowding(input) } else { 0.0 },
            may_bank: !input.look.reduced_motion,
        };
        self.flight.advance(orders);
        self.measure_density(stage, seconds);
        1.0
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        if self.is_flat() {
            return self.cells.frame(stage, limits);
        }
        let screen = stage.screen.pixels;
        let lens = &self.lens(stage);
        let planes = self.cells.planes(stage.fader.shading);
        let palette = &stage.fader.palette;
        let glowing = self.ground(lens, stage, (ground_glow::AREA, GLOW_RANGE));
        self.glow.update(planes, glowing, palette, GROUND_GLOW * limits.trails * stage.opacity());
        let air = &Air::new(palette, stage.drifted, self.seed);
        let glow = (&self.glow.bloom, self.glow.viewport);
        let land = &Land::new(air, lens.pose, palette, glow, self.coast);

        // The landscape gives way to the plain sky between two boards, and as the camera tips down.
        let opacity = ease(stage.presence) * ease(3.0 - 3.0 * self.tipped);
        let far_opacity = opacity * ease(2.5 - 5.0 * self.tipped);
        Skyline { lens, air, opacity: far_opacity, brightness: limits.brightness, seed: self.seed }
            .show(stage, &mut self.ridges);
        self.backdrop.clear(screen, TEXELS, STRETCH);
        let thinning = (MOST_LIGHTS / (1.6 * self.density.max(1e-3))).sqrt();
        Lights {
            lens,
            land,
            planes,
            limits,
            opacity: stage.opacity(),
            tipped: self.tipped,
            thinning,
        }
        .show(stage, &mut self.backdrop);
        self.backdrop.bloom.blur();
        landscape::paint(&mut self.backdrop, screen, lens, land, opacity);
        self.backdrop.bloom.pack(1.0);
        Frame { ridges: &self.ridges, ..self.backdrop.frame(stage, limits) }
    }

    fn is_settled(&self) -> bool {
        self.tipped == 0.0 || self.is_flat()
    }

    fn viewport(&self) -> Viewport {
        self.cells.viewport()
    }

    fn is_overhead(&self) -> bool {
        self.is_flat()
    }

    fn is_panorama(&self) -> bool {
        true
    }

    fn orbit(&mut self) -> Option<&mut Orbit> {
        if self.is_flat() { None } else { Some(&mut self.flight.orbit) }
    }

    fn is_held_until_cut(&self) -> bool {
        false
    }

    fn close_up_target(&self, stage: &Stage, course: Course) -> Option<Point> {
        let lattice = self.cells.viewport().lattice;
        let near = in_cells(self.flight.hunting_ground(), lattice);
        let cell = nearest_image([course.to.x as f64, course.to.y as f64], near, stage.torus);
        (self.tipped == 0.0 && self.flight.can_reach(on_plain(cell, lattice)))
            .then(|| Point::new(cell[0] as i64, cell[1] as i64))
    }

    fn cells(&self) -> Option<&FlatCanvas> {
        Some(&self.cells)
    }

    fn cells_mut(&mut self) -> Option<&mut FlatCanvas> {
        Some(&mut self.cells)
    }
}
