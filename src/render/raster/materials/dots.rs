//! Draws each cell as a dot, over a fainter dot for its trail.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::Layer;
use crate::render::frame::{Frame, to_byte};
use crate::render::raster::lanes::{Colour, byte, load, mix, spread};
use crate::render::raster::mapping::{Column, Row, Spot};
use crate::render::raster::tile::{Ground, Tile};
use crate::render::raster::{LANES, Order};

/// The appearance of the dots under a group of pixels. Colours are squared, to approximate linear
/// light.
struct DotGroup<S: Simd> {
    cell: Colour<S>,
    cell_opacity: f32x16<S>,
    /// The radius, as a share of a fully lit dot's.
    cell_radius: f32x16<S>,
    trail: Colour<S>,
    trail_opacity: f32x16<S>,
}

/// The row of dots that lies under several consecutive rows of pixels.
pub struct Dots<'a> {
    frame: &'a Frame<'a>,
    row: Spot,
    order: Order,
    warmest: u8,
    outline: (f32, f32),
    sharpness: f32,
    /// That row's brightness, recency of birth and palette row, for each dot.
    light: &'a [u8],
    warmth: &'a [u8],
    shade: Option<&'a [u8]>,
}

impl<'a, S: Simd> Layer<'a, S> for Dots<'a> {
    fn is_same_run(first: &Row, second: &Row) -> bool {
        (first.spot.dots, first.spot.nearest) == (second.spot.dots, second.spot.nearest)
    }

    #[inline(always)]
    fn new(frame: &'a Frame, row: &Row, order: Order) -> Self {
        let width = frame.dots.width as usize;
        let row = row.spot;
        let nearest = |plane: &'a [u8]| &plane[row.nearest as usize * width..][..width];
        Self {
            frame,
            row,
            order,
            warmest: to_byte(frame.params.warmest),
            outline: frame.params.outline(frame.palette.roundness),
            sharpness: frame.params.sharpness(),
            light: nearest(frame.light),
            warmth: nearest(frame.warmth),
            shade: frame.shade.map(nearest),
        }
    }

    /// Unless dots blend, at most seven lie under a [`Column`], so one `u64` tests them all.
    #[inline(always)]
    fn reaches(&self, column: &Column) -> bool {
        let [first, last] = [column.nearest[0] as usize, column.nearest[LANES - 1] as usize];
        match (self.light[first..].first_chunk(), self.warmth[first..].first_chunk()) {
            (Some(&light), Some(&warmth)) if !self.frame.params.blends() => {
                (u64::from_le_bytes(light) | u64::from_le_bytes(warmth))
                    << (56 - 8 * (last - first))
                    != 0
            }
            _ => true,
        }
    }

    #[inline(always)]
    fn draw(&self, tile: &mut Tile<S>, rows: Range<usize>, ground: Ground<S>) {
        let simd = tile.simd;
        let Frame { params, palette, .. } = self.frame;
        let dots = self.group(simd, tile.column);
        let (flat, rim) = self.outline;
        let sharpness = self.sharpness;
        let solidity = params.solidity();
        let side = (load(simd, &tile.column.distance) - flat).max(0.0);
        // The light that a trail adds where it covers a pixel: its own, less the sky that it hides.
        let trail = ground.sky.mul_add(f32x16::splat(simd, -palette.staining), dots.trail);
        let trail = trail.times(dots.trail_opacity * ground.clearness);
        for index in rows {
            let down = (f32x16::splat(simd, tile.rows[index].spot.distance) - flat).max(0.0);
            let edge = side.mul_add(side, down * down).sqrt().mul_add(-sharpness, 0.5);
            let in_cell = dots.cell_radius.mul_add(rim * sharpness, edge).max(solidity).min(1.0);
            let in_trail = (edge + 0.8 * rim * sharpness).max(solidity).min(1.0);
            let light = trail.mul_add(in_trail, ground.light_at(index));
            tile.put_light(index, light.mix(dots.cell, in_cell * dots.cell_opacity));
        }
    }
}

impl Dots<'_> {
    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, column: &Column) -> DotGroup<S> {
        let params = self.frame.params;
        let (light, cell, trail) = if params.blends() {
            let warmth =
                (self.blended(simd, self.frame.warmth, column) + 0.5).to_int::<u32x16<S>>();
            let [mut cell, mut trail] = [[0; LANES]; 2];
            for (lane, warmth) in warmth.to_array().into_iter().enumerate() {
                [cell[lane], trail[lane]] =
                    self.colours(column.nearest[lane] as usize, warmth as u8);
            }
            let light = self.blended(simd, self.frame.light, column);
            (light, u32x16::load_array(simd, cell), u32x16::load_array(simd, trail))
        } else {
            let [light, cell, trail] = spread(
                simd,
                &column.nearest,
                #[inline(always)]
                |x| {
                    let [cell, trail] = self.colours(x, self.warmth[x]);
                    [self.light[x].into(), cell, trail]
                },
            );
            (byte(light, 0), cell, trail)
        };
        let light = (light * (1.0 / 254.0)).min(1.0);
        let light = light * light * light.mul_add(-2.0, 3.0);
        let trail_opacity = byte(trail, 3) * (params.trail_opacity / 255.0);
        let cell = Colour::unpack(cell, self.order);
        let trail = Colour::unpack(trail, self.order);
        DotGroup {
            cell: cell * cell,
            cell_opacity: light * light.sqrt() * params.cell_opacity,
            cell_radius: light.mul_add(0.4, 0.6),
            trail: trail * trail,
            trail_opacity,
        }
    }

    /// The packed colours of a dot's cell and of its trail.
    #[inline(always)]
    fn colours(&self, x: usize, warmth: u8) -> [u32; 2] {
        let palette = self.frame.palette;
        let shade = self.shade.map_or(0, |shade| shade[x]);
        let warmth = warmth.min(self.warmest);
        let cell = u32::from_le_bytes(palette.cell(warmth, shade));
        [cell, u32::from_le_bytes(palette.trail(warmth, shade))]
    }

    #[inline(always)]
    fn blended<S: Simd>(&self, simd: S, plane: &[u8], column: &Column) -> f32x16<S> {
        let width = self.frame.dots.width as usize;
        let [above, below] = self.row.dots.both();
        let above = &plane[above * width..][..width];
        let below = &plane[below * width..][..width];
        let mut corners = [0; LANES];
        for (lane, corners) in corners.iter_mut().enumerate() {
            let [left, right] =
                [column.dots.first[lane] as usize, column.dots.second[lane] as usize];
            *corners = u32::from_le_bytes([above[left], above[right], below[left], below[right]]);
        }
        let corners = u32x16::load_array(simd, corners);
        let across = load(simd, &column.dots.amount);
        let above = mix(byte(corners, 0), byte(corners, 1), across);
        let below = mix(byte(corners, 2), byte(corners, 3), across);
        mix(above, below, f32x16::splat(simd, self.row.dots.amount))
    }
}
