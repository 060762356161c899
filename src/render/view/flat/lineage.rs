//! Colours cells by family: a newborn takes the family, stored as a shade, of most of its parents.

use crate::automata::engine::{Bits, SIDE};
use crate::base::geometry::{Point, Rect, Size};
use crate::render::frame::Viewport;

/// The side, in cells, of the patches whose cells all start in one family.
const PLOT: i64 = 24;

/// The family of a cell that has no parents. `era` varies the result, so that launched ships bring
/// new families.
pub fn founder(cell: Point, era: u64) -> u8 {
    // Shearing the plots keeps their borders from lining up with the screen.
    let plot =
        Point::new((cell.x + cell.y / 3).div_euclid(PLOT), (cell.y - cell.x / 3).div_euclid(PLOT));
    let mixed = (plot.x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ (plot.y as u64 ^ era << 32).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8
}

pub fn inherit(now: &Bits, before: &Bits, viewport: Viewport, generation: u64, shades: &mut [u8]) {
    let index = |cell: Point| (cell.y * viewport.area.width() + cell.x) as usize;
    for column in 0..now.columns() {
        for (y, (word, earlier)) in (0..).zip(now.column(column).iter().zip(before.column(column)))
        {
            let mut born = word & !earlier;
            while born != 0 {
                let cell = Point::new((column * SIDE) as i64 + i64::from(born.trailing_zeros()), y);
                born &= born - 1;
                let mut parents = [0; 9];
                let mut count = 0;
                for parent in
                    Rect::around(cell, Size::new(3, 3)).points().filter(|&it| before.get(it))
                {
                    parents[count] = shades[index(parent)];
                    count += 1;
                }
                let parents = &mut parents[..count];
                // Ties go to the last parent, so the order is rotated to share that advantage.
                parents.rotate_left((generation as usize + index(cell)) % count.max(1));
                let kin = |shade: &&u8| parents.iter().filter(|it| it == shade).count();
                let founder = || founder(cell + viewport.area.corner(), generation);
                shades[index(cell)] =
                    parents.iter().max_by_key(kin).copied().unwrap_or_else(founder);
            }
        }
    }
}
