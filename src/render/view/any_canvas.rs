//! The interface to each way of showing a world, and the list of those ways.

use super::flat::{self, FlatCanvas};
use super::tower::TowerModel;
use super::view3d::View3d;
use super::volume::VolumeModel;
use super::{Stage, ViewInput, lenia};
use crate::base::geometry::Rect;
use crate::render::camera::Subject;
use crate::render::frame::{
    Canvas, Easing, FlashLimits, FlickerGuard, Frame, LeniaCanvas, Orbit, Viewport,
};
use crate::render::panes::Panes;
use crate::render::theme::Palette;
use crate::world::Content;

/// The picture of one kind of world. While an old world fades out, its canvas is still given the
/// new world's content, and must ignore content of another kind.
pub trait AnyCanvas: Send {
    /// Whether [`new`] would make this kind of canvas for `input`.
    fn suits(&self, input: ViewInput) -> bool;

    /// Empties the canvas for another world while keeping its memory. Returns false if it cannot.
    fn wipe(&mut self) -> bool {
        false
    }

    /// Follows the flat camera, once that has moved for this frame.
    fn aim(&mut self, _stage: &mut Stage, _input: ViewInput, _subject: Subject, _seconds: f32) {}

    /// Takes in cells that were edited or loaded, and not produced by a step.
    fn refresh(&mut self, content: Content, palette: &Palette);

    /// Takes in a generation, after which `remaining` more will come before the next frame.
    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32);

    /// Lets the flash guard sample the `visible` cells, after they have changed.
    fn measure_flicker(&self, _guard: &mut FlickerGuard, _visible: Rect) {}

    /// Advances the animation by one frame. Returns the share of a cell's area that flashes when
    /// the cell changes.
    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, guarded: bool) -> f32;

    /// Does the work that is needed only for a frame that will be drawn.
    fn finish_frame(&mut self, stage: &mut Stage, limits: FlashLimits);

    fn frame<'a>(&'a self, stage: &'a Stage, brightness: f32) -> Frame<'a>;

    fn viewport(&self) -> Viewport {
        Viewport::default()
    }

    /// The 3D camera, which a picture in three dimensions has in place of the flat one.
    fn orbit(&mut self) -> Option<&mut Orbit> {
        None
    }

    /// The planes of dots, if the picture has one dot for each discrete cell.
    fn cells(&self) -> Option<&Canvas> {
        None
    }

    fn cells_mut(&mut self) -> Option<&mut Canvas> {
        None
    }
}

pub fn new(input: ViewInput) -> Box<dyn AnyCanvas> {
    match input.content {
        Content::Flat { universe, focus } if input.look.tower => {
            View3d::boxed(TowerModel::new(universe, focus), input)
        }
        Content::Flat { .. } => Box::<FlatCanvas>::default(),
        Content::Volume(volume) => View3d::boxed(VolumeModel::new(volume), input),
        Content::Lenia(_) => Box::<LeniaCanvas>::default(),
    }
}

/// The subject for the flat camera of one of the panes.
pub fn subject(input: ViewInput, panes: &Panes, pane: usize) -> Subject {
    match (input.content.focus(), input.content) {
        (Some(area), _) => Subject::Area(area),
        (None, Content::Flat { universe, .. }) => flat::subject(universe, input, panes, pane),
        (None, Content::Volume(_)) => Subject::Area(Rect::default()),
        (None, Content::Lenia(board)) => lenia::subject(board, panes, pane),
    }
}
