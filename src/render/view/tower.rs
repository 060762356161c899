//! Shows a flat world as a tower of its recent generations.

use super::ViewInput;
use super::view3d::Model;
use crate::automata::engine::Universe;
use crate::base::geometry::Rect;
use crate::render::frame::{Easing, Framing, Scene3dBuilder, Tower};
use crate::render::theme::Palette;
use crate::world::Content;

/// Up to this many generations a second, no tower flashes.
pub const CALM_TOWER_SPEED: f32 = 2.5;

pub struct TowerModel {
    tower: Tower,
    /// How far the newest layer has risen, from 0 to 1.
    risen: f32,
}

impl TowerModel {
    pub fn new(universe: &Universe, focus: Option<Rect>) -> Self {
        Self { tower: Tower::new(universe, focus), risen: 1.0 }
    }
}

impl Model for TowerModel {
    fn suits(input: ViewInput) -> bool {
        input.content.universe().is_some() && input.look.tower
    }

    fn refresh(&mut self, content: Content) {
        if let Some(universe) = content.universe() {
            self.tower.amend(universe, content.focus());
        }
    }

    fn observe(&mut self, content: Content) {
        if let Some(universe) = content.universe() {
            self.tower.observe(universe, content.focus());
            self.risen = 0.0;
        }
    }

    fn ease(&mut self, easing: Easing, input: ViewInput, _: &Palette, _: bool) -> f32 {
        if easing.generations > 0.0 {
            self.tower.settle(easing.seconds);
            self.risen = input.due.max(0.0) as f32;
        } else {
            // While paused, the newest layer finishes rising.
            self.risen = (self.risen + easing.seconds * easing.speed).min(1.0);
        }
        // Pixels flash as cells slide past them, and more so the faster the cells move.
        ((easing.speed - CALM_TOWER_SPEED) / 4.0).clamp(0.0, 1.2)
    }

    fn framing(&self) -> Framing {
        self.tower.framing()
    }

    fn pose(&self, builder: &mut Scene3dBuilder) {
        self.tower.pose(builder, self.risen);
    }
}
