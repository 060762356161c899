//! Fills a board with a start that suits its rule.

use rand::RngExt;

use super::Dice;
use super::rehearsal::anywhere;
use crate::activity::History;
use crate::engine::{Run, Universe};
use crate::geometry::{Point, Rect, Size, Topology};
use crate::rule::Rule;

#[derive(Clone, Copy)]
enum Recipe {
    /// Everywhere, with this share of cells alive.
    Even(f64),
    /// A few small patches, for rules that are only worth watching while they spread.
    Patches,
}

/// Sows `area`, leaving alone whatever lies in `spared`.
pub fn sow(universe: &mut Universe, area: Rect, spared: Rect, dice: &mut Dice) {
    let recipe = choose(universe.rule(), dice);
    follow(recipe, universe, area, spared, dice);
}

/// The recipe that keeps a small board lively for longest; of equals, the first.
fn choose(rule: &Rule, dice: &mut Dice) -> Recipe {
    const TRIAL: usize = 200;
    let size = Size::new(128, 128);
    let mut best = (0, Recipe::Even(0.35));
    for recipe in [Recipe::Even(0.35), Recipe::Even(0.5), Recipe::Even(0.65), Recipe::Patches] {
        let mut board = Universe::new(Topology::TORUS, size, rule, 0);
        follow(recipe, &mut board, size.into(), Rect::default(), dice);
        let mut history = History::new(&board, size.into());
        let lively = |_: &usize| {
            board.step();
            history.record(&board);
            history.unrest(size.into()) > 60
        };
        let lifetime = (0..TRIAL).filter(lively).count();
        if lifetime > best.0 {
            best = (lifetime, recipe);
        }
    }
    best.1
}

fn follow(recipe: Recipe, universe: &mut Universe, area: Rect, spared: Rect, dice: &mut Dice) {
    let mut scatter = |area: Rect, share: f64, dice: &mut Dice| {
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let cell = Point::new(x, y);
                if dice.random_bool(share) && !spared.contains(cell) {
                    universe.paint(Run::cell(cell, 1));
                }
            }
        }
    };
    match recipe {
        Recipe::Even(share) => scatter(area, share, dice),
        Recipe::Patches => {
            for _ in 0..=area.size().area() / 25_000 {
                let patch = Rect::around(anywhere(area, dice), Size::new(14, 14));
                scatter(patch.intersection(area), 0.5, dice);
            }
        }
    }
}
