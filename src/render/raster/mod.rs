//! Draws a [`Frame`] on the CPU. `assets/shaders/cells.frag` draws the same picture on the GPU.
//!
//! The screen is cut into tiles, [`LANES`] pixels wide and as high as a *strip*: the pixel rows
//! between two rows of the bloom (the low-resolution glow). A tile does only the work that its
//! contents need. A tile of nothing but sky is skipped if the target already shows that.

mod detail;
pub mod lanes;
mod mapping;
mod materials;
mod overlay;
mod ridges;
mod sources;
mod sprites;
mod target;
mod tile;
mod words;

use std::ops::Range;

use detail::DetailRows;
use fearless_simd::{Simd, dispatch};
use mapping::{Column, Row, map_columns};
use materials::{Contour, Dots, Hexagons, Layer, Lenia, Liquid, Painted, Tubes};
use sources::{BloomRows, SkyRows};
pub use target::{BareSky, Order, Target};
use tile::Tile;
pub use words::{Sheet, Words};

use crate::base::geometry::Rect;
use crate::base::simd::level;
use crate::render::frame::{Ball, Brush, Frame, Spark};
use crate::render::theme::Sky;

/// The number of pixels that are processed at once with SIMD.
pub const LANES: usize = 16;

/// The height, in rows, of the bands in which a picture is drawn and its changes are reported.
pub const BAND: usize = 48;
/// The most rows in a strip. Over more rows, the sky and bloom could not be drawn as a linear
/// gradient.
const STRIP: usize = 12;

/// A software renderer, which keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Raster {
    columns: Vec<Column>,
    sky: SkyRows,
    bloom: BloomRows,
    sparks: sprites::Slices<Spark>,
    balls: sprites::Slices<Ball>,
    detail: DetailRows,
    strip: Vec<Row>,
    damage: Vec<Rect>,
    /// The pixel buffer that [`Self::draw_bands`] passes to its callback.
    band: Vec<[u8; 4]>,
}

/// A horizontal slice of the picture, at its full width.
struct Band<'a> {
    rows: Range<usize>,
    /// The pixels, starting at the band's first row.
    pixels: &'a mut [[u8; 4]],
    stride: usize,
    order: Order,
    bare: Option<&'a mut BareSky>,
}

impl Band<'_> {
    fn area(&self, width: usize) -> Rect {
        Rect {
            left: 0,
            top: self.rows.start as i64,
            right: width as i64,
            bottom: self.rows.end as i64,
        }
    }

    /// Records that something other than sky has been drawn here.
    #[inline(always)]
    fn cover(&mut self, columns: Range<usize>, rows: Range<usize>) {
        if let Some(bare) = &mut self.bare {
            bare.cover_part(columns, rows);
        }
    }
}

impl Raster {
    /// Draws the frame into a target of the same size. Returns the areas that have changed.
    pub fn draw_into(&mut self, frame: &Frame, target: &mut Target) -> &[Rect] {
        let height = frame.screen.height as usize;
        let Target { stride, order, .. } = *target;
        self.prepare(frame, order);
        target.bare.keep_if_current(frame);
        self.damage.clear();
        for top in (0..height).step_by(BAND) {
            let rows = top..height.min(top + BAND);
            let pixels = &mut target.pixels[top * stride..];
            let bare = Some(&mut *target.bare);
            let changed = self.draw_band(frame, Band { rows, pixels, stride, order, bare });
            if !changed.is_empty() {
                self.damage.push(changed);
            }
        }
        &self.damage
    }

    /// Draws the frame a few rows at a time, and calls `take` with the first row's number and the
    /// pixels.
    pub fn draw_bands(&mut self, frame: &Frame, order: Order, take: impl FnMut(u32, &[[u8; 4]])) {
        self.draw_part(frame, 0..frame.screen.height as usize, order, take);
    }

    /// Like [`Self::draw_bands`], but only for `rows`, which must start at a multiple of [`BAND`].
    pub fn draw_part(
        &mut self,
        frame: &Frame,
        rows: Range<usize>,
        order: Order,
        mut take: impl FnMut(u32, &[[u8; 4]]),
    ) {
        let width = frame.screen.width as usize;
        let end = rows.end;
        self.prepare(frame, order);
        let mut band = std::mem::take(&mut self.band);
        band.resize(width * BAND, [0; 4]);
        for top in rows.step_by(BAND) {
            let rows = top..end.min(top + BAND);
            let pixels = &mut band[..rows.len() * width];
            self.draw_band(frame, Band { rows, pixels, stride: width, order, bare: None });
            take(top as u32, pixels);
        }
        self.band = band;
    }

    /// Hands each row of RGBA pixels to `take`, from the top down.
    pub fn draw(&mut self, frame: &Frame, mut take: impl FnMut(&[[u8; 4]])) {
        let width = frame.screen.width as usize;
        self.draw_bands(frame, Order::Rgba, |_, band| {
            for row in band.chunks(width) {
                take(row);
            }
        });
    }

    fn prepare(&mut self, frame: &Frame, order: Order) {
        map_columns(&mut self.columns, frame);
        self.sky.update(&frame.palette.sky, frame.screen.width as usize, order);
        self.bloom.reset(self.columns.len());
        self.sparks.sort(frame.sparks, frame.screen);
        self.balls.sort(frame.balls, frame.screen);
        if let Some(detail) = frame.detail {
            self.detail.prepare(detail, frame.screen.width as usize, order);
        }
        self.strip.reserve(STRIP);
    }

    /// Returns the area that has changed.
    fn draw_band(&mut self, frame: &Frame, mut band: Band) -> Rect {
        let mut changed = Rect::default();
        // On a small screen the sky's gradient changes within fewer rows, so strips must be
        // shorter.
        let tallest = (frame.screen.height as usize / Sky::ROWS).clamp(1, STRIP);
        let mut remaining = band.rows.clone().map(|y| Row::at(y, frame)).peekable();
        while let Some(first) = remaining.next() {
            self.strip.clear();
            self.strip.push(first);
            while self.strip.len() < tallest
                && let Some(row) = remaining.next_if(|it| it.bloom.first == first.bloom.first)
            {
                self.strip.push(row);
            }
            let drawn = dispatch!(level(), simd => self.draw_material(simd, frame, &mut band));
            changed = changed.union(drawn);
        }
        let shapes = dispatch!(level(), simd => self.paint_shapes(simd, frame, &mut band));
        changed.union(shapes).union(band.paint_overlay(frame))
    }

    #[inline(always)]
    fn paint_shapes<S: Simd>(&mut self, simd: S, frame: &Frame, band: &mut Band) -> Rect {
        let width = frame.screen.width as usize;
        let mut drawn = self.sparks.paint(simd, width, band);
        for ridge in frame.ridges {
            drawn = drawn.union(ridges::paint(simd, ridge, width, band));
        }
        if let Some(detail) = frame.detail {
            drawn = drawn.union(self.detail.paint(simd, detail, width, band));
        }
        drawn.union(self.balls.paint(simd, width, band))
    }

    fn draw_material<S: Simd>(&mut self, simd: S, frame: &Frame, band: &mut Band) -> Rect {
        let draw = match frame.field.map(|it| it.brush) {
            None => Self::vectorized_strip::<S, Dots>,
            Some(Brush::Hexagons) => Self::vectorized_strip::<S, Painted<Hexagons<S>, 2>>,
            Some(Brush::Liquid) => Self::vectorized_strip::<S, Painted<Liquid<S>, 3>>,
            Some(Brush::Contour) => Self::vectorized_strip::<S, Painted<Contour<S>, 3>>,
            Some(Brush::Tubes) => Self::vectorized_strip::<S, Painted<Tubes<S>, 2>>,
            Some(Brush::Lenia) => Self::vectorized_strip::<S, Painted<Lenia<S>, 3>>,
        };
        draw(self, simd, frame, band)
    }

    fn vectorized_strip<'a, S: Simd, L: Layer<'a, S>>(
        &mut self,
        simd: S,
        frame: &'a Frame,
        band: &mut Band,
    ) -> Rect {
        simd.vectorize(
            #[inline(always)]
            || self.draw_strip::<S, L>(simd, frame, band),
        )
    }

    #[inline(always)]
    fn draw_strip<'a, S: Simd, L: Layer<'a, S>>(
        &mut self,
        simd: S,
        frame: &'a Frame,
        band: &mut Band,
    ) -> Rect {
        let Band { stride, order, .. } = *band;
        let first = self.strip[0];
        let pixels = &mut band.pixels[(first.y - band.rows.start) * stride..];
        let width = frame.screen.width as usize;
        let rows = first.y..first.y + self.strip.len();
        let white = frame.params.brightness * 255.0 * 256.0;
        let faint = self.sky.hides(first.sky);
        // Group the strip's rows into runs that lie on the same row of cells or texels.
        let mut runs = [const { None }; STRIP];
        let mut start = 0;
        for (run, rows) in runs.iter_mut().zip(self.strip.chunk_by(L::is_same_run)) {
            *run = Some((start..start + rows.len(), L::new(frame, &rows[0], order)));
            start += rows.len();
        }
        let runs = runs.iter().map_while(Option::as_ref);
        self.bloom.seek(frame.bloom, first.bloom, &self.columns);
        let mut left = width;
        let mut right = 0;
        for (word, columns) in self.columns.chunks(64).enumerate() {
            let was_bare = band.bare.as_deref().map_or(0, |bare| bare.common(rows.clone(), word));
            let mut is_bare = 0;
            for (bit, column) in columns.iter().enumerate() {
                let index = word * 64 + bit;
                let mut used_runs = 0;
                for (number, (_, layer)) in runs.clone().enumerate() {
                    used_runs |= u32::from(layer.reaches(column)) << number;
                }
                let glows = self.bloom.peak(index) > faint;
                is_bare |= u64::from(used_runs == 0 && !glows) << bit;
                if (is_bare & was_bare) >> bit & 1 == 1 {
                    continue;
                }
                let x = index * LANES;
                left = left.min(x);
                right = width.min(x + LANES);
                let bloom = if glows {
                    Some(self.bloom.groups(simd, frame.bloom, column, index, order))
                } else {
                    None
                };
                let pixels = &mut pixels[x..];
                let width = right - x;
                let mut tile =
                    Tile { simd, white, column, rows: &self.strip, pixels, stride, width };
                let ground = tile.ground(&self.sky, index, bloom);
                if used_runs == 0 {
                    tile.draw_ground(0..rows.len(), ground);
                    continue;
                }
                for (number, (rows, layer)) in runs.clone().enumerate() {
                    match used_runs >> number & 1 {
                        0 => tile.draw_ground(rows.clone(), ground),
                        _ => layer.draw(&mut tile, rows.clone(), ground),
                    }
                }
            }
            if let Some(bare) = &mut band.bare {
                bare.set(rows.clone(), word, is_bare);
            }
        }
        Rect {
            left: left as i64,
            top: rows.start as i64,
            right: right as i64,
            bottom: rows.end as i64,
        }
    }
}
