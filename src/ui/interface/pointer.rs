//! What the mouse and the fingers do to the board. Places are in the window's pixels.

use macroquad::math::{Vec2, vec2};

use crate::app::editor::{Edit, Tool};
use crate::app::saver::Saver;
use crate::base::geometry::Point;
use crate::render::camera::CameraMove;

/// What the left button, or one finger, does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerTool {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

#[derive(Default)]
pub struct Pointer {
    pub tool: PointerTool,
    /// Where it was last seen.
    pub place: Option<Vec2>,
    /// What is being done, and on which pane that began.
    dragging: Option<(PointerTool, usize)>,
}

/// The pane under a place, or else the main one.
fn pane_at(saver: &Saver, place: Vec2) -> usize {
    let pixel = Point::new(place.x as i64, place.y as i64);
    saver.panes().iter().position(|pane| pane.area().contains(pixel)).unwrap_or(0)
}

/// The middle of the pixel, from the pane's corner.
fn on_pane(saver: &Saver, pane: usize, place: Vec2) -> [f64; 2] {
    let corner = saver.panes()[pane].corner;
    (place + 0.5 - vec2(corner.x as f32, corner.y as f32)).as_dvec2().into()
}

fn cell_at(saver: &Saver, pane: usize, place: Vec2) -> Point {
    saver.projection(pane).cell_at(on_pane(saver, pane, place))
}

pub fn zoom(saver: &mut Saver, factor: f64, about: Vec2) {
    let pane = pane_at(saver, about);
    saver.look(pane, CameraMove::Zoom(factor, on_pane(saver, pane, about)));
}

/// Two fingers' middle has gone from one place to the other, and their distance changed.
pub fn pinch(saver: &mut Saver, from: Vec2, to: Vec2, factor: f64) {
    saver.look(pane_at(saver, to), CameraMove::Pan((to - from).as_dvec2().into()));
    zoom(saver, factor, to);
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    /// The pane and the cell that it is over.
    pub fn pointed(&self, saver: &Saver) -> Option<(usize, Point)> {
        let (place, pane) = (self.place?, pane_at(saver, self.place?));
        Some((pane, cell_at(saver, pane, place)))
    }

    pub fn press(
        &mut self,
        saver: &mut Saver,
        selected: PointerTool,
        place: Vec2,
    ) -> Result<(), String> {
        let (pane, selected) =
            (pane_at(saver, place), if saver.is_3d() { PointerTool::Pan } else { selected });
        (self.place, self.dragging) = (Some(place), Some((selected, pane)));
        let tool = match selected {
            PointerTool::Draw => Tool::Draw,
            PointerTool::Erase => Tool::Erase,
            PointerTool::Select => Tool::Select,
            PointerTool::Pan => return Ok(()),
        };
        saver.edit(Edit::Press(tool, cell_at(saver, pane, place)))
    }

    pub fn move_to(&mut self, saver: &mut Saver, place: Vec2) -> Result<(), String> {
        let before = self.place.replace(place).unwrap_or(place);
        match self.dragging.filter(|it| it.1 < saver.panes().len()) {
            Some((PointerTool::Pan, pane)) => {
                saver.look(pane, CameraMove::Pan((place - before).as_dvec2().into()))
            }
            Some((_, pane)) => saver.edit(Edit::Drag(cell_at(saver, pane, place)))?,
            None => {}
        }
        Ok(())
    }

    pub fn release(&mut self, saver: &mut Saver) -> Result<(), String> {
        self.dragging.take().map_or(Ok(()), |_| saver.edit(Edit::Release))
    }
}
