//! PNG, animated if there are several frames. The png crate encodes one frame at a time, so to
//! use every core, each frame is encoded as a PNG of its own and their image data is then joined.

use std::io::Write;

use anyhow::Result;
use png::chunk::{self, ChunkType};
use rayon::prelude::*;

use super::{Animation, Batches};
use crate::store::still;

pub fn write(file: impl Write, batches: &mut Batches) -> Result<()> {
    let Animation { size, frames, fps } = batches.animation;
    let mut writer = still::png_writer(file, size)?;
    let mut sequence = 0u32..;
    let mut numbered = |data: &[u8]| [&sequence.next().unwrap_or(0).to_be_bytes(), data].concat();
    // The fcTL chunk: frame size, offset, delay as a fraction, and 0 for no disposal or blending.
    let control = [
        [size.width, size.height, 0, 0].map(u32::to_be_bytes).as_flattened(),
        [100, (fps * 100.0).round() as u16, 0].map(u16::to_be_bytes).as_flattened(),
    ]
    .concat();
    if frames > 1 {
        writer.write_chunk(chunk::acTL, [frames, 0].map(u32::to_be_bytes).as_flattened())?;
    }
    while let Some((first, pictures)) = batches.next()? {
        let encoded = pictures.par_iter().map(|it| still::encode(size, it.pixels.as_flattened()));
        for (number, png) in (first..).zip(encoded.collect::<Result<Vec<_>>>()?) {
            if frames > 1 {
                writer.write_chunk(chunk::fcTL, &numbered(&control))?;
            }
            for (_, data) in chunks(&png).filter(|it| it.0 == chunk::IDAT) {
                match number {
                    0 => writer.write_chunk(chunk::IDAT, data)?,
                    _ => writer.write_chunk(chunk::fdAT, &numbered(data))?,
                }
            }
        }
    }
    Ok(writer.finish()?)
}

/// The chunks of a PNG. After the 8-byte signature, each has a length, a type, data and a checksum.
fn chunks(png: &[u8]) -> impl Iterator<Item = (ChunkType, &[u8])> {
    let mut rest = &png[8..];
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at(u32::from_be_bytes(*length) as usize);
        rest = &after[4..];
        Some((ChunkType(*kind), data))
    })
}
