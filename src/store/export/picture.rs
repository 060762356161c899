//! A frame's pixels, drawn on every core.

use rayon::prelude::*;

use crate::render::frame::Frame;
use crate::render::raster::{BAND, Order, Raster};

#[derive(Default)]
pub struct Picture {
    /// RGB, row by row.
    pub pixels: Vec<[u8; 3]>,
    /// Every colour that a cell could have in this frame.
    pub palette: Vec<[u8; 4]>,
    /// A number that changes whenever `palette` does.
    pub palette_version: u64,
}

impl Picture {
    /// Mixes `other` into this picture. A `share` of 0 changes nothing, and 1 gives `other`.
    pub fn blend(&mut self, other: &Self, share: f32) {
        const CHUNK: usize = 1 << 16;
        let weight = (share * 256.0).round() as u16;
        let theirs = other.pixels.as_flattened().par_chunks(CHUNK);
        self.pixels.as_flattened_mut().par_chunks_mut(CHUNK).zip(theirs).for_each(
            |(ours, theirs)| {
                for (ours, &theirs) in ours.iter_mut().zip(theirs) {
                    let sum = u16::from(*ours) * (256 - weight) + u16::from(theirs) * weight;
                    *ours = ((sum + 128) >> 8) as u8;
                }
            },
        );
        if share > 0.5 {
            self.palette.clone_from(&other.palette);
            self.palette_version = other.palette_version;
        }
    }
}

/// Draws a frame in horizontal strips on every core, with one rasteriser for each strip.
#[derive(Default)]
pub struct ParallelRaster(Vec<Raster>);

impl ParallelRaster {
    pub fn draw(&mut self, frame: &Frame, picture: &mut Picture) {
        let width = frame.screen.width as usize;
        let height = frame.screen.height as usize;
        // Use more strips than cores, since some strips take longer than others.
        let rows = height.div_ceil(2 * rayon::current_num_threads()).next_multiple_of(BAND);
        self.0.resize_with(height.div_ceil(rows), Raster::default);
        picture.pixels.resize(width * height, [0; 3]);
        let parts = picture.pixels.par_chunks_mut(rows * width).zip(&mut self.0);
        parts.enumerate().for_each(|(index, (part, raster))| {
            let first = index * rows;
            raster.draw_part(frame, first..first + part.len() / width, Order::Rgba, |top, band| {
                let target = &mut part[(top as usize - first) * width..];
                for (target, &[red, green, blue, _]) in target.iter_mut().zip(band) {
                    *target = [red, green, blue];
                }
            });
        });
        picture.palette.clone_from(&frame.palette.table);
        picture.palette_version = frame.palette_version;
    }
}
