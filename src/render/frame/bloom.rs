//! The bloom: a low-resolution glow round newborn cells and their trails. It is the sum of a close
//! and a wide blur. Its input is a grid of dots (drawn cells), whose warmth is how recently a cell
//! was born there.

use super::Planes;
use super::viewport::COARSE;
use crate::base::geometry::Size;
use crate::base::simd::vectorized;
use crate::render::theme::Palette;
use crate::render::theme::colour::{Rgb, mix_each};
use crate::world::random;

/// Premultiplied RGBA in linear light. Alpha is how much of the sky the light hides.
pub type Light = [f32; 4];

/// The strengths of the close glow, of the wide glow, and of the haze along trails.
const NEAR: f32 = 0.34;
const FAR: f32 = 0.5;
const SMOKE: f32 = 0.36;
/// For upward rays: the share of the close glow that feeds a ray, and its maximum brightness.
const RAY: f32 = 0.9;
const BRIGHTEST_RAY: f32 = 0.4;
/// The warmth (0 to 255) above which a dot glows.
const GLOWING: u8 = 170;
/// The most rows of dots that are sampled for one texel.
const SAMPLED_ROWS: usize = 8;

#[derive(Default)]
pub struct Bloom {
    size: Size,
    /// The square roots of the [`Light`] values, which keep more precision in dark tones.
    texels: Vec<[u8; 4]>,
    /// A texel's side, in dots.
    grain: usize,
    near: Vec<Light>,
    far: Vec<Light>,
    scratch: Vec<Light>,
    /// For each column of dots in a row of texels: the sums of glow and of warmth.
    sums: [Vec<u16>; 2],
}

impl Bloom {
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    pub fn grain(&self) -> usize {
        self.grain
    }

    pub fn update(&mut self, planes: Planes, palette: &Palette, opacity: f32) {
        self.take_in(planes, palette);
        if palette.curtains > 0.0 {
            self.raise_curtains(planes.viewport.area.left / self.grain as i64, palette);
        }
        self.blur();
        self.pack(opacity);
    }

    /// Replaces the light with that of these planes.
    pub fn take_in(&mut self, planes: Planes, palette: &Palette) {
        let dots = planes.viewport.size();
        let grain = planes.viewport.grain;
        self.resize(Size::new(dots.width / grain as u32, dots.height / grain as u32), grain);
        for sums in &mut self.sums {
            sums.resize(dots.width as usize, 0);
        }
        vectorized(
            #[inline(always)]
            // Constant arguments let the compiler unroll the inner loops for the usual grains.
            || match grain {
                1 => self.gather(1, planes, palette),
                2 => self.gather(2, planes, palette),
                4 => self.gather(4, planes, palette),
                _ => self.gather(grain, planes, palette),
            },
        );
    }

    /// Smears the close glow upward into aurora-like rays, which take the trail's colour as they
    /// rise.
    fn raise_curtains(&mut self, first_column: i64, palette: &Palette) {
        let width = self.size.width as usize;
        let height = self.size.height as f32;
        let [red, green, blue, _] = palette.trail(120, 0).map(f32::from);
        let brightest = red.max(green).max(blue).max(1.0);
        let hem = light_of([red, green, blue].map(|it| it / brightest), palette, 1.0);
        // For each column: the ray accumulated so far, and its decay, gain and colour change for
        // each row.
        let (rays, lengths) = self.scratch.split_at_mut(width);
        rays.fill([0.0; 4]);
        for (x, length) in (first_column..).zip(&mut lengths[..width]) {
            let chance = |span: i64| random::unit(span as u64, x.div_euclid(span) as u64) as f32;
            let rows = height * palette.curtains * (0.03 + 0.15 * chance(1) * chance(3));
            *length = [(-1.0 / rows).exp(), RAY * (0.3 + chance(2)), 0.6 / (rows + 2.0), 0.0];
        }
        for row in self.near.chunks_exact_mut(width).rev() {
            for ((near, ray), &[kept, gain, turning, _]) in
                row.iter_mut().zip(rays.iter_mut()).zip(&*lengths)
            {
                let strength = ray[0].max(ray[1]).max(ray[2]);
                let turned = mix_each(*ray, hem.map(|it| it * strength), turning);
                // Saturate the gain, so that many cells lengthen a ray but hardly brighten it.
                let gain = gain * (1.0 - strength / BRIGHTEST_RAY).max(0.0);
                for channel in 0..4 {
                    // The tiny term keeps a ray from dwindling into denormals, which are slow.
                    ray[channel] = turned[channel] * kept + near[channel] * gain + 1e-9;
                    near[channel] += ray[channel];
                }
            }
        }
    }

    fn resize(&mut self, size: Size, grain: usize) {
        self.size = size;
        self.grain = grain;
        self.texels.resize(size.area(), [0; 4]);
        self.near.resize(size.area(), [0.0; 4]);
        self.scratch.resize(size.area(), [0.0; 4]);
        self.far.clear();
        self.far.resize(size.area() / (COARSE * COARSE), [0.0; 4]);
    }

    /// Empties the bloom, ready for calls to [`Self::add`], with one texel for each dot. The sides
    /// must be multiples of [`COARSE`].
    pub fn clear(&mut self, size: Size) {
        self.near.clear();
        self.resize(size, 1);
    }

    /// Adds light to the close and the wide glow at `place` (in texels), with bilinear weights.
    #[inline(always)]
    pub fn add(&mut self, place: [f32; 2], near: Light, far: Light) {
        let width = self.size.width as usize;
        let height = self.size.height as usize;
        for (lights, light, side) in [(&mut self.near, near, 1), (&mut self.far, far, COARSE)] {
            let [x, y] = place.map(|it| it / side as f32 - 0.5);
            let width = width / side;
            let [left, top] = [x, y].map(|it| it as u32);
            if x < 0.0 || y < 0.0 || left as usize + 1 >= width || top as usize + 1 >= height / side
            {
                continue;
            }
            let first = top as usize * width + left as usize;
            let right = x - left as f32;
            let down = y - top as f32;
            let shares = [
                (1.0 - right) * (1.0 - down),
                right * (1.0 - down),
                (1.0 - right) * down,
                right * down,
            ];
            for (step, share) in [0, 1, width, width + 1].into_iter().zip(shares) {
                for (sum, it) in lights[first + step].iter_mut().zip(light) {
                    *sum += it * share;
                }
            }
        }
    }

    /// Blurs the close and the wide glow. Several weak passes make the glow of one cell round, where
    /// a strong one would make it square.
    pub fn blur(&mut self) {
        let width = self.size.width as usize;
        let (passes, weight) = if self.grain == 1 { (3, 1.0 / 6.0) } else { (2, 0.125) };
        vectorized(
            #[inline(always)]
            || {
                for _ in 0..passes {
                    blur(&mut self.near, &mut self.scratch, width, weight);
                }
                for _ in 0..4 {
                    blur(&mut self.far, &mut self.scratch, width / COARSE, 0.125);
                }
            },
        );
    }

    /// The rows of the close glow, for a caller that adds sharper light after [`Self::blur`].
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Light]> {
        self.near.chunks_exact_mut(self.size.width as usize)
    }

    /// Packs the light into texels.
    pub fn pack(&mut self, opacity: f32) {
        vectorized(
            #[inline(always)]
            || self.combine(opacity),
        );
    }

    #[inline(always)]
    fn gather(&mut self, grain: usize, planes: Planes, palette: &Palette) {
        let width = self.size.width as usize;
        let dots = width * grain;
        let halo = (palette.halo * 255.0) as u8;
        let stride = grain.div_ceil(SAMPLED_ROWS);
        let mean = stride as f32 / (grain * grain) as f32;
        let glow_unit = palette.glow_strength * mean / 255.0;
        let light_of = |colour: Rgb, strength: f32| light_of(colour, palette, strength);
        let near_glows = palette.glow.map(|colour| light_of(colour, glow_unit * NEAR));
        let far_unit = glow_unit * FAR / (COARSE * COARSE) as f32;
        let far_glows = palette.far_glow.map(|colour| light_of(colour, far_unit));
        for (y, near) in self.near.chunks_exact_mut(width).enumerate() {
            let [glow_sums, warmth_sums] = &mut self.sums;
            glow_sums.fill(0);
            warmth_sums.fill(0);
            for row in (y * grain..(y + 1) * grain).step_by(stride) {
                let cells = planes.light[row * dots..].iter().zip(&planes.warmth[row * dots..]);
                for ((glow, sum), (&light, &warmth)) in
                    glow_sums.iter_mut().zip(warmth_sums.iter_mut()).zip(cells)
                {
                    *glow += u16::from(light.min((warmth.saturating_sub(GLOWING) * 3).max(halo)));
                    *sum += u16::from(warmth);
                }
            }
            let far = &mut self.far[y / COARSE * (width / COARSE)..];
            let sums = glow_sums.chunks_exact(grain).zip(warmth_sums.chunks_exact(grain));
            for (x, (near, (glow, warmth))) in near.iter_mut().zip(sums).enumerate() {
                let total =
                    |sums: &[u16]| sums.iter().map(|&sum| u32::from(sum)).sum::<u32>() as f32;
                let glow = total(glow);
                let warmth = total(warmth) * mean;
                if glow + warmth == 0.0 {
                    *near = [0.0; 4];
                    continue;
                }
                let shade = planes.shade.map_or(0, |shade| shade[y * grain * dots + x * grain]);
                let [red, green, blue, alpha] =
                    palette.trail(warmth as u8, shade).map(|it| f32::from(it) * (1.0 / 255.0));
                let smoke = light_of([red, green, blue], alpha * SMOKE);
                let row = Palette::row(shade);
                for channel in 0..4 {
                    near[channel] = near_glows[row][channel] * glow + smoke[channel];
                    far[x / COARSE][channel] += far_glows[row][channel] * glow;
                }
            }
        }
    }

    /// Upsamples the wide glow, adds it to the close glow, and packs the sum into `texels`.
    #[inline(always)]
    fn combine(&mut self, opacity: f32) {
        let width = self.size.width as usize;
        let far_width = width / COARSE;
        let far_height = self.size.height as usize / COARSE;
        let between = |fine: usize, count: usize| {
            let position = ((fine as f32 + 0.5) / COARSE as f32 - 0.5).max(0.0);
            let first = position as usize;
            (first, (first + 1).min(count - 1), position - first as f32)
        };
        let wide = &mut self.scratch[..far_height * width];
        for (wide, far) in wide.chunks_exact_mut(width).zip(self.far.chunks_exact(far_width)) {
            for (x, light) in wide.iter_mut().enumerate() {
                let (left, right, amount) = between(x, far_width);
                *light = mix_each(far[left], far[right], amount);
            }
        }
        let rows = self.texels.chunks_exact_mut(width).zip(self.near.chunks_exact(width));
        for (y, (texels, near)) in rows.enumerate() {
            let (above, below, amount) = between(y, far_height);
            let far = wide[above * width..]
                .as_flattened()
                .iter()
                .zip(wide[below * width..].as_flattened());
            let channels = texels.as_flattened_mut().iter_mut().zip(near.as_flattened());
            for ((byte, near), (above, below)) in channels.zip(far) {
                let light = (near + above + (below - above) * amount) * opacity;
                *byte = to_byte(light.min(1.0).sqrt() * 255.0);
            }
        }
    }
}

#[inline(always)]
pub fn light_of([red, green, blue]: Rgb, palette: &Palette, strength: f32) -> Light {
    [red * red, green * green, blue * blue, palette.staining].map(|it| it * strength)
}

/// Rounds a number from 0 to 255. Unlike `as`, this vectorises: adding 2^23 leaves the nearest
/// whole number in the lowest bits.
#[inline(always)]
pub fn to_byte(value: f32) -> u8 {
    (value + 8_388_608.0).to_bits() as u8
}

/// Blurs across and then down, giving each neighbour this `weight`. Light bleeds between the ends
/// of rows, but those are off screen.
#[inline(always)]
fn blur(lights: &mut [Light], scratch: &mut [Light], width: usize, weight: f32) {
    let lights = lights.as_flattened_mut();
    let count = width * 4;
    let scratch = &mut scratch.as_flattened_mut()[..lights.len()];
    let weigh =
        |before: f32, own: f32, after: f32| (1.0 - 2.0 * weight) * own + weight * (before + after);
    filter(lights, scratch, 4, weigh);
    filter(scratch, lights, count, weigh);
}

/// Combines each value with the two that lie `distance` before and after it. The ends are copied.
#[inline(always)]
pub fn filter<T: Copy>(
    source: &[T],
    target: &mut [T],
    distance: usize,
    combine: impl Fn(T, T, T) -> T,
) {
    let end = source.len() - distance;
    target[..distance].copy_from_slice(&source[..distance]);
    target[end..].copy_from_slice(&source[end..]);
    let neighbours = source.iter().zip(source.get(2 * distance..).unwrap_or_default());
    for ((target, &own), (&before, &after)) in
        target[distance..].iter_mut().zip(&source[distance..]).zip(neighbours)
    {
        *target = combine(before, own, after);
    }
}
