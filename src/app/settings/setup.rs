//! Settings, themes and flags, put together.

use super::{Settings, read_theme};
use crate::automata::AnyRule;
use crate::automata::rule::Grid;
use crate::base::geometry::Topology;
use crate::render::theme::{self, Style, Theme};
use crate::render::view::Look;
use crate::world::BoardSettings;

/// The fastest that cells change with `reduced_motion`, in generations a second.
const GENTLE_SPEED: f64 = 2.0;
const SLOWDOWN_3D: f64 = 4.0;

/// What flags change for one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub rule: Option<AnyRule>,
    pub topology: Option<Topology>,
    pub theme: Option<String>,
    pub cell_size: Option<f64>,
    pub speed: Option<f64>,
    pub showcase: bool,
    pub reduced_motion: bool,
}

/// The part of that which decides a board's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardFlags {
    pub rule: Option<AnyRule>,
    pub topology: Option<Topology>,
    /// From `--cell-size`, or from the theme that `--theme` names.
    pub cell_size: Option<f64>,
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
            volume_size: settings.volume_size,
        }
    }
}

/// All that the user has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub settings: Settings,
    pub overrides: Overrides,
    look: Look,
    /// What the config and its theme would have, flags aside.
    configured_cell_size: f64,
    /// Whether these stand in for a config that cannot be read, so that no saved board should be
    /// changed to suit them.
    pub provisional: bool,
}

pub fn default_theme() -> Theme {
    let (name, text) = theme::BUILT_IN[0];
    let theme = read_theme(text).ok().and_then(|style| Theme::complete(name, style));
    theme.expect("the default theme is complete")
}

impl Setup {
    /// `style_of` reads the theme of a name.
    pub fn new<E>(
        mut settings: Settings,
        overrides: Overrides,
        mut style_of: impl FnMut(&str) -> Result<Style, E>,
    ) -> Result<Self, E> {
        settings.reduced_motion |= overrides.reduced_motion;
        let mut theme_of = |name: &String, cell_size| {
            let layers =
                [style_of(name)?, settings.style.clone(), Style { cell_size, ..Style::default() }];
            let base = Theme { name: name.clone(), ..default_theme() };
            Ok(layers.into_iter().fold(base, Theme::restyled))
        };
        let mut themes: Vec<Theme> = Vec::new();
        let first = overrides.theme.as_ref().unwrap_or(&settings.theme);
        for name in [first].into_iter().chain(&settings.rotate) {
            if themes.iter().all(|theme| theme.name != *name) {
                themes.push(theme_of(name, overrides.cell_size)?);
            }
        }
        // A mistake in the config's theme need not stop a run under another.
        let configured = theme_of(&settings.theme, None).ok();
        Ok(Self {
            provisional: configured.is_none(),
            configured_cell_size: configured.map_or(themes[0].cell_size, |it| it.cell_size),
            look: Look {
                themes,
                rotate_minutes: settings.rotate_minutes,
                sky_follows_time: settings.sky_follows_time,
                tower: settings.tower,
            },
            settings,
            overrides,
        })
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn theme(&self) -> &Theme {
        &self.look.themes[0]
    }

    /// What the config asks of a board, flags aside.
    pub fn configured_board(&self) -> BoardSettings {
        BoardSettings {
            rule: self.settings.rule.clone(),
            topology: self.settings.topology,
            cell_size: self.configured_cell_size,
            volume_size: self.settings.volume_size,
        }
    }

    pub fn board_flags(&self) -> BoardFlags {
        let Overrides { rule, topology, theme, cell_size, .. } = &self.overrides;
        let is_sized = theme.is_some() || cell_size.is_some();
        BoardFlags {
            rule: rule.clone(),
            topology: *topology,
            cell_size: is_sized.then_some(self.theme().cell_size),
        }
    }

    /// Generations a second. Three dimensions take a theme's pace more slowly, but the user's as it is.
    pub fn speed(&self, is_3d: bool) -> f64 {
        let most = if self.settings.reduced_motion { GENTLE_SPEED } else { f64::MAX };
        let themes = self.theme().speed / if is_3d { SLOWDOWN_3D } else { 1.0 };
        self.overrides.speed.or(self.settings.style.speed).unwrap_or(themes).min(most)
    }

    pub fn showcase(&self) -> bool {
        self.settings.showcase || self.overrides.showcase
    }

    /// A setting that the user has chosen, and that does not apply under this rule.
    pub fn objection(&self, rule: &AnyRule) -> Option<&'static str> {
        let (settings, flags) = (&self.settings, &self.overrides);
        if !rule.is_3d() {
            None
        } else if flags.topology.unwrap_or(settings.topology) == Topology::Infinite {
            Some("a volume cannot be infinite, so its edges wrap")
        } else if flags.cell_size.is_some() {
            Some("a volume has no cell size; `volume_size` sets its side")
        } else if settings.tower {
            Some("the tower is a view of flat boards, so the volume is shown as it is")
        } else if settings.gliders.rain > 0.0 {
            Some("no ships rain in a volume; its launches are found by trials")
        } else {
            None
        }
    }
}
