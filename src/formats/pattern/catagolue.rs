//! Reads an apgcode (an object's code, such as `xq4_153`), alone or in a link to the Catagolue
//! website. A link also names the rule.

use super::line::has_comment_mark;
use super::rule_line::Statement;
use super::{Collector, Header, lines, read_lines};
use crate::base::text::{Mistake, after_prefix, capitalised, quoted};
use crate::formats::apgcode::{Apgcode, is_apgcode};

/// The apgcodes in a line, each with the rest of the line after it.
fn codes(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = line.split(|it: char| !it.is_alphanumeric() && it != '_');
    words
        .filter(|word| is_apgcode(word))
        .map(move |word| (word, &line[word.as_ptr().addr() - line.as_ptr().addr() + word.len()..]))
}

pub fn has_code(line: &str) -> bool {
    codes(line).next().is_some()
}

/// Whether a command-line argument is an apgcode or a Catagolue link, and so not a file name.
pub fn is_code_or_link(name: &str) -> bool {
    let is_link = has_code(name) || name.contains("://");
    is_apgcode(name) || is_link && name.to_lowercase().contains("catagolue.")
}

/// The RULE of `…/object/CODE/RULE` or `…?apgcode=CODE&rule=RULE`, given the text after CODE.
fn rule_after(rest: &str) -> Option<&str> {
    let rest = rest.strip_prefix('/').or(after_prefix(rest, "&rule="))?;
    rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '-')
        .next()
        .filter(|it| !it.is_empty())
}

/// The rule that a link names.
pub fn stated_rule(text: &str) -> Option<Statement> {
    lines(text).filter(|it| !has_comment_mark(it.1)).find_map(|(line, link)| {
        let before = link.split_once("?rule=").and_then(|it| it.1.split('&').next());
        let rule = codes(link).find_map(|(_, rest)| rule_after(rest).or(before))?;
        Some(Statement { line, rule: rule.to_owned() })
    })
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut first: Option<&str> = None;
    read_lines(text, |_, line| {
        if has_comment_mark(line) {
            return Ok(());
        }
        for (word, _) in codes(line) {
            match first.replace(word) {
                Some(other) if other.eq_ignore_ascii_case(word) => continue,
                Some(other) => {
                    let [other, word] = [other, word].map(quoted);
                    return Err(format!("there are two apgcodes, {other} and {word}; give one"));
                }
                None => {}
            }
            let code: Apgcode = word.parse()?;
            for cell in code.cells() {
                cells.add(cell, 1, 1)?;
            }
            header.name = Some(capitalised(&code.name_or_description()));
        }
        Ok(())
    })
}
