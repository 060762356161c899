//! A round patch of random cells, which is used to start a board or to stir up a quiet one.

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::base::geometry::{Point, Rect, Size};
use crate::world::random::{self, Rng};

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub radius: i64,
    pub density: f64,
    /// Whether the patch has the eight symmetries of a square, which often make it last longer.
    pub is_symmetric: bool,
    /// Whether the patch is centred on a corner between four cells, and not on one cell.
    pub is_even: bool,
    /// Whether the patch has the twelve symmetries of a hexagon instead.
    pub is_hexagonal: bool,
    pub noise: u64,
}

impl Patch {
    pub fn random(radii: RangeInclusive<i64>, rng: &mut Rng) -> Self {
        Self {
            radius: rng.random_range(radii),
            density: rng.random_range(0.15..0.8),
            is_symmetric: rng.random(),
            is_even: rng.random(),
            is_hexagonal: false,
            noise: rng.random(),
        }
    }

    pub fn cells(self, centre: Point) -> impl Iterator<Item = Point> {
        let side = 2 * self.radius as u32 + u32::from(!self.is_even);
        let is_alive = move |&Point { x, y }: &Point| {
            // The position in half cells from the middle of the patch.
            let [x, y] = [x, y].map(|it| 2 * it + i64::from(self.is_even));
            if self.is_hexagonal {
                let mut axes = [x, y, x - y].map(i64::abs);
                axes.sort_unstable();
                let key = (axes[0] << 32 | axes[1]).cast_unsigned();
                return axes[2] < side.into() && random::unit(self.noise, key) < self.density;
            }
            let key = match self.is_symmetric {
                true => x.abs().min(y.abs()) << 32 | x.abs().max(y.abs()),
                false => (x << 32) + y,
            };
            x * x + y * y <= i64::from(side * side)
                && random::unit(self.noise, key.cast_unsigned()) < self.density
        };
        let square = Rect::around(Point::ORIGIN, Size::new(side, side));
        square.points().filter(is_alive).map(move |cell| cell + centre)
    }
}
