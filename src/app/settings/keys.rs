//! Every setting: its name, its meaning, what it accepts and where it goes. The reader, the
//! default config, the schema and the manual's table all follow from this list.

use super::{Camera, ClockStyle, LabelStyle, Layout, Night, Quality, Settings};
use crate::automata::AnyRule;
use crate::base::text::{capitalised, quoted};
use crate::render::theme::{Material, Ramp, Scheme, Shape};
use crate::world::policy::{Ship, Start};

/// The numbers that a setting accepts.
#[derive(Clone, Copy)]
pub struct Span(pub f64, pub f64);

pub const SPEED: Span = Span(0.1, 10_000.0);
pub const CELL_SIZE: Span = Span(0.25, 200.0);
pub const VOLUME_SIZE: Span = Span(8.0, 128.0);
pub const IDLE_SECONDS: Span = Span(1.0, 86_400.0);
pub const FPS: Span = Span(1.0, 240.0);

impl Span {
    pub fn check(self, number: Option<f64>) -> Result<f64, String> {
        let within = number.filter(|number| (self.0..=self.1).contains(number));
        within.ok_or_else(|| format!("use a number from {} to {}", self.0, self.1))
    }
}

/// What a setting accepts, with the function that stores it.
pub enum Kind {
    Switch(fn(&mut Settings, bool)),
    Number(Span, fn(&mut Settings, f64)),
    /// One of these words, stored by its index.
    Choice(&'static [&'static str], fn(&mut Settings, usize)),
    /// One or more of these words.
    Choices(&'static [&'static str], fn(&mut Settings, Vec<usize>)),
    Text(fn(&mut Settings, &str) -> Result<(), String>),
    Theme(fn(&mut Settings, String)),
    Themes(fn(&mut Settings, Vec<String>)),
    Scenes(fn(&mut Settings, Vec<String>)),
    /// A kind of start, or a pattern's name or path.
    Start(fn(&mut Settings, Start)),
    /// A built-in scheme's name, a list of colours, or a file.
    Scheme(fn(&mut Settings, Scheme)),
    Colours(fn(&mut Settings) -> &mut Option<Ramp>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// The config, and `example` is the default.
    Config,
    /// The same, but unless it is set, trials find a value.
    Found,
    /// Themes, and the config to override them; `example` is the default theme's, or one to try.
    Both,
    /// Not the config.
    Theme,
}

pub struct Key {
    pub table: &'static str,
    pub name: &'static str,
    pub home: Home,
    /// A value, in TOML.
    pub example: &'static str,
    pub help: &'static str,
    pub kind: Kind,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.name) == (other.table, other.name)
    }
}

impl Key {
    pub fn find(table: &str, name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| (key.table, key.name) == (table, name))
    }

    /// What the panel calls it.
    pub fn label(&self) -> String {
        match self.name {
            "fps" => "Frames a second".to_owned(),
            "battery_fps" => "Frames a second on battery".to_owned(),
            "after_seconds" => "Idle delay, in seconds".to_owned(),
            "layout" => "Monitors".to_owned(),
            "show" | "enabled" => capitalised(self.table),
            name => capitalised(&name.replace('_', " ")),
        }
    }

    /// Whether a scene has its own, which hides the config's. See `Setup::scene`.
    pub fn is_hidden_by_scenes(&self) -> bool {
        const SHOWING_THROUGH: [&str; 15] = [
            "showcase",
            "showcase_seconds",
            "fps",
            "battery_fps",
            "quality",
            "sky_follows_time",
            "drift",
            "camera",
            "labels",
            "brightness",
            "night",
            "night_brightness",
            "dim_after_minutes",
            "reduced_motion",
            "flash_guard",
        ];
        ["life", "look", "colours", "gliders"].contains(&self.table)
            && !SHOWING_THROUGH.contains(&self.name)
    }
}

const fn key(
    (table, name): (&'static str, &'static str),
    home: Home,
    example: &'static str,
    help: &'static str,
    kind: Kind,
) -> Key {
    Key { table, name, home, example, help, kind }
}

#[rustfmt::skip]
pub const KEYS: &[Key] = &[
    key(("", "description"), Home::Theme, r#""Embers and stars""#,
        "A line for `dusklife list`, and a scene's caption.",
        Kind::Text(|it, text| { it.style.description = Some(text.to_owned()); Ok(()) })),
    key(("", "extends"), Home::Theme, r#""aurora""#,
        "The theme that says whatever this one leaves out.",
        Kind::Theme(|it, name| it.style.extends = Some(name))),

    key(("life", "rule"), Home::Config, r#""B3/S23""#,
        "A rule in any usual spelling, or a name from `dusklife list rules`, such as \"highlife\". A 3D rule, such as \"4555\", shows a volume, and a Lenia rule, such as \"orbium\", smooth creatures.",
        Kind::Text(|it, text| text.parse().and_then(AnyRule::shown).map(|rule| it.rule = rule))),
    key(("life", "edges"), Home::Config, r#""wrap""#,
        "\"wrap\" joins opposite edges, \"dead\" bounds the board, and \"infinite\" has no edges.",
        Kind::Text(|it, text| text.parse().map(|topology| it.topology = topology))),
    key(("life", "speed"), Home::Both, "15",
        "Generations a second.",
        Kind::Number(SPEED, |it, speed| it.style.speed = Some(speed))),
    key(("life", "start"), Home::Config, r#""auto""#,
        "A new board is a \"soup\", a few \"sparks\", one \"seed\", a \"kaleidoscope\", \"empty\", or a pattern's name or file. \"auto\" is whichever of the first three suits the rule.",
        Kind::Start(|it, start| it.policy.start = start)),
    key(("life", "density"), Home::Found, "0.35",
        "The share of a soup's cells that are alive. With it, \"auto\" is a soup.",
        Kind::Number(Span(0.0, 1.0), |it, density| it.policy.density = Some(density))),
    key(("life", "volume_size"), Home::Config, "40",
        "The side of a 3D rule's volume, in cells.",
        Kind::Number(VOLUME_SIZE, |it, side| it.volume_size = side.round() as u32)),
    key(("life", "showcase"), Home::Config, "false",
        "Tour the built-in patterns of Life, each with a caption. Your own board waits meanwhile.",
        Kind::Switch(|it, on| it.showcase = on)),
    key(("life", "showcase_seconds"), Home::Config, "30",
        "How long the tour stays with a pattern.",
        Kind::Number(Span(2.0, 86_400.0), |it, seconds| it.showcase_seconds = seconds)),

    key(("look", "theme"), Home::Config, r#""twilight""#,
        "A name from `dusklife list themes`, or the path of a theme's file.",
        Kind::Theme(|it, name| it.theme = name)),
    key(("look", "material"), Home::Both, r#""dots""#,
        "What cells are made of: \"dots\", \"liquid\", \"contour\" or \"tubes\".",
        Kind::Choice(&Material::NAMES, |it, index| it.style.material = Some(Material::ALL[index]))),
    key(("look", "cell_size"), Home::Both, "6",
        "In points, scaled on dense screens and rounded to whole pixels.",
        Kind::Number(CELL_SIZE, |it, size| it.style.cell_size = Some(size))),
    key(("look", "view"), Home::Config, r#""flat""#,
        "A flat board is seen \"flat\", or as a \"tower\" of its recent generations.",
        Kind::Choice(&["flat", "tower"], |it, index| it.tower = index == 1)),
    key(("look", "shape"), Home::Both, r#""round""#,
        "\"round\" or \"square\" dots.",
        Kind::Choice(&["round", "square"], |it, index| {
            it.style.shape = Some([Shape::Round, Shape::Square][index]);
        })),
    key(("look", "glow"), Home::Both, "1",
        "How strongly activity lights its surroundings; 0 for not at all.",
        Kind::Number(Span(0.0, 4.0), |it, glow| it.style.glow_strength = Some(glow))),
    key(("look", "trail"), Home::Both, "64",
        "How many generations a trail lasts; 0 for none.",
        Kind::Number(Span(0.0, 1_000.0), |it, length| it.style.trail_length = Some(length))),
    key(("look", "curtains"), Home::Both, "0",
        "How far the glow streams upward, as in an aurora.",
        Kind::Number(Span(0.0, 2.0), |it, height| it.style.curtains = Some(height))),
    key(("look", "scanlines"), Home::Both, "0",
        "How dark it is between the lines of an old monitor.",
        Kind::Number(Span(0.0, 1.0), |it, depth| it.style.scanlines = Some(depth))),
    key(("look", "fps"), Home::Config, "30",
        "The most frames a second.",
        Kind::Number(FPS, |it, fps| it.fps = fps)),
    key(("look", "battery_fps"), Home::Config, "15",
        "The most frames a second while the computer runs on its battery; 0 holds a still picture.",
        Kind::Number(Span(0.0, FPS.1), |it, fps| it.battery_fps = fps)),
    key(("look", "quality"), Home::Config, r#""auto""#,
        "\"high\" draws with a shader, \"low\" on the processor at up to 15 frames a second; \"auto\" is low where there is no graphics card.",
        Kind::Choice(&["auto", "high", "low"], |it, index| {
            it.quality = [Quality::Auto, Quality::High, Quality::Low][index];
        })),
    key(("look", "rotate"), Home::Config, "[]",
        "More themes to fade through, or \"all\". Cell size and speed stay those of `theme`.",
        Kind::Themes(|it, names| it.rotate = names)),
    key(("look", "rotate_minutes"), Home::Config, "10",
        "How long each theme lasts.",
        Kind::Number(Span(0.05, 10_080.0), |it, minutes| it.rotate_minutes = minutes)),
    key(("look", "sky_follows_time"), Home::Config, "false",
        "Let the sky pass through day, dusk and night with the local time.",
        Kind::Switch(|it, on| it.sky_follows_time = on)),
    key(("look", "drift"), Home::Config, "true",
        "Move the view slowly, so that no pixel stays lit.",
        Kind::Switch(|it, on| it.drift = on)),
    key(("look", "camera"), Home::Config, r#""auto""#,
        "\"auto\" closes in on a glider or a rare object every few minutes; \"still\" only drifts.",
        Kind::Choice(&["auto", "still"], |it, index| it.camera = [Camera::Auto, Camera::Still][index])),
    key(("look", "labels"), Home::Config, r#""rare""#,
        "Name a \"rare\" object as it appears, at most once a minute, \"all\" objects, or with \"off\" none.",
        Kind::Choice(&LabelStyle::NAMES, |it, index| it.labels = LabelStyle::ALL[index])),
    key(("look", "brightness"), Home::Config, "1",
        "How bright the whole picture is.",
        Kind::Number(Span(0.0, 1.0), |it, share| it.brightness = share)),
    key(("look", "night"), Home::Config, r#""""#,
        "The hours in which it fades to `night_brightness`, such as \"23:00-07:00\"; \"\" for none.",
        Kind::Text(|it, text| Night::read(text).map(|night| it.night = night))),
    key(("look", "night_brightness"), Home::Config, "0.3",
        "How bright it is at night; 0 is black and at rest.",
        Kind::Number(Span(0.0, 1.0), |it, share| it.night_brightness = share)),
    key(("look", "dim_after_minutes"), Home::Config, "0",
        "Fade to black after this long without input; 0 for never.",
        Kind::Number(Span(0.0, 10_080.0), |it, minutes| it.dim_after_minutes = minutes)),
    key(("look", "reduced_motion"), Home::Config, "false",
        "At most two generations a second, and a slower view.",
        Kind::Switch(|it, on| it.reduced_motion = on)),
    key(("look", "flash_guard"), Home::Config, "true",
        "Slow a rule down, or lower the contrast, where the screen would flash.",
        Kind::Switch(|it, on| it.flash_guard = on)),

    key(("colours", "palette"), Home::Both, r#""nord""#,
        "A name from `dusklife list palettes`, a list of colours with the background first, or the path of a colour file of Alacritty, Ghostty, kitty or pywal. The keys below override it.",
        Kind::Scheme(|it, scheme| it.style.scheme = Some(scheme))),
    key(("colours", "sky"), Home::Both, r##"["#02030a", "#121848", "#4a2a58"]"##,
        "The background, from top to bottom.",
        Kind::Colours(|it| &mut it.style.sky)),
    key(("colours", "afterglow"), Home::Both, r##""#b4553f""##,
        "The light on the horizon, from its heart outward.",
        Kind::Colours(|it| &mut it.style.afterglow)),
    key(("colours", "day_sky"), Home::Both, r##"["#10275a", "#33609b"]"##,
        "The sky at noon, with `sky_follows_time`.",
        Kind::Colours(|it| &mut it.style.day_sky)),
    key(("colours", "newborn"), Home::Both, r#""gold""#,
        "Cells where things are happening, from hot to cool.",
        Kind::Colours(|it| &mut it.style.newborn)),
    key(("colours", "settled"), Home::Both, r##""#7f8db5""##,
        "Cells at rest.",
        Kind::Colours(|it| &mut it.style.settled)),
    key(("colours", "trail"), Home::Both, r##""#8a3b3b""##,
        "What activity leaves behind, from fresh to faint.",
        Kind::Colours(|it| &mut it.style.trail)),
    key(("colours", "glow"), Home::Both, r#""orange""#,
        "The light round hot cells.",
        Kind::Colours(|it| &mut it.style.glow)),
    key(("colours", "dying"), Home::Both, r#"["orange", "purple"]"#,
        "The dying states of a Generations rule, from first to last.",
        Kind::Colours(|it| &mut it.style.dying)),
    key(("colours", "families"), Home::Both, r#"["tomato", "gold", "skyblue"]"#,
        "Colours that newborns inherit from their parents, so that territories form.",
        Kind::Colours(|it| &mut it.style.families)),

    key(("gliders", "enabled"), Home::Config, "true",
        "Keep the board alive: with gliders, patches and clearings, and at last a new start.",
        Kind::Switch(|it, on| it.policy.enabled = on)),
    key(("gliders", "liveliness"), Home::Config, "1",
        "A region gets a glider when under this percentage of its cells is active.",
        Kind::Number(Span(0.1, 10.0), |it, liveliness| it.policy.liveliness = liveliness)),
    key(("gliders", "ships"), Home::Config, r#"["glider"]"#,
        "Any of \"glider\" and the light, middle and heavy spaceships: \"lwss\", \"mwss\", \"hwss\".",
        Kind::Choices(&["glider", "lwss", "mwss", "hwss"], |it, indices| {
            let ships = [Ship::Glider, Ship::Light, Ship::Middle, Ship::Heavy];
            it.policy.ships = indices.into_iter().map(|index| ships[index]).collect();
        })),
    key(("gliders", "rain"), Home::Config, "0",
        "Instead of aiming, drop this many ships in every 1,000 generations; 0 to aim.",
        Kind::Number(Span(0.0, 1_000.0), |it, rain| it.policy.rain = rain)),

    key(("scenes", "play"), Home::Config, "[]",
        "Names from `dusklife list scenes`, or \"all\". Your own board waits while they play.",
        Kind::Scenes(|it, names| it.play = names)),
    key(("scenes", "minutes"), Home::Config, "5",
        "The longest that a scene lasts.",
        Kind::Number(Span(0.01, 10_080.0), |it, minutes| it.scene_minutes = minutes)),
    key(("scenes", "shuffle"), Home::Config, "true",
        "Play them in a new order in each round, and not as they are listed.",
        Kind::Switch(|it, on| it.shuffle = on)),

    key(("clock", "show"), Home::Config, r#""off""#,
        "The time in the board's own \"cells\", as a line in a \"corner\", or \"off\".",
        Kind::Choice(&ClockStyle::NAMES, |it, index| it.clock = ClockStyle::ALL[index])),
    key(("clock", "format"), Home::Config, r#""%H:%M""#,
        "Any text, with the fields of strftime: \"%-I:%M %p\" has 12 hours, and \"%H:%M%n%A %-d %B\" a date below.",
        Kind::Text(|it, text| text.parse().map(|format| it.clock_format = format))),

    key(("wallpaper", "scene"), Home::Config, "[]",
        "What `dusklife --wallpaper` plays: a name from `dusklife list scenes`, several, or \"all\". With none it has this file's rule and look.",
        Kind::Scenes(|it, names| it.wallpaper.scenes = names)),
    key(("wallpaper", "pace"), Home::Config, "0.2",
        "Its speed, as a share of the usual one.",
        Kind::Number(Span(0.01, 1.0), |it, share| it.wallpaper.pace = share)),
    key(("wallpaper", "brightness"), Home::Config, "0.65",
        "Its brightness, as a share of the usual one.",
        Kind::Number(Span(0.0, 1.0), |it, share| it.wallpaper.brightness = share)),
    key(("wallpaper", "fps"), Home::Config, "6",
        "Its most frames a second.",
        Kind::Number(Span(1.0, 30.0), |it, fps| it.wallpaper.fps = fps)),

    key(("screens", "layout"), Home::Config, r#""span""#,
        "One world to \"span\" all monitors, a world for \"each\", or the \"main\" one with the rest black.",
        Kind::Choice(&["span", "each", "main"], |it, index| {
            it.layout = [Layout::Span, Layout::Each, Layout::Main][index];
        })),

    key(("idle", "after_seconds"), Home::Config, "300",
        "How long `dusklife idle` waits without input before it starts the saver.",
        Kind::Number(IDLE_SECONDS, |it, seconds| it.idle_seconds = seconds)),
    key(("idle", "keep_awake"), Home::Config, "false",
        "Keep the monitors from sleeping while the saver or the window shows, for a wall display.",
        Kind::Switch(|it, on| it.keep_awake = on)),
];

/// `"a", "b" or "c"`.
pub fn either(words: &[&str]) -> String {
    let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
