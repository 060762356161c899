//! A 3D matrix in JSON or Python notation: a list of layers, each a list of rows.

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::extent::{Extent, Place};
use crate::base::geometry::Edges;
use crate::base::limits;
use crate::base::text::{Mistake, quoted};
use crate::formats::pattern::matrix::float;

/// The words for a dead and for a live cell.
pub type Spelling = [&'static str; 2];

pub const DIGITS: Spelling = ["0", "1"];
const SPELLINGS: [Spelling; 3] = [DIGITS, ["false", "true"], ["False", "True"]];

/// Visits each live cell. Returns the matrix's extent and spelling.
fn scan(text: &str, mut visit: impl FnMut(Place)) -> Result<(Extent, Spelling), Mistake> {
    let mut offset = 0;
    let mut depth = 0;
    let mut spelling = DIGITS;
    let mut at: Place = [0; 3];
    let mut sides: [Option<i32>; 3] = [None; 3];
    while let Some(symbol) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let wrong = |message: String| Err(Mistake::at(text, offset, message));
        let end = rest.find(|it: char| !it.is_alphanumeric() && !".+".contains(it));
        let word = &rest[..end.unwrap_or(rest.len()).max(symbol.len_utf8())];
        match (symbol, depth) {
            _ if ",\"'".contains(symbol) || symbol.is_whitespace() => {}
            ('[', ..3) => depth += 1,
            (']', 1..) => {
                let axis = 3 - depth;
                let name = ["layers", "rows", "cells"][depth - 1];
                let first = *sides[axis].get_or_insert(at[axis]);
                let count = std::mem::take(&mut at[axis]);
                if count != first {
                    return wrong(format!(
                        "this list has {count} {name}, but the first has {first}"
                    ));
                }
                depth -= 1;
                if depth == 0 {
                    return Ok((Extent(sides.map(|side| side.unwrap_or(0) as u32)), spelling));
                }
                at[axis + 1] += 1;
            }
            _ => {
                let word = float(word).unwrap_or(word);
                let Some(&found) = SPELLINGS.iter().find(|it| it.contains(&word) && depth == 3)
                else {
                    return wrong(format!(
                        "{} does not belong here; a volume is layers of rows of 0 and 1",
                        quoted(word)
                    ));
                };
                if word == found[1] {
                    visit(at);
                }
                at[0] += 1;
                spelling = found;
            }
        }
        offset += word.len();
    }
    Err(Mistake::at(text, text.trim_end().len(), "a ] is missing"))
}

/// Reads a matrix as a volume of the same size, with dead edges.
pub fn read(text: &str, rule: Option<VolumeRule>) -> Result<(Volume, Spelling), Mistake> {
    let (extent, spelling) = scan(text, |_| {})?;
    let extent = limits::volume(extent).map_err(|message| Mistake::new(1, message))?;
    let mut volume = Volume::new(extent, Edges::Dead, rule.unwrap_or(VolumeRule::BAYS_5766));
    scan(text, |cell| volume.set(cell, true))?;
    Ok((volume, spelling))
}

pub fn write(volume: &Volume, spelling: Spelling) -> String {
    let mut text = "[[[".to_owned();
    for place in volume.extent().places() {
        text += match place {
            [0, 0, 0] => "",
            [0, 0, _] => "]],[[",
            [0, ..] => "],[",
            _ => ",",
        };
        text += spelling[usize::from(volume.get(place))];
    }
    text + "]]]\n"
}
