//! The part of a 3D camera that the user controls.

use std::f32::consts::TAU;

use crate::base::geometry::Size;
use crate::render::camera::CameraMove;

/// The rotation and zoom that the user has added to the camera's automatic path.
#[derive(Clone, Copy, Default)]
pub struct Orbit {
    pub yaw: f32,
    pub pitch: f32,
    /// The base-2 logarithm of the magnification.
    pub zoom: f32,
}

impl Orbit {
    pub fn apply(&mut self, movement: CameraMove, screen: Size) {
        let angle = |pixels: f64| pixels as f32 * 3.0 / screen.width.min(screen.height) as f32;
        match movement {
            CameraMove::Zoom(factor, _) => {
                self.zoom = (self.zoom + factor.log2() as f32).clamp(-1.0, 2.5)
            }
            CameraMove::Pan([x, y]) => {
                self.yaw = (self.yaw + angle(x)) % TAU;
                self.pitch = (self.pitch + angle(y)).clamp(-1.8, 1.1);
            }
            CameraMove::Fit(_) => *self = Self::default(),
        }
    }
}
