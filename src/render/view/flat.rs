//! Shows a flat world as dots, or in one of the other materials.

use super::{AnyCanvas, PaletteFader, Stage, Steering, ViewInput};
use crate::automata::engine::Universe;
use crate::base::geometry::Rect;
use crate::render::camera::Subject;
use crate::render::clock::Digits;
use crate::render::frame::{
    Brush, Canvas, Easing, FieldInput, FlashLimits, FlickerGuard, Frame, Planes, Reveal, Viewport,
};
use crate::render::panes::Panes;
use crate::render::theme::colour::mix;
use crate::render::theme::{Material, Palette, Shading};
use crate::world::Content;

/// Dots with fewer pixels than this are too small to twinkle as stars.
const SMALLEST_STAR: f32 = 2.0;

#[derive(Default)]
pub struct FlatCanvas {
    canvas: Canvas,
    /// `None` for square-lattice dots, which need no field.
    brush: Option<Brush>,
    /// The height of a dot in pixels, before any close-up.
    dot_pixels: f32,
    /// The view's clock, in seconds.
    drifted: f64,
}

pub fn subject(universe: &Universe, input: ViewInput, panes: &Panes, pane: usize) -> Subject {
    let ViewInput { is_centred, cell_size, .. } = input;
    Subject::Board {
        size: universe.extent().size(),
        wraps: universe.torus().is_some(),
        is_centred,
        cell_size,
        spread: panes.screenful(cell_size),
        part: panes.part(pane, cell_size),
    }
}

impl AnyCanvas for FlatCanvas {
    fn suits(&self, input: ViewInput) -> bool {
        input.content.universe().is_some() && !input.look.tower
    }

    fn wipe(&mut self) -> bool {
        self.canvas.wipe();
        true
    }

    fn aim(&mut self, stage: &mut Stage, input: ViewInput, subject: Subject, seconds: f32) {
        let Some(universe) = input.content.universe() else { return };
        stage.follow_material(input, seconds);
        self.drifted = input.drifted;
        let canvas = &mut self.canvas;
        let (tiled, smallest_dot) = match subject {
            Subject::Board { wraps, .. } => (wraps && stage.camera.scale >= 1.0, 1.0),
            _ => (false, stage.screen.density.max(1.0)),
        };
        let visible = stage.camera.visible(stage.screen);
        let shading = input.shading();
        let viewport = canvas.viewport().following(
            visible,
            stage.camera.scale / smallest_dot,
            (tiled, stage.camera.lattice),
            stage.steering == Steering::Free,
        );
        self.dot_pixels = (stage.camera.scale * viewport.dot_cells()) as f32;
        self.brush = Brush::of(stage.material, viewport.lattice, self.dot_pixels);
        // A fitted pattern is being studied, so none of its cells should be dimmed as stars.
        let is_starry =
            matches!(subject, Subject::Board { .. }) && self.dot_pixels >= SMALLEST_STAR;
        canvas
            .set_stars(is_starry && stage.material == Material::Dots && shading != Shading::Dying);
        // The canvas keeps the viewport of the wide view, so that the glow keeps its size.
        if let Some(close_up) = input.close_up
            && stage.steering == Steering::Free
        {
            stage.camera = stage.camera.closed_in(close_up, stage.screen);
        }
        canvas.reveal = input.revealed.map(|share| Reveal { visible, share });
        let is_new = canvas.viewport() == Viewport::default();
        canvas.move_to(viewport, universe, shading == Shading::Lineage);
        if is_new {
            canvas.restore_families(universe, input.families);
        }
    }

    fn refresh(&mut self, content: Content, _: &Palette) {
        if let Some(universe) = content.universe() {
            self.canvas.refresh(universe);
        }
    }

    fn observe(&mut self, content: Content, _: &Palette, remaining: u32) {
        if let Some(universe) = content.universe() {
            self.canvas.observe(universe, remaining, false);
        }
    }

    fn measure_flicker(&self, guard: &mut FlickerGuard, visible: Rect) {
        let goals = self.canvas.goals();
        guard.measure(|dot| goals.get(dot).map_or(0, |it| *it), self.viewport(), visible);
    }

    fn ease(&mut self, stage: &mut Stage, easing: Easing, _: ViewInput, _: bool) -> f32 {
        let speed = easing.speed / stage.material.viscosity();
        self.canvas.ease(Easing { speed, ..easing }, stage.palette());
        let shape = match self.brush {
            Some(Brush::Hexagons) => 1.0,
            _ => stage.material.coverage(stage.palette().roundness),
        };
        mix(shape, shape.max(1.0), stage.params(self.viewport(), 1.0).solidity())
    }

    fn finish_frame(&mut self, stage: &mut Stage, limits: FlashLimits) {
        if stage.digits.is_shown() {
            let board = self.canvas.planes(stage.palette_fader.shading());
            stage.digits.lay_over(board, stage.palette_fader.palette(), stage.material);
        }
        let (planes, palette) = self.picture(&stage.palette_fader, &stage.digits);
        if let Some(brush) = self.brush {
            let input = FieldInput {
                brush,
                dot_pixels: self.dot_pixels,
                palette,
                warmest: limits.warmest as u8,
                time: self.drifted,
            };
            stage.field.update(planes, input);
        }
        let opacity = limits.trails * stage.opacity();
        stage.bloom.update(planes, palette, opacity);
    }

    fn frame<'a>(&'a self, stage: &'a Stage, brightness: f32) -> Frame<'a> {
        let (planes, palette) = self.picture(&stage.palette_fader, &stage.digits);
        Frame {
            palette,
            field: self.brush.and(Some(&stage.field)),
            ..stage.frame(planes, brightness)
        }
    }

    fn viewport(&self) -> Viewport {
        self.canvas.viewport()
    }

    fn cells(&self) -> Option<&Canvas> {
        Some(&self.canvas)
    }

    fn cells_mut(&mut self) -> Option<&mut Canvas> {
        Some(&mut self.canvas)
    }
}

impl FlatCanvas {
    /// The board's planes and palette, with the clock's cells if they show.
    fn picture<'a>(
        &'a self,
        fader: &'a PaletteFader,
        digits: &'a Digits,
    ) -> (Planes<'a>, &'a Palette) {
        match digits.palette() {
            Some(palette) if digits.is_shown() => (digits.planes(self.viewport()), palette),
            _ => (self.canvas.planes(fader.shading()), fader.palette().0),
        }
    }
}
