//! Settings, themes, scenes and flags, put together.

use super::flags::{BoardFlags, Overrides};
use super::keys::SPEED;
use super::reading::{self, Reading};
use super::{Camera, LabelStyle, Library, Settings, themes};
use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::base::text::{capitalised, shortened};
use crate::render::theme::{Style, Theme};
use crate::render::view::Appearance;
use crate::world::BoardSettings;
use crate::world::policy::{LaunchPolicy, RestartTiming, Start};

/// The fastest that cells change with `reduced_motion`, in generations a second.
const GENTLE_SPEED: f64 = 2.0;
const SLOWDOWN_3D: f64 = 4.0;

/// All that the user has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub settings: Settings,
    pub overrides: Overrides,
    look: Appearance,
    /// What the config and its theme ask of a board, and what the flags do.
    configured: BoardSettings,
    flags: BoardFlags,
    /// Those that are to be played.
    pub scenes: Vec<Scene>,
    /// What is wrong with those that are left out.
    pub scene_mistakes: Vec<String>,
    /// Of keys in its themes that do not belong there.
    pub warnings: Vec<String>,
    /// For someone who has just chosen the theme, and may wonder why its colours do not show.
    pub hidden_theme: Option<String>,
    /// Whether a scene or `--set` asks for a camera that follows events.
    pub asks_for_camera: bool,
    /// The same for labels.
    pub asks_for_labels: bool,
    /// Whether these stand in for a config that cannot be read, so that no saved board should be
    /// changed to suit them.
    pub provisional: bool,
}

/// A rule, a start and a look.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub name: String,
    /// A title, and on a second line what there is to see.
    pub caption: String,
    pub setup: Setup,
}

impl Setup {
    pub fn new(
        config: Settings,
        overrides: Overrides,
        library: &dyn Library,
    ) -> Result<Self, String> {
        let mut setup = Self::without_scenes(config, overrides, library)?;
        let names = setup.scene_names(library)?;
        for name in &names {
            match setup.scene(name, library) {
                Ok(scene) => setup.scenes.push(scene),
                Err(mistake) => setup.scene_mistakes.push(mistake),
            }
        }
        setup.scene_mistakes.dedup();
        if setup.scenes.is_empty() && !setup.overrides.scenes.is_empty() {
            return Err(setup.scene_mistakes.join("\n"));
        }
        if !setup.scenes.is_empty() && !setup.overrides.browses {
            // They are for the scenes.
            setup.flags = BoardFlags::default();
        }
        Ok(setup)
    }

    fn without_scenes(
        config: Settings,
        overrides: Overrides,
        library: &dyn Library,
    ) -> Result<Self, String> {
        let mut settings = config.clone();
        // A palette is asked for in place of all colours, and so comes before any single one.
        let (palettes, others): (Vec<_>, Vec<_>) =
            overrides.assignments.iter().partition(|it| it.is_for("colours", "palette"));
        if !palettes.is_empty() {
            settings.style = settings.style.without_colours();
        }
        if let Some(rule) = overrides.rule.as_ref().filter(|_| overrides.assigns("life", "start")) {
            // A pattern is checked against the rule that it will run under.
            settings.rule = rule.clone();
        }
        for assignment in palettes.into_iter().chain(others) {
            settings = reading::read_assignment(assignment, settings, library)?;
        }
        settings.reduced_motion |= overrides.reduced_motion;
        if overrides.is_wallpaper {
            settings = settings.for_wallpaper();
        }
        let mut themes: Vec<Theme> = Vec::new();
        let mut warnings = Vec::new();
        let first = overrides.theme.as_ref().unwrap_or(&settings.theme);
        for name in [first].into_iter().chain(&settings.rotate) {
            if themes.iter().all(|theme| theme.name != *name) {
                let flagged = Style { cell_size: overrides.cell_size, ..Style::default() };
                themes.push(
                    themes::load(name, library, &mut warnings)?
                        .restyled(settings.style.clone())
                        .restyled(flagged),
                );
            }
        }
        let hidden_theme =
            themes::hidden_by(&settings.style, themes::load(first, library, &mut warnings)?);
        let assigned = |key: &str| overrides.assigns("life", key);
        let is_sized = overrides.theme.is_some()
            || overrides.cell_size.is_some()
            || ["theme", "cell_size"].iter().any(|key| overrides.assigns("look", key));
        let rule = overrides.rule.clone().map(AnyRule::shown).transpose()?;
        let flags = BoardFlags {
            rule: rule.or(assigned("rule").then(|| settings.rule.clone())),
            topology: overrides.topology.or(assigned("edges").then_some(settings.topology)),
            cell_size: is_sized.then_some(themes[0].cell_size),
            volume_size: assigned("volume_size").then_some(settings.volume_size),
        };
        // A mistake in the config's theme need not stop a run under another.
        let configured_theme = themes::load(&config.theme, library, &mut Vec::new()).ok();
        Ok(Self {
            provisional: configured_theme.is_none(),
            configured: BoardSettings {
                rule: config.rule,
                topology: config.topology,
                cell_size: configured_theme.map_or(themes[0].cell_size, |it| {
                    config.style.cell_size.unwrap_or(it.cell_size)
                }),
                volume_size: config.volume_size,
            },
            flags,
            look: Appearance {
                themes,
                sky_follows_time: settings.sky_follows_time,
                tower: settings.tower,
            },
            scenes: Vec::new(),
            scene_mistakes: Vec::new(),
            warnings,
            hidden_theme,
            asks_for_camera: overrides.assigns("look", "camera") && settings.camera == Camera::Auto,
            asks_for_labels: overrides.assigns("look", "labels"),
            settings,
            overrides,
        })
    }

    fn scene_names(&self, library: &dyn Library) -> Result<Vec<String>, String> {
        let known = library.scene_names();
        let flags = &self.overrides;
        // Someone who asks for a rule, a start or the tour wants to see that.
        let asks_for_other = flags.showcase
            || self.flags.rule.is_some()
            || self.flags.topology.is_some()
            || flags.asks_for_start();
        let wanted: Vec<&str> = match (&flags.scenes, &self.settings.play) {
            (names, _) if !names.is_empty() => names.iter().map(String::as_str).collect(),
            (_, names) if !names.is_empty() && !asks_for_other => return Ok(names.clone()),
            _ if flags.browses => vec!["all"],
            _ => Vec::new(),
        };
        let (names, unknown) = reading::choose_scenes(&wanted, &known);
        unknown.into_iter().next().map_or(Ok(names), Err)
    }

    /// A scene says all of its rule and its look, so that the user's own do not show through it.
    fn scene(&self, name: &str, library: &dyn Library) -> Result<Scene, String> {
        let user = &self.settings;
        let base = Settings {
            clock: user.clock,
            clock_format: user.clock_format.clone(),
            brightness: user.brightness,
            night: user.night,
            night_brightness: user.night_brightness,
            wallpaper: user.wallpaper.clone(),
            fps: user.fps,
            battery_fps: user.battery_fps,
            quality: user.quality,
            sky_follows_time: user.sky_follows_time,
            drift: user.drift,
            dim_after_minutes: user.dim_after_minutes,
            flash_guard: user.flash_guard,
            labels: user.labels,
            ..Settings::default()
        };
        let reading = library.scene(name, base)?;
        let asks_for_camera = reading.sets("look", "camera");
        let asks_for_labels = reading.sets("look", "labels");
        let Reading { mut settings, .. } = reading;
        // No scene takes a safeguard away.
        settings.reduced_motion |= user.reduced_motion;
        settings.flash_guard |= user.flash_guard;
        if user.camera == Camera::Still {
            settings.camera = Camera::Still;
        }
        if user.labels == LabelStyle::Off {
            settings.labels = LabelStyle::Off;
        }
        let description = settings.style.description.clone().unwrap_or_default();
        let flags =
            if self.overrides.browses { Overrides::default() } else { self.overrides.clone() };
        if flags.asks_for_theme() {
            settings.style = Style { material: None, ..settings.style.without_colours() };
        }
        let mut setup = Self::without_scenes(settings, flags, library)?;
        setup.asks_for_camera |= asks_for_camera && setup.settings.camera == Camera::Auto;
        setup.asks_for_labels |= asks_for_labels;
        let title = capitalised(&name.replace(['-', '_'], " "));
        let caption = format!("{title}\n{}", shortened(description.trim(), 120));
        Ok(Scene { name: name.to_owned(), caption, setup })
    }

    pub fn look(&self) -> &Appearance {
        &self.look
    }

    pub fn theme(&self) -> &Theme {
        &self.look.themes[0]
    }

    /// What the config asks of a board, flags aside.
    pub fn configured_board(&self) -> BoardSettings {
        self.configured.clone()
    }

    pub fn board_flags(&self) -> BoardFlags {
        self.flags.clone()
    }

    /// The same look, for a board that no flag applies to.
    pub fn for_board(&self, rule: AnyRule, topology: Topology) -> Self {
        let configured = BoardSettings { rule, topology, ..self.configured_board() };
        Self { configured, flags: BoardFlags::default(), scenes: Vec::new(), ..self.clone() }
    }

    /// The speed that the user or a scene has set, and not a theme.
    pub fn chosen_speed(&self) -> Option<f64> {
        self.overrides.speed.or(self.settings.style.speed)
    }

    /// Generations a second. Three dimensions take a theme's pace more slowly, but the user's as it is.
    pub fn speed(&self, is_3d: bool) -> f64 {
        let most = if self.settings.reduced_motion { GENTLE_SPEED } else { f64::MAX };
        let themes = self.theme().speed / if is_3d { SLOWDOWN_3D } else { 1.0 };
        let speed = self.chosen_speed().unwrap_or(themes);
        let is_paced = self.overrides.is_wallpaper && self.overrides.speed.is_none();
        if is_paced { (speed * self.settings.wallpaper.pace).max(SPEED.0) } else { speed }.min(most)
    }

    pub fn policy(&self) -> LaunchPolicy {
        let [flat_pace, volume_pace] =
            [false, true].map(|is_3d| RestartTiming::new(self.speed(is_3d)));
        LaunchPolicy { flat_pace, volume_pace, ..self.settings.policy.clone() }
    }

    pub fn showcase(&self) -> bool {
        self.settings.showcase || self.overrides.showcase
    }

    /// What a run should say of its look as it starts.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let shown = self.scenes.first().map_or(self, |it| &it.setup);
        self.warnings
            .iter()
            .cloned()
            .chain(shown.hidden_theme.clone().filter(|_| self.overrides.asks_for_theme()))
    }

    /// A setting that the user has chosen, and that does not apply under this rule.
    pub fn objection(&self, rule: &AnyRule) -> Option<&'static str> {
        let settings = &self.settings;
        let flags = &self.overrides;
        if matches!(&settings.policy.start, Start::Pattern(file) if file.check_kind(rule).is_err())
        {
            return Some("the start is a pattern for another kind of rule, so it is not used");
        }
        let is_infinite = flags.topology.unwrap_or(settings.topology) == Topology::Infinite;
        let is_sized = flags.cell_size.is_some();
        let rains = settings.policy.rain > 0.0;
        let is_mirrored = settings.policy.start == Start::Kaleidoscope;
        let objections: &[(bool, &str)] = match rule {
            AnyRule::Flat(_) => &[],
            AnyRule::Volume(_) => &[
                (is_infinite, "a volume cannot be infinite, so its edges wrap"),
                (is_sized, "a volume has no cell size; `volume_size` sets its side"),
                (
                    settings.tower,
                    "the tower is a view of flat boards, so the volume is shown as it is",
                ),
                (rains, "no ships rain in a volume; its launches are found by trials"),
            ],
            AnyRule::Lenia(_) => &[
                (is_infinite, "Lenia has no infinite plane, so its edges wrap"),
                (is_sized, "Lenia has no cell size; its board is scaled to the screen"),
                (settings.tower, "Lenia has no tower, so it is shown as it is"),
                (rains, "no ships rain in Lenia; `liveliness` sets how many creatures swim"),
                (is_mirrored, "Lenia has no kaleidoscope, so it starts as usual"),
            ],
        };
        objections.iter().find(|it| it.0).map(|it| it.1)
    }
}
