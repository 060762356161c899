//! Takes off what forums, wikis, chats and mail put round a pattern.

use std::borrow::Cow;

use super::rle::find_header;
use crate::base::text::Mistake;

/// Stands on a line of its own wherever a block of code began or ended.
pub const FENCE: &str = "```";

/// Tags of HTML, wikis and BBCode.
const BLOCK_TAGS: &str = "code pre nowiki source syntaxhighlight textarea";
const OTHER_TAGS: &str =
    "b blockquote color div em font i kbd p quote rle samp size span spoiler strong tt u";
const LONGEST_TAG: usize = 200;

const REPLACEMENTS: [(&str, Mark); 11] = [
    ("```", Mark::Fence),
    ("~~~", Mark::Fence),
    ("`", Mark::Text("")),
    ("\\n", Mark::LineEnd),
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
    Text(&'static str),
}

/// A text without its markup.
pub struct Unmarked<'a> {
    pub text: Cow<'a, str>,
    /// The numbers of the lines that are only a further piece of the line before.
    pieces: Vec<usize>,
}

impl<'a> Unmarked<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_marked = |line: &str| is_quoted(line) || next_mark(line).is_some();
        if !text.lines().any(is_marked) {
            return Self { text: text.into(), pieces: Vec::new() };
        }
        let (mut plain, mut pieces) = (String::with_capacity(text.len()), Vec::new());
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

    /// The same mistake, on its line of the text as it was.
    pub fn locate(&self, mistake: Mistake) -> Mistake {
        let line = mistake.line - self.pieces.partition_point(|&piece| piece <= mistake.line);
        Mistake { line, ..mistake }
    }
}

fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

/// Adds a line to `plain`, perhaps as several, with no line end after the last.
fn unmark(mut rest: &str, plain: &mut String) {
    while is_quoted(rest) {
        rest = &rest.trim_start()[1..];
    }
    if rest.trim().strip_prefix(FENCE).is_some_and(is_language) {
        return plain.push_str(FENCE);
    }
    let (first, has_header) = (plain.len(), find_header(rest).is_some());
    let mut piece = first;
    while let Some((before, mark, after)) = next_mark(rest) {
        plain.push_str(before);
        rest = after;
        let line = plain[piece..].trim_start();
        let is_blank = line.is_empty();
        // MCell has its cells after `#L`.
        let is_comment = line.starts_with(['#', '!']) && !line.starts_with("#L ") && !has_header;
        let has_more = !rest.trim_start().is_empty();
        match mark {
            Mark::Text(text) => plain.push_str(text),
            // The rest of a comment must stay a comment.
            _ if is_comment && has_more => plain.push(' '),
            Mark::Fence | Mark::LineEnd => {
                if matches!(mark, Mark::Fence) {
                    plain.extend([if is_blank { "" } else { "\n" }, FENCE]);
                }
                plain.extend(has_more.then_some('\n'));
                piece = plain.len();
            }
        }
    }
    plain.push_str(rest);
}

/// As in the line that opens a block of Markdown. Other words there are cells.
fn is_language(word: &str) -> bool {
    word.bytes().all(|it| it.is_ascii_lowercase()) && word.contains(|it| !"box".contains(it))
}

/// The first mark in a line, between what is before and after it.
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
        _ if is_among(BLOCK_TAGS) => Mark::Fence,
        _ if is_among(OTHER_TAGS) => Mark::Text(""),
        _ => return None,
    };
    let end = rest.bytes().take(LONGEST_TAG).position(|it| it == closer)?;
    (end == 0 || rest.starts_with([' ', '=', '/'])).then(|| (mark, &rest[end + 1..]))
}
