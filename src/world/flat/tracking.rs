//! Follows a pattern on the infinite plane, and drops cells that have flown far away.
//!
//! *Home* is the rectangle that the view is centred on and that ships are launched into.

use crate::automata::engine::{Cells, Plane, Run, Universe, block_area, block_corner};
use crate::base::geometry::{Point, Rect, Size};
use crate::base::limits;

/// The margin between an opened pattern and the edge of its home, which leaves room for the other
/// phases of a ship or an oscillator.
pub const MARGIN: i64 = 6;
/// The smallest home for a pattern that travels.
const TRAVEL_AREA: Size = Size::new(44, 44);
/// [`drop_far_cells`] normally keeps a margin of this many cells round [`view_limit`].
const KEPT_MARGIN: i64 = 1024;
/// The number of tiles that may gather beyond [`KEPT_MARGIN`] before they are dropped.
const FAR_TILES: usize = 1024;
/// The area round home that is kept when a pattern outgrows [`limits::TILES`].
const LARGEST_KEPT: Size = Size::new(8192, 8192);
/// Home moves to a block with more changing cells than this. Two gliders have no more.
const WORTH_FOLLOWING: u32 = 20;

/// The largest area round home that the view may show.
fn view_limit(home: Rect, is_pattern: bool) -> Rect {
    let longest = home.width().max(home.height());
    home.grown(if is_pattern { longest / 4 + 70 } else { longest / 16 })
}

/// The area that the view should fit: home, and the cells near it.
pub fn focus(universe: &Universe, home: Rect, is_pattern: bool) -> Rect {
    match universe.grid() {
        Some(_) => home,
        None => home.union(universe.bounds().intersection(view_limit(home, is_pattern))),
    }
}

/// Returns the new home. If the whole pattern fits in home, as a ship does, home travels with it.
/// Otherwise home stays while it is `active`, and then moves to the busiest block.
pub fn follow(plane: &Plane, home: Rect, active: bool) -> Rect {
    let bounds = plane.bounds();
    if bounds.width() <= home.width() && bounds.height() <= home.height() {
        if home.encloses(bounds) {
            return home;
        }
        // The view lags behind a ship, so home is enlarged and placed ahead of the ship.
        let lead = |backward: bool, forward: bool| i64::from(forward) - i64::from(backward);
        let x = lead(bounds.left < home.left, bounds.right > home.right);
        let y = lead(bounds.top < home.top, bounds.bottom > home.bottom);
        let size = home.size().covering(TRAVEL_AREA);
        let spare = |side: u32, used: i64| (i64::from(side) - used) / 2;
        let across = spare(size.width, bounds.width());
        let down = spare(size.height, bounds.height());
        return Rect::around(bounds.centre() + Point::new(x * across / 2, y * down / 2), size);
    }
    let is_empty = || {
        let mut is_empty = true;
        plane.each_block(view_limit(home, true), &mut |corner| is_empty &= !is_used(plane, corner));
        is_empty
    };
    match if active { None } else { plane.busiest_block() } {
        Some((area, cells)) if cells > WORTH_FOLLOWING || is_empty() => {
            Rect::around(area.centre(), home.size())
        }
        _ => home,
    }
}

fn is_used(plane: &Plane, corner: Point) -> bool {
    plane.occupied(corner).iter().any(|&word| word != 0)
}

/// Drops cells that have flown far out of sight, once they take up many tiles.
pub fn drop_far_cells(plane: &mut Plane, home: Rect) {
    if plane.load() <= FAR_TILES {
        return;
    }
    let wanted = match plane.load() > limits::TILES {
        true => Rect::around(home.centre(), LARGEST_KEPT),
        false => view_limit(home, true).grown(KEPT_MARGIN),
    };
    let kept = whole_blocks(wanted);
    let mut far_tiles = Vec::new();
    plane.each_block(Rect::EVERYWHERE, &mut |corner| {
        if !kept.contains(corner) && is_used(plane, corner) {
            far_tiles.push(corner);
        }
    });
    if far_tiles.len() > FAR_TILES {
        far_tiles.sort_unstable_by_key(|corner| (corner.y, corner.x));
        erase_straddlers(plane, kept, &far_tiles);
        plane.clear_outside(kept);
    }
}

/// Drops all cells out of sight, for a rule that fills the plane evenly. Such growth sends nothing
/// back into view.
pub fn drop_unseen_wall(plane: &mut Plane, home: Rect) {
    plane.clear_outside(whole_blocks(view_limit(home, true)));
}

fn whole_blocks(area: Rect) -> Rect {
    let last = block_corner(Point::new(area.right, area.bottom));
    block_area(block_corner(area.corner())).union(block_area(last))
}

/// Erases the inner part of any object that straddles the edge of `kept`. Half a glider would
/// become debris for the next one to hit, and the reaction could spread back to the gun.
fn erase_straddlers(plane: &mut Plane, kept: Rect, far_tiles: &[Point]) {
    const TOUCHING: i64 = 3;
    // The most cells to erase. Any more would be a spreading reaction, and not a few ships.
    const MOST_CELLS: usize = 2_000;
    let rim =
        far_tiles.iter().flat_map(|&it| block_area(it).intersection(kept.grown(TOUCHING)).points());
    let mut frontier: Vec<Point> =
        rim.filter(|&it| plane.state(it) != 0).take(MOST_CELLS).collect();
    for _ in 0..MOST_CELLS {
        let Some(cell) = frontier.pop() else { return };
        for near in Run::cell(cell, 0).area().grown(TOUCHING).points() {
            if kept.contains(near) && plane.state(near) != 0 {
                plane.paint(Run::cell(near, 0));
                frontier.push(near);
            }
        }
    }
}
