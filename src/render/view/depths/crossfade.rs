//! How each part of the picture comes and goes as a level grows.
//!
//! Everything is a smooth function of the level's *octave*: the base-2 logarithm of the side of its
//! cells. At octave -6 a tile is 32 pixels wide, and is drawn as a dot of the level above. That dot
//! turns square, the tile's own cells fade in over it as a detail, and at octave 2 they are dots.

use super::inking::Ink;
use super::weights::STREAMS;
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, ease, mix, mix_each, unit};
use crate::world::depths::geometric;

/// The octaves between which a dot takes the shape of its tile's window.
const SQUARING: [f32; 2] = [-6.6, -5.0];
/// The octaves between which the machinery round the windows, and then the windows, fade in.
const MACHINERY: [f32; 2] = [-6.0, -4.2];
const WINDOWS: [f32; 2] = [-5.1, -4.4];
/// The octaves between which the dots of the level above fade out, and then their glow.
const PARENTS: [f32; 2] = [-4.7, -3.9];
const PARENTS_GLOW: [f32; 2] = [-6.0, -2.0];
/// The octaves between which the detail's own glow takes over.
const DETAIL_GLOW: [f32; 2] = [-5.5, -3.0];
/// The octaves between which a window breaks up into streams. A pale colour would look grey when
/// spread so thin, so it cools to a richer one.
const THINNING: [f32; 2] = [-4.3, -2.6];
const THINNED_COOLING: f32 = 16.0;
/// The octaves between which streams lose the colour of the cell that they stand for.
const OWN_COLOUR: [f32; 2] = [-2.0, 1.0];
/// The octaves between which machinery warms up. From afar it is cool, so that windows stand out.
const WARMING: [f32; 2] = [-3.2, -0.2];
/// The octaves between which a level's dots fade in, and its detail fades out.
pub const DOTS: [f32; 2] = [1.6, 2.2];
const DETAIL: [f32; 2] = [1.75, 2.55];

/// Factors from the share of live cells to opacity, with an entry for each octave from the first. Only
/// 1.1% of a lit window's cells are alive, yet it must start as solid as the dot that it replaces.
const FIRST_OCTAVE: f32 = -6.0;
const STREAM_GAINS: [f64; 9] = [125.0, 120.0, 98.0, 54.0, 26.0, 10.5, 4.0, 1.8, 1.1];
const MACHINERY_GAINS: [f64; 9] = [12.0, 12.0, 11.0, 9.5, 7.0, 4.6, 2.8, 1.6, 1.1];
const TRAIL_GAINS: [f64; 9] = [1.5, 1.6, 1.9, 2.2, 2.0, 1.5, 1.0, 0.7, 0.5];
/// The warmth of a moving cell, of one that has cooled a little, and of a trail.
const MOVING_WARMTH: u8 = 249;
const EMBER_WARMTH: f32 = 205.0;
const TRAIL_WARMTH: u8 = 200;

/// The colour of a cell, between the palette's steps of warmth. Over a whole window those would show.
fn cell_colour(palette: &Palette, warmth: f32, shade: u8) -> Rgb {
    let [cooler, warmer] = [0.0, 1.0].map(|step| unit(palette.cell((warmth + step) as u8, shade)));
    mix_each(cooler, warmer, warmth.max(0.0).fract())
}

/// The state of every fade at one octave.
#[derive(Clone, Copy)]
pub struct Crossfade(pub f32);

impl Crossfade {
    fn between(self, [from, to]: [f32; 2]) -> f32 {
        ease((self.0 - from) / (to - from))
    }

    pub fn squareness(self) -> f32 {
        self.between(SQUARING)
    }

    pub fn parents(self) -> f32 {
        1.0 - self.between(PARENTS)
    }

    pub fn parents_glow(self) -> f32 {
        (1.0 - self.between(PARENTS_GLOW)).powi(2)
    }

    pub fn dots(self) -> f32 {
        self.between(DOTS)
    }

    pub fn detail(self) -> f32 {
        if self.0 > MACHINERY[0] { 1.0 - self.between(DETAIL) } else { 0.0 }
    }

    pub fn detail_glow(self) -> f32 {
        self.between(DETAIL_GLOW) * (1.0 + 0.8 * self.between(WARMING))
    }

    /// The colour of the streams in the window of a cell with this warmth and shade.
    pub fn streams(self, palette: &Palette, [warmth, shade]: [u8; 2], inks: &[Ink; 4]) -> Rgb {
        let warmth = f32::from(warmth) - THINNED_COOLING * self.between(THINNING);
        mix_each(
            cell_colour(palette, warmth, shade),
            inks[STREAMS].colour,
            self.between(OWN_COLOUR),
        )
    }

    /// The inks, in the order of a density's channels.
    pub fn inks(self, palette: &Palette, warmest: u8) -> [Ink; 4] {
        let gain = |table: &[f64]| geometric(table, (self.0 - FIRST_OCTAVE).into()) as f32;
        let moving = unit(palette.cell(MOVING_WARMTH.min(warmest), 0));
        let trail = palette.trail(TRAIL_WARMTH, 0);
        let settled = unit(palette.cell(0, 0));
        let cool = mix_each(unit(trail), settled, 0.45);
        // The way from cool to hot leads through the colours that a cell has as it cools.
        let warming = self.between(WARMING);
        let warmth = mix(EMBER_WARMTH, MOVING_WARMTH.into(), warming).min(warmest.into());
        let engines = mix_each(cool, cell_colour(palette, warmth, 0), warming.sqrt());
        let machinery = self.between(MACHINERY);
        let trails = machinery * f32::from(trail[3]) / 255.0;
        [
            Ink { colour: moving, gain: gain(&STREAM_GAINS) * self.between(WINDOWS) },
            Ink { colour: engines, gain: gain(&MACHINERY_GAINS) * machinery },
            Ink { colour: settled, gain: gain(&MACHINERY_GAINS) * machinery },
            Ink { colour: unit(trail), gain: gain(&TRAIL_GAINS) * trails },
        ]
    }
}
