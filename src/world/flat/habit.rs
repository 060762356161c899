//! Finds by trials how a rule behaves from a *soup* (random cells everywhere) and from a *seed*
//! (one small patch). The random numbers are fixed, so the results need not be saved.

use rand::RngExt;

use super::crowding::{self, CROWDED};
use super::patch::Patch;
use crate::automata::engine::{Bits, Board, Run};
use crate::automata::rule::Rule;
use crate::base::geometry::{Edges, Rect, Size};
use crate::world::random::{self, Rng};

/// The size of the trial board. If both sides were powers of two, the Replicator rule would erase
/// every pattern on it.
const SIZE: Size = Size::new(128, 118);
/// The soup densities to try, in order of preference.
const DENSITIES: [f64; 5] = [0.35, 0.5, 0.65, 0.2, 0.1];
/// A soup is sampled `SAMPLES` times, `INTERVAL` generations apart.
const SAMPLES: usize = 5;
const INTERVAL: usize = 60;
/// The least share of cells that differ from one sample to the next in a lively soup.
const LIVELY: f64 = 0.02;
/// A seed is run for `SEED_GENERATIONS`. It counts as spreading if over `SPREADS` cells change in
/// the second half of that run, and as spreading fast if over `SPREADS_FAST` do.
const SEED_GENERATIONS: usize = 96;
const SPREADS: u64 = 250;
const SPREADS_FAST: u64 = 1_500;
/// Above this share of cells changing in each generation, a rule flashes at usual speeds.
const RESTLESS: f64 = 0.13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suits {
    Soup,
    Seed,
    Sparks,
}

#[derive(Clone, Copy, Debug)]
pub struct Habit {
    pub suits: Suits,
    /// The density of the soup that stays lively for longest.
    pub density: f64,
    /// Whether a seed soon fills a screen, so that erasing part of a full board would not help.
    pub spreads_fast: bool,
    /// Whether the cells change so often that they flash at usual speeds.
    pub is_restless: bool,
}

struct SoupTrial {
    density: f64,
    /// The number of samples in a row at which the soup was lively and not evenly full.
    good_samples: usize,
    /// The shares of cells that are alive, and that change in one step, at the end of the trial.
    left: f64,
    turnover: f64,
}

impl Habit {
    pub fn of(rule: &Rule) -> Self {
        let empty = Board::empty(SIZE, Edges::Wrap, rule);
        let rng = &mut random::rng(0, 0);
        let mut soups: Vec<SoupTrial> = Vec::new();
        for density in DENSITIES {
            let soup = try_soup(empty.clone(), density, rng);
            if soup.good_samples == SAMPLES {
                let is_restless = soup.turnover > RESTLESS;
                return Self { suits: Suits::Soup, density, spreads_fast: false, is_restless };
            }
            soups.push(soup);
        }
        let best = soups.iter().rev().max_by_key(|it| it.good_samples).unwrap_or(&soups[0]);
        let fills = soups.iter().any(|it| it.left > CROWDED);
        let spread = if fills { try_seeds(&empty, rng) } else { 0 };
        Self {
            suits: if spread > SPREADS { Suits::Seed } else { Suits::Sparks },
            density: best.density,
            spreads_fast: spread > SPREADS_FAST,
            is_restless: soups.iter().any(|it| it.turnover > RESTLESS),
        }
    }
}

fn try_soup(mut board: Board, density: f64, rng: &mut Rng) -> SoupTrial {
    let cells = &mut board.layers_mut()[0];
    for column in 0..cells.columns() {
        cells.column_mut(column).fill_with(|| random_word(density, rng));
    }
    let all = Rect::from(SIZE);
    let mut earlier = Bits::new(SIZE);
    let mut change_in = |generations: usize, board: &mut Board| {
        board.change_in(generations, all, &mut earlier) as f64 / SIZE.area() as f64
    };
    change_in(INTERVAL, &mut board);
    let mut good_samples = 0;
    while good_samples < SAMPLES
        && change_in(INTERVAL, &mut board) > LIVELY
        && !crowding::is_wall(board.alive(), 0.3)
    {
        good_samples += 1;
    }
    let turnover = change_in(1, &mut board);
    SoupTrial { density, good_samples, left: crowding::density(board.alive(), all), turnover }
}

/// A word in which each bit is set with this probability, rounded to 64ths.
fn random_word(probability: f64, rng: &mut Rng) -> u64 {
    let digits = (probability * 64.0).round() as u64;
    let halve = |word: u64, place: u32| match digits >> place & 1 {
        1 => word | rng.random::<u64>(),
        _ => word & rng.random::<u64>(),
    };
    (0..6).fold(0, halve)
}

/// Runs a few seeds. Returns the most cells that any of them changes in the second half of its run.
fn try_seeds(empty: &Board, rng: &mut Rng) -> u64 {
    let spread = |_| {
        let mut board = empty.clone();
        let patch = Patch::random(3..=6, rng);
        for cell in patch.cells(SIZE.middle()) {
            board.paint(Run::cell(cell, 1));
        }
        board.run(SEED_GENERATIONS / 2);
        board.change_in(SEED_GENERATIONS / 2, SIZE.into(), &mut Bits::new(SIZE))
    };
    (0..8).map(spread).max().unwrap_or(0)
}
