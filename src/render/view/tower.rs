//! The recent generations of a flat world, stacked into a tower of time. The newest is on top.

use std::collections::VecDeque;

use super::orbit::Orbit;
use super::scene3d::{Framing, Particle, Scene3d};
use super::{AnyCanvas, Perspective, Stage, ViewInput};
use crate::automata::engine::{Bits, Universe};
use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::{Easing, FlashLimits, Frame};
use crate::render::theme::Palette;
use crate::render::theme::colour::{ease, mix};
use crate::world::{Content, newborn};

/// The highest speed, in generations a second, at which a tower does not count as flashing.
pub const CALM_TOWER_SPEED: f32 = 2.5;
/// The largest area of cells that is shown.
const FOOTPRINT: Size = Size::new(132, 132);
const PITCH: f32 = 0.25;
const LAYERS: usize = 48;
/// The most cells in a tower. A crowded tower is made lower to stay within this.
const MOST_CELLS: f32 = 27_000.0;
/// The seconds that the tower takes to move most of the way to a new place or height.
const SETTLING_SECONDS: f32 = 1.5;

#[derive(Default)]
struct Layer {
    generation: u64,
    corner: Point,
    bits: Bits,
    /// The live cells, each with whether it was dead two generations earlier.
    cells: Vec<(Point, bool)>,
}

#[derive(Default)]
pub struct Tower {
    /// The newest layer is first.
    layers: VecDeque<Layer>,
    area: Rect,
    /// The position of the tower's axis, its radius and its height. All are in cells, and ease
    /// towards their targets.
    axis: [f64; 2],
    reach: f32,
    height: f32,
    /// How far the newest layer has risen, from 0 to 1.
    risen: f32,
    scene: Scene3d,
}

impl Tower {
    /// The tower shows the cells in `focus`, or else the middle of the board.
    pub fn new(universe: &Universe, focus: Option<Rect>, drifted: f64) -> Self {
        let mut tower = Self { risen: 1.0, scene: Scene3d::new(drifted), ..Self::default() };
        tower.add_layer(universe, focus);
        tower.settle(f32::INFINITY);
        tower
    }

    fn add_layer(&mut self, universe: &Universe, focus: Option<Rect>) {
        let focus = focus.unwrap_or_else(|| universe.extent());
        let area = focus.intersection(Rect::around(focus.centre(), FOOTPRINT));
        let mut layer = if self.layers.len() > LAYERS { self.layers.pop_back() } else { None }
            .unwrap_or_default();
        if layer.bits.size() != area.size() {
            layer.bits = Bits::new(area.size());
        }
        layer.generation = universe.generation();
        layer.corner = area.corner();
        self.area = area;
        universe.copy_to(0, area.corner(), &mut layer.bits);
        let is_new = |cell: Point| {
            let two_before = self.layers.get(1).map(|it| u64::from(it.bits.get(cell - it.corner)));
            two_before.is_some() && newborn(1, two_before) == 1
        };
        let alive = area.points().filter(|&cell| layer.bits.get(cell - area.corner()));
        layer.cells.clear();
        layer.cells.extend(alive.map(|cell| (cell, is_new(cell))));
        // Cells of one colour are quicker to draw in a run.
        layer.cells.sort_unstable_by_key(|it| it.1);
        self.layers.push_front(layer);
    }

    fn settle(&mut self, seconds: f32) {
        let share = 1.0 - (-seconds / SETTLING_SECONDS).exp();
        let Rect { left, top, right, bottom } = self.area;
        for (axis, middle) in self.axis.iter_mut().zip([left + right, top + bottom]) {
            *axis += (middle as f64 / 2.0 - *axis) * f64::from(share);
        }
        let reach = (self.area.width().max(self.area.height()) as f32 / 2.0).max(14.0);
        let affordable = MOST_CELLS / self.layers[0].cells.len().max(1) as f32;
        self.reach = mix(self.reach, reach, share);
        self.height = mix(self.height, affordable.min(LAYERS as f32).min(2.0 * reach), share);
    }
}

impl AnyCanvas for Tower {
    fn suits(&self, input: ViewInput) -> bool {
        input.flat_view() == Some(Perspective::Tower)
    }

    /// Rebuilds the top layer, and drops the layers of later generations after a step back.
    fn refresh(&mut self, content: Content, _: &Palette) {
        if let Some(universe) = content.universe() {
            self.layers.retain(|layer| layer.generation < universe.generation());
            self.add_layer(universe, content.focus());
        }
    }

    fn observe(&mut self, content: Content, _: &Palette, _: u32) {
        if let Some(universe) = content.universe() {
            self.add_layer(universe, content.focus());
            self.risen = 0.0;
        }
    }

    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, _: bool) -> f32 {
        self.scene.advance(stage, input.drifted);
        if easing.generations > 0.0 {
            self.settle(easing.seconds);
            self.risen = input.due.max(0.0) as f32;
        } else {
            // While paused, the newest layer finishes rising.
            self.risen = (self.risen + easing.seconds * easing.speed).min(1.0);
        }
        // Return the share that flashes: it grows with the speed at which cells slide past pixels.
        ((easing.speed - CALM_TOWER_SPEED) / 4.0).clamp(0.0, 1.2)
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        // A board larger than the footprint is cropped to a circle.
        let is_cut = self.area.size() == FOOTPRINT;
        let (sin, cos) = PITCH.sin_cos();
        // An uncropped board is rectangular, so leave room for its corners.
        let across = self.reach * if is_cut { 0.98 } else { 1.3 };
        let framing = Framing {
            radius: 1.12 * self.reach.hypot(self.height / 2.0),
            reach: [across, 1.25 * (self.height / 2.0 * cos + across * sin)],
            pitch: PITCH,
            solidity: 0.0,
            radiance: 0.0,
        };
        stage.show_stars(limits.brightness);
        let mut builder = self.scene.begin(stage, framing, limits);
        for (number, layer) in self.layers.iter().enumerate().take(self.height.ceil() as usize) {
            let age = number as f32 + self.risen;
            let old = age / self.height;
            let grown = ease(age);
            let settled = ease(age / 4.0);
            for &(cell, is_new) in &layer.cells {
                let [x, z] = [0, 1]
                    .map(|axis| ([cell.x, cell.y][axis] as f64 + 0.5 - self.axis[axis]) as f32);
                let within =
                    if is_cut { ease((self.reach - (x * x + z * z).sqrt()) / 7.0) } else { 1.0 };
                let opacity = within
                    * grown
                    * ease((1.0 - old) * 2.2)
                    * if is_new { 1.0 } else { mix(1.0, 0.3, settled) };
                if opacity > 0.035 {
                    builder.add(Particle {
                        place: [x, self.height / 2.0 - age, z],
                        radius: if is_new { mix(0.62, 0.4, old) } else { mix(0.55, 0.3, settled) },
                        warmth: if is_new { mix(255.0, 190.0, old.sqrt()) as u8 } else { 0 },
                        shade: 255,
                        opacity,
                    });
                }
            }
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
