//! All of a Lenia world that must be saved for it to go on exactly as it would have.

use serde::{Deserialize, Serialize};

use crate::automata::lenia::{FULL, LeniaBoard, Values};
use crate::base::simd::vectorized;

/// How many steps a creature takes to come into sight, and foam to leave it.
pub const FADE_STEPS: u32 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeniaState {
    /// The seed's 64 bits, as the signed number that TOML can hold.
    pub seed: i64,
    pub launches: u64,
    /// Whether this is a pattern that the user opened, and so is left alone while it lives.
    #[serde(rename = "exhibit")]
    pub is_pattern: bool,
    /// Whether tending is held off, because the user has drawn on it or cleared it.
    #[serde(rename = "left_alone")]
    pub is_drawn_on: bool,
    /// The steps since anything came or went, and the trials that have failed in a row.
    pub quiet_for: u32,
    pub failures: u32,
    pub turnover: Turnover,
}

/// What the last step changed: the mass gained and lost, and the cells that moved by half a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turnover {
    pub gained: u32,
    pub lost: u32,
    pub changed: u32,
}

/// Cells that are seen, but do not touch those of the board. A faint creature would die, so one
/// that fades lives at full strength on a board of its own.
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
    /// It arrives too, but is not stepped until then, since it may die at once.
    Held,
    Leaving,
}

/// A candidate for a launch, and the small torus that it runs on unseen.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub age: u32,
    pub candidate: Values,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeniaSnapshot {
    /// The `living` cells with the `fades` over them.
    pub(super) shown: LeniaBoard,
    pub living: Values,
    pub fades: Vec<Fade>,
    pub trial: Option<Trial>,
    pub state: LeniaState,
}

impl Fade {
    fn opacity(&self) -> f32 {
        let share = self.age.min(FADE_STEPS) as f32 / FADE_STEPS as f32;
        // Squared, since the eye is keenest where it is faint.
        if self.kind == FadeKind::Leaving { 1.0 - share } else { share }.powi(2)
    }
}

impl LeniaSnapshot {
    /// `board` has the living cells, and the `fades` are of its size.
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

    /// For a pattern that the user opened.
    pub fn of_pattern(board: LeniaBoard, seed: u64) -> Self {
        let state = LeniaState { seed: seed.cast_signed(), is_pattern: true, ..Default::default() };
        Self::new(board, Vec::new(), None, state)
    }

    pub fn shown(&self) -> &LeniaBoard {
        &self.shown
    }

    /// Brings what is shown up to date, and returns how it has changed.
    pub(super) fn compose(&mut self) -> Turnover {
        const LANES: usize = 64;
        let (mut gained, mut lost, mut changed) = ([0.0; LANES], [0.0; LANES], [0u32; LANES]);
        let chunks = self.shown.values.cells_mut().chunks_mut(LANES);
        vectorized(
            #[inline(always)]
            || {
                for (index, shown) in chunks.enumerate() {
                    let (mut next, from) = ([0.0; LANES], index * LANES);
                    let raise = |next: &mut [f32; LANES], values: &Values, opacity: f32| {
                        for (next, value) in next.iter_mut().zip(&values.cells()[from..]) {
                            *next = (value * opacity).max(*next);
                        }
                    };
                    raise(&mut next, &self.living, 1.0);
                    for fade in &self.fades {
                        raise(&mut next, &fade.values, fade.opacity());
                    }
                    for (lane, (shown, next)) in shown.iter_mut().zip(next).enumerate() {
                        let change = next - std::mem::replace(shown, next);
                        gained[lane] += change.max(0.0);
                        lost[lane] -= change.min(0.0);
                        changed[lane] += u32::from(change.abs() > 0.5 / f32::from(FULL));
                    }
                }
            },
        );
        let [gained, lost] = [gained, lost].map(|it| it.iter().sum::<f32>().round() as u32);
        Turnover { gained, lost, changed: changed.iter().sum() }
    }
}
