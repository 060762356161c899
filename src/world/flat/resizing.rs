//! Carries a flat world's cells over to another size, rule or edges.

use super::sowing::Sowing;
use super::{FlatWorld, Mirrors, Physics};
use crate::automata::engine::{Cells, Run, Universe};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::world::interface::AnyWorld;

impl FlatWorld {
    /// Grows the board round its centre until it fills a screen of this many cells.
    pub fn cover(&mut self, screenful: Size) {
        self.screenful = screenful;
        let size = self.centred(self.home.size().covering(screenful));
        let keeps_its_size =
            self.has_fixed_size() || self.is_pattern() && self.universe.grid().is_none();
        if size != self.home.size() && !keeps_its_size && limits::board(size).is_ok() {
            let (universe, home, _) = self.transplanted(&self.physics(), size);
            self.adopt(universe, home);
        }
    }

    /// Resizes the board to `screenful` cells, after a change of cell size. The middle is kept, and
    /// any new area gets random cells if that suits the rule. A pattern or a drawing keeps its
    /// size.
    pub fn rescale(&mut self, screenful: Size) {
        self.screenful = screenful;
        let is_users = self.is_pattern() || self.is_drawn_on();
        if !is_users && !self.has_fixed_size() && screenful != self.home.size() {
            let (mut universe, home, shift) =
                self.transplanted(&self.physics(), self.centred(screenful));
            let sowing = Sowing {
                mirrors: Mirrors::new(universe.rule(), home, self.launcher.state.is_mirrored),
                universe: &mut universe,
                area: home,
                density: self.policy().density,
                habit: &|| self.launcher.habit(),
                rng: &mut self.rng(),
            };
            sowing.sow_round(self.home.moved(shift));
            self.adopt(universe, home);
        }
    }

    /// Carries the cells over to another rule or other edges, as far as they fit.
    pub fn set_physics(&mut self, physics: &Physics) {
        let size = match self.universe.grid() {
            Some(grid) if !self.has_fixed_size() => grid.size,
            _ => {
                let roomy = self.home.size().covering(self.screenful);
                limits::board(roomy).unwrap_or(self.screenful)
            }
        };
        let stays_infinite =
            self.universe.grid().is_none() && physics.topology == Topology::Infinite;
        let size = if stays_infinite { self.home.size() } else { size };
        let (universe, home, _) = self.transplanted(physics, size);
        self.adopt(universe, home);
    }

    /// Copies the cells into a universe of another kind or size. Returns that universe, its `home`
    /// (the area that is shown and gets launches), and the offset by which the cells moved.
    fn transplanted(&self, physics: &Physics, size: Size) -> (Universe, Rect, Point) {
        let mut universe = physics.empty(size, self.generation());
        let home = match universe.grid() {
            Some(grid) => grid.size.into(),
            None => Rect::around(self.home.centre(), size),
        };
        let shift = home.centre() - self.home.centre();
        self.universe.each_run(&mut |run: Run| {
            if u16::from(run.state) < physics.rule.states() {
                universe.paint(run.moved(shift));
            }
        });
        (universe, home, shift)
    }

    /// Rounds a size up so that a mirrored board changes equally on opposite sides.
    fn centred(&self, size: Size) -> Size {
        let own = self.home.size();
        let side =
            |side: u32, own: u32| side + (side ^ own) % 2 * u32::from(!self.mirrors.is_none());
        Size::new(side(size.width, own.width), side(size.height, own.height))
    }
}
