//! `dusklife [PATTERN]`

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use clap::ArgMatches;

use super::arguments::flags_except;
use super::{Context, usage};
use crate::app::board::Slot;
use crate::app::graphics::Needs;
use crate::app::monitors::{Monitor, Plan, WindowPlacement, WindowPlan};
use crate::app::settings::{Layout, Quality, Settings};
use crate::app::simulation::BoardSource;
use crate::app::{monitors, settings};
use crate::base::limits;
use crate::base::text::quoted;
use crate::cli::arguments::Show;
use crate::hosts::desktop::opengl::WITHOUT_A_WINDOW;
use crate::hosts::desktop::{self as window, Ending, Mode, surfaces};
use crate::hosts::host::{BoardStorage, HostBuilder, HostOptions};
use crate::hosts::single::{self, Role};
use crate::platform::process::ChildDisplay;
use crate::platform::{
    self, Desktop, SaverInput, Screens, SurfaceSupport, Surfaces, process, signals,
};
use crate::store::files;
use crate::store::library::UnknownPattern;

pub fn run(show: &Show, context: &Context, matches: &ArgMatches) -> Result<()> {
    show.window.map(limits::picture).transpose().map_err(Error::msg)?;
    let source = context.source(show.pattern.as_deref()).map_err(|error| {
        let word = error.downcast_ref().map(|it: &UnknownPattern| it.name.as_str());
        word.and_then(|it| usage::hint(it, &context.folder)).map_or(error, Error::msg)
    })?;
    let mut desktop =
        Desktop::connect().map_err(|error| anyhow!("{error:#}\n{WITHOUT_A_WINDOW}"))?;
    process::program()?;
    signals::listen()?;
    if show.tethered {
        signals::listen_to_parent();
    }
    let mut claim = None;
    if mode(show) == Mode::Saver && show.window.is_none() {
        claim = single::claim(&context.folder, Role::Saver(show.screen.as_deref()), single::MOMENT);
        if claim.is_none() {
            return Ok(());
        }
        if desktop.is_locked() {
            files::report("the screen is locked, so the saver does not start");
            return Ok(());
        }
        desktop.become_saver()?;
    }
    let ending = display(show, context, source, desktop, matches);
    drop(claim);
    match ending? {
        Ending::Quit | Ending::Woken => Ok(()),
        Ending::Rearranged => {
            process::restart(&flags_except(matches, &["fresh", "resume", "no_span"]))
        }
        Ending::Unfit(fallback) => process::restart(&window::arguments_for(fallback)),
    }
}

fn mode(show: &Show) -> Mode {
    match show {
        Show { window_id: Some(_), .. } => Mode::Preview,
        Show { root: true, .. } => Mode::Hosted,
        Show { saver: true, .. } => Mode::Saver,
        _ => Mode::Interactive,
    }
}

fn display(
    show: &Show,
    context: &Context,
    source: BoardSource,
    desktop: Desktop,
    matches: &ArgMatches,
) -> Result<Ending> {
    let mode = mode(show);
    let Settings { layout, quality, .. } = context.settings();
    let plan = make_plan(show, &desktop, layout)?;
    // A child leaves it to its parent to notice changes, and a pattern cannot be opened twice.
    let follows_monitors = show.screen.is_none()
        && !shows_pattern(show)
        && matches!(mode, Mode::Interactive | Mode::Saver);
    let is_outdated = {
        let show = show.clone();
        let plan = plan.clone();
        let folder = context.folder.clone();
        let overrides = context.overrides.clone();
        Box::new(move |desktop: &Desktop, layout: Option<Layout>| {
            let layout = || layout.unwrap_or_else(|| folder.settings(&overrides).layout);
            follows_monitors && make_plan(&show, desktop, layout()).is_ok_and(|new| new != plan)
        })
    };
    let support = if mode == Mode::Interactive || show.window.is_some() {
        SurfaceSupport::None
    } else {
        desktop.surface_support()
    };
    let uses_surface = mode == Mode::Preview
        || match support {
            SurfaceSupport::None => false,
            SurfaceSupport::Possible => show.no_opengl || quality == Quality::Low,
            SurfaceSupport::NoCard => show.no_opengl || quality != Quality::High,
            SurfaceSupport::Required => true,
        };
    match plan {
        Plan::Single(window_plan) => {
            let builder = (!show.blank)
                .then(|| prepare(show, context, source, show.screen.as_deref(), &window_plan))
                .transpose()?;
            if uses_surface {
                return surfaces::run(desktop, vec![(window_plan, builder)], mode, is_outdated);
            }
            let span = match window_plan.placement {
                WindowPlacement::Cover(area)
                    if desktop.monitors().iter().all(|it| it.area != area) =>
                {
                    Some(area.size())
                }
                _ => None,
            };
            window::run(window::WindowOptions {
                desktop,
                window_plan,
                mode,
                needs: Needs { quality, span, may_use_surface: support != SurfaceSupport::None },
                opens_settings: show.settings,
                builder,
                restart_flags: flags_except(matches, &["fresh", "resume"]),
                is_outdated,
            })
        }
        Plan::Several { monitors, main_only } if uses_surface => {
            let window = |monitor: &Monitor| {
                let plan = monitors::on_one(monitor, desktop.abilities(), true);
                let builder =
                    || prepare(show, context, context.source(None)?, Some(&monitor.name), &plan);
                let builder = (monitor.is_main || !main_only).then(builder).transpose()?;
                Ok((plan, builder))
            };
            let windows = monitors.iter().map(window).collect::<Result<_>>()?;
            surfaces::run(desktop, windows, mode, is_outdated)
        }
        Plan::Several { monitors, main_only } => {
            supervise(&monitors, main_only, &flags_except(matches, &["tethered"]), || {
                is_outdated(&desktop, None)
            })
        }
    }
}

/// `screen` names the monitor, where each has a world.
fn prepare(
    show: &Show,
    context: &Context,
    mut source: BoardSource,
    screen: Option<&str>,
    plan: &WindowPlan,
) -> Result<HostBuilder> {
    let seed = context.seed_for(screen.unwrap_or_default());
    if let BoardSource::New { seed: own } = &mut source {
        *own = seed;
    }
    HostBuilder::new(HostOptions {
        folder: context.folder.clone(),
        overrides: context.overrides.clone(),
        source,
        seed,
        fresh: context.fresh,
        resume: Some(Slot::named(show.resume.clone())).filter(|it| *it != Slot::Everyday),
        storage: if mode(show) == Mode::Preview {
            BoardStorage::None
        } else {
            BoardStorage::Saved(plan.board.clone())
        },
        is_attended: mode(show) == Mode::Interactive,
    })
}

fn shows_pattern(show: &Show) -> bool {
    show.pattern.is_some() || matches!(Slot::named(show.resume.clone()), Slot::Pattern(_))
}

fn make_plan(show: &Show, desktop: &Desktop, layout: Layout) -> Result<Plan> {
    let monitors = desktop.monitors();
    let mut abilities = desktop.abilities();
    abilities.spans &= !show.no_span;
    let window_plan = if let Some(window) = show.window_id {
        WindowPlacement::Inside(window).into()
    } else if show.root {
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
    platform::leave_dock();
    let mut children = monitors.iter().map(start).collect::<Result<Vec<_>>>()?;
    let mut ending = Ending::Quit;
    for round in 1u64.. {
        platform::sleep(Duration::from_millis(50));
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
