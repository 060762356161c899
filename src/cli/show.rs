//! `dusklife [PATTERN]`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use clap::ArgMatches;

use super::Context;
use super::arguments::flags_except;
use crate::app::monitors::{Monitor, Plan, WindowPlacement, WindowPlan};
use crate::app::settings::{Layout, Overrides};
use crate::app::{monitors, settings};
use crate::base::limits;
use crate::base::text::quoted;
use crate::cli::arguments::Show;
use crate::hosts::desktop::{Ending, Mode, WITHOUT_A_WINDOW};
use crate::hosts::host::{BoardStorage, HostBuilder, HostOptions};
use crate::hosts::{desktop as window, software};
use crate::platform::process::ChildDisplay;
use crate::platform::{Desktop, process, signals};
use crate::store::config::Folder;

pub fn run(show: &Show, mut context: Context, matches: &ArgMatches) -> Result<()> {
    show.window.map(limits::picture).transpose().map_err(Error::msg)?;
    // One seed must not give every monitor the same board.
    context.seed = show
        .screen
        .iter()
        .flat_map(|name| name.bytes())
        .fold(context.seed, |seed, byte| seed.rotate_left(8) ^ u64::from(byte));
    let source = context.source(show.pattern.as_deref())?;
    let desktop = Desktop::connect().map_err(|error| anyhow!("{error:#}\n{WITHOUT_A_WINDOW}"))?;
    process::program()?;
    signals::listen()?;
    if show.tethered {
        signals::listen_to_parent();
    }
    let Context { folder, overrides, fresh, .. } = context;
    let plan = make_plan(show, &desktop, layout(&folder))?;
    let mode = match (show.root, show.saver) {
        (true, _) => Mode::Hosted,
        (_, true) => Mode::Saver,
        _ => Mode::Interactive,
    };
    let prepare = |storage| {
        let resume = show.resume.clone().filter(|name| !name.is_empty());
        let is_attended = mode == Mode::Interactive && show.window_id.is_none();
        HostBuilder::new(HostOptions {
            folder: folder.clone(),
            overrides,
            source,
            fresh,
            resume,
            storage,
            is_attended,
        })
    };
    if let Some(id) = show.window_id {
        return software::run(desktop.preview(id)?, prepare(BoardStorage::None)?);
    }

    // A child leaves it to its parent to notice changes, and a pattern cannot be opened twice.
    let follows_monitors = show.screen.is_none() && !shows_pattern(show) && !show.root;
    let is_outdated = {
        let (show, plan) = (show.clone(), plan.clone());
        move |desktop: &Desktop, layout| {
            follows_monitors && make_plan(&show, desktop, layout).is_ok_and(|new| new != plan)
        }
    };
    let ending = match plan {
        Plan::Single(window_plan) => {
            let builder = (!show.blank)
                .then(|| prepare(BoardStorage::Saved(window_plan.board.clone())))
                .transpose()?;
            window::run(window::WindowOptions {
                desktop,
                window_plan,
                mode,
                opens_settings: show.settings,
                builder,
                restart_flags: flags_except(matches, &["fresh", "resume"]),
                is_outdated: Box::new(is_outdated),
            })?
        }
        Plan::Several { monitors, main_only } => {
            let flags = flags_except(matches, &["tethered"]);
            supervise(&monitors, main_only, &flags, || is_outdated(&desktop, layout(&folder)))?
        }
    };
    if ending == Ending::Rearranged {
        process::restart(&flags_except(matches, &["fresh", "resume"]))
    } else {
        Ok(())
    }
}

/// A try-out of flags is named by them, and any other by its pattern.
fn shows_pattern(show: &Show) -> bool {
    show.pattern.is_some()
        || show.resume.as_ref().is_some_and(|name| !name.is_empty() && !name.starts_with("--"))
}

/// A mistake in the config is for the display to report.
fn layout(folder: &Folder) -> Layout {
    folder.load(&Overrides::default()).map_or(Layout::Span, |setup| setup.settings.layout)
}

fn make_plan(show: &Show, desktop: &Desktop, layout: Layout) -> Result<Plan> {
    let (monitors, abilities) = (desktop.monitors(), desktop.abilities());
    let window_plan = if show.root {
        let (window, area) = desktop.host_window()?;
        let under =
            monitors.iter().find(|it| it.area.contains(area.centre()) && it.area.encloses(area));
        WindowPlan {
            board: under.and_then(Monitor::board),
            ..WindowPlacement::Inside(window).into()
        }
    } else if let Some(size) =
        show.window.or(show.settings.then_some(crate::cli::arguments::USUAL_WINDOW))
    {
        WindowPlacement::Window(size).into()
    } else if let Some(name) = &show.screen {
        let names: Vec<&str> = monitors.iter().map(|it| it.name.as_str()).collect();
        let index = settings::choose(name, &names)
            .map_err(|it| anyhow!("there is no screen {}; {it}", quoted(name)))?;
        monitors::on_one(&monitors[index], abilities, show.saver)
    } else {
        let shown =
            if shows_pattern(show) { &monitors[..monitors.len().min(1)] } else { &monitors };
        return Ok(monitors::plan(shown, layout, abilities, show.saver));
    };
    Ok(Plan::Single(window_plan))
}

/// Runs a display on each monitor, until one of them ends, which ends them all.
fn supervise(
    monitors: &[Monitor],
    main_only: bool,
    flags: &[OsString],
    is_outdated: impl Fn() -> bool,
) -> Result<Ending> {
    let start = |monitor: &Monitor| {
        let blank = (main_only && !monitor.is_main).then_some("--blank".to_owned());
        let added = [format!("--screen={}", monitor.name)].into_iter().chain(blank);
        ChildDisplay::start(flags.iter().cloned().chain(added.map(OsString::from)))
    };
    let mut children = monitors.iter().map(start).collect::<Result<Vec<_>>>()?;
    let mut ending = Ending::Quit;
    for round in 1u64.. {
        std::thread::sleep(Duration::from_millis(50));
        let ended = children.iter_mut().any(ChildDisplay::has_ended);
        // A child may be the first to find that its monitor has gone.
        if (ended || round.is_multiple_of(30)) && is_outdated() {
            ending = Ending::Rearranged;
        }
        if ended || ending == Ending::Rearranged || signals::stop_requested() {
            break;
        }
    }
    children.iter_mut().for_each(ChildDisplay::ask_to_end);
    let outcomes: Vec<_> = children.into_iter().map(ChildDisplay::finish).collect();
    if ending == Ending::Quit {
        outcomes.into_iter().collect::<Result<()>>()?;
    }
    Ok(ending)
}
