//! Applies the rule to a vertical stack of 64x64 blocks, 64 cells at a time.
//!
//! Counting is bit-sliced: one word holds the lowest bit of 64 cells' counts, another the next
//! bit, and adders are spelt out in logic. The loops are plain, so that the compiler turns them
//! into vector code for each instruction set.

use std::hint::black_box;

use fearless_simd::Level;

use super::SIDE;
use super::bits::{Words, zeros};
use super::general::General;
use crate::automata::rule::{Rule, Table};
use crate::base::simd;

/// The most blocks in a stack: enough to spread the cost of starting a loop, and few enough to
/// stay in the first-level cache.
pub const TALLEST: usize = 9;
/// The height in rows of the only stack that is not made of whole blocks.
pub const SHORTEST: usize = 16;
/// The cost of adding up the neighbours, where one decision of a rule's diagram costs 1.
const COUNTING: usize = 8;
/// The index of the first row in `Kernel::sums`. It starts a cache line, and leaves room for the
/// row above.
const FIRST: usize = 8;

/// A stack of blocks and the stacks on either side, each with one more row above and one below.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub west: &'a [u64],
    pub centre: &'a [u64],
    pub east: &'a [u64],
}

impl Surroundings<'_> {
    /// Skips this many rows at the top.
    #[inline(always)]
    pub fn below(self, rows: usize) -> Self {
        Self { west: &self.west[rows..], centre: &self.centre[rows..], east: &self.east[rows..] }
    }

    /// For each cell of these rows: its left neighbour, itself and its right neighbour.
    #[inline(always)]
    pub fn rows(self, first: usize, count: usize) -> impl Iterator<Item = [u64; 3]> {
        let [west, centre, east] = [
            &self.west[first..][..count],
            &self.centre[first..][..count],
            &self.east[first..][..count],
        ];
        (0..count).map(
            #[inline(always)]
            move |row| {
                let own = centre[row];
                [own << 1 | west[row] >> 63, own, own >> 1 | east[row] << 63]
            },
        )
    }
}

#[derive(Clone)]
pub struct Kernel {
    method: Method,
    /// For each row, the low and the high bit of the sum of a cell and the two beside it.
    sums: [Words; 2],
}

/// The next state as a word of all ones or all zeros, indexed by `[centre][live cells among all
/// nine]`.
type Outcomes = [[u64; 10]; 2];

/// The way that a rule is computed: the cheapest of these that fits its table.
#[derive(Clone)]
enum Method {
    Conway,
    Totalistic(Outcomes),
    General(General),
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
        let method = match table.by_total() {
            _ if *table == Table::conway() => Method::Conway,
            Some(outcomes) => Method::Totalistic(outcomes.map(|row| row.map(spread))),
            None => Method::General(General::new(table)),
        };
        Self { method, sums: [(); 2].map(|()| zeros(FIRST + TALLEST * SIDE + 1)) }
    }

    /// The cost of a step beyond adding up the neighbours, as a multiple of the cost of that
    /// addition.
    pub fn extra_cost(&self) -> usize {
        match &self.method {
            Method::Conway | Method::Totalistic(_) => 0,
            Method::General(general) => general.cost() / COUNTING,
        }
    }

    /// The evaluator of a rule that is not totalistic.
    pub fn general(&mut self) -> Option<&mut General> {
        if let Method::General(general) = &mut self.method { Some(general) } else { None }
    }

    #[inline(always)]
    pub fn advance(&mut self, level: Level, around: Surroundings, next: &mut [u64]) {
        let sums = (!simd::slides_cheaply(level)).then_some(&mut self.sums);
        match &mut self.method {
            Method::Conway => by_total(around, sums, next, conway),
            &mut Method::Totalistic(outcomes) => by_total(
                around,
                sums,
                next,
                #[inline(always)]
                move |alive, total| look_up(&outcomes, alive, total),
            ),
            Method::General(general) if next.len() == SHORTEST => {
                general.load::<SHORTEST>(0, around);
                next.copy_from_slice(general.evaluate_top::<SHORTEST>(level));
            }
            Method::General(general) => {
                for (band, next) in next.as_chunks_mut().0.iter_mut().enumerate() {
                    general.load::<SIDE>(0, around.below(band * SIDE));
                    *next = *general.evaluate(level);
                }
            }
        }
    }
}

/// The bit-sliced count of live cells in a 3x3 square: `ones + 2 * (carry + twos) + 4 * fours`.
#[derive(Clone, Copy)]
struct Total {
    ones: u64,
    carry: u64,
    twos: u64,
    fours: u64,
}

/// Adds three bits, giving the sum's low and high bit.
#[inline(always)]
pub fn add(first: u64, second: u64, third: u64) -> (u64, u64) {
    let differ = first ^ second;
    (differ ^ third, choose(differ, third, first))
}

#[inline(always)]
pub fn choose(condition: u64, when_set: u64, when_clear: u64) -> u64 {
    when_clear ^ (condition & (when_set ^ when_clear))
}

/// Sums each horizontal triple once, and then adds three such sums for each cell. The horizontal
/// sums are stored in `sums` if that is given, and are otherwise kept in registers.
#[inline(always)]
fn by_total(
    around: Surroundings,
    sums: Option<&mut [Words; 2]>,
    next: &mut [u64],
    decide: impl Fn(u64, Total) -> u64,
) {
    let count = next.len();
    let alive = &around.centre[1..][..next.len()];
    let Some([low, high]) = sums else {
        let mut first = around.rows(0, 2).map(|[left, centre, right]| add(left, centre, right));
        let mut above = first.next().unwrap_or_default();
        let mut own = first.next().unwrap_or_default();
        for (row, [left, centre, right]) in around.rows(2, count).enumerate() {
            let below = add(left, centre, right);
            next[row] =
                decide(alive[row], total([above.0, own.0, below.0], [above.1, own.1, below.1]));
            above = own;
            own = below;
        }
        return;
    };
    // The rows above and below the stack are summed separately, so that the rest fill whole
    // vectors.
    sum_rows(around, 0, 1, low, high);
    sum_rows(around, count + 1, 1, low, high);
    sum_rows(around, 1, count, low, high);
    let low = three_rows(low, count);
    let high = three_rows(high, count);
    for row in 0..count {
        let total = total(
            [low[0][row], low[1][row], low[2][row]],
            [high[0][row], high[1][row], high[2][row]],
        );
        next[row] = decide(alive[row], total);
    }
}

#[inline(always)]
fn total(low: [u64; 3], high: [u64; 3]) -> Total {
    let (ones, carry) = add(low[0], low[1], low[2]);
    let (twos, fours) = add(high[0], high[1], high[2]);
    Total { ones, carry, twos, fours }
}

#[inline(always)]
fn sum_rows(around: Surroundings, first: usize, count: usize, low: &mut [u64], high: &mut [u64]) {
    let start = FIRST - 1 + first;
    let sums = low[start..][..count].iter_mut().zip(&mut high[start..][..count]);
    for ((low, high), [left, centre, right]) in sums.zip(around.rows(first, count)) {
        (*low, *high) = add(left, centre, right);
    }
}

/// Three views of `sums`, offset to the row above, the row itself and the row below. `black_box`
/// hides that they overlap, since the compiler would otherwise shuffle registers, which is slower
/// than loading.
#[inline(always)]
fn three_rows(sums: &[u64], count: usize) -> [&[u64]; 3] {
    [
        &sums[black_box(FIRST - 1)..][..count],
        &sums[FIRST..][..count],
        &sums[black_box(FIRST + 1)..][..count],
    ]
}

/// Conway's rule: a cell lives if the total is three, or if it is four and the cell is alive.
#[inline(always)]
fn conway(alive: u64, Total { ones, carry, twos, fours }: Total) -> u64 {
    let one_pair = (carry ^ twos) & !fours;
    let two_pairs = !(carry ^ twos) & (carry ^ fours);
    choose(ones, one_pair, two_pairs & alive)
}

#[inline(always)]
fn look_up(outcomes: &Outcomes, alive: u64, total: Total) -> u64 {
    let Total { ones, carry, twos, fours } = total;
    let exactly = |total: usize| choose(alive, outcomes[1][total], outcomes[0][total]);
    let pairs = |pairs: usize| choose(ones, exactly(2 * pairs + 1), exactly(2 * pairs));
    let odd = choose(fours, pairs(3), pairs(1));
    let even = choose(carry ^ fours, pairs(2), choose(fours, pairs(4), pairs(0)));
    choose(carry ^ twos, odd, even)
}
