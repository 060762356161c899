//! The resolved settings that one board is shown under.

use super::keys::{SPEED, Span};
use super::{Key, Layer, Nightfall, Settings, Source};
use crate::automata::rule::Grid;
use crate::automata::{AnyRule, Feature};
use crate::base::geometry::Topology;
use crate::render::theme::Theme;
use crate::render::view::{Appearance, Perspective};
use crate::world::BoardSettings;
use crate::world::policy::{LaunchPolicy, RestartTiming, Start};

/// The fastest that cells change with `reduced_motion`, in generations a second.
const GENTLE_SPEED: f64 = 2.0;
/// A 3D view runs this many times slower than the theme's speed.
const SLOWDOWN_3D: f64 = 4.0;
/// The limits on the time from sunset to night. A shorter one would pulse, and a longer one burn in.
const EVENING_MINUTES: Span = Span(0.5, 12.0);

pub const NEEDS_LIFE: &str = "the depths need the rule of Life, which their machines run on";

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// Each key's value and source.
    pub(super) stack: Layer,
    pub appearance: Appearance,
    pub choice: Choice,
    pub is_wallpaper: bool,
}

impl Setup {
    pub fn settings(&self) -> &Settings {
        &self.stack.settings
    }

    pub fn source(&self, key: Key) -> Source {
        self.stack.source(key)
    }

    /// Whether a scene or a flag asks for a key's value, as opposed to the config or a default.
    pub fn insists_on(&self, key: Key) -> bool {
        matches!(self.source(key), Source::Scene | Source::Flag)
    }

    pub fn theme(&self) -> &Theme {
        &self.appearance.themes[0]
    }

    /// The board that the settings ask for, flags included.
    pub fn board(&self) -> BoardSettings {
        self.choice.flags.applied_to(&self.choice.configured)
    }

    pub fn forget(&mut self, key: Key) {
        self.stack.retain(|it, _| it != key);
    }

    /// Sets a speed from the keyboard, which overrides every other source.
    pub fn set_speed(&mut self, speed: f64) {
        self.stack.source = Source::Keyboard;
        self.stack.settings.speed = Some(speed);
        self.stack.note(Key::Speed, speed.to_string());
    }

    pub fn is_3d(&self) -> bool {
        self.settings().rule.capabilities().is_3d || self.settings().view == Perspective::Tower
    }

    /// The progress from sunset at 0 to night at 1 after a board has run for `seconds`, if the
    /// light moves. A board that outlasts its evening goes back through dawn.
    pub fn evening(&self, seconds: f64) -> Option<f32> {
        let settings = self.settings();
        let does_fall = match settings.nightfall {
            Nightfall::Auto => settings.view == Perspective::Horizon,
            Nightfall::Always => true,
            Nightfall::Never => false,
        };
        let length = 60.0 * settings.scene_minutes.clamp(EVENING_MINUTES.0, EVENING_MINUTES.1);
        does_fall.then(|| (1.0 - (seconds / length % 2.0 - 1.0).abs()) as f32)
    }

    /// Generations a second, as the settings or the theme ask.
    pub fn asked_speed(&self, is_3d: bool) -> f64 {
        let slowdown = if is_3d { SLOWDOWN_3D } else { 1.0 };
        self.settings().speed.unwrap_or(self.theme().speed / slowdown)
    }

    /// Generations a second, after any slowing for 3D, the wallpaper or reduced motion.
    pub fn speed(&self, is_3d: bool) -> f64 {
        let settings = self.settings();
        let mut speed = self.asked_speed(is_3d);
        if self.is_wallpaper && self.source(Key::Speed) < Source::Wallpaper {
            speed = (speed * settings.wallpaper_pace).max(SPEED.0);
        }
        if settings.reduced_motion { speed.min(GENTLE_SPEED) } else { speed }
    }

    pub fn policy(&self) -> LaunchPolicy {
        let settings = self.settings();
        LaunchPolicy {
            enabled: settings.gliders,
            liveliness: settings.liveliness,
            ships: settings.ships.clone(),
            rain: settings.rain,
            start: settings.start.clone(),
            density: settings.density,
            flat_timing: RestartTiming::new(self.speed(false)),
            volume_timing: RestartTiming::new(self.speed(true)),
        }
    }

    /// A warning about a setting that the user has chosen but that has no effect under `rule`.
    pub fn objection(&self, rule: &AnyRule) -> Option<&'static str> {
        let settings = self.settings();
        if matches!(&settings.start, Start::Pattern(file) if file.check_kind(rule).is_err()) {
            return Some("the start is a pattern for another kind of rule, so it is not used");
        }
        if settings.view == Perspective::Depths && !rule.is_life() {
            return Some(NEEDS_LIFE);
        }
        let features = [
            (Feature::InfiniteEdges, settings.topology == Topology::Infinite),
            (Feature::CellSize, self.source(Key::CellSize) == Source::Flag),
            (Feature::Views, settings.view != Perspective::Flat),
            (Feature::Rain, settings.rain > 0.0),
            (Feature::Kaleidoscope, settings.start == Start::Kaleidoscope),
        ];
        features.into_iter().filter(|it| it.1).find_map(|it| rule.capabilities().objection(it.0))
    }
}

/// The board that the user's settings ask for now.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The board that the settings would ask for without the flags.
    pub configured: BoardSettings,
    pub flags: BoardFlags,
    /// The key that the user has just set in the panel. It overrules the board's own value even if
    /// the config had the same value already.
    pub picked: Option<Key>,
    /// Whether `configured` only stands in for a config that cannot be read.
    pub is_provisional: bool,
    /// False for a command with no screen, where the cell size has no effect.
    pub has_screen: bool,
}

/// The flags that decide a board's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardFlags {
    pub rule: Option<AnyRule>,
    pub topology: Option<Topology>,
    /// The value of `--cell-size`, or the cell size of the theme that `--theme` names.
    pub cell_size: Option<f64>,
    pub volume_size: Option<u32>,
}

impl BoardFlags {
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

#[cfg(test)]
mod tests {
    use crate::app::settings::{BuiltIn, Source, read};
    use crate::testing::preferences;

    #[test]
    fn a_speed_from_the_keyboard_changes_no_other_key() {
        let config = "look.flash_guard = false";
        let scene = read(config, Source::Scene, &BuiltIn).unwrap().layer;
        let mut setup = preferences(config).setup(Some(&scene), None);
        setup.set_speed(7.0);
        assert_eq!(setup.speed(false), 7.0);
        assert!(!setup.settings().flash_guard);
    }
}
