//! Colours that follow from others.

use super::colour::{Oklab, Ramp, contrast, mix_each};

const BLACK: Oklab = [0.0; 3];
const WHITE: Oklab = [1.0, 0.0, 0.0];

/// Whether dark cells stand out from it better than light ones.
pub fn is_light(colour: Oklab) -> bool {
    contrast(colour, BLACK) > contrast(colour, WHITE)
}

pub fn middle(sky: &Ramp) -> Oklab {
    sky.stops()[sky.stop_count() / 2]
}

/// Each colour made lighter or darker until it has this contrast with all of the sky, if it can.
pub fn legible(colours: &Ramp, sky: &Ramp, ratio: f32) -> Ramp {
    let end = if is_light(middle(sky)) { BLACK } else { WHITE };
    let is_clear = |&colour: &Oklab| sky.stops().iter().all(|&it| contrast(colour, it) >= ratio);
    let moved = |&colour: &Oklab| {
        // The hue stays for as long as it can.
        let step = |amount: f32| {
            let [_, a, b] = mix_each(colour, end, amount * amount);
            [mix_each(colour, end, amount)[0], a, b]
        };
        (0..=50).map(|it| step(it as f32 / 50.0)).find(is_clear).unwrap_or(end)
    };
    Ramp::of(colours.stops().iter().map(moved).collect())
}

/// The coolest of a fire's colours, sinking through that of settled cells into the sky.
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
