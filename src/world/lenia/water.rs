//! Chooses the size of a Lenia board, and finds free space on it.

use rand::RngExt;

use super::bodies::Body;
use crate::automata::lenia::LeniaRule;
use crate::automata::rule::Grid;
use crate::base::geometry::{Point, Rect, Size};
use crate::world::random::Rng;

/// The height of a 16:9 board: the first number in cells or the second times the kernel radius `R`,
/// whichever is more.
const HEIGHT: (u32, u32) = (180, 10);
/// Limits for screens of other shapes: the shortest side in multiples of `R`, and the largest
/// aspect ratio.
const NARROWEST: u32 = 8;
const LONGEST: f64 = 6.0;
const TRIED_SITES: usize = 32;

/// A board with the shape of `screen`. Its area, and so its cost, does not depend on the screen's
/// size.
pub fn board_size(rule: &LeniaRule, screen: Size) -> Size {
    let area = f64::from(HEIGHT.0.max(HEIGHT.1 * rule.radius)).powi(2) * 16.0 / 9.0;
    let [long, short] = [u32::max, u32::min].map(|pick| pick(screen.width, screen.height).max(1));
    let aspect = (f64::from(long) / f64::from(short)).min(LONGEST);
    let short = (area / aspect).sqrt().max((NARROWEST * rule.radius).into());
    let [long, short] = [short * aspect, short].map(|it| it.round() as u32);
    if screen.width >= screen.height { Size::new(long, short) } else { Size::new(short, long) }
}

/// Picks the most open of some random places. Returns `None` if a `creature` there would be within
/// `radius` cells of one of the `bodies` or of a dead edge, unless the board is empty.
pub fn site(
    grid: Grid,
    bodies: &[Body],
    creature: Size,
    radius: u32,
    rng: &mut Rng,
) -> Option<Point> {
    let width = i64::from(grid.size.width);
    let height = i64::from(grid.size.height);
    let clearance = |site: Point| {
        let distance = |square: &Rect| {
            let apart = square.centre() - site;
            let middle = grid.size.middle();
            let Point { x, y } = (apart + middle).wrapped_on(grid.torus()) - middle;
            (x * x + y * y).isqrt()
        };
        let to_edge = site.x.min(width - site.x).min(site.y).min(height - site.y);
        let to_edge = if grid.torus().is_some() { i64::MAX } else { to_edge };
        let squares = bodies.iter().flat_map(|body| &body.squares);
        squares.map(distance).fold(to_edge, i64::min)
    };
    // Sites also avoid the edges of a torus, where a creature would be seen in pieces.
    let mut along = |side: i64| rng.random_range(side / 10..side - side / 10);
    let sites = [(); TRIED_SITES].map(|()| Point::new(along(width), along(height)));
    let (site, clearance) =
        sites.map(|it| (it, clearance(it))).into_iter().max_by_key(|it| it.1)?;
    let needed = creature.width.max(creature.height) / 2 + radius;
    (bodies.is_empty() || clearance >= needed.into()).then_some(site)
}
