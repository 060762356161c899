//! `dusklife render`

use std::time::Duration;

use anyhow::{Context as _, Error, Result, bail};
use indicatif::ProgressBar;

use super::{Context, check, progress_bar};
use crate::camera::Screen;
use crate::cli::Render;
use crate::export::{self, Film, Reel};
use crate::frame::Frame;
use crate::saver::{Event, Saver};
use crate::session::{Found, Session};
use crate::settings::keys::FPS;
use crate::simulation::Opening;
use crate::{clock, files, limits};

/// Long enough for a soup to thin out into fires and stars.
const SOUP_SKIP: u64 = 1_000;
/// Viewers slow down any GIF that asks for more.
const FASTEST_GIF: f64 = 50.0;

pub fn run(options: &Render, context: &Context) -> Result<()> {
    let size = limits::picture(options.resolution).map_err(Error::msg)?;
    let setup = context.folder.load(&context.overrides)?;
    let fps = check("--fps", FPS, options.fps)?.unwrap_or(setup.settings.fps);
    let extension = options.out.extension().unwrap_or_default().to_ascii_lowercase();
    let (write, frames, fps): (export::Format, _, _) = match extension.to_str() {
        Some("png" | "apng") => (export::write_png, 1, fps),
        Some("gif") => (export::write_gif, 100, fps.min(FASTEST_GIF)),
        _ => bail!("{} must end in .png or .gif", options.out.display()),
    };
    let reel = Reel { size, frames: options.frames.unwrap_or(frames), fps };

    let opening = if options.session && !context.fresh {
        let Found { saved, remark } = Session::new(context.folder.require()?, None).load()?;
        remark.iter().for_each(files::report);
        Opening::Resume(saved.context("there is no saved board; leave out --session")?.into())
    } else {
        context.opening(options.pattern.as_deref())?
    };
    let is_soup = matches!(opening, Opening::New { .. }) && !setup.showcase();
    let skip = options.skip.unwrap_or(if is_soup { SOUP_SKIP } else { 0 });

    files::replace(&options.out, |file| {
        let mut saver = Saver::new(setup, Screen { pixels: size, density: 1.0 }.into(), opening);
        saver.objection().into_iter().for_each(files::report);
        saver.handle(Event::FrameRate(fps));
        saver.handle(Event::Hour(clock::local_hour()));
        let progress = progress_bar(skip, "generations");
        saver.skip(skip, || progress.inc(1));
        drop(progress);
        let progress = progress_bar(reel.frames.into(), "frames");
        write(file, reel, &mut Shooting { saver, progress, fps, started: false })
    })
}

struct Shooting {
    saver: Saver,
    progress: ProgressBar,
    fps: f64,
    started: bool,
}

impl Film for Shooting {
    fn next_frame(&mut self) -> Frame<'_> {
        if std::mem::replace(&mut self.started, true) {
            self.saver.advance(Duration::from_secs_f64(1.0 / self.fps));
            self.progress.inc(1);
        }
        self.saver.frame(0)
    }
}
