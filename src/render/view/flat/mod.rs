//! The picture of a 2D world, as a grid of *dots*: one for each cell, or for a square of cells when
//! zoomed out. Each dot's light (brightness) and warmth (recency of birth) ease towards its *goal*,
//! a byte with the target light and a birth flag. *Stars* are settled cells that twinkle.

mod lineage;
mod reveal;
mod sampler;
mod stars;

pub use lineage::founder;
use sampler::Sampler;
use stars::Stars;

use super::{AnyCanvas, Perspective, Stage, Steering, ViewInput};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect};
use crate::render::camera::Subject;
use crate::render::frame::{
    Brush, Easer, Easing, FlashLimits, FlickerGuard, Frame, LINGER_SECONDS, LIT, Planes, Viewport,
    WARMING, Zoom,
};
use crate::render::theme::colour::mix;
use crate::render::theme::{Material, Palette, Shading};
use crate::world::{Content, Course};

/// The smallest dot height, in pixels, at which settled cells twinkle.
const SMALLEST_STAR: f32 = 2.0;
/// The generation from which a board counts as old, and the star age that its cells get when they
/// first come into view.
const OLD: (u64, u8) = (300, 128);

/// The warmth of a cell of a paused board that has a few generations left to live.
const COOLING: u8 = 215;

#[derive(Default)]
pub struct FlatCanvas {
    viewport: Viewport,
    sampler: Sampler,
    goals: Vec<u8>,
    light: Vec<u8>,
    warmth: Vec<u8>,
    /// The family (the inherited colour) of each dot. It is empty unless lineage is tracked.
    families: Vec<u8>,
    /// The number of live cells under each dot. It is empty until the view first zooms out.
    counts: Vec<u8>,
    easer: Easer,
    stars: Option<Stars>,
    /// While a new board fades in from the bottom: the visible cells, and the progress from 0 to 1.
    reveal: Option<(Rect, f32)>,
    /// `None` for square-lattice dots, which need no field.
    brush: Option<Brush>,
    /// The height of a dot in pixels, without any close-up zoom.
    dot_pixels: f32,
}

impl FlatCanvas {
    /// See [`FlickerGuard::measure_zooming`].
    pub fn measure_zooming(
        &self,
        guard: &mut FlickerGuard,
        visible: Rect,
        growth: f32,
        pivot: Point,
    ) {
        let goal = |dot: usize| self.goals.get(dot).map_or(0, |it| *it);
        guard.measure_zooming(
            goal,
            self.viewport,
            visible,
            Zoom { growth, pivot, light: &self.light },
        );
    }

    pub fn has_families(&self) -> bool {
        !self.families.is_empty()
    }

    /// The family of a cell, if families are tracked and the cell is in the viewport.
    pub fn family(&self, universe: &Universe, cell: Point) -> Option<u8> {
        let index = self.viewport.images(cell, universe.torus()).next()?;
        self.families.get(index).copied()
    }

    /// Gives the cells their saved families, one for each in reading order.
    fn restore_families(&mut self, universe: &Universe, saved: &[u8]) {
        if self.families.is_empty() || saved.is_empty() {
            return;
        }
        let mut saved = saved.iter();
        universe.each_run(&mut |run| {
            for (cell, &family) in run.area().points().zip(&mut saved) {
                for index in self.viewport.images(cell, universe.torus()) {
                    self.families[index] = family;
                }
            }
        });
    }

    /// Warms the cells where things are happening. A running board warms up by itself in a few
    /// generations, but one that is paused, dived into or in a still would stay in the colour of
    /// settled cells.
    fn restore_warmth(&mut self, universe: &Universe) {
        if self.viewport.level > 0 {
            return;
        }
        let [now, soon, later] = sampler::look_ahead(universe, self.viewport);
        for (index, dot) in Rect::from(self.viewport.size()).points().enumerate() {
            if now.get(dot) && !(soon.get(dot) && later.get(dot)) {
                self.goals[index] = LIT;
                self.light[index] = LIT;
                self.warmth[index] = if soon.get(dot) { COOLING } else { u8::MAX };
            }
        }
    }

    /// Keeps the dots of `area` ready for a canvas that draws them in its own way.
    pub fn cover(&mut self, area: Rect, input: ViewInput) {
        let Some(universe) = input.content.universe() else { return };
        let tiled = universe.torus().is_some() && input.content.focus().is_none();
        let viewport = self.viewport.following(area, 1.0, tiled, input.lattice(), true);
        self.brush = None;
        self.set_starry(input.content.focus().is_none(), input);
        self.show(viewport, area, universe, input);
    }

    fn set_starry(&mut self, is_starry: bool, input: ViewInput) {
        if !is_starry || input.shading() == Shading::Dying {
            self.stars = None;
        } else if self.stars.is_none() {
            self.stars = Some(Stars::new(self.goals.len()));
        }
    }

    fn show(&mut self, viewport: Viewport, visible: Rect, universe: &Universe, input: ViewInput) {
        self.reveal = input.revealed.map(|share| (visible, share));
        let is_new = self.viewport == Viewport::default();
        self.move_to(viewport, universe, input.shading() == Shading::Lineage);
        if is_new {
            self.restore_families(universe, input.families);
            if input.starts_warm && universe.generation() > 0 {
                self.restore_warmth(universe);
            }
        }
    }

    pub fn planes(&self, shading: Shading) -> Planes<'_> {
        let shade = match shading {
            Shading::Lineage if self.has_families() => Some(&self.families[..]),
            Shading::Dying => Some(&self.light[..]),
            Shading::Plain | Shading::Lineage => None,
        };
        Planes { viewport: self.viewport, light: &self.light, warmth: &self.warmth, shade }
    }

    /// Switches to another viewport, keeping as much of the picture as it can.
    fn move_to(&mut self, viewport: Viewport, universe: &Universe, lineage: bool) {
        let has_families = self.has_families();
        if viewport == self.viewport && lineage == has_families {
            return;
        }
        let old = std::mem::replace(&mut self.viewport, viewport);
        let count = viewport.size().area();
        let torus = viewport.repeating(universe.torus());
        self.goals.resize(count, 0);
        let mut stars = self.stars.take();
        self.settle_goals(universe);
        // `goals` serves as the spare buffer for each plane in turn, and is rewritten afterwards.
        let carry = |plane: &mut Vec<u8>, spare: &mut Vec<u8>, old: Viewport| {
            viewport.carry_over(old, torus, plane, spare);
            std::mem::swap(plane, spare);
            spare.resize(count, 0);
        };
        let spare = &mut self.goals;
        carry(&mut self.light, spare, old);
        spare.fill(0);
        carry(&mut self.warmth, spare, old);
        if let Some(stars) = &mut stars {
            spare.fill(if universe.generation() >= OLD.0 { OLD.1 } else { 0 });
            carry(&mut stars.ages, spare, old);
        }
        if lineage {
            let founders = viewport.area.points().map(|dot| lineage::founder(dot, 0));
            for (shade, founder) in spare.iter_mut().zip(founders) {
                *shade = founder;
            }
            carry(&mut self.families, spare, if has_families { old } else { Viewport::default() });
        } else {
            self.families = Vec::new();
        }
        self.settle_goals(universe);
        self.stars = stars;
        self.dim_stars();
    }

    /// Writes goals in which no cell is newborn.
    fn settle_goals(&mut self, universe: &Universe) {
        self.reload(universe);
        for goal in &mut self.goals {
            *goal &= LIT;
        }
    }

    /// Removes the light and the trails of these cells at once.
    pub fn blank(&mut self, cells: Rect, universe: &Universe) {
        let viewport = self.viewport;
        let torus = viewport.repeating(universe.torus());
        let cells =
            cells.intersection(torus.map_or(viewport.cells(), |it| Rect::new(cells.corner(), it)));
        if viewport.level > 0 {
            for dot in (0..self.goals.len()).filter(|&dot| self.goals[dot] == 0) {
                self.light[dot] = 0;
                self.warmth[dot] = 0;
            }
            return;
        }
        for dot in cells.points().flat_map(|cell| viewport.images(cell, torus)) {
            self.light[dot] = 0;
            self.warmth[dot] = 0;
        }
    }

    /// Shows these cells as just born.
    pub fn ignite(&mut self, cells: &[Point], universe: &Universe) {
        for dot in cells.iter().flat_map(|&cell| self.viewport.images(cell, universe.torus())) {
            self.goals[dot] = LIT | WARMING;
            self.light[dot] = LIT;
            self.warmth[dot] = u8::MAX;
        }
    }

    /// Reads the cells again after an edit or a load, as opposed to a step.
    fn reload(&mut self, universe: &Universe) {
        self.sampler.known = 0;
        // A user who is editing should see every cell at full brightness.
        if let Some(stars) = &mut self.stars {
            stars.ages.fill(0);
        }
        self.take_in(universe, 0, true);
    }

    /// Records a new generation. `remaining` more will follow before the next frame.
    fn take_in(&mut self, universe: &Universe, remaining: u32, first: bool) {
        let viewport = self.viewport;
        if viewport.level > 0 {
            // Sample every other generation, so that blinkers stand still.
            if first || remaining < 2 && universe.generation().is_multiple_of(2) {
                self.counts.resize(self.goals.len(), 0);
                sampler::write_distant_goals(universe, viewport, &mut self.counts, &mut self.goals);
                self.dim_unrevealed();
            }
            return;
        }
        self.sampler.sample(universe, viewport);
        if self.has_families()
            && let Some([now, before]) = self.sampler.last_two()
        {
            lineage::inherit(now, before, viewport, universe.generation(), &mut self.families);
        }
        if remaining == 0 {
            self.sampler.write_goals(universe, viewport, &mut self.goals);
            self.dim_stars();
            self.dim_unrevealed();
        }
    }

    fn dim_stars(&mut self) {
        if let Some(stars) = &mut self.stars {
            stars.dim(&mut self.goals, &self.warmth, self.viewport);
        }
    }

    fn dim_unrevealed(&mut self) {
        if let Some((visible, share)) = self.reveal {
            reveal::dim(&mut self.goals, self.viewport, visible, share);
        }
    }
}

impl AnyCanvas for FlatCanvas {
    fn suits(&self, input: ViewInput) -> bool {
        matches!(input.flat_view(), Some(Perspective::Flat | Perspective::Depths))
    }

    /// Keeps the picture's memory. The next picture starts with every cell settled.
    fn wipe(&mut self) -> bool {
        self.viewport = Viewport::default();
        true
    }

    fn aim(&mut self, stage: &mut Stage, input: ViewInput, subject: Subject, seconds: f32) {
        let Some(universe) = input.content.universe() else { return };
        stage.follow_material(input, seconds);
        let (tiled, smallest_dot) = match subject {
            Subject::Board { wraps, .. } => (wraps && stage.camera.scale >= 1.0, 1.0),
            _ => (false, stage.screen.density.max(1.0)),
        };
        let visible = stage.visible();
        let is_free = stage.steering == Steering::Free;
        let scale = stage.camera.scale / smallest_dot;
        let viewport =
            self.viewport.following(visible, scale, tiled, stage.camera.lattice, is_free);
        self.dot_pixels = (stage.camera.scale * viewport.dot_cells()) as f32;
        self.brush = Brush::of(stage.material, viewport.lattice, self.dot_pixels);
        // Stars are for boards only: a pattern that is fitted to the screen shows undimmed.
        let is_starry =
            matches!(subject, Subject::Board { .. }) && self.dot_pixels >= SMALLEST_STAR;
        self.set_starry(is_starry && stage.material == Material::Dots, input);
        // Zoom in only after the viewport is chosen, so that a close-up does not resize the glow.
        if is_free && let Some(close_up) = input.close_up {
            stage.camera = stage.camera.closed_in(close_up, stage.screen);
        }
        self.show(viewport, visible, universe, input);
    }

    fn refresh(&mut self, content: Content, _: &Palette) {
        if let Some(universe) = content.universe() {
            self.reload(universe);
        }
    }

    fn observe(&mut self, content: Content, _: &Palette, remaining: u32) {
        if let Some(universe) = content.universe() {
            self.take_in(universe, remaining, false);
        }
    }

    fn measure_flicker(&self, guard: &mut FlickerGuard, visible: Rect) {
        self.measure_zooming(guard, visible, 0.0, Point::ORIGIN);
    }

    fn ease(&mut self, stage: &mut Stage, mut easing: Easing, _: ViewInput, _: bool) -> f32 {
        let palette = &stage.fader.palette;
        easing.speed /= stage.material.viscosity();
        if let Some(stars) = &mut self.stars {
            stars.faintest = palette.faintest_star as u8;
            stars.pass(if easing.generations > 0.0 { easing.seconds } else { 0.0 });
        }
        if self.viewport.level > 0 {
            easing.speed = easing.speed.min(1.0 / LINGER_SECONDS);
        }
        let trail_length = palette.trail_length;
        self.easer.ease(easing, trail_length, &self.goals, &mut self.light, &mut self.warmth);
        let shape = match self.brush {
            Some(Brush::Hexagons) => 1.0,
            _ => stage.material.coverage(palette.roundness),
        };
        let params = stage.params(self.viewport, stage.guard.limits(palette));
        mix(shape, shape.max(1.0), params.solidity())
    }

    fn frame<'a>(&'a mut self, stage: &'a mut Stage, limits: FlashLimits) -> Frame<'a> {
        stage.show_stars(limits.brightness);
        let board = self.planes(stage.fader.shading);
        let palette = &stage.fader.palette;
        if stage.digits.is_shown() {
            stage.digits.lay_over(board, palette, stage.fader.version, stage.material);
        }
        let (planes, palette) = stage.digits.picture(self.viewport).unwrap_or((board, palette));
        if let Some(brush) = self.brush {
            let warmest = limits.warmest as u8;
            stage.field.update(planes, brush, self.dot_pixels, palette, warmest, stage.drifted);
        }
        let opacity = limits.trails * stage.opacity();
        stage.bloom.update(planes, palette, opacity);
        Frame { palette, field: self.brush.and(Some(&stage.field)), ..stage.frame(planes, limits) }
    }

    fn viewport(&self) -> Viewport {
        self.viewport
    }

    fn close_up_target(&self, stage: &Stage, course: Course) -> Option<Point> {
        if stage.steering != Steering::Free {
            return None;
        }
        stage.camera.close_up_target(course, stage.torus, stage.screen)
    }

    fn cells(&self) -> Option<&Self> {
        Some(self)
    }

    fn cells_mut(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}
