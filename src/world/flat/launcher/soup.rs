//! Fills a board with a start that suits its rule.

use rand::RngExt;

use super::trials::anywhere;
use crate::automata::engine::{Run, Universe};
use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::world::flat::activity::History;
use crate::world::random::Rng;

#[derive(Clone, Copy)]
enum Seeding {
    /// Everywhere, with this share of cells alive.
    Even(f64),
    /// A few small patches, for rules that are only worth watching while they spread.
    Patches,
}

/// Sows `area`, leaving alone whatever lies in `spared`.
pub fn fill_soup(universe: &mut Universe, area: Rect, spared: Rect, rng: &mut Rng) {
    let seeding = choose(universe.rule(), rng);
    seed_with(seeding, universe, area, spared, rng);
}

/// The recipe that keeps a small board lively for longest; of equals, the first.
fn choose(rule: &Rule, rng: &mut Rng) -> Seeding {
    const TRIAL: usize = 200;
    let size = Size::new(128, 128);
    let mut best = (0, Seeding::Even(0.35));
    for seeding in [Seeding::Even(0.35), Seeding::Even(0.5), Seeding::Even(0.65), Seeding::Patches]
    {
        let mut board = Universe::new(Topology::TORUS, size, rule, 0);
        seed_with(seeding, &mut board, size.into(), Rect::default(), rng);
        let mut history = History::new(&board, size.into());
        let lively = |_: &usize| {
            board.step();
            history.record(&board);
            history.lasting_activity(size.into()) > 60
        };
        let lifetime = (0..TRIAL).filter(lively).count();
        if lifetime > best.0 {
            best = (lifetime, seeding);
        }
    }
    best.1
}

fn seed_with(seeding: Seeding, universe: &mut Universe, area: Rect, spared: Rect, rng: &mut Rng) {
    let mut scatter = |area: Rect, share: f64, rng: &mut Rng| {
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let cell = Point::new(x, y);
                if rng.random_bool(share) && !spared.contains(cell) {
                    universe.paint(Run::cell(cell, 1));
                }
            }
        }
    };
    match seeding {
        Seeding::Even(share) => scatter(area, share, rng),
        Seeding::Patches => {
            for _ in 0..=area.size().area() / 25_000 {
                let patch = Rect::around(anywhere(area, rng), Size::new(14, 14));
                scatter(patch.intersection(area), 0.5, rng);
            }
        }
    }
}
