//! All that is saved of a board.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::SettingsHistory;
use crate::world::Snapshot;
use crate::world::census::Known;

/// A board that has run this long was more than glanced at.
const LONG_WATCH: Duration = Duration::from_secs(600);
/// Drawing on a board counts as much as watching it for this long.
const DRAWING_WORTH: Duration = Duration::from_secs(8 * 3600);

#[derive(Clone)]
pub struct Saved {
    pub world: Snapshot,
    pub record: Record,
    /// The family of each cell in reading order, or none.
    pub families: Vec<u8>,
    pub known: Known,
    /// What it was last shown with, for whoever reads the file.
    pub speed: f64,
    pub theme: String,
}

/// What a board carries besides its cells.
#[derive(Clone, Debug)]
pub struct Record {
    pub identity: Identity,
    pub settings: SettingsHistory,
    /// How many seconds the view has drifted.
    pub drifted: f64,
    /// How long it has run on show. A copy starts from nothing.
    pub watched: Duration,
    pub is_drawn: bool,
    pub is_paused: bool,
    /// Names the pattern that it was started from.
    pub origin: Option<String>,
    pub scene: Option<SceneRecord>,
}

/// Where a scene's board stands in its programme.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SceneRecord {
    pub name: String,
    /// What it started with.
    pub start: String,
    /// The programme's 64 bits, as the signed number that TOML can hold.
    pub seed: i64,
    pub turn: i64,
}

/// Tells boards apart within one run, so that keeping one again takes no second place.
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
            is_paused: false,
            origin: None,
            scene: None,
        }
    }

    /// For another board in the same view.
    pub fn successor(&self, settings: SettingsHistory) -> Self {
        Self { drifted: self.drifted, ..Self::new(settings) }
    }

    /// Counts time that it has run with nobody to see it, which never makes a long watch.
    pub fn run_unseen(&mut self, time: Duration) {
        let most = LONG_WATCH - Duration::from_secs(1);
        self.watched = self.watched.max((self.watched + time).min(most));
    }

    pub fn is_long_watched(&self) -> bool {
        self.watched >= LONG_WATCH
    }

    /// Whether it was more than glanced at.
    pub fn is_valued(&self) -> bool {
        self.is_drawn || self.is_long_watched()
    }

    pub fn worth(&self) -> Duration {
        self.watched + if self.is_drawn { DRAWING_WORTH } else { Duration::ZERO }
    }
}
