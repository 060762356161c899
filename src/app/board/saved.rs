//! The saved form of a board. Replaced boards go to the shelf, a store of limited size that ranks
//! them by time watched and by "work", a count of the user's clicks and cells drawn.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::SettingsHistory;
use crate::world::Snapshot;
use crate::world::census::Known;
use crate::world::depths::Bookmark;

/// The running time at which a board's standing rises from `Glanced` to `Watched`.
const LONG_WATCH: Duration = Duration::from_secs(600);
/// The least [`Record::work`] for a board to count as a drawing: a glider's five clicks.
pub const LEAST_WORK: u32 = 5;
/// Each unit of work counts as much as watching for this long.
const WORK_WORTH: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Saved {
    pub world: Snapshot,
    pub record: Record,
    /// Each cell's inherited colour group, in reading order. It may be empty.
    pub families: Vec<u8>,
    pub known: Known,
    /// The speed and the theme that the board was last shown with, for whoever reads the file.
    pub speed: f64,
    pub theme: String,
}

/// A board's history and settings, as opposed to its cells.
#[derive(Clone, Debug)]
pub struct Record {
    pub identity: Identity,
    pub settings: SettingsHistory,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    /// How long the board has run on show. A copy starts from zero.
    pub watched: Duration,
    pub is_drawn: bool,
    /// The number of clicks and of cells dragged over, less those of drawings that are already on
    /// the shelf.
    pub work: u32,
    /// The name under which the user has saved the board.
    pub name: Option<String>,
    pub is_paused: bool,
    /// The name of the pattern that the board started from.
    pub origin: Option<String>,
    pub scene: Option<SceneRecord>,
    /// The place that the view of the depths had reached, while the board is not open.
    pub dive: Option<Bookmark>,
}

/// How much the user has invested in a board. Each standing has its own quota on the shelf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Glanced,
    Watched,
    WorkedOn,
}

/// The place of a scene's board in its playlist.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SceneRecord {
    pub name: String,
    /// Identifies the `start` setting that made the board, to detect a later change to it.
    pub start: String,
    /// The playlist's seed, as the signed number that TOML can hold.
    pub seed: i64,
    pub turn: i64,
    /// For a scene reached with Next or Previous, the scenes and flags that the run had asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browsed_from: Option<String>,
    /// Whether the user had left the scene for their own board, and paused that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waiting: bool,
}

/// Identifies a board within one run, so that shelving it twice makes only one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(u64);

impl Identity {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Record {
    pub fn new(settings: SettingsHistory) -> Self {
        Self {
            identity: Identity::unique(),
            settings,
            drifted: 0.0,
            watched: Duration::ZERO,
            is_drawn: false,
            work: 0,
            name: None,
            is_paused: false,
            origin: None,
            scene: None,
            dive: None,
        }
    }

    /// The record of a new board that takes this one's place, with the view where it was.
    pub fn successor(&self, settings: SettingsHistory) -> Self {
        Self { drifted: self.drifted, ..Self::new(settings) }
    }

    /// The record of a copy that runs on while this board is shelved. The copy starts with no
    /// worth, or many copies would push other boards off the shelf. Only work below [`LEAST_WORK`]
    /// carries over, so that a drawing made in many short visits adds up.
    pub fn copy(&self) -> Self {
        Self {
            identity: Identity::unique(),
            watched: Duration::ZERO,
            work: if self.work < LEAST_WORK { self.work } else { 0 },
            name: None,
            ..self.clone()
        }
    }

    pub fn add_work(&mut self, work: u32) {
        self.is_drawn = true;
        self.work = self.work.saturating_add(work);
    }

    /// Adds time that the board has run unseen, but never enough to reach [`LONG_WATCH`].
    pub fn run_unseen(&mut self, time: Duration) {
        let most = LONG_WATCH - Duration::from_secs(1);
        self.watched = self.watched.max((self.watched + time).min(most));
    }

    pub fn is_long_watched(&self) -> bool {
        self.watched >= LONG_WATCH
    }

    pub fn standing(&self) -> Standing {
        if self.work >= LEAST_WORK || self.name.is_some() {
            Standing::WorkedOn
        } else if self.is_long_watched() {
            Standing::Watched
        } else {
            Standing::Glanced
        }
    }

    /// The board's rank on the shelf. The lowest is dropped first.
    pub fn worth(&self) -> (Standing, Duration) {
        (self.standing(), self.watched + WORK_WORTH * self.work)
    }
}
