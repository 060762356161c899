//! Turns 3D cells into lit balls and their glow, seen by an orbiting camera. The *subject* is all
//! of the cells, a *globe* is a subject dense enough to shade as one solid, and *hot* cells are
//! newborn.

use std::f32::consts::{PI, TAU};

use super::Stage;
use super::backdrop::Backdrop;
use super::orbit::Orbit;
use crate::base::geometry::Size;
use crate::render::frame::{Ball, FlashLimits, Frame, PARTS, light_of};
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, ease, mix, mix_each, to_bytes, unit};

/// The seconds that the camera takes to orbit the subject once.
const ORBIT_SECONDS: f64 = 150.0;
/// The camera's distance, as a multiple of the subject's radius.
const DISTANCE: f32 = 3.4;
/// How much of the screen's width or height the subject fills.
const FILLED: f32 = 0.92;
/// The direction of the light on a globe, as components to the right, upward and towards the
/// camera.
const LAMP: [f32; 3] = [-0.7, 0.45, 0.55];
/// The number of bloom texels across the screen's shorter side.
const BLOOM_TEXELS: f32 = 84.0;
/// The close and the wide glow of a hot cell, for each texel that it covers.
const NEAR: f32 = 0.24;
const FAR: f32 = 0.022;
/// The total glow, in texels, above which all glow is scaled down to avoid dazzling.
const BRIGHTEST: f32 = 1_500.0;

/// How a subject is framed and shaded. Lengths are in cells, from its middle.
#[derive(Clone, Copy)]
pub struct Framing {
    pub radius: f32,
    /// The subject's apparent half width and half height.
    pub reach: [f32; 2],
    /// The angle at which the camera looks down, in radians.
    pub pitch: f32,
    /// Both from 0 to 1: how much the subject is shaded as one solid globe, and how much that globe
    /// shines by itself.
    pub solidity: f32,
    pub radiance: f32,
}

/// A cell to draw. Its place and radius are in cells, from the subject's middle, with y upward.
#[derive(Clone, Copy)]
pub struct Particle {
    pub place: [f32; 3],
    pub radius: f32,
    pub warmth: u8,
    pub shade: u8,
    pub opacity: f32,
}

/// The orbiting camera, and the balls and the glow of one picture.
#[derive(Default)]
pub struct Scene3d {
    pub orbit: Orbit,
    /// The time along the automatic orbit, in seconds.
    drifted: f64,
    balls: Vec<Ball>,
    /// The balls as they are added, and for each its distance and its index as one sortable number.
    unsorted: Vec<Ball>,
    order: Vec<u64>,
    backdrop: Backdrop,
    /// For each part of the screen, the total area of its hot balls divided by its own area.
    crowding: [[f32; PARTS]; PARTS],
}

/// A [`Scene3d`] that is collecting the balls of one frame, with its camera fixed.
pub struct Scene3dBuilder<'a> {
    scene: &'a mut Scene3d,
    stage: &'a Stage,
    limits: FlashLimits,
    presence: f32,
    framing: Framing,
    /// The camera's axes (right, up and towards the camera), divided by the subject's radius.
    axes: [[f32; 3]; 3],
    /// The lengths in pixels of the subject's radius and of one cell, at the depth of the subject's
    /// middle.
    scale: f32,
    cell_pixels: f32,
    /// The side of a texel of the bloom, in pixels.
    texel: f32,
    glow: f32,
    /// The colours of the last particle, which the next one often shares.
    tint: Tint,
}

/// The colours of a particle that do not depend on its place.
#[derive(Clone, Copy, Default)]
struct Tint {
    /// The particle's warmth and shade.
    is_for: Option<[u8; 2]>,
    heat: f32,
    lit: Rgb,
    /// The shadowed side's own colour, and the share of the sky's that is added to it.
    shadow: Rgb,
    sky_share: f32,
    ember: Rgb,
}

impl Tint {
    fn new(palette: &Palette, warmth: u8, shade: u8, limits: FlashLimits) -> Self {
        let own = unit(palette.cell(warmth.min(limits.warmest as u8), shade));
        let heat = ease((f32::from(warmth) - 170.0) / 85.0);
        let sky_share = mix(0.35, 0.0, palette.staining);
        // A hot cell's shadow glows with the trail's colour; a cool one's takes the sky's.
        let cool = own.map(|it| it * 0.4 * (1.0 - sky_share));
        Self {
            is_for: Some([warmth, shade]),
            heat,
            lit: mix_each(own, [1.0; 3], mix(0.06, 0.3, palette.staining)),
            shadow: mix_each(cool, mix_each(unit(palette.trail(255, shade)), own, 0.22), heat),
            sky_share: sky_share * (1.0 - heat),
            ember: unit(palette.trail(250, shade)),
        }
    }
}

impl Scene3d {
    pub fn new(drifted: f64) -> Self {
        Self { drifted, ..Self::default() }
    }

    /// Moves along the orbit, and tells the guard against flashing how much of the screen was hot.
    pub fn advance(&mut self, stage: &mut Stage, drifted: f64) {
        self.drifted = drifted;
        let crowding = self.crowding.as_flattened();
        stage.guard.judge(std::array::from_fn(|part| 1.0 - (-crowding[part]).exp()));
    }

    pub fn begin<'a>(
        &'a mut self,
        stage: &'a Stage,
        framing: Framing,
        limits: FlashLimits,
    ) -> Scene3dBuilder<'a> {
        let Self { orbit, drifted, .. } = *self;
        let Size { width, height } = stage.screen.pixels;
        self.backdrop.clear(stage.screen.pixels, BLOOM_TEXELS, 1.0);
        let [texel, _] = self.backdrop.texel;
        self.unsorted.clear();
        self.order.clear();
        self.crowding = Default::default();
        // The two periods have no simple ratio, so that the path never repeats.
        let turned = |period: f64| (drifted / period).fract() as f32 * TAU;
        let (sin, cos) = (0.55 + orbit.yaw + turned(ORBIT_SECONDS)).sin_cos();
        let (rise, level) = (framing.pitch * (1.0 + 0.3 * turned(ORBIT_SECONDS * 0.618).sin())
            + orbit.pitch)
            .sin_cos();
        let axes =
            [[cos, 0.0, sin], [sin * rise, level, -cos * rise], [-sin * level, rise, cos * level]];
        let Framing { radius, reach, .. } = framing;
        let fitted = (width as f32 / reach[0]).min(height as f32 / reach[1]);
        let scale = radius * fitted * FILLED / 2.0 * orbit.zoom.exp2();
        let axes = axes.map(|axis| axis.map(|it| it / radius));
        Scene3dBuilder {
            scene: self,
            stage,
            limits,
            presence: stage.opacity(),
            framing,
            axes,
            scale,
            cell_pixels: scale / radius,
            texel,
            glow: 0.0,
            tint: Tint::default(),
        }
    }
}

impl<'a> Scene3dBuilder<'a> {
    /// Projects a point in camera space. Returns its pixel, its magnification relative to the
    /// subject's middle, and its depth from 0 (nearest) to 1.
    fn project(&self, [right, up, near]: [f32; 3]) -> ([f32; 2], f32, f32) {
        let size = DISTANCE / (DISTANCE - near.min(2.0));
        let screen = self.stage.screen.pixels;
        let centre = [
            screen.width as f32 / 2.0 + right * size * self.scale,
            screen.height as f32 * 0.495 - up * size * self.scale,
        ];
        (centre, size, ease(0.5 - near * 0.62))
    }

    /// The brightness of a point on a globe. A cool globe has a day side and a night side, on
    /// which only hot cells shine. A hot globe darkens towards its rim.
    fn daylight(&self, seen: [f32; 3], heat: f32) -> f32 {
        if self.framing.solidity == 0.0 {
            return 1.0;
        }
        let length = seen.iter().map(|it| it * it).sum::<f32>().sqrt().max(1e-3);
        let towards_lamp = (0..3).map(|axis| seen[axis] * LAMP[axis]).sum::<f32>() / length;
        let lit = mix(0.1, 1.0, ease(towards_lamp * 0.9 + 0.15)).max(0.9 * heat);
        let shining = mix(0.6, 1.25, ease(seen[2] / length));
        mix(1.0, mix(lit, shining, self.framing.radiance), self.framing.solidity)
    }

    #[inline(always)]
    pub fn add(&mut self, Particle { place, radius, warmth, shade, opacity }: Particle) {
        let seen =
            self.axes.map(|axis| axis[0] * place[0] + axis[1] * place[1] + axis[2] * place[2]);
        let Framing { solidity, radiance, .. } = self.framing;
        // The far side of a globe is hidden, and every cell of a radiant globe is hot.
        let opacity = opacity * mix(1.0, ease(seen[2] * 5.0 + 1.0), solidity);
        let warmth = warmth.max((mix(f32::from(warmth), 255.0, 0.8) * radiance * solidity) as u8);
        if opacity == 0.0 {
            return;
        }
        let (centre, size, depth) = self.project(seen);
        let radius = radius * size * self.cell_pixels;
        let screen = self.stage.screen.pixels;
        let palette = &self.stage.fader.palette;
        let outside = |at: f32, side: u32| at < -radius || at > side as f32 + radius;
        if outside(centre[0], screen.width) || outside(centre[1], screen.height) {
            return;
        }
        if self.tint.is_for != Some([warmth, shade]) {
            self.tint = Tint::new(palette, warmth, shade, self.limits);
        }
        let Tint { heat, lit, shadow, sky_share, ember, .. } = self.tint;
        let daylight = self.daylight(seen, heat);
        let sky = palette.sky.at(centre, screen);
        let shadow = [0, 1, 2].map(|it| shadow[it] + sky[it] * sky_share);
        let clarity = mix(1.0, 0.28, depth * depth.sqrt()) * self.limits.cells;
        // Distant hot cells fade into the trail's colour, since fading into the sky would turn them
        // muddy.
        let haze = mix_each(sky, ember, 0.6 * heat * self.limits.cells);
        let shown = |colour: Rgb| {
            let colour =
                mix_each(sky.map(|it| it * 0.4), mix_each(haze, colour, clarity), daylight);
            to_bytes(colour, self.limits.brightness)
        };
        // A ball smaller than a pixel is drawn at the least size, and fainter.
        let faintness = (radius / 0.6).min(1.0).powi(2);
        self.scene.order.push(u64::from(size.to_bits()) << 32 | self.scene.unsorted.len() as u64);
        // The cells of a cool globe are drawn small, so that its glow shines between them.
        let shrinking = mix(1.0, mix(0.22, 0.32, heat), solidity * (1.0 - radiance));
        self.scene.unsorted.push(Ball {
            centre,
            radius: (radius * shrinking).max(0.6),
            lit: shown(lit),
            shadow: shown(shadow),
            opacity: (opacity * faintness * self.presence * 255.0) as u8,
        });
        let glow = heat
            * opacity
            * daylight
            * daylight
            * (2.0 * radius / self.texel).powi(2)
            * mix(1.0, 0.4, depth);
        if glow > 0.0 {
            let row = Palette::row(shade);
            let strength = glow * palette.glow_strength;
            let near = light_of(palette.glow[row], palette, strength * NEAR);
            let far = light_of(palette.far_glow[row], palette, strength * FAR);
            self.scene.backdrop.add(centre, near, far);
            self.glow += glow;
            let part =
                |at: f32, side: u32| ((at / side as f32 * PARTS as f32) as usize).min(PARTS - 1);
            let share = radius * radius * (PI * (PARTS * PARTS) as f32 / screen.area() as f32);
            let row = &mut self.scene.crowding[part(centre[1], screen.height)];
            row[part(centre[0], screen.width)] += share * heat * opacity;
        }
    }

    /// Adds dots along the edges of a box round the middle, which help the viewer judge the
    /// rotation.
    pub fn add_cage(&mut self, half: [f32; 3], opacity: f32) {
        const DOTS: u8 = 40;
        let radius = half.into_iter().fold(0.0, f32::max) * 0.0055;
        for (axis, corner, dot) in
            (0..3 * 4 * DOTS as usize).map(|it| (it % 3, it / 3 % 4, it / 12))
        {
            let mut signs = [
                (dot as f32 + 0.5) / f32::from(DOTS) * 2.0 - 1.0,
                (corner % 2 * 2) as f32 - 1.0,
                (corner / 2 * 2) as f32 - 1.0,
            ];
            let opacity = opacity * mix(0.3, 0.9, signs[0].powi(4));
            signs.rotate_right(axis);
            self.add(Particle {
                place: [0, 1, 2].map(|axis| signs[axis] * half[axis]),
                radius,
                warmth: 0,
                shade: 255,
                opacity,
            });
        }
    }

    pub fn finish(self) -> Frame<'a> {
        let Self { scene, stage, limits, .. } = self;
        scene.order.sort_unstable();
        scene.balls.clear();
        scene.balls.extend(scene.order.iter().map(|&it| scene.unsorted[it as u32 as usize]));
        let bloom = &mut scene.backdrop.bloom;
        bloom.blur();
        bloom.pack(limits.trails * self.presence * (BRIGHTEST / self.glow.max(BRIGHTEST)));
        Frame { balls: &scene.balls, ..scene.backdrop.frame(stage, limits) }
    }
}
