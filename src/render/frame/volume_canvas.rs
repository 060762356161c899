//! The light and warmth of each cell of a volume.

use super::easing::{Easer, Easing};
use super::sampler::{LIT, WARMING};
use super::scene3d::{Particle, Scene3dBuilder};
use crate::base::extent::Extent;
use crate::render::theme::colour::ease;
use crate::world::volume::VolumeSnapshot;

/// In cells. Neighbours just touch.
const RADIUS: f32 = 0.52;

pub struct VolumeCanvas {
    extent: Extent,
    goals: Vec<u8>,
    light: Vec<u8>,
    warmth: Vec<u8>,
    easer: Easer,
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
        };
        canvas.observe(world);
        canvas.light.iter_mut().zip(&canvas.goals).for_each(|(light, goal)| *light = goal & LIT);
        canvas
    }

    pub fn observe(&mut self, world: &VolumeSnapshot) {
        if world.volume.extent() == self.extent {
            self.goals.fill(0);
            world.volume.cells().for_each(|cell| self.goals[self.extent.index(cell)] = LIT);
            world.newborn().for_each(|cell| self.goals[self.extent.index(cell)] |= WARMING);
        }
    }

    pub fn ease(&mut self, easing: Easing) {
        self.easer.ease(easing, &self.goals, &mut self.light, &mut self.warmth);
    }

    /// From its middle to a corner, in cells.
    pub fn radius(&self) -> f32 {
        self.extent.0.iter().map(|&side| (side as f32 / 2.0).powi(2)).sum::<f32>().sqrt().max(6.0)
    }

    pub fn pose(&self, builder: &mut Scene3dBuilder) {
        let ([width, height, _], half) =
            (self.extent.0.map(|side| side as usize), self.extent.0.map(|side| side as f32 / 2.0));
        builder.add_cage(half);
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
