//! Life 1.05 and Life 1.06.

use super::collector::parse_point;
use super::picture::Spacing;
use super::{Collector, Header, read_lines};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix};

/// Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.
pub fn read_blocks(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    let rows = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let spacing = Spacing::of(rows).map_err(|message| Mistake::new(1, message))?;
    let mut at = Point::ORIGIN;
    for (number, row) in (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty()) {
        let line = row.trim();
        let mistake = |message| Mistake::new(number, message);
        if let Some(corner) = after_prefix(line, "#P") {
            at = if corner.is_empty() { at } else { parse_point(corner).map_err(mistake)? };
        } else if !line.starts_with('#') {
            spacing.read_row(row, at, cells).map_err(mistake)?;
            at.y += 1;
        }
    }
    Ok(())
}

/// Life 1.06: the x and y of one live cell on each line.
pub fn read_points(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    read_lines(text, |_, line| {
        let is_skipped = line.is_empty() || line.starts_with('#');
        if is_skipped { Ok(()) } else { cells.add(parse_point(line)?, 1, 1) }
    })
}
