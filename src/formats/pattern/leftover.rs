//! Accounts for all of a text that is not the pattern's cells: prose, comments, and whatever else
//! lies round them. A rule that is stated there is used, and anything else of weight is reported.

use super::Format;
use super::find::{Found, Syntax, is_of_a_pattern};
use super::line::{Line, lines_in};
use super::matrix::{self, table};
use super::picture;
use super::rule_line::{Claim, Statement, claim, mentioned_rules};
use crate::automata::AnyRule;
use crate::automata::rule::{name_key, without_history};
use crate::base::text::{Mistake, line_at};
use crate::formats::doubt::{Doubt, Doubts};

/// The result of [`account`]. Its line numbers are those of the whole text.
pub struct Account {
    pub rule: Option<Statement>,
    pub doubts: Doubts,
}

/// `own` is the rule in the format's own field, with its line in the body. With `is_overruled` the
/// user has chosen a rule, and so none of the text's is in doubt.
pub fn account(
    found: &Found,
    own: Option<Statement>,
    is_overruled: bool,
) -> Result<Account, Mistake> {
    check_stray_rows(found)?;
    let text = found.text;
    let mut doubts = Doubts::default();
    let is_other = |line: &Line| is_of_a_pattern(text, *line);
    let next = found.later_row.or_else(|| below(found).find(is_other));
    if let Some(line) = above(found).find(is_other).or(next) {
        doubts.add(line_at(text, line.start), Doubt::SecondPattern);
    }
    // Below the pattern, the words may be about the next one.
    let has_next = next.is_some();
    let remarks = above(found).chain(comments(found));
    let remarks = remarks.chain(below(found).take(if has_next { 0 } else { usize::MAX }));

    let own = own.map(|it| Statement { line: found.line_in_text(it.line), ..it });
    let rule = own.or_else(|| nearest_statement(found, remarks.clone()));
    let doubt = match &rule {
        _ if is_overruled => None,
        Some(stated) => doubt_of_stated_rule(text, stated, remarks),
        None => doubt_of_default_rule(found, remarks),
    };
    if let Some((line, doubt)) = doubt {
        doubts.add(line, doubt);
    }
    Ok(Account { rule, doubts })
}

fn above<'a>(found: &Found<'a>) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
    // Where a paste has lost its line ends, a `#r` line follows other comments.
    lines_in(found.text, 0..found.body.start)
        .map(|line| Line { text: &line.text[line.text.rfind("#r ").unwrap_or(0)..], ..line })
}

fn below<'a>(found: &Found<'a>) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
    lines_in(found.text, found.body.end..found.text.len())
}

fn comments<'a>(found: &Found<'a>) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
    let is_all_words = found.syntax == Syntax::Flat(Format::Apgcode);
    lines_in(found.text, found.body.clone()).filter(move |line| is_all_words || line.is_comment())
}

/// Refuses a row of cells that words or a typo have made look like prose or a comment.
fn check_stray_rows(found: &Found) -> Result<(), Mistake> {
    let Found { text, opening, .. } = *found;
    let previous = lines_in(text, 0..opening.start).next_back();
    let neighbours = previous.into_iter().chain(below(found).next());
    let stray = match found.syntax {
        Syntax::Flat(Format::Plaintext) => neighbours
            .filter(|line| !line.is_comment() && picture::has_row(line.text, opening.text))
            .map(|line| (line, "this line has cells and words; part them".to_owned()))
            .next(),
        Syntax::Flat(Format::Matrix(style)) if style.is_list() => None,
        Syntax::Flat(Format::Matrix(_) | Format::Coordinates) => {
            let shape = table::RowShape::of(opening.text);
            let mut lines = neighbours.chain(comments(found));
            lines.find_map(|line| Some((line, matrix::not_a_cell(shape.stray_text(line.text)?))))
        }
        _ => None,
    };
    stray.map_or(Ok(()), |(line, message)| Err(Mistake::at(text, line.start, message)))
}

/// The last line that states a rule above or among the cells, or else the first below them.
fn nearest_statement<'a>(
    found: &Found,
    remarks: impl Iterator<Item = Line<'a>> + Clone,
) -> Option<Statement> {
    let mut stating = remarks.filter_map(|line| match claim(line.text)? {
        Claim::Rule(rule) => Some((line.start, rule)),
        Claim::Unknown(_) => None,
    });
    let before_end = stating.clone().take_while(|it| it.0 < found.body.end).last();
    let (start, rule) = before_end.or_else(|| stating.next())?;
    Some(Statement { line: line_at(found.text, start), rule: rule.to_owned() })
}

/// Whether a text certainly spells another rule than `used`. Grids are ignored.
fn differs(named: &str, used: &AnyRule) -> bool {
    named.parse::<AnyRule>().is_ok_and(|it| it.on_grid(None) != used.on_grid(None))
}

/// Finds an ambiguous name, a remark on the same line that names another rule, or a line that
/// states another.
fn doubt_of_stated_rule<'a>(
    text: &str,
    stated: &Statement,
    mut remarks: impl Iterator<Item = Line<'a>>,
) -> Option<(usize, Doubt)> {
    let name = stated.rule.split(':').next().unwrap_or_default();
    if name_key(without_history(name).unwrap_or(name)) == "hexlife" {
        return Some((stated.line, Doubt::HexLife));
    }
    if name_key(&stated.rule) == "lenia" {
        return Some((stated.line, Doubt::BareLenia));
    }
    let used: AnyRule = stated.rule.parse().ok()?;
    let other = |named: &str| Doubt::OtherRule { named: named.into(), used: stated.rule.clone() };
    let rest_of_line = text.lines().nth(stated.line - 1)?.split_once(&stated.rule).map(|it| it.1);
    let mut mentions = rest_of_line.into_iter().flat_map(mentioned_rules);
    if let Some(named) = mentions.find(|it| differs(it, &used)) {
        return Some((stated.line, other(&named)));
    }
    remarks.find_map(|line| match claim(line.text)? {
        Claim::Rule(named) if differs(named, &used) => {
            Some((line_at(text, line.start), other(named)))
        }
        Claim::Rule(_) | Claim::Unknown(_) => None,
    })
}

/// Finds words that name a rule, in a text that states none that can be used.
fn doubt_of_default_rule<'a>(
    found: &Found,
    mut remarks: impl Iterator<Item = Line<'a>>,
) -> Option<(usize, Doubt)> {
    let used = if matches!(found.syntax, Syntax::Flat(_)) { "Life" } else { "5766" };
    let life = AnyRule::default();
    remarks.find_map(|line| {
        let named = match claim(line.text) {
            Some(Claim::Unknown(named)) => named.to_owned(),
            _ => mentioned_rules(line.text).into_iter().find(|it| differs(it, &life))?,
        };
        Some((line_at(found.text, line.start), Doubt::OtherRule { named, used: used.into() }))
    })
}
