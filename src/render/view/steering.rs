//! Tracks whether the camera is automatic or under the user's control, and moves it accordingly.

use super::{Stage, ViewInput};
use crate::base::geometry::Rect;
use crate::render::camera::{Camera, CameraMove, Subject};
use crate::world::Content;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The camera is automatic: it drifts, or follows the area that the world asks to show.
    Free,
    /// The camera stands still, because the user is drawing.
    Held,
    /// The camera stays where the user has zoomed and panned it.
    Chosen,
    /// The camera keeps `area`, the cells' bounds, in view above the bottom `covered` pixels.
    Fitted { area: Rect, covered: f64 },
}

impl Stage {
    /// Whether the user has zoomed, panned or fitted the view.
    pub fn is_chosen(&self) -> bool {
        matches!(self.steering, Steering::Chosen | Steering::Fitted { .. })
    }

    pub fn move_camera(&mut self, movement: CameraMove, content: Content, subject: Subject) {
        let area = content.extent();
        let lattice = self.camera.lattice;
        let ideal = Camera::ideal(subject, lattice, self.screen, 0.0);
        self.steering = Steering::Chosen;
        match (movement, subject) {
            (CameraMove::Zoom(factor, pixel), subject) => {
                let farthest = match subject {
                    // A torus is drawn repeating only while a cell is at least one pixel wide.
                    Subject::Board { wraps: true, .. } => 1.0,
                    Subject::Cover { .. } => ideal.scale / 2.0,
                    _ => (Camera::fitting(area, lattice, self.screen, 0.0).scale / 4.0).min(0.25),
                };
                self.camera.zoom(factor, pixel, self.screen, farthest);
            }
            (CameraMove::Pan(pixels), _) => self.camera.pan(pixels),
            (CameraMove::Fit(_), Subject::Board { size, spread, .. }) if size == spread => {
                self.camera = ideal
            }
            (CameraMove::Fit(_), Subject::Cover { .. }) => self.camera = ideal,
            (CameraMove::Fit(covered), _) => {
                self.camera = Camera::fitting(area, lattice, self.screen, covered);
                self.steering = Steering::Fitted { area, covered };
            }
        }
    }

    /// Updates the fitted area after a step, since the cells may have moved.
    pub fn refit(&mut self, content: Content) {
        if let Steering::Fitted { area, .. } = &mut self.steering {
            let extent = content.extent();
            *area = if extent.is_empty() { *area } else { extent };
        }
    }

    /// Moves the camera for one frame. Gradual movements advance only while the world is `running`.
    pub fn steer(&mut self, input: ViewInput, subject: Subject, seconds: f64, running: bool) {
        let ideal = Camera::ideal(subject, input.lattice(), self.screen, input.drifted);
        // The camera moves faster at higher speeds, to keep up with spaceships.
        let glide = if running { seconds * (input.flat_speed / 15.0).max(0.3) } else { 0.0 };
        match (self.steering, subject) {
            // Apply the zoom-out limit again, since the screen may have grown.
            (Steering::Held | Steering::Chosen, Subject::Cover { .. }) => {
                self.camera.scale = self.camera.scale.max(ideal.scale / 2.0)
            }
            (Steering::Held | Steering::Chosen, _) => {}
            (Steering::Fitted { area, covered }, _) => {
                let goal = Camera::fitting(area, input.lattice(), self.screen, covered);
                self.camera.approach(goal, 3.0 * glide)
            }
            (Steering::Free, Subject::Area(_)) => self.camera.approach(ideal, glide),
            (Steering::Free, _) => self.camera = ideal,
        }
    }
}
