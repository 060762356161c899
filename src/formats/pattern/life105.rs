//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line.

use super::collector::parse_point;
use super::{Collector, Header, lines, plaintext};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix};

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    let mut at = Point::ORIGIN;
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        let mistake = |message| Mistake::new(number, message);
        if let Some(corner) = after_prefix(line, "#P") {
            at = if corner.is_empty() { at } else { parse_point(corner).map_err(mistake)? };
        } else if let Some(rule) = after_prefix(line, "#R ") {
            header.set_rule(rule, number)?;
        } else if !line.starts_with('#') {
            plaintext::read_row(line, at, cells).map_err(mistake)?;
            at.y += 1;
        }
    }
    Ok(())
}
