//! What flags change for one run.

use super::Assignment;
use crate::automata::AnyRule;
use crate::automata::rule::Grid;
use crate::base::geometry::Topology;
use crate::world::BoardSettings;

/// The keys that decide a board's cells, and those that decide a new board's.
const BOARD_KEYS: [(&str, &str); 5] = [
    ("life", "rule"),
    ("life", "edges"),
    ("life", "volume_size"),
    ("look", "theme"),
    ("look", "cell_size"),
];
const START_KEYS: [&str; 2] = ["start", "density"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub rule: Option<AnyRule>,
    pub topology: Option<Topology>,
    pub theme: Option<String>,
    pub cell_size: Option<f64>,
    pub speed: Option<f64>,
    pub showcase: bool,
    pub reduced_motion: bool,
    /// From `--scene`. The other flags are then for these, and not for the user's board.
    pub scenes: Vec<String>,
    /// Whether the user has asked on screen for scenes, where none were set to play.
    pub browses: bool,
    pub is_wallpaper: bool,
    pub assignments: Vec<Assignment>,
}

impl Overrides {
    pub fn assigns(&self, table: &str, key: &str) -> bool {
        self.assignments.iter().any(|it| it.is_for(table, key))
    }

    pub fn asks_for_theme(&self) -> bool {
        self.theme.is_some() || self.assigns("look", "theme")
    }

    /// Whether they ask for a start, which only a new board can show.
    pub fn asks_for_start(&self) -> bool {
        self.scenes.is_empty() && START_KEYS.iter().any(|key| self.assigns("life", key))
    }

    /// Those that tell one try-out from another.
    pub fn board_assignments(&self) -> impl Iterator<Item = &Assignment> {
        let keys = || BOARD_KEYS.into_iter().chain(START_KEYS.map(|key| ("life", key)));
        self.assignments.iter().filter(move |it| keys().any(|(table, key)| it.is_for(table, key)))
    }
}

/// The part of [`Overrides`] that decides a board's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardFlags {
    pub rule: Option<AnyRule>,
    pub topology: Option<Topology>,
    /// From `--cell-size`, or from the theme that `--theme` names.
    pub cell_size: Option<f64>,
    pub volume_size: Option<u32>,
}

impl BoardFlags {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These, less the ones that have ended in this run.
    pub fn among(self, in_force: &Self) -> Self {
        Self {
            rule: in_force.rule.as_ref().and(self.rule),
            topology: in_force.topology.and(self.topology),
            cell_size: in_force.cell_size.and(self.cell_size),
            volume_size: in_force.volume_size.and(self.volume_size),
        }
    }

    pub fn applied_to(&self, settings: &BoardSettings) -> BoardSettings {
        let rule = self.rule.as_ref().unwrap_or(&settings.rule);
        // Edges asked for by a flag outrank those in the rule's suffix.
        let rule = match self.topology {
            Some(Topology::Finite(edges)) => {
                rule.on_grid(rule.grid().map(|grid| Grid { edges, ..grid }))
            }
            Some(Topology::Infinite) => rule.on_grid(None),
            None => rule.clone(),
        };
        BoardSettings {
            rule,
            topology: self.topology.unwrap_or(settings.topology),
            cell_size: self.cell_size.unwrap_or(settings.cell_size),
            volume_size: self.volume_size.unwrap_or(settings.volume_size),
        }
    }
}
