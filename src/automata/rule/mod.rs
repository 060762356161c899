//! Parses, validates and prints a [`Rule`].

mod grid;
mod named;
mod notation;
mod table;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub use grid::Grid;
pub use named::{NAMED_RULES, NamedRule, name_key, name_of, named, spelling_of_name};
pub use table::Table;

use crate::automata::capabilities::Capabilities;
use crate::base::text::quoted;

pub(crate) const CAPABILITIES: Capabilities = Capabilities {
    name: "flat",
    pattern_clause: "this pattern is flat",
    is_3d: false,
    is_continuous: false,
    unsupported: &[],
    infinite_error: None,
};

/// A rule, which decides a cell's next state from its own state and its neighbours'.
///
/// Parse one from any usual spelling or from a name. The default is Conway's Life.
///
/// ```
/// use dusklife::Rule;
///
/// let highlife: Rule = "HighLife".parse()?;
/// assert_eq!(highlife, "23/36".parse()?);
/// assert_eq!(highlife.to_string(), "B36/S23");
/// assert!("WireWorld".parse::<Rule>().is_err());
/// # Ok::<(), dusklife::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    table: Table,
    states: u16,
    grid: Option<Grid>,
    spelling: Arc<str>,
}

/// Why a text is not a rule that dusklife runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule {}: {reason}", quoted(.text))]
pub struct RuleError {
    text: String,
    reason: String,
}

impl Rule {
    /// The number of states: two, or more for a Generations rule, whose cells take time to die.
    pub(crate) fn states(&self) -> u16 {
        self.states
    }

    /// The rule's name if it has one, and otherwise its notation, such as `B3/S23`.
    pub(crate) fn name(&self) -> String {
        name_of(self.to_string(), NAMED_RULES)
    }

    /// The rule as Golly spells it, without the grid suffix.
    pub(crate) fn spelling(&self) -> &str {
        &self.spelling
    }

    pub(crate) fn is_life(&self) -> bool {
        (self.table, self.states) == (Table::conway(), 2)
    }

    /// Whether the rule is spelt with the hexagonal neighbourhood.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match self.spelling.strip_prefix("MAP") {
            Some(table) => (22..86).contains(&table.len()),
            None => self.spelling.ends_with('H'),
        }
    }

    /// The board that a suffix such as `:T100,80` asks for.
    pub(crate) fn grid(&self) -> Option<Grid> {
        self.grid
    }

    pub(crate) fn on_grid(&self, grid: Option<Grid>) -> Self {
        Self { grid, ..self.clone() }
    }

    /// The tables to apply to even and to odd generations.
    ///
    /// Under a B0 rule (birth with no neighbours), all empty space comes alive at once. Like Golly,
    /// we store such a generation inverted, so that the background stays dead and does not flash.
    pub(crate) fn phases(&self) -> [Table; 2] {
        let table = self.table;
        match (table.lives(0), table.lives(Table::FULL)) {
            (false, _) => [table; 2],
            (true, true) => [table.with_inverted_input().with_inverted_output(); 2],
            (true, false) => [table.with_inverted_output(), table.with_inverted_input()],
        }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { table: Table::conway(), states: 2, grid: None, spelling: "B3/S23".into() }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.states, self.grid) == (other.table, other.states, other.grid)
    }
}

impl Eq for Rule {}

/// The rule without a final `History` or `Super`, or `None` if it has neither. In Golly those
/// suffixes only add markings to the cells.
pub fn without_history(body: &str) -> Option<&str> {
    let body = body.trim_end();
    ["History", "Super"].into_iter().find_map(|suffix| {
        let (rule, end) = body.split_at_checked(body.len().checked_sub(suffix.len())?)?;
        let rule = rule.trim_end_matches([' ', '-', '_']);
        (end.eq_ignore_ascii_case(suffix) && !rule.is_empty()).then_some(rule)
    })
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let refuse = |reason| RuleError { text: text.trim().to_owned(), reason };
        let (body, suffix) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let parse = |body| notation::parse(spelling_of_name(body).unwrap_or(body));
        let rule = match without_history(body).map(parse) {
            Some(Ok(rule)) if rule.states > 2 => Err("History and Super take two states".into()),
            Some(Ok(rule)) => Ok(rule),
            _ => parse(body),
        };
        let rule = rule.map_err(refuse)?;
        Ok(Self { grid: suffix.map_or(Ok(None), Grid::parse).map_err(refuse)?, ..rule })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.spelling)?;
        self.grid.map_or(Ok(()), |grid| write!(formatter, ":{grid}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Rule({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIFE_MAP: &str =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn every_usual_spelling_gives_gollys() {
        let cases: &[(&str, &[&str])] = &[
            ("B3/S23", &["b3s23", "S23/B3", "23/3", "Life", " B3 / S32 ", "B3_S23", "s23b3"]),
            ("B3/S23", &["Conway's Life", "LifeHistory", "B3/23", "23/3/2", "B3/S23:T0,0"]),
            ("B36/S23", &["B36/S23History", "HighLifeSuper", "b36s23 history", "High-Life."]),
            ("B2/S", &["B2", "/2", "seeds", "B2/"]),
            ("B3678/S34678", &["Day & Night", "day-and-night", "DayNight"]),
            ("345/2/4", &["B2/S345/4", "B2/S345/C4", "g4b2s345", "Star Wars", "B2S345C4"]),
            ("B3/S2-i34q", &["b3s2-i34q", "B3/S2-I34Q", "2-i34q/3"]),
            ("B2/S34H", &["b2s34h", "34/2H"]),
            ("B2/S013V", &["013/2v"]),
            ("34/2/5H", &["B2/S34H/5", "g5b2s34h"]),
            ("B3/S23:T30,20", &["life:t30,20", "23/3 : T30, 20"]),
            ("B3/S23:P9,9", &["B3/S23:P9"]),
        ];
        for (golly, spellings) in cases {
            for spelling in *spellings {
                assert_eq!(rule(spelling).to_string(), *golly, "{spelling}");
                assert_eq!(rule(spelling), rule(golly), "{spelling}");
            }
        }
        assert_eq!(rule(LIFE_MAP), Rule::default());
        assert_eq!(rule(&format!("{LIFE_MAP}==/3")), rule("23/3/3"));
    }

    #[test]
    fn every_name_is_a_rule() {
        for named in NAMED_RULES {
            assert_eq!(rule(named.name).to_string(), named.spelling);
        }
    }

    #[test]
    fn what_we_do_not_run_is_refused_with_its_name() {
        for (text, reason) in [
            ("WireWorld", "\"WireWorld\""),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("Conway++", "\"Conway++\""),
            ("-Life", "\"-Life\""),
            ("345/2/4History", "two states"),
            ("W30", "one-dimensional"),
            ("B3/S23:K40*,20", "Klein bottle"),
            ("B3/S23:S30", "sphere"),
            ("B3/S23:T30+7,20", "shift"),
            ("B3/S23:T0,68", "infinite in one direction"),
            ("B3/S23:T99999,99999", "at most"),
            ("B9/S23", "0 to 8"),
            ("B5/S1V", "0 to 4"),
            ("B1a/S", "1a"),
            ("B0/S/3", "B0"),
            ("23/3/257", "2 to 256"),
            ("MAPxyz", "86"),
            ("hihglife", "did you mean \"highlife\""),
            ("", "B3/S23"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }

    #[test]
    fn birth_on_zero_runs_as_gollys_replacement_rules() {
        let tables = |even: &str, odd: &str| [rule(even).table, rule(odd).table];
        assert_eq!(rule("B03/S23").phases(), tables("B1245678/S0145678", "B56/S58"));
        assert_eq!(rule("B0123478/S01234678").phases(), tables("Life", "Life"));
    }
}
