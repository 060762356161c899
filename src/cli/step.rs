//! `dusklife step`

use anyhow::{Context as _, Error, Result, anyhow, bail, ensure};

use super::running::{Flat, Input, Running, check_generation};
use super::{Context, print, print_pattern, progress_bar};
use crate::automata::engine::{Cells, Universe};
use crate::automata::lenia::Stepper;
use crate::automata::volume::Volume;
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::cli::arguments::{Output, Step};
use crate::formats::lenia::{self, LeniaPattern};
use crate::formats::pattern::{Format, Placement, macrocell, matrix, plaintext, rle};
use crate::formats::pattern_file::PatternFile;
use crate::formats::volume::{Format as VolumeFormat, matrix as volume_matrix, rle3};
use crate::store::files;

const USE_MACROCELL: &str = "use --to mc, which holds larger patterns";

pub fn run(step: &Step, context: &Context) -> Result<()> {
    let running = Running { generations: step.generations, size: step.size };
    let file = match running.open(step.file.as_deref(), context)? {
        Input::Tree(tree) => return step_flat(step, running, Flat::Tree(tree), Format::Macrocell),
        Input::File(file) => file,
    };
    if let Some(topology) = context.topology {
        file.rule().check_topology(topology).map_err(Error::msg)?;
    }
    match file {
        PatternFile::Flat(pattern) => {
            let universe = running.place(&pattern, context)?;
            let format = pattern.format;
            drop(pattern);
            step_flat(step, running, Flat::Universe(universe), format)
        }
        PatternFile::Volume(volume, origin) => {
            step_volume(step, *volume, origin.format, context.topology)
        }
        PatternFile::Lenia(pattern) => step_lenia(step, &pattern, running.placement(context)?),
    }
}

/// `format` is the format that the pattern was read from.
fn step_flat(step: &Step, running: Running, cells: Flat, format: Format) -> Result<()> {
    if matches!(step.to, Some(Output::Macrocell)) {
        ensure!(
            cells.rule().states() == 2,
            "only RLE can hold the dying cells of a Generations rule; use --to rle"
        );
        return print_macrocell(running.advance(cells)?);
    }
    let cells = running.advance(cells)?;
    let universe = cells.into_universe().map_err(|cause| anyhow!("{cause}; {USE_MACROCELL}"))?;
    print_flat(&universe, step.to, format)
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
        (Some(Output::Macrocell), _) => {
            bail!("macrocell is flat; write a volume with --to rle or --to matrix")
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

fn print_macrocell(cells: Flat) -> Result<()> {
    let text = match cells {
        Flat::Universe(universe) => macrocell::write_universe(&universe)?,
        Flat::Tree(tree) => macrocell::write(&tree),
    };
    if text.len() > limits::PATTERN_BYTES {
        files::report(format_args!(
            "dusklife cannot open a pattern of over {} MB, and this has {} MB",
            limits::PATTERN_BYTES >> 20,
            text.len().div_ceil(1 << 20)
        ));
    }
    print(&text)
}

fn print_flat(universe: &Universe, to: Option<Output>, format: Format) -> Result<()> {
    let two_state = universe.rule().states() == 2;
    let text = match (to, format) {
        (Some(Output::Matrix), Format::Matrix(style)) => matrix::write(universe, style),
        (Some(Output::Matrix), _) => matrix::write(universe, matrix::Style::JSON),
        (Some(Output::Cells), _) => plaintext::write(universe),
        (None, Format::Matrix(style)) if two_state => matrix::write(universe, style),
        (None, Format::Plaintext) if two_state => plaintext::write(universe),
        _ => match rle::check_reach(universe) {
            Err(cause) if two_state => bail!("{cause}; {USE_MACROCELL}"),
            checked => checked.map(|()| rle::write(universe)),
        },
    };
    print_pattern(&text.map_err(Error::msg)?, universe.population())
}
