//! A theme as colour lookup tables, indexed by a cell's *warmth* (255 at birth, falling to 0 as it
//! settles) and *shade* (its row; see [`Shading`]). A cell's *light* is its brightness.

use super::colour::{Rgb, ease, luminance, mix, mix_each, saturated_red, unit};
use super::{Moment, Shape, Sky, Theme};

/// The generations over which warmth falls to 0, as assumed when the tables are built.
const TRAIL_GENERATIONS: f32 = 64.0;
/// The limit on warmth while flashing is being reduced, since the palest colours dim to mud.
pub const CALM_WARMTH: usize = 232;
/// The number of rows in each colour table.
pub const SHADES: usize = 32;
/// The number of shade values, from 0 up, that select the row for the clock in [`Palette::inked`].
pub const INK_SHADES: u8 = (256 / SHADES) as u8;
/// The shares of a cell's heat and of its trail that remain after one generation.
const HEAT_DECAY: f32 = 0.89;
const TRAIL_DECAY: f32 = 0.96;

/// The shortest trail, in generations. A shorter one is drawn fainter instead, since cells would
/// have no time to look hot.
const SHORTEST_TRAIL: f32 = 16.0;
/// WCAG's flash threshold for luminance, divided by its threshold for saturated red.
const RED_WEIGHT: f32 = 0.1 / (20.0 / 320.0);
/// The least light of a settled cell.
const FAINTEST_STAR: u8 = 90;

/// The meaning of a cell's shade, which selects its row of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Plain,
    /// The shade is the family that the cell was born into.
    Lineage,
    /// The shade is the remaining life of a dying cell under a Generations rule.
    Dying,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// RGBA colours in rows of 256 warmths: one row of cell colours per shade, then one of trails.
    pub table: Vec<[u8; 4]>,
    pub glow: [Rgb; SHADES],
    /// The colour of the wide, faint part of the glow. It leans towards the trail's colour so as
    /// not to look muddy.
    pub far_glow: [Rgb; SHADES],
    pub glow_strength: f32,
    /// 0 where glow and trails add light to a dark sky, 1 where they stain a light one.
    pub staining: f32,
    /// The strength of the glow that surrounds settled cells, as opposed to newly born ones.
    pub halo: f32,
    /// 1 for round cells, 0 for square ones.
    pub roundness: f32,
    /// The largest difference in luminance between the sky and a cell of [`CALM_WARMTH`] or less.
    /// A difference in saturated red counts too.
    pub swing: f32,
    /// The largest change in luminance, or in saturated red, that a trail at full opacity makes.
    pub trail_swing: f32,
    /// The length of a trail, in generations.
    pub trail_length: f32,
    pub curtains: f32,
    pub scanlines: f32,
    /// The least light that a settled cell may dim to.
    pub faintest_star: f32,
    pub sky: Sky,
}

impl Palette {
    pub fn new(theme: &Theme, shading: Shading, moment: Moment) -> Self {
        let fire = theme.newborn.followed_by(&theme.settled);
        let dying = theme.dying.clone().unwrap_or_else(|| theme.newborn.followed_by(&theme.trail));
        let families = if shading == Shading::Lineage { theme.families.as_ref() } else { None };
        let family = |shade: usize| families.map(|it| it.stop(shade * it.stop_count() / SHADES));
        let sky = Sky::new(theme, moment);
        let backdrop = [0, Sky::ROWS - 1].map(|row| luminance(sky.gradient[row]));

        let mut table = vec![[0; 4]; 256 * 2 * SHADES];
        let mut swing = 0.1f32;
        let mut trail_swing = 0.0f32;
        let staining = ease((backdrop[0] + backdrop[1]) * 2.0 - 0.4);
        for warmth in 0..256 {
            let age = (255 - warmth) as f32 / 255.0 * TRAIL_GENERATIONS;
            let left = |decay: f32| {
                let floor = decay.powf(TRAIL_GENERATIONS);
                (decay.powf(age) - floor) / (1.0 - floor)
            };
            let heat = left(HEAT_DECAY);
            let trace = left(TRAIL_DECAY);
            let trail_opacity =
                ease(trace * 2.2) * (theme.trail_length as f32 / SHORTEST_TRAIL).min(1.0);
            let burning = fire.at(1.0 - heat);
            let trail = theme.trail.at(1.0 - trace);
            for shade in 0..SHADES {
                let life = shade as f32 / (SHADES - 1) as f32;
                let (cell, trail) = match family(shade) {
                    Some(family) => {
                        let own = family.map(|it| it * mix(0.8, 1.0, heat));
                        let dim = family.map(|it| it * mix(0.2, 0.42, trace));
                        (mix_each(own, burning, heat * heat * 0.45), mix_each(trail, dim, 0.85))
                    }
                    None if shading == Shading::Dying => (
                        mix_each(dying.at((0.85 - life) / 0.55), burning, ease(life * 7.0 - 6.0)),
                        trail,
                    ),
                    None => (burning, trail),
                };
                table[shade * 256 + warmth] = bytes(cell, 1.0);
                if warmth <= CALM_WARMTH && warmth % 8 == 0 {
                    let apart = backdrop.map(|sky| (luminance(cell) - sky).abs());
                    let red = RED_WEIGHT * saturated_red(cell).max(saturated_red(trail) / 2.0);
                    swing = apart.into_iter().fold(swing.max(red), f32::max);
                }
                if warmth % 8 == 7 {
                    let apart = backdrop.map(|sky| (luminance(trail) - staining * sky).abs());
                    let widest =
                        apart.into_iter().fold(RED_WEIGHT * saturated_red(trail), f32::max);
                    trail_swing = trail_swing.max(trail_opacity * widest);
                }
                table[(SHADES + shade) * 256 + warmth] = bytes(trail, trail_opacity);
            }
        }
        let glow = theme.glow.as_ref().unwrap_or(&theme.newborn).at(0.6);
        let far_glow = mix_each(glow, theme.trail.at(0.35), 0.55);
        let star = family(0).unwrap_or(fire.at(1.0));
        Self {
            table,
            glow: std::array::from_fn(|shade| family(shade).unwrap_or(glow)),
            far_glow: std::array::from_fn(|shade| family(shade).unwrap_or(far_glow)),
            glow_strength: theme.glow_strength as f32,
            staining,
            halo: if families.is_some() { 0.55 } else { 0.0 },
            roundness: if theme.shape == Shape::Round { 1.0 } else { 0.0 },
            swing,
            trail_swing,
            trail_length: (theme.trail_length as f32).max(SHORTEST_TRAIL),
            curtains: theme.curtains as f32,
            scanlines: theme.scanlines as f32,
            faintest_star: faintest_star(star, theme.sky.at(0.5), theme.star_contrast).into(),
            sky,
        }
    }

    #[inline(always)]
    pub fn cell(&self, warmth: u8, shade: u8) -> [u8; 4] {
        self.table[Self::row(shade) * 256 + usize::from(warmth)]
    }

    #[inline(always)]
    pub fn trail(&self, warmth: u8, shade: u8) -> [u8; 4] {
        self.table[(SHADES + Self::row(shade)) * 256 + usize::from(warmth)]
    }

    #[inline(always)]
    pub fn row(shade: u8) -> usize {
        usize::from(shade) * SHADES / 256
    }

    /// A copy whose first row holds the clock's colour: that of settled cells, pushed towards white
    /// on a dark sky and black on a light one. The warmest cells still tint it.
    pub fn inked(&self) -> Self {
        let ink = mix_each(unit(self.cell(0, 255)), [1.0 - self.staining; 3], 0.8);
        let mut inked = self.clone();
        for warmth in 0..=u8::MAX {
            let heat = 0.6 * ease((f32::from(warmth) - 170.0) / 70.0);
            inked.table[usize::from(warmth)] =
                bytes(mix_each(ink, unit(self.cell(warmth, 255)), heat), 1.0);
        }
        inked
    }

    pub fn blend(&mut self, from: &Self, to: &Self, amount: f32) {
        let pairs = from.table.as_flattened().iter().zip(to.table.as_flattened());
        for (byte, (&from, &to)) in self.table.as_flattened_mut().iter_mut().zip(pairs) {
            *byte = (mix(from.into(), to.into(), amount) + 0.5) as u8;
        }
        for shade in 0..SHADES {
            self.glow[shade] = mix_each(from.glow[shade], to.glow[shade], amount);
            self.far_glow[shade] = mix_each(from.far_glow[shade], to.far_glow[shade], amount);
        }
        self.staining = mix(from.staining, to.staining, amount);
        self.glow_strength = mix(from.glow_strength, to.glow_strength, amount);
        self.halo = mix(from.halo, to.halo, amount);
        self.roundness = mix(from.roundness, to.roundness, amount);
        self.swing = mix(from.swing, to.swing, amount);
        self.trail_swing = mix(from.trail_swing, to.trail_swing, amount);
        self.trail_length = mix(from.trail_length, to.trail_length, amount);
        self.curtains = mix(from.curtains, to.curtains, amount);
        self.scanlines = mix(from.scanlines, to.scanlines, amount);
        self.faintest_star = mix(from.faintest_star, to.faintest_star, amount);
        self.sky.blend(&from.sky, &to.sky, amount);
    }
}

/// The least light at which a dot of this colour still has this `contrast` with the sky.
fn faintest_star(star: Rgb, sky: Rgb, contrast: f32) -> u8 {
    let [star, sky] = [star, sky].map(|it| luminance(it) + 0.05);
    let is_clear = |&light: &u8| {
        let seen = mix(sky, star, ease(f32::from(light) / 254.0).powf(1.5));
        seen.max(sky) / seen.min(sky) >= contrast
    };
    // If even full light lacks the contrast, the theme is faint on purpose: use a fixed limit.
    (FAINTEST_STAR..=254).find(is_clear).unwrap_or(2 * FAINTEST_STAR)
}

fn bytes([red, green, blue]: Rgb, alpha: f32) -> [u8; 4] {
    [red, green, blue, alpha].map(|channel| (channel * 255.0 + 0.5) as u8)
}
