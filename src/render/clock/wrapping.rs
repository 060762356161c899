//! Breaks a clock's text into lines, and makes them as large as will fit.

use crate::render::lettering::{self, DIGIT_HEIGHT, Glyph, LINE_HEIGHT};

/// The smallest legible font size, in dots (the board's cells as they are drawn).
const SMALLEST_EM: f32 = 10.0;
/// The largest font size, and the room for the first of several paragraphs, as shares of the
/// height.
const LARGEST_EM: f32 = 0.62;
const FIRST_SHARE: f32 = 0.64;
/// The factor by which the letters must grow to justify wrapping onto another line.
const WORTH_A_LINE: f32 = 1.3;
const MOST_LINES: u8 = 6;

struct Paragraph {
    lines: Vec<String>,
    em: f32,
}

/// Lays out the text centred in `room`, with the first paragraph largest. Returns `None` if it
/// would be illegible.
pub fn arrange(text: &str, room: [f32; 2], margin: f32) -> Option<Vec<Glyph>> {
    let texts: Vec<&str> = text.lines().filter(|it| !it.trim().is_empty()).collect();
    let (first, others) = texts.split_first()?;
    let share = if others.is_empty() { 1.0 } else { FIRST_SHARE };
    let first = fitted(first, [room[0], room[1] * share], room[1] * LARGEST_EM);
    let height = room[1] * (1.0 - share) / others.len() as f32;
    let largest = (first.em * 0.34).max(SMALLEST_EM);
    let mut paragraphs = vec![first];
    paragraphs.extend(others.iter().map(|it| fitted(it, [room[0], height], largest)));
    if paragraphs.iter().any(|it| it.em < SMALLEST_EM) {
        return None;
    }
    let total: f32 = paragraphs.iter().map(|it| it.lines.len() as f32 * it.em * LINE_HEIGHT).sum();
    let mut top = margin + (room[1] - total) / 2.0;
    let mut glyphs = Vec::new();
    for Paragraph { lines, em } in paragraphs {
        for line in lines {
            let left = margin + (room[0] - lettering::width(&line) * em) / 2.0;
            let baseline = top + (LINE_HEIGHT + DIGIT_HEIGHT) / 2.0 * em;
            glyphs.extend(lettering::glyphs(&line, em, [left, baseline]));
            top += LINE_HEIGHT * em;
        }
    }
    Some(glyphs)
}

fn fitted(text: &str, [width, height]: [f32; 2], largest: f32) -> Paragraph {
    let sized = |lines: Vec<String>| {
        let widest = lines.iter().map(|it| lettering::width(it)).fold(0.0, f32::max);
        let em = (width / widest).min(height / lines.len() as f32 / LINE_HEIGHT).min(largest);
        Paragraph { lines, em: em.floor() }
    };
    let is_better = |best: &Paragraph, other: &Paragraph| {
        other.em > best.em * WORTH_A_LINE || best.em < SMALLEST_EM && other.em > best.em
    };
    let whole = lettering::width(text);
    let wrappings = (1..=MOST_LINES).map(|count| wrapped(text, 1.2 * whole / f32::from(count)));
    let stacked = (width < height).then(|| wrapped(&without_colons(text), 0.0));
    let candidates = wrappings.chain(stacked).map(sized);
    candidates
        .reduce(|best, other| if is_better(&best, &other) { other } else { best })
        .expect("there is at least one line")
}

/// Wraps text into lines of at most `width` ems. A longer word gets a line of its own.
fn wrapped(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if lettering::width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Replaces colons between digits with spaces, so that on a portrait screen the hours can wrap
/// above the minutes.
fn without_colons(text: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let replaced = |(index, character): (usize, char)| match character {
        ':' if text[..index].ends_with(is_digit) && text[index + 1..].starts_with(is_digit) => ' ',
        _ => character,
    };
    text.char_indices().map(replaced).collect()
}
