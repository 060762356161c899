//! Finds the pattern in a text, and tells its format. This is the first step of reading: a parser
//! then reads the part that was found, and `leftover` accounts for the rest.

use std::ops::Range;

use super::collector::parse_point;
use super::line::{Line, is_prose, lines_in};
use super::markup::FENCE;
use super::matrix::{Style, list, table};
use super::{Format, catagolue, coordinates, lenia_json, picture, rle};
use crate::base::text::{Mistake, after_prefix, is_garbled, line_at, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Flat(Format),
    Rle3,
    /// A matrix three lists deep.
    Layers,
}

pub struct Found<'a> {
    /// The whole text.
    pub text: &'a str,
    pub syntax: Syntax,
    /// The bytes of the text that hold the pattern.
    pub body: Range<usize>,
    /// The line that gave the format away: a signature, a header or the first row of cells.
    pub opening: Line<'a>,
    /// The first row of another pattern, where only a break in the text parts the two.
    pub later_row: Option<Line<'a>>,
}

impl<'a> Found<'a> {
    pub fn body(&self) -> &'a str {
        &self.text[self.body.clone()]
    }

    /// Converts the number of a line of the body to its number in the whole text.
    pub fn line_in_text(&self, line: usize) -> usize {
        line_at(self.text, self.body.start) + line - 1
    }

    pub fn locate(&self, mistake: Mistake) -> Mistake {
        Mistake { line: self.line_in_text(mistake.line), ..mistake }
    }
}

const SIGNATURES: [(&str, Format); 4] = [
    ("[M2]", Format::Macrocell),
    ("#MCell", Format::MCell),
    ("#Life 1.05", Format::Life105),
    ("#Life 1.06", Format::Life106),
];

/// Finds the first pattern that declares its format, or else the first rows of cells.
pub fn find(text: &str) -> Result<Found<'_>, Mistake> {
    for line in lines_in(text, 0..text.len()) {
        if let Some((syntax, start)) = declaration(text, line) {
            return declared(text, syntax, start, line);
        }
        // A Latin-1 no-break space decodes as U+FFFD. A header with one would be skipped as prose.
        if is_garbled(line.text) && rle::is_header(line.text.replace('\u{fffd}', " ").trim()) {
            return Err(Mistake::not_utf8(line_at(text, line.start)));
        }
        // This line ends an RLE pattern with no header. Stop, or a later pattern would win.
        if line.text.ends_with('!') && line.text.contains('$') && rle::is_bare(line.text) {
            break;
        }
    }
    undeclared(text)
}

/// Whether a line that lies outside the pattern certainly belongs to another one.
pub fn is_of_a_pattern(text: &str, line: Line) -> bool {
    let row = line.text;
    let is_picture = row.len() > 1 && row.contains('O') || row.contains('.') && row.contains('*');
    match declaration(text, line) {
        // A comment may quote a pattern, and prose may start with "x =".
        Some((Syntax::Flat(Format::Rle), _)) => {
            !line.is_comment() && rle::find_header(row).is_some()
        }
        Some((Syntax::Rle3, _)) => row.contains('='),
        Some(_) => true,
        None if picture::is_row(row) => is_picture,
        None if rle::is_bare(row) => row.contains('$') && rle::has_runs(row),
        None => row.starts_with("[[") && Style::of(row).is_some(),
    }
}

pub fn is_rle3_signature(line: &str) -> bool {
    after_prefix(line, "3D")
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']) && rest.contains('='))
}

fn signature(line: &str) -> Option<Format> {
    SIGNATURES.iter().find(|it| after_prefix(line, it.0).is_some()).map(|it| it.1)
}

/// The syntax that a line declares, and the offset at which its pattern starts.
fn declaration(text: &str, line: Line) -> Option<(Syntax, usize)> {
    if let Some(format) = signature(line.text) {
        Some((Syntax::Flat(format), line.start))
    } else if is_rle3_signature(line.text) {
        Some((Syntax::Rle3, line.start))
    } else if rle::is_header(line.text) {
        let above = lines_in(text, 0..line.start).rev();
        let comments = above.take_while(|it| rle::is_skipped(it.text)).last();
        Some((Syntax::Flat(Format::Rle), comments.unwrap_or(line).start))
    } else if let Some(start) = late_header(text, line) {
        Some((Syntax::Flat(Format::Rle), start))
    } else {
        Some((Syntax::Flat(Format::LeniaJson), lenia_json::start(text, line)?))
    }
}

/// The offset of an RLE header that follows other words on its line. It counts only if cells come
/// after it, since `x = 5, y = 2` may also be a remark about coordinates.
fn late_header(text: &str, line: Line) -> Option<usize> {
    let start = line.start + rle::find_header(&text[line.start..line.end])?;
    let is_comment = line.text.starts_with('#');
    let mut below = lines_in(text, line.end..text.len()).map(|it| it.text);
    let next =
        below.find(|it| !it.is_empty() && *it != FENCE && (is_comment || !it.starts_with('#')));
    // A comment may quote a whole pattern, above the file's own.
    let has_cells = rle::split_cells(&text[start..line.end]).1.contains(['$', '!']);
    let is_followed =
        next.is_some_and(rle::is_cells) || has_cells && (!is_comment || next.is_none());
    is_followed.then_some(start)
}

fn declared<'a>(
    text: &'a str,
    syntax: Syntax,
    start: usize,
    opening: Line<'a>,
) -> Result<Found<'a>, Mistake> {
    let mut below = lines_in(text, opening.end..text.len());
    let end = match syntax {
        Syntax::Flat(Format::Rle) => start + rle::length(&text[start..]),
        Syntax::Flat(Format::LeniaJson) => start + lenia_json::length(&text[start..]),
        Syntax::Rle3 => below
            .find(|it| !it.text.starts_with('#') && it.text.contains('!'))
            .map_or(text.len(), |it| it.end),
        _ => {
            let may_be_cells = |line: &str| {
                line.starts_with(|it: char| it.is_ascii_digit() || ".*-".contains(it))
                    && line != "--"
            };
            let own = below.take_while(|it| signature(it.text).is_none());
            let last = own
                .filter(|it| !it.text.is_empty() && (may_be_cells(it.text) || !is_prose(it.text)))
                .last();
            let is_crowded = opening.text.contains('$') || opening.text.split(' ').count() > 4;
            if last.is_none() && is_crowded {
                return Err(Mistake::at(text, start, "this pattern has lost its line ends"));
            }
            last.unwrap_or(opening).end
        }
    };
    Ok(Found { text, syntax, body: start..end, opening, later_row: None })
}

/// Finds a pattern that has no signature and no header, by its rows.
fn undeclared(text: &str) -> Result<Found<'_>, Mistake> {
    let all = lines_in(text, 0..text.len());
    let mut plain = all.clone().filter(|it| !it.text.is_empty() && !it.is_comment());
    // An apgcode is the pattern only if there are no rows of cells. Otherwise it is their title.
    if plain.clone().all(|it| is_prose(it.text) || catagolue::has_code(it.text))
        && let Some(opening) = plain.find(|it| catagolue::has_code(it.text))
    {
        let syntax = Syntax::Flat(Format::Apgcode);
        return Ok(Found { text, syntax, body: 0..text.len(), opening, later_row: None });
    }
    let has_hashes = picture::is_drawn_in_hashes(text);
    let is_row = |it: &Line| {
        !(it.text.is_empty() || picture::is_comment(it.text, has_hashes) || is_prose(it.text))
    };
    let mut rows = all.clone().filter(is_row);
    let Some(first) = rows.next() else {
        let mut prose = all.filter(|it| is_prose(it.text) && it.text != FENCE);
        return Err(no_pattern(text, prose.next()));
    };
    let opening = match rows.next() {
        Some(second) if table::is_title_of(first.text, second.text) => second,
        Some(second) if coordinates::has_axes(first.text, second.text) => second,
        _ => first,
    };
    let limit = first_break(text, opening).unwrap_or(text.len());
    let end = lines_in(text, opening.start..limit).rfind(is_row).unwrap_or(opening).end;
    let (syntax, body) =
        by_rows(text, opening, end).ok_or_else(|| no_pattern(text, Some(opening)))?;
    // RLE and layers have ends of their own, and any remark may follow those.
    let later_row = if body.end == end && syntax != Syntax::Flat(Format::Rle) {
        lines_in(text, limit..text.len()).find(is_row)
    } else {
        None
    };
    Ok(Found { text, syntax, body, opening, later_row })
}

/// The offset at which rows certainly end: the end of a code block, a new paragraph of prose, or the
/// name that starts another plaintext file.
fn first_break(text: &str, opening: Line) -> Option<usize> {
    let lines = lines_in(text, opening.start..text.len());
    let is_break = |(previous, line): &(Line, Line)| {
        let starts_prose = previous.text.is_empty() && !line.text.is_empty() && is_prose(line.text);
        line.text == FENCE || starts_prose || after_prefix(line.text, "!Name:").is_some()
    };
    lines.clone().zip(lines.skip(1)).find(is_break).map(|it| it.1.start)
}

/// The syntax and the body of a pattern whose rows reach from `first` to the offset `end`.
fn by_rows(text: &str, first: Line, end: usize) -> Option<(Syntax, Range<usize>)> {
    let rows = &text[first.start..end];
    let above = lines_in(text, 0..first.start).rev();
    if rle::is_bare(first.text) && rle::has_runs(rows) {
        let comments = above.take_while(|it| rle::is_skipped(it.text)).last();
        let start = comments.unwrap_or(first).start;
        return Some((Syntax::Flat(Format::Rle), start..start + rle::length(&text[start..])));
    }
    if let Some(bracket) = list::start(rows) {
        let start = first.start + bracket;
        if let Some(length) = list::length_of_layers(&text[start..]) {
            return Some((Syntax::Layers, start..start + length));
        }
        return Some((Syntax::Flat(Format::Matrix(Style::of(&text[start..end])?)), start..end));
    }
    if first.text.starts_with(['.', '*', 'O', 'o']) || picture::is_row(first.text) {
        let comments = above.take_while(|it| !is_prose(it.text));
        let is_block = |line: Line| {
            after_prefix(line.text, "#P")
                .is_some_and(|it| it.starts_with(' ') || parse_point(it).is_ok())
        };
        let format =
            if comments.clone().any(is_block) { Format::Life105 } else { Format::Plaintext };
        return Some((Syntax::Flat(format), comments.last().unwrap_or(first).start..end));
    }
    let mut filled = above.filter(|it| !it.text.is_empty() && !table::is_empty_row(it.text));
    let titles = filled.next().filter(|it| coordinates::is_titles(it.text, first.text));
    let has_axes = titles.is_some_and(|it| coordinates::has_axes(it.text, first.text));
    if has_axes || coordinates::is_points(rows) {
        return Some((Syntax::Flat(Format::Coordinates), titles.unwrap_or(first).start..end));
    }
    Some((Syntax::Flat(Format::Matrix(Style::of(rows)?)), first.start..end))
}

fn no_pattern(text: &str, line: Option<Line>) -> Mistake {
    let Some(line) = line else {
        return Mistake::new(1, "there is no pattern here: the text is empty or all comments");
    };
    if line.text.starts_with([',', ';']) {
        let message = format!("{} starts no pattern; take out any row numbers", quoted(line.text));
        return Mistake::at(text, line.start, message);
    }
    let message = format!(
        "{} starts no pattern; expected RLE (with its \"x = …\" line), plaintext, Life 1.05 or \
         1.06, macrocell, MCell, an apgcode, Lenia's JSON, or a matrix of 0 and 1",
        quoted(line.text)
    );
    Mistake::at(text, line.start, message)
}
