//! Finds the rule in a file's line, among whatever else people write there.

use super::collector::parse_point;
use crate::automata::AnyRule;
use crate::automata::lenia::LeniaRule;
use crate::automata::rule::Rule;
use crate::base::text::after_prefix;

/// Strings that end a rule, because they begin a remark or close markup.
const REMARKS: [&str; 14] =
    ["(", "[", "<", "#", "}", "\"", "”", "**", "||", "~~", " -- ", " :)", " — ", " // "];

/// The rule of a line such as `#r 23/36`, `#R23/36` or `! Rule: Life`.
pub fn stated_rule(line: &str) -> Option<&str> {
    let comment = line.strip_prefix(['#', '!']).map(str::trim_start);
    let start = comment.unwrap_or(line).trim_start_matches('*');
    if start.starts_with(['B', 'b']) && start.contains('/') && start.parse::<AnyRule>().is_ok() {
        return Some(start);
    }
    let labelled = ["rulestring", "rules", "rule"].iter().find_map(|it| after_prefix(start, it));
    let (rest, is_certain) = if let Some(rest) = labelled {
        let value = rest.trim_start_matches([' ', '\t', '*']).strip_prefix([':', '=']);
        let is_plaintexts = line.starts_with('!') && after_prefix(start, "rules").is_none();
        (value.unwrap_or(rest).trim_start_matches('*'), value.is_some() && is_plaintexts)
    } else if line.starts_with('#') {
        let rest = after_prefix(start, "r")?;
        (rest, line.starts_with("#r ") && parse_point(rest).is_err())
    } else {
        // The second half of an RLE header that was wrapped on to two lines.
        let (_, rest) = line.split_once(", rule =").or(line.split_once(", rule:"))?;
        return comment.is_none().then(|| rule_in(rest));
    };
    let rule = rule_in(rest);
    // A comment may start like a rule line by chance, and `#R` is often followed by coordinates.
    (is_certain && !rule.is_empty() || looks_like_rule(rule)).then_some(rule)
}

/// Whether prose has a rule other than Life in B/S notation, or a single word after `Rule:`.
pub fn mentions_other_rule(line: &str) -> bool {
    let start = line.trim_start_matches(['#', '!', '*', ' ']);
    let labelled = after_prefix(start, "rule:").map(|it| it.trim_matches(['*', ' ']));
    let mut words = line.split(|it: char| !it.is_alphanumeric() && !"/-".contains(it));
    let is_other = |word: &str| {
        word.starts_with(['B', 'b'])
            && word.contains('/')
            && word.parse::<Rule>().is_ok_and(|it| it != Rule::default())
    };
    labelled.is_some_and(|it| !it.is_empty() && !it.contains(' ')) || words.any(is_other)
}

pub fn looks_like_rule(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_spelt = first.contains('/') && first.contains(|it: char| it.is_ascii_digit());
    // A bare number is more often a year or a coordinate than a 3D rule.
    is_spelt || text.len() > 1 && text.parse::<u32>().is_err() && text.parse::<AnyRule>().is_ok()
}

/// The rule at the start of a text, without the keys or remarks that follow. Words that could be
/// part of the rule are kept, so that a doubtful rule is refused and not misread.
pub fn rule_in(text: &str) -> &str {
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || "=:,;\"“".contains(it));
    let is_spelt = text.split_whitespace().next().is_some_and(|word| {
        word.contains(|it: char| it.is_ascii_digit() || it == '/') || word.len() == 1
    });
    // A number in brackets after a rule's name may be part of the name, and not a remark.
    let is_remark = |&at: &usize| is_spelt || !starts_with_digit(text[at..].trim_matches('('));
    let end = REMARKS.iter().filter_map(|it| text.find(it)).filter(is_remark).min();
    let text = trimmed(&text[..end.unwrap_or(text.len())]);
    // Drop Markdown emphasis after a rule in notation, and a " - remark" after a rule's name.
    let text = if is_spelt {
        text.trim_end_matches(['*', '_'])
    } else {
        text.split(" - ").next().unwrap_or(text)
    };
    if LeniaRule::recognise(text).is_some() {
        return text;
    }
    let gaps = text.match_indices(|it: char| ",;".contains(it) || is_spelt && it.is_whitespace());
    let mut pieces = gaps.map(|(at, _)| text.split_at(at)).take(32);
    match pieces.find(|(before, after)| !goes_on(before.trim_end(), trimmed(after))) {
        Some((rule, _)) if !ends_in_loose_number(rule) => trimmed(rule),
        _ => text,
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || ",;".contains(it)).trim_end_matches('.')
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
}

/// Whether the text after a space or a comma is more of the same rule.
fn goes_on(before: &str, after: &str) -> bool {
    let word = after.split([' ', '\t', ',', ';']).next().unwrap_or_default().to_lowercase();
    let part = word.trim_start_matches(['b', 's', 'g', 'c', 't', 'p']);
    let is_key = after[after.find([' ', '=']).unwrap_or(0)..].trim_start().starts_with('=');
    let is_suffix =
        ["h", "v", "s", "history", "super", "hex", "hexagonal", "von"].contains(&word.as_str());
    // A dash starts either a remark or the negated letters of Hensel notation, as in `S2 - i34q`.
    let is_dash =
        word == "-" && !after.split(' ').nth(1).is_some_and(|it| it.contains(char::is_numeric));
    let is_part = word.starts_with(['/', ':', '_', '+', '-']) && !is_dash
        || starts_with_digit(part) && word.len() - part.len() <= 1;
    // A word of only `b` and `o` may be RLE cells, which must not be dropped as a remark.
    let may_be_cells = !word.is_empty() && word.trim_matches(['b', 'o']).is_empty();
    !is_key && (before.ends_with(['/', ':', '-']) || is_suffix || is_part || may_be_cells)
}

/// Whether a rule ends in a number that may belong to a remark, as in "B3/S23 5 gliders".
fn ends_in_loose_number(rule: &str) -> bool {
    rule.trim_end().rsplit_once(' ').is_some_and(|(before, word)| {
        starts_with_digit(word) && !before.trim_end().ends_with(['/', ':', ','])
    })
}
