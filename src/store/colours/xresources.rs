//! X resources, with as much of the C preprocessor as colour schemes use.

use std::collections::{BTreeSet, HashMap};

use super::reader::{File, Reader, Result, Slot};

/// The names that may come before a colour's key. Other programs' colours are ignored.
const TERMINALS: [&str; 7] = ["rxvt", "st", "urxvt", "uxterm", "vt100", "xterm", "xterm-256color"];
/// The most names that lead one to another before a colour is reached.
const LONGEST_CHAIN: usize = 8;

/// The slot of a resource such as `URxvt*color4`, and whether the resource names a terminal.
pub fn slot_of(resource: &str) -> Option<(Slot, bool)> {
    let mut parts = resource.split(['*', '.', '?']).map(str::trim).filter(|it| !it.is_empty());
    let slot = Slot::of_key(parts.next_back()?)?;
    let is_specific = parts.clone().next().is_some();
    parts
        .all(|part| TERMINALS.iter().any(|it| it.eq_ignore_ascii_case(part)))
        .then_some((slot, is_specific))
}

#[derive(Default)]
struct Preprocessor {
    definitions: HashMap<String, String>,
    /// The slots that a resource with a terminal's name has set, which wins over one with only `*`.
    specific: BTreeSet<Slot>,
}

pub fn read(file: &File, reader: &mut Reader) -> Result {
    Preprocessor::default().read(file, reader)
}

impl Preprocessor {
    fn read(&mut self, file: &File, reader: &mut Reader) -> Result {
        // The stack of open conditionals. An entry is true if its current branch is the one taken.
        let mut branches: Vec<bool> = Vec::new();
        let mut inactive = 0usize;
        let mut is_in_comment = false;
        for (line, text) in file.lines() {
            let text = without_comment(text, &mut is_in_comment);
            let mut words = text.trim_start_matches('#').split_whitespace();
            let directive = if text.starts_with('#') { words.next() } else { None };
            let name = words.next().unwrap_or_default();
            match directive {
                Some(test @ ("ifdef" | "ifndef" | "if")) => {
                    let is_true = match test {
                        "if" => self.is_true(name),
                        _ => self.definitions.contains_key(name) == (test == "ifdef"),
                    };
                    branches.push(is_true);
                    inactive += usize::from(!is_true);
                }
                Some(end @ ("else" | "endif")) => {
                    let Some(was_true) = branches.pop() else { continue };
                    inactive -= usize::from(!was_true);
                    if end == "else" {
                        branches.push(!was_true);
                        inactive += usize::from(was_true);
                    }
                }
                _ if inactive > 0 || text.starts_with('!') => {}
                Some("define") => {
                    self.definitions.insert(name.into(), words.next().unwrap_or("1").into());
                }
                Some("undef") => drop(self.definitions.remove(name)),
                Some("include") => {
                    let name = text.split(['"', '<', '>']).nth(1).unwrap_or_default();
                    if let Some(included) = reader.open(&file.resolve(name), file)? {
                        self.read(&included, reader)?;
                    }
                }
                Some(_) => {}
                None => self.read_resource(text, line, file, reader)?,
            }
        }
        Ok(())
    }

    fn read_resource(
        &mut self,
        text: &str,
        line: usize,
        file: &File,
        reader: &mut Reader,
    ) -> Result {
        let Some((resource, value)) = text.split_once(':') else { return Ok(()) };
        file.check_key(line, resource)?;
        let Some((slot, is_specific)) = slot_of(resource) else { return Ok(()) };
        if is_specific {
            self.specific.insert(slot);
        } else if self.specific.contains(&slot) {
            return Ok(());
        }
        // urxvt takes an opacity before the colour, as in `[90]#102030`.
        let value =
            value.split(" !").next().unwrap_or_default().rsplit(']').next().unwrap_or_default();
        reader.set(slot, &css_colour(self.expanded(value.trim())), file, line);
        Ok(())
    }

    fn expanded<'a>(&'a self, name: &'a str) -> &'a str {
        let chain =
            std::iter::successors(Some(name), |it| self.definitions.get(*it).map(String::as_str));
        chain.take(LONGEST_CHAIN).last().unwrap_or(name)
    }

    /// The truth of `1`, `NAME` or `defined(NAME)`. Any other condition is false.
    fn is_true(&self, condition: &str) -> bool {
        match condition.strip_prefix("defined(") {
            Some(name) => self.definitions.contains_key(name.trim_end_matches(')')),
            None => self.expanded(condition).parse::<i64>().is_ok_and(|it| it != 0),
        }
    }
}

/// A line without the part that lies in a `/* */` comment.
fn without_comment<'a>(mut line: &'a str, is_in_comment: &mut bool) -> &'a str {
    if *is_in_comment {
        let Some((_, rest)) = line.split_once("*/") else { return "" };
        line = rest;
    }
    let (code, comment) = line.split_once("/*").map_or((line, None), |it| (it.0, Some(it.1)));
    *is_in_comment = comment.is_some_and(|it| !it.contains("*/"));
    code.trim()
}

/// Converts X's `rgb:ff/80/00`, with one to four digits a channel, and its names such as `dark red`.
fn css_colour(colour: &str) -> String {
    let channels = colour.strip_prefix("rgb:").or_else(|| colour.strip_prefix("rgba:"));
    let byte = |digits: &str| {
        let value = u32::from(u16::from_str_radix(digits, 16).ok()?);
        (digits.len() <= 4)
            .then(|| format!("{:02x}", value * 255 / ((1 << (4 * digits.len())) - 1)))
    };
    let hex: Option<String> = channels.and_then(|it| it.split('/').take(3).map(byte).collect());
    hex.map_or_else(|| colour.replace(' ', ""), |it| format!("#{it}"))
}
