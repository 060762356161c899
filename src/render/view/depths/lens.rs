//! The part of one level that a screen shows.

use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::Mapping;
use crate::render::panes::Pane;
use crate::render::view::Descent;
use crate::world::depths::metapixel::TILE;

#[derive(Clone, Copy)]
pub struct Lens {
    /// The point at the middle of the main screen, in cells, and its pixel on this screen.
    pub place: [f64; 2],
    middle: [f64; 2],
    /// The point that the zoom leaves in place, as an offset from `place`.
    pub pivot: [f64; 2],
    /// The side of a cell, in pixels.
    pub scale: f64,
    /// The pixels that count as one, which keeps a dense screen as cheap as one of 1920x1080.
    pub unit: f64,
    pub screen: Size,
}

impl Lens {
    /// `main` is the main screen, with its corner relative to this one's.
    pub fn new(Descent { dive, pivot, .. }: Descent, main: Pane, screen: Size) -> Self {
        let Size { width, height } = main.screen.pixels;
        let corner = [main.corner.x as f64, main.corner.y as f64];
        let size = main.screen.relative_size();
        Self {
            place: dive.place,
            middle: [0, 1].map(|axis| corner[axis] + f64::from([width, height][axis]) / 2.0),
            pivot: pivot.map(|it| it / dive.scale),
            scale: dive.scale * size,
            unit: size.max(1.0),
            screen,
        }
    }

    /// This lens, measured in the cells of the level above. `origin` is the cell there that holds this
    /// level's (0, 0).
    pub fn above(self, origin: Point) -> Self {
        let origin = [origin.x as f64, origin.y as f64];
        let place = [0, 1].map(|axis| origin[axis] + self.place[axis] / TILE as f64);
        let pivot = self.pivot.map(|it| it / TILE as f64);
        Self { place, pivot, scale: self.scale * TILE as f64, ..self }
    }

    /// The base-2 logarithm of a cell's side in units.
    pub fn octave(self) -> f32 {
        (self.scale / self.unit).log2() as f32
    }

    pub fn at_octave(self, octave: f32) -> Self {
        Self { scale: f64::from(octave).exp2() * self.unit, ..self }
    }

    /// The point at the screen's top left corner.
    pub fn corner(self) -> [f64; 2] {
        [0, 1].map(|axis| self.place[axis] - self.middle[axis] / self.scale)
    }

    pub fn visible(self) -> Rect {
        let [left, top] = self.corner().map(|it| it.floor() as i64);
        let cells = |pixels: u32| (f64::from(pixels) / self.scale) as u32 + 2;
        Rect::new(
            Point::new(left, top),
            Size::new(cells(self.screen.width), cells(self.screen.height)),
        )
    }

    /// The mapping of a grid whose squares have this `side`, and whose first has this corner.
    pub fn mapping(self, first: [f64; 2], side: f64) -> Mapping {
        let corner = self.corner();
        Mapping {
            corner: [0, 1].map(|axis| ((corner[axis] - first[axis]) / side) as f32),
            scales: [(self.scale * side) as f32; 2],
        }
    }
}
