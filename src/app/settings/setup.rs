//! Settings, themes and flags, put together.

use super::{Settings, read_theme};
use crate::automata::rule::Rule;
use crate::automata::volume::VolumeRule;
use crate::base::extent::Extent;
use crate::base::geometry::Topology;
use crate::render::theme;
use crate::render::theme::{Style, Theme};
use crate::world::flat::Physics;

/// The fastest that cells change with `reduced_motion`, in generations a second.
const GENTLE_SPEED: f64 = 2.0;
const SLOWDOWN_3D: f64 = 4.0;

/// What flags change for one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub rule: Option<Rule>,
    /// A 3D rule, in place of `rule`.
    pub volume: Option<VolumeRule>,
    /// The least size of the volume.
    pub extent: Option<Extent>,
    pub topology: Option<Topology>,
    pub theme: Option<String>,
    pub cell_size: Option<f64>,
    pub speed: Option<f64>,
    pub showcase: bool,
    pub reduced_motion: bool,
}

impl Overrides {
    /// Only a rule, flat or 3D.
    pub fn with_rule(text: &str) -> Result<Self, String> {
        let (volume, flat) = (VolumeRule::recognise(text).transpose()?, || {
            text.parse::<Rule>().map_err(|it| it.to_string())
        });
        Ok(Self { rule: volume.is_none().then(flat).transpose()?, volume, ..Self::default() })
    }

    pub fn applied_to(&self, physics: &Physics) -> Physics {
        let rule = self.rule.as_ref().unwrap_or(&physics.rule);
        let (rule, topology) = match (self.topology, rule.grid()) {
            // Edges asked for by a flag outrank those in the rule's suffix.
            (Some(topology @ Topology::Finite(edges)), Some(grid)) => {
                (rule.on_grid(Some(crate::automata::rule::Grid { edges, ..grid })), topology)
            }
            (Some(topology), _) => (rule.on_grid(None), topology),
            (None, _) => (rule.clone(), physics.topology),
        };
        Physics {
            rule,
            topology,
            volume: self.volume.or(physics.volume.filter(|_| self.rule.is_none())),
        }
    }
}

/// All that the user has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub settings: Settings,
    pub overrides: Overrides,
    /// The chosen theme, then the others to rotate through.
    themes: Vec<Theme>,
    /// Whether the config has never been readable, so that these are only the defaults, and no
    /// saved board should be changed to suit them.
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
        let flags = Style { cell_size: overrides.cell_size, ..Style::default() };
        let mut themes: Vec<Theme> = Vec::new();
        for name in [overrides.theme.as_ref().unwrap_or(&settings.theme)]
            .into_iter()
            .chain(&settings.rotate)
        {
            if themes.iter().all(|theme| theme.name != *name) {
                let layers = [style_of(name)?, settings.style.clone(), flags.clone()];
                let base = Theme { name: name.clone(), ..default_theme() };
                themes.push(layers.into_iter().fold(base, Theme::restyled));
            }
        }
        Ok(Self { settings, overrides, themes, provisional: false })
    }

    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    pub fn theme(&self) -> &Theme {
        &self.themes[0]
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
}
