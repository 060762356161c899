//! The TOML tables of a board's file, other than its cells. See `docs/contributing/formats.md`.

use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::app::board::{
    BoardId, LEAST_WORK, Label, Reason, Record, SceneRecord, SettingsHistory, Slot, Thumbnail,
};
use crate::app::settings::{Settings, default_theme, keys};
use crate::automata::AnyRule;
use crate::world::BoardSettings;

/// The tables at the top of a file, which are all that a list of boards needs.
#[derive(Serialize, Deserialize)]
pub struct Head {
    pub kept: Option<KeptTable>,
    pub settings: SettingsTable,
    pub own: Option<SettingsTable>,
    pub configured: Option<SettingsTable>,
    #[serde(default)]
    pub record: RecordTable,
}

#[derive(Serialize, Deserialize)]
pub struct KeptTable {
    order: u64,
    time: i64,
    reason: Reason,
    monitor: Option<String>,
    try_out: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pinned: bool,
    pattern: bool,
    generation: u64,
    population: u64,
    size: Option<String>,
    thumbnail: Thumbnail,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SettingsTable {
    pub rule: String,
    pub edges: String,
    pub cell_size: Option<f64>,
    pub volume_size: Option<u32>,
    pub speed: Option<f64>,
    pub theme: Option<String>,
    /// The 3D rule, which only format 1 stores separately from `rule`.
    pub volume_rule: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordTable {
    watched_ms: u64,
    drawn: bool,
    /// The amount that the user has drawn. It is left out where it equals [`usual_work`].
    work: Option<u32>,
    name: Option<String>,
    paused: bool,
    origin: Option<String>,
    scene: Option<SceneRecord>,
}

/// The default for `work`: 0, or for a board that was drawn on, enough to count as a drawing.
fn usual_work(is_drawn: bool) -> u32 {
    if is_drawn { LEAST_WORK } else { 0 }
}

impl From<&BoardSettings> for SettingsTable {
    fn from(settings: &BoardSettings) -> Self {
        Self {
            rule: settings.rule.to_string(),
            edges: settings.topology.to_string(),
            cell_size: Some(settings.cell_size),
            volume_size: Some(settings.volume_size),
            ..Self::default()
        }
    }
}

impl SettingsTable {
    /// A size that this table lacks is taken from `running`, or else is the default.
    fn read(&self, running: &Self) -> Result<BoardSettings> {
        let cell_size =
            self.cell_size.or(running.cell_size).unwrap_or_else(|| default_theme().cell_size);
        let volume_size = self.volume_size.or(running.volume_size);
        let volume_size = volume_size.unwrap_or_else(|| Settings::default().volume_size);
        let check = |key: &str, span: keys::Span, size: f64| {
            span.check(Some(size)).map_err(|remedy| anyhow!("{key}: {remedy}"))
        };
        check("volume_size", keys::VOLUME_SIZE, volume_size.into())?;
        Ok(BoardSettings {
            rule: self.rule.parse().and_then(AnyRule::shown).map_err(Error::msg)?,
            topology: self.edges.parse().map_err(Error::msg)?,
            cell_size: check("cell_size", keys::CELL_SIZE, cell_size)?,
            volume_size,
        })
    }
}

impl Head {
    pub fn new(record: &Record, label: Option<&Label>) -> Self {
        let kept = label.cloned().map(|label| KeptTable {
            order: label.order,
            time: label.kept_at,
            reason: label.reason,
            monitor: label.monitor,
            try_out: label.slot.try_out().map(String::from),
            pinned: label.is_pinned,
            pattern: label.is_pattern,
            generation: label.generation,
            population: label.population,
            size: label.sides,
            thumbnail: label.thumbnail,
        });
        Self {
            kept,
            settings: (&record.settings.running).into(),
            own: Some((&record.settings.own).into()),
            configured: Some((&record.settings.configured).into()),
            record: RecordTable {
                watched_ms: record.watched.as_millis().min(i64::MAX as u128) as u64,
                drawn: record.is_drawn,
                work: Some(record.work).filter(|&it| it != usual_work(record.is_drawn)),
                name: record.name.clone(),
                paused: record.is_paused,
                origin: record.origin.clone(),
                scene: record.scene.clone(),
            },
        }
    }

    pub fn read_record(&self) -> Result<Record> {
        let read = |table: &Option<SettingsTable>| {
            table.as_ref().unwrap_or(&self.settings).read(&self.settings)
        };
        let settings = SettingsHistory {
            running: read(&None)?,
            own: read(&self.own)?,
            configured: read(&self.configured)?,
        };
        ensure!(i64::try_from(self.record.watched_ms).is_ok(), "watched_ms is out of range");
        Ok(Record {
            watched: Duration::from_millis(self.record.watched_ms),
            is_drawn: self.record.drawn,
            work: self.record.work.unwrap_or(usual_work(self.record.drawn)),
            name: self.record.name.clone(),
            is_paused: self.record.paused,
            origin: self.record.origin.clone(),
            scene: self.record.scene.clone(),
            ..Record::new(settings)
        })
    }

    /// The board's summary for lists. `None` if the file has no `[kept]` table or is invalid.
    pub fn into_label(self, id: BoardId) -> Option<Label> {
        let record = self.read_record().ok()?;
        let kept = self.kept?;
        Some(Label {
            id,
            order: kept.order,
            kept_at: kept.time,
            reason: kept.reason,
            slot: Slot::named(kept.try_out),
            monitor: kept.monitor,
            is_pinned: kept.pinned,
            record,
            is_pattern: kept.pattern,
            generation: kept.generation,
            population: kept.population,
            sides: kept.size,
            thumbnail: kept.thumbnail,
        })
    }
}
