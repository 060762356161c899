//! A small picture of a board, which is stored with it.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Point, Rect};
use crate::world::Content;

/// The most dots across and down.
const SIDES: [i64; 2] = [64, 40];

/// Rows of digits, from 0 for a dot with no cells to 9 for the most crowded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Thumbnail(String);

impl Thumbnail {
    pub fn of(content: Content) -> Self {
        let mut bounds = Rect::default();
        content.each_run(&mut |run| bounds = bounds.union(run.area()));
        if bounds.is_empty() {
            return Self::default();
        }
        let cells = ((bounds.width() - 1) / SIDES[0]).max((bounds.height() - 1) / SIDES[1]) + 1;
        let [width, height] =
            [bounds.width(), bounds.height()].map(|it| ((it - 1) / cells + 1) as usize);
        let mut counts = vec![0u64; width * height];
        content.each_run(&mut |run| {
            let Point { x, y } = run.start - bounds.corner();
            for x in x..x + i64::from(run.length) {
                counts[(y / cells) as usize * width + (x / cells) as usize] += 1;
            }
        });
        let most = counts.iter().copied().max().unwrap_or(1);
        let digit = |count: &u64| char::from(b'0' + (9 * count).div_ceil(most) as u8);
        let rows: Vec<String> =
            counts.chunks(width).map(|row| row.iter().map(digit).collect()).collect();
        Self(rows.join("/"))
    }

    /// Each dot that has cells, with its density from 0 to 1.
    pub fn dots(&self) -> impl Iterator<Item = (Point, f32)> + Clone {
        (0..SIDES[1]).zip(self.0.split('/')).flat_map(|(y, row)| {
            (0..SIDES[0]).zip(row.chars()).filter_map(move |(x, digit)| {
                let level = digit.to_digit(10).filter(|&it| it > 0)?;
                Some((Point::new(x, y), level as f32 / 9.0))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::pattern::{Pattern, Placement};

    fn thumbnail(rle: &str) -> String {
        let universe = &Pattern::read(rle).unwrap().place(Placement::default()).unwrap();
        Thumbnail::of(Content::Flat { universe, focus: None }).0
    }

    #[test]
    fn a_small_pattern_is_a_dot_a_cell_and_a_large_one_is_shrunk() {
        assert_eq!(thumbnail("bo$2bo$3o!"), "090/009/999");
        assert_eq!(thumbnail("2o125bo!"), format!("9{}5", "0".repeat(62)));
    }
}
