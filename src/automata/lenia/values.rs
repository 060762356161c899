//! A rectangle of values from 0 to 1: a whole board, or one creature.

use crate::automata::engine::Run;
use crate::base::geometry::{Point, Rect, Size};

/// The state that files write for a value of 1.
pub const FULL: u8 = u8::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values {
    size: Size,
    cells: Vec<f32>,
}

impl Values {
    pub fn empty(size: Size) -> Self {
        Self { size, cells: vec![0.0; size.area()] }
    }

    pub fn from_fn(size: Size, value: impl FnMut(Point) -> f32) -> Self {
        Self { size, cells: Rect::from(size).points().map(value).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cells(&self) -> &[f32] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.cells
    }

    fn index(&self, cell: Point) -> Option<usize> {
        let is_inside = Rect::from(self.size).contains(cell);
        is_inside.then(|| (cell.y * i64::from(self.size.width) + cell.x) as usize)
    }

    /// Cells outside the rectangle read as 0.
    pub fn get(&self, cell: Point) -> f32 {
        self.index(cell).map_or(0.0, |index| self.cells[index])
    }

    /// Cells outside the rectangle are ignored.
    pub fn set(&mut self, cell: Point, value: f32) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = value;
        }
    }

    pub fn set_state(&mut self, cell: Point, state: u8) {
        self.set(cell, f32::from(state) / f32::from(FULL));
    }

    pub fn mass(&self) -> f64 {
        // Sixteen separate sums let the compiler vectorise the loop.
        let (chunks, rest) = self.cells.as_chunks::<16>();
        let mut sums = [0.0; 16];
        for chunk in chunks {
            for (sum, &value) in sums.iter_mut().zip(chunk) {
                *sum += f64::from(value);
            }
        }
        sums.into_iter().chain(rest.iter().copied().map(f64::from)).sum()
    }

    /// How many cells are above 0.
    pub fn covered(&self) -> usize {
        self.cells.iter().map(|&value| u32::from(value > 0.0)).sum::<u32>() as usize
    }

    /// Rounds each value to a state from 0 to [`FULL`], and visits the nonzero cells row by row.
    pub fn each_run(&self, visit: &mut dyn FnMut(Run)) {
        for (cell, value) in Rect::from(self.size).points().zip(&self.cells) {
            match (value * f32::from(FULL) + 0.5) as u8 {
                0 => {}
                state => visit(Run::cell(cell, state)),
            }
        }
    }

    /// Lays `patch` over the cells round `centre`, keeping the larger value of each pair. On a
    /// `torus` the patch wraps.
    pub fn overlay(&mut self, patch: &Self, centre: Point, torus: Option<Size>) {
        let cells = Rect::around(centre, patch.size).points().map(|it| it.wrapped_on(torus));
        for (cell, &value) in cells.zip(&patch.cells) {
            self.set(cell, self.get(cell).max(value));
        }
    }

    /// A copy that is cropped to the cells above 0.
    pub fn trimmed(&self) -> Self {
        let cells = Rect::from(self.size).points().filter(|&cell| self.get(cell) > 0.0);
        let bounds = cells.fold(Rect::default(), |all, cell| all.union(Run::cell(cell, 1).area()));
        Self::from_fn(bounds.size(), |cell| self.get(cell + bounds.corner()))
    }

    /// A copy that is rotated clockwise by `angle` radians, enlarged by `scale`, and trimmed.
    pub fn transformed(&self, angle: f32, scale: f32) -> Self {
        let [width, height] = [self.size.width, self.size.height].map(|it| it as f32);
        let side = (width.hypot(height) * scale) as u32 + 4;
        let (sin, cos) = angle.sin_cos();
        let source = |cell: Point| {
            let [x, y] = [cell.x, cell.y].map(|it| (it - i64::from(side / 2)) as f32 / scale);
            let middle = self.size.middle();
            self.between(middle.x as f32 + cos * x + sin * y, middle.y as f32 + cos * y - sin * x)
        };
        Self::from_fn(Size::new(side, side), source).trimmed()
    }

    /// The value between cells, by Catmull-Rom interpolation. Linear interpolation blurs a
    /// creature's thin parts enough to kill it.
    fn between(&self, x: f32, y: f32) -> f32 {
        let cubic = |[a, b, c, d]: [f32; 4], t: f32| {
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        let first = Point::new(x.floor() as i64, y.floor() as i64);
        let cells = |down| [-1, 0, 1, 2].map(|across| self.get(first + Point::new(across, down)));
        let row = |down| cubic(cells(down), x - x.floor());
        let value = cubic([-1, 0, 1, 2].map(row), y - y.floor());
        if value < 0.002 { 0.0 } else { value.min(1.0) }
    }
}
