//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.

use super::collector::parse_point;
use super::picture::Spacing;
use super::{Collector, Header};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix};

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    let rows = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let spacing = Spacing::of(rows).map_err(|message| Mistake::new(1, message))?;
    let mut at = Point::ORIGIN;
    for (number, row) in (1..).zip(text.lines()).filter(|(_, row)| !row.trim().is_empty()) {
        let line = row.trim();
        let mistake = |message| Mistake::new(number, message);
        if let Some(corner) = after_prefix(line, "#P") {
            at = if corner.is_empty() { at } else { parse_point(corner).map_err(mistake)? };
        } else if line.starts_with('#') {
            header.take_golly_rule_line(line, number)?;
        } else {
            spacing.read_row(row, at, cells).map_err(mistake)?;
            at.y += 1;
        }
    }
    Ok(())
}
