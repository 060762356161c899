//! Any table at all, as a binary decision diagram: a list of "if this neighbour is alive then
//! that else the other", each evaluated for many rows at once.

use super::kernel::{Surroundings, choose};
use super::{Block, SIDE};
use crate::automata::rule::Table;

/// Values 0 to 8 are the neighbourhood's cells; the two constants and the decisions follow.
const DEAD: u8 = 9;
const ALIVE: u8 = 10;
const FIRST_DECISION: usize = 11;

/// The three values that a decision reads.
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
    /// Each with the value that it gives. Those on one cell stand together, and none of them
    /// waits for another.
    decisions: Vec<(Decision, u8)>,
    outcome: u8,
    values: Box<[Value; 256]>,
}

impl Diagram {
    pub fn new(table: &Table) -> Self {
        // The order of the questions decides the size, so try a few that suit symmetric rules.
        let orders = [
            [4, 8, 7, 6, 3, 0, 1, 2, 5],
            [8, 7, 6, 3, 0, 1, 2, 5, 4],
            [4, 7, 3, 1, 5, 8, 6, 0, 2],
            [7, 3, 1, 5, 8, 6, 0, 2, 4],
            [8, 6, 0, 2, 7, 3, 1, 5, 4],
        ];
        let [first, others @ ..] = orders.map(|order| {
            let mut decisions = Vec::new();
            let outcome = build(table, &order, 0, &mut decisions);
            let mut decisions: Vec<(Decision, u8)> =
                decisions.into_iter().zip(FIRST_DECISION as u8..).collect();
            decisions.sort_by_key(|(decision, _)| {
                order.iter().rev().position(|&cell| cell == decision.cell)
            });
            (decisions, outcome)
        });
        let (decisions, outcome) = others
            .into_iter()
            .fold(first, |best, other| if other.0.len() < best.0.len() { other } else { best });
        let mut values = Box::new([const { Value([0; SIDE]) }; 256]);
        values[usize::from(ALIVE)] = Value([u64::MAX; SIDE]);
        Self { decisions, outcome, values }
    }

    /// Nothing for a table in which no cell lives.
    pub fn cost(&self) -> usize {
        self.decisions.len() + usize::from(self.outcome != DEAD)
    }

    /// Takes `ROWS` rows of cells as those from `first` on, of the block to be evaluated.
    #[inline(always)]
    pub fn load<const ROWS: usize>(&mut self, first: usize, around: Surroundings) {
        for (above, cells) in self.values[..9].as_chunks_mut::<3>().0.iter_mut().rev().enumerate() {
            let mut rows = [[0; ROWS]; 3];
            for (row, [left, centre, right]) in around.rows(above, ROWS).enumerate() {
                (rows[2][row], rows[1][row], rows[0][row]) = (left, centre, right);
            }
            for (cells, rows) in cells.iter_mut().zip(rows) {
                cells.0[first..][..ROWS].copy_from_slice(&rows);
            }
        }
    }

    /// One cell of each loaded neighbourhood, numbered as in a [`Table`].
    #[inline(always)]
    pub fn cell(&self, cell: usize) -> &Block {
        &self.values[cell].0
    }

    /// Which of the loaded cells live by the table.
    #[inline(always)]
    pub fn evaluate(&mut self) -> &Block {
        let values = &mut *self.values;
        let (mut asked, mut cell) = (DEAD, [0; SIDE]);
        for &(decision, index) in &self.decisions {
            if decision.cell != asked {
                (asked, cell) = (decision.cell, values[usize::from(decision.cell)].0);
            }
            let (alive, dead) = (
                &values[usize::from(decision.when_alive)].0,
                &values[usize::from(decision.when_dead)].0,
            );
            let mut chosen = [0; SIDE];
            for row in 0..SIDE {
                chosen[row] = choose(cell[row], alive[row], dead[row]);
            }
            values[usize::from(index)].0 = chosen;
        }
        &values[usize::from(self.outcome)].0
    }
}

/// The value that answers the table when the cells outside `order` are as in `known`.
/// Nine cells need at most 141 decisions, so a byte can number them.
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
