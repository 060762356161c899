//! Moves each drawn cell's light (its brightness) and warmth (how recently it was born) towards its
//! goal, a byte that says what the cell should look like now.

use crate::base::simd::vectorized;

/// The masks of a goal byte: the lowest bit flags a birth, and the rest is the target light.
pub const WARMING: u8 = 1;
pub const LIT: u8 = !WARMING;

/// The warmth above which a dead cell fades out about as fast as it faded in. Cooler cells fade
/// more slowly, so that blinkers twinkle instead of flashing.
const HOT: u8 = 160;
pub const LINGER_SECONDS: f32 = 0.3;
/// The longest duration of a cell's fade-in, however slowly the generations pass.
const SLOWEST_SECONDS: f32 = 1.0;

/// The time that one frame covers.
#[derive(Clone, Copy)]
pub struct Easing {
    pub seconds: f32,
    /// The generations that pass in this frame. It is 0 while paused, when cells still finish
    /// fading.
    pub generations: f32,
    pub speed: f32,
}

#[derive(Default)]
pub struct Easer {
    /// For each rate in `ease`, the fraction of a step carried over from earlier frames.
    owed: [f32; 5],
}

impl Easer {
    pub fn ease(
        &mut self,
        Easing { seconds, generations, speed }: Easing,
        trail_length: f32,
        goals: &[u8],
        light: &mut [u8],
        warmth: &mut [u8],
    ) {
        let brisk = seconds * speed.max(1.0 / SLOWEST_SECONDS);
        let lingering = brisk.min(seconds / LINGER_SECONDS);
        let shares =
            [brisk, brisk * 0.85, lingering * 0.85, brisk * 2.5, generations / trail_length];
        let [rise, fall, linger, warming, cooling] = std::array::from_fn(|index| {
            let steps = self.owed[index] + shares[index] * 255.0;
            self.owed[index] = steps.fract();
            steps as u8
        });
        let dots = light.iter_mut().zip(warmth).zip(goals);
        vectorized(
            #[inline(always)]
            move || {
                for ((light, warmth), &goal) in dots {
                    let lowest = light.saturating_sub(if *warmth > HOT { fall } else { linger });
                    *light = (goal & LIT).max(lowest).min(light.saturating_add(rise));
                    *warmth = match goal & WARMING {
                        0 => warmth.saturating_sub(cooling),
                        _ => warmth.saturating_add(warming),
                    };
                }
            },
        );
    }
}
