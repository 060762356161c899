use super::keys::KEYS;
use super::*;
use crate::render::theme;
use crate::testing::setup;

fn read(text: &str) -> Result<Settings, Vec<crate::base::text::Mistake>> {
    super::read(text, Source::Config, &BuiltIn).map(|it| it.layer.settings)
}

#[test]
fn the_default_config_says_what_an_empty_one_means() {
    assert_eq!(read(DEFAULT_CONFIG).unwrap(), Settings::default());
    assert_eq!(read("").unwrap(), Settings::default());
}

#[test]
fn the_first_config_is_short_and_its_examples_are_the_true_defaults() {
    assert!(DEFAULT_CONFIG.lines().count() < 70);
    let plain = setup("");
    let mut examples = 0;
    let mut all = DEFAULT_CONFIG.to_owned();
    for line in DEFAULT_CONFIG.lines() {
        assert!(line.chars().count() <= 100, "{line}");
        let Some(entry) = line.strip_prefix("# ") else { continue };
        if !entry.parse::<toml::Table>().is_ok_and(|it| it.len() == 1) {
            continue;
        }
        examples += 1;
        setup(&DEFAULT_CONFIG.replace(line, entry));
        if !entry.starts_with("palette") && !entry.starts_with("play") {
            all = all.replace(line, entry);
        }
    }
    assert_eq!(examples, 18);
    let all = setup(&all);
    let from_theme = |key: &Key| matches!(key.scope, keys::Scope::Theme);
    assert!(all.settings().differences(plain.settings()).iter().all(from_theme));
    // A new sky or fire drops the colours that were chosen to go with the old one.
    let expected = theme::Theme { day_sky: None, dying: None, ..plain.theme().clone() };
    assert_eq!(all.theme(), &expected);
}

#[test]
fn a_palette_colours_every_scene_unless_they_keep_their_own() {
    let skies = |config: &str| {
        let preferences = with_flags(&format!("scenes.play = 'all'\n{config}"), &[]);
        let sky = |it: &SceneFile| preferences.setup(Some(&it.layer), None).theme().sky.clone();
        preferences.scenes.iter().map(sky).collect::<Vec<_>>()
    };
    for config in ["colours.palette = 'nord'", "colours = { palette = 'nord', sky = 'black' }"] {
        let own = setup(config).theme().sky.clone();
        assert_eq!(skies(config), vec![own; BUILT_IN_SCENES.len()]);
    }
    assert_eq!(skies("scenes.own_colours = true\ncolours.palette = 'nord'"), skies(""));
    assert_eq!(skies("colours.sky = 'red'"), skies(""));
}

#[test]
fn every_built_in_scene_is_tagged_dark_or_light_as_its_sky_is() {
    let all = with_flags("scenes.play = 'all'", &[]);
    for SceneFile { name, layer, .. } in &all.scenes {
        let is_light = all.setup(Some(layer), None).theme().sky.at(0.5)[1] > 0.5;
        let has = |tag: &str| layer.settings.tags.iter().any(|it| it == tag);
        assert_eq!((has("light"), has("dark")), (is_light, !is_light), "{name}");
    }
}

#[test]
fn days_and_months_are_in_the_language_and_in_english_where_it_cannot_be_written() {
    let time = "2027-03-07T15:04:00Z".parse::<jiff::Timestamp>().unwrap();
    let time = time.to_zoned_datetime(jiff::tz::TimeZone::UTC);
    for (language, format, expected) in [
        ("de", "%A, %-d. %B, %-I %p", "Sonntag, 7. März, 3 PM"),
        ("pt-BR", "%^a %b %%A", "DOM mar %A"),
        ("ru", "%-d %B", "7 марта"),
        ("fr", "%c", "dim. mars  7 15:04:00 2027"),
        ("he", "%A", "Sunday"),
    ] {
        let mut text = String::new();
        let language = Language::of(language).unwrap();
        format.parse::<ClockFormat>().unwrap().write(&time, language, &mut text).unwrap();
        assert_eq!(text, expected);
    }
}

#[test]
fn every_example_is_accepted() {
    for key in KEYS.iter().filter(|key| !key.table.is_empty()) {
        read(&format!("[{}]\n{} = {}", key.table, key.name, key.example)).unwrap();
    }
}

#[test]
fn the_built_in_themes_read_and_differ() {
    let themes = setup("look.rotate = 'all'");
    assert_eq!(themes.appearance.themes.len(), theme::BUILT_IN.len());
    for (index, theme) in themes.appearance.themes.iter().enumerate() {
        assert!(
            themes.appearance.themes[..index]
                .iter()
                .all(|it| it.sky != theme.sky && it.newborn != theme.newborn)
        );
    }
}

#[test]
fn the_config_overrides_the_theme() {
    let theme =
        setup("look.theme = 'territories'\nlife.speed = 9\ncolours.sky = 'red'").theme().clone();
    assert_eq!((theme.speed, theme.cell_size), (9.0, 20.0));
    assert_eq!(theme.sky.at(0.5).map(f32::round), [1.0, 0.0, 0.0]);
}

#[test]
fn single_keys_override_a_palette_and_what_is_left_out_is_derived() {
    let theme = |colours: &str| setup(&format!("colours = {{ {colours} }}")).theme().clone();
    let nord = theme("palette = 'nord'");
    let own = theme("palette = 'nord', settled = 0x00ff00");
    assert_eq!(
        (&own.sky, &own.trail, own.settled.to_hex()),
        (&nord.sky, &nord.trail, vec!["#00ff00".into()])
    );
    let [red, green, blue] =
        theme("sky = '0x001008', newborn = 'cyan', settled = 'teal'").trail.at(0.0);
    assert!(red < green / 2.0);
    assert!(red < blue / 2.0);
    let cream = theme("sky = 'cornsilk'");
    let contrast =
        |colours: &theme::Ramp| theme::colour::contrast(colours.stops()[0], cream.sky.stops()[0]);
    assert!(contrast(&cream.newborn) >= 3.0);
    assert!(contrast(&cream.settled) >= 3.0);
    assert!(contrast(&cream.trail) < 2.0);
}

#[test]
fn a_saved_theme_is_the_look_that_it_was_saved_from() {
    for config in [
        "look.theme = 'aurora'",
        "look.theme = 'territories'\ncolours.palette = 'gruvbox-light'",
        "colours.newborn = 'cyan'",
    ] {
        let text = themes::to_toml(setup(config).theme(), "A \"quoted\"\nline");
        let again = themes::default_theme()
            .restyled(super::read(&text, Source::Theme, &BuiltIn).unwrap().layer.style());
        assert_eq!(themes::to_toml(&again, "A \"quoted\"\nline"), text);
    }
}

#[test]
fn a_config_as_people_write_it_equals_a_clean_one() {
    let clean = "[life]\nedges = 'dead'\nspeed = 8.0\n[look]\ntheme = 'paper'\ncell_size = 3\n[colours]\nsky = '#ff0000'";
    let casual = "[Life]\nedges = 'Bounded'\nspeed = 8\n[look]\ntheme = 'PAPER'\ncell-size = '3'\n[colors]\nsky = ['RED']";
    assert_eq!(read(casual).unwrap(), read(clean).unwrap());
}

#[test]
fn a_mistake_gets_its_line_and_remedy() {
    for (text, remedy) in [
        ("[life]\nsped = 3", "did you mean \"speed\"?"),
        ("[life]\nthem = 'paper'", "did you mean \"theme\", under [look]?"),
        ("[life]\nfps = 3", "belongs under [look]"),
        ("\nspeed = 3", "belongs under [life]"),
        ("\n[lok]", "did you mean \"look\"?"),
        ("[life]\nspeed = 0", "from 0.1 to 10000"),
        ("[life]\nspeed = -1", "from 0.1 to 10000"),
        ("[life]\nspeed = nan", "from 0.1 to 10000"),
        ("[life]\nspeed = 99999999999999999999999", "from 0.1 to 10000"),
        ("[life]\nspeed = 1,5", "speed = 1.5"),
        ("[life]\nrule = 'B9/S'", "0 to 8"),
        ("[life]\nrule = B3/S23", "rule = \"B3/S23\""),
        ("[life]\nrule = “life”", "curly"),
        ("[life]\nspeed =\u{a0}3", "no-break space"),
        ("\n```toml", "backticks"),
        ("[life]\nedges = 3", "like edges = \"wrap\""),
        ("[look]\ntheme = 'papr'", "did you mean \"paper\"?"),
        ("[look]\ndrift = True", "drift = true"),
        ("[look]\n[look]", "stands twice"),
        ("colors.sky = 'red'\ncolours.sky = 'red'", "set twice"),
        ("[colours]\nsky = #ff0000", "sky = \"#ff0000\""),
        ("[colours]\nsky = 'blurple'", "not a colour"),
        ("[colours]\npalette = 'nrod'", "did you mean \"nord\"?"),
        ("[colours]\npalette = ['black']", "at least one more"),
        ("[look]\nmaterial = 'tube'", "did you mean \"tubes\"?"),
        ("[colours]\nsky = []", "1 to 32 colours"),
        ("[life]\nstart = 'kaleidoskope'", "did you mean \"kaleidoscope\"?"),
        ("[life]\nstart = 'gosper-gun'\nrule = 'life:T20,20'", "does not fit on a 20x20 board"),
        ("[life]\nstart = 'glider'\nrule = '4555'", "is a 3D rule"),
        ("[life]\ndensity = 35", "from 0 to 1"),
        ("[clock]\nformat = '%H:%J'", "%%"),
        ("[clock]\nformat = '100%'", "%%"),
        ("[clock]\nformat = 'HH:mm'", "use strftime"),
        ("[clock]\nformat = '%n'", "shows nothing"),
        ("[clock]\nformat = '%H שעה'", "\"ש\" (U+05E9) cannot be written"),
        ("[clock]\nlanguage = 'German'", "such as \"de\""),
        ("[clock]\nformat = '%c%c%c%c%c%c'", "at most 120 characters"),
        ("[clock]\nformat = 'a%nb%nc%nd%ne'", "in 4 lines"),
        ("[look]\nnight = '23:00'", "like \"23:00-07:00\""),
        ("[look]\nnight = '23:00-25:00'", "like \"23:00-07:00\""),
        ("[look]\nnight = '7-07:00'", "ends when it starts"),
        ("[gliders]\nships = []", "at least one"),
    ] {
        let mistake = &read(text).expect_err(text)[0];
        assert_eq!(mistake.line, 2, "{text}: {mistake}");
        assert!(mistake.message.contains(remedy), "{text}: {mistake}");
    }
}

#[test]
fn night_is_read_as_people_write_it() {
    let clean = Night::read("23:30-07:00").unwrap();
    for casual in ["23:30 – 7:00", "11:30pm-7am", "11:30 PM to 7 AM", "23.30-7"] {
        assert_eq!(Night::read(casual).unwrap(), clean, "{casual}");
    }
    assert_eq!(Night::read("22-24:00"), Night::read("10pm-12am"));
    assert_eq!(Night::read("Off"), Ok(None));
}

#[test]
fn the_clock_is_right_across_midnight_and_summer_time() {
    let berlin = jiff::tz::TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    for (instant, format, expected) in [
        ("2027-12-31T22:59:59.9Z", "%F %T%.f", "2027-12-31 23:59:59"),
        ("2027-12-31T23:00:00Z", "%a %-d %b, %-I:%M %p", "Sat 1 Jan, 12:00 AM"),
        ("2027-03-28T00:59:59Z", "%H:%M %Z", "01:59 CET"),
        ("2027-03-28T01:00:00Z", "%H:%M %Z", "03:00 CEST"),
        ("2027-10-31T01:00:00Z", "%H:%M", "02:00"),
    ] {
        let time = instant.parse::<jiff::Timestamp>().unwrap().to_zoned_datetime(berlin.clone());
        let mut text = String::new();
        format
            .parse::<ClockFormat>()
            .unwrap()
            .write(&time, Language::default(), &mut text)
            .unwrap();
        assert_eq!(text, expected);
    }
}

fn with_flags(config: &str, flags: &[&str]) -> Preferences {
    let layer = super::read(config, Source::Config, &BuiltIn).unwrap().layer;
    let assignments = flags.iter().map(|it| it.parse().unwrap()).collect();
    Preferences::new(layer, Overrides { assignments, ..Overrides::default() }, &BuiltIn).unwrap()
}

#[test]
fn each_key_knows_the_layer_that_it_comes_from() {
    let config = "life.speed = 3\nlook.fps = 9\nlook.glow = 2\nscenes.play = 'honeycomb'";
    let preferences = with_flags(config, &["look.trail=5"]);
    let own = preferences.own_setup();
    let scene = preferences.setup(Some(&preferences.scenes[0].layer), None);
    for (key, on_own_board, in_scene) in [
        (Key::Drift, Source::Default, Source::Default),
        (Key::Scanlines, Source::Theme, Source::Theme),
        (Key::Fps, Source::Config, Source::Config),
        (Key::Speed, Source::Config, Source::Scene),
        (Key::TrailLength, Source::Flag, Source::Flag),
    ] {
        assert_eq!((own.source(key), scene.source(key)), (on_own_board, in_scene), "{key:?}");
    }
}

#[test]
fn a_scene_hides_every_key_of_its_own_and_can_turn_no_safeguard_off() {
    let scene = |text| super::read(text, Source::Scene, &BuiltIn).unwrap().layer;
    for &key in KEYS.iter().filter(|it| it.is_in_config()) {
        let preferences = with_flags(&format!("{}.{} = {}", key.table, key.name, key.example), &[]);
        let source = preferences.setup(Some(&scene("")), None).source(key);
        let is_shared = !key.belongs_to_scenes() || key == Key::Palette;
        assert_eq!(source == Source::Config, is_shared, "{key:?}");
    }
    let careful = "look = { reduced_motion = true, camera = 'still', labels = 'off' }";
    let reckless = scene(
        "[look]\nreduced_motion = false\nflash_guard = false\ncamera = 'auto'\nlabels = 'all'",
    );
    let preferences = with_flags(careful, &[]);
    let setup = preferences.setup(Some(&reckless), None);
    assert_eq!(setup.settings(), preferences.own_setup().settings());
}

#[test]
fn a_flag_for_a_palette_replaces_the_single_colours_below_it() {
    let theme = |config, flags| with_flags(config, flags).own_setup().theme().clone();
    let flags = ["colours.settled=lime", "colours.palette=nord"];
    let expected = theme("colours = { palette = 'nord', settled = 'lime' }", &[]);
    assert_eq!(theme("colours.sky = 'red'", &flags), expected);
}
