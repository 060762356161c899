//! Blurs the values of a board, and shifts them with a current.

use crate::automata::rule::Grid;
use crate::base::simd::vectorized;

/// Mixes each value with those `distance` away on either side, across and then down. `blur` is the
/// weight of each neighbour. `drifts` are the shift to the right for each row, and the shift
/// downward for each column.
pub fn filter(
    grid: Grid,
    values: &mut [f32],
    scratch: &mut [f32],
    distance: usize,
    blur: f32,
    drifts: [&[f32]; 2],
) {
    let width = grid.size.width as usize;
    let height = grid.size.height as usize;
    let wraps = grid.torus().is_some();
    let beside = |at: usize, side: usize| match wraps {
        true => [(at + distance * (side - 1)) % side, (at + distance) % side],
        false => [at.saturating_sub(distance), (at + distance).min(side - 1)],
    };
    vectorized(
        #[inline(always)]
        move || {
            let rows = values.chunks_exact(width).zip(scratch.chunks_exact_mut(width));
            for ((row, target), &drift) in rows.zip(drifts[0]) {
                let margin = distance.min(width);
                let neighbours = row.iter().zip(row.get(2 * distance..).unwrap_or_default());
                for ((target, &own), (&before, &after)) in
                    target[margin..].iter_mut().zip(&row[margin..]).zip(neighbours)
                {
                    *target = mix([before, own, after], blur, drift);
                }
                for x in (0..margin).chain(width - margin..width) {
                    let [before, after] = beside(x, width).map(|it| row[it]);
                    target[x] = mix([before, row[x], after], blur, drift);
                }
            }
            for (y, target) in values.chunks_exact_mut(width).enumerate() {
                let row = |y: usize| &scratch[y * width..][..width];
                let [above, below] = beside(y, height).map(row);
                let sources = above.iter().zip(row(y)).zip(below.iter().zip(drifts[1]));
                for (target, ((&above, &own), (&below, &drift))) in target.iter_mut().zip(sources) {
                    *target = mix([above, own, below], blur, drift);
                }
            }
        },
    );
}

#[inline(always)]
fn mix([before, own, after]: [f32; 3], blur: f32, drift: f32) -> f32 {
    own + (before - own) * (blur + drift.max(0.0)) + (after - own) * (blur - drift.min(0.0))
}

/// The distances for a series of filters, each with a `blur` of 0.25, that together approximate a
/// Gaussian with this standard `deviation`.
pub fn distances(deviation: f32) -> impl Iterator<Item = usize> {
    // One filter's variance is half the square of its distance.
    let mut left = 2.0 * deviation * deviation;
    (0..).map_while(move |pass: usize| {
        let distance = (pass / 2 + 1).min(left.sqrt() as usize);
        left -= (distance * distance) as f32;
        (distance > 0).then_some(distance)
    })
}
