//! `dusklife step`

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Error, Result, ensure};

use super::{Context, print, progress_bar};
use crate::cli::{Output, Step};
use crate::engine::Universe;
use crate::geometry::Topology;
use crate::pattern::{Format, Placement, matrix, plaintext, rle};
use crate::{files, library, limits};

pub fn run(step: &Step, Context { folder, overrides, .. }: &Context) -> Result<()> {
    let sized_plane = step.size.is_some() && overrides.topology == Some(Topology::Infinite);
    ensure!(!sized_plane, "the infinite plane has no size; leave out --size or --edges");
    if step.file.is_none() && std::io::stdin().is_terminal() {
        files::report(
            "reading a pattern from the keyboard; end it with Ctrl-D (Ctrl-Z on Windows)",
        );
    }
    let source = step.file.as_deref().unwrap_or(Path::new("-"));
    let pattern = library::open_pattern(source, folder.path(), overrides.rule.as_ref())?;
    let placement = Placement { topology: overrides.topology, size: step.size };
    let (mut universe, format) = (pattern.place(placement).map_err(Error::msg)?, pattern.format);
    drop(pattern);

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
        _ => Ok(rle::write(&universe)),
    };
    print(&text.map_err(Error::msg)?)
}
