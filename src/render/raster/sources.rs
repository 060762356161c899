//! The sky and the bloom (the glow), interpolated horizontally to one value for each pixel.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::lanes::{Colour, Group, byte, load, mix, spread_texels};
use super::mapping::{Between, Column};
use super::{LANES, Order};
use crate::render::frame::Bloom;
use crate::render::theme::Sky;

/// Every row of the sky's grid, kept until the sky changes.
#[derive(Default)]
pub struct SkyRows {
    source: Option<(Sky, usize, Order)>,
    groups: Vec<[Group<3>; Sky::ROWS]>,
    /// For each row, the brightest bloom value that changes no pixel by half an 8-bit level.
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
        for (index, groups) in self.groups.iter_mut().enumerate() {
            let places: [Between; LANES] = std::array::from_fn(|lane| {
                Between::on_sky(index * LANES + lane, width, Sky::COLUMNS)
            });
            let is_one_span = places[0].first == places[LANES - 1].first;
            for (group, colours) in groups.iter_mut().zip(sky.colours.chunks_exact(Sky::COLUMNS)) {
                for (lanes, channel) in group.0.iter_mut().zip(order.arranged([0, 1, 2])) {
                    let ends = |place: Between| place.both().map(|it| colours[it][channel]);
                    let first = ends(places[0]);
                    for (value, place) in lanes.iter_mut().zip(places) {
                        let [left, right] = if is_one_span { first } else { ends(place) };
                        *value = left + (right - left) * place.amount;
                    }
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

    /// The brightest bloom that is invisible between these rows.
    pub fn hides(&self, rows: Between) -> u8 {
        let [above, below] = rows.both().map(|y| self.faint[y]);
        above.min(below)
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, rows: Between, index: usize) -> Colour<S> {
        let [above, below] = rows.both();
        let column = &self.groups[index];
        column[above].colour(simd).mix(column[below].colour(simd), f32x16::splat(simd, rows.amount))
    }
}

#[derive(Default)]
struct BloomRow {
    y: Option<usize>,
    /// For each group of pixels, an upper bound on the bytes of the texels under it.
    peaks: Vec<u8>,
    /// Whether each group has been interpolated yet. That is put off until a tile needs it.
    is_stretched: Vec<bool>,
    groups: Vec<Group<4>>,
}

impl BloomRow {
    #[inline(always)]
    fn texels<'a>(&self, bloom: &'a Bloom) -> &'a [[u8; 4]] {
        let width = bloom.size().width as usize;
        &bloom.texels()[self.y.unwrap_or(0) * width..][..width]
    }
}

/// The two rows of bloom above and below the pixel rows that are being drawn.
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
    pub fn seek(&mut self, bloom: &Bloom, rows: Between, columns: &[Column]) {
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

    /// The interpolated values of both rows for one group of pixels.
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
            if std::mem::replace(&mut row.is_stretched[index], true) {
                continue;
            }
            let texels = row.texels(bloom);
            let [left, right] = spread_texels(simd, &column.bloom.first, texels);
            let amount = load(simd, &column.bloom.amount);
            for (lanes, channel) in row.groups[index].0.iter_mut().zip(order.arranged([0, 1, 2, 3]))
            {
                (mix(byte(left, channel), byte(right, channel), amount) * (1.0 / 255.0))
                    .store_array(lanes);
            }
        }
        [&self.0[0].groups[index], &self.0[1].groups[index]]
    }
}
