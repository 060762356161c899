//! `dusklife step`

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context as _, Error, Result, bail, ensure};

use super::{Context, NO_INFINITE_VOLUME, print_pattern, progress_bar};
use crate::automata::engine::{Cells, Universe};
use crate::automata::volume::Volume;
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::cli::arguments::{Output, Sides, Step};
use crate::formats::pattern::{Format, Pattern, Placement, matrix, plaintext, rle};
use crate::formats::pattern_file::PatternFile;
use crate::formats::volume::matrix::{self as volume_matrix, Spelling};
use crate::formats::volume::rle3;
use crate::store::{files, library};

pub fn run(step: &Step, Context { folder, overrides, .. }: &Context) -> Result<()> {
    let sized_plane = step.size.is_some() && overrides.topology == Some(Topology::Infinite);
    ensure!(!sized_plane, "the infinite plane has no size; leave out --size or --edges");
    if step.file.is_none() && std::io::stdin().is_terminal() {
        files::report(
            "reading a pattern from the keyboard; end it with Ctrl-D (Ctrl-Z on Windows)",
        );
    }
    let source = step.file.as_deref().unwrap_or(Path::new("-"));
    match library::open_pattern(source, folder.path(), overrides.rule.as_ref())? {
        PatternFile::Flat(pattern) => step_flat(step, *pattern, overrides.topology),
        PatternFile::Volume(volume, spelling) => {
            step_volume(step, *volume, spelling, overrides.topology)
        }
    }
}

fn check_generation(first: u64, step: &Step) -> Result<()> {
    let last = first + step.generations;
    ensure!(
        last <= limits::GENERATION,
        "generation {last} is beyond {}, the limit; run fewer, or take Gen= out of the file",
        limits::GENERATION
    );
    Ok(())
}

fn step_volume(
    step: &Step,
    mut volume: Volume,
    spelling: Option<Spelling>,
    topology: Option<Topology>,
) -> Result<()> {
    match topology {
        Some(Topology::Infinite) => bail!(NO_INFINITE_VOLUME),
        Some(Topology::Finite(edges)) => volume.edges = edges,
        None => {}
    }
    if let Some(size) = step.size {
        let extent = size.extent().and_then(limits::volume).map_err(Error::msg)?;
        // Where it lay in its own grid if that fits, else in the middle.
        let own = volume
            .bounds()
            .map(|(low, high)| [0, 1, 2].map(|axis| (low[axis] + high[axis] + 1) / 2));
        let mut placings = [volume.extent().middle()]
            .into_iter()
            .chain(own)
            .map(|it| volume.moved_into(extent, it));
        let whole = placings.find(|it| it.population() == volume.population());
        volume =
            whole.with_context(|| format!("the pattern does not fit in a volume of {extent}"))?;
    }
    let spelling = match step.to {
        Some(Output::Cells) => {
            bail!("plaintext is flat; write a volume with --to rle or --to matrix")
        }
        Some(Output::Matrix) => spelling.or(Some(volume_matrix::DIGITS)),
        Some(Output::Rle) => None,
        None => spelling,
    };
    check_generation(volume.generation, step)?;
    progress_bar(step.generations, "generations")
        .wrap_iter(0..step.generations)
        .for_each(|_| volume.step());
    let text =
        spelling.map_or_else(|| rle3::write(&volume), |it| volume_matrix::write(&volume, it));
    print_pattern(&text, volume.population())
}

fn step_flat(step: &Step, pattern: Pattern, topology: Option<Topology>) -> Result<()> {
    let placement =
        Placement { topology, size: step.size.map(Sides::flat).transpose().map_err(Error::msg)? };
    let (mut universe, format) = (pattern.place(placement).map_err(Error::msg)?, pattern.format);
    drop(pattern);
    check_generation(universe.generation(), step)?;

    let progress = progress_bar(step.generations, "generations");
    for done in 1..=step.generations {
        universe.step();
        ensure!(
            !matches!(&universe, Universe::Infinite(plane) if plane.load() > limits::TILES),
            "after {done} generations the pattern has outgrown the memory limit of {} tiles; run \
             fewer, or on a board with --size",
            limits::TILES
        );
        if done % 64 == 0 {
            progress.set_position(done);
        }
    }
    drop(progress);

    let two_state = universe.rule().states() == 2;
    let text = match (step.to, format) {
        (Some(Output::Matrix), Format::Matrix(style)) => matrix::write(&universe, style),
        (Some(Output::Matrix), _) => matrix::write(&universe, matrix::Style::JSON),
        (Some(Output::Cells), _) => plaintext::write(&universe),
        (None, Format::Matrix(style)) if two_state => matrix::write(&universe, style),
        (None, Format::Plaintext) if two_state => plaintext::write(&universe),
        _ => rle::check_reach(&universe).map(|()| rle::write(&universe)),
    };
    print_pattern(&text.map_err(Error::msg)?, universe.population())
}
