//! The saved form of a [`Dive`].

use serde::{Deserialize, Serialize};

use super::dive::{
    Dive, FEWEST_LEVELS, LEAST_SCALE, Level, MOST_LEVELS, Root, TILING_SCALE, around,
};
use super::metapixel::PERIOD;
use super::patch::Patch;
use crate::automata::engine::Universe;
use crate::base::geometry::Point;
use crate::base::limits;

/// The cells on each side of the camera that are saved of the root.
const SAVED: [u32; 2] = [4, 4];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// The board's middle cell, if the board is the root.
    middle: Option<[i64; 2]>,
    root_depth: i64,
    /// The root's cells round the camera, as [`Patch::digits`].
    root: String,
    /// The levels under the root, the highest first, as `[x, y, age]`. A level starts at cell (x, y)
    /// of the level above, and its metapixels are `age` generations into their period.
    levels: Vec<[i64; 3]>,
    place: [f64; 2],
    scale: f64,
    fraction: f64,
}

impl Dive {
    pub fn bookmark(&self) -> Bookmark {
        let digits = |it: &Level| [it.origin.x, it.origin.y, (it.age % u64::from(PERIOD)) as i64];
        Bookmark {
            middle: match self.root {
                Root::Board { middle, .. } => Some([middle.x, middle.y]),
                Root::Patch => None,
            },
            root_depth: self.root_depth,
            root: self.root_patch.digits(around(self.focus(self.levels.len()), SAVED)),
            levels: self.levels.iter().map(digits).collect(),
            place: self.place,
            scale: self.scale,
            fraction: self.fraction,
        }
    }

    /// `None` if the bookmark is not one that a dive could have left.
    pub fn resume(bookmark: &Bookmark, board: &Universe) -> Option<Self> {
        if !bookmark.is_plausible() {
            return None;
        }
        let &Bookmark { middle, root_depth, place, scale, fraction, .. } = bookmark;
        let generation = board.generation();
        let root = middle
            .map_or(Root::Patch, |[x, y]| Root::Board { middle: Point::new(x, y), generation });
        let mut dive = Self::new(root, Patch::default(), place, scale);
        let levels = bookmark.levels.iter();
        dive.levels = levels.map(|&[x, y, age]| Level::new(Point::new(x, y), age as u64)).collect();
        dive.root_depth = root_depth;
        dive.fraction = fraction;
        let area = around(dive.focus(dive.levels.len()), SAVED);
        dive.root_patch = Patch::of_digits(area, &bookmark.root)?.into();
        Some(dive)
    }
}

impl Bookmark {
    fn is_plausible(&self) -> bool {
        let reach = -limits::COORDINATE..=limits::COORDINATE;
        let origins = self.levels.iter().flat_map(|&[x, y, _]| [x, y]);
        let mut numbers = origins.chain(self.middle.into_iter().flatten()).chain([self.root_depth]);
        let has_root = match self.middle {
            Some(_) => self.root_depth == 0,
            None => self.levels.len() >= FEWEST_LEVELS,
        };
        let least_scale = if self.levels.is_empty() { 0.1 } else { LEAST_SCALE };
        has_root
            && self.levels.len() <= MOST_LEVELS
            && numbers.all(|it| reach.contains(&it))
            && self.levels.iter().all(|&[.., age]| (0..PERIOD.into()).contains(&age))
            && self.place.iter().all(|it| it.abs() <= limits::COORDINATE as f64)
            && (least_scale..=TILING_SCALE).contains(&self.scale)
            && (0.0..=1.0).contains(&self.fraction)
    }
}
