//! Life 1.06: the x and y of one live cell on each line.

use super::collector::parse_point;
use super::{Collector, Header, lines};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, after_prefix};

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    for (number, line) in lines(text).filter(|(_, line)| !line.is_empty()) {
        if let Some(rule) = after_prefix(line, "#R ") {
            header.set_rule(rule, number)?;
        } else if !line.starts_with('#') {
            let added = parse_point(line).and_then(|point| cells.add(point, 1, 1));
            added.map_err(|message| Mistake::new(number, message))?;
        }
    }
    Ok(())
}
