//! Finds the regions whose only activity comes from oscillators, whatever their periods.
//!
//! The cells are copied every [`WINDOW`] generations, and compared with that copy throughout the
//! second half of the window. Any period up to `WINDOW / 2` has a multiple in that half, so an
//! oscillator matches the copy at least once.

use super::activity::{History, Regions};
use crate::automata::engine::Bits;
use crate::base::geometry::{Point, Rect};

const WINDOW: u64 = 120;
/// Each region is divided into tiles, since different tiles may repeat with different periods.
const COLUMNS: usize = 2;
const ROWS: usize = 4;
const TILES: usize = COLUMNS * ROWS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct RepeatWindow {
    /// For each tile, the fewest cells that have differed from the copy. All 0 unless `was_active`.
    least: [u16; TILES],
    /// Whether the region counted as lively when this window began.
    was_active: bool,
    /// Whether the region counted as lively in the previous window, but only repeated itself.
    is_repeating: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repeats {
    remembered: Bits,
    regions: Vec<RepeatWindow>,
}

impl Repeats {
    /// Like `clone_from`, without allocating if the sizes agree.
    pub fn copy_from(&mut self, other: &Self) {
        if self.remembered.size() == other.remembered.size() {
            self.remembered.copy_from(&other.remembered);
        } else {
            self.remembered = other.remembered.clone();
        }
        self.regions.clone_from(&other.regions);
    }

    /// Forgets everything if it was recorded for an area of another size.
    pub fn forget_unless_of(&mut self, area: Rect) {
        if self.remembered.size() != area.size() {
            *self = Self::default();
        }
    }

    fn fit(&mut self, area: Rect) {
        if self.remembered.size() != area.size() {
            self.remembered = Bits::new(area.size());
            self.regions = vec![RepeatWindow::default(); Regions::of(area).count()];
        }
    }

    /// Records a generation. `threshold` gives the activity above which an area is lively.
    pub fn record(&mut self, history: &History, generation: u64, threshold: impl Fn(Rect) -> u64) {
        self.fit(history.area());
        let regions = Regions::of(history.area());
        let age = generation % WINDOW;
        if (1..WINDOW / 2).contains(&age) {
            return;
        }
        let shift = Point::ORIGIN - history.area().corner();
        for (index, window) in self.regions.iter_mut().enumerate() {
            let region = regions.get(index);
            for (tile, least) in window.least.iter_mut().enumerate().filter(|it| *it.1 > 0) {
                let tile = region.moved(shift).part(tile, COLUMNS, ROWS);
                *least =
                    u64::from(*least).min(history.now().differences(&self.remembered, tile)) as u16;
            }
            if age == 0 {
                let new: u64 = window.least.iter().copied().map(u64::from).sum();
                let was_active = history.lasting_activity(region) > threshold(region);
                *window = RepeatWindow {
                    least: [if was_active { u16::MAX } else { 0 }; TILES],
                    was_active,
                    is_repeating: window.was_active && new <= threshold(region) / 4,
                };
            }
        }
        if age == 0 {
            self.remembered.copy_from(history.now());
        }
    }

    pub fn is_repeating(&self, region: usize) -> bool {
        self.regions.get(region).is_some_and(|it| it.is_repeating)
    }

    /// Serialises each region's counts and two flags, followed by the remembered cells.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for window in &self.regions {
            bytes.extend(window.least.iter().flat_map(|it| it.to_le_bytes()));
            bytes.extend([window.was_active, window.is_repeating].map(u8::from));
        }
        for column in 0..self.remembered.columns() {
            bytes.extend(self.remembered.column(column).iter().flat_map(|it| it.to_le_bytes()));
        }
        bytes
    }

    /// How many bytes [`Self::to_bytes`] gives for an area.
    pub fn byte_count(area: Rect) -> usize {
        let words = (area.width() as usize).div_ceil(64) * area.height() as usize;
        Regions::of(area).count() * (2 * TILES + 2) + words * size_of::<u64>()
    }

    /// Parses the [`Self::byte_count`] bytes that [`Self::to_bytes`] wrote.
    pub fn from_bytes(area: Rect, bytes: &[u8]) -> Self {
        let mut repeats = Self::default();
        repeats.fit(area);
        let (windows, cells) = bytes.split_at(repeats.regions.len() * (2 * TILES + 2));
        for (window, bytes) in repeats.regions.iter_mut().zip(windows.chunks(2 * TILES + 2)) {
            let pairs = bytes.as_chunks::<2>().0;
            window.least = std::array::from_fn(|tile| u16::from_le_bytes(pairs[tile]));
            [window.was_active, window.is_repeating] = pairs[TILES].map(|it| it != 0);
        }
        let mut words = cells.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        for column in 0..repeats.remembered.columns() {
            let ours = repeats.remembered.column_mut(column).iter_mut();
            for (ours, word) in ours.zip(&mut words) {
                *ours = word;
            }
        }
        repeats
    }
}
