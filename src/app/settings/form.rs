//! The rows of the settings panel: each setting's value, and a note if something overrides it.

use toml::de::DeValue;

use super::values::typed;
use super::{
    BuiltIn, Key, Layer, Library, Preferences, SceneFile, SettingChange, Setup, Source, read,
    themes,
};
use crate::automata::{AnyRule, named_rules};
use crate::base::text::{folded, quoted};
use crate::world::BoardSettings;

pub struct Row {
    /// The value as one would type it.
    pub value: String,
    /// The change that restores the default, or `None` if the value is the default.
    pub reset: Option<SettingChange>,
    /// Why the value may have no visible effect.
    pub note: Option<String>,
}

pub struct Form<'a> {
    preferences: &'a Preferences,
    /// The scene on show. Per-scene keys are written to its file.
    scene: Option<&'a SceneFile>,
    /// The built-in version of that scene, to which its keys are reset.
    built_in: Option<Layer>,
    /// The setup of that scene, or else of the user's board.
    setup: &'a Setup,
    /// The settings that the user's board runs under.
    board: &'a BoardSettings,
    theme: Layer,
}

impl<'a> Form<'a> {
    pub fn new(
        preferences: &'a Preferences,
        scene: Option<&'a SceneFile>,
        setup: &'a Setup,
        board: &'a BoardSettings,
    ) -> Self {
        let theme = read(&themes::to_toml(setup.theme(), ""), Source::Theme, &BuiltIn);
        let theme = theme.map(|it| it.layer).unwrap_or_default();
        let built_in = scene.and_then(|it| BuiltIn.scene(&it.name, true).ok());
        Self { preferences, scene, built_in, setup, board, theme }
    }

    pub fn row(&self, key: Key) -> Row {
        let (own, original) = match self.scene {
            Some(scene) if self.preferences.is_written_to_scene(key) => {
                (scene.layer.text(key), self.built_in.as_ref().and_then(|it| it.text(key)))
            }
            _ => (self.preferences.config.text(key), None),
        };
        let default = match DeValue::parse(key.example) {
            Ok(example) if key.has_default => Some(typed(key, example.get_ref())),
            _ => None,
        };
        let speed =
            (key == Key::Speed).then(|| self.setup.asked_speed(self.setup.is_3d()).to_string());
        let is_default = own == original || original.is_none() && own == default.as_deref();
        Row {
            value: own
                .or(default.as_deref())
                .or(speed.as_deref())
                .or(self.theme.text(key))
                .unwrap_or("")
                .to_owned(),
            reset: (!is_default).then(|| SettingChange::new(key, original.unwrap_or(""))),
            note: self.note(key),
        }
    }

    fn note(&self, key: Key) -> Option<String> {
        let Self { setup, board, .. } = self;
        let is_reduced = setup.settings().reduced_motion;
        let is_own_board = self.scene.is_none();
        let topology = board.effective_topology();
        Some(match (key, setup.source(key)) {
            (Key::Speed, _) if is_reduced => "Reduced motion holds it to 2 at most.".to_owned(),
            (Key::Camera, _) if is_reduced => "Reduced motion holds it still.".to_owned(),
            (Key::Clock | Key::ClockFormat, Source::Scene) => "This scene has its own.".to_owned(),
            (_, Source::System) => "Your system asks for it, so it is on.".to_owned(),
            (_, Source::Flag | Source::Keyboard) => {
                format!("It is {} for this run only.", setup.stack.text(key)?)
            }
            (Key::Rule | Key::Theme, _) if !is_own_board => {
                "This is for your own board. The scene on show has its own.".to_owned()
            }
            (Key::Palette, _) if !self.preferences.single_colours().is_empty() => {
                "You have mixed some colours. Choosing a palette sets them aside.".to_owned()
            }
            (Key::Rule, _) if is_own_board && board.rule != setup.choice.configured.rule => {
                format!("This board has a rule of its own: {}.", board.rule.name())
            }
            (Key::Edges, _) if is_own_board && topology != setup.choice.configured.topology => {
                format!("This board has edges of its own: {topology}.")
            }
            _ => return None,
        })
    }
}

/// A question to confirm a rule that looks half typed, or `None` for any other change.
pub fn doubt(change: &SettingChange) -> Option<String> {
    let is_named = named_rules().any(|it| folded(it.name) == folded(&change.value));
    if change.key != Key::Rule || is_named {
        return None;
    }
    let lack = change.value.parse::<AnyRule>().ok()?.empty_half()?;
    Some(format!("Under {}, {lack}. Use it all the same?", quoted(change.value.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::settings::DEFAULT_CONFIG;
    use crate::app::settings::keys::KEYS;
    use crate::testing::preferences;

    fn row(config: &str, scene: Option<&SceneFile>, key: Key) -> Row {
        let preferences = preferences(config);
        let setup = preferences.setup(scene.map(|it| &it.layer), None);
        Form::new(&preferences, scene, &setup, &setup.choice.configured).row(key)
    }

    #[test]
    fn every_value_that_is_shown_can_be_typed_back_and_reset() {
        for &key in KEYS.iter().filter(|it| it.is_in_config()) {
            assert!(row(DEFAULT_CONFIG, None, key).reset.is_none(), "{key:?}");
            let example = format!("[{}]\n{} = {}\n", key.table, key.name, key.example);
            let Row { value, reset, .. } = row(&example, None, key);
            let settings = |text: &str| preferences(text).config.settings;
            let typed = SettingChange::new(key, &value).applied_to("").unwrap();
            assert_eq!(settings(&typed), settings(&example), "{typed}");
            let reset = reset.map_or(example.clone(), |it| it.applied_to(&example).unwrap());
            assert_eq!(settings(&reset), settings(""), "{reset}");
        }
    }

    #[test]
    fn a_scene_shows_its_own_keys_and_goes_back_to_those_that_it_was_built_with() {
        let mut scene = preferences("scenes.play = 'honeycomb'").scenes.remove(0);
        scene.layer = read("life.speed = 3", Source::Scene, &BuiltIn).unwrap().layer;
        let speed = row("life.speed = 50", Some(&scene), Key::Speed);
        assert_eq!((speed.value.as_str(), speed.reset.unwrap().value.as_str()), ("3", "4"));
        assert_eq!(row("clock.show = 'corner'", Some(&scene), Key::Clock).value, "corner");
    }

    #[test]
    fn what_reduced_motion_holds_down_says_so() {
        let note = |config| row(config, None, Key::Speed).note;
        assert!(note("look.reduced_motion = true").unwrap().contains("Reduced"));
        assert_eq!(note(""), None);
    }

    #[test]
    fn only_a_rule_that_looks_half_typed_is_doubted() {
        let is_doubted = |text: &str| doubt(&SettingChange::new(Key::Rule, text)).is_some();
        for text in ["b", "/", "S23", "B3", "b3/s", "23/", "3D4,5/"] {
            assert!(is_doubted(text), "{text}");
        }
        for text in
            ["B3/S23", "seeds", "Brian's Brain", "345/2/4", "4555", "kronium", "nonsense", ""]
        {
            assert!(!is_doubted(text), "{text}");
        }
    }
}
