//! Receives the cells from every format's reader, and enforces the limits on a pattern's size.

use crate::automata::engine::Run;
use crate::base::geometry::{Point, Rect};
use crate::base::limits;
use crate::base::text::quoted;

pub struct Collector<'a> {
    keep: &'a mut dyn FnMut(Run),
    /// The number of cells that may still be added.
    pub(super) room: u64,
    /// The largest absolute x or y that a cell may have.
    pub(super) reach: i64,
    bounds: Rect,
    pub(super) has_overflowed: bool,
}

impl<'a> Collector<'a> {
    pub fn new(keep: &'a mut dyn FnMut(Run)) -> Self {
        Self {
            keep,
            room: limits::POPULATION,
            reach: limits::COORDINATE,
            bounds: Rect::default(),
            has_overflowed: false,
        }
    }

    /// A collector for a saved board, which may have outgrown the limits on a pattern.
    pub fn unlimited(keep: &'a mut dyn FnMut(Run)) -> Self {
        Self { room: u64::MAX, reach: limits::SAVED_COORDINATE, ..Self::new(keep) }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Fails if this many more cells would be too many.
    pub(super) fn expect(&mut self, cells: u64) -> Result<(), String> {
        if cells > self.room.min(u32::MAX.into()) {
            self.has_overflowed = true;
            return Err(format!("the pattern has over {} cells, the limit", limits::POPULATION));
        }
        Ok(())
    }

    /// Adds a run of cells. A run of dead cells has its position checked, but is not kept.
    #[inline]
    pub(super) fn add(&mut self, start: Point, length: u64, state: u8) -> Result<(), String> {
        within(start, self.reach)?;
        if state != 0 && length != 0 {
            self.expect(length)?;
            self.room -= length;
            let run = Run { start, length: length as u32, state };
            self.bounds = self.bounds.union(run.area());
            (self.keep)(run);
        }
        Ok(())
    }
}

pub fn within_reach(point: Point) -> Result<Point, String> {
    within(point, limits::COORDINATE)
}

#[inline]
fn within(point: Point, reach: i64) -> Result<Point, String> {
    let reach = -reach..=reach;
    if reach.contains(&point.x) && reach.contains(&point.y) { Ok(point) } else { Err(too_far()) }
}

pub fn too_far() -> String {
    format!("the pattern reaches over {} cells from its origin, the limit", limits::COORDINATE)
}

/// Parses two whole numbers with space, a comma or a semicolon between them.
pub fn parse_point(text: &str) -> Result<Point, String> {
    parse_point_within(text, limits::COORDINATE)
}

pub fn parse_point_within(text: &str, reach: i64) -> Result<Point, String> {
    let mut numbers =
        text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => within(Point::new(x, y), reach),
        _ => Err(format!("expected two whole numbers, x and y, in {}", quoted(text))),
    }
}
