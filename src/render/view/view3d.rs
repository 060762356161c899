//! A view in three dimensions: of a volume, or of a flat world's tower of time.

use super::Shot;
use crate::base::geometry::{Rect, Size};
use crate::render::camera::CameraMove;
use crate::render::frame::{Easing, FlashLimits, Orbit, Scene3d, Tower, VolumeCanvas};
use crate::render::theme::Palette;
use crate::world::flat::FlatWorld;

/// Under the flash guard a volume is looked at no more often than this in a second, so that no
/// cell can flash more than three times.
const CALM_LOOKS: f32 = 4.0;

enum Model {
    Volume(VolumeCanvas),
    Tower(Tower),
}

pub struct View3d {
    model: Model,
    orbit: Orbit,
    pub scene: Scene3d,
    drifted: f64,
    risen: f32,
    /// Whether the volume has changed since it was last looked at, and the seconds since then.
    is_stale: bool,
    waited: f32,
}

fn focus(world: &FlatWorld) -> Rect {
    world.focus().unwrap_or_else(|| world.universe().extent())
}

impl View3d {
    /// `None` for a flat shot.
    pub fn new(world: &FlatWorld, shot: Shot) -> Option<Self> {
        let model = match shot.volume {
            Some(volume) => Model::Volume(VolumeCanvas::new(volume)),
            None if shot.tower => Model::Tower(Tower::new(world.universe(), focus(world))),
            None => return None,
        };
        let (orbit, scene) = Default::default();
        Some(Self {
            model,
            orbit,
            scene,
            drifted: shot.drifted,
            risen: 1.0,
            is_stale: false,
            waited: 0.0,
        })
    }

    /// The share of its hot cells' pixels that flash. A tower's cells slide past them.
    pub fn restlessness(&self, speed: f32) -> f32 {
        match self.model {
            Model::Volume(_) => 0.0,
            Model::Tower(_) => ((speed - 2.5) / 4.0).clamp(0.0, 1.2),
        }
    }

    pub fn look(&mut self, look: CameraMove, screen: Size) {
        self.orbit.look(look, screen);
    }

    /// Takes in a generation.
    pub fn observe(&mut self, world: &FlatWorld) {
        match &mut self.model {
            Model::Volume(_) => self.is_stale = true,
            Model::Tower(tower) => {
                tower.observe(world.universe(), focus(world));
                self.risen = 0.0;
            }
        }
    }

    /// Takes in cells that did not come about by a step.
    pub fn refresh(&mut self, world: &FlatWorld) {
        match &mut self.model {
            Model::Volume(_) => self.is_stale = true,
            Model::Tower(tower) => tower.amend(world.universe(), focus(world)),
        }
    }

    pub fn ease(&mut self, mut easing: Easing, shot: Shot, guarded: bool) {
        (self.drifted, self.waited) = (shot.drifted, self.waited + easing.seconds);
        match (&mut self.model, shot.volume) {
            (Model::Volume(canvas), Some(volume)) => {
                let is_calmed = guarded && easing.speed > CALM_LOOKS;
                if self.is_stale && (!is_calmed || self.waited >= 1.0 / CALM_LOOKS) {
                    canvas.observe(volume);
                    (self.is_stale, self.waited) = (false, 0.0);
                }
                easing.speed = if is_calmed { CALM_LOOKS } else { easing.speed };
                canvas.ease(easing);
            }
            (Model::Volume(_), None) => {}
            (Model::Tower(tower), _) => {
                tower.settle(if easing.generations > 0.0 { easing.seconds } else { 0.0 });
                // Once paused, the newest layer finishes rising.
                let finishing = (self.risen + easing.seconds * easing.speed).min(1.0);
                self.risen =
                    if easing.generations > 0.0 { shot.due.max(0.0) as f32 } else { finishing };
            }
        }
    }

    pub fn pose(&mut self, screen: Size, palette: &Palette, limits: FlashLimits, presence: f32) {
        let radius = match &self.model {
            Model::Volume(canvas) => canvas.radius(),
            Model::Tower(tower) => tower.radius(),
        };
        let mut builder =
            self.scene.begin(screen, (self.orbit, self.drifted), radius, palette, limits, presence);
        match &self.model {
            Model::Volume(canvas) => canvas.pose(&mut builder),
            Model::Tower(tower) => tower.pose(&mut builder, self.risen),
        }
        builder.finish();
    }
}
