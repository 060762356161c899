//! The picture of a flat world: planes of dots, which ease towards the state of the cells.

mod lineage;
mod reveal;
mod sampler;
mod stars;
mod tower;

pub use lineage::founder;
pub use reveal::Reveal;
use sampler::Sampler;
use stars::Stars;
pub use tower::Tower;

use super::easing::{Easer, Easing, LINGER_SECONDS, LIT, WARMING};
use super::{Planes, Viewport};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect};
use crate::render::theme::{Palette, Shading};

/// When a board of at least this many generations is first shown, its settled cells are given this
/// age.
const OLD: (u64, u8) = (300, 128);

#[derive(Default)]
pub struct Canvas {
    viewport: Viewport,
    sampler: Sampler,
    goals: Vec<u8>,
    light: Vec<u8>,
    warmth: Vec<u8>,
    /// The family of each dot. It is empty unless lineage is tracked.
    families: Vec<u8>,
    /// The live cells under each dot. It is empty until a dot has stood for several cells.
    counts: Vec<u8>,
    easer: Easer,
    /// The twinkling of settled cells, if that is turned on.
    stars: Option<Stars>,
    pub reveal: Option<Reveal>,
}

impl Canvas {
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn goals(&self) -> &[u8] {
        &self.goals
    }

    pub fn planes(&self, shading: Shading) -> Planes<'_> {
        let shade = match shading {
            Shading::Plain => None,
            Shading::Lineage => Some(&self.families[..]).filter(|it| !it.is_empty()),
            Shading::Dying => Some(&self.light[..]),
        };
        Planes { viewport: self.viewport, light: &self.light, warmth: &self.warmth, shade }
    }

    /// The family of a cell, if families are tracked and the cell is in the viewport.
    pub fn family(&self, universe: &Universe, cell: Point) -> Option<u8> {
        let index = self.viewport.images(cell, universe.torus()).next()?;
        self.families.get(index).copied()
    }

    /// Gives the cells their saved families, one for each in reading order.
    pub fn restore_families(&mut self, universe: &Universe, saved: &[u8]) {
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

    /// Forgets the picture. The next [`Self::move_to`] starts one with every cell settled.
    pub fn wipe(&mut self) {
        self.viewport = Viewport::default();
    }

    /// Switches to another viewport, keeping as much of the picture as it can.
    pub fn move_to(&mut self, viewport: Viewport, universe: &Universe, lineage: bool) {
        let has_families = !self.families.is_empty();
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
        self.refresh(universe);
        for goal in &mut self.goals {
            *goal &= LIT;
        }
    }

    /// Turns the twinkling and dimming of settled cells on or off.
    pub fn set_stars(&mut self, has_stars: bool) {
        if has_stars != self.stars.is_some() {
            self.stars = has_stars.then(Stars::new);
            if let Some(stars) = &mut self.stars {
                stars.ages.resize(self.goals.len(), 0);
            }
        }
    }

    /// Removes the light and the trails of these cells at once.
    pub fn blank(&mut self, cells: Rect, universe: &Universe) {
        let viewport = self.viewport;
        let torus = viewport.repeating(universe.torus());
        let cells =
            cells.intersection(torus.map_or(viewport.cells(), |it| Rect::new(cells.corner(), it)));
        if viewport.level > 0 {
            for ((light, warmth), _) in
                self.light.iter_mut().zip(&mut self.warmth).zip(&self.goals).filter(|it| *it.1 == 0)
            {
                *light = 0;
                *warmth = 0;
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

    /// Takes in cells that were edited or loaded, and not produced by a step.
    pub fn refresh(&mut self, universe: &Universe) {
        self.sampler.forget();
        // A user who is editing should see every cell at full brightness.
        if let Some(stars) = &mut self.stars {
            stars.ages.fill(0);
        }
        self.observe(universe, 0, true);
    }

    /// Takes in a generation, after which `remaining` more will come before the next frame.
    pub fn observe(&mut self, universe: &Universe, remaining: u32, first: bool) {
        if self.viewport.level > 0 {
            // Sample every other generation, so that blinkers stand still.
            if first || remaining < 2 && universe.generation().is_multiple_of(2) {
                self.counts.resize(self.goals.len(), 0);
                sampler::write_distant_goals(
                    universe,
                    self.viewport,
                    &mut self.counts,
                    &mut self.goals,
                );
                self.dim_unrevealed();
            }
            return;
        }
        self.sampler.sample(universe, self.viewport);
        if let ((now, Some(before)), false) = (self.sampler.generations(), self.families.is_empty())
        {
            lineage::inherit(now, before, self.viewport, universe.generation(), &mut self.families);
        }
        if remaining == 0 {
            self.sampler.write_goals(universe, self.viewport, &mut self.goals);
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
        if let Some(reveal) = self.reveal {
            reveal.dim(&mut self.goals, self.viewport);
        }
    }

    pub fn ease(&mut self, mut easing: Easing, palette: &Palette) {
        if let Some(stars) = &mut self.stars {
            stars.faintest = palette.faintest_star as u8;
            stars.pass(if easing.generations > 0.0 { easing.seconds } else { 0.0 });
        }
        if self.viewport.level > 0 {
            easing.speed = easing.speed.min(1.0 / LINGER_SECONDS);
        }
        self.easer.ease(
            easing,
            palette.trail_length,
            &self.goals,
            &mut self.light,
            &mut self.warmth,
        );
    }
}
