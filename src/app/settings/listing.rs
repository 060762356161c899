//! Writes the settings that are in force as TOML, each with the place that its value comes from.

use super::keys::{KEYS, Key, Kind, Scope};
use super::{Preferences, SceneFile, SettingChange, Setup, Source, themes};
use crate::base::text::printable;

/// The column at which comments start, after any line that is short enough.
const COMMENT_COLUMN: usize = 32;

/// The settings of a scene, which can be saved as a scene's file, or else of the user's own board.
pub fn in_force(preferences: &Preferences, scene: Option<&SceneFile>) -> String {
    let setup = preferences.setup(scene.map(|it| &it.layer), None);
    let theme: toml::Table = themes::to_toml(setup.theme(), "").parse().unwrap_or_default();
    let mut text = match scene {
        Some(_) => {
            "# To start from this scene, save it as scenes/NAME.toml in the config folder.\n"
        }
        None if preferences.asked_scenes().is_empty() => "# The settings of your own board.\n",
        None => {
            "# The settings of your own board, which waits while scenes play. See --scene NAME.\n"
        }
    }
    .to_owned();
    let is_listed = |key: &&Key| match scene {
        Some(_) => key.is_in_scenes() && **key != Key::Base,
        None => key.is_in_config(),
    };
    let mut table = "";
    for &key in KEYS.iter().filter(is_listed) {
        let Some(value) = value(key, &setup, &theme) else { continue };
        if std::mem::replace(&mut table, key.table) != table {
            text += &format!("\n[{table}]\n");
        }
        // A new scene should go on following the config in the keys that scenes share with it.
        let is_shared = matches!(key.scope, Scope::Shared | Scope::Safeguard(_));
        let is_off = scene.is_some() && is_shared && setup.source(key) < Source::Scene;
        let line = format!("{}{} = {value}", if is_off { "# " } else { "" }, key.name);
        text += &format!("{line:COMMENT_COLUMN$}  # {}\n", printable(&source(key, &setup, scene)));
    }
    text
}

/// A key's value in TOML, or `None` if it has none.
fn value(key: Key, setup: &Setup, theme: &toml::Table) -> Option<String> {
    let settings = setup.settings();
    let list = |words: Vec<String>| Some(toml::Value::from(words).to_string());
    match (key, key.kind) {
        (Key::Palette, _) => match settings.palette.as_ref()? {
            scheme if scheme.name.is_none() => list(scheme.colours().to_hex()),
            scheme => scheme.name.map(|it| format!("{it:?}")),
        },
        (Key::Speed, _) => Some(setup.asked_speed(setup.is_3d()).to_string()),
        _ if matches!(key.scope, Scope::Theme) => {
            Some(theme.get(key.table)?.get(key.name)?.to_string())
        }
        (_, Kind::Scenes) => list(settings.scene_list(key)?.words()),
        _ => match setup.stack.text(key) {
            Some("") if matches!(key.kind, Kind::Names) => list(Vec::new()),
            Some(text) => Some(SettingChange::new(key, text).to_toml().to_string()),
            None => key.has_default.then(|| key.example.to_owned()),
        },
    }
}

fn source(key: Key, setup: &Setup, scene: Option<&SceneFile>) -> String {
    match setup.source(key) {
        Source::Default => "default".to_owned(),
        Source::Theme if key.table == "colours" && setup.settings().palette.is_some() => {
            "palette".to_owned()
        }
        Source::Theme => format!("theme {}", setup.theme().name),
        Source::Config => "config.toml".to_owned(),
        Source::Scene => format!("scene {}", scene.map_or("", |it| &it.name)),
        Source::Flag => "flag".to_owned(),
        Source::Wallpaper | Source::Tour | Source::Keyboard | Source::System => {
            "this run".to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::settings::{BuiltIn, Settings, read};
    use crate::testing::preferences;

    #[test]
    fn every_scene_that_is_listed_reads_back_as_the_same_scene() {
        let all = preferences("scenes.play = 'all'");
        for scene in &all.scenes {
            let text = in_force(&all, Some(scene));
            let copy = read(&text, Source::Scene, &BuiltIn).expect(&text).layer;
            let [old, new] = [&scene.layer, &copy].map(|layer| {
                let setup = all.setup(Some(layer), None);
                let is_3d = setup.is_3d();
                let theme = crate::render::theme::Theme { speed: 0.0, ..setup.theme().clone() };
                let Settings { start, tags, clock, .. } = setup.settings().clone();
                (setup.board(), setup.speed(is_3d), themes::to_toml(&theme, ""), start, tags, clock)
            });
            assert_eq!(old, new, "{text}");
        }
    }

    #[test]
    fn each_value_says_where_it_comes_from_and_the_whole_is_a_config() {
        let config = "life.speed = 3\ncolours.palette = 'nord'\nscenes.play = ['all', '-gun']";
        let text = in_force(&preferences(config), None);
        read(&text, Source::Config, &BuiltIn).expect(&text);
        for (start, end) in [
            ("speed = 3 ", "# config.toml"),
            ("cell_size = 6 ", "# theme twilight"),
            ("newborn = [", "# palette"),
            ("fps = 30 ", "# default"),
            (r#"play = ["all", "-gun"]"#, "# config.toml"),
        ] {
            let line = text.lines().find(|it| it.starts_with(start)).expect(start);
            assert!(line.ends_with(end), "{line}");
        }
    }
}
