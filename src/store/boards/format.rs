//! Converts a [`Saved`] board to TOML and back. See `docs/contributing/formats.md`.

use std::io::BufRead;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use serde::{Deserialize, Serialize};

use super::cells::{self, BoardTable, CensusTable, LeniaTable, RunTable, VolumeTable, cache};
use super::tables::{Head, RecordTable, SettingsTable};
use crate::app::board::{BoardId, LEAST_WORK, Label, Saved, SettingsHistory};
use crate::app::settings::{default_theme, keys};
use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::base::text::{Mistake, shortened};
use crate::formats::pattern::rle;
use crate::world::census::Known;
use crate::world::flat::Physics;
use crate::world::flat::launcher::LauncherState;
use crate::world::{BoardSettings, Snapshot};

const VERSION: i64 = 2;
const WARNING: &str = "# dusklife rewrites this file. Your settings belong in config.toml.";
const CHECKSUM_KEY: &str = "checksum = ";
/// An upper bound on the bytes that a [`Head`] takes.
const LONGEST_HEAD: u64 = 64 << 10;

/// The view's drift clock, in seconds, is saved modulo this value.
const LONGEST_DRIFT: f64 = 1e12;

pub type Checksum = u32;

pub struct Stored {
    pub saved: Saved,
    /// The board that was not being shown. Only format 1 has one: it stores a 2D and a 3D board.
    pub waiting: Option<Saved>,
    /// The checksum computed from the text.
    pub checksum: Checksum,
    /// Whether the checksum that the file states differs from the computed one.
    pub is_garbled: bool,
    /// The file's length in bytes.
    pub length: usize,
}

/// The text of a file, in pieces, since its cells may be megabytes long.
pub struct Encoded {
    pub pieces: Vec<String>,
    pub checksum: Checksum,
}

#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

#[derive(Default, Serialize)]
struct Body {
    run: RunTable,
    launcher: Option<LauncherState>,
    lenia: Option<LeniaTable>,
    volume: Option<VolumeTable>,
    board: Option<BoardTable>,
}

#[derive(Deserialize)]
struct Document {
    version: i64,
    checksum: Option<String>,
    settings: SettingsTable,
    own: Option<SettingsTable>,
    configured: Option<SettingsTable>,
    #[serde(default)]
    record: RecordTable,
    #[serde(default)]
    run: RunTable,
    #[serde(default, deserialize_with = "cache")]
    launcher: LauncherState,
    lenia: Option<LeniaTable>,
    volume: Option<VolumeTable>,
    board: Option<BoardTable>,
}

/// A CRC-32 that ignores line endings and trailing spaces, which editors and Git may change.
fn checksum<'a>(texts: impl IntoIterator<Item = &'a str>) -> Checksum {
    let mut sum = flate2::Crc::new();
    for line in texts.into_iter().flat_map(str::lines) {
        sum.update(line.trim_end().as_bytes());
    }
    sum.sum()
}

/// Encodes a board. `label` adds the summary that a board needs on the shelf of kept boards.
pub fn encode(saved: &Saved, label: Option<&Label>) -> Result<Encoded> {
    let mut head = Head::new(&saved.record, label);
    head.settings.speed = Some(saved.speed);
    head.settings.theme = Some(saved.theme.clone());
    let mut body = Body::default();
    let flat_cells = match &saved.world {
        Snapshot::Flat(snapshot) => {
            let (run, launcher, board) = cells::flat_tables(snapshot)?;
            body.run = run;
            body.launcher = Some(launcher);
            body.board = Some(board);
            Some(rle::write_in_place(&snapshot.universe))
        }
        Snapshot::Volume(snapshot) => {
            body.volume = Some(VolumeTable::new(snapshot));
            None
        }
        Snapshot::Lenia(snapshot) => {
            body.lenia = Some(LeniaTable::new(snapshot)?);
            None
        }
    };
    body.run.drifted = saved.record.drifted % LONGEST_DRIFT;
    body.run.dive = saved.record.dive.clone();
    if !saved.families.is_empty() {
        body.run.families = cells::pack([&saved.families])?;
    }
    body.run.census = (saved.known != Known::default()).then(|| CensusTable::new(&saved.known));
    let mut pieces = vec![format!("\n{}\n", toml::to_string(&head)?), toml::to_string(&body)?];
    if let Some(cells) = flat_cells {
        pieces.extend(["cells = '''\n".to_owned(), cells, "'''\n".to_owned()]);
    }
    let checksum = checksum(pieces.iter().map(String::as_str));
    pieces.insert(0, format!("{WARNING}\nversion = {VERSION}\n{CHECKSUM_KEY}\"{checksum:08x}\"\n"));
    Ok(Encoded { pieces, checksum })
}

/// Reads a kept board's label from the top of its file, without reading the cells.
pub fn read_label(id: BoardId, file: impl BufRead) -> Option<Label> {
    let lines = file.take(LONGEST_HEAD).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| line != "[run]").collect();
    toml::from_str::<Head>(&head.join("\n")).ok()?.into_label(id)
}

fn parse(text: &str) -> Result<Document> {
    let check_version = |version| match version {
        1..=VERSION => Ok(()),
        newer if newer > VERSION => bail!("it is from a newer dusklife (format {newer})"),
        _ => bail!("there is no format {version}"),
    };
    let document: Document = toml::from_str(text).or_else(|error| {
        // A newer format may not parse, so report an unknown version before a parse error.
        toml::from_str(text).map_or(Ok(()), |Versioned { version }| check_version(version))?;
        let offset = error.span().map_or(0, |span| span.start);
        bail!(Mistake::at(text, offset, shortened(error.message(), 120)))
    })?;
    check_version(document.version).map(|()| document)
}

pub fn read(text: &str) -> Result<Stored> {
    let document = parse(text)?;
    let Document { version, settings, own, configured, record, run, launcher, .. } = document;
    let summed = text.split_once(CHECKSUM_KEY).and_then(|(_, rest)| rest.split_once('\n'));
    let checksum = checksum([summed.map_or(text, |(_, rest)| rest)]);
    let is_garbled = document.checksum.map_or(version > 1, |it| it != format!("{checksum:08x}"));

    let mut head = Head { kept: None, settings, own, configured, record };
    if let Some(size) = document.volume.as_ref().and_then(|it| it.configured_size) {
        // The size is 0 if the config was never read while the volume ran.
        head.settings.volume_size =
            keys::VOLUME_SIZE.check(Some(size.into())).is_ok().then_some(size);
    }
    let mut record = head.read_record()?;
    if (0.0..LONGEST_DRIFT).contains(&run.drifted) {
        record.drifted = run.drifted;
    }
    record.dive = run.dive.clone();
    let flat = document.board.map(|board| {
        let physics = Physics {
            rule: head.settings.rule.parse()?,
            topology: record.settings.running.effective_topology(),
        };
        anyhow::Ok(Snapshot::Flat(cells::read_flat(&run, launcher, &board, &physics)?.into()))
    });
    let flat = flat.transpose()?;
    let volume = document.volume.map(|it| it.read()).transpose().context("in the volume")?;
    let volume = volume.map(|it| Snapshot::Volume(it.into()));
    let lenia = document.lenia.map(|it| it.read(&record.settings.running)).transpose()?;
    let lenia = lenia.map(|it| Snapshot::Lenia(it.into()));
    let theme = default_theme();
    let saved_of = |world: Snapshot| {
        let mut record = record.clone();
        if let Snapshot::Volume(snapshot) = &world {
            // Take the rule and edges from the volume itself; format 1 stores them nowhere else.
            let running = &mut record.settings.running;
            let edges = Topology::Finite(snapshot.volume.edges);
            running.rule = AnyRule::Volume(snapshot.volume.rule);
            if version == 1 || running.effective_topology() != edges {
                running.topology = edges;
            }
        }
        Saved {
            world,
            record,
            families: Vec::new(),
            known: run.census.as_ref().map(CensusTable::read).unwrap_or_default(),
            speed: head.settings.speed.unwrap_or(theme.speed),
            theme: head.settings.theme.clone().unwrap_or(theme.name.clone()),
        }
    };
    let (mut saved, waiting) = match version {
        1 => migrate(saved_of(flat.context("it has no board")?), volume.map(saved_of), &head)?,
        _ => (saved_of(flat.or(volume).or(lenia).context("it has no board")?), None),
    };
    let population = saved.world.content().population() as usize;
    saved.families = cells::unpack_exactly(&run.families, population).unwrap_or_default();
    Ok(Stored { saved, waiting, checksum, is_garbled, length: text.len() })
}

/// Converts a format 1 file. Returns the board that was being shown, and the other one, if any.
fn migrate(flat: Saved, volume: Option<Saved>, head: &Head) -> Result<(Saved, Option<Saved>)> {
    let volume_rule = |table: &Option<SettingsTable>| {
        let rule = table.as_ref().and_then(|it| it.volume_rule.as_ref());
        rule.map(|it| it.parse()).transpose().map_err(Error::msg)
    };
    let own_rule = volume_rule(&head.own)?;
    let mut history = flat.record.settings.clone();
    history.configured.rule = volume_rule(&head.configured)?.unwrap_or(history.configured.rule);
    let (mut shown, mut waiting) = match (own_rule, volume) {
        (Some(rule), Some(volume)) => {
            history.running = volume.record.settings.running.clone();
            history.own = BoardSettings { rule, ..history.running.clone() };
            (volume, Some(flat))
        }
        (rule, volume) => {
            history.own.rule = rule.unwrap_or(history.own.rule);
            (flat, volume)
        }
    };
    shown.record.settings = history;
    if let Some(waiting) = &mut waiting {
        let SettingsHistory { running, configured, .. } = waiting.record.settings.clone();
        let configured = if running.rule.is_3d() { running.clone() } else { configured };
        waiting.record = waiting.record.successor(SettingsHistory::fixed(running, configured));
    }
    for saved in [&mut shown].into_iter().chain(&mut waiting) {
        // Format 1 records neither time watched nor amount drawn, so both are estimated.
        let seconds = saved.world.content().generation() as f64 / saved.speed;
        saved.record.watched =
            Duration::try_from_secs_f64(seconds.min(LONGEST_DRIFT)).unwrap_or_default();
        if saved.world.is_drawn_on() {
            saved.record.add_work(LEAST_WORK);
        }
    }
    Ok((shown, waiting))
}
