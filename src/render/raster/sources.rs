//! The sky, the bloom and the dots, stretched across to a value for each pixel.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::lanes::{Colour, Group, byte, load, mix, spread};
use super::layout::{Between, Column, Columns, Spot};
use super::{LANES, Order};
use crate::render::frame::{Bloom, Frame, to_byte};
use crate::render::theme::Sky;
use crate::render::theme::colour::mix_each;

/// Every row of the sky's grid, kept until the sky changes.
#[derive(Default)]
pub struct SkyRows {
    source: Option<(Sky, usize, Order)>,
    groups: Vec<[Group<3>; Sky::ROWS]>,
    /// For each row, the brightest bloom that adds under half a step to any of its pixels.
    faint: Vec<u8>,
}

impl SkyRows {
    pub fn update(&mut self, sky: &Sky, width: usize, order: Order) {
        let source = Some((sky.clone(), width, order));
        if self.source == source {
            return;
        }
        self.source = source;
        let count = width.div_ceil(LANES);
        self.groups.resize(count, [Group::ZERO; Sky::ROWS]);
        for x in 0..count * LANES {
            let place = Between::on_sky(x, width, Sky::COLUMNS);
            for (y, colours) in sky.colours.chunks_exact(Sky::COLUMNS).enumerate() {
                let [left, right] = place.both().map(|it| colours[it]);
                let colour = order.arranged(mix_each(left, right, place.amount));
                for (lanes, value) in self.groups[x / LANES][y].0.iter_mut().zip(colour) {
                    lanes[x % LANES] = value;
                }
            }
        }
        // Light adds as squares, so a small `bloom` adds about bloom² / (2 × sky).
        let darkest = |row: &[[f32; 3]]| row.as_flattened().iter().fold(1.0f32, |a, &b| a.min(b));
        self.faint.clear();
        self.faint.extend(
            sky.colours.chunks_exact(Sky::COLUMNS).map(|row| (darkest(row) * 255.0).sqrt() as u8),
        );
    }

    /// The brightest bloom that does not show between these rows.
    pub fn hides(&self, rows: Between) -> u8 {
        let [above, below] = rows.both().map(|y| self.faint[y]);
        above.min(below)
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, rows: Between, index: usize) -> Colour<S> {
        let ([above, below], column) = (rows.both(), &self.groups[index]);
        column[above].colour(simd).mix(column[below].colour(simd), f32x16::splat(simd, rows.amount))
    }
}

#[derive(Default)]
struct BloomRow {
    y: Option<usize>,
    /// No byte under a group is larger than this.
    peaks: Vec<u8>,
    /// A group is stretched when a tile first needs it.
    is_stretched: Vec<bool>,
    groups: Vec<Group<4>>,
}

impl BloomRow {
    #[inline(always)]
    fn texels<'a>(&self, bloom: &'a Bloom) -> &'a [[u8; 4]] {
        let width = bloom.size().width as usize;
        &bloom.texels()[self.y.unwrap_or(0) * width..][..width]
    }

    #[inline(always)]
    fn stretch<S: Simd>(
        &mut self,
        simd: S,
        bloom: &Bloom,
        column: &Column,
        index: usize,
        order: Order,
    ) {
        if std::mem::replace(&mut self.is_stretched[index], true) {
            return;
        }
        let texels = self.texels(bloom);
        let [left, right] = spread(
            simd,
            &column.bloom.first,
            #[inline(always)]
            |x| {
                [
                    u32::from_le_bytes(texels[x]),
                    u32::from_le_bytes(texels[(x + 1).min(texels.len() - 1)]),
                ]
            },
        );
        let amount = load(simd, &column.bloom.amount);
        for (lanes, channel) in self.groups[index].0.iter_mut().zip(order.arranged([0, 1, 2, 3])) {
            (mix(byte(left, channel), byte(right, channel), amount) * (1.0 / 255.0))
                .store_array(lanes);
        }
    }
}

/// The two rows of bloom that a strip lies between.
#[derive(Default)]
pub struct BloomRows([BloomRow; 2]);

impl BloomRows {
    pub fn reset(&mut self, count: usize) {
        for row in &mut self.0 {
            row.y = None;
            row.peaks.resize(count, 0);
            row.is_stretched.resize(count, false);
            row.groups.resize(count, Group::ZERO);
        }
    }

    #[inline(always)]
    pub fn seek(&mut self, bloom: &Bloom, rows: Between, columns: &Columns) {
        if self.0[1].y == Some(rows.first as usize) && rows.first != rows.second {
            self.0.swap(0, 1);
        }
        for (row, y) in self.0.iter_mut().zip(rows.both()) {
            if row.y.replace(y) == Some(y) {
                continue;
            }
            row.is_stretched.fill(false);
            let texels = row.texels(bloom);
            for (peak, Column { bloom, .. }) in row.peaks.iter_mut().zip(columns.iter()) {
                let under = &texels[bloom.first[0] as usize..=bloom.second[LANES - 1] as usize];
                let all = under.iter().fold(0, |all, &texel| all | u32::from_le_bytes(texel));
                *peak = all.to_le_bytes().into_iter().fold(0, u8::max);
            }
        }
    }

    #[inline(always)]
    pub fn peak(&self, index: usize) -> u8 {
        self.0[0].peaks[index].max(self.0[1].peaks[index])
    }

    #[inline(always)]
    pub fn groups<S: Simd>(
        &mut self,
        simd: S,
        bloom: &Bloom,
        column: &Column,
        index: usize,
        order: Order,
    ) -> [&Group<4>; 2] {
        for row in &mut self.0 {
            row.stretch(simd, bloom, column, index, order);
        }
        [&self.0[0].groups[index], &self.0[1].groups[index]]
    }
}

/// What the dots under a group of pixels look like. Colours are squared.
pub struct DotGroup<S: Simd> {
    pub cell: Colour<S>,
    pub cell_opacity: f32x16<S>,
    /// As a share of the largest.
    pub cell_radius: f32x16<S>,
    pub trail: Colour<S>,
    pub trail_opacity: f32x16<S>,
}

/// The dots under a run of rows.
pub struct Dots<'a> {
    frame: &'a Frame<'a>,
    row: Spot,
    order: Order,
    warmest: u8,
    /// The nearest row of each plane.
    light: &'a [u8],
    warmth: &'a [u8],
    shade: Option<&'a [u8]>,
}

impl<'a> Dots<'a> {
    #[inline(always)]
    pub fn new(frame: &'a Frame, row: Spot, order: Order) -> Self {
        let width = frame.dots.width as usize;
        let nearest = |plane: &'a [u8]| &plane[row.nearest as usize * width..][..width];
        let (light, warmth) = (nearest(frame.light), nearest(frame.warmth));
        Self {
            frame,
            row,
            order,
            warmest: to_byte(frame.params.warmest),
            light,
            warmth,
            shade: frame.shade.map(nearest),
        }
    }

    /// False only if no dot shows in these columns. Unblended, at most seven lie under them.
    #[inline(always)]
    pub fn reach(&self, column: &Column) -> bool {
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
    pub fn group<S: Simd>(&self, simd: S, column: &Column) -> DotGroup<S> {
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
        let (cell, trail) = (Colour::unpack(cell, self.order), Colour::unpack(trail, self.order));
        DotGroup {
            cell: cell * cell,
            cell_opacity: light * light.sqrt() * params.cell_opacity,
            cell_radius: light.mul_add(0.4, 0.6),
            trail: trail * trail,
            trail_opacity,
        }
    }

    /// Of a dot's cell and its trail.
    #[inline(always)]
    fn colours(&self, x: usize, warmth: u8) -> [u32; 2] {
        let (palette, shade) = (self.frame.palette, self.shade.map_or(0, |shade| shade[x]));
        let warmth = warmth.min(self.warmest);
        [
            u32::from_le_bytes(palette.cell(warmth, shade)),
            u32::from_le_bytes(palette.trail(warmth, shade)),
        ]
    }

    #[inline(always)]
    fn blended<S: Simd>(&self, simd: S, plane: &[u8], column: &Column) -> f32x16<S> {
        let width = self.frame.dots.width as usize;
        let [above, below] = self.row.dots.both();
        let (above, below) = (&plane[above * width..][..width], &plane[below * width..][..width]);
        let mut corners = [0; LANES];
        for (lane, corners) in corners.iter_mut().enumerate() {
            let [left, right] =
                [column.dots.first[lane] as usize, column.dots.second[lane] as usize];
            *corners = u32::from_le_bytes([above[left], above[right], below[left], below[right]]);
        }
        let (corners, across) =
            (u32x16::load_array(simd, corners), load(simd, &column.dots.amount));
        let above = mix(byte(corners, 0), byte(corners, 1), across);
        let below = mix(byte(corners, 2), byte(corners, 3), across);
        mix(above, below, f32x16::splat(simd, self.row.dots.amount))
    }
}
