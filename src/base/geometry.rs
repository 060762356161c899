//! Sizes, points, rectangles and edges. `x` grows rightward and `y` downward.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::text::quoted;

/// A width and a height, in cells or in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn covering(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// The middle cell, which Golly calls (0, 0).
    pub fn middle(self) -> Point {
        Point::new(i64::from(self.width / 2), i64::from(self.height / 2))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .ok_or_else(|| "write a width and a height of at least 1, such as 640x360".into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn times(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    /// Wraps the point into the rectangle of a torus of this size.
    pub fn wrapped(self, torus: Size) -> Self {
        Self::new(self.x.rem_euclid(torus.width.into()), self.y.rem_euclid(torus.height.into()))
    }

    /// Wraps the point if there is a torus. It skips the division for a point already inside.
    pub fn wrapped_on(self, torus: Option<Size>) -> Self {
        torus.filter(|&it| !Rect::from(it).contains(self)).map_or(self, |it| self.wrapped(it))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The cells from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// A rectangle larger than any pattern can reach, yet small enough that sums do not overflow.
    pub const EVERYWHERE: Self =
        Self { left: -(1 << 60), top: -(1 << 60), right: 1 << 60, bottom: 1 << 60 };

    pub fn new(corner: Point, size: Size) -> Self {
        let far = corner + Point::new(size.width.into(), size.height.into());
        Self { left: corner.x, top: corner.y, right: far.x, bottom: far.y }
    }

    pub fn around(centre: Point, size: Size) -> Self {
        Self::new(centre - size.middle(), size)
    }

    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub fn centre(self) -> Point {
        self.corner() + Point::new(self.width() / 2, self.height() / 2)
    }

    pub fn width(self) -> i64 {
        (self.right - self.left).max(0)
    }

    pub fn height(self) -> i64 {
        (self.bottom - self.top).max(0)
    }

    /// The width and height, each capped at `u32::MAX`.
    pub fn size(self) -> Size {
        let side = |length: i64| u32::try_from(length).unwrap_or(u32::MAX);
        Size::new(side(self.width()), side(self.height()))
    }

    pub fn is_empty(self) -> bool {
        self.width() == 0 || self.height() == 0
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The smallest rectangle that holds the cells of both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                left: self.left.min(other.left),
                top: self.top.min(other.top),
                right: self.right.max(other.right),
                bottom: self.bottom.max(other.bottom),
            },
        }
    }

    pub fn grown(self, margin: i64) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub fn moved(self, by: Point) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + by.x, top: top + by.y, right: right + by.x, bottom: bottom + by.y }
    }

    /// Divides the rectangle into `columns` by `rows` nearly equal parts, and returns the part at
    /// `index`, counted row by row.
    pub fn part(self, index: usize, columns: usize, rows: usize) -> Self {
        let x = |column: usize| self.left + self.width() * column as i64 / columns as i64;
        let y = |row: usize| self.top + self.height() * row as i64 / rows as i64;
        let column = index % columns;
        let row = index / columns;
        Self { left: x(column), top: y(row), right: x(column + 1), bottom: y(row + 1) }
    }

    /// Every cell, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Point::new(x, y)))
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(Point::ORIGIN, size)
    }
}

/// What lies beyond the edges of a [`Board`](crate::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge: the board is a torus.
    Wrap,
    /// Cells that are dead for ever.
    Dead,
}

/// A finite board's edges, or the infinite plane: the value of the `edges` setting and flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Finite(Edges),
    Infinite,
}

impl Topology {
    pub const TORUS: Self = Self::Finite(Edges::Wrap);
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Finite(Edges::Wrap) => "wrap",
            Self::Finite(Edges::Dead) => "dead",
            Self::Infinite => "infinite",
        })
    }
}

impl FromStr for Topology {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "wrap" | "torus" | "toroidal" => Ok(Self::TORUS),
            "dead" | "bounded" => Ok(Self::Finite(Edges::Dead)),
            "infinite" | "unbounded" => Ok(Self::Infinite),
            _ => Err(format!(
                "{} is no kind of edge; use \"wrap\", \"dead\" or \"infinite\"",
                quoted(text)
            )),
        }
    }
}

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(u8);

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        let sign = |bit: u8| if self.0 & bit == 0 { 1 } else { -1 };
        let (x, y) = if self.0 & 4 == 0 { (x, y) } else { (y, x) };
        Point::new(x * sign(1), y * sign(2))
    }
}
