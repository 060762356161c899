//! Encodes a single picture as a PNG.

use std::io::Write;

use anyhow::Result;

use crate::base::geometry::Size;
use crate::render::frame::Frame;
use crate::render::raster::Raster;

/// Starts a PNG of 8-bit sRGB pixels, and writes its header.
pub fn png_writer<W: Write>(file: W, size: Size) -> Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    Ok(encoder.write_header()?)
}

/// Encodes RGB `pixels` as a PNG.
pub fn encode(size: Size, pixels: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = png_writer(&mut bytes, size)?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

pub fn png(frame: &Frame) -> Result<Vec<u8>> {
    let mut pixels = Vec::new();
    Raster::default().draw(frame, |row| pixels.extend(row.iter().flat_map(|pixel| &pixel[..3])));
    encode(frame.screen, &pixels)
}
