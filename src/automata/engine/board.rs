//! A finite board.

use std::fmt;
use std::ops::Range;

use fearless_simd::Level;

use super::ageing::Ageing;
use super::bits::spans;
use super::cells::block_corners;
use super::kernel::{Kernel, Surroundings, TALLEST};
use super::unsettled::Unsettled;
use super::{Bits, Block, Cells, EMPTY, Run, SIDE, ageing};
use crate::automata::rule::Rule;
use crate::base::geometry::{Edges, Point, Rect, Size};
use crate::base::{limits, simd};

/// A rectangle of cells that live under a rule. (0, 0) is the top left cell.
///
/// ```
/// use dusklife::{Board, Edges, Rule};
///
/// let mut board = Board::new(5, 5, Edges::Wrap, &Rule::default())?;
/// for x in 1..4 {
///     board.set(x, 2, true)?;
/// }
/// board.step();
/// assert!(board.is_alive(2, 1));
/// assert!(!board.is_alive(1, 2));
/// assert_eq!((board.generation(), board.population()), (1, 3));
/// # Ok::<(), dusklife::BoardError>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(super) edges: Edges,
    pub(super) rule: Rule,
    generation: u64,
    kernels: [Kernel; 2],
    layers: Vec<Bits>,
    /// The buffer that the next generation is written to, so that all cells update at once.
    spare: Bits,
    /// A single column that holds the cells to the left of the board: the right edge on a torus,
    /// and otherwise zeros.
    beyond: Bits,
    /// Tracks which parts of the board still change. Used only for two-state rules that are not
    /// totalistic.
    unsettled: Option<Unsettled>,
}

/// Why a board cannot be made or changed as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

impl Board {
    /// An empty board. Its size and edges are those given here, whatever suffix the rule has.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over 65,536, or the board would have over 2^28 cells.
    pub fn new(width: u32, height: u32, edges: Edges, rule: &Rule) -> Result<Self, BoardError> {
        let size = limits::board(Size::new(width, height)).map_err(BoardError)?;
        Ok(Self::empty(size, edges, rule))
    }

    /// An empty board of a size that is known to be within the limits.
    pub(crate) fn empty(size: Size, edges: Edges, rule: &Rule) -> Self {
        let mut kernels = Kernel::phases(rule);
        let spare = Bits::new(size);
        let is_general = kernels.iter_mut().all(|it| it.general().is_some());
        Self {
            edges,
            rule: rule.clone(),
            generation: 0,
            kernels,
            layers: vec![Bits::new(size); ageing::layers(rule.states())],
            unsettled: (is_general && rule.states() == 2).then(|| Unsettled::new(&spare)),
            spare,
            beyond: Bits::new(Size::new(SIDE as u32, size.height)),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size().width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size().height
    }

    /// How many steps the board has taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells, and of dying ones under a Generations rule.
    pub fn population(&self) -> u64 {
        Cells::population(self)
    }

    /// Whether a cell is alive. Places outside the board are not.
    pub fn is_alive(&self, x: u32, y: u32) -> bool {
        self.alive().get(Point::new(x.into(), y.into()))
    }

    /// Makes a cell alive or dead.
    ///
    /// # Errors
    ///
    /// If the cell lies outside the board.
    pub fn set(&mut self, x: u32, y: u32, alive: bool) -> Result<(), BoardError> {
        if x >= self.width() || y >= self.height() {
            return Err(BoardError(format!("({x}, {y}) lies outside a {} board", self.size())));
        }
        self.paint(Run::cell(Point::new(x.into(), y.into()), alive.into()));
        Ok(())
    }

    /// Advances every cell by one generation, all at once.
    pub fn step(&mut self) {
        self.step_with(simd::level());
    }

    pub(crate) fn run(&mut self, generations: usize) {
        for _ in 0..generations {
            self.step();
        }
    }

    /// Runs `generations` steps, and counts the cells of `area` that differ from before. `scratch`
    /// must be the size of the board.
    pub(crate) fn change_in(&mut self, generations: usize, area: Rect, scratch: &mut Bits) -> u64 {
        scratch.copy_from(self.alive());
        self.run(generations);
        self.alive().differences(scratch, area)
    }

    pub(crate) fn step_with(&mut self, level: Level) {
        simd::vectorized_for(
            level,
            #[inline(always)]
            || {
                if self.edges == Edges::Wrap {
                    self.join_edges();
                }
                self.advance_blocks(level);
                self.spare.trim();
                std::mem::swap(&mut self.layers[0], &mut self.spare);
                for layer in &mut self.layers[1..] {
                    layer.trim();
                }
            },
        );
        self.generation += 1;
    }

    /// Puts a copy of each edge just outside the opposite one, where the kernel will see it.
    #[inline(always)]
    fn join_edges(&mut self) {
        let alive = &mut self.layers[0];
        let last = alive.columns() - 1;
        let spare_bits = alive.columns() * SIDE - alive.size().width as usize;
        let beyond = self.beyond.column_mut(0);
        if spare_bits > 0 {
            beyond.copy_from_slice(alive.column(0));
            for (word, first) in alive.column_mut(last).iter_mut().zip(beyond.iter()) {
                *word |= (first & 1) << (SIDE - spare_bits);
            }
        }
        for (beyond, word) in beyond.iter_mut().zip(alive.column(last)) {
            *beyond = word << spare_bits;
        }
        self.beyond.join_top_and_bottom(0);
        for column in 0..=last {
            alive.join_top_and_bottom(column);
        }
    }

    #[inline(always)]
    fn advance_blocks(&mut self, level: Level) {
        let kernel = &mut self.kernels[(self.generation % 2) as usize];
        let [alive, dying @ ..] = &mut self.layers[..] else { return };
        let alive = &*alive;
        let beyond = &self.beyond;
        let edges = self.edges;
        let around = |column: usize, bands: Range<usize>| {
            let west = if column == 0 { (beyond, 0) } else { (alive, column - 1) };
            let east = match edges {
                _ if column + 1 < alive.columns() => (alive, column + 1),
                Edges::Wrap => (alive, 0),
                Edges::Dead => (beyond, 0),
            };
            Surroundings {
                west: west.0.rows(west.1, bands.clone()),
                centre: alive.rows(column, bands.clone()),
                east: east.0.rows(east.1, bands),
            }
        };
        if let (Some(unsettled), Some(general)) = (&mut self.unsettled, kernel.general()) {
            let around = |column| around(column, 0..alive.bands());
            return unsettled.step(level, general, edges, around, &mut self.spare);
        }
        for column in 0..alive.columns() {
            for first in (0..alive.bands()).step_by(TALLEST) {
                let bands = first..alive.bands().min(first + TALLEST);
                kernel.advance(
                    level,
                    around(column, bands.clone()),
                    self.spare.blocks_mut(column, bands),
                );
            }
            for band in 0..if dying.is_empty() { 0 } else { alive.bands() } {
                let before = dying.iter().map(|layer| layer.block(column, band));
                let ageing = Ageing::read(self.rule.states(), before);
                let after = dying.iter_mut().map(|layer| layer.block_mut(column, band));
                ageing.apply(alive.block(column, band), self.spare.block_mut(column, band), after);
            }
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.spare.size()
    }

    /// The rough cost of a step, as a multiple of the cost under a Life-like rule.
    pub(crate) fn effort(&self) -> usize {
        self.kernels[0].extra_cost() + self.layers.len().div_ceil(2)
    }

    pub(crate) fn alive(&self) -> &Bits {
        &self.layers[0]
    }

    pub(crate) fn layers_mut(&mut self) -> &mut [Bits] {
        self.note_edit();
        &mut self.layers
    }

    pub(crate) fn set_generation(&mut self, generation: u64) {
        self.note_edit();
        self.generation = generation;
    }

    fn note_edit(&mut self) {
        if let Some(unsettled) = &mut self.unsettled {
            unsettled.forget();
        }
    }

    /// Copies the cells and generation of a board of the same size and rule, without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        for (ours, theirs) in self.layers.iter_mut().zip(&other.layers) {
            ours.copy_from(theirs);
        }
        self.set_generation(other.generation);
    }

    /// Sets a run's cells, skipping any that lie outside the board.
    pub(crate) fn paint(&mut self, run: Run) {
        let area = run.area().intersection(self.size().into());
        if area.is_empty() {
            return;
        }
        self.note_edit();
        for (layer, bits) in self.layers.iter_mut().enumerate() {
            let set = ageing::bit(run.state, layer);
            for (column, mask) in spans(area.left, area.right) {
                let word = &mut bits.column_mut(column as usize)[area.top as usize];
                *word = if set { *word | mask } else { *word & !mask };
            }
        }
    }
}

impl Cells for Board {
    fn layers(&self) -> usize {
        self.layers.len()
    }

    fn block(&self, layer: usize, corner: Point) -> &Block {
        if !Rect::from(self.size()).contains(corner) {
            return &EMPTY;
        }
        self.layers[layer].block(corner.x as usize / SIDE, corner.y as usize / SIDE)
    }

    fn each_block(&self, area: Rect, visit: &mut dyn FnMut(Point)) {
        block_corners(area.intersection(self.size().into())).for_each(visit);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { edges, rule, generation, .. } = self;
        write!(formatter, "Board({}, {edges:?}, {rule}, generation {generation})", self.size())
    }
}

/// An entry of a matrix for [`next_generation`]: a boolean, or an integer that is 0 or 1.
pub trait Cell: Copy + PartialEq + From<bool> {}

impl<T: Copy + PartialEq + From<bool>> Cell for T {}

/// The generation that follows a matrix under Conway's rule. Cells outside the matrix are dead.
///
/// ```
/// let next = dusklife::next_generation(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]])?;
/// assert_eq!(next, [[0, 0, 0], [1, 0, 1], [0, 1, 1]]);
///
/// let next = dusklife::next_generation(&[vec![true, true, true]])?;
/// assert_eq!(next, [[false, true, false]]);
/// # Ok::<(), dusklife::BoardError>(())
/// ```
///
/// # Errors
///
/// If the rows differ in length, an entry is neither 0 nor 1, or the matrix is larger than a
/// [`Board`] can be.
pub fn next_generation<T: Cell>(matrix: &[impl AsRef<[T]>]) -> Result<Vec<Vec<T>>, BoardError> {
    let width = matrix.first().map_or(0, |row| row.as_ref().len());
    let side = |length: usize| u32::try_from(length.max(1)).unwrap_or(u32::MAX);
    let mut board = Board::new(side(width), side(matrix.len()), Edges::Dead, &Rule::default())?;
    for (y, row) in (0..).zip(matrix) {
        let row = row.as_ref();
        let number = y + 1;
        if row.len() != width {
            let found = row.len();
            return Err(BoardError(format!(
                "row {number} has {found} cells, but row 1 has {width}"
            )));
        }
        for (x, &cell) in (0..).zip(row) {
            if cell != true.into() && cell != false.into() {
                let column = x + 1;
                return Err(BoardError(format!(
                    "row {number}, column {column} is neither 0 nor 1"
                )));
            }
            board.set(x, y, cell == true.into())?;
        }
    }
    board.step();
    let row = |y| (0..width as u32).map(|x| board.is_alive(x, y).into()).collect();
    Ok((0..matrix.len() as u32).map(row).collect())
}
