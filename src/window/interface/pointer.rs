//! What the mouse and the fingers do to the board. Places are in the window's pixels.

use macroquad::math::{Vec2, vec2};

use crate::camera::Look;
use crate::editor::{Edit, Tool};
use crate::geometry::Point;
use crate::saver::Saver;

/// What the left button, or one finger, does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

#[derive(Default)]
pub struct Pointer {
    pub hand: Hand,
    /// Where it was last seen.
    pub place: Option<Vec2>,
    /// What is being done, and on which pane that began.
    dragging: Option<(Hand, usize)>,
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
    saver.lens(pane).cell_at(on_pane(saver, pane, place))
}

pub fn zoom(saver: &mut Saver, factor: f64, about: Vec2) {
    let pane = pane_at(saver, about);
    saver.look(pane, Look::Zoom(factor, on_pane(saver, pane, about)));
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

    pub fn press(&mut self, saver: &mut Saver, hand: Hand, place: Vec2) -> Result<(), String> {
        let (pane, hand) = (pane_at(saver, place), if saver.is_deep() { Hand::Pan } else { hand });
        (self.place, self.dragging) = (Some(place), Some((hand, pane)));
        let tool = match hand {
            Hand::Draw => Tool::Draw,
            Hand::Erase => Tool::Erase,
            Hand::Select => Tool::Select,
            Hand::Pan => return Ok(()),
        };
        saver.edit(Edit::Press(tool, cell_at(saver, pane, place)))
    }

    pub fn move_to(&mut self, saver: &mut Saver, place: Vec2) -> Result<(), String> {
        let before = self.place.replace(place).unwrap_or(place);
        match self.dragging.filter(|it| it.1 < saver.panes().len()) {
            Some((Hand::Pan, pane)) => {
                saver.look(pane, Look::Pan((place - before).as_dvec2().into()))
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
