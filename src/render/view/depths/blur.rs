//! Blurs a density, a row at a time.

use super::density::Density;

/// The greatest variance of a blur, in square texels.
pub const WIDEST: f32 = 1.17;
/// The texels on each side that a blur reads. Those at the edges of a density are left out.
pub const REACH: usize = 2;

#[derive(Default)]
pub struct Blur {
    /// The weights, in 256ths, of the texels 0, 1 and 2 away.
    weights: [u16; 3],
    /// A row after the vertical pass, and after both.
    rows: [Vec<[u8; 4]>; 2],
}

impl Blur {
    pub fn prepare(&mut self, density: &Density, variance: f32) {
        let side = variance.clamp(0.0, WIDEST) / 4.0;
        let [near, far] =
            [2.0 * side * (1.0 - 2.0 * side), side * side].map(|it| (256.0 * it + 0.5) as u16);
        self.weights = [256 - 2 * (near + far), near, far];
        for row in &mut self.rows {
            row.clear();
            row.resize(density.area.width() as usize, [0; 4]);
        }
    }

    #[inline(always)]
    pub fn row(&mut self, density: &Density, y: usize) -> &[[u8; 4]] {
        let width = density.area.width() as usize;
        let [upright, both] = &mut self.rows;
        let rows =
            std::array::from_fn(|it| density.texels[(y + it - REACH) * width..].as_flattened());
        weigh(rows, self.weights, upright.as_flattened_mut());
        let shifted = std::array::from_fn(|it| upright[it..].as_flattened());
        weigh(shifted, self.weights, both[REACH..width - REACH].as_flattened_mut());
        both
    }
}

/// The sum cannot overflow. Wrapping arithmetic lets it vectorise even where overflow is checked.
#[inline(always)]
fn weigh(sources: [&[u8]; 5], [own, near, far]: [u16; 3], target: &mut [u8]) {
    let [a, b, c, d, e] = sources.map(|it| &it[..target.len()]);
    for (index, target) in target.iter_mut().enumerate() {
        let pair = |first: &[u8], second: &[u8]| u16::from(first[index]) + u16::from(second[index]);
        let sum = pair(a, e).wrapping_mul(far).wrapping_add(pair(b, d).wrapping_mul(near));
        *target =
            (u16::from(c[index]).wrapping_mul(own).wrapping_add(sum).wrapping_add(128) >> 8) as u8;
    }
}
