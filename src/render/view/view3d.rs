//! A picture in three dimensions, seen from an orbiting camera.

use super::{AnyCanvas, Stage, ViewInput};
use crate::render::frame::{Easing, FlashLimits, Frame, Framing, Orbit, Scene3d, Scene3dBuilder};
use crate::render::theme::Palette;
use crate::world::Content;

/// The subject of a [`View3d`]. The methods that [`AnyCanvas`] also has mean the same here.
pub trait Model: Send + 'static {
    fn suits(input: ViewInput) -> bool;

    fn refresh(&mut self, content: Content);

    fn observe(&mut self, content: Content);

    fn ease(&mut self, easing: Easing, input: ViewInput, palette: &Palette, guarded: bool) -> f32;

    fn framing(&self) -> Framing;

    /// Adds the cells to the scene.
    fn pose(&self, builder: &mut Scene3dBuilder);
}

pub struct View3d<M> {
    model: M,
    orbit: Orbit,
    scene: Scene3d,
    /// The view's clock, in seconds.
    drifted: f64,
}

impl<M: Model> View3d<M> {
    pub fn boxed(model: M, input: ViewInput) -> Box<dyn AnyCanvas> {
        Box::new(Self {
            model,
            orbit: Orbit::default(),
            scene: Scene3d::default(),
            drifted: input.drifted,
        })
    }
}

impl<M: Model> AnyCanvas for View3d<M> {
    fn suits(&self, input: ViewInput) -> bool {
        M::suits(input)
    }

    fn refresh(&mut self, content: Content, _: &Palette) {
        self.model.refresh(content);
    }

    fn observe(&mut self, content: Content, _: &Palette, _: u32) {
        self.model.observe(content);
    }

    fn ease(&mut self, stage: &mut Stage, easing: Easing, input: ViewInput, guarded: bool) -> f32 {
        self.drifted = input.drifted;
        stage.guard.judge(self.scene.coverage());
        self.model.ease(easing, input, stage.palette(), guarded)
    }

    fn finish_frame(&mut self, stage: &mut Stage, limits: FlashLimits) {
        let mut builder = self.scene.begin(
            stage.screen.pixels,
            (self.orbit, self.drifted),
            self.model.framing(),
            stage.palette(),
            limits,
            stage.opacity(),
        );
        self.model.pose(&mut builder);
        builder.finish();
    }

    fn frame<'a>(&'a self, stage: &'a Stage, brightness: f32) -> Frame<'a> {
        let brightness = stage.guard.limits(stage.palette()).brightness * brightness;
        let frame = self.scene.frame((stage.palette(), stage.palette_version()), brightness);
        Frame { overlay: &stage.overlay, ..frame }
    }

    fn orbit(&mut self) -> Option<&mut Orbit> {
        Some(&mut self.orbit)
    }
}
