//! File formats for 3D patterns.

pub mod matrix;
pub mod rle3;
#[cfg(test)]
mod tests;

use crate::automata::volume::{Volume, VolumeRule};
use crate::base::text::Mistake;
use crate::formats::doubt::{Doubt, Doubts};
use crate::formats::pattern::Statement;
use crate::formats::pattern::find::{Found, Syntax};
use crate::formats::pattern::leftover::{Account, account};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Rle3,
    Matrix(matrix::Spelling),
}

/// The file that a volume was read from.
#[derive(Debug, PartialEq)]
pub struct Origin {
    pub format: Format,
    pub doubts: Doubts,
}

/// Parses a volume that has been found. `rule` overrides the file's rule.
pub(super) fn read(found: &Found, rule: Option<VolumeRule>) -> Result<(Volume, Origin), Mistake> {
    let body = found.body();
    let is_rle3 = found.syntax == Syntax::Rle3;
    let own = if is_rle3 { rle3::stated_rule(body) } else { None };
    let Account { rule: stated, mut doubts } = account(found, own, rule.is_some())?;
    let parse =
        |it: Statement| rle3::parse_rule(&it.rule).map_err(|why| Mistake::new(it.line, why));
    let rule = rule.map(Ok).or_else(|| stated.map(parse)).transpose()?;
    let read = if is_rle3 {
        rle3::read(body, rule).map(|volume| (volume, Format::Rle3))
    } else {
        matrix::read(body, rule).map(|(volume, spelling)| (volume, Format::Matrix(spelling)))
    };
    let (volume, format) = read.map_err(|it| found.locate(it))?;
    if is_rle3 && rle3::is_cut_short(body) {
        doubts.add(found.line_in_text(body.trim_end().lines().count()), Doubt::CutShort);
    }
    Ok((volume, Origin { format, doubts }))
}
