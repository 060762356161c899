//! The interface to each way of showing a world, and the list of those ways.

use super::flat::FlatCanvas;
use super::lenia::LeniaCanvas;
use super::scene3d::Orbit;
use super::tower::Tower;
use super::volume::VolumeCanvas;
use super::{Stage, ViewInput};
use crate::base::geometry::Rect;
use crate::render::camera::Subject;
use crate::render::frame::{Easing, FlashLimits, FlickerGuard, Frame, Viewport};
use crate::render::panes::Panes;
use crate::render::theme::Palette;
use crate::world::Content;

/// The picture of one kind of world. While an old world fades out, its canvas is still given the
/// new world's content, and must ignore content of another kind.
pub trait AnyCanvas: Send {
    /// Whether [`new`] would make this kind of canvas for `input`.
    fn suits(&self, input: ViewInput) -> bool;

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

    /// Does the work that is needed only for a frame that will be drawn, and returns that frame.
    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a>;

    fn viewport(&self) -> Viewport {
        Viewport::default()
    }

    /// The 3D camera, which a picture in three dimensions has in place of the flat one.
    fn orbit(&mut self) -> Option<&mut Orbit> {
        None
    }

    /// The planes of dots, if the picture has one dot for each discrete cell.
    fn cells(&self) -> Option<&FlatCanvas> {
        None
    }

    fn cells_mut(&mut self) -> Option<&mut FlatCanvas> {
        None
    }
}

pub fn new(input: ViewInput) -> Box<dyn AnyCanvas> {
    match input.content {
        Content::Flat { universe, focus } if input.look.tower => {
            Box::new(Tower::new(universe, focus, input.drifted))
        }
        Content::Flat { .. } => Box::<FlatCanvas>::default(),
        Content::Volume(volume) => Box::new(VolumeCanvas::new(volume, input.drifted)),
        Content::Lenia(_) => Box::<LeniaCanvas>::default(),
    }
}

/// The subject for the flat camera of one of the panes.
pub fn subject(input: ViewInput, panes: &Panes, pane: usize) -> Subject {
    let ViewInput { is_centred, cell_size, .. } = input;
    match (input.content.focus(), input.content) {
        (Some(area), _) => Subject::Area(area),
        (None, Content::Flat { universe, .. }) => Subject::Board {
            size: universe.extent().size(),
            wraps: universe.torus().is_some(),
            is_centred,
            cell_size,
            spread: panes.screenful(cell_size),
            part: panes.part(pane, cell_size),
        },
        (None, Content::Volume(_)) => Subject::Area(Rect::default()),
        (None, Content::Lenia(board)) => Subject::Cover {
            size: board.values.size(),
            wraps: board.grid().torus().is_some(),
            is_whole: board.rule.grid.is_some(),
            window: panes.area(),
            pane: panes[pane].area(),
        },
    }
}
