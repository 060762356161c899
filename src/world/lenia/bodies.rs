//! Divides a Lenia board into coarse squares, and groups the occupied ones into connected bodies.

use crate::automata::lenia::Values;
use crate::base::geometry::{Edges, Point, Rect, Size};

pub struct Body {
    /// The squares, in cells. On a torus they are not wrapped, so they may lie beyond its edges.
    pub squares: Vec<Rect>,
    /// The number of the body's cells that are above 0.
    pub covered: usize,
    torus: Option<Size>,
}

/// Finds all bodies, the largest first. Cells within half of `radius` of each other always belong
/// to one body.
pub fn find(values: &Values, edges: Edges, radius: u32) -> Vec<Body> {
    let Size { width, height } = values.size();
    let side = radius.div_ceil(2);
    let squares = Size::new((width / side).max(1), (height / side).max(1));
    let wraps = edges == Edges::Wrap;
    let area = |Point { x, y }: Point| {
        let edge = |index: i64, cells: u32, count: u32| {
            (index * i64::from(cells)).div_euclid(count.into())
        };
        let [left, right] = [x, x + 1].map(|it| edge(it, width, squares.width));
        let [top, bottom] = [y, y + 1].map(|it| edge(it, height, squares.height));
        Rect { left, top, right, bottom }
    };
    let covered = |Rect { left, top, right, bottom }| {
        let row = |y: i64| {
            &values.cells()[(y * i64::from(width) + left) as usize..][..(right - left) as usize]
        };
        (top..bottom).map(|y| row(y).iter().filter(|&&value| value > 0.0).count()).sum()
    };
    let mut unclaimed: Vec<usize> = Rect::from(squares).points().map(area).map(covered).collect();
    let mut bodies = Vec::new();
    for first in Rect::from(squares).points() {
        let mut body =
            Body { squares: Vec::new(), covered: 0, torus: wraps.then_some(values.size()) };
        let mut claim = |square: Point, waiting: &mut Vec<Point>| {
            let on_board = square.wrapped_on(wraps.then_some(squares));
            let index = (on_board.y * i64::from(squares.width) + on_board.x) as usize;
            if Rect::from(squares).contains(on_board) && unclaimed[index] > 0 {
                body.covered += std::mem::take(&mut unclaimed[index]);
                body.squares.push(area(square));
                waiting.push(square);
            }
        };
        let mut waiting = Vec::new();
        claim(first, &mut waiting);
        while let Some(square) = waiting.pop() {
            for neighbour in Rect::around(square, Size::new(3, 3)).points() {
                claim(neighbour, &mut waiting);
            }
        }
        if body.covered > 0 {
            bodies.push(body);
        }
    }
    bodies.sort_by_key(|body| std::cmp::Reverse(body.covered));
    bodies
}

impl Body {
    /// Each cell as a pair of coordinates: unwrapped, and wrapped onto the board.
    fn cells(&self) -> impl Iterator<Item = (Point, Point)> {
        self.squares.iter().flat_map(|it| it.points()).map(|it| (it, it.wrapped_on(self.torus)))
    }

    /// The total change in the body's values from `before` to `now`, as a share of its mass.
    pub fn motion(&self, now: &Values, before: &Values) -> f64 {
        let mut moved = 0.0;
        let mut mass = 0.0;
        for (_, cell) in self.cells() {
            moved += (now.get(cell) - before.get(cell)).abs();
            mass += now.get(cell);
        }
        f64::from(moved / mass)
    }

    /// Whether the body lies in a corner of a board with dead edges, where a creature can pulse for
    /// ever.
    pub fn is_cornered(&self, board: Size) -> bool {
        let Rect { right, bottom, .. } = board.into();
        let touches = |side: &dyn Fn(&Rect) -> bool| self.squares.iter().any(side);
        self.torus.is_none()
            && touches(&|it| it.left == 0 || it.right == right)
            && touches(&|it| it.top == 0 || it.bottom == bottom)
    }

    pub fn copy(&self, values: &Values) -> Values {
        let bounds = self.squares.iter().copied().fold(Rect::default(), Rect::union);
        let mut copy = Values::empty(bounds.size());
        for (own, cell) in self.cells() {
            copy.set(own - bounds.corner(), values.get(cell));
        }
        copy.trimmed()
    }

    /// Moves the body's cells to the same place on another board of the same size.
    pub fn lift(&self, from: &mut Values, to: &mut Values) {
        for (_, cell) in self.cells() {
            to.set(cell, from.get(cell));
            from.set(cell, 0.0);
        }
    }
}
