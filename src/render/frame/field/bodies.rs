//! A field of cells: each texel is a cell's colour times how much of it is there, and that amount.

use super::swell::Swell;
use super::{Brush, FieldPlanes};
use crate::render::theme::colour::ease;

/// The number of dots that are tested at once, to skip empty space quickly.
const CHUNK: usize = 8;
/// How strong a hexagon's fresh trail is, in 256ths of a cell.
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

/// On a hexagonal lattice, fills the texels between a row's cells. A tube needs a cell at both
/// ends, whereas liquid flows from either.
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
