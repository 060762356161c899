//! The light and warmth of each cell of a volume.

use super::easing::{Easer, Easing};
use super::sampler::{LIT, WARMING};
use super::scene3d::{Framing, Particle, Scene3dBuilder};
use crate::base::extent::Extent;
use crate::render::theme::colour::{ease, mix};
use crate::world::volume::VolumeSnapshot;

/// In cells. Neighbours just touch.
const RADIUS: f32 = 0.52;
/// The seconds that the view takes to draw back from cells that spread, and to come closer.
const DRAWING_BACK: f32 = 0.5;
const COMING_CLOSER: f32 = 25.0;
/// It comes no closer than to see this share of the way to a corner, or less of it for a globe.
const CLOSEST: f32 = 0.75;
const CLOSEST_TO_GLOBE: f32 = 0.5;
/// A ball of cells that is denser than these is a crowd, and a globe.
const CROWD: f32 = 0.015;
const SOLID: f32 = 0.12;

/// With more of its cells born in each generation than this, a globe shines by itself.
const BOILING: f32 = 0.42;

/// What the cells come to as a whole.
#[derive(Clone, Copy, Default)]
struct Body {
    /// How far the farthest is from the middle, in cells.
    reach: f32,
    /// The share of the ball within that which is alive, and the share of those that were just born.
    density: f32,
    turnover: f32,
}

pub struct VolumeCanvas {
    extent: Extent,
    goals: Vec<u8>,
    light: Vec<u8>,
    warmth: Vec<u8>,
    easer: Easer,
    /// As it is, and as the view has followed it.
    body: Body,
    followed: Body,
}

impl VolumeCanvas {
    /// With every cell settled.
    pub fn new(world: &VolumeSnapshot) -> Self {
        let (extent, plane) = (world.volume.extent(), || vec![0; world.volume.extent().cells()]);
        let mut canvas = Self {
            extent,
            goals: plane(),
            light: plane(),
            warmth: plane(),
            easer: Easer::default(),
            body: Body::default(),
            followed: Body::default(),
        };
        canvas.observe(world);
        canvas.followed = canvas.body;
        for (light, goal) in canvas.light.iter_mut().zip(&canvas.goals) {
            *light = goal & LIT;
        }
        canvas
    }

    pub fn observe(&mut self, world: &VolumeSnapshot) {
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
        // A few loose cells that cross the edges are not worth drawing back for.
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

    pub fn ease(&mut self, easing: Easing, trail_length: f32) {
        self.easer.ease(easing, trail_length, &self.goals, &mut self.light, &mut self.warmth);
        // The view keeps still while the cells do.
        let seconds = if easing.generations > 0.0 { easing.seconds } else { 0.0 };
        let follow = |from: f32, to: f32, time: f32| mix(to, from, (-seconds / time).exp());
        let Body { reach, density, turnover } = self.followed;
        let goal = self.body;
        self.followed = Body {
            reach: follow(
                reach,
                goal.reach,
                if goal.reach > reach { DRAWING_BACK } else { COMING_CLOSER },
            ),
            density: follow(density, goal.density, 2.0),
            turnover: follow(turnover, goal.turnover, 2.0),
        };
    }

    fn half(&self) -> [f32; 3] {
        self.extent.0.map(|side| side as f32 / 2.0)
    }

    /// From its middle to a corner, in cells.
    fn corner(&self) -> f32 {
        self.half().iter().map(|it| it * it).sum::<f32>().sqrt()
    }

    pub fn framing(&self) -> Framing {
        let Body { reach, density, turnover } = self.followed;
        Framing {
            radius: reach,
            // A ball looks a little larger than it is.
            reach: [1.05 * reach; 2],
            pitch: 0.4,
            solidity: ease((density - SOLID) / 0.05),
            radiance: ease((turnover - BOILING) / 0.18),
        }
    }

    pub fn pose(&self, builder: &mut Scene3dBuilder) {
        let [width, height, _] = self.extent.0.map(|side| side as usize);
        let half = self.half();
        // From close up the cage would be cut off.
        builder.add_cage(half, ease((self.followed.reach / self.corner() - 0.58) / 0.17));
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
                // A theme's families lie in layers.
                shade: (cell[1] * 255 / height) as u8,
                opacity: (2.0 * grown).min(1.0),
            });
        }
    }
}
