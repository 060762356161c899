//! Chooses the generation to draw while cells are too small for dots.
//!
//! Nearly all of a tile repeats every 46 generations, so at hundreds of generations a frame it would
//! strobe. Instead, the generation on show leaps whole beats to keep up, and moves through the beat at
//! a calm speed of its own. Streams then glide or stand still, while windows light up on time. Each
//! picture is a true generation, less than a beat old.

use crate::world::depths::LevelState;
use crate::world::depths::atlas::KEYFRAMES;
use crate::world::depths::metapixel::BEAT;

/// The fastest that streams may seem to run, in generations a second and a frame.
const CALM_SPEED: f64 = 110.0;
const CALM_STEP: f64 = 8.0;
/// The octave from which streams glide. Below the other one, only keyframes can be afforded.
const GLIDING: f64 = -0.6;
const KEYFRAMES_ONLY: f64 = -1.0;
/// The octave from which the picture must be up to date, since dots will soon take over.
const EXACT: f64 = 1.4;

/// A generation of the tiles.
#[derive(Clone, Copy)]
pub enum Exposure {
    Keyframe(u32),
    Generation(u32),
}

impl Exposure {
    /// The keyframe whose stirred cells hold the trails.
    pub fn keyframe(self) -> u32 {
        match self {
            Self::Keyframe(keyframe) => keyframe,
            Self::Generation(generation) => generation.div_ceil(BEAT),
        }
        .min(KEYFRAMES - 1)
    }
}

#[derive(Default)]
pub struct Strobe {
    /// The period and the generation on show.
    shown: Option<(u64, f64)>,
    octave: f64,
}

impl Strobe {
    /// `octave` is that of the dive's scale, and `speed` is in generations a second.
    pub fn follow(&mut self, state: &LevelState, octave: f64, speed: f64, seconds: f64) {
        let beat = f64::from(BEAT);
        let now = f64::from(state.generation);
        let mut shown = match self.shown {
            _ if octave < KEYFRAMES_ONLY => 0.0,
            Some((period, shown)) if period == state.tiling.period => shown,
            _ if octave < GLIDING => 0.0,
            _ => now,
        };
        let step = (CALM_SPEED * seconds).min(CALM_STEP);
        shown = match octave {
            // Streams come to rest on the next keyframe, or while time stands still on the last.
            ..GLIDING if speed == 0.0 => (shown - step).max((shown / beat).floor() * beat),
            ..GLIDING => (shown + step).min((shown / beat).ceil() * beat),
            ..EXACT => shown + step * (0.3 + 2.0 * (octave - GLIDING)).min(1.0),
            _ => shown + step + speed * seconds,
        }
        .min(now);
        shown += ((now - shown) / beat).floor() * beat;
        self.shown = Some((state.tiling.period, shown));
        self.octave = octave;
    }

    pub fn exposure(&self) -> Exposure {
        let generation = self.shown.map_or(0, |(_, shown)| shown as u32);
        match self.octave {
            ..GLIDING if generation.is_multiple_of(BEAT) => Exposure::Keyframe(generation / BEAT),
            // A spaceship has a quarter fewer cells in an odd generation, and would flicker.
            ..EXACT => Exposure::Generation(generation & !1),
            _ => Exposure::Generation(generation),
        }
    }
}
