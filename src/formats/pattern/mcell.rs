//! MCell (`.mcl`): keywords, and RLE on lines that start with `#L`.

use super::header::Marks;
use super::rle::Decoder;
use super::rule_line::rule_in;
use super::{Collector, Header, read_lines};
use crate::automata::rule::Grid;
use crate::base::geometry::{Edges, Size};
use crate::base::limits;
use crate::base::text::{Mistake, folded, quoted};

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
            "#GAME" if !header.overruled && !["life", "generations"].contains(&&*folded(value)) => {
                let game = quoted(value.trim());
                return Err(format!("MCell's {game} family of rules is not supported"));
            }
            "#RULE" => header.set_rule(rule_in(value))?,
            "#BOARD" => size = Some(value.parse::<Size>().and_then(limits::board)?),
            "#WRAP" => edges = Some(if value.trim() == "1" { Edges::Wrap } else { Edges::Dead }),
            "#L" => {
                if header.states() == 2 && header.marks == Marks::None {
                    header.marks = Marks::Ages;
                }
                decoder.feed(value, header, cells)?;
                last = number;
            }
            _ => header.take_rule_line(line)?,
        }
        Ok(())
    })?;
    if let (Some(size), Some(edges), None) = (size, edges, header.rule.grid()) {
        header.rule = header.rule.on_grid(Some(Grid { edges, size }));
    }
    decoder.finish().map_err(|message| Mistake::new(last, message))
}
