//! Plaintext (`.cells`): a picture in `.` and `O`, under comments that start with `!`.

use super::picture::{self, Spacing, is_drawn_in_hashes, is_row};
use super::{Collector, Header, label};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Size};
use crate::base::limits;
use crate::base::text::{Mistake, after_prefix};
use crate::formats::doubt::Doubt;

pub(super) fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let has_hashes = is_drawn_in_hashes(text);
    let is_comment = |line: &str| picture::is_comment(line, has_hashes);
    let rows = (1..).zip(text.lines()).filter(|it| !is_comment(it.1));
    let first = rows.clone().find(|it| is_row(it.1.trim())).map_or(1, |it| it.0);
    let spacing = Spacing::of(rows.map(|it| it.1)).map_err(|it| Mistake::new(first, it))?;
    if picture::has_line_of_stars(text.lines().filter(|it| !is_comment(it))) {
        header.doubts.add(first, Doubt::LineOfStars);
    }
    for (number, line) in (1..).zip(text.lines()) {
        let mistake = |message: String| Mistake::new(number, message);
        if !is_comment(line) {
            if !line.trim().is_empty() || header.size.height > 0 {
                let start = Point::new(0, header.size.height.into());
                let width = spacing.read_row(line, start, cells).map_err(mistake)?;
                header.size = Size::new(header.size.width.max(width), header.size.height + 1);
            }
        } else if has_hashes && line.trim_start().starts_with('#') {
            return Err(mistake("# marks the live cells here; start a comment with !".into()));
        } else {
            read_comment(line.trim(), header);
        }
    }
    Ok(())
}

fn read_comment(line: &str, header: &mut Header) {
    let comment = line[1..].trim_start();
    if let Some(name) = after_prefix(comment, "Name:") {
        header.name = label(name);
    } else if let Some(author) = after_prefix(comment, "Author:") {
        header.author = label(author);
    } else if let Some(description) = after_prefix(comment, "Description:") {
        header.description = label(description);
    }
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

/// The universe's cells as rows of booleans, for the formats that write out every cell.
pub(super) fn rows(universe: &Universe) -> Result<Vec<Vec<bool>>, String> {
    let area = universe.extent();
    let size = area.size().covering(Size::new(1, 1));
    if size.area() > limits::BOARD_CELLS {
        let width = area.width();
        let height = area.height();
        return Err(format!(
            "{width}x{height} cells are too many to spell out; use --to rle or --to mc"
        ));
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
