//! Maps each column and row of pixels to positions in the grids that it samples: the dots (drawn
//! cells), the field (a material's texture), the bloom (the glow) and the sky.

use super::LANES;
use crate::base::simd::vectorized;
use crate::render::frame::{DrawParams, Field, Frame, Mapping};
use crate::render::theme::Sky;

/// A pixel's dither along one axis, in 256ths of a colour level, in bytes 0 and 2 of a word.
#[inline(always)]
fn dither(pixel: usize, axis: usize) -> u32 {
    /// The increments per pixel along each axis. These values spread the dither evenly and without
    /// a pattern.
    const STEPS: [u32; 2] = [(0.754_877_7 * 65_536.0) as u32, (0.569_840_3 * 65_536.0) as u32];
    ((pixel as u32).wrapping_mul(STEPS[axis]) >> 8 & 0xff) * 0x1_0001
}

/// For one axis: the scale and offset from dots to the first texel of the square that a pixel
/// reads, and the number of texels at which that square can start.
type FieldAxis = (f32, f32, u32);

fn field_axis(field: Option<&Field>, axis: usize) -> FieldAxis {
    let Some(field) = field else { return (0.0, 0.0, 1) };
    let (factors, offsets) = field.mapping();
    let reach = field.brush.reach();
    let count = [field.size.width, field.size.height][axis];
    (factors[axis], offsets[axis] - (reach - 1) as f32 / 2.0, count + 1 - reach)
}

/// A position between two neighbouring samples, for linear interpolation.
#[derive(Clone, Copy, PartialEq)]
pub struct Between {
    pub first: u32,
    pub second: u32,
    pub amount: f32,
}

impl Between {
    #[inline(always)]
    fn at(position: f32, count: u32) -> Self {
        let position = position.max(0.0).min((count - 1) as f32);
        // Adding 2^23 leaves the integer in the lowest bits. A cast would not vectorise.
        let first = (position.floor() + 8_388_608.0).to_bits() & 0x7f_ffff;
        Self { first, second: (first + 1).min(count - 1), amount: position - position.floor() }
    }

    pub fn on_sky(pixel: usize, pixels: usize, count: usize) -> Self {
        Self::at((pixel as f32 + 0.5) / pixels as f32 * (count - 1) as f32, count as u32)
    }

    #[inline(always)]
    fn on_bloom(pixel: f32, axis: usize, mapping: Mapping, count: u32) -> Self {
        Self::at(mapping.position(pixel + 0.5, axis) - 0.5, count)
    }

    /// The first texel of the square that a pixel reads, and the pixel's position in it.
    #[inline(always)]
    fn on_field(on_dots: f32, (factor, offset, count): FieldAxis) -> Self {
        Self::at(on_dots * factor + offset, count)
    }

    pub fn both(self) -> [usize; 2] {
        [self.first as usize, self.second as usize]
    }
}

/// Where a pixel falls along one axis of the dots.
#[derive(Clone, Copy)]
pub struct Spot {
    pub dots: Between,
    pub nearest: u32,
    /// The distance from the middle of the nearest dot, from 0 to 0.5.
    pub distance: f32,
}

impl Spot {
    #[inline(always)]
    fn at(position: f32, [unmixed, slope]: [f32; 2], count: u32) -> Self {
        let inside = position - position.floor() - 0.5;
        let lean = (inside - inside.max(-unmixed).min(unmixed)) * slope;
        Self {
            dots: Between::at(position.floor() + lean, count),
            nearest: Between::at(position.floor(), count).first,
            distance: inside.abs(),
        }
    }
}

#[inline(always)]
fn on_dots(pixel: f32, axis: usize, params: DrawParams) -> f32 {
    params.corner[axis] + (pixel + 0.5) / params.scales()[axis]
}

#[derive(Clone, Copy)]
pub struct Row {
    pub y: usize,
    pub spot: Spot,
    pub bloom: Between,
    pub field: Between,
    pub sky: Between,
    pub dither: u32,
    /// The row's brightness in 256ths, if there are scanlines.
    pub scanline: Option<u32>,
}

impl Row {
    pub fn at(y: usize, frame: &Frame) -> Self {
        let position = on_dots(y as f32, 1, frame.params);
        let [depth, period] = frame.scanlines();
        let between = || 0.5 - 0.5 * ((y as f32 / period).fract() * std::f32::consts::TAU).cos();
        Self {
            y,
            field: Between::on_field(position, field_axis(frame.field, 1)),
            scanline: (depth > 0.0).then(|| (256.0 * (1.0 - depth * between())).round() as u32),
            spot: Spot::at(position, frame.params.blending(), frame.dots.height),
            bloom: Between::on_bloom(y as f32, 1, frame.bloom_mapping, frame.bloom.size().height),
            sky: Between::on_sky(y, frame.screen.height as usize, Sky::ROWS),
            dither: dither(y, 1),
        }
    }
}

/// A [`Between`] for each lane.
#[derive(Clone, Default)]
pub struct Betweens {
    pub first: [u32; LANES],
    pub second: [u32; LANES],
    pub amount: [f32; LANES],
}

impl Betweens {
    #[inline(always)]
    fn set(&mut self, lane: usize, Between { first, second, amount }: Between) {
        self.first[lane] = first;
        self.second[lane] = second;
        self.amount[lane] = amount;
    }
}

/// The sampling positions of [`LANES`] adjacent columns of pixels.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Column {
    pub dots: Betweens,
    pub nearest: [u32; LANES],
    pub distance: [f32; LANES],
    pub bloom: Betweens,
    pub field: Betweens,
    pub dither: [u32; LANES],
}

pub fn map_columns(columns: &mut Vec<Column>, frame: &Frame) {
    columns.resize((frame.screen.width as usize).div_ceil(LANES), Column::default());
    let params = frame.params;
    let dots = frame.dots.width;
    let bloom = frame.bloom_mapping;
    let texels = frame.bloom.size().width;
    let blending = params.blending();

    let field = field_axis(frame.field, 0);
    vectorized(
        #[inline(always)]
        move || {
            for (index, column) in columns.iter_mut().enumerate() {
                for lane in 0..LANES {
                    let x = (index * LANES) as f32 + lane as f32;
                    let position = on_dots(x, 0, params);
                    let spot = Spot::at(position, blending, dots);
                    column.dots.set(lane, spot.dots);
                    column.nearest[lane] = spot.nearest;
                    column.distance[lane] = spot.distance;
                    column.bloom.set(lane, Between::on_bloom(x, 0, bloom, texels));
                    column.field.set(lane, Between::on_field(position, field));
                    column.dither[lane] = dither(index * LANES + lane, 0);
                }
            }
        },
    );
}
