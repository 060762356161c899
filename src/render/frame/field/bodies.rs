//! Fills the texture for hexagons, liquid and tubes. A texel is a cell's colour, premultiplied by
//! its strength (how far the cell has faded in), with the strength as alpha.

use std::f32::consts::TAU;

use super::{Brush, FieldPlanes};
use crate::base::geometry::Point;
use crate::render::theme::colour::ease;

/// The number of cells that are tested at once, to skip empty space quickly.
const CHUNK: usize = 8;
/// The opacity of a fresh trail behind hexagons, in 256ths of a live cell's.
const TRAIL: u32 = 90;

pub(super) fn write(
    planes: FieldPlanes,
    brush: Brush,
    swell: Option<Swell>,
    texels: &mut [[u8; 4]],
) {
    let FieldPlanes { size, light, warmth, shade, is_staggered, palette, warmest } = planes;
    let eased: [u8; 256] =
        std::array::from_fn(|light| (ease(light as f32 / 254.0) * 255.0 + 0.5) as u8);
    let has_trails = brush == Brush::Hexagons;
    let width = size.width as usize;
    // Waves lower only cells that have a neighbour on each side, so that outlines keep their shape.
    let lowering = |dot: usize, swell: &Swell| {
        let sides = [dot.wrapping_sub(width), dot.wrapping_sub(1), dot + 1, dot + width];
        let least =
            sides.map(|it| light.get(it).copied().unwrap_or(0)).into_iter().fold(255, u8::min);
        match u32::from(eased[usize::from(least)]) {
            0 => 0,
            inside => (inside * swell.trough(dot % width, dot / width)) >> 8,
        }
    };
    let texel = |dot: usize| {
        let warmth = warmth[dot].min(warmest);
        let shade = shade.map_or(0, |it| it[dot]);
        let [red, green, blue, _] = palette.cell(warmth, shade);
        let mut strength = u32::from(eased[usize::from(light[dot])]);
        if let Some(swell) = &swell {
            strength -= (strength * lowering(dot, swell)) >> 8;
        }
        let cell = times([red, green, blue, 255], strength);
        if !has_trails {
            return cell;
        }
        let [red, green, blue, alpha] = palette.trail(warmth, shade);
        cell + times([red, green, blue, 255], (u32::from(alpha) * TRAIL * (255 - strength)) >> 16)
    };
    texels.fill([0; 4]);
    let chunks = light.as_chunks::<CHUNK>().0.iter().zip(warmth.as_chunks::<CHUNK>().0);
    for (chunk, (&light, &warmth)) in chunks.enumerate() {
        let mut used =
            u64::from_le_bytes(light) | if has_trails { u64::from_le_bytes(warmth) } else { 0 };
        while used != 0 {
            let byte = used.trailing_zeros() / 8;
            used &= !(0xff << (8 * byte));
            let dot = chunk * CHUNK + byte as usize;
            texels[if is_staggered { 2 * dot + dot / width % 2 } else { dot }] =
                texel(dot).to_le_bytes();
        }
    }
    if is_staggered && brush != Brush::Hexagons {
        join(texels, 2 * width, brush);
    }
}

/// Multiplies all four bytes by `strength` / 255, rounding down.
fn times(colour: [u8; 4], strength: u32) -> u32 {
    let word = u32::from_le_bytes(colour);
    let factor = strength + strength / 128;
    ((word & 0xff_00ff) * factor) >> 8 & 0xff_00ff
        | ((word >> 8 & 0xff_00ff) * factor) & 0xff00_ff00
}

/// On a hexagonal lattice, cells occupy every second texel; this fills the gaps in each row. Tubes
/// take the weaker neighbour, so a gap is lit only between two cells. Liquid takes the mean, so one
/// cell is enough.
fn join(texels: &mut [[u8; 4]], width: usize, brush: Brush) {
    for (y, row) in texels.chunks_exact_mut(width).enumerate() {
        for x in (1 + y % 2..width - 1).step_by(2) {
            let [left, right] = [row[x - 1], row[x + 1]].map(u32::from_le_bytes);
            let mean = (left >> 1 & 0x7f7f_7f7f) + (right >> 1 & 0x7f7f_7f7f);
            // The strength is the highest byte.
            row[x] = if brush == Brush::Tubes { left.min(right) } else { mean }.to_le_bytes();
        }
    }
}

/// The deepest trough, in 256ths of a cell's strength, and a crest's width, in summed wave height.
const DEPTH: u32 = 185;
const CREST: u32 = 45;
/// The period of the whole wave pattern.
const SECONDS: f64 = 48.0;
/// For each wave: the change of phase per texel across and per texel down, in 256ths of a turn, and
/// the turns in one period. The first two waves distort the others.
const WAVES: [[i64; 3]; 5] = [[2, -3, 1], [3, 2, -1], [14, 5, 2], [-6, 13, -2], [9, -11, 3]];

/// Slow waves on the liquid material, which give highlights to the inside of a large blob.
pub(super) struct Swell {
    sine: [u8; 256],
    /// Where the field's first texel lies in the world, so that the waves stay put as the view
    /// moves.
    corner: Point,
    /// The current phase of each wave, in 256ths of a turn.
    phases: [i64; 5],
}

impl Swell {
    pub fn new(corner: Point, time: f64) -> Self {
        Self {
            sine: std::array::from_fn(|it| (127.5 + 127.5 * (it as f32 / 256.0 * TAU).sin()) as u8),
            corner,
            phases: WAVES.map(|[.., turns]| (time / SECONDS * 256.0 * turns as f64) as i64),
        }
    }

    /// The depth of the surface below the crests at this texel, in 256ths.
    fn trough(&self, x: usize, y: usize) -> u32 {
        let x = i64::from((self.corner.x as u8).wrapping_add(x as u8));
        let y = i64::from((self.corner.y as u8).wrapping_add(y as u8));
        let wave = |index: usize, bend: i64| {
            let [across, down, _] = WAVES[index];
            self.sine[usize::from((x * across + y * down + self.phases[index] + bend) as u8)]
        };
        let [first, second] = [0, 1].map(|index| i64::from(wave(index, 0)));
        let waves = [wave(2, first), wave(3, second), wave(4, (second - first) / 2)];
        // Crests lie where the three waves cancel, which makes a net like a pool's caustics.
        let away = waves.map(u32::from).iter().sum::<u32>().abs_diff(3 * 255 / 2);
        DEPTH * away / (away + CREST)
    }
}
