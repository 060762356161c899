//! `dusklife render`: writes a picture, an animation or a video without opening a window.

use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use jiff::civil::{DateTime, Time};
use jiff::{Timestamp, ZonedDateTime};

use super::{Context, check, progress_bar, saved_board};
use crate::app::board::Slot;
use crate::app::saver::{Event, Saver};
use crate::app::settings::Key;
use crate::app::settings::keys::{FPS, Span};
use crate::app::simulation::BoardSource;
use crate::app::start::Plan;
use crate::base::limits;
use crate::base::text::quoted;
use crate::cli::arguments::Render;
use crate::platform::signals;
use crate::render::camera::Screen;
use crate::render::theme::colour::ease;
use crate::store::boards::{Keeper, SlotShelf};
use crate::store::export::{Animation, Format, ParallelRaster, Picture};
use crate::store::{clock, export, files};

/// Generations to skip on a random board, so that it has thinned out.
const SOUP_SKIP: u64 = 1_000;
/// Generations to skip, so that a seed has grown but does not fill the picture.
const SEED_SKIP: u64 = 150;
/// The highest frame rate for a GIF. Viewers slow down any GIF that asks for more.
const FASTEST_GIF: f64 = 50.0;
const SCALE: Span = Span(0.25, 8.0);
const GIF_FRAMES: u32 = 100;
const VIDEO_SECONDS: f64 = 10.0;
/// The longest that a loop's end takes to blend into its beginning.
const BLEND_SECONDS: f64 = 1.5;

/// A running board, and the simulated time of day at its current frame.
struct Run {
    saver: Saver,
    time: ZonedDateTime,
    frame_time: Duration,
}

impl Run {
    fn advance(&mut self) {
        self.time = self.time.saturating_add(self.frame_time);
        self.saver.set_time(self.time.clone());
        self.saver.advance(self.frame_time);
    }
}

pub fn run(options: &Render, context: &Context) -> Result<()> {
    let format = Format::of(&options.out)?;
    let mut preferences = context.preferences()?;
    let has_scene_flag = context.overrides.sets(Key::Play);
    let resumes = options.session && !context.fresh;
    if resumes && !has_scene_flag {
        preferences.scenes.clear();
    }
    let animation = animation(options, format, preferences.own_setup().settings().fps)?;
    let density = check("--scale", SCALE, options.scale)?.unwrap_or(1.0);
    let time = options.at.as_deref().map_or(Ok(clock::now()), read_time)?;
    ensure!(
        format != Format::Y4m || !std::io::stdout().is_terminal(),
        "Y4M is not for a terminal; pipe it to a player, as in `dusklife render - | mpv -`"
    );
    format.check(&options.out, animation.size)?;

    // With `--session`, a kept board that matches the config may be shown, as in the display.
    let mut keeper = Keeper::new(if resumes { context.folder.path() } else { None }, None);
    let mut scene = None;
    if has_scene_flag {
        keeper.shelve_strays();
        scene = keeper.scene(&Slot::Scenes);
    }
    let source = if resumes && !has_scene_flag {
        BoardSource::Resume(saved_board(&mut keeper)?.into())
    } else {
        context.source(options.pattern.as_deref())?
    };
    if format != Format::Y4m {
        context.folder.check_output(&options.out)?;
    }
    let is_new = matches!(source, BoardSource::New { .. }) && !preferences.plays_tour();

    let frame_time = Duration::from_secs_f64(1.0 / animation.fps);
    let lead_in = if options.loops { blended_frames(animation) } else { 0 };
    let mut open = || {
        let panes = Screen { pixels: animation.size, density }.into();
        let plan = Plan { seed: context.seed, scene: scene.clone(), ..Plan::of(source.clone()) };
        let mut shelf = SlotShelf(&mut keeper, &Slot::Own);
        let mut saver = Saver::open(preferences.clone(), panes, plan, &mut shelf);
        let time = time.saturating_sub(frame_time * lead_in);
        saver.handle(Event::FrameRate(animation.fps));
        saver.handle(Event::SystemLanguage(clock::language()));
        saver.set_time(time.clone());
        Run { saver, time, frame_time }
    };
    let mut run = open();
    let mut twin = (lead_in > 0).then(open);
    files::report_all(run.saver.player().own.objection());
    if options.at.is_none() && run.saver.night_depth() > 0.0 {
        files::report(
            "it is night by the config, so the picture is dim; --at 12:00 shows it by day",
        );
    }
    let skip = options.skip.unwrap_or(match run.saver.world() {
        world if !is_new || world.generation() > 0 => 0,
        world if world.is_unfolding() => SEED_SKIP,
        _ => SOUP_SKIP,
    });
    let progress = progress_bar(skip, "generations");
    rayon::join(
        || run.saver.skip(skip, || progress.inc(1)),
        || twin.as_mut().map(|it| it.saver.skip(skip, || {})),
    );
    drop(progress);
    if animation.frames == 1 {
        run.saver.pose();
    }

    if format != Format::Y4m {
        // Catch Ctrl+C from here on, so that the partly written file is removed.
        signals::listen()?;
    }
    record(&options.out, format, animation, run, twin)
}

/// How many of a loop's last frames are blended.
fn blended_frames(Animation { frames, fps, .. }: Animation) -> u32 {
    ((BLEND_SECONDS * fps).ceil() as u32).min(frames / 2)
}

/// Draws and writes the frames. For `--loop`, `twin` is a copy of `run` that replays the frames
/// just before the first. The last frames fade into those, so the animation loops without a jump.
/// Running a copy avoids keeping the frames in memory.
fn record(
    path: &Path,
    format: Format,
    animation: Animation,
    mut run: Run,
    mut twin: Option<Run>,
) -> Result<()> {
    let progress = progress_bar(animation.frames.into(), "frames");
    let blended = if twin.is_some() { blended_frames(animation) } else { 0 };
    for _ in 0..blended {
        run.advance();
    }
    let mut raster = ParallelRaster::default();
    let mut earlier = Picture::default();
    let mut draw = |number: u32, picture: &mut Picture| {
        if number > 0 {
            run.advance();
        }
        raster.draw(&run.saver.frame(0), picture);
        let left = animation.frames - number - 1;
        if left < blended
            && let Some(twin) = &mut twin
        {
            raster.draw(&twin.saver.frame(0), &mut earlier);
            picture.blend(&earlier, ease(1.0 - left as f32 / blended as f32));
            twin.advance();
        }
        progress.inc(1);
    };
    export::write(path, format, animation, &mut draw, signals::stop_requested)
}

fn animation(options: &Render, format: Format, usual_fps: f64) -> Result<Animation> {
    let size = limits::picture(options.resolution).map_err(Error::msg)?;
    let fps = check("--fps", FPS, options.fps)?.unwrap_or(usual_fps);
    let fps = if format == Format::Gif { fps.min(FASTEST_GIF) } else { fps };
    let frames_in = |seconds: f64| (seconds * fps).round().max(1.0);
    let frames = match (options.frames, options.seconds, format) {
        (Some(frames), ..) => frames,
        (_, Some(seconds), _) => {
            ensure!(
                seconds > 0.0 && frames_in(seconds) <= limits::FRAMES.into(),
                "--seconds {seconds}: use a number above 0 and up to {}, which is {} frames",
                (f64::from(limits::FRAMES) / fps).floor(),
                limits::FRAMES
            );
            frames_in(seconds) as u32
        }
        (.., Format::Png) if !options.loops => 1,
        (.., Format::Png | Format::Gif) => GIF_FRAMES,
        _ => frames_in(VIDEO_SECONDS) as u32,
    };
    Ok(Animation { size, frames, fps })
}

/// Parses `--at`. The time is in the local zone, unless it names another in brackets. A time with
/// no date is today's.
fn read_time(text: &str) -> Result<ZonedDateTime> {
    let text = text.trim();
    let zone = clock::zone();
    let read = || {
        if text.ends_with(']') {
            return text.parse();
        }
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Ok(instant.to_zoned_datetime(zone));
        }
        let today = |time| clock::now().date().to_datetime(time);
        let time = || ["%H:%M:%S", "%H:%M"].iter().find_map(|it| Time::strptime(it, text).ok());
        text.parse::<DateTime>()
            .or_else(|error| time().map(today).ok_or(error))?
            .to_zoned_datetime(zone)
    };
    read().map_err(|cause| {
        anyhow!("--at {}: {cause}; write it like 2027-01-31T21:47:50 or 21:47", quoted(text))
    })
}
