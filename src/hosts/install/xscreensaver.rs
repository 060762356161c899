//! Edits our entry in `~/.xscreensaver`, leaving the rest of the file unchanged in any encoding.
//!
//! The list is one setting, `programs:`, continued over lines that end in a backslash, with `\n`
//! after each entry. `selected:` is an index into it, so ours goes last to shift no other.
//!
//! XScreenSaver rewrites the file: it wraps entries, drops a name that only repeats the program's,
//! and adds the options that the user picks. No marker on our entry would survive that, so
//! `install` records the entry's command in a separate file, the receipt.

use std::ops::Range;

use super::texts;

const NAME: &str = "\"Dusklife\"";

/// An entry of the list: `[-] [VISUAL:] ["NAME"] COMMAND`.
struct Entry {
    lines: Range<usize>,
    visual: Option<String>,
    /// The name, including its quotes.
    name: Option<String>,
    /// The command, with single spaces between its words.
    command: String,
}

impl Entry {
    fn parse(text: &str, lines: Range<usize>) -> Self {
        let text = text.trim_start().trim_start_matches('-').trim_start();
        let (visual, text) = match text.split_once(':') {
            Some((visual, rest)) if !visual.contains([' ', '"', '/']) => (Some(visual), rest),
            _ => (None, text),
        };
        let text = text.trim_start();
        let name_length = text.strip_prefix('"').and_then(|it| it.find('"')).map(|it| it + 2);
        let (name, command) = text.split_at(name_length.unwrap_or(0));
        Self {
            lines,
            visual: visual.map(String::from),
            name: name_length.map(|_| name.to_owned()),
            command: single_spaced(command),
        }
    }

    fn runs_dusklife(&self) -> bool {
        let is_dusklife =
            |word: &str| word.trim_matches(['\'', '"']).rsplit('/').next() == Some("dusklife");
        // dusklife may follow `env` or `nice`. After an option it is another program's argument.
        self.command.split(' ').take_while(|it| !it.starts_with('-')).any(is_dusklife)
    }

    /// Whether [`with`] made this entry for the command, allowing for XScreenSaver's rewriting.
    fn stems_from(&self, command: &str) -> bool {
        let options = self.command.strip_prefix(&single_spaced(command));
        self.visual.as_deref() == Some("GL")
            && self.name.as_deref().is_none_or(|it| it == NAME)
            && options.is_some_and(|it| it.is_empty() || it.starts_with(' '))
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn continues(line: &[u8]) -> bool {
    line.trim_ascii_end().ends_with(b"\\")
}

/// The range of lines that the `programs:` setting takes up.
fn list(lines: &[&[u8]]) -> Option<Range<usize>> {
    let start = lines.iter().position(|line| line.trim_ascii_start().starts_with(b"programs:"))?;
    let last =
        (start..lines.len()).find(|&index| !continues(lines[index])).unwrap_or(lines.len() - 1);
    Some(start..last + 1)
}

/// The list's entries, in order. Entries that share a line have the same `lines`.
fn entries(lines: &[&[u8]]) -> Vec<Entry> {
    let Some(list) = list(lines) else { return Vec::new() };
    let mut entries = Vec::new();
    let mut first = list.start;
    let mut joined = String::new();
    for index in list.clone() {
        let line = String::from_utf8_lossy(lines[index]);
        let line = line.trim().trim_start_matches("programs:");
        joined += line.strip_suffix('\\').unwrap_or(line).trim_end();
        if joined.is_empty() || joined.ends_with("\\n") || index + 1 == list.end {
            let texts = joined.split("\\n").filter(|it| !it.trim().is_empty());
            entries.extend(texts.map(|it| Entry::parse(it, first..index + 1)));
            joined.clear();
            first = index + 1;
        } else {
            joined.push(' ');
        }
    }
    entries
}

/// Whether any entry runs dusklife, whoever wrote it.
pub fn lists_dusklife(text: &[u8]) -> bool {
    entries(&lines(text)).iter().any(Entry::runs_dusklife)
}

pub fn command(words: &[&str]) -> String {
    let line = texts::shell_line(words).replace('\\', r"\\");
    // XScreenSaver takes the first word for the program, so a quoted path must follow `env`.
    if line.starts_with('\'') { format!("env {line}") } else { line }
}

/// The command of an entry that is clearly ours even with no receipt: either it is exactly as
/// [`with`] writes it, or it runs `own_copy`, the copy of the program that `install` makes.
pub fn evident_command(text: &[u8], own_copy: &str) -> Option<String> {
    let copy = command(&[own_copy, "--root"]);
    let is_untouched = |entry: &Entry| {
        entry.name.is_some()
            && entry.runs_dusklife()
            && entry.stems_from(&entry.command)
            && (entry.command.starts_with('/') || entry.command.starts_with("env '/"))
            && entry.command.split_once(" -").is_some_and(|(_, options)| options == "-root")
    };
    entries(&lines(text)).into_iter().rev().find_map(|entry| match entry.stems_from(&copy) {
        true => Some(copy.clone()),
        false => is_untouched(&entry).then_some(entry.command),
    })
}

/// Adds our entry to the end of the list. Returns `None` for a file with no list, since a list of
/// only our entry would replace the system's default list.
pub fn with(text: &[u8], command: &str) -> Option<Vec<u8>> {
    let lines = lines(text);
    let list = list(&lines)?;
    let entry = format!("  GL: {NAME} {command} \\n");
    let before = lines[..list.end - 1].concat();
    let last = lines[list.end - 1];
    let after = lines[list.end..].concat();
    let added = match last.trim_ascii_end() {
        [] => [entry.as_bytes(), b"\\\n", last].concat(),
        ended if ended.ends_with(b"\\n") || ended.ends_with(b":") => {
            [ended, b"\\\n", entry.as_bytes(), b"\n"].concat()
        }
        open => {
            [open.strip_suffix(b"\\").unwrap_or(open), b"\\n\\\n", entry.as_bytes(), b"\n"].concat()
        }
    };
    Some([before, added, after].concat())
}

/// Removes the entry that [`with`] made for this command. `None` if there is no such entry.
pub fn without(text: &[u8], command: &str) -> Option<Vec<u8>> {
    let lines = lines(text);
    let list = list(&lines)?;
    let entries = entries(&lines);
    let has_own_lines = |entry: &Entry| {
        entry.lines.start > list.start
            && entries.iter().filter(|it| it.lines == entry.lines).count() == 1
    };
    // The user may have copied our entry to add options. Prefer one with none, else the first.
    let (position, ours) = (entries.iter().enumerate())
        .filter(|(_, entry)| entry.stems_from(command) && has_own_lines(entry))
        .min_by_key(|(_, entry)| entry.command != single_spaced(command))?;
    let mut kept = lines[..ours.lines.start].concat();
    if !continues(lines[ours.lines.end - 1]) {
        kept.truncate(kept.trim_ascii_end().len() - 1);
        kept.push(b'\n');
    }
    kept.extend(lines[ours.lines.end..].concat());
    Some(with_selection_past(&kept, position))
}

/// Keeps `selected:` on the same program after the entry at `removed` has gone.
fn with_selection_past(text: &[u8], removed: usize) -> Vec<u8> {
    let moved = |line: &[u8]| {
        let line = str::from_utf8(line).ok()?;
        let selected: usize = line.strip_prefix("selected:")?.trim().parse().ok()?;
        let earlier = selected.checked_sub(1).filter(|&it| it >= removed)?;
        Some(line.replacen(&selected.to_string(), &earlier.to_string(), 1).into_bytes())
    };
    lines(text).into_iter().flat_map(|line| moved(line).unwrap_or_else(|| line.to_vec())).collect()
}
