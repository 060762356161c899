//! Shows a volume as lit balls.

use super::ViewInput;
use super::view3d::Model;
use crate::render::frame::{Easing, Framing, Scene3dBuilder, VolumeCanvas};
use crate::render::theme::Palette;
use crate::world::Content;
use crate::world::volume::VolumeSnapshot;

/// The most times a second that the picture takes in new cells under the flash guard. At this rate
/// no cell can flash more than three times a second.
const CALM_UPDATES: f32 = 4.0;

pub struct VolumeModel {
    canvas: VolumeCanvas,
    /// Whether the volume has changed since the canvas was last updated.
    is_stale: bool,
    seconds_since_update: f32,
}

impl VolumeModel {
    pub fn new(volume: &VolumeSnapshot) -> Self {
        Self { canvas: VolumeCanvas::new(volume), is_stale: false, seconds_since_update: 0.0 }
    }
}

impl Model for VolumeModel {
    fn suits(input: ViewInput) -> bool {
        matches!(input.content, Content::Volume(_))
    }

    fn refresh(&mut self, _: Content) {
        self.is_stale = true;
    }

    fn observe(&mut self, _: Content) {
        self.is_stale = true;
    }

    fn ease(&mut self, easing: Easing, input: ViewInput, palette: &Palette, guarded: bool) -> f32 {
        self.seconds_since_update += easing.seconds;
        if let Content::Volume(volume) = input.content {
            let is_calmed = guarded && easing.speed > CALM_UPDATES;
            if self.is_stale && (!is_calmed || self.seconds_since_update >= 1.0 / CALM_UPDATES) {
                self.canvas.observe(volume);
                self.is_stale = false;
                self.seconds_since_update = 0.0;
            }
            let speed = if is_calmed { CALM_UPDATES } else { easing.speed };
            self.canvas.ease(Easing { speed, ..easing }, palette.trail_length);
        }
        // Limiting the rate of updates already prevents flashing.
        0.0
    }

    fn framing(&self) -> Framing {
        self.canvas.framing()
    }

    fn pose(&self, builder: &mut Scene3dBuilder) {
        self.canvas.pose(builder);
    }
}
