//! The frames of a render, one after another.

use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use jiff::ZonedDateTime;

use crate::app::saver::Saver;
use crate::platform::signals;
use crate::render::theme::colour::ease;
use crate::store::export::{Animation, ParallelRaster, Picture, Source};

/// The longest that a loop's end takes to blend into its beginning.
const BLEND_SECONDS: f64 = 1.5;

/// How many of a loop's last frames are blended.
pub fn blended_frames(Animation { frames, fps, .. }: Animation) -> u32 {
    ((BLEND_SECONDS * fps).ceil() as u32).min(frames / 2)
}

/// A saver, and the time of day at its current frame.
pub struct Run {
    pub saver: Saver,
    pub time: ZonedDateTime,
    pub frame_time: Duration,
}

impl Run {
    pub fn advance(&mut self) {
        self.time = self.time.saturating_add(self.frame_time);
        self.saver.set_time(self.time.clone());
        self.saver.advance(self.frame_time);
    }
}

pub struct Recording {
    run: Run,
    /// For `--loop`: a second copy of the run, at the frames just before the first. The last frames
    /// are blended into those, so that the seam is an ordinary step. Running a copy avoids keeping
    /// the frames in memory.
    lead_in: Option<(Run, Picture)>,
    animation: Animation,
    done: u32,
    raster: ParallelRaster,
    progress: ProgressBar,
}

impl Recording {
    /// For a looping animation, `twin` is a second run identical to `run`.
    pub fn new(
        mut run: Run,
        twin: Option<Run>,
        animation: Animation,
        progress: ProgressBar,
    ) -> Self {
        if twin.is_some() {
            for _ in 0..blended_frames(animation) {
                run.advance();
            }
        }
        let lead_in = twin.map(|it| (it, Picture::default()));
        Self { run, lead_in, animation, done: 0, raster: ParallelRaster::default(), progress }
    }
}

impl Source for Recording {
    fn draw_next(&mut self, picture: &mut Picture) {
        if self.done > 0 {
            self.run.advance();
        }
        self.raster.draw(&self.run.saver.frame(0), picture);
        self.done += 1;
        let left = self.animation.frames - self.done;
        let blended = blended_frames(self.animation);
        if left < blended
            && let Some((twin, earlier)) = &mut self.lead_in
        {
            self.raster.draw(&twin.saver.frame(0), earlier);
            picture.blend(earlier, ease(1.0 - left as f32 / blended as f32));
            twin.advance();
        }
        self.progress.inc(1);
    }

    fn check_interruption(&self) -> Result<()> {
        ensure!(!signals::stop_requested(), "interrupted");
        Ok(())
    }
}
