//! `dusklife render`

use std::time::Duration;

use anyhow::{Context as _, Error, Result, bail};
use indicatif::ProgressBar;

use super::{Context, check, progress_bar};
use crate::app::programme::Bookmark;
use crate::app::saver::{Event, Saver};
use crate::app::settings::keys::FPS;
use crate::app::simulation::BoardSource;
use crate::base::limits;
use crate::cli::arguments::Render;
use crate::render::camera::Screen;
use crate::render::frame::Frame;
use crate::store::boards::Keeper;
use crate::store::export::{Animation, FrameSource};
use crate::store::{clock, export, files};

/// Long enough for a soup to thin out into fires and stars.
const SOUP_SKIP: u64 = 1_000;
/// Long enough for a seed to grow, and too short for it to fill the picture.
const SEED_SKIP: u64 = 150;
/// Viewers slow down any GIF that asks for more.
const FASTEST_GIF: f64 = 50.0;

pub fn run(options: &Render, context: &Context) -> Result<()> {
    let size = limits::picture(options.resolution).map_err(Error::msg)?;
    let mut setup = context.setup()?;
    let is_flagged = !context.overrides.scenes.is_empty();
    if options.session && !is_flagged {
        setup.scenes.clear();
    }
    let fps = check("--fps", FPS, options.fps)?.unwrap_or(setup.settings.fps);
    let extension = options.out.extension().unwrap_or_default().to_ascii_lowercase();
    let (write, frames, fps): (export::Format, _, _) = match extension.to_str() {
        Some("png" | "apng") => (export::write_png, 1, fps),
        Some("gif") => (export::write_gif, 100, fps.min(FASTEST_GIF)),
        _ => bail!("{} must end in .png or .gif", options.out.display()),
    };
    let animation = Animation { size, frames: options.frames.unwrap_or(frames), fps };

    // Like the display, it shows the board that waits for the config's settings, if there is one.
    let mut keeper = Keeper::new(context.folder.path().filter(|_| options.session), None);
    let bookmark =
        Bookmark { seed: context.seed, saved: keeper.scene(true).filter(|_| !context.fresh) };
    let source = if options.session && !context.fresh && !is_flagged {
        let saved = keeper.read_everyday()?;
        keeper.remarks.iter().for_each(files::report);
        BoardSource::Resume(saved.context("there is no saved board; leave out --session")?.into())
    } else {
        context.source(options.pattern.as_deref())?
    };
    let is_new = matches!(source, BoardSource::New { .. }) && (is_flagged || !setup.showcase());

    files::replace(&options.out, |file| {
        let mut saver = Saver::open(
            setup,
            Screen { pixels: size, density: 1.0 }.into(),
            source,
            bookmark,
            &mut keeper,
        );
        if let Some(objection) = saver.objection() {
            files::report(objection);
        }
        saver.handle(Event::FrameRate(fps));
        saver.handle(Event::Hour(clock::local_hour()));
        let skip = options.skip.unwrap_or(match saver.world() {
            world if !is_new || world.generation() > 0 => 0,
            world if world.flat().is_some_and(|it| it.is_unfolding()) => SEED_SKIP,
            _ => SOUP_SKIP,
        });
        let progress = progress_bar(skip, "generations");
        saver.skip(skip, || progress.inc(1));
        drop(progress);
        let progress = progress_bar(animation.frames.into(), "frames");
        write(file, animation, &mut Recording { saver, progress, fps, started: false })
    })
}

struct Recording {
    saver: Saver,
    progress: ProgressBar,
    fps: f64,
    started: bool,
}

impl FrameSource for Recording {
    fn next_frame(&mut self) -> Frame<'_> {
        if std::mem::replace(&mut self.started, true) {
            self.saver.advance(Duration::from_secs_f64(1.0 / self.fps));
            self.progress.inc(1);
        }
        self.saver.frame(0)
    }
}
