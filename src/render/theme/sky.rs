//! The sky at one moment: a coarse grid of colours for a renderer to stretch over the screen, and
//! the colours from which a view in perspective paints its own.

use std::f32::consts::TAU;

use super::colour::{Ramp, Rgb, ease, luminance, mix, mix_each};
use super::{Theme, derive};
use crate::base::geometry::Size;

/// The sun's height at sunset, at dusk and at night, on a scale from -1 at midnight to 1 at noon.
const SUNSET: f32 = 0.1;
const DUSK: f32 = -0.15;
const NIGHT: f32 = -0.87;
/// The luminances of the afterglow's core, heart and rim over a dark plain.
const AFTERGLOW: [f32; 3] = [0.72, 0.3, 0.085];
const SUNLIGHT: Rgb = [1.0, 0.82, 0.5];
/// The colours that a light sky leans towards at sunset and at night, and how far.
const LIGHT_TINTS: [(Rgb, f32); 2] = [([1.0, 0.91, 0.74], 0.6), ([0.76, 0.86, 0.97], 0.85)];

/// The inputs to the sky other than its theme.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// The local time, if the sky follows it.
    pub hour: Option<f32>,
    /// The progress of a scene's evening, from 0 at sunset to 1 at night. An hour overrides it.
    pub evening: Option<f32>,
    /// The minutes that the view has drifted. They move the sunset's glow, to prevent burn-in.
    pub minutes: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sky {
    /// The colours, row by row. The outermost ones lie on the screen's edges.
    pub colours: [Rgb; Self::COLUMNS * Self::ROWS],
    /// The colours from the zenith to the horizon, without the afterglow.
    pub gradient: [Rgb; Self::ROWS],
    /// The core, the heart and the rim of the afterglow at its brightest.
    pub afterglow: [Rgb; 3],
    /// How strongly the setting sun, the afterglow and the stars show, each from 0 to 1.
    pub sunset: f32,
    pub twilight: f32,
    pub stars: f32,
}

impl Sky {
    pub const COLUMNS: usize = 17;
    pub const ROWS: usize = 41;

    /// The theme's sky at the given moment, or at dusk if that has neither an hour nor an evening.
    pub fn new(theme: &Theme, Moment { hour, evening, minutes }: Moment) -> Self {
        let sun = match (hour, evening) {
            (Some(hour), _) => -(hour / 24.0 * TAU).cos(),
            (None, Some(evening)) => mix(SUNSET, NIGHT, ease(evening)),
            (None, None) => DUSK,
        };
        let day = ease(sun * 1.6);
        let night = ease(-sun * 1.5 - 0.3);
        let is_light = derive::is_light(derive::middle(&theme.sky));
        let is_black = theme.sky.stops().iter().all(|&it| derive::is_black(it));
        let sunset =
            if is_black { 0.0 } else { ease((sun - DUSK) / (SUNSET - DUSK)) * (1.0 - day) };
        let twilight = (1.0 - day) * (1.0 - night);
        let gradient = std::array::from_fn(|row| {
            let y = row as f32 / (Self::ROWS - 1) as f32;
            let noon = match &theme.day_sky {
                Some(day_sky) => day_sky.at(y),
                None => theme.sky.at(mix(0.5, 1.0, y)),
            };
            let [early, late] = sunset_and_night(&theme.sky, y, is_light);
            let dusk = mix_each(theme.sky.at(y), early, sunset);
            mix_each(mix_each(dusk, noon, day), late, night)
        });
        let afterglow = brightest_afterglow(theme, is_light);
        let sunset_at = 0.5 + 0.45 * (0.46 + (minutes % 60) as f32 / 60.0 * TAU).sin();
        // A sky that is brightest at the top, such as water, gets no sunset at its foot.
        let blaze = if is_light || darkest_end(&theme.sky) == 0.0 { sunset } else { 0.0 };
        let colours = std::array::from_fn(|index| {
            let plain: Rgb = gradient[index / Self::COLUMNS];
            let x = (index % Self::COLUMNS) as f32 / (Self::COLUMNS - 1) as f32;
            let height = 1.0 - (index / Self::COLUMNS) as f32 / (Self::ROWS - 1) as f32;
            let falloff = |width: f32, depth: f32| {
                (-((x - sunset_at) / width).powi(2) - height / depth).exp()
            };
            let strength = falloff(0.42, 0.085) * twilight;
            let own = theme.afterglow.as_ref().map_or(plain, |ramp| ramp.at(1.0 - strength));
            let colour = mix_each(plain, afterglow[2], 0.75 * blaze * falloff(0.9, 0.3));
            let colour = mix_each(colour, own, strength);
            mix_each(colour, afterglow[1], 0.62 * blaze * falloff(0.45, 0.1))
        });
        Self {
            colours,
            gradient,
            afterglow,
            sunset,
            twilight: if is_black { 0.0 } else { twilight },
            stars: if is_light { 0.0 } else { night },
        }
    }

    pub fn blend(&mut self, from: &Self, to: &Self, amount: f32) {
        let blend = |own: &mut [Rgb], from: &[Rgb], to: &[Rgb]| {
            for (colour, (&from, &to)) in own.iter_mut().zip(from.iter().zip(to)) {
                *colour = mix_each(from, to, amount);
            }
        };
        blend(&mut self.colours, &from.colours, &to.colours);
        blend(&mut self.gradient, &from.gradient, &to.gradient);
        blend(&mut self.afterglow, &from.afterglow, &to.afterglow);
        self.sunset = mix(from.sunset, to.sunset, amount);
        self.twilight = mix(from.twilight, to.twilight, amount);
        self.stars = mix(from.stars, to.stars, amount);
    }

    /// The colour of the grid near a pixel of the screen.
    #[inline(always)]
    pub fn at(&self, [x, y]: [f32; 2], screen: Size) -> Rgb {
        let index = |at: f32, side: u32, count: usize| {
            ((at * (count as f32 / side as f32)) as u32 as usize).min(count - 1)
        };
        let row = index(y, screen.height, Self::ROWS);
        self.colours[row * Self::COLUMNS + index(x, screen.width, Self::COLUMNS)]
    }
}

fn darkest_end(sky: &Ramp) -> f32 {
    if luminance(sky.at(0.0)) <= luminance(sky.at(1.0)) { 0.0 } else { 1.0 }
}

/// The colours at sunset and at night, at height `y` of a sky. A dark sky moves towards its own
/// brighter or darker end. A light one is only tinted, so that dark cells still show on it.
fn sunset_and_night(sky: &Ramp, y: f32, is_light: bool) -> [Rgb; 2] {
    if is_light {
        let dusk = sky.at(y);
        // A sky that is darker than a tint keeps its own lightness.
        let tinted = |(tint, amount): (Rgb, f32)| {
            let gain = (luminance(dusk) / luminance(tint)).min(1.0).sqrt();
            mix_each(dusk, tint.map(|it| it * gain), amount)
        };
        return LIGHT_TINTS.map(tinted);
    }
    let darkest = darkest_end(sky);
    [mix(y, 1.0 - darkest, 0.42), mix(y, darkest, 0.55)].map(|it| sky.at(it))
}

/// The core, heart and rim of the afterglow. A theme that has none lends its glow and its trail.
fn brightest_afterglow(theme: &Theme, is_light: bool) -> [Rgb; 3] {
    let glow = theme.glow.as_ref().unwrap_or(&theme.newborn).at(0.6);
    let [heart, rim] = match &theme.afterglow {
        Some(ramp) => [ramp.at(0.0), ramp.at(1.0)],
        None => [glow, theme.trail.at(0.3)],
    };
    if is_light {
        let sky = theme.sky.at(1.0);
        let share = if theme.afterglow.is_some() { 1.0 } else { 0.35 };
        return [
            mix_each(sky, [1.0; 3], 0.7),
            mix_each(sky, heart, share),
            mix_each(sky, rim, share),
        ];
    }
    let colours = [
        mix_each(mix_each(theme.newborn.at(0.3), SUNLIGHT, 0.5), heart, 0.25),
        mix_each(heart, glow, 0.25),
        rim,
    ];
    std::array::from_fn(|index| {
        let gain = (AFTERGLOW[index] / luminance(colours[index]).max(1e-3)).powf(1.0 / 2.2);
        colours[index].map(|it| (it * gain).min(1.0))
    })
}
