//! A [`Frame`] to pixels on the CPU. `assets/shaders/cells.frag` is the same picture on the GPU.

mod balls;

use crate::base::simd::vectorized;
use crate::render::frame::{DrawParams, Frame, to_byte};
use crate::render::theme::Sky;
use crate::render::theme::colour::{ease, mix, mix_each};

/// Pixels are worked on this many at a time, each quantity in an array of its own.
const LANES: usize = 16;
type Group<const N: usize> = [[f32; LANES]; N];

/// The steps of the dither from pixel to pixel, which spread it evenly and without a pattern.
const DITHER: [f32; 2] = [0.754_877_7, 0.569_840_3];

/// One row of pixels, with `N` quantities for each.
#[derive(Default)]
struct Row<const N: usize> {
    groups: Vec<Group<N>>,
    /// What it was last filled from; a row serves for as many screen rows as it can.
    source: Option<(usize, u32)>,
}

impl<const N: usize> Row<N> {
    fn reset(&mut self, width: usize) {
        self.groups.resize(width.div_ceil(LANES), [[0.0; LANES]; N]);
        self.source = None;
    }

    #[inline(always)]
    fn fill(&mut self, source: (usize, u32), value: impl Fn(usize) -> [f32; N]) {
        if self.source.replace(source) == Some(source) {
            return;
        }
        for (index, group) in self.groups.iter_mut().enumerate() {
            for lane in 0..LANES {
                let value = value(index * LANES + lane);
                group.iter_mut().zip(value).for_each(|(lanes, value)| lanes[lane] = value);
            }
        }
    }
}

/// A place between two samples of a line.
#[derive(Clone, Copy)]
struct Between {
    first: usize,
    second: usize,
    amount: f32,
}

impl Between {
    fn at(position: f32, count: usize) -> Self {
        let position = position.clamp(0.0, (count - 1) as f32);
        let first = position as usize;
        Self { first, second: (first + 1).min(count - 1), amount: position - first as f32 }
    }
}

/// A small image stretched over the screen: the two of its rows that a screen row lies between.
#[derive(Default)]
struct Stretched<const N: usize> {
    columns: Vec<Between>,
    rows: [Row<N>; 2],
}

impl<const N: usize> Stretched<N> {
    fn reset(&mut self, width: usize, column: impl Fn(usize) -> Between) {
        self.columns.clear();
        self.columns.extend((0..width.next_multiple_of(LANES)).map(column));
        self.rows.iter_mut().for_each(|row| row.reset(width));
    }

    #[inline(always)]
    fn seek(&mut self, row: Between, sample: impl Fn(usize, usize) -> [f32; N]) {
        if self.rows[1].source == Some((row.first, 0)) && row.first != row.second {
            self.rows.swap(0, 1);
        }
        for (target, y) in self.rows.iter_mut().zip([row.first, row.second]) {
            target.fill(
                (y, 0),
                #[inline(always)]
                |x| {
                    let Between { first, second, amount } = self.columns[x];
                    mix_each(sample(first, y), sample(second, y), amount)
                },
            );
        }
    }
}

/// Where a pixel falls along one axis of the dots.
#[derive(Clone, Copy)]
struct Spot {
    dots: Between,
    nearest: usize,
    /// From the middle of the nearest dot, from 0 to 0.5.
    distance: f32,
}

impl Spot {
    fn of(pixel: usize, axis: usize, params: DrawParams, count: u32) -> Self {
        let position = on_dots(pixel, axis, params);
        let inside = position - position.floor() - 0.5;
        let [unmixed, slope] = params.blending();
        let lean = (inside - inside.clamp(-unmixed, unmixed)) * slope;
        Self {
            dots: Between::at(position.floor() + lean, count as usize),
            nearest: Between::at(position.floor(), count as usize).first,
            distance: inside.abs(),
        }
    }
}

fn on_dots(pixel: usize, axis: usize, params: DrawParams) -> f32 {
    params.corner[axis] + (pixel as f32 + 0.5) / params.scale
}

/// Keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Raster {
    sky: Stretched<3>,
    bloom: Stretched<4>,
    spots: Vec<Spot>,
    /// Each pixel's distance from its dot's middle, and its dither.
    across: Row<2>,
    /// Each pixel's cell and trail in RGBA, and the cell's radius.
    dots: Row<9>,
    /// With one group to spare, for the balls.
    pixels: Vec<[[u8; 4]; LANES]>,
    bands: balls::Bands,
}

impl Raster {
    /// Replaces `picture` with the frame's RGBA pixels.
    pub fn draw_into(&mut self, frame: &Frame, picture: &mut Vec<[u8; 4]>) {
        picture.clear();
        picture.reserve_exact(frame.screen.area());
        self.draw(frame, |row| picture.extend_from_slice(row));
    }

    /// Hands each row of RGBA pixels to `take`, from the top down.
    pub fn draw(&mut self, frame: &Frame, mut take: impl FnMut(&[[u8; 4]])) {
        let (params, bloom) = (frame.params, frame.bloom.size());
        let (width, height) = (frame.screen.width as usize, frame.screen.height as usize);
        let on_sky = |pixel: usize, pixels: usize, count: usize| {
            Between::at((pixel as f32 + 0.5) / pixels as f32 * (count - 1) as f32, count)
        };
        let on_bloom = |pixel: usize, axis: usize, count: u32| {
            Between::at(
                on_dots(pixel, axis, params) / frame.bloom.grain() as f32 - 0.5,
                count as usize,
            )
        };
        self.sky.reset(width, |x| on_sky(x, width, Sky::COLUMNS));
        self.bloom.reset(width, |x| on_bloom(x, 0, bloom.width));
        self.spots.clear();
        self.spots.extend(
            (0..width.next_multiple_of(LANES)).map(|x| Spot::of(x, 0, params, frame.dots.width)),
        );
        self.across.reset(width);
        self.across.fill((0, 0), |x| [self.spots[x].distance, (x as f32 * DITHER[0]).fract()]);
        self.dots.reset(width);
        self.pixels.resize(width.div_ceil(LANES) + 1, [[0; 4]; LANES]);
        self.bands.sort(frame.balls, height);

        for y in 0..height {
            let (sky_row, bloom_row) = (on_sky(y, height, Sky::ROWS), on_bloom(y, 1, bloom.height));
            let spot = Spot::of(y, 1, params, frame.dots.height);
            vectorized(
                #[inline(always)]
                || {
                    self.sky.seek(sky_row, |x, y| frame.palette.sky.colours[y * Sky::COLUMNS + x]);
                    self.bloom.seek(bloom_row, |x, y| {
                        unit(frame.bloom.texels()[y * bloom.width as usize + x])
                    });
                    self.dots.fill(
                        (spot.dots.first, spot.dots.amount.to_bits()),
                        #[inline(always)]
                        |x| look_up(frame, self.spots[x], spot),
                    );
                    let dither = (y as f32 * DITHER[1]).fract();
                    self.compose(frame, [sky_row.amount, bloom_row.amount, spot.distance, dither]);
                    self.bands.paint(frame.balls, y, self.pixels.as_flattened_mut());
                },
            );
            take(&self.pixels.as_flattened()[..width]);
        }
    }

    #[inline(always)]
    fn compose(&mut self, frame: &Frame, [sky_amount, bloom_amount, down, dither]: [f32; 4]) {
        let (params, staining) = (frame.params, frame.palette.staining);
        let (sharpness, solidity) = (params.sharpness(), params.solidity());
        let (flat, rim) = params.outline(frame.palette.roundness);
        let down = (down - flat).max(0.0);
        let cover = |radius: f32, distance: f32| {
            ((radius - distance) * sharpness + 0.5).clamp(solidity, 1.0)
        };
        for (index, pixels) in self.pixels[..self.across.groups.len()].iter_mut().enumerate() {
            let [sky_above, sky_below] = self.sky.rows.each_ref().map(|row| &row.groups[index]);
            let [bloom_above, bloom_below] =
                self.bloom.rows.each_ref().map(|row| &row.groups[index]);
            let (across, dots) = (&self.across.groups[index], &self.dots.groups[index]);
            let mut packed = [0u32; LANES];
            for lane in 0..LANES {
                let side = (across[0][lane] - flat).max(0.0);
                let distance = (side * side + down * down).sqrt();

                let cell = dots[3][lane] * cover(rim * dots[8][lane], distance);
                let trail = dots[7][lane] * cover(rim * 0.8, distance);
                let bloom = |channel: usize| {
                    mix(bloom_above[channel][lane], bloom_below[channel][lane], bloom_amount)
                        .powi(2)
                };
                let noise = across[1][lane] + dither;
                let noise = (if noise >= 1.0 { noise - 1.5 } else { noise - 0.5 }) * 0.98;
                // Only as an argument can a closure be marked.
                let channel = std::convert::identity(
                    #[inline(always)]
                    |channel: usize| {
                        let sky =
                            mix(sky_above[channel][lane], sky_below[channel][lane], sky_amount);
                        let light =
                            sky * sky * (1.0 - trail * staining) + dots[4 + channel][lane] * trail;
                        let light = mix(
                            light * (1.0 - bloom(3)) + bloom(channel),
                            dots[channel][lane],
                            cell,
                        );
                        u32::from(to_byte(
                            (light.sqrt() * params.brightness * 255.0 + noise).clamp(0.0, 255.0),
                        ))
                    },
                );
                packed[lane] = channel(0) | channel(1) << 8 | channel(2) << 16 | 0xff << 24;
            }
            *pixels = packed.map(u32::to_le_bytes);
        }
    }
}

#[inline(always)]
fn unit(bytes: [u8; 4]) -> [f32; 4] {
    bytes.map(|byte| f32::from(byte) * (1.0 / 255.0))
}

#[inline(always)]
fn look_up(frame: &Frame, column: Spot, row: Spot) -> [f32; 9] {
    let width = frame.dots.width as usize;
    let nearest = row.nearest * width + column.nearest;
    let sample = |plane: &[u8]| {
        if !frame.params.blends() {
            return f32::from(plane[nearest]);
        }
        let Between { first, second, amount } = column.dots;
        let along = |y: usize| {
            mix(plane[y * width + first].into(), plane[y * width + second].into(), amount)
        };
        mix(along(row.dots.first), along(row.dots.second), row.dots.amount)
    };
    let (light, warmth) = (
        ease(sample(frame.light) * (1.0 / 254.0)),
        to_byte(sample(frame.warmth).min(frame.params.warmest)),
    );
    let shade = frame.shade.map_or(0, |shade| shade[nearest]);
    let [red, green, blue, _] = unit(frame.palette.cell(warmth, shade));
    let [trail_red, trail_green, trail_blue, trail] = unit(frame.palette.trail(warmth, shade));
    [
        red * red,
        green * green,
        blue * blue,
        light * light.sqrt() * frame.params.cell_opacity,
        trail_red * trail_red,
        trail_green * trail_green,
        trail_blue * trail_blue,
        trail * frame.params.trail_opacity,
        0.6 + 0.4 * light,
    ]
}
