//! A view in three dimensions: of a volume, or of a flat world's tower of time.

use super::ViewInput;
use crate::base::geometry::Size;
use crate::render::camera::CameraMove;
use crate::render::frame::{Easing, FlashLimits, Orbit, Scene3d, Tower, VolumeCanvas};
use crate::render::theme::Palette;
use crate::world::Content;

/// Under the flash guard a volume is looked at no more often than this in a second, so that no
/// cell can flash more than three times.
const CALM_LOOKS: f32 = 4.0;

/// Up to this many generations a second, no tower flashes.
pub const CALM_TOWER_SPEED: f32 = 2.5;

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

impl View3d {
    /// `None` for a flat picture.
    pub fn new(input: ViewInput) -> Option<Self> {
        let model = match input.content {
            Content::Volume(volume) => Model::Volume(VolumeCanvas::new(volume)),
            Content::Flat { universe, focus } if input.look.tower => {
                Model::Tower(Tower::new(universe, focus))
            }
            Content::Flat { .. } | Content::Lenia(_) => return None,
        };
        let (orbit, scene) = Default::default();
        Some(Self {
            model,
            orbit,
            scene,
            drifted: input.drifted,
            risen: 1.0,
            is_stale: false,
            waited: 0.0,
        })
    }

    /// The share of its hot cells' pixels that flash. A tower's cells slide past them.
    pub fn restlessness(&self, speed: f32) -> f32 {
        match self.model {
            Model::Volume(_) => 0.0,
            Model::Tower(_) => ((speed - CALM_TOWER_SPEED) / 4.0).clamp(0.0, 1.2),
        }
    }

    pub fn move_camera(&mut self, movement: CameraMove, screen: Size) {
        self.orbit.look(movement, screen);
    }

    /// Takes in a generation.
    pub fn observe(&mut self, content: Content) {
        self.is_stale = true;
        if let (Model::Tower(tower), Content::Flat { universe, focus }) = (&mut self.model, content)
        {
            tower.observe(universe, focus);
            self.risen = 0.0;
        }
    }

    /// Takes in cells that did not come about by a step.
    pub fn refresh(&mut self, content: Content) {
        self.is_stale = true;
        if let (Model::Tower(tower), Content::Flat { universe, focus }) = (&mut self.model, content)
        {
            tower.amend(universe, focus);
        }
    }

    pub fn ease(&mut self, mut easing: Easing, input: ViewInput, palette: &Palette, guarded: bool) {
        self.drifted = input.drifted;
        self.waited += easing.seconds;
        match (&mut self.model, input.content) {
            (Model::Volume(canvas), Content::Volume(volume)) => {
                let is_calmed = guarded && easing.speed > CALM_LOOKS;
                if self.is_stale && (!is_calmed || self.waited >= 1.0 / CALM_LOOKS) {
                    canvas.observe(volume);
                    self.is_stale = false;
                    self.waited = 0.0;
                }
                easing.speed = if is_calmed { CALM_LOOKS } else { easing.speed };
                canvas.ease(easing, palette.trail_length);
            }
            (Model::Volume(_), _) => {}
            (Model::Tower(tower), _) => {
                tower.settle(if easing.generations > 0.0 { easing.seconds } else { 0.0 });
                // Once paused, the newest layer finishes rising.
                let finishing = (self.risen + easing.seconds * easing.speed).min(1.0);
                self.risen =
                    if easing.generations > 0.0 { input.due.max(0.0) as f32 } else { finishing };
            }
        }
    }

    pub fn pose(&mut self, screen: Size, palette: &Palette, limits: FlashLimits, presence: f32) {
        let framing = match &self.model {
            Model::Volume(canvas) => canvas.framing(),
            Model::Tower(tower) => tower.framing(),
        };
        let mut builder = self.scene.begin(
            screen,
            (self.orbit, self.drifted),
            framing,
            palette,
            limits,
            presence,
        );
        match &self.model {
            Model::Volume(canvas) => canvas.pose(&mut builder),
            Model::Tower(tower) => tower.pose(&mut builder, self.risen),
        }
        builder.finish();
    }
}
