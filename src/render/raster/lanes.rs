//! Arithmetic on [`LANES`] pixels at once.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x16, u8x64, u32x16};

use super::{LANES, Order};

/// `N` values for each of [`LANES`] pixels, stored aligned for SIMD loads.
#[derive(Clone)]
#[repr(align(64))]
pub struct Group<const N: usize>(pub [[f32; LANES]; N]);

impl<const N: usize> Group<N> {
    pub const ZERO: Self = Self([[0.0; LANES]; N]);

    /// The first three quantities, as a colour.
    #[inline(always)]
    pub fn colour<S: Simd>(&self, simd: S) -> Colour<S> {
        Colour([load(simd, &self.0[0]), load(simd, &self.0[1]), load(simd, &self.0[2])])
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, lanes)
}

#[inline(always)]
pub fn mix<S: Simd>(from: f32x16<S>, to: f32x16<S>, amount: f32x16<S>) -> f32x16<S> {
    (to - from).mul_add(amount, from)
}

/// Byte number `index` of each word.
#[inline(always)]
pub fn byte<S: Simd>(words: u32x16<S>, index: u32) -> f32x16<S> {
    (words >> (8 * index) & 0xff).cast_signed().to_float()
}

/// Gathers `value(index)` into each lane. `indices` must not decrease. Since many lanes share an
/// index, `value` is called once for each index and distributed with selects.
#[inline(always)]
pub fn spread<S: Simd, const N: usize>(
    simd: S,
    indices: &[u32; LANES],
    value: impl Fn(usize) -> [u32; N],
) -> [u32x16<S>; N] {
    let wanted = u32x16::load_array_ref(simd, indices);
    let mut all = [wanted; N];
    for index in indices[0]..indices[LANES - 1] + 1 {
        let is_wanted = wanted.simd_eq(index);
        for (lanes, value) in all.iter_mut().zip(value(index as usize)) {
            *lanes = is_wanted.select(u32x16::splat(simd, value), *lanes);
        }
    }
    all
}

#[inline(always)]
pub fn unit<S: Simd>(value: f32x16<S>) -> f32x16<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
pub fn smoothstep<S: Simd>(value: f32x16<S>) -> f32x16<S> {
    let share = unit(value);
    share * share * share.mul_add(-2.0, 3.0)
}

/// A square root to within a fifth of an 8-bit level, without the processor's slow divider. Halving
/// the exponent guesses its reciprocal, and one step of Newton's method refines that.
#[inline(always)]
fn rough_sqrt<S: Simd>(value: f32x16<S>) -> f32x16<S> {
    let guess = (0x5f1f_fff9 - (value.bitcast::<u32x16<S>>() >> 1)).bitcast::<f32x16<S>>();
    let root = value * guess;
    root * (root * guess).mul_add(-0.703_952_25, 1.681_914_1)
}

/// The numbers from 0 to 15.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> f32x16<S> {
    f32x16::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.])
}

/// The word at each of these indices of a table.
#[inline(always)]
pub fn gather<S: Simd>(table: &[[u8; 4]], indices: u32x16<S>) -> u32x16<S> {
    let mut words = indices.to_array();
    for word in &mut words {
        *word = u32::from_le_bytes(table[(*word as usize).min(table.len() - 1)]);
    }
    u32x16::load_array(indices.simd, words)
}

/// Blends a colour, whose channels run from 0 to 255, into opaque pixels.
#[inline(always)]
pub fn painted_over<S: Simd>(pixels: u8x64<S>, colour: Colour<S>, opacity: f32x16<S>) -> u8x64<S> {
    let old = u32x16::from_bytes(pixels);
    let mut new = u32x16::splat(opacity.simd, 0xff << 24);
    for channel in 0..3 {
        // Adding 2^23 rounds into the lowest byte. The exponent, in the highest byte, is either
        // shifted out or hidden by the alpha.
        let mixed = mix(byte(old, channel), colour.0[channel as usize], opacity) + 8_388_608.0;
        new |= mixed.bitcast::<u32x16<S>>() << (8 * channel);
    }
    new.to_bytes()
}

/// Loads `N` adjacent texels of a row into each lane, starting at that lane's index. `indices` must
/// not decrease. The last texel stands in for those beyond the row.
#[inline(always)]
pub fn spread_texels<S: Simd, const N: usize>(
    simd: S,
    indices: &[u32; LANES],
    row: &[[u8; 4]],
) -> [u32x16<S>; N] {
    let left = indices[0] as usize;
    let mut texels = [u32x16::load_array_ref(simd, indices); N];
    // Unless texels are small, at most four lie under the lanes, and a shuffle distributes them.
    if indices[LANES - 1] as usize - left < 4 && left + N + 3 <= row.len() {
        let shuffle = ((texels[0] - indices[0]) * 0x0404_0404 + 0x0302_0100).to_bytes();
        for (x, texels) in texels.iter_mut().enumerate() {
            let four = u8x16::from_slice(simd, row[left + x..][..4].as_flattened());
            *texels =
                u32x16::from_bytes(u8x64::block_splat(four).swizzle_dyn_within_blocks(shuffle));
        }
        return texels;
    }
    spread(
        simd,
        indices,
        #[inline(always)]
        |x| std::array::from_fn(|it| u32::from_le_bytes(row[(x + it).min(row.len() - 1)])),
    )
}

/// A colour for each lane, with the channels in the target's [`Order`].
#[derive(Clone, Copy)]
pub struct Colour<S: Simd>(pub [f32x16<S>; 3]);

impl<S: Simd> Colour<S> {
    #[inline(always)]
    pub fn splat(simd: S, [a, b, c]: [f32; 3]) -> Self {
        Self([f32x16::splat(simd, a), f32x16::splat(simd, b), f32x16::splat(simd, c)])
    }

    /// Converts packed RGBA words to channels from 0 to 1.
    #[inline(always)]
    pub fn unpack(words: u32x16<S>, order: Order) -> Self {
        let [a, b, c] = order.arranged([0, 1, 2]);
        Self([byte(words, a), byte(words, b), byte(words, c)])
            .times(f32x16::splat(words.simd, 1.0 / 255.0))
    }

    #[inline(always)]
    pub fn times(self, factor: f32x16<S>) -> Self {
        self * Self([factor; 3])
    }

    #[inline(always)]
    pub fn mul_add(self, factor: f32x16<S>, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([a.mul_add(factor, x), b.mul_add(factor, y), c.mul_add(factor, z)])
    }

    #[inline(always)]
    pub fn mix(self, Self([x, y, z]): Self, amount: f32x16<S>) -> Self {
        let [a, b, c] = self.0;
        Self([mix(a, x, amount), mix(b, y, amount), mix(c, z, amount)])
    }

    /// Undoes premultiplication by `strength`, which must not be 0.
    #[inline(always)]
    pub fn unmultiplied(self, strength: f32x16<S>) -> Self {
        self.times(f32x16::splat(strength.simd, 1.0) / strength).at_most(1.0)
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        let [a, b, c] = self.0;
        Self([rough_sqrt(a), rough_sqrt(b), rough_sqrt(c)])
    }

    #[inline(always)]
    pub fn at_most(self, most: f32) -> Self {
        let [a, b, c] = self.0;
        Self([a.min(most), b.min(most), c.min(most)])
    }
}

macro_rules! by_channel {
    ($operator:ident, $method:ident) => {
        impl<S: Simd> $operator for Colour<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([x, y, z]): Self) -> Self {
                let [a, b, c] = self.0;
                Self([a.$method(x), b.$method(y), c.$method(z)])
            }
        }
    };
}

by_channel!(Add, add);
by_channel!(Sub, sub);
by_channel!(Mul, mul);
