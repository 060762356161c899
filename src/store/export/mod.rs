//! Animations and videos. Frames are drawn and encoded a few at a time, on every core.

mod apng;
mod ffmpeg;
mod gif;
mod picture;
mod y4m;

use std::io::{self, BufWriter};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use picture::{ParallelRaster, Picture};

use crate::base::geometry::Size;
use crate::store::{files, storage};

/// The most pixels in the frames that are encoded at once.
const BATCH_PIXELS: usize = 40_000_000;
const INTERRUPTED: &str = "interrupted";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Gif,
    Mp4,
    Webm,
    /// Uncompressed video, written to standard output.
    Y4m,
}

#[derive(Clone, Copy)]
pub struct Animation {
    pub size: Size,
    pub frames: u32,
    pub fps: f64,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if path == "-" => Self::Y4m,
            Some("png" | "apng") => Self::Png,
            Some("gif") => Self::Gif,
            Some("mp4") => Self::Mp4,
            Some("webm") => Self::Webm,
            _ => bail!(
                "{} must end in .png or .gif, or for a video in .mp4 or .webm",
                path.display()
            ),
        })
    }

    /// Checks for anything that would make [`write`] fail, before any time is spent on drawing.
    pub fn check(self, path: &Path, size: Size) -> Result<()> {
        let even = Size::new(size.width.next_multiple_of(2), size.height.next_multiple_of(2));
        if self == Self::Mp4 {
            ensure!(size == even, "an .mp4 has even sides; use --resolution {even}");
        }
        if matches!(self, Self::Mp4 | Self::Webm) {
            ffmpeg::check()?;
        }
        if self != Self::Y4m {
            storage::check_room(path).with_context(files::cannot("write", path))?;
        }
        Ok(())
    }
}

/// Writes an animation. `draw` is called for each frame in order, with the frame's number.
pub fn write(
    path: &Path,
    format: Format,
    animation: Animation,
    draw: &mut dyn FnMut(u32, &mut Picture),
    is_interrupted: fn() -> bool,
) -> Result<()> {
    let mut frames = Batches { animation, draw, is_interrupted, done: 0, pictures: Vec::new() };
    if format == Format::Y4m {
        return y4m::write(&mut io::stdout().lock(), &mut frames);
    }
    let written = storage::export(path, |partial, file| match format {
        Format::Png => apng::write(BufWriter::new(file), &mut frames),
        Format::Gif => gif::write(BufWriter::new(file), &mut frames),
        _ => ffmpeg::write(partial, format, &mut frames),
    });
    written.with_context(files::cannot("write", path))
}

/// Draws an animation's frames in batches, with one frame for each core.
struct Batches<'a> {
    animation: Animation,
    draw: &'a mut dyn FnMut(u32, &mut Picture),
    is_interrupted: fn() -> bool,
    done: u32,
    pictures: Vec<Picture>,
}

impl Batches<'_> {
    /// The number of the next batch's first frame, and its frames. `None` after the last batch.
    fn next(&mut self) -> Result<Option<(u32, &[Picture])>> {
        let Animation { size, frames, .. } = self.animation;
        let most = (BATCH_PIXELS / size.area()).clamp(1, rayon::current_num_threads());
        let first = self.done;
        let count = most.min((frames - self.done) as usize);
        self.pictures.resize_with(count, Picture::default);
        for (number, picture) in (first..).zip(&mut self.pictures) {
            ensure!(!(self.is_interrupted)(), INTERRUPTED);
            (self.draw)(number, picture);
        }
        ensure!(!(self.is_interrupted)(), INTERRUPTED);
        self.done += count as u32;
        Ok((count > 0).then_some((first, &self.pictures[..])))
    }
}
