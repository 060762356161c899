//! What becomes of a volume that is left alone, found by running a copy ahead.

use crate::automata::volume::Volume;

/// The second half of this holds a multiple of every period up to its length.
const GENERATIONS: usize = 16;
/// The share of live cells from which nothing can be seen through a volume.
const CROWDED: f64 = 0.05;

pub struct Outlook {
    /// The share of cells that do not come back to how they are.
    pub new: f64,
    /// Whether it will be crowded out to its edges, and whether it nearly is already.
    pub becomes_wall: bool,
    pub is_wall: bool,
}

impl Outlook {
    pub fn of(volume: &Volume) -> Self {
        let mut later = volume.clone();
        // For each row, the fewest cells that have differed.
        let mut least = vec![u32::MAX; volume.words().len()];
        for generation in 1..=GENERATIONS {
            later.step();
            if generation > GENERATIONS / 2 {
                for (least, (now, then)) in
                    least.iter_mut().zip(later.words().iter().zip(volume.words()))
                {
                    *least = (now ^ then).count_ones().min(*least);
                }
            }
        }
        let new = least.into_iter().map(u64::from).sum::<u64>() as f64;
        let becomes_wall = is_full(&later);
        Self {
            new: new / volume.extent().cells() as f64,
            becomes_wall,
            is_wall: becomes_wall && is_nearly_full(volume),
        }
    }
}

fn empty_rows(volume: &Volume) -> f64 {
    volume.words().iter().filter(|&&word| word == 0).count() as f64 / volume.words().len() as f64
}

pub fn is_nearly_full(volume: &Volume) -> bool {
    empty_rows(volume) < 0.45
}

/// A globe is as dense as a wall, but leaves many rows empty.
pub fn is_full(volume: &Volume) -> bool {
    volume.population() as f64 > CROWDED * volume.extent().cells() as f64
        && empty_rows(volume) < 0.2
}
