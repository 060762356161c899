//! Life 1.06: the x and y of one live cell on each line.

use super::collector::parse_point;
use super::{Collector, Header, lines};
use crate::base::geometry::Point;
use crate::base::text::Mistake;

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        if line.starts_with('#') {
            header.take_golly_rule_line(line, number)?;
        } else {
            let added = parse_point(line).and_then(|point| cells.add(point, 1, 1));
            added.map_err(|message| Mistake::new(number, message))?;
        }
    }
    Ok(())
}
