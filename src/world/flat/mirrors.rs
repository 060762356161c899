//! The mirror images of a kaleidoscope: a board that is kept symmetric about its middle.

use crate::automata::rule::Rule;
use crate::base::geometry::{Point, Rect};

/// Whether an image is flipped from left to right, and from top to bottom.
type Flip = [bool; 2];
const FLIPS: [Flip; 3] = [[true, false], [false, true], [true, true]];

/// The reflections of a board under which its rule is unchanged: all three for most rules, and only
/// the half turn for a hexagonal rule.
#[derive(Clone, Copy)]
pub struct Mirrors {
    area: Rect,
    kept: [bool; 3],
}

impl Mirrors {
    /// The mirrors that `rule` allows, or none unless `is_kaleidoscope`.
    pub fn new(rule: &Rule, area: Rect, is_kaleidoscope: bool) -> Self {
        let is_kept = |[x, y]: Flip| {
            let along = |is_flipped: bool, at: usize| if is_flipped { 2 - at } else { at };
            rule.phases()[0].is_kept_by(|[column, row]| [along(x, column), along(y, row)])
        };
        Self { area, kept: FLIPS.map(|flip| is_kaleidoscope && is_kept(flip)) }
    }

    pub fn is_none(self) -> bool {
        self.kept == [false; 3]
    }

    /// The cell itself, and then its images.
    pub fn images(self, cell: Point) -> impl Iterator<Item = Point> {
        let Rect { left, top, right, bottom } = self.area;
        let image = move |([x, y], _): (Flip, bool)| Point {
            x: if x { left + right - 1 - cell.x } else { cell.x },
            y: if y { top + bottom - 1 - cell.y } else { cell.y },
        };
        std::iter::once(cell).chain(FLIPS.into_iter().zip(self.kept).filter(|it| it.1).map(image))
    }

    /// The part of the area that is mirrored to fill the rest. Without mirrors, it is the whole
    /// area.
    pub fn original(self) -> Rect {
        let [across, down, turned] = self.kept;
        let half = |start: i64, end: i64| (start + end + 1).div_euclid(2);
        let Rect { left, top, right, bottom } = self.area;
        Rect {
            right: if across { half(left, right) } else { right },
            bottom: if down || turned { half(top, bottom) } else { bottom },
            ..self.area
        }
    }
}
