//! MCell (`.mcl`): keywords, and RLE on lines that start with `#L`.

use super::header::Marks;
use super::rle::Decoder;
use super::rule_line::Statement;
use super::{Collector, Header, read_lines};
use crate::automata::rule::Grid;
use crate::base::geometry::{Edges, Size};
use crate::base::limits;
use crate::base::text::{Mistake, after_prefix, folded, quoted};

pub fn stated_rule(text: &str) -> Result<Option<Statement>, Mistake> {
    read_lines(text, |_, line| match after_prefix(line, "#GAME") {
        Some(game) if !["life", "generations"].contains(&folded(game).as_str()) => {
            Err(format!("MCell's {} family of rules is not supported", quoted(game.trim())))
        }
        _ => Ok(()),
    })?;
    Ok(Statement::after_keyword(text, "#RULE"))
}

pub fn read(text: &str, header: &mut Header, cells: &mut Collector) -> Result<(), Mistake> {
    let mut size = None;
    let mut edges = None;
    let mut decoder = Decoder::mcell();
    let mut last = 1;
    read_lines(text, |number, line| {
        let (keyword, value) = match line.split_once([' ', '\t']).unwrap_or((line, "")) {
            // A `#L` line may have been wrapped, or have lost the space after `#L`.
            _ if last + 1 == number && last > 1 && !line.starts_with('#') => ("#L", line),
            (word, _) if word.starts_with("#L") && word.contains(['$', '.']) => line.split_at(2),
            parts => parts,
        };
        match keyword.to_ascii_uppercase().as_str() {
            "#BOARD" => size = Some(value.parse::<Size>().and_then(limits::board)?),
            "#WRAP" => edges = Some(if value.trim() == "1" { Edges::Wrap } else { Edges::Dead }),
            "#L" => {
                if header.states() == 2 && header.marks == Marks::None {
                    header.marks = Marks::Ages;
                }
                decoder.feed(value, header, cells)?;
                last = number;
            }
            _ => {}
        }
        Ok(())
    })?;
    if let (Some(size), Some(edges), None) = (size, edges, header.rule.grid()) {
        header.rule = header.rule.on_grid(Some(Grid { edges, size }));
    }
    decoder.finish().map_err(|message| Mistake::new(last, message))
}
