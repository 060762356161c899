//! Derives the colours that a theme leaves out from those that it gives.

use super::colour::{Oklab, Ramp, contrast, mix_each};

const BLACK: Oklab = [0.0; 3];
const WHITE: Oklab = [1.0, 0.0, 0.0];

/// Whether dark cells stand out against this colour better than light ones.
pub fn is_light(colour: Oklab) -> bool {
    contrast(colour, BLACK) > contrast(colour, WHITE)
}

pub fn is_black([lightness, ..]: Oklab) -> bool {
    lightness < 0.01
}

pub fn middle(sky: &Ramp) -> Oklab {
    sky.stops()[sky.stop_count() / 2]
}

/// Makes each colour lighter or darker until its contrast with every stop of the sky is at least
/// `ratio`, if that is possible.
pub fn legible(colours: &Ramp, sky: &Ramp, ratio: f32) -> Ramp {
    let end = if is_light(middle(sky)) { BLACK } else { WHITE };
    let is_clear = |&colour: &Oklab| sky.stops().iter().all(|&it| contrast(colour, it) >= ratio);
    let moved = |&colour: &Oklab| {
        // Lightness moves faster than the colour axes, to keep the colour as long as possible.
        let step = |amount: f32| {
            let [_, a, b] = mix_each(colour, end, amount * amount);
            [mix_each(colour, end, amount)[0], a, b]
        };
        (0..=50).map(|it| step(it as f32 / 50.0)).find(is_clear).unwrap_or(end)
    };
    Ramp::of(colours.stops().iter().map(moved).collect())
}

/// A trail that fades from the coolest newborn colour, through the settled colour, into the sky.
pub fn trail(newborn: &Ramp, settled: &Ramp, sky: &Ramp) -> Ramp {
    let fire = newborn.stops()[newborn.stop_count() - 1];
    let sky = middle(sky);
    let cooled = mix_each(fire, settled.stops()[0], 0.35);
    let strength = if is_light(sky) { 0.35 } else { 0.48 };
    Ramp::of(vec![
        mix_each(sky, fire, strength),
        mix_each(sky, cooled, strength / 2.0),
        mix_each(sky, cooled, 0.1),
    ])
}
