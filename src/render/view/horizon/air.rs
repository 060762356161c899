//! The colours of the sky over the plain: its gradient, the afterglow, clouds, the Milky Way and the
//! northern lights. All are linear light.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::flight::SUNSET;
use super::lens::{Rays, towards};
use crate::render::raster::LANES;
use crate::render::raster::lanes::{Colour, counting, smoothstep};
use crate::render::theme::colour::{Rgb, ease, mix, mix_each, squared, unit};
use crate::render::theme::{Palette, Sky};
use crate::render::view::noise::Noise;

/// The slope at which the sky has the middle colour of its gradient.
const HALFWAY: f32 = 0.27;
/// The core, the heart and the rim of the afterglow. For each: the slope over which it fades, how
/// narrowly it gathers round the sunset, and the share that reaches all round the horizon.
const GLOWS: [[f32; 3]; 3] = [[0.115, 30.0, 0.0], [0.22, 7.0, 0.1], [0.43, 4.0, 0.2]];
/// The speeds of the clouds and of the northern lights, in units of noise a second.
const WIND: f64 = 0.06;
const RIPPLE: f64 = 0.9;
/// The normal of the Milky Way's plane, and its colour.
const GALAXY: [f32; 3] = [0.6, 0.17, 0.72];
const GALAXY_LIGHT: Rgb = [0.007, 0.008, 0.026];

/// A curve that falls smoothly from 1 at 0, about as fast as e to the power of -3x.
#[inline(always)]
fn falloff<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let root = 1.0 / x.mul_add(x.mul_add(0.6, 0.75), 1.0);
    (root * root) * (root * root)
}

pub fn scaled(colour: Rgb, factor: f32) -> Rgb {
    colour.map(|it| it * factor)
}

pub struct Air {
    pub noise: &'static Noise,
    /// The gradient, from the zenith to the horizon. Its last colour comes twice.
    gradient: [Rgb; Sky::ROWS + 1],
    pub afterglow: [Rgb; 3],
    /// The strength of each part of the afterglow.
    pub strengths: [f32; 3],
    /// A factor on the afterglow's height, which is greatest at sunset.
    tallness: f32,
    sunward: [f32; 2],
    /// The place of the clouds in the noise.
    wind: [f32; 2],
    stars: f32,
    galaxy: f32,
    /// The colours of the hem and of the top of the northern lights, if the theme has them.
    curtains: Option<[Rgb; 2]>,
    /// The phase of the northern lights and of the sea, in units of noise.
    pub ripple: f32,
}

impl Air {
    /// `seed`, from 0 to 1, chooses the clouds.
    pub fn new(palette: &Palette, seconds: f64, seed: f32) -> Self {
        let Sky { gradient, afterglow, sunset, twilight, stars, .. } = &palette.sky;
        // An open sky is brighter than one that must stay behind cells.
        let gain = mix(1.5 + 0.5 * sunset, 1.0, palette.staining);
        let strength = palette.curtains.min(1.0) * mix(0.7, 1.0, *stars) * (1.0 - sunset);
        let curtains = [(palette.glow[0], 0.42), (unit(palette.trail(110, 0)), 1.6)];
        // A black sky stays black. Any other has a little light behind the hills even at night.
        let night = stars * ease(40.0 * gradient[Sky::ROWS - 1].iter().sum::<f32>());
        Self {
            noise: Noise::shared(),
            gradient: std::array::from_fn(|row| {
                scaled(squared(gradient[row.min(Sky::ROWS - 1)]), gain)
            }),
            afterglow: afterglow.map(squared),
            strengths: [
                twilight.powi(3) * mix(0.6, 1.0, *sunset),
                twilight.powi(2) * mix(0.85, 1.0, *sunset),
                (twilight * mix(0.7, 1.0, *sunset)).max(0.09 * night),
            ],
            tallness: 1.0 + 0.6 * sunset,
            sunward: towards(SUNSET),
            wind: [Noise::wrapped(seconds * WIND), seed * Noise::PERIOD as f32],
            stars: *stars,
            galaxy: night * night,
            curtains: (strength > 0.0)
                .then(|| curtains.map(|(colour, gain)| scaled(squared(colour), gain * strength))),
            ripple: Noise::wrapped(seconds * RIPPLE),
        }
    }

    /// How nearly each ray faces the sunset, from 0 to 1. More `narrowness` makes that fall sooner.
    #[inline(always)]
    pub fn facing<S: Simd>(&self, rays: Rays<S>, narrowness: f32) -> f32x16<S> {
        let [x, y] = rays.bearing;
        let away = x.mul_add(-self.sunward[0], y.mul_add(-self.sunward[1], 1.0)).max(0.0);
        1.0 / away.mul_add(narrowness, 1.0)
    }

    /// The gradient at a slope, without the afterglow.
    #[inline(always)]
    pub fn plain(&self, slope: f32) -> Rgb {
        let row = (Sky::ROWS - 1) as f32 * HALFWAY / (HALFWAY + slope);
        let above = (row as usize).min(Sky::ROWS - 1);
        mix_each(self.gradient[above], self.gradient[above + 1], row - above as f32)
    }

    /// [`Self::plain`] at several slopes, which should be about evenly spaced.
    #[inline(always)]
    pub fn plain_each<S: Simd>(&self, slopes: f32x16<S>) -> Colour<S> {
        let simd = slopes.simd;
        let first = Colour::splat(simd, self.plain(slopes[0]));
        let last = Colour::splat(simd, self.plain(slopes[LANES - 1]));
        first.mix(last, counting(simd) * (1.0 / (LANES - 1) as f32))
    }

    /// The sky without clouds. The slopes must not be negative.
    #[inline(always)]
    pub fn clear<S: Simd>(&self, rays: Rays<S>) -> Colour<S> {
        self.with_afterglow(self.plain_each(rays.slope), rays)
    }

    #[inline(always)]
    pub fn with_afterglow<S: Simd>(&self, mut colour: Colour<S>, rays: Rays<S>) -> Colour<S> {
        for part in [2, 1, 0] {
            let [depth, narrowness, least] = GLOWS[part];
            let facing = self.facing(rays, narrowness).mul_add(1.0 - least, least);
            let height = rays.slope / ((facing + 1.0) * (0.5 * depth * self.tallness));
            let share = facing * falloff(height) * self.strengths[part];
            colour = colour.mix(Colour::splat(rays.slope.simd, self.afterglow[part]), share);
        }
        colour
    }

    /// The opacity of the clouds, which lie in thin streaks on a level sheet.
    #[inline(always)]
    pub fn cloudiness<S: Simd>(&self, rays: Rays<S>) -> f32x16<S> {
        let distance = 24.0 / (rays.slope + 0.11);
        let [x, y] = rays.places(distance, self.wind);
        let noise = self.noise.at_each([x, y]) + self.noise.at_each([x * 3.0, y * 3.0]) * 0.3;
        let cover =
            smoothstep(noise.mul_add(3.3, -2.15)) * smoothstep(rays.slope.mul_add(16.0, -0.5));
        cover * (1.0 - 0.6 * self.stars)
    }

    #[inline(always)]
    pub fn sky<S: Simd>(&self, rays: Rays<S>) -> Colour<S> {
        let simd = rays.slope.simd;
        let mut colour = self.clear(rays);
        if self.galaxy > 0.0 {
            colour = Colour::splat(simd, GALAXY_LIGHT).mul_add(self.milky_way(rays), colour);
        }
        if let Some(colours) = self.curtains {
            colour = colour + self.northern_lights(colours, rays);
        }
        // A cloud is lit from below: bright at its thin edges, and dark against the afterglow.
        let cloudiness = self.cloudiness(rays);
        let facing = self.facing(rays, 3.5);
        let height = falloff(rays.slope * (1.0 / self.tallness));
        let [_, heart, rim] = self.afterglow;
        let warmth = (facing * height * (1.6 * self.strengths[0])).min(1.0);
        let lit = Colour::splat(simd, rim).mix(Colour::splat(simd, heart), warmth);
        let share =
            facing.mul_add(0.7, 0.3) * height * (1.35 - cloudiness) * (1.7 * self.strengths[2]);
        let cloud = Colour::splat(simd, scaled(self.plain(0.15), 0.8)).mix(lit, share.min(1.0));
        colour.mix(cloud, cloudiness * 0.9)
    }

    #[inline(always)]
    fn milky_way<S: Simd>(&self, rays: Rays<S>) -> f32x16<S> {
        let [x, y] = rays.bearing;
        let aside = x.mul_add(GALAXY[0], y.mul_add(GALAXY[1], rays.slope.mul_add(GALAXY[2], -0.2)));
        let noise = self.noise.at_each([x * 520.0, rays.slope * 520.0]);
        let band = falloff(aside * aside * 45.0) * smoothstep(rays.slope * 7.0);
        band * noise * noise * noise * (5.0 * self.galaxy)
    }

    #[inline(always)]
    fn northern_lights<S: Simd>(&self, [hem, top]: [Rgb; 2], rays: Rays<S>) -> Colour<S> {
        let simd = rays.slope.simd;
        let fold = self.noise.at_each(rays.places(48.0, [self.ripple, 20.0]));
        let streaks = self.noise.at_each(rays.places(520.0, [-self.ripple, 2.0 * self.ripple]));
        let patches = self.noise.at_each(rays.places(110.0, [-self.ripple, 80.0]));
        let above = rays.slope - fold.mul_add(0.36, streaks.mul_add(-0.04, -0.07));
        let strength = smoothstep(above.mul_add(16.0, 0.7))
            * falloff(above.max(0.0) * 2.6 / (streaks + 0.1))
            * smoothstep(patches.mul_add(3.0, -0.8))
            * (streaks * streaks).mul_add(2.4, 0.15);
        Colour::splat(simd, hem)
            .mix(Colour::splat(simd, top), smoothstep(above * 6.0))
            .times(strength)
    }
}
