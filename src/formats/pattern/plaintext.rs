//! Plaintext (`.cells`): a picture in `.` and `O`, under comments that start with `!`.

use super::{Collector, Header, label, lines};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Size};
use crate::base::limits;
use crate::base::text::{Mistake, after_prefix, quoted};

pub(super) fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    for (number, line) in lines(text) {
        if let Some(comment) = line.strip_prefix(['!', '#']).map(str::trim) {
            if let Some(name) = after_prefix(comment, "Name:") {
                header.name = label(name);
            } else if let Some(author) = after_prefix(comment, "Author:") {
                header.author = label(author);
            } else if let Some(description) = after_prefix(comment, "Description:") {
                header.description = label(description);
            } else if let Some(rule) = after_prefix(comment, "Rule:") {
                header.set_rule(rule, number)?;
            }
        } else if !line.is_empty() || header.size.height > 0 {
            let start = Point::new(0, header.size.height.into());
            read_row(line, start, cells).map_err(|message| Mistake::new(number, message))?;
            let width = header.size.width.max(line.len() as u32);
            header.size = Size::new(width, header.size.height + 1);
        }
    }
    Ok(())
}

pub(super) fn read_row(row: &str, mut at: Point, cells: &mut Collector) -> Result<(), String> {
    let mut offset = 0;
    for run in row.as_bytes().chunk_by(|first, second| first == second) {
        if !b".Oo*".contains(&run[0]) {
            let (column, found) = (offset + 1, quoted(&row[offset..]));
            return Err(format!("column {column}: {found} is not cells: . is dead, O or * alive"));
        }
        cells.add(at, run.len() as u64, u8::from(run[0] != b'.'))?;
        at.x += run.len() as i64;
        offset += run.len();
    }
    Ok(())
}

pub fn write(universe: &Universe) -> Result<String, String> {
    let rule = universe.rule().on_grid(None);
    let mut text =
        if rule == Default::default() { String::new() } else { format!("!Rule: {rule}\n") };
    for row in rows(universe)? {
        text.extend(row.iter().map(|&alive| if alive { 'O' } else { '.' }));
        text.push('\n');
    }
    Ok(text)
}

/// Every cell of the universe's extent, for the formats that spell out each one.
pub(super) fn rows(universe: &Universe) -> Result<Vec<Vec<bool>>, String> {
    let area = universe.extent();
    let size = area.size().covering(Size::new(1, 1));
    if size.area() > limits::BOARD_CELLS {
        return Err(format!("{size} cells are too many to spell out; use --to rle"));
    }
    let mut rows = vec![vec![false; size.width as usize]; size.height as usize];
    let mut dying = false;
    universe.each_run(&mut |run| {
        let Point { x, y } = run.start - area.corner();
        rows[y as usize][x as usize..][..run.length as usize].fill(true);
        dying |= run.state > 1;
    });
    if dying {
        return Err("only RLE can hold the dying cells of a Generations rule; use --to rle".into());
    }
    Ok(rows)
}
