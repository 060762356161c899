//! The geometry of square and hexagonal grids: where each cell lies in the picture.
//!
//! A hexagonal rule runs on the square grid, without the north-east and south-west neighbours.
//! Moving each row half a cell to the left of the one above puts the other six evenly round a cell:
//!
//! ```text
//! a b .        a b
//! c O d   →   c O d
//! . e f        e f
//! ```
//!
//! The picture is stored as a grid of *dots*, in which each row of cells is moved left by a whole
//! number. Odd rows are then drawn half a dot to the right.

use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    Hexagonal,
}

impl Lattice {
    pub fn of(rule: &Rule) -> Self {
        if rule.is_hexagonal() { Self::Hexagonal } else { Self::Square }
    }

    /// The distance between columns, divided by the distance between rows.
    pub fn stretch(self) -> f64 {
        match self {
            Self::Square => 1.0,
            Self::Hexagonal => 2.0 / 3.0f64.sqrt(),
        }
    }

    /// The leftward offset of each row from the one above, in columns.
    pub fn lean(self) -> f64 {
        match self {
            Self::Square => 0.0,
            Self::Hexagonal => 0.5,
        }
    }

    /// The number of whole dots by which row `y` is moved left.
    pub fn shift(self, y: i64) -> i64 {
        match self {
            Self::Square => 0,
            Self::Hexagonal => (y + 1) >> 1,
        }
    }

    /// The bounding box, in dots, of a rectangle of cells.
    pub fn dots_of(self, cells: Rect) -> Rect {
        Rect {
            left: cells.left - self.shift(cells.bottom - 1),
            right: cells.right - self.shift(cells.top),
            ..cells
        }
    }

    /// The bounding box, in cells, of a rectangle of dots.
    pub fn cells_of(self, dots: Rect) -> Rect {
        Rect {
            left: dots.left + self.shift(dots.top),
            right: dots.right + self.shift(dots.bottom - 1),
            ..dots
        }
    }

    /// The cell whose middle is nearest to a place, which is in columns and rows.
    pub fn cell_at(self, [x, y]: [f64; 2]) -> Point {
        let in_row = |row: f64| {
            let along = x + row * self.lean();
            let distance = ((along - along.floor() - 0.5) * self.stretch()).hypot(y - row - 0.5);
            (distance, Point::new(along.floor() as i64, row as i64))
        };
        let above = in_row((y - 0.5).floor());
        let below = in_row((y + 0.5).floor());
        if above.0 < below.0 { above.1 } else { below.1 }
    }
}
