//! A small rectangle of one level's cells, now and a generation earlier. It is all that the tiles of
//! the level below depend on.

use super::metapixel::Class;
use crate::automata::engine::{Bits, Universe};
use crate::base::geometry::{Point, Rect};

const IS_ALIVE: u8 = 1;
const WAS_ALIVE: u8 = 2;

/// Cells outside the area read as dead.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    area: Rect,
    /// One byte a cell, row by row, with the bit flags [`IS_ALIVE`] and [`WAS_ALIVE`].
    cells: Vec<u8>,
}

/// A test of whether a cell of `area` is alive, which outlasts the universe's next step.
pub fn live_cells(universe: &Universe, area: Rect) -> impl Fn(Point) -> bool + use<> {
    let mut bits = Bits::new(area.size());
    universe.copy_to(0, area.corner(), &mut bits);
    move |cell| bits.get(cell - area.corner())
}

impl Patch {
    pub fn new(
        area: Rect,
        was_alive: impl Fn(Point) -> bool,
        is_alive: impl Fn(Point) -> bool,
    ) -> Self {
        let state = |it| WAS_ALIVE * u8::from(was_alive(it)) + IS_ALIVE * u8::from(is_alive(it));
        Self { area, cells: area.points().map(state).collect() }
    }

    /// A patch round the origin, whose cell there has this class.
    pub fn of_class(class: Class) -> Self {
        Self::new(Class::AROUND, |it| it == Point::ORIGIN && class.was_alive(), |it| class.has(it))
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { area: self.area.moved(by), cells: self.cells.clone() }
    }

    fn state(&self, cell: Point) -> u8 {
        let Point { x, y } = cell - self.area.corner();
        if self.area.contains(cell) { self.cells[(y * self.area.width() + x) as usize] } else { 0 }
    }

    pub fn is_alive(&self, cell: Point) -> bool {
        self.state(cell) & IS_ALIVE != 0
    }

    pub fn was_alive(&self, cell: Point) -> bool {
        self.state(cell) & WAS_ALIVE != 0
    }

    pub fn class(&self, cell: Point) -> Class {
        Class::new(self.was_alive(cell), |offset| self.is_alive(cell + offset))
    }

    /// The states of an area, as a digit from 0 to 3 for each cell.
    pub fn digits(&self, area: Rect) -> String {
        area.points().map(|cell| char::from(b'0' + self.state(cell))).collect()
    }

    /// The reverse of [`Self::digits`].
    pub fn of_digits(area: Rect, digits: &str) -> Option<Self> {
        let cells: Option<Vec<u8>> = digits.chars().map(|it| Some(it.to_digit(4)? as u8)).collect();
        cells.filter(|cells| cells.len() == area.size().area()).map(|cells| Self { area, cells })
    }
}
