//! The TOML tables that hold a 2D world in a saved board's file.

use anyhow::{Context, Error, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{RunTable, pack, unpack_exactly};
use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::pattern::{Collector, Header, rle};
use crate::store::storage;
use crate::world::flat::activity::History;
use crate::world::flat::launcher::LauncherState;
use crate::world::flat::repeats::Repeats;
use crate::world::flat::{self, FlatSnapshot, Physics};

#[derive(Serialize, Deserialize)]
pub struct BoardTable {
    width: u32,
    height: u32,
    /// On the infinite plane, the corner of the `width` by `height` area that gets new ships.
    #[serde(default)]
    left: i64,
    #[serde(default)]
    top: i64,
    generation: u64,
    /// The cells as RLE. They are written without serde, since RLE has nothing to escape and may be
    /// megabytes long.
    #[serde(skip_serializing)]
    cells: String,
}

pub fn flat_tables(snapshot: &FlatSnapshot) -> Result<(RunTable, LauncherState, BoardTable)> {
    let history = pack(snapshot.history.to_bytes())?;
    let repeats = snapshot.state.repeats.to_bytes();
    let repeats = if repeats.is_empty() { String::new() } else { pack([repeats])? };
    let is_too_large =
        storage::LARGEST_HISTORY.is_some_and(|it| history.len() + repeats.len() > it);
    let run = RunTable {
        provenance: snapshot.provenance,
        history: if is_too_large { String::new() } else { history },
        repeats: if is_too_large { String::new() } else { repeats },
        ..RunTable::default()
    };
    let mut launcher = snapshot.state.clone();
    launcher.launches = launcher.launches.min(limits::GENERATION);
    let Size { width, height } = snapshot.home.size();
    let Rect { left, top, .. } = snapshot.home;
    let generation = snapshot.universe.generation();
    Ok((run, launcher, BoardTable { width, height, left, top, generation, cells: String::new() }))
}

pub fn read_flat(
    run: &RunTable,
    mut launcher: LauncherState,
    board: &BoardTable,
    physics: &Physics,
) -> Result<FlatSnapshot> {
    launcher.launches = launcher.launches.min(limits::GENERATION);
    let (universe, home) = read_board(board, physics, run.provenance.is_pattern)?;
    let mut history =
        History::new(&universe, flat::measured_area(&universe, home, run.provenance.is_pattern));
    if let Some(bytes) = unpack_exactly(&run.history, history.byte_count()) {
        history.restore(&bytes);
    }
    if let Some(bytes) = unpack_exactly(&run.repeats, Repeats::byte_count(history.area())) {
        launcher.repeats = Repeats::from_bytes(history.area(), &bytes);
    }
    Ok(FlatSnapshot { universe, home, history, state: launcher, provenance: run.provenance })
}

fn read_board(board: &BoardTable, physics: &Physics, is_pattern: bool) -> Result<(Universe, Rect)> {
    let size = Size::new(board.width, board.height);
    let infinite = physics.topology == Topology::Infinite;
    if !(infinite && is_pattern && size.area() > 0) {
        limits::board(size).map_err(Error::msg)?;
    }
    ensure!(board.generation <= limits::GENERATION, "the generation is out of range");
    let reach = -limits::SAVED_COORDINATE..=limits::SAVED_COORDINATE;
    ensure!(reach.contains(&board.left) && reach.contains(&board.top), "home is out of range");
    ensure!(board.cells.trim_end().ends_with('!'), "the cells are cut short");

    let read = |text: &str, keep: &mut dyn FnMut(_)| {
        let mut header = Header::under(&physics.rule);
        let mut cells = Collector::unlimited(keep);
        rle::read(text, &mut header, &mut cells).context("in the cells")?;
        anyhow::Ok((header, cells.bounds()))
    };
    let mut universe = Universe::new(physics.topology, size, &physics.rule, board.generation);
    if !infinite {
        let (_, bounds) = read(&board.cells, &mut |run| universe.paint(run))?;
        ensure!(Rect::from(size).encloses(bounds), "the cells reach outside the {size} board");
        return Ok((universe, size.into()));
    }
    let first_line = board.cells.lines().next().filter(|line| line.starts_with('#'));
    let position =
        read(first_line.unwrap_or_default(), &mut |_| {})?.0.position.unwrap_or_default();
    let mut fits = true;
    read(&board.cells, &mut |run| {
        let load = if let Universe::Infinite(plane) = &universe { plane.load() } else { 0 };
        fits &= load + run.length as usize / 64 * universe.layers() <= 2 * limits::TILES;
        if fits {
            universe.paint(run.moved(position));
        }
    })?;
    ensure!(fits, "the cells take more memory than any saved plane can");
    Ok((universe, Rect::new(Point::new(board.left, board.top), size)))
}
