//! Writes YUV4MPEG2 video: 4:2:0, limited range, BT.709 (which the header has no field for).

use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;

use super::{Animation, Batches, Picture};
use crate::base::geometry::Size;
use crate::base::simd::vectorized;

/// The weights of red, green and blue in 65,536ths, scaled to the limited range.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE_DIFFERENCE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED_DIFFERENCE: [i32; 3] = [28_784, -26_145, -2_639];

pub fn write(file: &mut dyn Write, batches: &mut Batches) -> Result<()> {
    let Animation { size, fps, .. } = batches.animation;
    let Size { width, height } = size;
    let rate = (fps * 1_000.0).round();
    let rate = if fps.fract() == 0.0 { format!("{fps}:1") } else { format!("{rate}:1000") };
    writeln!(file, "YUV4MPEG2 W{width} H{height} F{rate} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED")?;
    let mut planes = Default::default();
    while let Some((_, pictures)) = batches.next()? {
        for picture in pictures {
            convert(picture, size, &mut planes);
            file.write_all(b"FRAME\n")?;
            for plane in &planes {
                file.write_all(plane)?;
            }
        }
    }
    Ok(file.flush()?)
}

fn convert(picture: &Picture, size: Size, [luma, blue, red]: &mut [Vec<u8>; 3]) {
    let width = size.width as usize;
    let half = width.div_ceil(2);
    luma.resize(size.area(), 0);
    blue.resize(half * size.height.div_ceil(2) as usize, 0);
    red.resize(blue.len(), 0);
    let rows = picture.pixels.par_chunks(2 * width).zip(luma.par_chunks_mut(2 * width));
    let chroma = blue.par_chunks_mut(half).zip(red.par_chunks_mut(half));
    rows.zip(chroma).for_each(|((pixels, luma), (blue, red))| {
        vectorized(
            #[inline(always)]
            || convert_rows(pixels, width, [luma, blue, red]),
        );
    });
}

/// `pixels` holds two rows, or only the last row of a picture with an odd height.
#[inline(always)]
fn convert_rows(pixels: &[[u8; 3]], width: usize, [luma, blue, red]: [&mut [u8]; 3]) {
    let weighted = |[a, b, c]: [i32; 3], [x, y, z]: [i32; 3]| a * x + b * y + c * z;
    for (luma, pixel) in luma.iter_mut().zip(pixels) {
        *luma = (16 + ((weighted(LUMA, pixel.map(i32::from)) + (1 << 15)) >> 16)) as u8;
    }
    let above = &pixels[..width];
    let below = &pixels[pixels.len() - width..];
    for (x, (blue, red)) in blue.iter_mut().zip(red).enumerate() {
        let left = 2 * x;
        let right = (left + 1).min(width - 1);
        let square = [above[left], above[right], below[left], below[right]];
        let sum = [0, 1, 2].map(|channel| square.iter().map(|it| i32::from(it[channel])).sum());
        let chroma = |weights| (128 + ((weighted(weights, sum) + (1 << 17)) >> 18)) as u8;
        *blue = chroma(BLUE_DIFFERENCE);
        *red = chroma(RED_DIFFERENCE);
    }
}
