//! Where every reader puts its cells, and where the limits are kept.

use crate::automata::engine::Run;
use crate::base::geometry::{Point, Rect};
use crate::base::limits;

pub struct Collector<'a> {
    keep: &'a mut dyn FnMut(Run),
    room: u64,
    bounds: Rect,
}

impl<'a> Collector<'a> {
    pub fn new(keep: &'a mut dyn FnMut(Run)) -> Self {
        Self { keep, room: limits::POPULATION, bounds: Rect::default() }
    }

    /// For a saved board, whose size is its only limit.
    pub fn unlimited(keep: &'a mut dyn FnMut(Run)) -> Self {
        Self { room: u64::MAX, ..Self::new(keep) }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Fails if this many more cells would be too many.
    pub(super) fn expect(&self, cells: u64) -> Result<(), String> {
        if cells > self.room.min(u32::MAX.into()) {
            return Err(format!("the pattern has over {} cells, the limit", limits::POPULATION));
        }
        Ok(())
    }

    /// Dead cells are checked like any others, and then left out.
    #[inline]
    pub(super) fn add(&mut self, start: Point, length: u64, state: u8) -> Result<(), String> {
        within_reach(start)?;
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

#[inline]
pub fn within_reach(point: Point) -> Result<Point, String> {
    let reach = -limits::COORDINATE..=limits::COORDINATE;
    if reach.contains(&point.x) && reach.contains(&point.y) { Ok(point) } else { Err(too_far()) }
}

pub fn too_far() -> String {
    format!("the pattern reaches over {} cells from its origin, the limit", limits::COORDINATE)
}

/// Two whole numbers with space or a comma between them.
pub fn parse_point(text: &str) -> Result<Point, String> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => within_reach(Point::new(x, y)),
        _ => Err(format!(
            "expected two whole numbers, x and y, in {}",
            crate::base::text::quoted(text)
        )),
    }
}
