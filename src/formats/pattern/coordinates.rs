//! A table with the coordinates of one live cell in each row, perhaps under a row of titles.

use super::line::has_comment_mark;
use super::matrix::table::{Delimiter, is_empty_row};
use super::{Collector, Header};
use crate::base::geometry::Point;
use crate::base::text::{Mistake, quoted, words};
use crate::formats::doubt::Doubt;

const X_TITLES: [&str; 3] = ["x", "col", "column"];
const Y_TITLES: [&str; 2] = ["y", "row"];
/// The titles of a column that only numbers the rows.
const INDEX_TITLES: [&str; 2] = ["id", "index"];
/// The most columns that are looked at. A wider table is a matrix.
const WIDEST: usize = 8;

fn split(line: &str, delimiter: Delimiter) -> Vec<&str> {
    delimiter.fields(line).take(WIDEST + 1).collect()
}

fn fields(row: &str) -> Vec<&str> {
    split(row.trim(), Delimiter::of(row))
}

/// The titles in `line`, if it has one for each field of `row`. A title may have spaces in it.
fn titles<'a>(line: &'a str, row: &str) -> Option<Vec<&'a str>> {
    let line = line.trim().trim_start_matches(['#', '!']);
    let count = fields(row).len();
    [Delimiter::of(row), Delimiter::of(line)]
        .into_iter()
        .map(|it| split(line, it))
        .find(|it| it.len() == count)
}

fn has_word(title: &str, choices: &[&str]) -> bool {
    words(title).iter().any(|word| choices.contains(&word.as_str()))
}

/// The columns of x and of y.
fn axes(titles: &[&str]) -> Option<[usize; 2]> {
    let x = titles.iter().position(|it| has_word(it, &X_TITLES))?;
    let y = titles.iter().position(|it| has_word(it, &Y_TITLES))?;
    (x != y && titles.len() <= WIDEST).then_some([x, y])
}

/// Whether `line` names x and y among the columns of `row`.
pub fn has_axes(line: &str, row: &str) -> bool {
    titles(line, row).is_some_and(|it| axes(&it).is_some())
}

/// Whether `line` has a title for each column of `row`. Two words of prose do not count.
pub fn is_titles(line: &str, row: &str) -> bool {
    let delimiter = Delimiter::of(row);
    let titles = split(line, delimiter);
    let is_pair = titles.len() == 2 && !titles.contains(&"") && !has_comment_mark(line);
    has_axes(line, row) || is_pair && !delimiter.is_space()
}

/// A whole number, which may be written like `3.0` or `3,0`.
fn whole_number(field: &str) -> Option<i64> {
    let decimal = || field.replace(',', ".").parse::<f64>().ok().filter(|it| it.fract() == 0.0);
    field.parse().ok().or_else(|| decimal().map(|it| it as i64))
}

fn is_skipped(line: &str) -> bool {
    line.is_empty() || has_comment_mark(line) || is_empty_row(line)
}

/// Whether rows with no titles are coordinates, and not a matrix two cells wide.
pub fn is_points(rows: &str) -> bool {
    let mut count = 0;
    let mut beyond_one = 0;
    for row in rows.lines().map(str::trim).filter(|it| !is_skipped(it)).take(1_000) {
        let numbers: Option<Vec<i64>> =
            fields(row).into_iter().filter(|it| !it.is_empty()).map(whole_number).collect();
        let Some(pair @ [_, _]) = numbers.as_deref() else { return false };
        count += 1;
        beyond_one += pair.iter().filter(|it| !(0..=1).contains(*it)).count();
    }
    // A single number other than 0 or 1 is more likely a typo in a matrix.
    count >= 3 && beyond_one >= 2
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    header.position = Some(Point::ORIGIN);
    let first = text.lines().next().unwrap_or_default();
    let has_titles = fields(first).iter().any(|it| !it.is_empty() && whole_number(it).is_none());
    let rows = super::lines(text).skip(has_titles.into()).filter(|it| !is_skipped(it.1));
    let titles = rows.clone().next().and_then(|it| titles(first, it.1)).unwrap_or_default();
    let axes = axes(&titles);
    if let Some(axes) = axes {
        let is_known = |&(column, title): &(usize, &&str)| {
            axes.contains(&column) || title.is_empty() || has_word(title, &INDEX_TITLES)
        };
        if let Some((_, title)) = titles.iter().enumerate().find(|it| !is_known(it)) {
            let message = format!("the column {} is neither x nor y; take it out", quoted(title));
            return Err(Mistake::new(1, message));
        }
    } else if has_titles {
        header.doubts.add(1, Doubt::UnknownTitles);
    }
    for (number, row) in rows {
        let mut fields = fields(row);
        let pair = match axes {
            Some(axes) if fields.len() == titles.len() => Some(axes.map(|column| fields[column])),
            Some(_) => None,
            None => {
                fields.retain(|it| !it.is_empty());
                <[&str; 2]>::try_from(fields).ok()
            }
        };
        let Some([Some(x), Some(y)]) = pair.map(|it| it.map(whole_number)) else {
            let message = format!("expected two whole numbers, x and y, in {}", quoted(row));
            return Err(Mistake::new(number, message));
        };
        cells.add(Point::new(x, y), 1, 1).map_err(|message| Mistake::new(number, message))?;
    }
    Ok(())
}
