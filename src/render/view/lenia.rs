//! Shows a Lenia world, scaled to cover the screens.

use super::{AnyCanvas, Stage, ViewInput};
use crate::automata::lenia::LeniaBoard;
use crate::base::geometry::Rect;
use crate::render::camera::Subject;
use crate::render::frame::{Easing, FlashLimits, FlickerGuard, Frame, LeniaCanvas, Viewport};
use crate::render::panes::Panes;
use crate::render::theme::Palette;
use crate::world::Content;

/// The area that flashes with each cell, in cells. A creature's outline and glow are wider than its
/// body.
const COVERAGE: f32 = 1.6;

pub fn subject(board: &LeniaBoard, panes: &Panes, pane: usize) -> Subject {
    Subject::Cover {
        size: board.values.size(),
        wraps: board.grid().torus().is_some(),
        is_whole: board.rule.grid.is_some(),
        window: panes.area(),
        pane: panes[pane].area(),
    }
}

impl AnyCanvas for LeniaCanvas {
    fn suits(&self, input: ViewInput) -> bool {
        matches!(input.content, Content::Lenia(_))
    }

    fn aim(&mut self, stage: &mut Stage, input: ViewInput, subject: Subject, _: f32) {
        if let Content::Lenia(board) = input.content {
            let tiled = matches!(subject, Subject::Cover { wraps: true, .. });
            self.move_to(board, stage.visible(), tiled, stage.palette());
        }
    }

    fn refresh(&mut self, content: Content, palette: &Palette) {
        if let Content::Lenia(board) = content {
            self.load(board, palette);
        }
    }

    fn observe(&mut self, content: Content, palette: &Palette, remaining: u32) {
        if let Content::Lenia(board) = content {
            self.follow(board, palette, remaining);
        }
    }

    fn measure_flicker(&self, guard: &mut FlickerGuard, visible: Rect) {
        guard.measure(|dot| self.goal(dot), self.viewport(), visible);
    }

    fn ease(&mut self, _: &mut Stage, easing: Easing, input: ViewInput, _: bool) -> f32 {
        self.glide(easing, input.due as f32);
        COVERAGE
    }

    fn finish_frame(&mut self, stage: &mut Stage, limits: FlashLimits) {
        let opacity = limits.trails * stage.opacity();
        let (palette, _) = stage.palette_fader.palette();
        self.draw(palette, limits.warmest as u8, &mut stage.field);
        stage.bloom.update(self.planes(), palette, opacity);
    }

    fn frame<'a>(&'a self, stage: &'a Stage, brightness: f32) -> Frame<'a> {
        stage.frame(self.planes(), brightness)
    }

    fn viewport(&self) -> Viewport {
        self.planes().viewport
    }
}
