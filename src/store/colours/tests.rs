use std::collections::BTreeMap;
use std::io::ErrorKind;

use super::*;

struct Folder(BTreeMap<PathBuf, Vec<u8>>);

impl Files for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn matching(&self, pattern: &Path) -> Vec<PathBuf> {
        let pattern = glob::Pattern::new(&pattern.to_string_lossy()).unwrap();
        self.0.keys().filter(|it| pattern.matches_path(it)).cloned().collect()
    }
}

/// Reads the first of some files.
fn read_files<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Result<Scheme, String> {
    let folder = Folder(files.iter().map(|it| (it.0.into(), it.1.as_ref().into())).collect());
    read(files[0].0.as_ref(), &folder).map_err(|error| error.to_string())
}

fn read_one(bytes: impl AsRef<[u8]>) -> Result<Scheme, String> {
    read_files(&[("file", bytes)])
}

/// A background, a red, a blue and a foreground.
fn small_scheme() -> Result<Scheme, String> {
    Scheme::of_list(&["#102030", "#ff0000", "#00aaff", "#eeeeee"])
}

#[track_caller]
fn is_refused(text: impl AsRef<[u8]>, parts: &[&str]) {
    let message = read_one(text).unwrap_err();
    for part in parts {
        assert!(message.contains(part), "{message}");
    }
}

const SMALL_FILES: &[&str] = &[
    "[font]\nsize = 9\n[colors.primary]\nbackground = '0x102030'\nforeground = \"#eeeeee\"\n[colors.normal]\nred = '#ff0000'\nblue = '#00aaff'",
    "colors.primary = { background = '#102030', foreground = '#eeeeee' }\ncolors.normal = { red = '#f00', blue = '#0af' }",
    "schemes:\n  mine: &mine\n    primary: {background: '#102030', foreground: '#eeeeee'}\n    normal:\n      red: '0xff0000'\n      blue: '#00aaff'\nfont: 1\nfont: 2\ncolors: *mine",
    "# mine\npalette = 4=#00aaff\npalette=1=red\nbackground = 102030\nforeground = \"eeeeee\"\nbackground-opacity = 0.9",
    "# A port; it requires no wezterm\n#include old.conf\nbackground #000000\n#color2 #123456\nbackground\t#102030\ncolor1   #FF0000\ncolor4 #00aaff\nforeground #eeeeee\ncolor200 #123456\nmap ctrl+= bigger",
    "{\"special\": {\"background\": \"#102030\", \"foreground\": \"#eeeeee\"}, \"colors\": {\"color4\": \"#00aaff\", \"color1\": \"#ff0000\"}}",
    "mode = 'dark'\nbackground = '#102030'\nforeground = '#eeeeee'\ncolor1 = '#ff0000'\ncolor4 = '#00aaff'",
    "font=mono:size=9\n[key-bindings]\npipe=[sh -c \"a\\b\"] Control+o\n[colors-light]\nbackground=ffffff\n[colors-dark]\n  # mine\nbackground=102030\nforeground = eeeeee\nregular1=ff0000  # red\nregular4=00aaff\n[cursor]\ncolor=111111 cccccc",
    "// mine\n{\"name\": \"A\", \"background\": \"#102030\", \"foreground\": \"#eeeeee\", \"red\": \"#ff0000\", \"blue\": \"#00aaff\",}",
    "! mine\nURxvt.background: [90]#102030\n*background: black\n*.foreground:\t#eeeeee\nEmacs*foreground: blue\n*color1: rgb:f/0/0\nXTerm*vt100.color4: rgb:0000/aaaa/ffff",
    "#define dark #102030\n#define ground dark\n/* *color2: green\n*color3: yellow */\n#ifdef LIGHT\n#define ground white\n#else\n*.foreground: #eeeeee\n#endif\n*.background: ground\n*.color1: red /* warm */\n*.color4: #00aaff",
];

#[test]
fn each_terminals_file_gives_the_same_colours_however_it_is_saved() {
    for text in SMALL_FILES {
        let windows = text.replace('\n', "\r\n");
        let utf16: Vec<u8> =
            format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let with_mark = format!("\u{feff}\n{text}\n\n").into_bytes();
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16, &with_mark] {
            assert_eq!(read_one(bytes), small_scheme(), "{text}");
        }
    }
}

/// The colour that the tests give to number 0 to 15, to the background as 16 and to the foreground as 17.
fn shade(number: usize) -> String {
    format!("#{:02x}{:02x}80", 10 * number, 250 - 10 * number)
}

fn scheme_of(numbers: impl IntoIterator<Item = usize>) -> Result<Scheme, String> {
    let colours: Vec<String> = numbers.into_iter().map(shade).collect();
    Scheme::of_list(&colours.iter().map(String::as_str).collect::<Vec<_>>())
}

fn whole_scheme() -> Result<Scheme, String> {
    scheme_of([16].into_iter().chain(0..16).chain([17]))
}

/// A line for each key, with `KEY` and `COLOUR` filled in. The colours count up from `first`.
fn rows(template: &str, keys: &str, first: usize) -> String {
    let row = |(key, number)| template.replace("KEY", key).replace("COLOUR", &shade(number)) + "\n";
    keys.split(' ').zip(first..).map(row).collect()
}

fn iterm2_colours(suffix: &str) -> plist::Dictionary {
    let keys =
        (0..16).map(|it| format!("Ansi {it}")).chain(["Background".into(), "Foreground".into()]);
    let entry = |(number, key): (usize, String)| {
        let bytes = [10 * number, 250 - 10 * number, 128];
        let component = |(name, byte)| (format!("{name} Component"), byte as f64 / 255.0 - 0.001);
        let colour: plist::Dictionary =
            ["Red", "Green", "Blue"].into_iter().zip(bytes).map(component).collect();
        (format!("{key} Color{suffix}"), colour)
    };
    keys.enumerate().map(entry).collect()
}

#[test]
fn all_eighteen_colours_are_found_in_each_layout() {
    let names = "black red green yellow blue magenta cyan white";
    let digits = "0 1 2 3 4 5 6 7";
    let grounds = "background foreground";
    let toml = |keys, first| rows("KEY = 'COLOUR'", keys, first);
    let list = |first| rows("'COLOUR',", digits, first);
    let windows = names.replace("magenta", "purple");
    let mut xml = Vec::new();
    plist::Value::from(iterm2_colours("")).to_writer_xml(&mut xml).unwrap();
    for text in [
        format!(
            "[colors.primary]\n{}[colors.normal]\n{}[colors.bright]\n{}",
            toml(grounds, 16),
            toml(names, 0),
            toml(names, 8)
        ),
        format!("[colors]\n{}ansi = [{}]\nbrights = [{}]", toml(grounds, 16), list(0), list(8)),
        [
            "[colors]\n",
            &rows("KEY=COLOUR", grounds, 16),
            &rows("regularKEY=COLOUR", digits, 0),
            &rows("brightKEY=COLOUR", digits, 8),
        ]
        .concat()
        .replace('#', ""),
        format!(
            "{{{}{}{}}}",
            rows("\"KEY\": \"COLOUR\",", grounds, 16),
            rows("\"KEY\": \"COLOUR\",", &windows, 0),
            rows("\"brightKEY\": \"COLOUR\",", &windows, 8)
        ),
        String::from_utf8(xml).unwrap(),
    ] {
        assert_eq!(read_one(&text), whole_scheme(), "{text}");
    }
    let omarchy = toml(
        "background foreground red green yellow blue magenta cyan muted bright_red bright_foreground",
        0,
    );
    assert_eq!(read_one(omarchy), scheme_of([0, 0, 2, 3, 4, 5, 6, 7, 1, 8, 9, 10, 1]));
    let base16 = scheme_of([0, 0, 8, 11, 10, 13, 14, 12, 5, 3, 8, 11, 10, 13, 14, 12, 7, 5]);
    let sixteen = "0 1 2 3 4 5 6 7 8 9 A B C D e f";
    assert_eq!(read_one(rows("base0KEY: \"COLOUR\"", sixteen, 0).replace('#', "")), base16);
    assert_eq!(
        read_one("palette:\n".to_owned() + &rows("  base0KEY: 'COLOUR'", sixteen, 0)),
        base16
    );
    assert_eq!(read_one(rows("COLOUR", "a b c", 0)), scheme_of([0, 0, 1, 2]));
}

#[test]
fn iterm2s_preferences_give_the_dark_colours_of_the_default_profile() {
    let mut wanted = iterm2_colours(" (Dark)");
    wanted.insert("Guid".into(), "second".into());
    wanted.insert("Background Color".into(), wanted["Ansi 1 Color (Dark)"].clone());
    let mut preferences = plist::Dictionary::new();
    preferences.insert("Default Bookmark Guid".into(), "second".into());
    let profiles = vec![plist::Dictionary::new().into(), wanted.into()];
    preferences.insert("New Bookmarks".into(), plist::Value::Array(profiles));
    let mut bytes = Vec::new();
    plist::Value::from(preferences).to_writer_binary(&mut bytes).unwrap();
    assert_eq!(read_one(bytes), whole_scheme());
}

#[test]
fn imports_count_in_each_programs_own_order() {
    let kitty = "background #102030\ncolor1 #ff0000\ncolor4 #000001\nforeground #eeeeee";
    let ghostty =
        "background = 102030\npalette = 1=#ff0000\npalette = 4=#000001\nforeground = eeeeee";
    let cases: &[&[(&str, &str)]] = &[
        &[
            ("a/k", "color1 #000002\ninclude none.conf\ninclude b/theme\ncolor4 #00aaff"),
            ("a/b/theme", kitty),
        ],
        &[
            ("a/k", "globinclude d/*.conf\ngeninclude x.sh"),
            ("a/d/1.conf", kitty),
            ("a/d/2.conf", "color4 #00aaff"),
        ],
        &[("a/kitty.conf", kitty), ("a/dark-theme.auto.conf", "color4 #00aaff")],
        &[("a/kitty.conf", "font_size 9"), ("a/dark-theme.auto.conf", SMALL_FILES[4])],
        &[
            ("a/g", "config-file = ?none\nconfig-file = \"b\"\nbackground = 000002"),
            ("a/b", &format!("config-file = c\n{ghostty}")),
            ("a/c", "palette = 4=#00aaff"),
        ],
        &[
            ("a/g", "palette = 4=#00aaff\ntheme = light:Other, dark:My Theme"),
            ("a/themes/My Theme", ghostty),
        ],
        &[
            ("a/g", "theme = old\nconfig-file = b/more"),
            ("a/b/more", "theme = new\npalette = 4=#00aaff"),
            ("a/themes/new", ghostty),
        ],
        &[
            (
                "a/t",
                "[general]\nimport = ['none.toml', 'b/one.toml', 'two.yml']\n[colors.normal]\nblue = '#00aaff'",
            ),
            (
                "a/b/one.toml",
                "import = ['zero.toml']\ncolors.normal = { red = '#000002', blue = '#000002' }",
            ),
            ("a/b/zero.toml", "[colors.primary]\nbackground = '#102030'\nforeground = '#eeeeee'"),
            ("a/two.yml", "colors:\n  normal:\n    red: '#ff0000'"),
        ],
        &[
            ("a/f", "include=theme\n[colors]\nregular4=00aaff"),
            (
                "a/theme",
                "[colors]\nbackground=102030\nforeground=eeeeee\nregular1=ff0000\nregular4=000001",
            ),
        ],
        &[
            ("a/f", "[colors]\nregular4=000001\n[main]\ninclude=theme\n[colors]\nregular1=ff0000"),
            (
                "a/theme",
                "[colors]\nbackground=102030\nforeground=eeeeee\nregular1=000001\nregular4=00aaff",
            ),
        ],
        &[
            ("a/x", "#include \"names\"\n*background: dark\n*color1: red\n*color4: #00aaff"),
            ("a/names", "#define dark #102030\n*foreground: #eeeeee"),
        ],
        &[
            (
                "a/w",
                "local wezterm = require 'wezterm'\n-- config.color_scheme = 'Old'\nconfig.color_scheme = 'Mine'",
            ),
            ("a/colors/broken.toml", "["),
            (
                "a/colors/x.toml",
                "metadata.name = 'Mine'\n[colors]\nbackground = '#102030'\nforeground = '#eeeeee'\n[colors.ansi]\n1 = 'red'\n4 = '#00aaff'",
            ),
        ],
    ];
    for files in cases {
        assert_eq!(read_files(files), small_scheme(), "{}", files[0].1);
    }
}

#[test]
fn windows_terminal_gives_the_scheme_of_its_default_profile() {
    let settings = |profiles: &str| {
        let schemes = "[{\"name\": \"A\", \"background\": \"#000\", \"red\": \"#00f\"}, {\"name\": \"B\", \
            \"background\": \"#000\", \"foreground\": \"#eeeeee\", \"red\": \"#ff0000\", \"blue\": \"#00aaff\"}]";
        format!(
            "{{\"defaultProfile\": \"{{2}}\", /* mine */ \"profiles\": {profiles}, \"schemes\": {schemes}}}"
        )
    };
    for profiles in [
        "{\"defaults\": {\"colorScheme\": \"A\", \"background\": \"#102030\"}, \"list\": [{\"guid\": \"{1}\"}, {\"guid\": \"{2}\", \"colorScheme\": \"B\"}]}",
        "[{\"guid\": \"{2}\", \"background\": \"#102030\", \"colorScheme\": {\"light\": \"A\", \"dark\": \"B\"}}]",
    ] {
        assert_eq!(read_one(settings(profiles)), small_scheme(), "{profiles}");
    }
    let campbell = read_one(settings("{\"list\": [{}]}")).unwrap().colours().to_hex();
    assert_eq!(campbell.len(), 18);
    assert_eq!(campbell[..3], ["#0c0c0c", "#0c0c0c", "#c50f1f"]);
    is_refused(settings("[{\"colorScheme\": \"Vintage\"}]"), &["\"Vintage\" is not among"]);
}

#[test]
fn a_theme_that_has_no_file_is_the_built_in_palette_of_its_name() {
    let nord = Scheme::named("nord").unwrap();
    for text in ["theme = no-RD", "return { color_scheme = 'nord' } -- require 'wezterm'"] {
        assert_eq!(read_one(text).unwrap().colours(), nord.colours(), "{text}");
    }
    is_refused(
        "font-size = 9\ntheme = No Such Theme",
        &["file:2:", "\"No Such Theme\" is in none"],
    );
}

#[test]
fn imports_may_form_a_loop_but_not_go_on_for_ever() {
    let files = [
        ("a", "include b\ninclude a\ncolor4 #00aaff"),
        ("b", &format!("include a\n{}", SMALL_FILES[4])),
    ];
    assert_eq!(read_files(&files), small_scheme());
    let chain = |length: usize, times: usize| {
        let names: Vec<String> = (0..=length).map(|it| format!("f{it}")).collect();
        let text = |index: usize| match names.get(index + 1) {
            Some(next) => format!("include {next}\n").repeat(times),
            None => SMALL_FILES[4].to_owned(),
        };
        read_files(&(0..=length).map(|it| (names[it].as_str(), text(it))).collect::<Vec<_>>())
    };
    assert_eq!(chain(8, 1), small_scheme());
    assert!(chain(9, 1).unwrap_err().contains("8 deep"));
    assert!(chain(8, 50).unwrap_err().contains("256 files"));
}

#[test]
fn a_file_without_hues_is_an_error_that_says_so() {
    for text in [
        "",
        "Dear diary",
        "background #000000\nforeground #ffffff\ncolor7 #cccccc",
        "[colors.primary]\nbackground = '#000'",
        "{}",
    ] {
        is_refused(text, &["no hues"]);
    }
    is_refused("color1 #ff0000", &["no background"]);
    is_refused(
        "include local.conf\ninclude theme.conf",
        &["no hues", "missing: local.conf, theme.conf"],
    );
}

#[test]
fn a_mistake_gets_its_line_and_shows_nothing_else_of_the_file() {
    for (text, place, cause) in [
        (
            "background #000\nenv TOKEN=secret\ncolor1 #ff00zz",
            "file:3:",
            "\"#ff00zz\" is not a colour",
        ),
        ("{\n\"special\": secret", "file:2:", "not JSON"),
        ("[colors.primary]\ntoken = secret", "file:2:", "not TOML"),
        ("colors:\n  token: [secret\n", "file:", "not YAML"),
        ("base00: '000000'\ntoken: secret\nbase08: 181818", "file:3:", "base08 in quotes"),
        ("<plist><dict><secret>", "file:", "not a property list"),
        ("local w = require 'wezterm'\nconfig.color_scheme = secret()", "file:", "is not run"),
        ("regular1=ff0000\n[secret", "file:", "not an INI file"),
    ] {
        is_refused(text, &[place, cause]);
        assert!(!read_one(text).unwrap_err().contains("secret"), "{text}");
    }
}

#[test]
fn invalid_bytes_are_a_mistake_only_where_they_would_change_a_colour() {
    assert_eq!(
        read_one([b"# caf\xe9\nfont_family Caf\xe9\n", SMALL_FILES[4].as_bytes()].concat()),
        small_scheme()
    );
    for text in [
        &b"background #000000\ncolor1 #ff\xe9000"[..],
        b"background #000000\ncolor1\xa0#ff0000\ncolor2 #00ff00",
        b"background = #000000\npalette\xa0= 1=#ff0000\npalette = 2=#00ff00",
        b"#000000\n#ff0000\xa0\n#00ff00",
        b"{\n\xa0\"colors\": {}}",
        b"[colors]\nregular1\xa0=ff0000\nregular2=00ff00",
        b"*background: black\n*color1\xa0: red\n*color2: green",
    ] {
        is_refused(text, &["file:2:", "must be UTF-8"]);
    }
    is_refused(
        "color1 red".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
        &["must be UTF-8"],
    );
}

#[test]
fn deep_nesting_and_repeated_aliases_are_refused() {
    let aliases: String =
        (1..40).map(|it| format!("k{it}: &k{it} [*k{0}, *k{0}]\n", it - 1)).collect();
    for text in [
        "{\"a\":".repeat(100_000),
        format!("colors: {}", "[".repeat(100_000)),
        format!("colors = {}", "[".repeat(100_000)),
        format!("<plist>{}", "<array>".repeat(100_000)),
        format!("colors: &k0 [a]\n{aliases}"),
    ] {
        is_refused(text, &["this is not"]);
    }
}
