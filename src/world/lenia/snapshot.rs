//! The saved state of a Lenia world, from which it resumes exactly as it would have continued.

use serde::{Deserialize, Serialize};

use super::water::board_size;
use crate::automata::lenia::{FULL, LeniaBoard, Values};
use crate::base::geometry::{Size, Topology};
use crate::base::limits;
use crate::base::simd::vectorized;
use crate::formats::lenia::LeniaPattern;
use crate::formats::pattern::Placement;
use crate::world::interface::Provenance;

/// The length of a fade in or out, in steps.
pub const FADE_STEPS: u32 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeniaState {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub launches: u64,
    /// The steps since anything was added or removed, and the number of failed trials in a row.
    pub quiet_for: u32,
    pub failures: u32,
    pub turnover: Turnover,
}

/// The changes in the last step: the mass gained and lost, and the number of cells whose value
/// changed visibly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turnover {
    pub gained: u32,
    pub lost: u32,
    pub changed: u32,
}

/// A layer of cells that is fading in or out, and does not interact with the board. A faint
/// creature would die, so the layer is simulated at full strength and only drawn faintly.
#[derive(Clone, Debug, PartialEq)]
pub struct Fade {
    pub kind: FadeKind,
    pub age: u32,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FadeKind {
    Arriving,
    /// Fading in, but not stepped until it has arrived, since it may die at once.
    Held,
    Leaving,
}

/// A creature that may be added to the board, and the small hidden torus on which it is tested.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub age: u32,
    pub candidate: Values,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeniaSnapshot {
    /// The `living` cells with the `fades` over them.
    pub shown: LeniaBoard,
    pub living: Values,
    pub fades: Vec<Fade>,
    pub trial: Option<Trial>,
    pub state: LeniaState,
}

impl Fade {
    fn opacity(&self) -> f32 {
        let share = self.age.min(FADE_STEPS) as f32 / FADE_STEPS as f32;
        // Squared, since the eye is most sensitive to changes in faint light.
        if self.kind == FadeKind::Leaving { 1.0 - share } else { share }.powi(2)
    }
}

impl LeniaSnapshot {
    /// `board` holds the living cells. The `fades` must be of its size.
    pub fn new(
        board: LeniaBoard,
        fades: Vec<Fade>,
        trial: Option<Trial>,
        state: LeniaState,
    ) -> Self {
        let mut snapshot = Self { living: board.values.clone(), shown: board, fades, trial, state };
        snapshot.compose();
        snapshot
    }

    pub fn open(
        pattern: &LeniaPattern,
        topology: Option<Topology>,
        seed: u64,
    ) -> Result<Self, String> {
        let usual = board_size(&pattern.rule, Size::new(16, 9));
        let size = pattern.rule.grid.map_or(usual.covering(pattern.roomy_size()), |it| it.size);
        let size = Some(limits::shown_lenia_board(size)?);
        let board = pattern.place(Placement { topology, size })?;
        let state = LeniaState { provenance: Provenance::of_pattern(seed), ..Default::default() };
        Ok(Self::new(board, Vec::new(), None, state))
    }

    /// Rebuilds `shown` from the living cells and the fades, and returns how it has changed.
    pub(super) fn compose(&mut self) -> Turnover {
        // Sixteen separate sums let the compiler vectorise the loop.
        const LANES: usize = 16;
        const CHUNK: usize = 64 * LANES;
        let living = self.living.cells();
        let fades = &self.fades;
        let chunks = self.shown.values.cells_mut().chunks_mut(CHUNK);
        let (gained, lost, changed) = vectorized(
            #[inline(always)]
            move || {
                let mut gained = [0.0; LANES];
                let mut lost = [0.0; LANES];
                let mut changed = 0;
                for (from, shown) in (0..).step_by(CHUNK).zip(chunks) {
                    let mut changes = [0.0; CHUNK];
                    changes[..shown.len()].copy_from_slice(shown);
                    shown.copy_from_slice(&living[from..][..shown.len()]);
                    for fade in fades {
                        let opacity = fade.opacity();
                        for (shown, value) in shown.iter_mut().zip(&fade.values.cells()[from..]) {
                            *shown = (value * opacity).max(*shown);
                        }
                    }
                    for (change, shown) in changes.iter_mut().zip(&*shown) {
                        *change = shown - *change;
                        changed += u32::from(change.abs() > 0.5 / f32::from(FULL));
                    }
                    for changes in changes.as_chunks::<LANES>().0 {
                        for lane in 0..LANES {
                            gained[lane] += changes[lane].max(0.0);
                            lost[lane] -= changes[lane].min(0.0);
                        }
                    }
                }
                (gained, lost, changed)
            },
        );
        let [gained, lost] = [gained, lost].map(|it| it.iter().sum::<f32>().round() as u32);
        Turnover { gained, lost, changed }
    }
}
