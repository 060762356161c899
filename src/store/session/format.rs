//! A [`Saved`] run to `session.toml` and back. `docs/sessions.md` describes the format.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use crate::app::settings::{default_theme, keys};
use crate::app::simulation::{RuleSource, Saved};
use crate::automata::engine::{Cells, Universe};
use crate::automata::volume::VolumeRule;
use crate::base::geometry::{Point, Rect, Size, Topology};
use crate::base::limits;
use crate::base::text::{Mistake, shortened};
use crate::formats::pattern::{Collector, Header, rle};
use crate::formats::volume::rle3;
use crate::store::files;
use crate::world::flat;
use crate::world::flat::activity::History;
use crate::world::flat::launcher::LauncherState;
use crate::world::flat::{Physics, Snapshot};
use crate::world::volume::{VolumeState, VolumeWorld};

const VERSION: i64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

#[derive(Serialize, Deserialize)]
struct Document {
    version: i64,
    settings: SettingsTable,
    own: Option<PhysicsTable>,
    configured: Option<PhysicsTable>,
    #[serde(default)]
    run: RunState,
    #[serde(default)]
    launcher: LauncherState,
    volume: Option<StoredVolume>,
    /// Last, so that a file cut short anywhere is no longer TOML, or has no board.
    board: BoardTable,
}

#[derive(Serialize, Deserialize)]
struct SettingsTable {
    rule: String,
    edges: String,
    speed: Option<f64>,
    cell_size: Option<f64>,
    theme: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct PhysicsTable {
    rule: String,
    edges: String,
    volume_rule: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredVolume {
    configured_size: u32,
    /// As RLE3, and the same for the generations before.
    cells: String,
    #[serde(default)]
    earlier: Vec<String>,
    #[serde(default)]
    launcher: VolumeState,
}

impl StoredVolume {
    fn new(world: &VolumeWorld, configured_size: u32) -> Self {
        let earlier = world.earlier().map(|it| rle3::write(&it)).collect();
        Self { configured_size, cells: rle3::write(&world.volume), earlier, launcher: world.upkeep }
    }

    fn read(&self) -> Result<VolumeWorld> {
        let volume = rle3::read(&self.cells, None)?;
        limits::shown_volume(volume.extent()).map_err(anyhow::Error::msg)?;
        let earlier = self
            .earlier
            .iter()
            .take(8)
            .map(|it| rle3::read(it, None))
            .collect::<Result<Vec<_>, _>>()?;
        ensure!(
            earlier.iter().all(|it| it.extent() == volume.extent()),
            "its history has another size"
        );
        ensure!(self.launcher.launches <= limits::GENERATION, "launches is out of range");
        Ok(VolumeWorld::resume(volume, self.launcher, &earlier))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RunState {
    /// The seed's 64 bits, as the signed number that TOML can hold.
    seed: i64,
    exhibit: bool,
    left_alone: bool,
    drifted: f64,
    history: String,
}

#[derive(Serialize, Deserialize)]
struct BoardTable {
    width: u32,
    height: u32,
    /// On the plane, the corner of the `width` by `height` cells that are home.
    #[serde(default)]
    left: i64,
    #[serde(default)]
    top: i64,
    generation: u64,
    #[serde(skip_serializing)]
    cells: String,
}

impl From<&Physics> for PhysicsTable {
    fn from(physics: &Physics) -> Self {
        Self {
            rule: physics.rule.to_string(),
            edges: physics.topology.to_string(),
            volume_rule: physics.volume.map(|it| it.to_string()),
        }
    }
}

fn physics(rule: &str, edges: &str, volume_rule: Option<&str>) -> Result<Physics> {
    let volume = volume_rule.map(VolumeRule::parse).transpose().map_err(anyhow::Error::msg)?;
    Ok(Physics {
        rule: rule.parse()?,
        topology: edges.parse().map_err(anyhow::Error::msg)?,
        volume,
    })
}

pub fn write(saved: &Saved, file: &mut dyn Write) -> Result<()> {
    let Saved { world, heritage, .. } = saved;
    let (universe, Size { width, height }) = (&world.universe, world.home.size());
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&world.history.to_bytes())?;
    let document = Document {
        version: VERSION,
        settings: SettingsTable {
            rule: universe.rule().to_string(),
            edges: universe.topology().to_string(),
            speed: Some(saved.speed),
            cell_size: Some(heritage.cell_size),
            theme: Some(saved.theme.clone()),
        },
        own: Some((&heritage.own).into()),
        configured: Some((&heritage.configured).into()),
        run: RunState {
            seed: world.seed.cast_signed(),
            exhibit: world.exhibit,
            left_alone: world.left_alone,
            drifted: saved.drifted,
            history: BASE64_STANDARD.encode(packer.finish()?),
        },
        launcher: world.state.clone(),
        volume: saved
            .volume
            .as_ref()
            .map(|it| StoredVolume::new(it, heritage.configured_volume_size)),
        board: BoardTable {
            width,
            height,
            left: world.home.left,
            top: world.home.top,
            generation: universe.generation(),
            cells: String::new(),
        },
    };
    writeln!(file, "# dusklife rewrites this file. Your settings belong in config.toml.")?;
    file.write_all(toml::to_string(&document)?.as_bytes())?;
    // RLE has nothing to escape, so its megabytes need not go through the serialiser.
    Ok(write!(file, "cells = '''\n{}'''\n", rle::write(universe))?)
}

pub fn read(text: &str) -> Result<Saved> {
    let check_version = |version| match version {
        VERSION => Ok(()),
        newer if newer > VERSION => bail!("it is from a newer dusklife (format {newer})"),
        _ => bail!("there is no format {version}"),
    };
    let document: Document = toml::from_str(text).or_else(|error| {
        // A newer format need not look like ours.
        toml::from_str(text).map_or(Ok(()), |Versioned { version }| check_version(version))?;
        let offset = error.span().map_or(0, |span| span.start);
        bail!(Mistake::at(text, offset, shortened(error.message(), 120)))
    })?;
    check_version(document.version)?;
    let Document { settings, own, configured, run, launcher, volume, board, .. } = document;

    let running = physics(&settings.rule, &settings.edges, None)?;
    let or_running = |it: Option<PhysicsTable>| {
        it.map_or(Ok(running.clone()), |it| physics(&it.rule, &it.edges, it.volume_rule.as_deref()))
    };
    let theme = default_theme();
    let cell_size = keys::CELL_SIZE.check(settings.cell_size.or(Some(theme.cell_size)));
    let heritage = RuleSource {
        own: or_running(own)?,
        configured: or_running(configured)?,
        configured_volume_size: volume.as_ref().map_or(0, |it| it.configured_size),
        cell_size: cell_size.map_err(|remedy| anyhow!("cell_size: {remedy}"))?,
    };
    ensure!((0.0..1e12).contains(&run.drifted), "drifted is out of range");
    ensure!(launcher.launches <= limits::GENERATION, "launches is out of range");

    let (universe, home) = read_board(&board, &running, run.exhibit)?;
    let mut history = History::new(&universe, flat::watched(&universe, home, run.exhibit));
    if !run.history.is_empty() {
        let packed = BASE64_STANDARD.decode(&run.history).context("the history is garbled")?;
        let bytes = files::read_at_most(ZlibDecoder::new(&packed[..]), history.byte_count());
        history.restore(&bytes.context("the history is garbled")?);
    }
    let (seed, exhibit, left_alone) = (run.seed.cast_unsigned(), run.exhibit, run.left_alone);
    Ok(Saved {
        world: Snapshot { universe, home, history, state: launcher, seed, exhibit, left_alone },
        volume: volume.map(|it| it.read()).transpose().context("in the volume")?,
        heritage,
        drifted: run.drifted,
        speed: settings.speed.unwrap_or(theme.speed),
        theme: settings.theme.unwrap_or(theme.name),
    })
}

fn read_board(board: &BoardTable, physics: &Physics, exhibit: bool) -> Result<(Universe, Rect)> {
    let (size, infinite) =
        (Size::new(board.width, board.height), physics.topology == Topology::Infinite);
    if !(infinite && exhibit && size.area() > 0) {
        limits::board(size).map_err(anyhow::Error::msg)?;
    }
    ensure!(board.generation <= limits::GENERATION, "the generation is out of range");
    let reach = -2 * limits::COORDINATE..=2 * limits::COORDINATE;
    ensure!(reach.contains(&board.left) && reach.contains(&board.top), "home is out of range");
    ensure!(board.cells.trim_end().ends_with('!'), "the cells are cut short");

    let read = |text: &str, keep: &mut dyn FnMut(_)| {
        let (mut header, mut cells) =
            (Header::under(Some(&physics.rule)), Collector::unlimited(keep));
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
    ensure!(fits, "the cells take more state than any saved plane can");
    Ok((universe, Rect::new(Point::new(board.left, board.top), size)))
}
