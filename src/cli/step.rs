//! `dusklife step`

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Context as _, Error, Result, bail, ensure};

use super::{Context, print_pattern, progress_bar};
use crate::automata::engine::{Cells, Universe};
use crate::automata::lenia::Stepper;
use crate::automata::volume::Volume;
use crate::base::extent::Sides;
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::cli::arguments::{Output, Step};
use crate::formats::lenia::{self, LeniaPattern};
use crate::formats::pattern::{Format, Pattern, Placement, matrix, plaintext, rle};
use crate::formats::pattern_file::PatternFile;
use crate::formats::volume::{Format as VolumeFormat, matrix as volume_matrix, rle3};
use crate::store::files;

/// Runs a pattern by its rule alone, adding no gliders, for `step` and `census`.
#[derive(Clone, Copy)]
pub struct Running {
    pub generations: u64,
    pub size: Option<Sides>,
}

impl Running {
    /// Reads a pattern from `file`, or else from standard input.
    pub fn open(self, file: Option<&Path>, context: &Context) -> Result<PatternFile> {
        let sized_plane = self.size.is_some() && context.topology == Some(Topology::Infinite);
        ensure!(!sized_plane, "the infinite plane has no size; leave out --size or --edges");
        if file.is_none() && std::io::stdin().is_terminal() {
            files::report(
                "reading a pattern from the keyboard; end it with Ctrl-D (Ctrl-Z on Windows)",
            );
        }
        context.open_pattern(file.unwrap_or(Path::new("-")))
    }

    pub fn place(self, pattern: &Pattern, context: &Context) -> Result<Universe> {
        let place = if self.generations == 0 { Pattern::place } else { Pattern::place_to_run };
        place(pattern, self.placement(context)?).map_err(Error::msg)
    }

    fn placement(self, context: &Context) -> Result<Placement> {
        let size = self.size.map(Sides::flat).transpose().map_err(Error::msg)?;
        Ok(Placement { topology: context.topology, size })
    }

    pub fn advance(self, universe: &mut Universe) -> Result<()> {
        check_generation(universe.generation() + self.generations)?;
        let progress = progress_bar(self.generations, "generations");
        for done in 1..=self.generations {
            match universe {
                Universe::Finite(board) => board.step(),
                Universe::Infinite(plane) => ensure!(
                    plane.step_within(limits::TILES),
                    "after {done} generations the pattern has outgrown the memory limit of {} \
                     tiles; run fewer, or on a board with --size",
                    limits::TILES
                ),
            }
            if done % 64 == 0 {
                progress.set_position(done);
            }
        }
        Ok(())
    }
}

pub fn run(step: &Step, context: &Context) -> Result<()> {
    let running = Running { generations: step.generations, size: step.size };
    let file = running.open(step.file.as_deref(), context)?;
    if let Some(topology) = context.topology {
        file.rule().check_topology(topology).map_err(Error::msg)?;
    }
    match file {
        PatternFile::Flat(pattern) => {
            let mut universe = running.place(&pattern, context)?;
            let format = pattern.format;
            drop(pattern);
            running.advance(&mut universe)?;
            print_flat(&universe, step.to, format)
        }
        PatternFile::Volume(volume, format) => step_volume(step, *volume, format, context.topology),
        PatternFile::Lenia(pattern) => step_lenia(step, &pattern, running.placement(context)?),
    }
}

fn step_lenia(step: &Step, pattern: &LeniaPattern, placement: Placement) -> Result<()> {
    ensure!(
        matches!(step.to, None | Some(Output::Rle)),
        "Lenia's cells have 256 states, which only --to rle can write"
    );
    let mut board = pattern.place(placement).map_err(Error::msg)?;
    board.generation += step.generations;
    check_generation(board.generation)?;
    let mut stepper = Stepper::new(&board.rule);
    for _ in progress_bar(step.generations, "generations").wrap_iter(0..step.generations) {
        stepper.step(&mut board.values, board.edges);
    }
    print_pattern(&lenia::write(&board), board.population())
}

fn check_generation(last: u64) -> Result<()> {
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
    format: VolumeFormat,
    topology: Option<Topology>,
) -> Result<()> {
    if let Some(Topology::Finite(edges)) = topology {
        volume.edges = edges;
    }
    if let Some(size) = step.size {
        let extent = size.extent().and_then(limits::volume).map_err(Error::msg)?;
        // Keep the pattern where it lay relative to the middle if it then fits, and otherwise
        // centre it.
        let mut middles = vec![volume.extent().middle()];
        if let Some((low, high)) = volume.bounds() {
            middles.push([0, 1, 2].map(|axis| (low[axis] + high[axis] + 1) / 2));
        }
        let mut placings = middles.into_iter().map(|it| volume.moved_into(extent, it));
        let whole = placings.find(|it| it.population() == volume.population());
        volume =
            whole.with_context(|| format!("the pattern does not fit in a volume of {extent}"))?;
    }
    let spelling = match (step.to, format) {
        (Some(Output::Cells), _) => {
            bail!("plaintext is flat; write a volume with --to rle or --to matrix")
        }
        (Some(Output::Matrix) | None, VolumeFormat::Matrix(spelling)) => Some(spelling),
        (Some(Output::Matrix), _) => Some(volume_matrix::DIGITS),
        (Some(Output::Rle) | None, _) => None,
    };
    check_generation(volume.generation + step.generations)?;
    for _ in progress_bar(step.generations, "generations").wrap_iter(0..step.generations) {
        volume.step();
    }
    let text =
        spelling.map_or_else(|| rle3::write(&volume), |it| volume_matrix::write(&volume, it));
    print_pattern(&text, volume.population())
}

/// `format` is the format that the pattern was read from.
fn print_flat(universe: &Universe, to: Option<Output>, format: Format) -> Result<()> {
    let two_state = universe.rule().states() == 2;
    let text = match (to, format) {
        (Some(Output::Matrix), Format::Matrix(style)) => matrix::write(universe, style),
        (Some(Output::Matrix), _) => matrix::write(universe, matrix::Style::JSON),
        (Some(Output::Cells), _) => plaintext::write(universe),
        (None, Format::Matrix(style)) if two_state => matrix::write(universe, style),
        (None, Format::Plaintext) if two_state => plaintext::write(universe),
        _ => rle::check_reach(universe).map(|()| rle::write(universe)),
    };
    print_pattern(&text.map_err(Error::msg)?, universe.population())
}
