//! Each setting as the panel shows it: its value as one would type it, and what is in its way.

use toml::{Table, Value};

use super::keys::{Home, Key, Kind};
use super::reading::canonical;
use super::{BUILT_IN_SCENES, SettingChange, Setup, themes};
use crate::automata::{AnyRule, named_rules};
use crate::base::text::{folded, quoted};
use crate::world::BoardSettings;

pub struct Row {
    pub value: String,
    /// The change that brings the default back, unless it is in force.
    pub reset: Option<SettingChange>,
    /// Why the picture may not follow the value.
    pub note: Option<String>,
}

/// The one scene that plays, whose file takes the keys that it hides.
pub struct SceneTexts<'a> {
    pub name: &'a str,
    pub own: &'a str,
}

pub struct Form {
    config: Table,
    /// As it is, and as it is built in.
    scene: Option<[Table; 2]>,
    theme: Table,
}

/// A list has spaces between colours, and commas between names.
fn typed(key: &Key, value: &Value) -> String {
    let is_colours = matches!(key.kind, Kind::Colours(_) | Kind::Scheme(_));
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(hex) if is_colours => format!("#{hex:06x}"),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(|it| typed(key, it)).collect();
            items.join(if is_colours { " " } else { ", " })
        }
        Value::Float(number) => number.to_string(),
        value => value.to_string(),
    }
}

fn value_in(file: &Table, key: &Key) -> Option<String> {
    fn named<'a>(table: &'a Table, name: &'a str) -> impl Iterator<Item = &'a Value> {
        table.iter().filter(move |it| canonical(it.0) == canonical(name)).map(|it| it.1)
    }
    let mut values =
        named(file, key.table).filter_map(Value::as_table).flat_map(|it| named(it, key.name));
    values.next().map(|it| typed(key, it))
}

impl Form {
    /// `shown` is the setup of the scene, if there is one, and else the user's.
    pub fn new(config: &str, scene: Option<SceneTexts>, shown: &Setup) -> Self {
        let parse = |text: &str| text.parse().unwrap_or_default();
        let texts = |SceneTexts { name, own }| {
            let built_in = BUILT_IN_SCENES.iter().find(|it| it.0 == name);
            [parse(own), parse(built_in.map_or("", |it| it.1))]
        };
        Self {
            config: parse(config),
            scene: scene.map(texts),
            theme: parse(&themes::to_toml(shown.theme(), "")),
        }
    }

    /// `board` is what the user's own board runs under.
    pub fn row(&self, key: &'static Key, setup: &Setup, board: &BoardSettings) -> Row {
        let scene = self.scene.as_ref().filter(|_| SettingChange::new(key, "").goes_to_scene());
        let own = value_in(scene.map_or(&self.config, |it| &it[0]), key);
        let original = scene.and_then(|it| value_in(&it[1], key));
        let usual = match key.home {
            Home::Config => key.example.parse().ok().map(|it| typed(key, &it)),
            _ => None,
        };
        let is_default = own == original || original.is_none() && own == usual;
        let value = own.or(usual).or_else(|| value_in(&self.theme, key)).unwrap_or_default();
        Row {
            reset: (!is_default).then(|| SettingChange::new(key, original.unwrap_or_default())),
            note: note(key, setup, Some(board).filter(|_| self.scene.is_none())),
            value,
        }
    }
}

fn note(key: &Key, setup: &Setup, board: Option<&BoardSettings>) -> Option<String> {
    let flags = &setup.overrides;
    let configured = setup.configured_board();
    let flagged = match (key.table, key.name) {
        ("life", "rule") => flags.rule.as_ref().map(AnyRule::name),
        ("life", "edges") => flags.topology.map(|it| it.to_string()),
        ("life", "speed") => flags.speed.map(|it| it.to_string()),
        ("life", "showcase") => flags.showcase.then(|| "on".to_owned()),
        ("look", "theme") => flags.theme.clone(),
        ("look", "cell_size") => flags.cell_size.map(|it| it.to_string()),
        ("scenes", "play") if flags.browses => Some("all".to_owned()),
        ("scenes", "play") => Some(flags.scenes.join(", ")).filter(|it| !it.is_empty()),
        _ => flags
            .assignments
            .iter()
            .rfind(|it| it.is_for(key.table, key.name))
            .map(|it| it.value().to_owned()),
    };
    let is_reduced = setup.settings.reduced_motion;
    match (key.name, flagged, board) {
        ("speed", ..) if is_reduced => Some("Reduced motion holds it to 2 at most.".to_owned()),
        ("camera", ..) if is_reduced => Some("Reduced motion holds it still.".to_owned()),
        ("reduced_motion", ..) if flags.reduced_motion => {
            Some("Your system asks for it, so it is on.".to_owned())
        }
        (_, Some(value), _) => Some(format!("It is {value} for this run only.")),
        ("rule", _, Some(board)) if board.rule != configured.rule => {
            Some(format!("This board has a rule of its own: {}.", board.rule.name()))
        }
        ("edges", _, Some(board)) if board.effective_topology() != configured.topology => {
            Some(format!("This board has edges of its own: {}.", board.effective_topology()))
        }
        _ => None,
    }
}

/// The question to ask before a change that looks half typed.
pub fn doubt(change: &SettingChange) -> Option<String> {
    let rule: AnyRule = Some(&change.value).filter(|_| change.name == "rule")?.parse().ok()?;
    let spelling = rule.on_grid(None).to_string();
    let is_named = named_rules().any(|it| folded(it.name) == folded(&change.value));
    let counts = |part: &str| part.contains(|it: char| it.is_ascii_digit());
    let (first, rest) = spelling.trim_start_matches("3D").split_once('/').filter(|_| !is_named)?;
    let second = rest.split('/').next().unwrap_or_default();
    let lack = match (&rule, spelling.starts_with('B'), counts(first), counts(second)) {
        _ if spelling.starts_with("MAP") => return None,
        (AnyRule::Lenia(_), ..) | (_, _, true, true) => return None,
        (_, true, false, _) | (_, false, _, false) => "no cell is ever born",
        _ => "no cell ever survives",
    };
    Some(format!("Under {}, {lack}. Use it all the same?", quoted(change.value.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::settings::keys::KEYS;
    use crate::app::settings::{DEFAULT_CONFIG, read_config};
    use crate::testing::{BuiltIn, setup};

    fn row(config: &str, scene: Option<SceneTexts>, table: &str, name: &str) -> Row {
        let setup = setup(config);
        Form::new(config, scene, &setup).row(
            Key::find(table, name).unwrap(),
            &setup,
            &setup.configured_board(),
        )
    }

    #[test]
    fn every_value_that_is_shown_can_be_typed_back_and_reset() {
        for key in KEYS.iter().filter(|it| it.home != Home::Theme) {
            assert!(row(DEFAULT_CONFIG, None, key.table, key.name).reset.is_none(), "{}", key.name);
            let example = format!("[{}]\n{} = {}\n", key.table, key.name, key.example);
            let Row { value, reset, .. } = row(&example, None, key.table, key.name);
            let settings = |text: &str| read_config(text, &BuiltIn).unwrap().settings;
            let typed = SettingChange::new(key, &value).applied_to("").unwrap();
            assert_eq!(settings(&typed), settings(&example), "{typed}");
            let reset = reset.map_or(example.clone(), |it| it.applied_to(&example).unwrap());
            assert_eq!(settings(&reset), settings(""), "{reset}");
        }
    }

    #[test]
    fn a_scene_shows_its_own_keys_and_goes_back_to_those_that_it_was_built_with() {
        let scene = || Some(SceneTexts { name: "reef", own: "life.speed = 3" });
        let speed = row("life.speed = 50", scene(), "life", "speed");
        assert_eq!((speed.value.as_str(), speed.reset.unwrap().value.as_str()), ("3", "10"));
        assert_eq!(row("clock.show = 'corner'", scene(), "clock", "show").value, "corner");
    }

    #[test]
    fn what_reduced_motion_holds_down_says_so() {
        assert!(
            row("look.reduced_motion = true", None, "life", "speed")
                .note
                .unwrap()
                .contains("Reduced")
        );
        assert_eq!(row("", None, "life", "speed").note, None);
    }

    #[test]
    fn only_a_rule_that_looks_half_typed_is_doubted() {
        let is_doubted = |text: &str| {
            doubt(&SettingChange::new(Key::find("life", "rule").unwrap(), text)).is_some()
        };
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
