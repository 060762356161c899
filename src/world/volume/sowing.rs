//! Fills an empty volume with its starting cells.

use rand::RngExt;

use super::outlook::Outlook;
use super::trials::TrialVolume;
use crate::automata::volume::Volume;
use crate::base::extent::{Place, difference, sum};
use crate::formats::pattern_file::PatternFile;
use crate::world::policy::Start;
use crate::world::random::Rng;

/// The number of small groups of cells that a `Sparks` start scatters.
const SPARKS: usize = 4;

pub fn sow(volume: &mut Volume, start: &Start, density: Option<f64>, rng: &mut Rng) {
    let middle = volume.extent().middle();
    match start {
        Start::Empty => {}
        Start::Pattern(file) if let PatternFile::Volume(pattern, _) = &**file => {
            let (low, high) = pattern.bounds().unwrap_or_default();
            let shift = difference(middle, sum(low, high).map(|it| (it + 1) / 2));
            for cell in pattern.cells() {
                volume.set(sum(cell, shift), true);
            }
        }
        Start::Soup => soup(volume, density, false, rng),
        Start::Seed => spark(volume, middle, false, rng),
        Start::Sparks => {
            for _ in 0..SPARKS {
                let site = inner_place(volume, 5, rng);
                spark(volume, site, false, rng);
            }
        }
        Start::Auto | Start::Kaleidoscope | Start::Pattern(_) => {
            let empty = volume.clone();
            let is_mirrored = *start == Start::Kaleidoscope;
            soup(volume, density, is_mirrored, rng);
            if density.is_none() && Outlook::of(volume).becomes_wall {
                *volume = empty;
                spark(volume, middle, is_mirrored, rng);
            }
        }
    }
}

/// A random place that is at least `1 / parts` of a side away from each face.
pub fn inner_place(volume: &Volume, parts: u32, rng: &mut Rng) -> Place {
    volume.extent().0.map(|side| rng.random_range(side / parts..side - side / parts) as i32)
}

/// Brings a cell to life, and its seven mirror images if it `is_mirrored`.
pub fn plant(volume: &mut Volume, cell: Place, is_mirrored: bool) {
    let sides = volume.extent().0;
    for flips in 0..if is_mirrored { 8 } else { 1 } {
        let along = |axis: usize| match flips >> axis & 1 {
            1 => sides[axis] as i32 - 1 - cell[axis],
            _ => cell[axis],
        };
        volume.set([0, 1, 2].map(along), true);
    }
}

fn spark(volume: &mut Volume, site: Place, is_mirrored: bool, rng: &mut Rng) {
    let mut trials = TrialVolume::new(volume);
    for &cell in trials.best_launch(volume, site, rng).iter() {
        plant(volume, cell, is_mirrored);
    }
}

/// Fills a ball in the middle with random cells. The default density gives a cell, on average, one
/// more neighbour than a birth needs.
fn soup(volume: &mut Volume, density: Option<f64>, is_mirrored: bool, rng: &mut Rng) {
    let extent = volume.extent();
    let needed = f64::from(volume.rule.birth.trailing_zeros() + 1) / 26.0;
    for place in extent.places() {
        let from_middle = difference(place, extent.middle());
        let distance: f64 = (0..3)
            .map(|axis| (f64::from(from_middle[axis]) / f64::from(extent.0[axis])).powi(2))
            .sum();
        let is_image = is_mirrored && (0..3).any(|axis| 2 * place[axis] >= extent.0[axis] as i32);
        if distance < 0.16 && !is_image && rng.random_bool(density.unwrap_or(needed.min(0.7))) {
            plant(volume, place, is_mirrored);
        }
    }
}

/// Checks that a start pattern fits whole in a cube with this side.
pub fn check_start(pattern: &Volume, side: u32) -> Result<(), String> {
    let (low, high) = pattern.bounds().unwrap_or_default();
    if difference(high, low).iter().any(|&span| span >= side as i32) {
        return Err(format!("the pattern is larger than volume_size = {side}"));
    }
    Ok(())
}
