//! Evaluates an arbitrary rule table as a binary decision diagram: a list of decisions of the form
//! "if this neighbour is alive then A, else B", each applied to many rows at once.

use super::kernel::{Surroundings, choose};
use super::{Block, SIDE};
use crate::automata::rule::Table;

/// Indices into `Diagram::values`. 0 to 8 hold the nine cells of the neighbourhood, the next two
/// hold constants, and the rest hold the results of decisions.
const DEAD: u8 = 9;
const ALIVE: u8 = 10;
const FIRST_DECISION: usize = 11;
/// The number of rows evaluated at once: few enough for the tested cell to stay in registers.
const PART: usize = 32;

/// The indices of the three values that a decision reads.
#[derive(Clone, Copy, PartialEq)]
struct Decision {
    cell: u8,
    when_alive: u8,
    when_dead: u8,
}

#[derive(Clone)]
#[repr(align(64))]
struct Value([u64; SIDE]);

#[derive(Clone)]
pub struct Diagram {
    /// For each cell of the neighbourhood, the decisions that test it, each with the index that its
    /// result is written to.
    levels: Vec<(u8, Vec<(Decision, u8)>)>,
    outcome: u8,
    values: Box<[Value; 256]>,
}

/// Builds the diagram for one order of the cells. Returns the decisions, each with the index of its
/// result, and the index of the final result.
fn decide(table: &Table, order: [u8; 9]) -> (Vec<(Decision, u8)>, u8) {
    let mut decisions = Vec::new();
    let outcome = build(table, &order, 0, &mut decisions);
    let mut decisions: Vec<_> = decisions.into_iter().zip(FIRST_DECISION as u8..).collect();
    decisions.sort_by_key(|(decision, _)| order.iter().rev().position(|&it| it == decision.cell));
    (decisions, outcome)
}

/// Reuses the storage of values that are no longer read, so that all fit in the L1 cache. Returns
/// the index of the last decision's result.
fn share_places(decisions: &mut [(Decision, u8)]) -> Option<u8> {
    let mut last_read = [0; 256];
    for (index, (decision, _)) in decisions.iter().enumerate() {
        last_read[usize::from(decision.when_alive)] = index;
        last_read[usize::from(decision.when_dead)] = index;
    }
    let mut places: [u8; 256] = std::array::from_fn(|value| value as u8);
    let mut vacant: Vec<u8> = (FIRST_DECISION as u8..=u8::MAX).rev().collect();
    for (index, (decision, own)) in decisions.iter_mut().enumerate() {
        for read in [&mut decision.when_alive, &mut decision.when_dead] {
            let value = usize::from(*read);
            *read = places[value];
            if value >= FIRST_DECISION && last_read[value] == index {
                vacant.push(*read);
            }
        }
        places[usize::from(*own)] = vacant.pop()?;
        *own = places[usize::from(*own)];
    }
    decisions.last().map(|it| it.1)
}

impl Diagram {
    pub fn new(table: &Table) -> Self {
        // The order in which cells are tested decides the diagram's size, so try a few orders that
        // suit symmetric rules.
        let orders = [
            [4, 8, 7, 6, 3, 0, 1, 2, 5],
            [8, 7, 6, 3, 0, 1, 2, 5, 4],
            [4, 7, 3, 1, 5, 8, 6, 0, 2],
            [7, 3, 1, 5, 8, 6, 0, 2, 4],
            [8, 6, 0, 2, 7, 3, 1, 5, 4],
        ];
        let smallest = orders.map(|it| decide(table, it)).into_iter().min_by_key(|it| it.0.len());
        let (mut decisions, outcome) = smallest.unwrap_or_default();
        let outcome = share_places(&mut decisions).unwrap_or(outcome);
        let mut values = Box::new([const { Value([0; SIDE]) }; 256]);
        values[usize::from(ALIVE)] = Value([u64::MAX; SIDE]);
        let levels = decisions.chunk_by(|first, second| first.0.cell == second.0.cell);
        Self { levels: levels.map(|it| (it[0].0.cell, it.to_vec())).collect(), outcome, values }
    }

    pub fn cost(&self) -> usize {
        self.levels.iter().map(|it| it.1.len()).sum()
    }

    /// Loads `ROWS` rows of input, with their neighbours, into the block to be evaluated, starting
    /// at row `first`.
    #[inline(always)]
    pub fn load<const ROWS: usize>(&mut self, first: usize, around: Surroundings) {
        for (above, cells) in self.values[..9].as_chunks_mut::<3>().0.iter_mut().rev().enumerate() {
            let mut rows = [[0; ROWS]; 3];
            for (row, [left, centre, right]) in around.rows(above, ROWS).enumerate() {
                rows[2][row] = left;
                rows[1][row] = centre;
                rows[0][row] = right;
            }
            for (cells, rows) in cells.iter_mut().zip(rows) {
                cells.0[first..][..ROWS].copy_from_slice(&rows);
            }
        }
    }

    /// The loaded rows of each cell of the neighbourhood, by the cell's bit in a [`Table`]'s index.
    #[inline(always)]
    pub fn loaded(&self) -> [&Block; 9] {
        std::array::from_fn(|cell| &self.values[cell].0)
    }

    /// Returns the next generation of the loaded cells.
    #[inline(always)]
    pub fn evaluate(&mut self) -> &Block {
        for part in 0..SIDE / PART {
            self.evaluate_part::<PART>(part);
        }
        &self.values[usize::from(self.outcome)].0
    }

    /// Returns the next generation of the loaded rows from `part * ROWS` on.
    #[inline(always)]
    pub fn evaluate_part<const ROWS: usize>(&mut self, part: usize) -> &[u64; ROWS] {
        let values = &mut *self.values;
        let rows = |value: &Value| value.0.as_chunks::<ROWS>().0[part];
        for (cell, level) in &self.levels {
            let cell = rows(&values[usize::from(*cell)]);
            for &(decision, place) in level {
                let alive = rows(&values[usize::from(decision.when_alive)]);
                let dead = rows(&values[usize::from(decision.when_dead)]);
                let chosen = &mut values[usize::from(place)].0.as_chunks_mut::<ROWS>().0[part];
                for row in 0..ROWS {
                    chosen[row] = choose(cell[row], alive[row], dead[row]);
                }
            }
        }
        &values[usize::from(self.outcome)].0.as_chunks().0[part]
    }
}

/// Adds the decisions for the cells in `order`, with the other cells fixed as in `known`, and
/// returns the index of the result. Nine cells need at most 141 decisions, so an index fits in a
/// byte.
fn build(table: &Table, order: &[u8], known: usize, decisions: &mut Vec<Decision>) -> u8 {
    let Some((&cell, rest)) = order.split_first() else {
        return if table.lives(known) { ALIVE } else { DEAD };
    };
    let when_alive = build(table, rest, known | 1 << cell, decisions);
    let when_dead = build(table, rest, known, decisions);
    if when_alive == when_dead {
        return when_dead;
    }
    if (when_alive, when_dead) == (ALIVE, DEAD) {
        return cell;
    }
    let decision = Decision { cell, when_alive, when_dead };
    let index = decisions.iter().position(|&other| other == decision).unwrap_or_else(|| {
        decisions.push(decision);
        decisions.len() - 1
    });
    (FIRST_DECISION + index) as u8
}
