//! All the layers of settings in a run (config, scenes, flags), with the themes that they name.

mod selection;

pub use selection::{Rank, SceneFile};

use super::keys::{KEYS, Kind};
use super::layer::resolve;
use super::{
    BoardFlags, Camera, Choice, Key, LabelStyle, Layer, Library, Overrides, Settings, Setup,
    Source, themes,
};
use crate::base::text::quoted;
use crate::render::theme::Theme;
use crate::render::view::Appearance;
use crate::world::BoardSettings;
use crate::world::policy::Start;

/// Everything that the user has asked for, read and checked. Making a [`Setup`] from it needs no
/// file and cannot fail.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preferences {
    pub config: Layer,
    pub overrides: Overrides,
    /// The checked values of the overrides' assignments.
    flags: Layer,
    /// Each theme that a layer names, before any other layer restyles it.
    themes: Vec<Theme>,
    favourites: Vec<String>,
    hidden: Vec<String>,
    /// The scenes to play, except those whose files have mistakes.
    pub scenes: Vec<SceneFile>,
    /// The names of the scenes that are left out because their files have mistakes.
    pub broken_scenes: Vec<String>,
    /// A message for each scene that is broken or does not exist.
    pub scene_mistakes: Vec<String>,
    /// A message for each theme with keys that themes do not use, for each doubtful start pattern,
    /// and for a list with no scenes.
    pub warnings: Vec<String>,
    /// Whether these stand in for a config that cannot be read, so that no saved board should be
    /// changed to suit them.
    pub is_provisional: bool,
}

impl Preferences {
    /// Loads themes and scenes. Fails on a wrong flag, or if the user's board has a broken theme.
    pub fn new(config: Layer, overrides: Overrides, library: &dyn Library) -> Result<Self, String> {
        let flags = overrides.read(library)?;
        let mut new = Self { config, overrides, flags, ..Self::default() };
        let own = new.stack(None, None).settings;
        new.favourites = own.favourites.names(&[]);
        new.hidden = own.hidden.names(&new.favourites);
        let asked = new.asked_scenes();
        new.overrides.spares_board |= !asked.is_empty();
        let request = new.request();
        new.overrides.browsed_from.take_if(|it| *it != request);
        new.load_themes(&own, library)?;
        new.warn_of_start(&own);
        // A broken theme in the config is not fatal here, since a flag must have named another.
        new.is_provisional = new.load_theme(&new.config.settings.theme.clone(), library).is_err();
        if new.flags.sets(Key::Start) && !new.overrides.spares_board {
            new.check_flagged_start(None)?;
        }
        new.load_scenes(&asked, library)?;
        Ok(new)
    }

    /// Marks these as standing in for a config that cannot be read.
    pub fn provisional(self) -> Self {
        Self { is_provisional: true, ..self }
    }

    fn load_theme(&mut self, name: &str, library: &dyn Library) -> Result<(), String> {
        if self.theme(name).is_none() {
            self.themes.push(themes::load(name, library, &mut self.warnings)?);
        }
        Ok(())
    }

    fn load_themes(&mut self, settings: &Settings, library: &dyn Library) -> Result<(), String> {
        theme_names(settings).iter().try_for_each(|name| self.load_theme(name, library))
    }

    fn warn_of_start(&mut self, settings: &Settings) {
        let Start::Pattern(file) = &settings.start else { return };
        let name = quoted(&file.caption().unwrap_or_default());
        self.warnings.extend(file.warning().map(|it| format!("in the start pattern {name}, {it}")));
    }

    /// Checks that a start pattern given by a flag fits the board. That needs the final rule.
    fn check_flagged_start(&self, scene: Option<&Layer>) -> Result<(), String> {
        let stack = self.stack(scene, None);
        match self.flag_over(Key::Start) {
            Some(flag) if stack.source(Key::Start) == Source::Flag => {
                stack.settings.check_start().map_err(|cause| format!("{flag}: start: {cause}"))
            }
            _ => Ok(()),
        }
    }

    fn theme(&self, name: &str) -> Option<&Theme> {
        self.themes.iter().find(|it| it.name == name)
    }

    fn scenes_keep_colours(&self) -> bool {
        let layer = if self.flags.sets(Key::OwnColours) { &self.flags } else { &self.config };
        layer.settings.own_colours
    }

    /// The config's palette with the colours that adjust it, if that applies to every scene.
    pub fn shared_colours(&self) -> Option<Layer> {
        (self.config.sets(Key::Palette) && !self.scenes_keep_colours()).then(|| {
            let mut colours = self.config.clone();
            colours.retain(|key, _| key.table == "colours");
            colours
        })
    }

    /// The names of the single colours that the config sets, which override its palette.
    pub fn single_colours(&self) -> Vec<&'static str> {
        let keys = self.config.keys().filter(|key| matches!(key.kind, Kind::Colours));
        keys.map(|key| key.name).collect()
    }

    /// Whether each scene has its own value of a key, so that the config's does not show in it.
    pub fn is_per_scene(&self, key: Key) -> bool {
        let is_palette =
            key == Key::Palette || key.table == "colours" && self.config.sets(Key::Palette);
        key.belongs_to_scenes() && (!is_palette || self.scenes_keep_colours())
    }

    /// Whether the panel writes a key to the file of the scene on show. Choosing a theme or a rule
    /// leaves the scene instead.
    pub fn is_written_to_scene(&self, key: Key) -> bool {
        self.is_per_scene(key) && !matches!(key, Key::Theme | Key::Rule)
    }

    /// Resolves the layers for a scene, or with `None` for the user's board.
    fn stack(&self, scene: Option<&Layer>, top: Option<&Layer>) -> Layer {
        let mut flags = self.flags.clone();
        match scene {
            None if self.overrides.spares_board => {
                flags.retain(|key, _| !key.shapes_board() || key == Key::Theme);
            }
            // Flags for the board and its look do not apply while browsing with Next or Previous.
            Some(_) if self.overrides.browsed_from.is_some() => {
                flags.retain(|key, _| !self.is_per_scene(key));
            }
            _ => {}
        }
        let system = self.overrides.reduced_motion.then(|| {
            let reduced = Settings { reduced_motion: true, ..Settings::default() };
            Layer::of(Source::System, &[Key::ReducedMotion], &reduced)
        });
        let colours = scene.and_then(|_| self.shared_colours());
        let stack_with = |wallpaper| {
            let below = [Some(&self.config), scene, colours.as_ref(), wallpaper];
            resolve(below.into_iter().chain([Some(&flags), top, system.as_ref()]).flatten())
        };
        let stack = stack_with(None);
        if self.overrides.is_wallpaper {
            return stack_with(Some(&wallpaper_layer(stack.settings)));
        }
        stack
    }

    pub fn own_setup(&self) -> Setup {
        self.setup(None, None)
    }

    /// The setup of a scene or else of the user's board, with an optional layer on `top`.
    pub fn setup(&self, scene: Option<&Layer>, top: Option<&Layer>) -> Setup {
        let stack = self.stack(scene, top);
        let settings = &stack.settings;
        let themes: Vec<Theme> = theme_names(settings)
            .iter()
            .filter_map(|name| Some(self.theme(name)?.clone().restyled(stack.style())))
            .collect();
        let unflagged = resolve([Some(&self.config), scene, top].into_iter().flatten()).settings;
        let theme_size = self.theme(&unflagged.theme).unwrap_or(&themes[0]).cell_size;
        let is_flagged = |key| {
            stack.source(key) == Source::Flag && (scene.is_some() || !self.overrides.spares_board)
        };
        let is_sized = is_flagged(Key::Theme) || is_flagged(Key::CellSize);
        let choice = Choice {
            configured: BoardSettings {
                rule: unflagged.rule,
                topology: unflagged.topology,
                cell_size: unflagged.cell_size.unwrap_or(theme_size),
                volume_size: unflagged.volume_size,
            },
            flags: BoardFlags {
                rule: is_flagged(Key::Rule).then(|| settings.rule.clone()),
                topology: is_flagged(Key::Edges).then_some(settings.topology),
                cell_size: is_sized.then_some(themes[0].cell_size),
                volume_size: is_flagged(Key::VolumeSize).then_some(settings.volume_size),
            },
            picked: None,
            is_provisional: self.is_provisional,
            has_screen: true,
        };
        let appearance = Appearance {
            themes,
            sky_follows_time: settings.sky_follows_time,
            view: settings.view,
            reduced_motion: settings.reduced_motion,
            has_water: settings.has_water,
        };
        Setup { stack, appearance, choice, is_wallpaper: self.overrides.is_wallpaper }
    }

    /// Explains why the colours of a setup's theme do not show, if other keys replace them.
    pub fn hidden_theme(&self, setup: &Setup) -> Option<String> {
        let is_hiding =
            |key: &&Key| key.table == "colours" && setup.source(**key) == Source::Config;
        let names: Vec<&str> = KEYS.iter().filter(is_hiding).map(|key| key.name).collect();
        let theme = self.theme(&setup.theme().name)?.clone();
        let plain = theme.restyled(setup.stack.style().without_colours());
        let differs = themes::to_toml(&plain, "") != themes::to_toml(setup.theme(), "");
        (differs && !names.is_empty()).then(|| {
            format!(
                "Your colours hide those of the theme {}. To see them, take {} out of your colours.",
                quoted(&plain.name),
                names.join(", ")
            )
        })
    }

    /// The flag, as it was typed, that overrides a key.
    pub fn flag_over(&self, key: Key) -> Option<String> {
        self.overrides.assignments.iter().rfind(|it| it.key == Some(key)).map(ToString::to_string)
    }

    /// The warnings that a run gives as it starts.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = self.warnings.clone();
        if self.flags.sets(Key::Theme) {
            let first = self.setup(self.scenes.first().map(|it| &it.layer), None);
            remarks.extend(self.hidden_theme(&first));
        }
        remarks
    }
}

/// The chosen theme, and then the others in rotation.
fn theme_names(settings: &Settings) -> Vec<&String> {
    let mut names = vec![&settings.theme];
    for name in &settings.rotate {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The settings that differ for the wallpaper, which lies behind windows and gets no input.
fn wallpaper_layer(usual: Settings) -> Layer {
    use Key::{DimAfterMinutes, Fps, KeepAwake, Labels, Play, Showcase};
    let changed = Settings {
        play: usual.wallpaper_scenes,
        showcase: false,
        fps: usual.wallpaper_fps,
        dim_after_minutes: 0.0,
        camera: Camera::Still,
        labels: if usual.labels == LabelStyle::All { usual.labels } else { LabelStyle::Off },
        keep_awake: false,
        ..Settings::default()
    };
    let keys = [Play, Showcase, Fps, DimAfterMinutes, Key::Camera, Labels, KeepAwake];
    Layer::of(Source::Wallpaper, &keys, &changed)
}
