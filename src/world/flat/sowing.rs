//! Fills an empty board with its starting cells: a *soup* (random cells everywhere), a *seed* (one
//! small symmetric patch), *sparks* (scattered patches) or a pattern.

use rand::RngExt;

use super::habit::{Habit, Suits};
use super::launcher::{TrialBoard, anywhere};
use super::mirrors::Mirrors;
use super::patch::Patch;
use crate::automata::engine::{Run, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Topology};
use crate::base::limits;
use crate::formats::pattern::Pattern;
use crate::formats::pattern_file::PatternFile;
use crate::world::policy::Start;
use crate::world::random::Rng;
use crate::world::settings::check_fits_grid;

/// A board gets one spark for every this many cells, plus one.
const CELLS_PER_SPARK: usize = 7_000;

pub struct Sowing<'a> {
    pub universe: &'a mut Universe,
    pub area: Rect,
    pub mirrors: Mirrors,
    /// The density of a soup, or `None` for the density that suits the rule.
    pub density: Option<f64>,
    /// Finds how the rule behaves. That takes trials, so it is called only when needed.
    pub habit: &'a dyn Fn() -> Habit,
    pub rng: &'a mut Rng,
}

impl Sowing<'_> {
    /// Adds the starting cells. Returns true for a seed or a pattern, which should be left to grow
    /// undisturbed.
    pub fn sow(mut self, start: &Start) -> bool {
        let suits = match start {
            Start::Empty => return false,
            Start::Pattern(file) if let PatternFile::Flat(pattern) = &**file => {
                let shift = self.area.centre() - pattern.bounds.centre();
                let states = self.universe.rule().states();
                for run in pattern.runs.iter().filter(|it| u16::from(it.state) < states) {
                    self.universe.paint(run.moved(shift));
                }
                return true;
            }
            Start::Soup => Suits::Soup,
            Start::Seed => Suits::Seed,
            Start::Sparks => Suits::Sparks,
            Start::Auto | Start::Kaleidoscope if self.density.is_some() => Suits::Soup,
            Start::Auto | Start::Kaleidoscope | Start::Pattern(_) => (self.habit)().suits,
        };
        match suits {
            Suits::Soup => self.soup(Rect::default()),
            Suits::Seed => self.seed(),
            Suits::Sparks => self.sparks(),
        }
        suits == Suits::Seed
    }

    /// Fills the area outside `spared` with soup, if a soup suits the rule.
    pub fn sow_round(mut self, spared: Rect) {
        if self.density.is_some() || (self.habit)().suits == Suits::Soup {
            self.soup(spared);
        }
    }

    fn plant(&mut self, cells: impl Iterator<Item = Point>) {
        let original = self.mirrors.original();
        for cell in cells.filter(|&it| original.contains(it)) {
            for image in self.mirrors.images(cell) {
                self.universe.paint(Run::cell(image, 1));
            }
        }
    }

    fn soup(&mut self, spared: Rect) {
        let density = self.density.unwrap_or_else(|| (self.habit)().density);
        let Rect { left, top, right, bottom } = self.mirrors.original();
        for y in top..bottom {
            // Painting runs is much quicker than painting cells.
            let mut start = left;
            for x in left..=right {
                let cell = Point::new(x, y);
                if x < right && self.rng.random_bool(density) && !spared.contains(cell) {
                    continue;
                }
                let run = Run { start: Point::new(start, y), length: (x - start) as u32, state: 1 };
                if !self.mirrors.is_none() {
                    self.plant(run.area().points());
                } else if run.length > 0 {
                    self.universe.paint(run);
                }
                start = x + 1;
            }
        }
    }

    fn best_patch(&mut self, propose: impl FnMut(&mut Rng) -> Patch) -> Patch {
        let mut trials = TrialBoard::new(self.universe);
        trials.best_start(self.universe.generation(), propose, self.rng)
    }

    fn seed(&mut self) {
        let is_hexagonal = self.universe.rule().is_hexagonal() && self.mirrors.is_none();
        let is_even = self.area.width() % 2 == 0 && !is_hexagonal;
        let patch = self.best_patch(|rng| Patch {
            is_symmetric: true,
            is_even,
            is_hexagonal,
            ..Patch::random(2..=8, rng)
        });
        self.plant(patch.cells(self.area.centre()));
    }

    fn sparks(&mut self) {
        let best = self.best_patch(|rng| Patch::random(3..=16, rng));
        let area = self.mirrors.original();
        for _ in 0..=area.size().area() / CELLS_PER_SPARK {
            let patch = Patch { noise: self.rng.random(), ..best };
            let centre = anywhere(area, self.rng);
            self.plant(patch.cells(centre));
        }
    }
}

/// Checks that a start pattern has cells, and fits on a board with this rule and these edges.
pub fn check_start(pattern: &Pattern, rule: &Rule, topology: Topology) -> Result<(), String> {
    let size = pattern.bounds.size();
    check_fits_grid(size, rule.grid())?;
    if pattern.runs.is_empty() {
        return Err("the pattern has no cells; use \"empty\"".to_owned());
    }
    if rule.grid().is_none() && topology == Topology::Infinite {
        return pattern.check_spread(Default::default(), rule.states().ilog2() as usize + 1, 1);
    }
    limits::board(size).map(drop)
}
