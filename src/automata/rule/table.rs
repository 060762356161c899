//! A rule as a truth table.

/// Whether a cell is alive next, for each of the 512 ways to fill its neighbourhood.
///
/// A neighbourhood is a number with a bit for each cell, in the order of MAP rules:
///
/// ```text
/// 8 7 6
/// 5 4 3
/// 2 1 0
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table([u64; 8]);

impl Table {
    pub const CENTRE: usize = 1 << 4;
    pub const FULL: usize = 511;

    pub fn from_fn(lives: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; 8];
        for neighbourhood in 0..=Self::FULL {
            words[neighbourhood / 64] |= u64::from(lives(neighbourhood)) << (neighbourhood % 64);
        }
        Self(words)
    }

    pub fn conway() -> Self {
        Self::from_fn(|neighbourhood| match neighbourhood.count_ones() {
            3 => true,
            4 => neighbourhood & Self::CENTRE != 0,
            _ => false,
        })
    }

    pub fn lives(&self, neighbourhood: usize) -> bool {
        self.0[neighbourhood / 64] >> (neighbourhood % 64) & 1 == 1
    }

    /// Whether the rule is unchanged by a symmetry. `moved` maps a neighbour's column and row to
    /// those of its image.
    pub fn is_kept_by(&self, moved: impl Fn([usize; 2]) -> [usize; 2]) -> bool {
        let image = |cells: usize| -> usize {
            let places = (0..9).map(|bit| (cells >> bit & 1, moved([bit % 3, bit / 3])));
            places.map(|(cell, [x, y])| cell << (3 * y + x)).sum()
        };
        (0..=Self::FULL).all(|cells| self.lives(cells) == self.lives(image(cells)))
    }

    /// Whether the rule is unchanged by all rotations and reflections.
    pub fn is_isotropic(&self) -> bool {
        self.is_kept_by(|[x, y]| [2 - x, y]) && self.is_kept_by(|[x, y]| [y, x])
    }

    pub fn with_inverted_input(self) -> Self {
        Self::from_fn(|neighbourhood| self.lives(neighbourhood ^ Self::FULL))
    }

    pub fn with_inverted_output(self) -> Self {
        Self(self.0.map(|word| !word))
    }

    /// The outcomes as `[centre][live cells among all nine]`, if the rule is totalistic.
    pub fn by_total(&self) -> Option<[[bool; 10]; 2]> {
        let mut outcomes = [[false; 10]; 2];
        let place = |cells: usize| (cells >> 4 & 1, cells.count_ones() as usize);
        for cells in 0..=Self::FULL {
            let (centre, total) = place(cells);
            outcomes[centre][total] = self.lives(cells);
        }
        let totalistic = Self::from_fn(|cells| outcomes[place(cells).0][place(cells).1]);
        (totalistic == *self).then_some(outcomes)
    }
}
