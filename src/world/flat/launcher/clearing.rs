//! A clearing: a growing disc of dead cells, which gives an evenly full board room to grow again.

use serde::{Deserialize, Serialize};

use super::trials::anywhere;
use crate::automata::engine::{Bits, Run};
use crate::base::geometry::{Point, Rect};
use crate::world::random::Rng;

/// The generations that a clearing takes to open.
const GENERATIONS: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clearing {
    /// The centre, in half cells from the top left corner of the area that the launcher tends.
    x: u32,
    y: u32,
    radius: u16,
    since: u64,
}

fn radius_in(area: Rect) -> i64 {
    (0.31 * (area.size().area() as f64).sqrt()).min(0.45 * area.width().min(area.height()) as f64)
        as i64
}

impl Clearing {
    /// A clearing at the most crowded of a few random places in `sites`, a rectangle within
    /// `cells`.
    pub fn anywhere(cells: &Bits, sites: Rect, generation: u64, rng: &mut Rng) -> Self {
        let radius = radius_in(sites);
        let square = |centre: Point| Run::cell(centre, 0).area().grown(radius);
        let places = [(); 5].map(|()| anywhere(sites.grown(-radius / 2), rng));
        let Point { x, y } =
            places.into_iter().max_by_key(|&it| cells.count(square(it))).unwrap_or(places[0]);
        Self { x: 2 * x as u32, y: 2 * y as u32, radius: radius as u16, since: generation }
    }

    /// A clearing in the middle, which keeps a pattern that grew from the middle symmetric.
    pub fn central(area: Rect, generation: u64) -> Self {
        let size = area.size();
        Self { x: size.width, y: size.height, radius: radius_in(area) as u16, since: generation }
    }

    /// Whether the radius suits the area. A clearing read from an edited file may be too large.
    pub fn fits(self, area: Rect) -> bool {
        i64::from(self.radius) <= radius_in(area)
    }

    pub fn is_open(self, generation: u64) -> bool {
        generation.abs_diff(self.since) > GENERATIONS
    }

    /// The cells to erase in this generation.
    pub fn runs(self, generation: u64) -> impl Iterator<Item = Run> {
        let share = (generation.abs_diff(self.since) as f64 / GENERATIONS as f64).min(1.0);
        let radius = (f64::from(self.radius) * share * (2.0 - share)) as i64;
        let [x, y] = [self.x, self.y].map(i64::from);
        (y / 2 - radius..=y / 2 + radius).filter_map(move |row| {
            let reach = (4 * radius * radius - (2 * row + 1 - y).pow(2)).checked_isqrt()?;
            let left = (x - reach).div_euclid(2);
            let right = (x + reach + 1).div_euclid(2);
            Some(Run { start: Point::new(left, row), length: (right - left) as u32, state: 0 })
        })
    }
}
