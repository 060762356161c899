//! Shows a 3D world as lit balls. A dense mass of cells is shaded as one solid *globe*.

use super::orbit::Orbit;
use super::scene3d::{Framing, Particle, Scene3d};
use super::{AnyCanvas, Stage, ViewInput};
use crate::base::extent::Extent;
use crate::render::frame::{Easer, Easing, FlashLimits, Frame, LIT, WARMING};
use crate::render::theme::Palette;
use crate::render::theme::colour::{ease, mix};
use crate::world::Content;
use crate::world::volume::VolumeSnapshot;

/// The most updates a second while flashing is limited. A cell then flashes at most twice a second.
const CALM_UPDATES: f32 = 4.0;
/// The radius of a ball, in cells. Neighbouring balls just touch.
const RADIUS: f32 = 0.52;
/// The time constants, in seconds, for zooming out when the cells spread and for zooming back in.
const DRAWING_BACK: f32 = 0.5;
const COMING_CLOSER: f32 = 25.0;
/// The least radius in view, as a share of the volume's half diagonal: normally, and for a globe.
const CLOSEST: f32 = 0.75;
const CLOSEST_TO_GLOBE: f32 = 0.5;
/// The densities above which the camera zooms out to fit every cell, and they form a globe.
const CROWD: f32 = 0.015;
const SOLID: f32 = 0.12;
/// The share of live cells that are newborn, above which a globe glows instead of being lit.
const BOILING: f32 = 0.42;

/// Measurements of all the cells together.
#[derive(Clone, Copy, Default)]
struct Body {
    /// The radius to keep in view, in cells.
    reach: f32,
    /// The share of the enclosing ball that is alive, and the share of live cells that were just
    /// born.
    density: f32,
    turnover: f32,
}

pub struct VolumeCanvas {
    extent: Extent,
    goals: Vec<u8>,
    light: Vec<u8>,
    warmth: Vec<u8>,
    easer: Easer,
    /// The current measurements, and the smoothed ones that the view uses.
    body: Body,
    followed: Body,
    /// Whether the volume has changed since `goals`, the cells' target brightnesses, were set.
    is_stale: bool,
    seconds_since_update: f32,
    scene: Scene3d,
}

impl VolumeCanvas {
    /// A canvas in which every live cell is already fully lit.
    pub fn new(world: &VolumeSnapshot, drifted: f64) -> Self {
        let extent = world.volume.extent();
        let plane = || vec![0; extent.cells()];
        let mut canvas = Self {
            extent,
            goals: plane(),
            light: plane(),
            warmth: plane(),
            easer: Easer::default(),
            body: Body::default(),
            followed: Body::default(),
            is_stale: false,
            seconds_since_update: 0.0,
            scene: Scene3d::new(drifted),
        };
        canvas.take_in(world);
        canvas.followed = canvas.body;
        for (light, goal) in canvas.light.iter_mut().zip(&canvas.goals) {
            *light = goal & LIT;
        }
        canvas
    }

    fn take_in(&mut self, world: &VolumeSnapshot) {
        if world.volume.extent() != self.extent {
            return;
        }
        let half = self.half();
        let mut farthest = 0.0f32;
        self.goals.fill(0);
        for cell in world.volume.cells() {
            self.goals[self.extent.index(cell)] = LIT;
            farthest = farthest
                .max((0..3).map(|axis| (cell[axis] as f32 + 0.5 - half[axis]).powi(2)).sum());
        }
        for cell in world.newborn() {
            self.goals[self.extent.index(cell)] |= WARMING;
        }
        let reach = (farthest.sqrt() + 1.0).max(CLOSEST_TO_GLOBE * self.corner()).max(4.5);
        let population = world.volume.population() as f32;
        let density = population / (4.19 * reach.powi(3));
        // Sparse cells get a fixed framing: a few strays near the edges are not worth a zoom.
        let usual = (CLOSEST * self.corner()).max(4.5);
        let reach = if density > SOLID {
            reach
        } else if density > CROWD {
            reach.max(usual)
        } else {
            usual
        };
        self.body = Body { reach, density, turnover: world.births() as f32 / population.max(1.0) };
    }

    fn half(&self) -> [f32; 3] {
        self.extent.0.map(|side| side as f32 / 2.0)
    }

    /// The distance from the middle of the volume to a corner, in cells.
    fn corner(&self) -> f32 {
        self.half().iter().map(|it| it * it).sum::<f32>().sqrt()
    }
}

impl AnyCanvas for VolumeCanvas {
    fn suits(&self, input: ViewInput) -> bool {
        matches!(input.content, Content::Volume(_))
    }

    fn refresh(&mut self, _: Content, _: &Palette) {
        self.is_stale = true;
    }

    fn observe(&mut self, _: Content, _: &Palette, _: u32) {
        self.is_stale = true;
    }

    /// Returns 0, since limiting the rate of updates already prevents flashing.
    fn ease(
        &mut self,
        stage: &mut Stage,
        mut easing: Easing,
        input: ViewInput,
        guarded: bool,
    ) -> f32 {
        self.scene.advance(stage, input.drifted);
        self.seconds_since_update += easing.seconds;
        let Content::Volume(volume) = input.content else { return 0.0 };
        let is_calmed = guarded && easing.speed > CALM_UPDATES;
        if self.is_stale && (!is_calmed || self.seconds_since_update >= 1.0 / CALM_UPDATES) {
            self.take_in(volume);
            self.is_stale = false;
            self.seconds_since_update = 0.0;
        }
        easing.speed = if is_calmed { CALM_UPDATES } else { easing.speed };
        let trail_length = stage.fader.palette.trail_length;
        self.easer.ease(easing, trail_length, &self.goals, &mut self.light, &mut self.warmth);
        // The framing does not change while the world is paused.
        let seconds = if easing.generations > 0.0 { easing.seconds } else { 0.0 };
        let follow = |from: f32, to: f32, time: f32| mix(to, from, (-seconds / time).exp());
        let Body { reach, density, turnover } = self.followed;
        let goal = self.body;
        let zooming = if goal.reach > reach { DRAWING_BACK } else { COMING_CLOSER };
        self.followed = Body {
            reach: follow(reach, goal.reach, zooming),
            density: follow(density, goal.density, 2.0),
            turnover: follow(turnover, goal.turnover, 2.0),
        };
        0.0
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        let Body { reach, density, turnover } = self.followed;
        let framing = Framing {
            radius: reach,
            // Perspective makes a sphere look a little larger than its radius.
            reach: [1.05 * reach; 2],
            pitch: 0.4,
            solidity: ease((density - SOLID) / 0.05),
            radiance: ease((turnover - BOILING) / 0.18),
        };
        let [width, height, _] = self.extent.0.map(|side| side as usize);
        let half = self.half();
        // The cage, the dotted edges of the volume, fades out close up, where it would be cut off.
        let cage_opacity = ease((reach / self.corner() - 0.58) / 0.17);
        stage.show_stars(limits.brightness);
        let mut builder = self.scene.begin(stage, framing, limits);
        builder.add_cage(half, cage_opacity);
        for (index, &light) in self.light.iter().enumerate().filter(|it| *it.1 > 0) {
            let cell = [index % width, index / width % height, index / width / height];
            let is_inside =
                (0..3).all(|axis| (1..self.extent.0[axis] as usize - 1).contains(&cell[axis]));
            let is_covered =
                |step: usize| self.light[index - step] == LIT && self.light[index + step] == LIT;
            if is_inside && [1, width, width * height].into_iter().all(is_covered) {
                continue;
            }
            let grown = ease(f32::from(light) / f32::from(LIT));
            builder.add(Particle {
                place: [0, 1, 2].map(|axis| cell[axis] as f32 + 0.5 - half[axis]),
                radius: RADIUS * (0.25 + 0.75 * grown),
                warmth: self.warmth[index],
                // The shade picks a colour of the theme, so colours form horizontal layers.
                shade: (cell[1] * 255 / height) as u8,
                opacity: (2.0 * grown).min(1.0),
            });
        }
        builder.finish()
    }

    fn is_overhead(&self) -> bool {
        false
    }

    fn orbit(&mut self) -> Option<&mut Orbit> {
        Some(&mut self.scene.orbit)
    }
}
