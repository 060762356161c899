//! Removes the markup that forums, wikis, chats and mail put round a pattern.

use std::borrow::Cow;

use super::line::has_comment_mark;
use super::rle::find_header;
use crate::base::text::Mistake;

/// The line that replaces every kind of markup for the start or end of a code block.
pub const FENCE: &str = "```";

/// Tags of HTML, wikis and BBCode.
const BLOCK_TAGS: &str = "code pre nowiki source syntaxhighlight textarea";
const OTHER_TAGS: &str =
    "b blockquote color em font i kbd quote rle samp size span spoiler strong tt u";
const LONGEST_TAG: usize = 200;

const REPLACEMENTS: [(&str, Mark); 15] = [
    ("```", Mark::Fence),
    ("~~~", Mark::Fence),
    ("`", Mark::Text("")),
    ("\\n", Mark::LineEnd),
    ("\\r", Mark::Text("")),
    ("\\$", Mark::Text("$")),
    ("\\!", Mark::Text("!")),
    ("\\*", Mark::Text("*")),
    ("&nbsp;", Mark::Text(" ")),
    ("&amp;", Mark::Text("&")),
    ("&#36;", Mark::Text("$")),
    ("\u{a0}", Mark::Text(" ")),
    ("\u{ad}", Mark::Text("")),
    ("\u{200b}", Mark::Text("")),
    ("\u{feff}", Mark::Text("")),
];

#[derive(Clone, Copy)]
enum Mark {
    Fence,
    LineEnd,
    /// A line end, unless the current line is empty.
    Paragraph,
    Text(&'static str),
}

/// A text without its markup.
pub struct Unmarked<'a> {
    pub text: Cow<'a, str>,
    /// The numbers of the lines in `text` that were split off the line before, as at a `<br>`.
    pieces: Vec<usize>,
}

impl<'a> Unmarked<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_marked = |line: &str| unquoted(line).is_some() || next_mark(line).is_some();
        if !text.lines().any(is_marked) {
            return Self { text: text.into(), pieces: Vec::new() };
        }
        let mut plain = String::with_capacity(text.len());
        let mut pieces = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let start = plain.len();
            unmark(line, &mut plain);
            for _ in plain[start..].matches('\n') {
                pieces.push(number + pieces.len() + 1);
            }
            plain.push('\n');
        }
        Self { text: plain.into(), pieces }
    }

    /// Converts a line number of [`Self::text`] back to that of the original text.
    pub fn original_line(&self, line: usize) -> usize {
        line - self.pieces.partition_point(|&piece| piece <= line)
    }

    pub fn locate(&self, mistake: Mistake) -> Mistake {
        Mistake { line: self.original_line(mistake.line), ..mistake }
    }
}

/// The rest of a line that starts with `>`, as a quoted line in an email does.
fn unquoted(line: &str) -> Option<&str> {
    [">", "&gt;"].iter().find_map(|mark| line.trim_start().strip_prefix(mark))
}

/// Replaces each quoted line of a reply with a [`FENCE`]. Returns `None` if nothing is quoted, or
/// if unquoted text follows a quotation with no blank line between.
pub fn without_quotations(text: &str) -> Option<String> {
    let is_quoted = |line: &str| unquoted(line).is_some();
    let mut pairs = text.lines().zip(text.lines().skip(1));
    let runs_on =
        pairs.any(|(line, next)| is_quoted(line) && !is_quoted(next) && !next.trim().is_empty());
    let own = text.lines().flat_map(|line| [if is_quoted(line) { FENCE } else { line }, "\n"]);
    (!runs_on && text.lines().any(is_quoted)).then(|| own.collect())
}

/// Appends a line to `plain` without its markup. Tags may split it into several lines. No line
/// end is added after the last.
fn unmark(mut rest: &str, plain: &mut String) {
    while let Some(line) = unquoted(rest) {
        rest = line;
    }
    if rest.trim().strip_prefix(FENCE).is_some_and(is_language) {
        return plain.push_str(FENCE);
    }
    let mut line = Pieces { plain, has_header: find_header(rest).is_some(), start: None, ends: 0 };
    while let Some((before, mark, after)) = next_mark(rest) {
        line.add(before);
        rest = after;
        match mark {
            Mark::Text(text) => line.add(text),
            // The rest of a comment must stay a comment.
            _ if line.is_comment() => line.add(" "),
            Mark::LineEnd => line.ends += 1,
            Mark::Paragraph => line.end(),
            Mark::Fence => {
                line.end();
                line.add(FENCE);
                line.end();
            }
        }
    }
    line.add(rest.trim_end());
}

/// Builds the plain lines that result from one line of markup.
struct Pieces<'a> {
    plain: &'a mut String,
    has_header: bool,
    /// The offset in `plain` of the current line's first character that is not space, if any.
    start: Option<usize>,
    /// The number of line ends to write before any further text.
    ends: usize,
}

impl Pieces<'_> {
    fn add(&mut self, text: &str) {
        if self.ends > 0 && !text.is_empty() {
            self.plain.extend(std::iter::repeat_n('\n', std::mem::take(&mut self.ends)));
            self.start = None;
        }
        let indent = text.find(|it: char| !it.is_whitespace());
        self.start = self.start.or(indent.map(|indent| self.plain.len() + indent));
        self.plain.push_str(text);
    }

    fn end(&mut self) {
        self.ends = self.ends.max(self.start.is_some().into());
    }

    fn is_comment(&self) -> bool {
        let line = self.start.map_or("", |start| &self.plain[start..]);
        // `#L` is not a comment: it starts a line of cells in the MCell format.
        has_comment_mark(line) && !line.starts_with("#L ") && !self.has_header
    }
}

/// Whether the word after a Markdown fence names a language, and is not the start of RLE cells.
fn is_language(word: &str) -> bool {
    word.bytes().all(|it| it.is_ascii_lowercase()) && word.contains(|it| !"box".contains(it))
}

/// Splits a line at its first piece of markup: the text before, the markup, and the text after.
fn next_mark(line: &str) -> Option<(&str, Mark, &str)> {
    let may_start = |byte: &u8| b"`~\\&<[".contains(byte) || *byte >= 0xc0;
    line.bytes().enumerate().filter(|it| may_start(&it.1)).find_map(|(at, _)| {
        let (before, rest) = line.split_at(at);
        let replaced = REPLACEMENTS.iter().find_map(|it| Some((it.1, rest.strip_prefix(it.0)?)));
        replaced.or_else(|| tag(rest)).map(|(mark, after)| (before, mark, after))
    })
}

/// The tag that a text starts with, and what follows it.
fn tag(text: &str) -> Option<(Mark, &str)> {
    let closer = if text.starts_with('<') { b'>' } else { b']' };
    let inside = text.strip_prefix(['<', '['])?;
    let inside = inside.strip_prefix('/').unwrap_or(inside);
    let (name, rest) = inside.split_at(inside.find(|it: char| !it.is_ascii_alphabetic())?);
    let is_among = |tags: &str| tags.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    let mark = match name {
        "" => return None,
        _ if is_among("br") => Mark::LineEnd,
        _ if is_among("div p") => Mark::Paragraph,
        _ if is_among(BLOCK_TAGS) => Mark::Fence,
        _ if is_among(OTHER_TAGS) => Mark::Text(""),
        _ => return None,
    };
    let end = rest.bytes().take(LONGEST_TAG).position(|it| it == closer)?;
    (end == 0 || rest.starts_with([' ', '=', '/'])).then(|| (mark, &rest[end + 1..]))
}
