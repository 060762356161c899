//! The ships that can be launched, and which of them fly under a rule.

use crate::automata::engine::{Board, Run};
use crate::automata::rule::Rule;
use crate::base::geometry::{Edges, Point, Size, Symmetry};
use crate::world::policy::Ship;

/// The period of all four ships.
const PERIOD: usize = 4;

/// A ship turned to face one way, with its cells round the origin.
pub struct Flight {
    pub cells: Vec<Point>,
    /// The direction of travel, with each coordinate -1, 0 or 1.
    pub heading: Point,
}

impl Ship {
    /// The ship's cells as text, and its displacement in one period.
    fn plan(self) -> (&'static [&'static str], Point) {
        let east = Point::new(2, 0);
        match self {
            Self::Glider => (&[".O.", "..O", "OOO"], Point::new(1, 1)),
            Self::Light => (&["O..O.", "....O", "O...O", ".OOOO"], east),
            Self::Middle => (&["..O...", "O...O.", ".....O", "O....O", ".OOOOO"], east),
            Self::Heavy => (&["..OO...", "O....O.", "......O", "O.....O", ".OOOOOO"], east),
        }
    }

    /// The orientations in which the ship flies under `rule`.
    pub fn flights(self, rule: &Rule) -> Vec<Flight> {
        let (picture, travel) = self.plan();
        let middle = Size::new(picture[0].len() as u32, picture.len() as u32).middle();
        let row = |(y, row): (i64, &&'static str)| {
            row.match_indices('O').map(move |(x, _)| Point::new(x as i64, y) - middle)
        };
        let empty = Board::empty(Size::new(24, 24), Edges::Dead, rule);
        let board_with = |cells: &[Point], shift: Point| {
            let mut board = empty.clone();
            let centre = board.size().middle() + shift;
            for &cell in cells {
                board.paint(Run::cell(centre + cell, 1));
            }
            board
        };
        let flight = |symmetry: Symmetry| {
            let cells: Vec<_> =
                (0..).zip(picture).flat_map(row).map(|it| symmetry.apply(it)).collect();
            let travel = symmetry.apply(travel);
            let mut flown = board_with(&cells, Point::ORIGIN);
            flown.run(PERIOD);
            let heading = Point::new(travel.x.signum(), travel.y.signum());
            let flies = flown.alive() == board_with(&cells, travel).alive();
            flies.then_some(Flight { cells, heading })
        };
        Symmetry::all().filter_map(flight).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ships_fly_every_way_in_life_and_no_way_in_seeds() {
        for ship in [Ship::Glider, Ship::Light, Ship::Middle, Ship::Heavy] {
            assert_eq!(ship.flights(&Rule::default()).len(), 8, "{ship:?}");
            assert_eq!(ship.flights(&"seeds".parse().unwrap()).len(), 0, "{ship:?}");
        }
    }
}
