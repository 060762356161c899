//! What a view keeps of its world, for each way of showing one.

use super::ViewInput;
use super::view3d::View3d;
use crate::render::frame::{Canvas, LeniaCanvas, Viewport};
use crate::render::theme::Palette;
use crate::world::Content;

pub enum AnyCanvas {
    Cells(Box<Canvas>),
    Lenia(Box<LeniaCanvas>),
    ThreeD(Box<View3d>),
}

impl AnyCanvas {
    pub fn new(input: ViewInput) -> Self {
        match (View3d::new(input), input.content) {
            (Some(view3d), _) => Self::ThreeD(view3d.into()),
            (None, Content::Lenia(_)) => Self::Lenia(Box::default()),
            (None, _) => Self::Cells(Box::default()),
        }
    }

    /// Forgets its world, and takes up another.
    pub fn cut_to(&mut self, input: ViewInput) {
        match (self.suits(input), &mut *self) {
            (true, Self::Cells(canvas)) => canvas.wipe(),
            _ => *self = Self::new(input),
        }
    }

    /// Whether it is of the kind that [`Self::new`] would make.
    pub fn suits(&self, input: ViewInput) -> bool {
        match (self, input.content) {
            (Self::Cells(_), Content::Flat { .. }) => !input.look.tower,
            (Self::ThreeD(_), Content::Flat { .. }) => input.look.tower,
            (Self::ThreeD(_), Content::Volume(_)) | (Self::Lenia(_), Content::Lenia(_)) => true,
            _ => false,
        }
    }

    pub fn is_3d(&self) -> bool {
        matches!(self, Self::ThreeD(_))
    }

    pub fn cells(&self) -> Option<&Canvas> {
        if let Self::Cells(canvas) = self { Some(canvas) } else { None }
    }

    pub fn cells_mut(&mut self) -> Option<&mut Canvas> {
        if let Self::Cells(canvas) = self { Some(canvas) } else { None }
    }

    pub fn viewport(&self) -> Viewport {
        match self {
            Self::Cells(canvas) => canvas.viewport(),
            Self::Lenia(canvas) => canvas.viewport(),
            Self::ThreeD(_) => Viewport::default(),
        }
    }

    /// Takes in cells that did not come about by a step.
    pub fn refresh(&mut self, content: Content, palette: &Palette) {
        match (self, content) {
            (Self::Cells(canvas), Content::Flat { universe, .. }) => canvas.refresh(universe),
            (Self::Lenia(canvas), Content::Lenia(board)) => canvas.refresh(board, palette),
            (Self::ThreeD(view3d), _) => view3d.refresh(content),
            _ => {}
        }
    }

    /// Takes in a generation, after which `remaining` more will come before the next frame.
    pub fn observe(&mut self, content: Content, palette: &Palette, remaining: u32) {
        match (self, content) {
            (Self::Cells(canvas), Content::Flat { universe, .. }) => {
                canvas.observe(universe, remaining, false)
            }
            (Self::Lenia(canvas), Content::Lenia(board)) => {
                canvas.observe(board, palette, remaining)
            }
            (Self::ThreeD(view3d), _) => view3d.observe(content),
            _ => {}
        }
    }
}
