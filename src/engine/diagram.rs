//! Any table at all, as a binary decision diagram: a list of "if this neighbour is alive then
//! that else the other", each evaluated for many rows at once.

use super::kernel::{Surroundings, choose};
use super::{Block, SIDE};
use crate::rule::Table;

/// Half a block at a time keeps the values of the largest diagram in the first-level cache.
const ROWS: usize = SIDE / 2;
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
struct Value([u64; ROWS]);

#[derive(Clone)]
pub struct Diagram {
    decisions: Vec<Decision>,
    outcome: u8,
    values: Vec<Value>,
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
            (decisions, outcome)
        });
        let (decisions, outcome) = others
            .into_iter()
            .fold(first, |best, other| if other.0.len() < best.0.len() { other } else { best });
        let mut values = vec![Value([0; ROWS]); FIRST_DECISION + decisions.len()];
        values[usize::from(ALIVE)] = Value([u64::MAX; ROWS]);
        Self { decisions, outcome, values }
    }

    #[inline(always)]
    pub fn advance(&mut self, around: Surroundings, next: &mut Block) {
        let (mut left, mut right) = ([0; SIDE + 2], [0; SIDE + 2]);
        for row in 0..SIDE + 2 {
            [left[row], _, right[row]] = around.row(row);
        }
        let columns = [&left, around.centre, &right];
        for (half, next) in next.chunks_exact_mut(ROWS).enumerate() {
            for place in 0..9 {
                let rows = &columns[place % 3][half * ROWS + place / 3..][..ROWS];
                self.values[8 - place].0.copy_from_slice(rows);
            }
            for (index, decision) in self.decisions.iter().enumerate() {
                let value = |index: u8| &self.values[usize::from(index)].0;
                let (cell, alive, dead) =
                    (value(decision.cell), value(decision.when_alive), value(decision.when_dead));
                let mut chosen = [0; ROWS];
                for row in 0..ROWS {
                    chosen[row] = choose(cell[row], alive[row], dead[row]);
                }
                self.values[FIRST_DECISION + index].0 = chosen;
            }
            next.copy_from_slice(&self.values[usize::from(self.outcome)].0);
        }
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
