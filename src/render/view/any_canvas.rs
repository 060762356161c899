//! The trait for a canvas, which draws one kind of world, and the choice of canvas for a world.

use super::depths::Depths;
use super::flat::FlatCanvas;
use super::horizon::Horizon;
use super::lenia::LeniaCanvas;
use super::orbit::Orbit;
use super::tower::Tower;
use super::volume::VolumeCanvas;
use super::{Perspective, Stage, ViewInput};
use crate::base::geometry::{Point, Rect};
use crate::render::camera::Subject;
use crate::render::frame::{Easing, FlashLimits, FlickerGuard, Frame, Viewport};
use crate::render::panes::Panes;
use crate::render::theme::Palette;
use crate::world::{Content, Course};

/// The picture of one kind of world. While an old world fades out, its canvas is still given the
/// new world's content, and must ignore content of another kind.
pub trait AnyCanvas: Send {
    /// Whether [`new`] would make this kind of canvas for `input`.
    fn suits(&self, input: ViewInput) -> bool;

    /// Prepares for another world of the same kind. Returns false if that needs a new canvas.
    fn wipe(&mut self) -> bool {
        false
    }

    /// Updates the canvas for this frame, after the 2D camera has moved.
    fn aim(&mut self, _stage: &mut Stage, _input: ViewInput, _subject: Subject, _seconds: f32) {}

    /// Reads the cells again after an edit or a load, as opposed to a step.
    fn refresh(&mut self, content: Content, palette: &Palette);

    /// Records a new generation. `remaining` more will follow before the next frame.
    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32);

    /// Lets the guard against flashing sample the `visible` cells, after they have changed.
    fn measure_flicker(&self, _guard: &mut FlickerGuard, _visible: Rect) {}

    /// Advances the animation by one frame. Returns the share of a cell's area that flashes when
    /// the cell changes.
    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, guarded: bool) -> f32;

    /// Does the work that is needed only for a frame that will be drawn, and returns that frame.
    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a>;

    /// Whether the picture would stay as it is if the world were paused.
    fn is_settled(&self) -> bool {
        true
    }

    fn viewport(&self) -> Viewport {
        Viewport::default()
    }

    /// Whether the picture is seen through the stage's 2D camera.
    fn is_overhead(&self) -> bool {
        true
    }

    /// The 3D camera, while this canvas uses one instead of the 2D camera.
    fn orbit(&mut self) -> Option<&mut Orbit> {
        None
    }

    /// Whether the screens make one panorama, and so must turn together.
    fn is_panorama(&self) -> bool {
        false
    }

    /// Whether a camera that was held for drawing can return to its path only behind a fade.
    fn is_held_until_cut(&self) -> bool {
        self.is_overhead()
    }

    /// The visible copy of the end of a course, if the camera can close in on that course.
    fn close_up_target(&self, _stage: &Stage, _course: Course) -> Option<Point> {
        None
    }

    /// The [`FlatCanvas`] that holds this canvas's cells, if one does.
    fn cells(&self) -> Option<&FlatCanvas> {
        None
    }

    fn cells_mut(&mut self) -> Option<&mut FlatCanvas> {
        None
    }
}

pub fn new(input: ViewInput) -> Box<dyn AnyCanvas> {
    match input.content {
        Content::Flat { .. } if input.descent.is_some() => Box::<Depths>::default(),
        Content::Flat { universe, focus } => match input.look.view {
            Perspective::Flat | Perspective::Depths => Box::<FlatCanvas>::default(),
            Perspective::Horizon => Box::new(Horizon::new(input)),
            Perspective::Tower => Box::new(Tower::new(universe, focus, input.drifted)),
        },
        Content::Volume(volume) => Box::new(VolumeCanvas::new(volume, input.drifted)),
        Content::Lenia(_) => Box::<LeniaCanvas>::default(),
    }
}

/// The subject that the 2D camera of one pane (one screen of the window) should show.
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
