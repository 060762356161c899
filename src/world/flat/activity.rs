//! Measures activity, to find where a board has gone quiet.
//!
//! Activity is the number of cells that differ from six generations earlier. Still lifes,
//! blinkers and pulsars have none, and a lone glider has at most [`LONE_GLIDER`].

use crate::automata::engine::{Bits, Universe};
use crate::base::geometry::{Point, Rect};

/// How many generations back activity looks.
pub const SPAN: usize = 6;
pub const LONE_GLIDER: u64 = 10;

/// The live cells of one area, now and in each of the last [`SPAN`] generations.
#[derive(Clone)]
pub struct History {
    area: Rect,
    /// The newest generation is first.
    generations: [Bits; SPAN + 1],
}

impl History {
    /// A history in which every earlier generation equals the current one.
    pub fn new(universe: &Universe, area: Rect) -> Self {
        let mut now = Bits::new(area.size());
        universe.copy_to(0, area.corner(), &mut now);
        Self { area, generations: std::array::from_fn(|_| now.clone()) }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The live cells, in coordinates relative to the area's corner.
    pub fn now(&self) -> &Bits {
        &self.generations[0]
    }

    /// Copies a history of the same area, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        for (ours, theirs) in self.generations.iter_mut().zip(&other.generations) {
            ours.copy_from(theirs);
        }
    }

    /// Adds a generation and forgets the oldest.
    pub fn record(&mut self, universe: &Universe) {
        self.generations.rotate_right(1);
        self.amend(universe);
    }

    /// Copies the newest generation again, after an edit.
    pub fn amend(&mut self, universe: &Universe) {
        universe.copy_to(0, self.area.corner(), &mut self.generations[0]);
    }

    fn local(&self, region: Rect) -> Rect {
        region.moved(Point::ORIGIN - self.area.corner())
    }

    pub fn activity(&self, region: Rect) -> u64 {
        self.generations[0].differences(&self.generations[SPAN], self.local(region))
    }

    /// The activity, reduced if nearly all of it has period 4, which is common debris in some
    /// rules.
    pub fn lasting_activity(&self, region: Rect) -> u64 {
        let apart = |first: usize, second: usize| {
            self.generations[first].differences(&self.generations[second], self.local(region))
        };
        let activity = apart(0, SPAN);
        // Count the cells that differ from both 4 and `SPAN` generations ago. Such a cell adds 2 to
        // this sum, and any other cell adds 0.
        let unlike_both = (activity + apart(0, 4) - apart(4, SPAN)) / 2;
        activity.min(4 * unlike_both)
    }

    /// The births and the deaths since the generation before.
    pub fn turnover(&self) -> (u64, u64) {
        let now = &self.generations[0];
        let before = &self.generations[1];
        let all = self.local(self.area);
        let only_first = |first: u64, second: u64| first & !second;
        (now.count_with(before, all, only_first), before.count_with(now, all, only_first))
    }

    /// The earlier generations as bytes for a saved board. Each is XORed with a later generation of
    /// the same parity, which gives mostly zeros and so compresses well. The bytes come a column at
    /// a time, since the whole may be megabytes.
    pub fn to_bytes(&self) -> impl Iterator<Item = Vec<u8>> {
        (1..=SPAN).flat_map(|age| {
            let picture = &self.generations[age];
            let later = &self.generations[age.saturating_sub(2)];
            (0..picture.columns()).map(|column| {
                let words = picture.column(column).iter().zip(later.column(column));
                words.flat_map(|(word, later)| (word ^ later).to_le_bytes()).collect()
            })
        })
    }

    pub fn byte_count(&self) -> usize {
        SPAN * self.generations[0].columns() * self.area.height() as usize * size_of::<u64>()
    }

    /// Restores the earlier generations from the [`Self::byte_count`] bytes of [`Self::to_bytes`].
    pub fn restore(&mut self, bytes: &[u8]) {
        let mut differences = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        for age in 1..=SPAN {
            let (newer, older) = self.generations.split_at_mut(age);
            let picture = &mut older[0];
            let later = &newer[age.saturating_sub(2)];
            for column in 0..picture.columns() {
                let words = picture.column_mut(column).iter_mut().zip(later.column(column));
                for ((word, later), it) in words.zip(&mut differences) {
                    *word = later ^ it;
                }
            }
        }
    }
}

/// An area divided into the regions whose activity is judged one by one.
#[derive(Clone, Copy)]
pub struct Regions {
    area: Rect,
    columns: usize,
    rows: usize,
}

impl Regions {
    /// A region is about 120x90 cells, which is the room that one lively reaction needs.
    pub fn of(area: Rect) -> Self {
        let parts = |length: i64, ideal: i64| ((length + ideal * 3 / 4) / ideal).max(1) as usize;
        Self { area, columns: parts(area.width(), 120), rows: parts(area.height(), 90) }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    pub fn get(self, index: usize) -> Rect {
        self.area.part(index, self.columns, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::formats::pattern::{Pattern, Placement};

    fn activity_after_a_while(rle: &str) -> u64 {
        let torus = Placement { topology: None, size: Some(Size::new(40, 40)) };
        let mut universe = Pattern::read(rle).unwrap().place(torus).unwrap();
        let mut history = History::new(&universe, universe.extent());
        for _ in 0..30 {
            universe.step();
            history.record(&universe);
        }
        history.activity(universe.extent())
    }

    #[test]
    fn blinkers_and_a_lone_glider_do_not_pass_for_life() {
        assert_eq!(activity_after_a_while("3o5b2o$8b2o!"), 0);
        assert!((1..=LONE_GLIDER).contains(&activity_after_a_while("bo$2bo$3o!")));
        assert!(activity_after_a_while("b2o$2o$bo!") > 2 * LONE_GLIDER);
    }
}
