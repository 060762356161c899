//! Finds the rule in a file's line, among whatever else people write there.

use super::collector::parse_point;
use super::lines;
use crate::automata::AnyRule;
use crate::automata::lenia::LeniaRule;
use crate::automata::rule::spelling_of_name;
use crate::base::text::after_prefix;

/// Words that come before a rule in a sentence.
const CUES: [&str; 7] = ["in", "under", "for", "with", "rule", "rules", "rulestring"];

/// Strings that end a rule, because they begin a remark or close markup.
const REMARKS: [&str; 14] =
    ["(", "[", "<", "#", "}", "\"", "”", "**", "||", "~~", " -- ", " :)", " — ", " // "];

/// The rule that a text gives its pattern, not yet parsed.
pub struct Statement {
    pub line: usize,
    pub rule: String,
}

impl Statement {
    /// The last line of a text that has `keyword`, a space and a rule.
    pub fn after_keyword(text: &str, keyword: &str) -> Option<Self> {
        let values = lines(text).filter_map(|(line, it)| Some((line, after_prefix(it, keyword)?)));
        let (line, value) = values.filter(|it| it.1.starts_with([' ', '\t'])).last()?;
        Some(Self { line, rule: rule_in(value).to_owned() })
    }
}

/// A line that is about the pattern's rule.
pub enum Claim<'a> {
    /// A rule to use. If it cannot be run, the pattern is refused.
    Rule(&'a str),
    /// Words after `Rule:` in prose or a free comment, which are no rule that we know.
    Unknown(&'a str),
}

/// A line without its comment mark, such as `#C`, and without Markdown's or JSON's punctuation.
fn uncommented(line: &str) -> &str {
    let free_comment = ["#C ", "#D "].iter().find_map(|it| after_prefix(line, it));
    free_comment.unwrap_or(line).trim_start_matches(['#', '!', '*', '{', '"', ' ', '\t'])
}

/// The claim of a line such as `#r 23/36`, `#R23/36`, `! Rule: Life` or `B36/S23`.
pub fn claim(line: &str) -> Option<Claim<'_>> {
    let words = uncommented(line);
    let after_mark = line.strip_prefix(['#', '!']).map(str::trim_start);
    let is_free_comment = after_mark.is_some_and(|it| it != words);
    if words.starts_with(['B', 'b']) && words.contains('/') && words.parse::<AnyRule>().is_ok() {
        return Some(Claim::Rule(words));
    }
    if let Some(rest) =
        ["rulestring", "rules", "rule"].iter().find_map(|it| after_prefix(words, it))
    {
        let value = rest.trim_start_matches([' ', '\t', '*', '"']).strip_prefix([':', '=']);
        let rule = rule_in(value.unwrap_or(rest).trim_start_matches('*'));
        let is_field = after_mark == Some(words) && after_prefix(words, "rules").is_none();
        return match value {
            _ if rule.is_empty() => None,
            Some(_) if is_field || looks_like_rule(rule) => Some(Claim::Rule(rule)),
            Some(_) => Some(Claim::Unknown(rule)),
            None => (!is_free_comment && looks_like_rule(rule)).then_some(Claim::Rule(rule)),
        };
    }
    if line.starts_with('#') {
        let rest = after_prefix(after_mark?, "r")?;
        let rule = rule_in(rest);
        // A comment may start like this by chance, and `#R` is often followed by coordinates.
        let is_field = line.starts_with("#r ") && parse_point(rest).is_err() && !rule.is_empty();
        return (is_field || looks_like_rule(rule)).then_some(Claim::Rule(rule));
    }
    // The second half of an RLE header that was wrapped on to two lines.
    let (_, rest) = line.split_once(", rule =").or_else(|| line.split_once(", rule:"))?;
    after_mark.is_none().then(|| Claim::Rule(rule_in(rest)))
}

/// The words of a sentence that may be rules, such as `B36/S23`, "under 23/36" and "in Seeds".
/// Digits and most names need a word such as "in" before them, since they are often something else.
pub fn mentioned_rules(line: &str) -> Vec<String> {
    let words = uncommented(line).split(|it: char| !it.is_alphanumeric() && !"/-&'".contains(it));
    let words: Vec<&str> = words.filter(|it| !it.is_empty()).take(10_000).collect();
    let mut rules = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let is_cued = index > 0 && CUES.contains(&words[index - 1].to_lowercase().as_str());
        let is_notation = word.starts_with(['B', 'b', 'S', 's']) && is_spelt_out(word);
        if is_notation || (is_cued || words.len() == 1) && is_rising_digits(word) {
            rules.push(word.to_owned());
        }
        let is_marked =
            word.to_lowercase().ends_with("life") || words.get(index + 1) == Some(&"rule");
        if is_marked || is_cued && word.starts_with(char::is_uppercase) {
            let names =
                (1..=3).filter_map(|length| Some(words.get(index..index + length)?.join(" ")));
            rules.extend(names.rev().find(|it| spelling_of_name(it).is_some()));
        }
    }
    rules
}

fn is_spelt_out(word: &str) -> bool {
    word.contains('/') && word.contains(|it: char| it.is_ascii_digit())
}

/// Whether a word is like `23/36`, and not like a fraction or a date.
fn is_rising_digits(word: &str) -> bool {
    let is_rising = |part: &str| part.as_bytes().is_sorted_by(|first, second| first < second);
    word.len() > 3
        && word.contains('/')
        && word.bytes().all(|it| it.is_ascii_digit() || it == b'/')
        && word.split('/').take(2).all(is_rising)
}

pub fn looks_like_rule(text: &str) -> bool {
    let is_spelt = text.split_whitespace().next().is_some_and(is_spelt_out);
    // A bare number is more often a year or a coordinate than a 3D rule.
    is_spelt || text.len() > 1 && text.parse::<u32>().is_err() && text.parse::<AnyRule>().is_ok()
}

/// The rule at the start of a text, without the keys or remarks that follow. Words that could be
/// part of the rule are kept, so that a doubtful rule is refused and not misread.
pub fn rule_in(text: &str) -> &str {
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || "=:,;\"“".contains(it));
    if after_prefix(text, "Lenia").is_some_and(|it| it.trim_start().starts_with('(')) {
        return text.find(')').map_or(text, |end| &text[..=end]);
    }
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
        Some((rule, _)) if rule.len() > 1 && !ends_in_loose_number(rule) => trimmed(rule),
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
