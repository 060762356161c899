//! Frames to PNG, animated PNG and GIF. Each is written as it is drawn, and then forgotten.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;
use color_quant::NeuQuant;

use crate::app::saver::Saver;
use crate::base::geometry::Size;
use crate::render::frame::Frame;
use crate::render::raster::Raster;

/// Something that draws one frame after another.
pub trait FrameSource {
    fn next_frame(&mut self) -> Frame<'_>;
}

/// A still of its main screen.
impl FrameSource for Saver {
    fn next_frame(&mut self) -> Frame<'_> {
        self.frame(0)
    }
}

#[derive(Clone, Copy)]
pub struct Animation {
    pub size: Size,
    pub frames: u32,
    pub fps: f64,
}

pub type Format = fn(&mut dyn Write, Animation, &mut dyn FrameSource) -> Result<()>;

pub fn write_png(
    file: &mut dyn Write,
    animation: Animation,
    source: &mut dyn FrameSource,
) -> Result<()> {
    let mut encoder = png::Encoder::new(file, animation.size.width, animation.size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    if animation.frames > 1 {
        encoder.set_animated(animation.frames, 0)?;
        encoder.set_frame_delay(100, (animation.fps * 100.0).round() as u16)?;
    }
    let (mut writer, mut raster, mut bytes) =
        (encoder.write_header()?, Raster::default(), Vec::new());
    for _ in 0..animation.frames {
        bytes.clear();
        raster.draw(&source.next_frame(), |row| {
            bytes.extend(row.iter().flat_map(|pixel| &pixel[..3]))
        });
        writer.write_image_data(&bytes)?;
    }
    Ok(writer.finish()?)
}

/// The index that leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = 255;

pub fn write_gif(
    file: &mut dyn Write,
    animation: Animation,
    source: &mut dyn FrameSource,
) -> Result<()> {
    let (width, height) =
        (u16::try_from(animation.size.width)?, u16::try_from(animation.size.height)?);
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut raster, mut palette) = (Raster::default(), None::<GifPalette>);
    let (mut shown, mut changes) = (Vec::new(), Vec::new());
    for number in 0..animation.frames {
        let frame = source.next_frame();
        // One set of colours for as long as the theme lasts, or the sky would shimmer.
        if palette.take_if(|palette| palette.palette_version != frame.palette_version).is_some()
            || number == 0
        {
            shown = vec![UNCHANGED; animation.size.area()];
        }
        let palette = palette.get_or_insert_with(|| GifPalette::for_frame(&frame, &mut raster));
        changes.clear();
        raster.draw(&frame, |row| {
            for (&pixel, shown) in row.iter().zip(&mut shown[changes.len()..]) {
                let index = palette.nearest(pixel);
                changes.push(if std::mem::replace(shown, index) == index {
                    UNCHANGED
                } else {
                    index
                });
            }
        });
        // A delay is whole hundredths of a second, so the rounding is spread over the frames.
        let starts_at = |number: u32| (f64::from(number) * 100.0 / animation.fps).round();
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: (starts_at(number + 1) - starts_at(number)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some([palette.quantiser.color_map_rgb(), vec![0; 3]].concat()),
            buffer: Cow::Borrowed(&changes),
            ..gif::Frame::default()
        })?;
    }
    encoder.into_inner()?;
    Ok(())
}

/// The 255 colours of a GIF.
struct GifPalette {
    palette_version: u64,
    quantiser: NeuQuant,
    /// The answer for each colour, once it has been asked for.
    known: Vec<u8>,
}

impl GifPalette {
    fn for_frame(frame: &Frame, raster: &mut Raster) -> Self {
        let (mut samples, mut phase) = (Vec::new(), 0);
        let stride = frame.screen.area() / 60_000 + 1;
        raster.draw(frame, |row| {
            phase = (phase + 7) % stride;
            samples.extend(row.iter().skip(phase).step_by(stride));
        });
        // The frame may lack hot cells that later ones have.
        samples.extend(
            frame.palette.table.iter().map(|&[red, green, blue, _]| [red, green, blue, 255]),
        );
        let quantiser = NeuQuant::new(1, UNCHANGED.into(), samples.as_flattened());
        Self { palette_version: frame.palette_version, quantiser, known: vec![UNCHANGED; 1 << 24] }
    }

    fn nearest(&mut self, pixel: [u8; 4]) -> u8 {
        let known = &mut self.known[u32::from_le_bytes(pixel) as usize & 0xff_ffff];
        if *known == UNCHANGED {
            *known = self.quantiser.index_of(&pixel) as u8;
        }
        *known
    }
}
