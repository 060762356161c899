//! The tables of a board's file that hold its world.
//!
//! The cells, the rule and the generation must be sound. Everything else here is a cache: one that
//! does not fit the cells is left out, and the running board builds it again.

use std::io::Write;

use anyhow::{Context, Error, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::automata::engine::{Cells, Universe};
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::formats::pattern::{Collector, Header, rle};
use crate::formats::volume::rle3;
use crate::store::{files, storage};
use crate::world::Provenance;
use crate::world::census::{CensusPass, Known};
use crate::world::flat::activity::History;
use crate::world::flat::launcher::LauncherState;
use crate::world::flat::repeats::Repeats;
use crate::world::flat::{self, FlatSnapshot, Physics};
use crate::world::volume::{VolumeSnapshot, VolumeState};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunTable {
    #[serde(flatten)]
    provenance: Provenance,
    #[serde(deserialize_with = "cache")]
    pub drifted: f64,
    #[serde(deserialize_with = "cache")]
    history: String,
    #[serde(deserialize_with = "cache", skip_serializing_if = "String::is_empty")]
    repeats: String,
    #[serde(deserialize_with = "cache", skip_serializing_if = "String::is_empty")]
    pub families: String,
    #[serde(deserialize_with = "cache")]
    pub watch: Option<WatchTable>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WatchTable {
    last_look: Option<CensusPass>,
    excused: bool,
    known: String,
}

#[derive(Serialize, Deserialize)]
pub struct BoardTable {
    width: u32,
    height: u32,
    /// On the plane, the corner of the `width` by `height` cells that are home.
    #[serde(default)]
    left: i64,
    #[serde(default)]
    top: i64,
    generation: u64,
    /// Written apart, since RLE has nothing to escape and may be megabytes long.
    #[serde(skip_serializing)]
    cells: String,
}

#[derive(Serialize, Deserialize)]
pub struct VolumeTable {
    /// Only in format 1.
    pub configured_size: Option<u32>,
    /// As RLE3, and the same for the generations before.
    cells: String,
    #[serde(default, deserialize_with = "cache")]
    earlier: Vec<String>,
    #[serde(default, deserialize_with = "cache")]
    launcher: VolumeState,
}

/// Deserialises a cache. A malformed one gives the default, and does not fail the whole file.
pub fn cache<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(deserializer).ok();
    Ok(value.and_then(|it| it.try_into().ok()).unwrap_or_default())
}

pub fn pack(bytes: &[u8]) -> Result<String> {
    pack_pieces([bytes])
}

fn pack_pieces(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    pieces.into_iter().try_for_each(|it| packer.write_all(it.as_ref()))?;
    Ok(BASE64_STANDARD.encode(packer.finish()?))
}

/// The reverse of [`pack`]. `None` if the text is garbled, or holds more than `limit` bytes.
pub fn unpack(text: &str, limit: usize) -> Option<Vec<u8>> {
    files::read_at_most(ZlibDecoder::new(&BASE64_STANDARD.decode(text).ok()?[..]), limit).ok()
}

/// Unpacks a cache, if it has exactly the length that the board calls for.
pub fn unpack_exactly(text: &str, length: usize) -> Option<Vec<u8>> {
    unpack(text, length).filter(|bytes| bytes.len() == length)
}

impl WatchTable {
    pub fn new(known: &Known) -> Self {
        let last_look = known.last_look;
        let excused = known.is_excused;
        Self { last_look, excused, known: BASE64_STANDARD.encode(known.to_bytes()) }
    }

    /// If the objects are garbled, none of those on the board is counted again.
    pub fn read(&self) -> Known {
        let bytes = BASE64_STANDARD.decode(&self.known);
        let is_excused = self.excused || bytes.is_err();
        Known::from_bytes(self.last_look, is_excused, &bytes.unwrap_or_default())
    }
}

impl VolumeTable {
    pub fn new(snapshot: &VolumeSnapshot) -> Self {
        let mut launcher = snapshot.state;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        let earlier = snapshot.earlier().map(|it| rle3::write(&it)).collect();
        Self { configured_size: None, cells: rle3::write(&snapshot.volume), earlier, launcher }
    }

    pub fn read(&self) -> Result<VolumeSnapshot> {
        let volume = rle3::read(&self.cells, None)?;
        limits::shown_volume(volume.extent()).map_err(Error::msg)?;
        let fitting =
            |text: &String| rle3::read(text, None).ok().filter(|it| it.extent() == volume.extent());
        let earlier: Vec<_> = self.earlier.iter().take(8).map_while(fitting).collect();
        let mut launcher = self.launcher;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        Ok(VolumeSnapshot::new(volume, launcher, &earlier))
    }
}

pub fn flat_tables(snapshot: &FlatSnapshot) -> Result<(RunTable, LauncherState, BoardTable)> {
    let history = pack_pieces(snapshot.history.to_bytes())?;
    let repeats = Some(snapshot.state.repeats.to_bytes()).filter(|it| !it.is_empty());
    let repeats = repeats.map(|it| pack(&it)).transpose()?.unwrap_or_default();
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
        History::new(&universe, flat::watched(&universe, home, run.provenance.is_pattern));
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
