//! Writes an animated GIF. Each frame stores only the pixels that differ from the previous one.

use std::io::Write;
use std::sync::atomic::{AtomicU8, Ordering};

use anyhow::Result;
use color_quant::NeuQuant;
use rayon::prelude::*;

use super::{Animation, Batches, Picture};

/// The index that leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = 255;

pub fn write(file: impl Write, batches: &mut Batches) -> Result<()> {
    let Animation { size, fps, .. } = batches.animation;
    let width = u16::try_from(size.width)?;
    let height = u16::try_from(size.height)?;
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // Reuse a colour table until the palette changes, or the background would shimmer. The first is
    // retained because `--loop` fades the last frames back into the opening palette.
    let mut opening = None::<Colours>;
    let mut later = None::<Colours>;
    let mut shown = vec![UNCHANGED; size.area()];
    let mut shown_version = None;
    // GIF delays are whole hundredths of a second. Rounding the start times avoids drift.
    let starts_at = |number: u32| (f64::from(number) * 100.0 / fps).round();
    while let Some((first, pictures)) = batches.next()? {
        let mut frames = Vec::new();
        for (number, picture) in (first..).zip(pictures) {
            let version = picture.palette_version;
            if shown_version.replace(version) != Some(version) {
                shown.fill(UNCHANGED);
                later = None;
            }
            let colours = match opening.get_or_insert_with(|| Colours::of(picture)) {
                colours if colours.palette_version == version => colours,
                _ => later.get_or_insert_with(|| Colours::of(picture)),
            };
            let change = |(&pixel, shown): (&[u8; 3], &mut u8)| {
                let index = colours.nearest(pixel);
                if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
            };
            let changes: Vec<u8> = picture.pixels.par_iter().zip(&mut shown).map(change).collect();
            frames.push(gif::Frame {
                width,
                height,
                delay: (starts_at(number + 1) - starts_at(number)) as u16,
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                palette: Some([colours.quantiser.color_map_rgb(), vec![0; 3]].concat()),
                buffer: changes.into(),
                ..gif::Frame::default()
            });
        }
        frames.par_iter_mut().for_each(gif::Frame::make_lzw_pre_encoded);
        for frame in &frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// A colour table of 255 entries. The 256th index is `UNCHANGED`.
struct Colours {
    palette_version: u64,
    quantiser: NeuQuant,
    /// A cache of the nearest index for each 24-bit colour. `UNCHANGED` means not yet computed.
    known: Vec<AtomicU8>,
}

impl Colours {
    fn of(picture: &Picture) -> Self {
        // The stride is odd, so that the samples seldom fall in the same columns.
        let sampled = picture.pixels.iter().copied().step_by((picture.pixels.len() / 60_000) | 1);
        // Add the whole palette, since later frames may use colours that this one lacks.
        let possible = picture.palette.iter().map(|&[red, green, blue, _]| [red, green, blue]);
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let samples: Vec<u8> = sampled.chain(possible).flat_map(opaque).collect();
        Self {
            palette_version: picture.palette_version,
            quantiser: NeuQuant::new(1, UNCHANGED.into(), &samples),
            known: (0..1 << 24).map(|_| AtomicU8::new(UNCHANGED)).collect(),
        }
    }

    fn nearest(&self, [red, green, blue]: [u8; 3]) -> u8 {
        let known = &self.known[u32::from_le_bytes([red, green, blue, 0]) as usize];
        if known.load(Ordering::Relaxed) == UNCHANGED {
            known.store(self.quantiser.index_of(&[red, green, blue, 255]) as u8, Ordering::Relaxed);
        }
        known.load(Ordering::Relaxed)
    }
}
