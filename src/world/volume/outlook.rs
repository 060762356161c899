//! Predicts what a volume will do if left alone, by running a copy ahead.

use crate::automata::volume::Volume;

/// The generations to run. Any period up to half of this has a multiple in the second half.
const GENERATIONS: usize = 16;
/// The share of live cells above which a volume is opaque.
const CROWDED: f64 = 0.05;

pub struct Outlook {
    /// The share of cells that do not return to their current state.
    pub new: f64,
    /// Whether the volume will be crowded out to its edges (a "wall").
    pub becomes_wall: bool,
}

impl Outlook {
    pub fn of(volume: &Volume) -> Self {
        let mut later = volume.clone();
        // For each word of 64 cells, the fewest cells that have differed from the current ones.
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
        Self { new: new / volume.extent().cells() as f64, becomes_wall: is_full(&later) }
    }
}

fn empty_rows(volume: &Volume) -> f64 {
    volume.words().iter().filter(|&&word| word == 0).count() as f64 / volume.words().len() as f64
}

pub fn is_nearly_full(volume: &Volume) -> bool {
    empty_rows(volume) < 0.45
}

/// Whether the volume is crowded out to its edges. A dense ball is not: it leaves rows empty.
pub fn is_full(volume: &Volume) -> bool {
    volume.population() as f64 > CROWDED * volume.extent().cells() as f64
        && empty_rows(volume) < 0.2
}
