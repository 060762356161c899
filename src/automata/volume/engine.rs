//! Steps a 3D board, 64 cells at a time.
//!
//! Each cell's 3x3x3 cube is summed one axis at a time. The sums are bit-sliced (one word holds one
//! bit of 64 sums), and have two bits after x, four after y and five after z.

use fearless_simd::Level;

use super::VolumeRule;
use crate::automata::engine::{Run, add, choose};
use crate::base::extent::{Extent, Place, difference, sum};
use crate::base::geometry::{Edges, Point};
use crate::base::simd;

/// For each row of a layer, the bit-sliced four-bit count of live cells in each 3x3 square.
type Squares = [Vec<u64>; 4];

#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    extent: Extent,
    pub edges: Edges,
    pub rule: VolumeRule,
    pub generation: u64,
    /// A word is 64 cells along x. The index varies fastest with y, then with z, then with x.
    words: Vec<u64>,
    /// The buffer for the next generation. It is allocated by the first step.
    next: Vec<u64>,
    lines: [Vec<u64>; 2],
    /// The counts for the layer being computed and the layers on either side of it.
    squares: [Squares; 3],
}

impl Volume {
    /// An empty volume. The extent must be within the limits.
    pub fn new(extent: Extent, edges: Edges, rule: VolumeRule) -> Self {
        let [width, height, depth] = extent.0.map(|side| side as usize);
        Self {
            extent,
            edges,
            rule,
            generation: 0,
            words: vec![0; width.div_ceil(64) * height * depth],
            next: Vec::new(),
            lines: [(); 2].map(|()| vec![0; height + 2]),
            squares: [(); 3].map(|()| [(); 4].map(|()| vec![0; height])),
        }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Replaces the cells with the [`Self::words`] of a volume of the same extent.
    pub fn set_words(&mut self, words: &[u64]) {
        self.words.copy_from_slice(words);
    }

    /// A cell's word index and bit mask. Coordinates wrap on a torus, and give `None` beyond dead
    /// edges.
    fn locate(&self, place: Place) -> Option<(usize, u64)> {
        let [_, height, depth] = self.extent.0.map(|side| side as usize);
        let [x, y, z] = match self.extent.contains(place) {
            true => place,
            false if self.edges == Edges::Dead => return None,
            false => [0, 1, 2].map(|axis| place[axis].rem_euclid(self.extent.0[axis] as i32)),
        }
        .map(|it| it as usize);
        Some(((x / 64 * depth + z) * height + y, 1 << (x % 64)))
    }

    pub fn get(&self, place: Place) -> bool {
        self.locate(place).is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    pub fn set(&mut self, place: Place, alive: bool) {
        if let Some((word, bit)) = self.locate(place) {
            self.words[word] = if alive { self.words[word] | bit } else { self.words[word] & !bit };
        }
    }

    /// The live cells, projected onto the front face.
    pub fn front_view(&self) -> impl Iterator<Item = Run> {
        self.cells().map(|[x, y, _]| Run::cell(Point::new(x.into(), y.into()), 1))
    }

    pub fn population(&self) -> u64 {
        self.count_with(&self.words, |word, _| word)
    }

    /// Counts the set bits after `combine` has merged each word with the same word of `theirs`.
    pub fn count_with(&self, theirs: &[u64], combine: impl Fn(u64, u64) -> u64) -> u64 {
        let pairs = self.words.iter().zip(theirs);
        simd::vectorized(
            #[inline(always)]
            || pairs.map(|(&ours, &theirs)| u64::from(combine(ours, theirs).count_ones())).sum(),
        )
    }

    /// The positions of the set bits in `words`, which must be laid out like this volume's.
    pub fn places_of(&self, words: impl Iterator<Item = u64>) -> impl Iterator<Item = Place> {
        let [_, height, depth] = self.extent.0.map(|side| side as usize);
        words.enumerate().flat_map(move |(index, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| {
                let x = index / height / depth * 64 + rest.trailing_zeros() as usize;
                [x, index % height, index / height % depth].map(|it| it as i32)
            })
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Place> {
        self.places_of(self.words.iter().copied())
    }

    /// The lowest and the highest corner of the live cells' bounding box, both inclusive.
    pub fn bounds(&self) -> Option<(Place, Place)> {
        self.cells().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
            let low = [0, 1, 2].map(|axis| low[axis].min(cell[axis]));
            let high = [0, 1, 2].map(|axis| high[axis].max(cell[axis]));
            (low, high)
        })
    }

    /// A copy with another extent, with the cell at `centre` moved to its middle. Cells that do not
    /// fit are lost.
    pub fn moved_into(&self, extent: Extent, centre: Place) -> Self {
        let mut moved = Self::new(extent, Edges::Dead, self.rule);
        let shift = difference(extent.middle(), centre);
        for cell in self.cells() {
            moved.set(sum(cell, shift), true);
        }
        Self { edges: self.edges, generation: self.generation, ..moved }
    }

    pub fn step(&mut self) {
        self.step_with(simd::level());
    }

    pub fn step_with(&mut self, level: Level) {
        let [width, height, depth] = self.extent.0.map(|side| side as usize);
        let spread = |lives: bool| if lives { u64::MAX } else { 0 };
        // The outcomes are indexed by twice the total of all 27 cells, plus one if the cell is
        // alive. Each row holds four totals.
        let outcome = |index: u32| {
            spread(self.rule.lives(index % 2 == 1, (index / 2).wrapping_sub(index % 2)))
        };
        let outcomes: [[u64; 8]; 7] =
            std::array::from_fn(|row| std::array::from_fn(|it| outcome((8 * row + it) as u32)));
        self.next.resize(self.words.len(), 0);
        simd::vectorized_for(
            level,
            #[inline(always)]
            || {
                for column in 0..width.div_ceil(64) {
                    let inside = u64::MAX >> (64 * column + 64).saturating_sub(width);
                    self.count_layer(column, -1);
                    self.count_layer(column, 0);
                    for z in 0..depth {
                        self.count_layer(column, z as isize + 1);
                        let start = (column * depth + z) * height;
                        decide(
                            &self.squares,
                            &outcomes,
                            inside,
                            &self.words[start..][..height],
                            &mut self.next[start..][..height],
                        );
                    }
                }
            },
        );
        std::mem::swap(&mut self.words, &mut self.next);
        self.generation += 1;
    }

    /// Computes the 3x3 counts of layer `z`, replacing the oldest of the three in `squares`.
    #[inline(always)]
    fn count_layer(&mut self, column: usize, z: isize) {
        let [width, height, depth] = self.extent.0.map(|side| side as usize);
        self.squares.swap(0, 1);
        self.squares.swap(1, 2);
        let wraps = self.edges == Edges::Wrap;
        if !wraps && !(0..depth as isize).contains(&z) {
            for bits in &mut self.squares[2] {
                bits.fill(0);
            }
            return;
        }
        let z = z.rem_euclid(depth as isize) as usize;
        let last = (width - 1) / 64;
        let last_bit = (width - 1) % 64;
        let rows = |column: usize| &self.words[(column * depth + z) * height..][..height];
        // For each side: its rows, the bit position of the adjacent cell, and whether that side
        // exists.
        let (west, from, westward) =
            if column == 0 { (rows(last), last_bit, wraps) } else { (rows(column - 1), 63, true) };
        let (east, to, eastward) =
            if column == last { (rows(0), last_bit, wraps) } else { (rows(column + 1), 63, true) };
        let [low, high] = &mut self.lines;
        let own = rows(column);
        let low = &mut low[..height + 2];
        let high = &mut high[..height + 2];
        for y in 0..height {
            let left = own[y] << 1 | west[y] >> from & u64::from(westward);
            let right = own[y] >> 1 | (east[y] & u64::from(eastward)) << to;
            (low[y + 1], high[y + 1]) = add(left, own[y], right);
        }
        for bits in [&mut *low, &mut *high] {
            (bits[0], bits[height + 1]) = if wraps { (bits[height], bits[1]) } else { (0, 0) };
        }
        let [ones, twos, fours, eights] = &mut self.squares[2];
        add_lines(
            low,
            high,
            &mut ones[..height],
            &mut twos[..height],
            &mut fours[..height],
            &mut eights[..height],
        );
    }
}

#[inline(always)]
fn add_lines(
    low: &[u64],
    high: &[u64],
    ones: &mut [u64],
    twos: &mut [u64],
    fours: &mut [u64],
    eights: &mut [u64],
) {
    for y in 0..ones.len() {
        let (one, carry) = add(low[y], low[y + 1], low[y + 2]);
        let (two, four) = add(high[y], high[y + 1], high[y + 2]);
        ones[y] = one;
        twos[y] = two ^ carry;
        fours[y] = four ^ (two & carry);
        eights[y] = four & two & carry;
    }
}

#[inline(always)]
fn decide(
    squares: &[Squares; 3],
    outcomes: &[[u64; 8]; 7],
    inside: u64,
    alive: &[u64],
    next: &mut [u64],
) {
    let count = next.len();
    let bit = |bit: usize| {
        [&squares[0][bit][..count], &squares[1][bit][..count], &squares[2][bit][..count]]
    };
    let ones = bit(0);
    let twos = bit(1);
    let fours = bit(2);
    let eights = bit(3);
    for y in 0..count {
        let (one, carry_two) = add_at(ones, y);
        let (two, carry_four) = add_at(twos, y);
        let (four, carry_eight) = add_at(fours, y);
        let (eight, carry_sixteen) = add_at(eights, y);
        let (two, carry) = add(two, carry_two, 0);
        let (four, carry) = add(four, carry_four, carry);
        let (eight, carry) = add(eight, carry_eight, carry);
        // Unrolled by hand: an inner loop would stop test builds from vectorising the outer one.
        let low = [alive[y], one, two];
        let by_fours = [
            pick(&outcomes[0], low),
            pick(&outcomes[1], low),
            pick(&outcomes[2], low),
            pick(&outcomes[3], low),
            pick(&outcomes[4], low),
            pick(&outcomes[5], low),
            pick(&outcomes[6], low),
            0,
        ];
        next[y] = pick(&by_fours, [four, eight, carry | carry_sixteen]) & inside;
    }
}

#[inline(always)]
fn add_at([behind, own, before]: [&[u64]; 3], y: usize) -> (u64, u64) {
    add(behind[y], own[y], before[y])
}

/// For each cell, selects the outcome whose index is given by three bits, the lowest first.
#[inline(always)]
fn pick(outcomes: &[u64; 8], [first, second, third]: [u64; 3]) -> u64 {
    let low = choose(
        second,
        choose(first, outcomes[3], outcomes[2]),
        choose(first, outcomes[1], outcomes[0]),
    );
    let high = choose(
        second,
        choose(first, outcomes[7], outcomes[6]),
        choose(first, outcomes[5], outcomes[4]),
    );
    choose(third, high, low)
}
