//! The sharp things in the distance: the stars, the setting sun, and ranges of hills.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use super::air::{Air, scaled};
use super::flight::SUNSET;
use super::lens::{Lens, Rays, Vector, towards};
use crate::base::simd::level;
use crate::render::frame::{Ridge, RidgePoint, Spark};
use crate::render::raster::LANES;
use crate::render::raster::lanes::{Colour, smoothstep};
use crate::render::theme::colour::{Rgb, ease, mix, mix_each, to_bytes};
use crate::render::view::Stage;
use crate::render::view::starfield::Star;

/// The stars all round the sky, each with its direction.
static STARS: LazyLock<Vec<(Star, Vector)>> = LazyLock::new(|| {
    let placed = |star: Star| {
        let [x, y] = towards(star.place[0] as f32 * TAU);
        let slope = 0.05 + 0.7 * star.place[1] as f32;
        (star, [x, y, slope])
    };
    (0..6_000).map(Star::numbered).map(placed).collect()
});
/// The seconds in which the stars wheel once round the sky.
const WHEELING_SECONDS: f64 = 9_000.0;
/// The sun's radius, and the slopes at which it stands at the start and at the end of the sunset.
const SUN: f32 = 0.018;
const SUN_SLOPES: [f32; 2] = [0.088, -0.006];

/// A range of hills. Heights are slopes, as seen from the camera.
struct Range {
    /// The height of its valleys, that of its peaks above them, and that at which it has vanished.
    base: f32,
    height: f32,
    foot: f32,
    /// The units of noise to a radian of the compass.
    roughness: f32,
    /// The share of the sky's light that the haze lends its crest.
    paleness: f32,
}

/// The ranges, the farthest first.
const RANGES: [Range; 3] = [
    Range { base: 0.017, height: 0.038, foot: -0.018, roughness: 190.0, paleness: 0.4 },
    Range { base: 0.004, height: 0.028, foot: -0.028, roughness: 160.0, paleness: 0.2 },
    Range { base: -0.008, height: 0.02, foot: -0.036, roughness: 130.0, paleness: 0.07 },
];

pub struct Skyline<'a> {
    pub lens: &'a Lens,
    pub air: &'a Air,
    pub opacity: f32,
    pub brightness: f32,
    /// A number from 0 to 1 that chooses the shape of the hills and the stars in view.
    pub seed: f32,
}

impl Skyline<'_> {
    /// Replaces the stage's sparks with the stars and the sun, and lays out the hills.
    pub fn show(&self, stage: &mut Stage, ridges: &mut Vec<Ridge>) {
        stage.sparks.clear();
        ridges.resize_with(if self.opacity > 0.0 { RANGES.len() } else { 0 }, Ridge::default);
        dispatch!(level(), simd => self.add_stars(simd, stage));
        self.add_sun(stage);
        for (index, ridge) in ridges.iter_mut().enumerate() {
            dispatch!(level(), simd => self.raise(simd, index, ridge, stage));
        }
    }

    #[inline(always)]
    fn bytes(&self, light: Rgb) -> [u8; 3] {
        to_bytes(light.map(|it| it.min(1.0).sqrt()), self.brightness)
    }

    /// The pixel of a direction, if it is within `margin` of the screen.
    #[inline(always)]
    fn seen(&self, direction: Vector, margin: f32, stage: &Stage) -> Option<[f32; 2]> {
        let screen = stage.screen.pixels;
        let ([x, y], scale) = self.lens.project(direction);
        let is_within = |at: f32, side: u32| at > -margin && at < side as f32 + margin;
        (scale > 0.0 && is_within(x, screen.width) && is_within(y, screen.height)).then_some([x, y])
    }

    #[inline(always)]
    fn add_stars<S: Simd>(&self, simd: S, stage: &mut Stage) {
        let palette = &stage.fader.palette;
        let first = 0.3 * (1.0 - palette.sky.sunset) * palette.sky.twilight;
        let darkness = mix(first, 1.0, palette.sky.stars) * (1.0 - palette.staining) * self.opacity;
        if darkness == 0.0 {
            return;
        }
        let (sin, cos) =
            (((stage.drifted / WHEELING_SECONDS).fract() as f32 + self.seed) * TAU).sin_cos();
        for (star, [x, y, slope]) in
            &STARS[..(STARS.len() as f32 * stage.share_of_stars()) as usize]
        {
            let [x, y] = [x * cos - y * sin, x * sin + y * cos];
            if let Some(pixel) = self.seen([x, y, *slope], 4.0, stage) {
                let bearing = [f32x16::splat(simd, x), f32x16::splat(simd, y)];
                let cloudiness =
                    self.air.cloudiness(Rays { bearing, slope: f32x16::splat(simd, *slope) })[0];
                let clearness = ease(slope * 7.0) * (1.0 - cloudiness);
                stage.sparks.extend(star.spark(
                    pixel,
                    darkness * clearness,
                    stage,
                    self.brightness,
                ));
            }
        }
    }

    fn add_sun(&self, stage: &mut Stage) {
        let sunset = stage.fader.palette.sky.sunset;
        let radius = 1.35 * SUN * self.lens.focal;
        let [x, y] = towards(SUNSET);
        if let Some(centre) =
            self.seen([x, y, mix(SUN_SLOPES[1], SUN_SLOPES[0], sunset)], radius, stage)
        {
            let [core, heart, _] = self.air.afterglow;
            stage.sparks.push(Spark {
                centre,
                radius,
                hardness: 14.0,
                core: self.bytes(mix_each(core, [1.0, 0.95, 0.8], mix(0.3, 0.9, sunset))),
                rim: self.bytes(mix_each(heart, core, 0.9)),
                opacity: (255.0 * self.opacity * ease(sunset * 6.0 - 0.3)) as u8,
            });
        }
    }

    #[inline(always)]
    fn raise<S: Simd>(&self, simd: S, index: usize, ridge: &mut Ridge, stage: &Stage) {
        let Self { lens, air, .. } = *self;
        let range = &RANGES[index];
        let origin = [256.0 * self.seed, 83.0 * index as f32];
        let shadow = Colour::splat(
            simd,
            scaled(air.plain(0.25), mix(0.4, 0.62, stage.fader.palette.staining)),
        );
        ridge.opacity = (255.0 * self.opacity) as u8;
        ridge.points.clear();
        while ridge.points.len() <= (stage.screen.pixels.width as usize).div_ceil(Ridge::STEP) {
            let mut horizons = [0.0; LANES];
            let mut directions = [[0.0; LANES]; 3];
            for lane in 0..LANES {
                let x = ((ridge.points.len() + lane) * Ridge::STEP) as f32;
                horizons[lane] = lens.horizon_at(x);
                [directions[0][lane], directions[1][lane], _] = lens.ray([x, horizons[lane]]);
            }
            let [x, y, z] = directions;
            let [x, y, z] = [
                f32x16::load_array(simd, x),
                f32x16::load_array(simd, y),
                f32x16::load_array(simd, z),
            ];
            let rays = Rays::along([x, y, z]);
            // Folding the noise gives peaks, and a broader noise gathers them into massifs.
            let peaks = 1.0
                - (air.noise.at_each(rays.places(range.roughness, origin)).mul_add(3.0, -1.5))
                    .abs();
            let massif = smoothstep(
                air.noise.at_each(rays.places(0.3 * range.roughness, origin)).mul_add(2.6, -0.7),
            );
            let crags =
                air.noise.at_each(rays.places(4.5 * range.roughness, origin)).mul_add(0.7, -0.35);
            let height = massif.mul_add(0.6, 0.4) * (peaks + crags).max(0.0);
            let slope = height.mul_add(range.height, range.base);
            let pixels = x.mul_add(x, y * y).sqrt() * lens.focal;
            let sky = air.clear(rays.at_slope(0.08));
            let crest = shadow.mix(sky, f32x16::splat(simd, range.paleness)).0;
            let foot = shadow.mix(sky, f32x16::splat(simd, range.paleness + 0.2)).0;
            for lane in 0..LANES {
                ridge.points.push(RidgePoint {
                    y: horizons[lane] - slope[lane] * pixels[lane],
                    depth: (slope[lane] - range.foot) * pixels[lane],
                    crest: self.bytes([crest[0][lane], crest[1][lane], crest[2][lane]]),
                    foot: self.bytes([foot[0][lane], foot[1][lane], foot[2][lane]]),
                });
            }
        }
    }
}
