//! The field: the texture that every material but plain dots is drawn from. A dot is a drawn cell,
//! or a square of cells when zoomed out. A texel covers one dot, or several if dots are small.
//!
//! A pixel reads only the 2x2 or 3x3 texels round it. On a hexagonal lattice the field has two
//! columns for each dot, so that staggered rows lie on one grid. Cells are then the texels whose
//! column and row add up to an even number, and the other texels join them.

mod bodies;
mod heights;

use super::Planes;
use crate::base::geometry::{Point, Size};
use crate::render::lattice::Lattice;
use crate::render::theme::colour::Rgb;
use crate::render::theme::{Material, Palette};

/// The smallest height of a texel, in pixels, at which its shape can be made out.
const FINEST: f32 = 4.0;

/// A way of drawing a field. Each has a file in `raster/materials` and in
/// `assets/shaders/materials`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Hexagons,
    Liquid,
    Contour,
    Tubes,
    Lenia,
}

impl Brush {
    /// The side of the square of texels that a pixel reads.
    pub fn reach(self) -> u32 {
        match self {
            Self::Hexagons | Self::Tubes => 2,
            Self::Liquid | Self::Contour | Self::Lenia => 3,
        }
    }

    /// The brush for a material, or `None` for plain dots, which need no field.
    pub fn of(material: Material, lattice: Lattice, dot_pixels: f32) -> Option<Self> {
        match material {
            Material::Dots => {
                (lattice == Lattice::Hexagonal && dot_pixels >= FINEST).then_some(Self::Hexagons)
            }
            Material::Liquid => Some(Self::Liquid),
            Material::Contour => Some(Self::Contour),
            Material::Tubes => Some(Self::Tubes),
        }
    }
}

/// Each dot's brightness, recency of birth and palette row, at the field's resolution.
#[derive(Clone, Copy)]
struct FieldPlanes<'a> {
    size: Size,
    light: &'a [u8],
    warmth: &'a [u8],
    shade: Option<&'a [u8]>,
    is_staggered: bool,
    palette: &'a Palette,
    warmest: u8,
}

#[derive(Default)]
pub struct Field {
    pub brush: Brush,
    pub size: Size,
    /// Premultiplied RGBA. A contour field has another format, which [`heights`] describes.
    pub texels: Vec<[u8; 4]>,
    /// Whether the field has two columns for each dot.
    pub is_hexagonal: bool,
    /// For a contour field: the colours of low ground, high ground, cool cells and hot cells, and
    /// the current offset of the levels.
    pub inks: [Rgb; 4],
    pub breath: f32,
    /// For a Lenia field: the rule's radius `R`. The `inks` then colour a creature's trail, body,
    /// outline and new growth.
    pub radius: f32,
    /// A texel's height, in dots.
    grain: usize,
    /// The downsampled light, warmth and shade, used when a texel covers several dots.
    coarse: [Vec<u8>; 3],
    /// The heights of a contour field, and a buffer for blurring them.
    heights: [Vec<u16>; 2],
}

impl Field {
    /// `dot_pixels` is a dot's height without any close-up zoom. `time` is in seconds.
    pub fn update(
        &mut self,
        planes: Planes,
        brush: Brush,
        dot_pixels: f32,
        palette: &Palette,
        warmest: u8,
        time: f64,
    ) {
        let Planes { viewport, light, warmth, shade } = planes;
        let dots = viewport.size();
        self.grain = [1, 2].into_iter().find(|&it| it as f32 * dot_pixels >= FINEST).unwrap_or(4);
        self.is_hexagonal =
            viewport.lattice == Lattice::Hexagonal && self.grain == 1 && viewport.level == 0;
        let size = Size::new(dots.width / self.grain as u32, dots.height / self.grain as u32);
        let is_staggered = self.is_hexagonal;
        let mut planes = FieldPlanes { size, light, warmth, shade, is_staggered, palette, warmest };
        if self.grain > 1 {
            let [light, warmth, shades] = &mut self.coarse;
            // An active region is about a third alive, and the gain makes it look solid.
            shrink(planes.light, dots, self.grain, 2.5, light);
            shrink(planes.warmth, dots, self.grain, 1.1, warmth);
            if let Some(shade) = shade {
                let rows = shade.chunks_exact(dots.width as usize).step_by(self.grain);
                shades.clear();
                shades.extend(rows.flat_map(|row| row.iter().step_by(self.grain)));
            }
            planes = FieldPlanes { light, warmth, shade: shade.and(Some(&shades[..])), ..planes };
        }
        self.brush = brush;
        self.size = Size::new(size.width << u32::from(is_staggered), size.height);
        self.texels.resize(self.size.area(), [0; 4]);
        if brush == Brush::Contour {
            let texel_pixels = dot_pixels * self.grain as f32;
            heights::write(planes, texel_pixels, &mut self.heights, &mut self.texels);
            self.inks = heights::inks(palette, warmest);
            self.breath = heights::breath(time);
        } else {
            let [left, top] =
                [viewport.area.left, viewport.area.top].map(|it| it / self.grain as i64);
            let swell =
                (brush == Brush::Liquid).then(|| bodies::Swell::new(Point::new(left, top), time));
            bodies::write(planes, brush, swell, &mut self.texels);
        }
    }

    /// Turns this into a Lenia field with one texel for each dot, and returns the texels for the
    /// caller to fill.
    pub fn for_lenia(&mut self, size: Size, radius: f32, inks: [Rgb; 4]) -> &mut [[u8; 4]] {
        self.brush = Brush::Lenia;
        self.size = size;
        self.grain = 1;
        self.is_hexagonal = false;
        self.radius = radius;
        self.inks = inks;
        self.texels.resize(size.area(), [0; 4]);
        &mut self.texels
    }

    /// The scale and the offset that convert a position in dots to one in texels, each across and
    /// down.
    pub fn mapping(&self) -> ([f32; 2], [f32; 2]) {
        let down = 1.0 / self.grain as f32;
        if self.is_hexagonal { ([2.0, 1.0], [-0.5, 0.0]) } else { ([down; 2], [0.0; 2]) }
    }

    /// A texel's height in pixels, and its width over its height.
    pub fn texel_shape(&self, params: super::DrawParams) -> (f32, f32) {
        let ([across, down], _) = self.mapping();
        (params.scale / down, params.stretch * down / across)
    }

    /// Half the width of a contour's lines, in pixels.
    pub fn line_weight(&self, params: super::DrawParams) -> f32 {
        (self.texel_shape(params).0 / 22.0).clamp(0.45, 1.1)
    }
}

/// Downsamples a plane to the mean of each square of `grain` by `grain` dots, times `gain`.
fn shrink(plane: &[u8], size: Size, grain: usize, gain: f32, target: &mut Vec<u8>) {
    let width = size.width as usize;
    let factor = (gain * 64.0) as u32 / (grain * grain) as u32;
    target.resize(size.area() / (grain * grain), 0);
    for (rows, target) in
        plane.chunks_exact(width * grain).zip(target.chunks_exact_mut(width / grain))
    {
        crate::base::simd::vectorized(
            #[inline(always)]
            || match grain {
                2 => shrink_row::<2>(rows, factor, target),
                _ => shrink_row::<4>(rows, factor, target),
            },
        );
    }
}

#[inline(always)]
fn shrink_row<const GRAIN: usize>(rows: &[u8], factor: u32, target: &mut [u8]) {
    let count = target.len();
    let rows: [&[[u8; GRAIN]]; GRAIN] =
        std::array::from_fn(|row| &rows.as_chunks().0[row * count..][..count]);
    for (x, target) in target.iter_mut().enumerate() {
        let sum: u32 = rows.iter().flat_map(|row| row[x]).map(u32::from).sum();
        *target = ((sum * factor) >> 6).min(255) as u8;
    }
}
