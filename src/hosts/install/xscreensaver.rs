//! Our line in `~/.xscreensaver`. The rest of the file, in whatever encoding, stays as it is.
//!
//! The list is one setting, `programs:`, continued over lines that end in a backslash, with `\n`
//! after each program. `selected:` counts into it, so ours goes last.

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

fn is_ours(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    line.contains("dusklife") && line.contains("-root") && !line.trim_start().starts_with('#')
}

fn continues(line: &[u8]) -> bool {
    line.trim_ascii_end().ends_with(b"\\")
}

/// The lines of the list.
fn list(lines: &[&[u8]]) -> Option<std::ops::Range<usize>> {
    let start = lines.iter().position(|line| line.trim_ascii_start().starts_with(b"programs:"))?;
    let last =
        (start..lines.len()).find(|&index| !continues(lines[index])).unwrap_or(lines.len() - 1);
    Some(start..last + 1)
}

/// A file with no list gets none, since ours alone would replace the system's.
pub fn with(text: &[u8], program: &str) -> Vec<u8> {
    let lines = lines(text);
    let Some(list) =
        list(&lines).filter(|list| !lines[list.clone()].iter().any(|line| is_ours(line)))
    else {
        return text.to_vec();
    };
    // XScreenSaver hands the line to a shell if it has to, and looks for the program in its first word.
    let is_plain = program.chars().all(|it| it.is_alphanumeric() || "/._-+".contains(it));
    let command = if is_plain {
        program.to_owned()
    } else {
        format!("env '{}'", program.replace('\'', r"'\''").replace('\\', r"\\"))
    };
    let entry = format!("  GL: \"Dusklife\" {command} --root \\n");
    let (before, last, after) =
        (lines[..list.end - 1].concat(), lines[list.end - 1], lines[list.end..].concat());
    let added = match last.trim_ascii_end() {
        [] => [entry.as_bytes(), b"\\\n", last].concat(),
        ended if ended.ends_with(b"\\n") || ended.ends_with(b":") => {
            [ended, b"\\\n", entry.as_bytes(), b"\n"].concat()
        }
        open => {
            [open.strip_suffix(b"\\").unwrap_or(open), b"\\n\\\n", entry.as_bytes(), b"\n"].concat()
        }
    };
    [before, added, after].concat()
}

pub fn without(text: &[u8]) -> Vec<u8> {
    let lines = lines(text);
    let Some(list) = list(&lines) else { return text.to_vec() };
    let Some(ours) = (list.start + 1..list.end).find(|&index| is_ours(lines[index])) else {
        return text.to_vec();
    };
    // When XScreenSaver rewrites the file, it may break an entry over several lines.
    let ends_entry =
        |index: &usize| lines[*index].trim_ascii_end().ends_with(b"\\n\\") || *index == list.start;
    let first = (list.start..ours).rfind(ends_entry).unwrap_or(list.start) + 1;
    let last = (ours..list.end).find(ends_entry).unwrap_or(list.end - 1);
    let mut kept = lines[..first].concat();
    if !continues(lines[last]) {
        kept.truncate(kept.trim_ascii_end().len() - 1);
        kept.push(b'\n');
    }
    kept.extend(lines[last + 1..].concat());
    kept
}
