//! All the layers of settings in a run (config, scenes, flags), with the themes that they name.

use super::keys::KEYS;
use super::layer::resolve;
use super::values::choose_scenes;
use super::{
    BoardFlags, BuiltIn, Camera, Choice, Key, LabelStyle, Layer, Library, Overrides, Settings,
    Setup, Source, themes,
};
use crate::base::text::quoted;
use crate::render::theme::Theme;
use crate::render::view::Appearance;
use crate::world::BoardSettings;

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
    /// The scenes to play, except those whose files have mistakes.
    pub scenes: Vec<SceneFile>,
    /// The names of the scenes that are left out because their files have mistakes.
    pub broken_scenes: Vec<String>,
    /// A message for each scene that is broken or does not exist.
    pub scene_mistakes: Vec<String>,
    /// A message for each theme with keys that themes do not use.
    pub warnings: Vec<String>,
    /// Whether these stand in for a config that cannot be read, so that no saved board should be
    /// changed to suit them.
    pub is_provisional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneFile {
    pub name: String,
    pub layer: Layer,
    /// If this is the playlist's only scene, its built-in version, to which the panel resets keys.
    pub built_in: Option<Layer>,
}

impl Preferences {
    /// Loads themes and scenes. Fails on a wrong flag, or if the user's board has a broken theme.
    pub fn new(config: Layer, overrides: Overrides, library: &dyn Library) -> Result<Self, String> {
        let flags = overrides.read(library)?;
        let mut new = Self { config, overrides, flags, ..Self::default() };
        let asked = new.asked_scenes();
        new.overrides.spares_board |= !asked.is_empty();
        let request = new.request();
        new.overrides.browsed_from.take_if(|it| *it != request);
        new.load_themes(&new.stack(None, None).settings, library)?;
        // A broken theme in the config is not fatal here, since a flag must have named another.
        new.is_provisional = new.load_theme(&new.config.settings.theme.clone(), library).is_err();
        if new.flags.sets(Key::Start) && !new.overrides.spares_board {
            new.check_flagged_start(None)?;
        }
        let names = match new.overrides.browsed_from {
            Some(_) => choose_scenes(&["all"], &library.scene_names()).0,
            None => asked,
        };
        for name in &names {
            match new.load_scene(name, library) {
                Ok(layer) => {
                    let built_in = if names.len() == 1 { BuiltIn.scene(name).ok() } else { None };
                    new.scenes.push(SceneFile { name: name.clone(), layer, built_in });
                }
                Err(mistake) => {
                    new.broken_scenes.push(name.clone());
                    new.scene_mistakes.push(mistake);
                }
            }
        }
        new.scene_mistakes.dedup();
        if new.scenes.is_empty() && !names.is_empty() && new.flags.sets(Key::Play) {
            return Err(new.scene_mistakes.join("\n"));
        }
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

    fn load_scene(&mut self, name: &str, library: &dyn Library) -> Result<Layer, String> {
        let layer = library.scene(name)?;
        self.load_themes(&self.stack(Some(&layer), None).settings, library)?;
        self.check_flagged_start(Some(&layer))?;
        Ok(layer)
    }

    /// Checks that a start pattern given by a flag fits the board. That needs the final rule.
    fn check_flagged_start(&self, scene: Option<&Layer>) -> Result<(), String> {
        let stack = self.stack(scene, None);
        let flag = self.overrides.assignments.iter().rfind(|it| it.key == Some(Key::Start));
        match flag {
            Some(flag) if stack.source(Key::Start) == Source::Flag => {
                stack.settings.check_start().map_err(|cause| format!("{flag}: start: {cause}"))
            }
            _ => Ok(()),
        }
    }

    fn theme(&self, name: &str) -> Option<&Theme> {
        self.themes.iter().find(|it| it.name == name)
    }

    /// Whether the tour of built-in patterns plays. Only a flag that names scenes overrides it.
    pub fn plays_tour(&self) -> bool {
        self.stack(None, None).settings.showcase && !self.flags.sets(Key::Play)
    }

    /// The scenes that the config or a flag asks for, before Next or Previous adds all others.
    pub fn asked_scenes(&self) -> Vec<String> {
        let asks_for_other = self.plays_tour() || self.flags.keys().any(Key::asks_for_own_board);
        if asks_for_other && !self.flags.sets(Key::Play) {
            return Vec::new();
        }
        self.stack(None, None).settings.play
    }

    /// A summary of the requested scenes and of the flags for the board and its look. Browsing all
    /// scenes with Next and Previous ends when this summary changes.
    pub fn request(&self) -> String {
        let flags = self.overrides.assignments.iter();
        let flags = flags.filter(|it| it.key.is_some_and(Key::belongs_to_scenes));
        let words: Vec<String> =
            self.asked_scenes().into_iter().chain(flags.map(ToString::to_string)).collect();
        words.join(", ")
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
                flags.retain(|key, _| !key.belongs_to_scenes());
            }
            _ => {}
        }
        let system = self.overrides.reduced_motion.then(|| {
            let reduced = Settings { reduced_motion: true, ..Settings::default() };
            Layer::of(Source::System, &[Key::ReducedMotion], &reduced)
        });
        let stack_with = |wallpaper| {
            let layers = [Some(&self.config), scene, wallpaper, Some(&flags), top, system.as_ref()];
            resolve(layers.into_iter().flatten())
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
        let tower = settings.view == super::View::Tower;
        let appearance = Appearance { themes, sky_follows_time: settings.sky_follows_time, tower };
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
                "[colours] hides the colours of the theme {}. To see them, remove {} there.",
                quoted(&plain.name),
                names.join(", ")
            )
        })
    }

    /// The warnings that a run gives about its themes as it starts.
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
