//! The table of settings. One row gives a setting its field in [`Settings`], its [`Key`], its
//! default, its parser, its place in the schema and the manual, and its row in the panel.

use std::ops::Deref;
use std::sync::LazyLock;

use super::values::*;
pub use super::values::{Kind, Span};
use super::{
    Camera, ClockFormat, ClockStyle, LabelStyle, Language, Layout, Night, Nightfall, Quality,
    SceneList,
};
use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::render::theme::{Material, Ramp, Scheme, Shape};
use crate::render::view::Perspective;
use crate::world::depths::Direction;
use crate::world::policy::{Ship, Start};

pub const SPEED: Span = Span(0.1, 10_000.0);
pub const CELL_SIZE: Span = Span(0.25, 200.0);
pub const VOLUME_SIZE: Span = Span(8.0, 128.0);
pub const IDLE_SECONDS: Span = Span(1.0, 86_400.0);
pub const FPS: Span = Span(1.0, 240.0);

/// Which files may set a key, and whose value counts while a scene plays.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Only the config sets it.
    Owner,
    /// The config's value applies to a scene, unless the scene sets its own.
    Shared,
    /// Like `Shared`, but a scene cannot override the config while this function is true of it.
    Safeguard(fn(&Settings) -> bool),
    /// Each scene has its own value, and the config's applies only to the user's board.
    Scene,
    /// Like `Scene`, and the theme supplies the value where nothing else does.
    Theme,
    /// The description of a theme or a scene.
    Heading,
    /// The theme that a theme extends.
    Parent,
    /// The tags of a scene, and the scene that it extends.
    SceneHeading,
}

pub struct KeyInfo {
    pub table: &'static str,
    pub name: &'static str,
    /// The setting's name in the panel, and a sentence that explains it there or else nothing.
    pub label: &'static str,
    pub hint: &'static str,
    /// A value in TOML: the default if `has_default`, and otherwise one to try.
    pub example: &'static str,
    pub has_default: bool,
    pub help: &'static str,
    pub kind: Kind,
    pub scope: Scope,
}

macro_rules! settings {
    ($(
        $(#[doc = $help:literal])+
        $key:ident($table:literal, $name:literal) $field:ident: $type:ty = $example:literal,
            $parser:expr, $scope:expr,
            $label:literal $(, $hint:literal)?;
    )*) => {
        /// A value for every key. A key with no default is an `Option`.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        /// The name of a setting. It dereferences to the setting's row of the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($key,)*
        }

        pub const KEYS: &[Key] = &[$(Key::$key,)*];

        static ROWS: &[KeyInfo] = &[$(KeyInfo {
            table: $table,
            name: $name,
            label: $label,
            hint: concat!("" $(, $hint)?),
            example: $example,
            has_default: has_default::<$type, _>(&$parser),
            help: concat!($($help),+).trim_ascii_start(),
            kind: $parser.kind,
            scope: { use Scope::*; $scope },
        },)*];

        static DEFAULTS: LazyLock<Settings> =
            LazyLock::new(|| Settings { $($field: default_value(Key::$key, $parser),)* });

        impl Settings {
            pub(super) fn read(&mut self, given: &mut Given) -> Result<(), String> {
                match given.key {
                    $(Key::$key => self.$field = read_value($parser, given)?,)*
                }
                Ok(())
            }

            /// The keys whose values differ from those of `other`.
            pub fn differences(&self, other: &Self) -> Vec<Key> {
                let is_same = |key| match key {
                    $(Key::$key => self.$field == other.$field,)*
                };
                KEYS.iter().copied().filter(|&key| !is_same(key)).collect()
            }

            pub(super) fn copy(&mut self, key: Key, from: &Self) {
                match key {
                    $(Key::$key => self.$field.clone_from(&from.$field),)*
                }
            }
        }
    };
}

settings! {
    /// A line for `dusklife list`, and a scene's caption.
    Description("", "description") description: Option<String> = r#""Embers and stars""#,
        TEXT, Heading, "Description";
    /// The theme that says whatever this one leaves out.
    Extends("", "extends") extends: Option<String> = r#""aurora""#, THEME, Parent, "Extends";
    /// The scene that says whatever this one leaves out.
    Base("", "extends") base: Option<String> = r#""brain""#, TEXT, SceneHeading, "Extends";
    /// The sets that a scene belongs to.
    Tags("", "tags") tags: Vec<String> = "[]", TAGS, SceneHeading, "Tags";

    /// A rule in any usual spelling, or a name from `dusklife list rules`, such as "highlife". A 3D
    /// rule, such as "4555", shows a volume, and a Lenia rule, such as "orbium", smooth creatures.
    Rule("life", "rule") rule: AnyRule = r#""B3/S23""#, RULE, Scene,
        "Rule", "Choose one below, or type one, such as B36/S23.";
    /// "wrap" joins opposite edges, "dead" bounds the board, and "infinite" has no edges.
    Edges("life", "edges") topology: Topology = r#""wrap""#, parsed::<Topology>(), Scene, "Edges";
    /// Generations a second.
    Speed("life", "speed") speed: Option<f64> = "15", number(SPEED), Theme,
        "Speed", "Generations a second.";
    /// A new board is a "soup", a few "sparks", one "seed", a "kaleidoscope", "empty", or a
    /// pattern's name or file. "auto" is whichever of the first three suits the rule.
    Start("life", "start") start: Start = r#""auto""#, START, Scene,
        "A new board starts as", "One of these, or a pattern's name.";
    /// The share of a soup's cells that are alive. With it, "auto" is a soup.
    Density("life", "density") density: Option<f64> = "0.35", number(Span(0.0, 1.0)), Scene,
        "Crowding of a soup", "The share of its cells that are alive.";
    /// The side of a 3D rule's volume, in cells.
    VolumeSize("life", "volume_size") volume_size: u32 = "40", whole(VOLUME_SIZE), Scene,
        "Size in three dimensions", "Cells along each side.";
    /// Tour the built-in patterns of Life, each with a caption. Your own board waits meanwhile.
    Showcase("life", "showcase") showcase: bool = "false", SWITCH, Owner, "Tour of famous patterns";
    /// How long the tour stays with a pattern.
    ShowcaseSeconds("life", "showcase_seconds") showcase_seconds: f64 = "30",
        number(Span(2.0, 86_400.0)), Owner, "Seconds for each pattern of the tour";

    /// A name from `dusklife list themes`, or the path of a theme's file.
    Theme("look", "theme") theme: String = r#""twilight""#, THEME, Scene, "Theme";
    /// What cells are made of: "dots", "liquid", "contour" or "tubes".
    Material("look", "material") material: Option<Material> = r#""dots""#, MATERIAL, Theme,
        "Cells are made of";
    /// In points, scaled on dense screens and rounded to whole pixels.
    CellSize("look", "cell_size") cell_size: Option<f64> = "6", number(CELL_SIZE), Theme,
        "Cell size";
    /// A flat board is seen "flat", as a plain that reaches to the "horizon", as a "tower" of its
    /// recent generations, or in an endless zoom through the "depths" of its cells.
    View("look", "view") view: Perspective = r#""flat""#, choice::<Perspective>(), Scene,
        "View", "Fly towards the horizon, stack the generations into a tower, or zoom without end.";
    /// The zoom through the depths goes "down" or "up".
    Direction("look", "direction") direction: Direction = r#""down""#, choice::<Direction>(), Shared,
        "Way through the depths";
    /// Let the light move from sunset to night in a scene's `minutes`, and back: "always", "never",
    /// or with "auto" in the view of the horizon.
    Nightfall("look", "nightfall") nightfall: Nightfall = r#""auto""#, choice::<Nightfall>(), Scene,
        "Night falls", "The light moves from sunset to stars. With auto, it does on the horizon.";
    /// Let Lenia's creatures swim in water, with their own images far behind them.
    Water("look", "water") has_water: bool = "false", SWITCH, Scene,
        "Water for creatures", "Only Lenia has it.";
    /// "round" or "square" dots.
    Shape("look", "shape") shape: Option<Shape> = r#""round""#, choice::<Shape>(), Theme,
        "Shape of dots";
    /// How strongly activity lights its surroundings; 0 for not at all.
    GlowStrength("look", "glow") glow_strength: Option<f64> = "1", number(Span(0.0, 4.0)), Theme,
        "Strength of the glow";
    /// How many generations a trail lasts; 0 for none.
    TrailLength("look", "trail") trail_length: Option<f64> = "64",
        number(Span(0.0, 1_000.0)), Theme, "Length of trails", "In generations.";
    /// How far the glow streams upward, as in an aurora.
    Curtains("look", "curtains") curtains: Option<f64> = "0", number(Span(0.0, 2.0)), Theme,
        "Northern lights", "How far the glow streams upward.";
    /// How dark it is between the lines of an old monitor.
    Scanlines("look", "scanlines") scanlines: Option<f64> = "0", number(Span(0.0, 1.0)), Theme,
        "Lines of an old monitor";
    /// The most frames a second.
    Fps("look", "fps") fps: f64 = "30", number(FPS), Shared, "Frames a second";
    /// The most frames a second while the computer runs on its battery; 0 holds a still picture.
    BatteryFps("look", "battery_fps") battery_fps: f64 = "15", number(Span(0.0, FPS.1)), Shared,
        "Frames a second on battery", "At 0 the picture holds still.";
    /// "high" draws with a shader, "low" on the processor at up to 15 frames a second; "auto" is
    /// low where there is no graphics card.
    Quality("look", "quality") quality: Quality = r#""auto""#, choice::<Quality>(), Shared,
        "Picture quality", "High uses the graphics card, and low the processor.";
    /// More themes to fade through, or "all". Cell size and speed stay those of `theme`.
    Rotate("look", "rotate") rotate: Vec<String> = "[]", THEMES, Scene,
        "More themes to fade through", "Their names with commas between, or all.";
    /// How long each theme lasts.
    RotateMinutes("look", "rotate_minutes") rotate_minutes: f64 = "10",
        number(Span(0.05, 10_080.0)), Scene, "Minutes for each theme";
    /// Let the sky pass through day, dusk and night with the local time.
    SkyFollowsTime("look", "sky_follows_time") sky_follows_time: bool = "false", SWITCH, Shared,
        "Sky follows the time of day";
    /// Move the view slowly, so that no pixel stays lit.
    Drift("look", "drift") drift: bool = "true", SWITCH, Shared,
        "Drift slowly", "This keeps a screen from burning in.";
    /// "auto" closes in on a glider or a rare object every few minutes; "still" only drifts.
    Camera("look", "camera") camera: Camera = r#""auto""#,
        choice::<Camera>(), Safeguard(|it| it.camera == Camera::Still),
        "Close-ups", "Now and then the view follows a glider.";
    /// Name a "rare" object as it appears, at most once a minute, "all" objects, or with "off"
    /// none.
    Labels("look", "labels") labels: LabelStyle = r#""rare""#,
        choice::<LabelStyle>(), Safeguard(|it| it.labels == LabelStyle::Off), "Name objects";
    /// How bright the whole picture is.
    Brightness("look", "brightness") brightness: f64 = "1", number(Span(0.0, 1.0)), Shared,
        "Brightness";
    /// The hours in which it fades to `night_brightness`, such as "23:00-07:00"; "" for none.
    Night("look", "night") night: Option<Night> = r#""""#, NIGHT, Shared,
        "Dim at night", "Choose the hours, or type them, such as 11pm-7am.";
    /// How bright it is at night; 0 is black and at rest.
    NightBrightness("look", "night_brightness") night_brightness: f64 = "0.3",
        number(Span(0.0, 1.0)), Shared, "Brightness at night";
    /// Fade to black after this long without input; 0 for never.
    DimAfterMinutes("look", "dim_after_minutes") dim_after_minutes: f64 = "0",
        number(Span(0.0, 10_080.0)), Shared,
        "Minutes until it fades to black", "At 0 it never does.";
    /// At most two generations a second, and a slower view.
    ReducedMotion("look", "reduced_motion") reduced_motion: bool = "false",
        SWITCH, Safeguard(|it| it.reduced_motion),
        "Reduced motion", "At most two generations a second.";
    /// Slow a rule down, or lower the contrast, where the screen would flash.
    FlashGuard("look", "flash_guard") flash_guard: bool = "true",
        SWITCH, Safeguard(|it| it.flash_guard), "Guard against flashing";

    /// A name from `dusklife list palettes`, a list of colours with the background first, or the
    /// path of your terminal's config or colour file. The keys below override it.
    /// Scenes take it too.
    Palette("colours", "palette") palette: Option<Scheme> = r#""nord""#, PALETTE, Theme, "Colours";
    /// The background, from top to bottom.
    Sky("colours", "sky") sky: Option<Ramp> = r##"["#02030a", "#121848", "#4a2a58"]"##,
        COLOURS, Theme, "Sky";
    /// The light on the horizon, from its heart outward.
    Afterglow("colours", "afterglow") afterglow: Option<Ramp> = r##""#b4553f""##, COLOURS, Theme,
        "Light on the horizon";
    /// The sky at noon, with `sky_follows_time`.
    DaySky("colours", "day_sky") day_sky: Option<Ramp> = r##"["#10275a", "#33609b"]"##,
        COLOURS, Theme, "Sky at noon";
    /// Cells where things are happening, from hot to cool.
    Newborn("colours", "newborn") newborn: Option<Ramp> = r#""gold""#, COLOURS, Theme,
        "Lively cells";
    /// Cells at rest.
    Settled("colours", "settled") settled: Option<Ramp> = r##""#7f8db5""##, COLOURS, Theme,
        "Cells at rest";
    /// What activity leaves behind, from fresh to faint.
    Trail("colours", "trail") trail: Option<Ramp> = r##""#8a3b3b""##, COLOURS, Theme, "Trails";
    /// The light round hot cells.
    Glow("colours", "glow") glow: Option<Ramp> = r#""orange""#, COLOURS, Theme, "Glow";
    /// The dying states of a Generations rule, from first to last.
    Dying("colours", "dying") dying: Option<Ramp> = r#"["orange", "purple"]"#, COLOURS, Theme,
        "Dying cells", "Only some rules have them.";
    /// Colours that newborns inherit from their parents, so that territories form.
    Families("colours", "families") families: Option<Ramp> = r#"["tomato", "gold", "skyblue"]"#,
        COLOURS, Theme, "Families", "Newborn cells inherit these colours.";

    /// Keep the board alive: with gliders, patches and clearings, and at last a new start.
    Gliders("gliders", "enabled") gliders: bool = "true", SWITCH, Scene,
        "Keep the board alive", "With gliders, and at last a new start.";
    /// A region gets a glider when under this percentage of its cells is active.
    Liveliness("gliders", "liveliness") liveliness: f64 = "1", number(Span(0.1, 10.0)), Scene,
        "Liveliness", "The higher it is, the sooner gliders come.";
    /// Any of "glider" and the light, middle and heavy spaceships: "lwss", "mwss", "hwss".
    Ships("gliders", "ships") ships: Vec<Ship> = r#"["glider"]"#, SHIPS, Scene, "Ships to send";
    /// Instead of aiming, drop this many ships in every 1,000 generations; 0 to aim.
    Rain("gliders", "rain") rain: f64 = "0", number(Span(0.0, 1_000.0)), Scene,
        "Rain of ships", "Ships in every 1,000 generations. At 0 they are aimed instead.";

    /// Names from `dusklife list scenes`, sets such as "all", "best" and "favourites", and
    /// exceptions such as "-gun". Your own board waits while they play.
    Play("scenes", "play") play: SceneList = "[]", SCENES, Owner,
        "Scenes to play", "Names or sets with commas between. A minus sign leaves one out.";
    /// The scenes that you like, which are the set "favourites".
    Favourites("scenes", "favourites") favourites: SceneList = "[]", SCENES, Owner, "Favourites";
    /// Scenes that play only if `--scene` names them.
    Hidden("scenes", "hidden") hidden: SceneList = "[]", SCENES, Owner, "Hidden scenes";
    /// Let scenes keep their colours, even when you have set a palette.
    OwnColours("scenes", "own_colours") own_colours: bool = "false", SWITCH, Owner,
        "Scenes keep their own colours";
    /// The longest that a scene lasts.
    SceneMinutes("scenes", "minutes") scene_minutes: f64 = "5", number(Span(0.01, 10_080.0)), Owner,
        "Minutes for each scene";
    /// Play them in a new order in each round, and not as they are listed.
    Shuffle("scenes", "shuffle") shuffle: bool = "true", SWITCH, Owner, "Shuffle the scenes";

    /// The time in the board's own "cells", as a line in a "corner", or "off".
    Clock("clock", "show") clock: ClockStyle = r#""off""#, choice::<ClockStyle>(), Shared, "Clock";
    /// Any text, with the fields of strftime: "%-I:%M %p" has 12 hours, and "%H:%M%n%A %-d %B" a
    /// date below.
    ClockFormat("clock", "format") clock_format: ClockFormat = r#""%H:%M""#, parsed::<ClockFormat>(), Shared,
        "Your own clock format", "Any text: %H is the hour, %M the minute, %A the day and %n a new line.";
    /// The language of days and months, such as "de" or "pt-BR"; "auto" is the system's.
    Language("clock", "language") language: Option<Language> = r#""auto""#, LANGUAGE, Shared,
        "Language of the date", "Such as de or pt-BR. With auto it is your system's.";

    /// The scenes that `dusklife --wallpaper` plays, written like the list `play`. If there are
    /// none, the wallpaper uses this file's rule and look.
    WallpaperScenes("wallpaper", "scene") wallpaper_scenes: SceneList = "[]", SCENES, Owner,
        "Scenes on the wallpaper", "Names or sets with commas between.";
    /// Its speed, as a share of the usual one.
    WallpaperPace("wallpaper", "pace") wallpaper_pace: f64 = "0.2", number(Span(0.01, 1.0)), Owner,
        "Speed of the wallpaper", "As a share of the usual speed.";
    /// Its brightness, as a share of the usual one.
    WallpaperBrightness("wallpaper", "brightness") wallpaper_brightness: f64 = "0.65",
        number(Span(0.0, 1.0)), Owner, "Brightness of the wallpaper";
    /// Its most frames a second.
    WallpaperFps("wallpaper", "fps") wallpaper_fps: f64 = "6", number(Span(1.0, 30.0)), Owner,
        "Frames a second on the wallpaper";

    /// One world to "span" all monitors, a world for "each", or the "main" one with the rest black.
    Layout("screens", "layout") layout: Layout = r#""span""#, choice::<Layout>(), Owner,
        "Several monitors";

    /// How long without input until the saver starts. "auto" is five minutes, or half of the time
    /// after which the system locks, blanks or sleeps, if that is less.
    IdleSeconds("idle", "after_seconds") idle_seconds: Option<f64> = r#""auto""#,
        delay(IDLE_SECONDS), Owner, "Screen saver starts after";
    /// Keep the monitors from sleeping while the saver or the window shows, for a wall display.
    KeepAwake("idle", "keep_awake") keep_awake: bool = "false", SWITCH, Owner,
        "Keep the screen on", "For a display on a wall.";
}

impl Default for Settings {
    fn default() -> Self {
        DEFAULTS.clone()
    }
}

impl Settings {
    /// Checks that a start pattern fits the board whole.
    pub(super) fn check_start(&self) -> Result<(), String> {
        let Start::Pattern(file) = &self.start else { return Ok(()) };
        crate::world::check_start(file, &self.rule, self.topology, self.volume_size)
    }

    /// Whether these are the settings of a scene with the tag "best".
    pub fn is_best(&self) -> bool {
        self.tags.iter().any(|it| it == "best")
    }

    /// The value of a key that names scenes, or `None` for any other key.
    #[cfg(not(target_family = "wasm"))]
    pub fn scene_list(&self, key: Key) -> Option<&SceneList> {
        match key {
            Key::Play => Some(&self.play),
            Key::Favourites => Some(&self.favourites),
            Key::Hidden => Some(&self.hidden),
            Key::WallpaperScenes => Some(&self.wallpaper_scenes),
            _ => None,
        }
    }
}

impl Deref for Key {
    type Target = KeyInfo;

    fn deref(&self) -> &KeyInfo {
        &ROWS[*self as usize]
    }
}

impl Key {
    pub fn is_in_config(self) -> bool {
        !matches!(self.scope, Scope::Heading | Scope::Parent | Scope::SceneHeading)
    }

    pub fn is_in_scenes(self) -> bool {
        !matches!(self.scope, Scope::Owner | Scope::Parent)
    }

    /// Whether each scene has its own value, which hides the config's.
    pub fn belongs_to_scenes(self) -> bool {
        matches!(self.scope, Scope::Scene | Scope::Theme)
    }

    /// Whether changing this key can replace an existing board. A theme can, by its cell size.
    pub fn shapes_board(self) -> bool {
        matches!(self, Self::Rule | Self::Edges | Self::VolumeSize | Self::Theme | Self::CellSize)
    }

    /// Whether this key affects only how a new board starts.
    pub fn starts_board(self) -> bool {
        matches!(self, Self::Start | Self::Density)
    }

    /// Whether a flag for this key shows the user's own board instead of the config's scenes.
    pub fn asks_for_own_board(self) -> bool {
        matches!(self, Self::Rule | Self::Edges) || self.starts_board()
    }
}
