//! How light and warmth move towards their goals from frame to frame.

use crate::base::simd::vectorized;

/// A goal's lowest bit says that something new was born; the rest is the light to reach.
pub const WARMING: u8 = 1;
pub const LIT: u8 = !WARMING;

/// Above this warmth a cell dies as briskly as it was born. Cooler ones linger, so that
/// blinkers twinkle and do not flash.
const HOT: u8 = 160;
pub const LINGER_SECONDS: f32 = 0.3;
/// The longest that a birth or a death takes, however slow the generations.
const SLOWEST_SECONDS: f32 = 1.0;

/// How much time one frame stands for.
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
    /// The fractions of a byte's step left over from earlier frames.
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
