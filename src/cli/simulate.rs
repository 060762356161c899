//! `dusklife simulate`

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Error, Result};
use indicatif::ProgressBar;

use super::{Context, progress_bar};
use crate::app::settings::Overrides;
use crate::app::simulation::{BoardSource, Census, Simulation};
use crate::base::geometry::Size;
use crate::base::limits;
use crate::cli::arguments::{Sides, Simulate};
use crate::platform::signals;
use crate::render::camera::Screen;
use crate::store::files;
use crate::store::session::{Found, Session};

const USUAL_SCREEN: Screen = Screen { pixels: Size::new(1920, 1080), density: 1.0 };

pub fn run(options: &Simulate, context: &Context) -> Result<()> {
    let (size, extent) = match options.size {
        Some(Sides::Two(size)) => (Some(limits::board(size).map_err(Error::msg)?), None),
        Some(Sides::Three(extent)) => {
            (None, Some(limits::shown_volume(extent).map_err(Error::msg)?))
        }
        None => (None, None),
    };
    let setup = context.folder.load(&Overrides { extent, ..context.overrides.clone() })?;
    options.boards.as_deref().map_or(Ok(()), files::create_folder)?;
    let lock = || Session::new(context.folder.require()?, None).lock();
    let writer = options.session.then(lock).transpose()?;
    let Found { saved, remark } = writer.as_ref().map_or(Ok(Found::default()), |it| it.load())?;
    remark.iter().for_each(files::report);

    let (source, replaced) =
        BoardSource::New { seed: context.seed }.or_resume(saved, context.fresh);
    let resumed = matches!(source, BoardSource::Resume(_));
    let screenful = size.unwrap_or(USUAL_SCREEN.screenful(setup.theme().cell_size));
    let mut simulation = Simulation::open(source, &setup, screenful);
    let suits = |size: Sides| {
        if simulation.deep().is_some() { size.deep().err() } else { size.flat().err() }
    };
    options.size.and_then(suits).map_or(Ok(()), |mismatch| Err(Error::msg(mismatch)))?;
    simulation.objection(&setup).into_iter().for_each(files::report);
    size.into_iter().for_each(|size| simulation.world.cover(size));
    simulation.world.tend_again();
    let replaced = replaced.or(simulation.take_replaced());
    if writer.is_some() {
        signals::listen()?;
    }

    let outcome = print_rows(options, &mut simulation, resumed);
    // Even if the reader of the rows has gone, the generations were run.
    if let Some(writer) = writer {
        replaced.map_or(Ok(()), |replaced| writer.keep_previous(&replaced))?;
        writer.save(&simulation.save(&setup))?;
    }
    outcome
}

fn print_rows(options: &Simulate, simulation: &mut Simulation, resumed: bool) -> Result<()> {
    let watched = io::stdout().is_terminal();
    // Rows on a terminal are their own sign of progress.
    let progress = if watched {
        ProgressBar::hidden()
    } else {
        progress_bar(options.generations, "generations")
    };
    let mut output = BufWriter::with_capacity(if watched { 0 } else { 8192 }, io::stdout().lock());
    writeln!(output, "generation,population,births,deaths,activity,gliders")?;
    for done in 0..=options.generations {
        if done > 0 {
            simulation.step();
        }
        let (generation, last) =
            (simulation.generation(), done == options.generations || signals::stop_requested());
        // The run before has printed the row that a resumed one starts on.
        if last || generation.is_multiple_of(options.every) && !(resumed && done == 0) {
            let Census { population, births, deaths, launches: gliders, .. } = simulation.census();
            let activity = simulation.activity();
            writeln!(
                output,
                "{generation},{population},{births},{deaths},{activity:.6},{gliders}"
            )?;
            if let Some(folder) = &options.boards {
                let (text, extension) = simulation.to_file();
                files::replace_with(
                    &folder.join(format!("{generation}.{extension}")),
                    text.as_bytes(),
                )?;
            }
        }
        if last {
            break;
        }
        if done % 64 == 0 {
            progress.set_position(done);
        }
    }
    Ok(output.flush()?)
}
