//! Warnings about a pattern that could be read, but perhaps not as its author meant.

use std::mem::discriminant;

use crate::base::text::quoted;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("this pattern may be cut short: it has no ! at its end")]
    CutShort,
    #[error(
        "this pattern has no ! and is larger than its header says, so words after it may have been read as cells"
    )]
    Overlong,
    #[error(
        "this pattern's boundary cells (state 6) are ignored; in Golly they kill their neighbours"
    )]
    BoundaryCells,
    #[error("this names another rule, {}, but the pattern runs under {}", quoted(.named), quoted(.used))]
    OtherRule { named: String, used: String },
    #[error("HexLife runs as B2/S34H here, but LifeViewer gives that name to other rules")]
    HexLife,
    #[error("Lenia with no parameters runs under the rule of Orbium")]
    BareLenia,
    #[error("there is a second pattern here, which is left out")]
    SecondPattern,
    #[error("these titles are not x and y, so the columns are read as x and then y")]
    UnknownTitles,
    #[error("this table's empty column is left out; if its cells are dead, write 0 in them")]
    EmptyColumn,
    #[error("the rows above and below this blank line are read as one table")]
    SplitTable,
    #[error("the line of * beside this picture is read as live cells")]
    LineOfStars,
}

/// The first doubt of each kind in a file, with its line number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doubts(Vec<(usize, Doubt)>);

impl Doubts {
    pub fn add(&mut self, line: usize, doubt: Doubt) {
        if self.0.iter().all(|(_, known)| discriminant(known) != discriminant(&doubt)) {
            self.0.push((line, doubt));
        }
    }

    pub fn append(&mut self, mut others: Self) {
        self.0.append(&mut others.0);
    }

    pub fn renumber(&mut self, new_number: impl Fn(usize) -> usize) {
        for (line, _) in &mut self.0 {
            *line = new_number(*line);
        }
    }

    /// All the doubts as one message, or `None` if there are none.
    pub fn warning(&self) -> Option<String> {
        let each: Vec<String> =
            self.0.iter().map(|(line, doubt)| format!("line {line}: {doubt}")).collect();
        (!each.is_empty()).then(|| each.join("; "))
    }
}
