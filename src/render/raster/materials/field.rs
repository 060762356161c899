//! Code shared by the materials that are drawn from a field: a texture of the cells.

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::Layer;
use crate::render::frame::{Field, Frame};
use crate::render::raster::lanes::{Colour, byte, load, spread_texels};
use crate::render::raster::mapping::{Column, Row};
use crate::render::raster::tile::{Ground, Tile};
use crate::render::raster::{LANES, Order};

/// The most texels of a row that usually lie under a tile.
const WINDOW: usize = 8;

/// Values that are the same for all of a frame's pixels.
#[derive(Clone, Copy)]
pub struct Constants<'a> {
    pub field: &'a Field,
    pub order: Order,
    /// A texel's height in pixels, and its width over its height.
    pub pixels: f32,
    pub aspect: f32,
    pub staining: f32,
    pub line_weight: f32,
}

/// The `N` by `N` texels round each of a row of pixels.
pub struct Patch<S: Simd, const N: usize> {
    /// The texels, row by row.
    pub texels: [[u32x16<S>; N]; N],
    /// Each pixel's horizontal position, from 0 to 1. It runs between the middles of the two texels
    /// if `N` is 2, and across the middle texel if `N` is 3.
    pub x: f32x16<S>,
    /// On a hexagonal field, 1 where the top left texel is a cell, and 0 where it lies between two.
    pub is_cell: f32x16<S>,
}

/// A material, as a function of the `N` by `N` texels round a pixel.
pub trait Painter<S: Simd, const N: usize> {
    /// Works out whatever does not depend on a pixel's vertical position within the texel.
    fn prepare(patch: Patch<S, N>, constants: Constants) -> Self;

    /// The linear colour of a row of pixels at `y` (0 to 1, like `x`), painted over `ground`.
    fn paint(&self, y: f32, ground: Colour<S>, constants: Constants) -> Colour<S>;

    /// Whether the patch has no sharp detail, so that the rows between two others need no painting.
    #[inline(always)]
    fn is_smooth(&self, _constants: Constants) -> bool {
        false
    }
}

/// The `N` rows of texels that lie under several consecutive rows of pixels.
pub struct Painted<'a, P, const N: usize> {
    rows: [&'a [[u8; 4]]; N],
    top: u32,
    constants: Constants<'a>,
    opacity: f32,
    painter: PhantomData<P>,
}

impl<'a, S: Simd, P: Painter<S, N>, const N: usize> Layer<'a, S> for Painted<'a, P, N> {
    fn is_same_run(first: &Row, second: &Row) -> bool {
        first.field.first == second.field.first
    }

    #[inline(always)]
    fn new(frame: &'a Frame, row: &Row, order: Order) -> Self {
        let field = frame.field.expect("a brush has a field");
        let width = field.size.width as usize;
        let top = row.field.first;
        let (pixels, aspect) = field.texel_shape(frame.params);
        let staining = frame.palette.staining;
        let line_weight = field.line_weight(frame.params);
        Self {
            rows: std::array::from_fn(|y| &field.texels[(top as usize + y) * width..][..width]),
            top,
            constants: Constants { field, order, pixels, aspect, staining, line_weight },
            opacity: frame.params.cell_opacity,
            painter: PhantomData,
        }
    }

    #[inline(always)]
    fn reaches(&self, column: &Column) -> bool {
        let under = column.field.first[0] as usize..column.field.first[LANES - 1] as usize + N;
        let mut any = 0;
        for row in self.rows {
            // A fixed number of texels is tested without a loop.
            any |= match row[under.start..].first_chunk::<WINDOW>() {
                Some(texels) if under.len() <= WINDOW => (0..WINDOW).fold(0, |any, x| {
                    any | if x < under.len() { u32::from_le_bytes(texels[x]) } else { 0 }
                }),
                _ => row[under.clone()].iter().fold(0, |any, &it| any | u32::from_le_bytes(it)),
            };
        }
        any != 0
    }

    #[inline(always)]
    fn draw(&self, tile: &mut Tile<S>, rows: Range<usize>, ground: Ground<S>) {
        let simd = tile.simd;
        let column = &tile.column.field;
        let first = u32x16::load_array_ref(simd, &column.first);
        let mut texels = [[first; N]; N];
        for (texels, row) in texels.iter_mut().zip(self.rows) {
            *texels = spread_texels(simd, &column.first, row);
        }
        let is_cell = ((first + (self.top + 1)) & 1).cast_signed().to_float();
        let painter =
            P::prepare(Patch { texels, x: load(simd, &column.amount), is_cell }, self.constants);
        if rows.len() > 2 && painter.is_smooth(self.constants) {
            let [top, bottom] = [rows.start, rows.end - 1];
            let ends = [
                self.light(&painter, tile, top, ground),
                self.light(&painter, tile, bottom, ground),
            ];
            return tile.draw_between(rows, ends);
        }
        for index in rows {
            tile.put_light(index, self.light(&painter, tile, index, ground));
        }
    }
}

impl<P, const N: usize> Painted<'_, P, N> {
    /// The linear colour of row `index` of a tile.
    #[inline(always)]
    fn light<S: Simd>(
        &self,
        painter: &P,
        tile: &Tile<S>,
        index: usize,
        ground: Ground<S>,
    ) -> Colour<S>
    where
        P: Painter<S, N>,
    {
        let under = ground.light_at(index);
        let light = painter.paint(tile.rows[index].field.amount, under, self.constants);
        if self.opacity < 1.0 {
            under.mix(light, f32x16::splat(tile.simd, self.opacity))
        } else {
            light
        }
    }
}

/// The quadratic B-spline through three values, as the coefficients of 1, t and t².
#[inline(always)]
pub fn spline<S: Simd>([a, b, c]: [f32x16<S>; 3]) -> [f32x16<S>; 3] {
    [(a + b) * 0.5, b - a, (a + c).mul_add(0.5, -b)]
}

#[inline(always)]
pub fn value<S: Simd>([constant, linear, square]: [f32x16<S>; 3], t: f32x16<S>) -> f32x16<S> {
    square.mul_add(t, linear).mul_add(t, constant)
}

#[inline(always)]
pub fn slope<S: Simd>([_, linear, square]: [f32x16<S>; 3], t: f32x16<S>) -> f32x16<S> {
    square.mul_add(t + t, linear)
}

/// Interpolates one quantity of 3x3 texels horizontally. Returns its value and its horizontal
/// slope, each as a spline in the vertical direction.
#[inline(always)]
pub fn splined<S: Simd>(
    patch: &Patch<S, 3>,
    aspect: f32,
    read: impl Fn(u32x16<S>) -> f32x16<S>,
) -> [[f32x16<S>; 3]; 2] {
    let [mut values, mut slopes] = [[patch.x; 3]; 2];
    for (row, &[a, b, c]) in patch.texels.iter().enumerate() {
        let across = spline([read(a), read(b), read(c)]);
        values[row] = value(across, patch.x);
        slopes[row] = slope(across, patch.x) * (1.0 / aspect);
    }
    [spline(values), spline(slopes)]
}

/// Like [`splined`], for byte number `index` of the texels, from 0 to 1.
#[inline(always)]
pub fn splined_byte<S: Simd>(patch: &Patch<S, 3>, aspect: f32, index: u32) -> [[f32x16<S>; 3]; 2] {
    splined(
        patch,
        aspect,
        #[inline(always)]
        |it| byte(it, index) * (1.0 / 255.0),
    )
}

#[inline(always)]
pub fn strength<S: Simd>(texel: u32x16<S>) -> f32x16<S> {
    byte(texel, 3) * (1.0 / 255.0)
}
