//! The rule applied to one block, 64 cells to an operation.
//!
//! Counting is bit-sliced: one word holds the lowest bit of 64 cells' counts, another the next
//! bit, and adders are spelt out in logic. The loops are plain, over arrays of a fixed length,
//! so that the compiler turns them into vector code for each instruction set.

use super::diagram::Diagram;
use super::{Block, SIDE};
use crate::rule::{Rule, Table};

/// A block's rows, with one more row above and one below.
pub type Rows = [u64; SIDE + 2];

/// A block with all that its cells can see.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub west: &'a Rows,
    pub centre: &'a Rows,
    pub east: &'a Rows,
}

impl Surroundings<'_> {
    /// For each cell of a row: its left neighbour, itself and its right neighbour.
    #[inline(always)]
    pub fn row(&self, row: usize) -> [u64; 3] {
        let centre = self.centre[row];
        [centre << 1 | self.west[row] >> 63, centre, centre >> 1 | self.east[row] << 63]
    }
}

/// The cheapest way that we know to compute a table.
#[derive(Clone)]
pub enum Kernel {
    Conway,
    /// All ones or all zeros, as `[centre][live cells among all nine]`.
    Totalistic([[u64; 10]; 2]),
    General(Diagram),
}

impl Kernel {
    /// The kernels for even and for odd generations.
    pub fn phases(rule: &Rule) -> [Self; 2] {
        let [even, odd] = rule.phases();
        let first = Self::new(&even);
        let second = if odd == even { first.clone() } else { Self::new(&odd) };
        [first, second]
    }

    fn new(table: &Table) -> Self {
        let spread = |lives| if lives { u64::MAX } else { 0 };
        match table.by_total() {
            _ if *table == Table::conway() => Self::Conway,
            Some(outcomes) => Self::Totalistic(outcomes.map(|row| row.map(spread))),
            None => Self::General(Diagram::new(table)),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, around: Surroundings, next: &mut Block) {
        match self {
            Self::Conway => by_total(around, next, conway),
            Self::Totalistic(outcomes) => {
                let outcomes = *outcomes;
                by_total(
                    around,
                    next,
                    #[inline(always)]
                    |alive, total| look_up(&outcomes, alive, total),
                );
            }
            Self::General(diagram) => diagram.advance(around, next),
        }
    }
}

/// The live cells among all nine: `ones + 2 * (carry + twos) + 4 * fours`.
#[derive(Clone, Copy)]
struct Total {
    ones: u64,
    carry: u64,
    twos: u64,
    fours: u64,
}

/// Adds three bits, giving the sum's low and high bit.
#[inline(always)]
fn add(first: u64, second: u64, third: u64) -> (u64, u64) {
    let differ = first ^ second;
    (differ ^ third, choose(differ, third, first))
}

#[inline(always)]
pub fn choose(condition: u64, when_set: u64, when_clear: u64) -> u64 {
    when_clear ^ (condition & (when_set ^ when_clear))
}

/// Sums each row's triples once, then three such sums for each cell.
#[inline(always)]
fn by_total(around: Surroundings, next: &mut Block, decide: impl Fn(u64, Total) -> u64) {
    let (mut low, mut high) = ([0; SIDE + 2], [0; SIDE + 2]);
    for row in 0..SIDE + 2 {
        let [left, centre, right] = around.row(row);
        (low[row], high[row]) = add(left, centre, right);
    }
    for row in 0..SIDE {
        let (ones, carry) = add(low[row], low[row + 1], low[row + 2]);
        let (twos, fours) = add(high[row], high[row + 1], high[row + 2]);
        next[row] = decide(around.centre[row + 1], Total { ones, carry, twos, fours });
    }
}

/// Alive with a total of three, or of four if the cell is itself one of the four.
#[inline(always)]
fn conway(alive: u64, Total { ones, carry, twos, fours }: Total) -> u64 {
    let one_pair = (carry ^ twos) & !fours;
    let two_pairs = !(carry ^ twos) & (carry ^ fours);
    choose(ones, one_pair, two_pairs & alive)
}

#[inline(always)]
fn look_up(outcomes: &[[u64; 10]; 2], alive: u64, total: Total) -> u64 {
    let Total { ones, carry, twos, fours } = total;
    let exactly = |total: usize| choose(alive, outcomes[1][total], outcomes[0][total]);
    let pairs = |pairs: usize| choose(ones, exactly(2 * pairs + 1), exactly(2 * pairs));
    let odd = choose(fours, pairs(3), pairs(1));
    let even = choose(carry ^ fours, pairs(2), choose(fours, pairs(4), pairs(0)));
    choose(carry ^ twos, odd, even)
}
