//! The table of settings. One row gives a setting its field in [`Settings`], its [`Key`], its
//! default, its parser, its place in the default config, the schema and the manual, and its row in
//! the panel.

use std::ops::Deref;
use std::sync::LazyLock;

use super::values::*;
pub use super::values::{Kind, Span};
use super::{Camera, ClockFormat, ClockStyle, LabelStyle, Layout, Night, Quality, View};
use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::base::text::capitalised;
use crate::render::theme::{Material, Ramp, Scheme, Shape};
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
}

pub struct KeyInfo {
    pub table: &'static str,
    pub name: &'static str,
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
            $parser:expr, $scope:expr;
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
        TEXT, Heading;
    /// The theme that says whatever this one leaves out.
    Extends("", "extends") extends: Option<String> = r#""aurora""#, THEME, Parent;

    /// A rule in any usual spelling, or a name from `dusklife list rules`, such as "highlife". A 3D
    /// rule, such as "4555", shows a volume, and a Lenia rule, such as "orbium", smooth creatures.
    Rule("life", "rule") rule: AnyRule = r#""B3/S23""#, RULE, Scene;
    /// "wrap" joins opposite edges, "dead" bounds the board, and "infinite" has no edges.
    Edges("life", "edges") topology: Topology = r#""wrap""#, parsed::<Topology>(), Scene;
    /// Generations a second.
    Speed("life", "speed") speed: Option<f64> = "15", number(SPEED), Theme;
    /// A new board is a "soup", a few "sparks", one "seed", a "kaleidoscope", "empty", or a
    /// pattern's name or file. "auto" is whichever of the first three suits the rule.
    Start("life", "start") start: Start = r#""auto""#, START, Scene;
    /// The share of a soup's cells that are alive. With it, "auto" is a soup.
    Density("life", "density") density: Option<f64> = "0.35", number(Span(0.0, 1.0)), Scene;
    /// The side of a 3D rule's volume, in cells.
    VolumeSize("life", "volume_size") volume_size: u32 = "40", whole(VOLUME_SIZE), Scene;
    /// Tour the built-in patterns of Life, each with a caption. Your own board waits meanwhile.
    Showcase("life", "showcase") showcase: bool = "false", SWITCH, Owner;
    /// How long the tour stays with a pattern.
    ShowcaseSeconds("life", "showcase_seconds") showcase_seconds: f64 = "30",
        number(Span(2.0, 86_400.0)), Owner;

    /// A name from `dusklife list themes`, or the path of a theme's file.
    Theme("look", "theme") theme: String = r#""twilight""#, THEME, Scene;
    /// What cells are made of: "dots", "liquid", "contour" or "tubes".
    Material("look", "material") material: Option<Material> = r#""dots""#, MATERIAL, Theme;
    /// In points, scaled on dense screens and rounded to whole pixels.
    CellSize("look", "cell_size") cell_size: Option<f64> = "6", number(CELL_SIZE), Theme;
    /// A flat board is seen "flat", or as a "tower" of its recent generations.
    View("look", "view") view: View = r#""flat""#, choice::<View>(), Scene;
    /// "round" or "square" dots.
    Shape("look", "shape") shape: Option<Shape> = r#""round""#, choice::<Shape>(), Theme;
    /// How strongly activity lights its surroundings; 0 for not at all.
    GlowStrength("look", "glow") glow_strength: Option<f64> = "1", number(Span(0.0, 4.0)), Theme;
    /// How many generations a trail lasts; 0 for none.
    TrailLength("look", "trail") trail_length: Option<f64> = "64",
        number(Span(0.0, 1_000.0)), Theme;
    /// How far the glow streams upward, as in an aurora.
    Curtains("look", "curtains") curtains: Option<f64> = "0", number(Span(0.0, 2.0)), Theme;
    /// How dark it is between the lines of an old monitor.
    Scanlines("look", "scanlines") scanlines: Option<f64> = "0", number(Span(0.0, 1.0)), Theme;
    /// The most frames a second.
    Fps("look", "fps") fps: f64 = "30", number(FPS), Shared;
    /// The most frames a second while the computer runs on its battery; 0 holds a still picture.
    BatteryFps("look", "battery_fps") battery_fps: f64 = "15", number(Span(0.0, FPS.1)), Shared;
    /// "high" draws with a shader, "low" on the processor at up to 15 frames a second; "auto" is
    /// low where there is no graphics card.
    Quality("look", "quality") quality: Quality = r#""auto""#, choice::<Quality>(), Shared;
    /// More themes to fade through, or "all". Cell size and speed stay those of `theme`.
    Rotate("look", "rotate") rotate: Vec<String> = "[]", THEMES, Scene;
    /// How long each theme lasts.
    RotateMinutes("look", "rotate_minutes") rotate_minutes: f64 = "10",
        number(Span(0.05, 10_080.0)), Scene;
    /// Let the sky pass through day, dusk and night with the local time.
    SkyFollowsTime("look", "sky_follows_time") sky_follows_time: bool = "false", SWITCH, Shared;
    /// Move the view slowly, so that no pixel stays lit.
    Drift("look", "drift") drift: bool = "true", SWITCH, Shared;
    /// "auto" closes in on a glider or a rare object every few minutes; "still" only drifts.
    Camera("look", "camera") camera: Camera = r#""auto""#,
        choice::<Camera>(), Safeguard(|it| it.camera == Camera::Still);
    /// Name a "rare" object as it appears, at most once a minute, "all" objects, or with "off"
    /// none.
    Labels("look", "labels") labels: LabelStyle = r#""rare""#,
        choice::<LabelStyle>(), Safeguard(|it| it.labels == LabelStyle::Off);
    /// How bright the whole picture is.
    Brightness("look", "brightness") brightness: f64 = "1", number(Span(0.0, 1.0)), Shared;
    /// The hours in which it fades to `night_brightness`, such as "23:00-07:00"; "" for none.
    Night("look", "night") night: Option<Night> = r#""""#, NIGHT, Shared;
    /// How bright it is at night; 0 is black and at rest.
    NightBrightness("look", "night_brightness") night_brightness: f64 = "0.3",
        number(Span(0.0, 1.0)), Shared;
    /// Fade to black after this long without input; 0 for never.
    DimAfterMinutes("look", "dim_after_minutes") dim_after_minutes: f64 = "0",
        number(Span(0.0, 10_080.0)), Shared;
    /// At most two generations a second, and a slower view.
    ReducedMotion("look", "reduced_motion") reduced_motion: bool = "false",
        SWITCH, Safeguard(|it| it.reduced_motion);
    /// Slow a rule down, or lower the contrast, where the screen would flash.
    FlashGuard("look", "flash_guard") flash_guard: bool = "true",
        SWITCH, Safeguard(|it| it.flash_guard);

    /// A name from `dusklife list palettes`, a list of colours with the background first, or the
    /// path of a colour file of Alacritty, Ghostty, kitty or pywal. The keys below override it.
    Palette("colours", "palette") palette: Option<Scheme> = r#""nord""#, PALETTE, Theme;
    /// The background, from top to bottom.
    Sky("colours", "sky") sky: Option<Ramp> = r##"["#02030a", "#121848", "#4a2a58"]"##,
        COLOURS, Theme;
    /// The light on the horizon, from its heart outward.
    Afterglow("colours", "afterglow") afterglow: Option<Ramp> = r##""#b4553f""##, COLOURS, Theme;
    /// The sky at noon, with `sky_follows_time`.
    DaySky("colours", "day_sky") day_sky: Option<Ramp> = r##"["#10275a", "#33609b"]"##,
        COLOURS, Theme;
    /// Cells where things are happening, from hot to cool.
    Newborn("colours", "newborn") newborn: Option<Ramp> = r#""gold""#, COLOURS, Theme;
    /// Cells at rest.
    Settled("colours", "settled") settled: Option<Ramp> = r##""#7f8db5""##, COLOURS, Theme;
    /// What activity leaves behind, from fresh to faint.
    Trail("colours", "trail") trail: Option<Ramp> = r##""#8a3b3b""##, COLOURS, Theme;
    /// The light round hot cells.
    Glow("colours", "glow") glow: Option<Ramp> = r#""orange""#, COLOURS, Theme;
    /// The dying states of a Generations rule, from first to last.
    Dying("colours", "dying") dying: Option<Ramp> = r#"["orange", "purple"]"#, COLOURS, Theme;
    /// Colours that newborns inherit from their parents, so that territories form.
    Families("colours", "families") families: Option<Ramp> = r#"["tomato", "gold", "skyblue"]"#,
        COLOURS, Theme;

    /// Keep the board alive: with gliders, patches and clearings, and at last a new start.
    Gliders("gliders", "enabled") gliders: bool = "true", SWITCH, Scene;
    /// A region gets a glider when under this percentage of its cells is active.
    Liveliness("gliders", "liveliness") liveliness: f64 = "1", number(Span(0.1, 10.0)), Scene;
    /// Any of "glider" and the light, middle and heavy spaceships: "lwss", "mwss", "hwss".
    Ships("gliders", "ships") ships: Vec<Ship> = r#"["glider"]"#, SHIPS, Scene;
    /// Instead of aiming, drop this many ships in every 1,000 generations; 0 to aim.
    Rain("gliders", "rain") rain: f64 = "0", number(Span(0.0, 1_000.0)), Scene;

    /// Names from `dusklife list scenes`, or "all". Your own board waits while they play.
    Play("scenes", "play") play: Vec<String> = "[]", SCENES, Owner;
    /// The longest that a scene lasts.
    SceneMinutes("scenes", "minutes") scene_minutes: f64 = "5", number(Span(0.01, 10_080.0)), Owner;
    /// Play them in a new order in each round, and not as they are listed.
    Shuffle("scenes", "shuffle") shuffle: bool = "true", SWITCH, Owner;

    /// The time in the board's own "cells", as a line in a "corner", or "off".
    Clock("clock", "show") clock: ClockStyle = r#""off""#, choice::<ClockStyle>(), Shared;
    /// Any text, with the fields of strftime: "%-I:%M %p" has 12 hours, and "%H:%M%n%A %-d %B" a
    /// date below.
    ClockFormat("clock", "format") clock_format: ClockFormat = r#""%H:%M""#, parsed::<ClockFormat>(), Shared;

    /// What `dusklife --wallpaper` plays: a name from `dusklife list scenes`, several, or "all".
    /// With none it has this file's rule and look.
    WallpaperScenes("wallpaper", "scene") wallpaper_scenes: Vec<String> = "[]", SCENES, Owner;
    /// Its speed, as a share of the usual one.
    WallpaperPace("wallpaper", "pace") wallpaper_pace: f64 = "0.2", number(Span(0.01, 1.0)), Owner;
    /// Its brightness, as a share of the usual one.
    WallpaperBrightness("wallpaper", "brightness") wallpaper_brightness: f64 = "0.65",
        number(Span(0.0, 1.0)), Owner;
    /// Its most frames a second.
    WallpaperFps("wallpaper", "fps") wallpaper_fps: f64 = "6", number(Span(1.0, 30.0)), Owner;

    /// One world to "span" all monitors, a world for "each", or the "main" one with the rest black.
    Layout("screens", "layout") layout: Layout = r#""span""#, choice::<Layout>(), Owner;

    /// How long without input until the saver starts. "auto" is five minutes, or half of the time
    /// after which the system locks, blanks or sleeps, if that is less.
    IdleSeconds("idle", "after_seconds") idle_seconds: Option<f64> = r#""auto""#,
        delay(IDLE_SECONDS), Owner;
    /// Keep the monitors from sleeping while the saver or the window shows, for a wall display.
    KeepAwake("idle", "keep_awake") keep_awake: bool = "false", SWITCH, Owner;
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
}

impl Deref for Key {
    type Target = KeyInfo;

    fn deref(&self) -> &KeyInfo {
        &ROWS[*self as usize]
    }
}

impl Key {
    /// The name that the panel shows.
    pub fn label(self) -> String {
        match self {
            Self::Fps | Self::WallpaperFps => "Frames a second".to_owned(),
            Self::BatteryFps => "Frames a second on battery".to_owned(),
            Self::IdleSeconds => "Idle delay, in seconds".to_owned(),
            Self::Layout => "Monitors".to_owned(),
            Self::Clock | Self::Gliders => capitalised(self.table),
            _ => capitalised(&self.name.replace('_', " ")),
        }
    }

    pub fn is_in_config(self) -> bool {
        !matches!(self.scope, Scope::Heading | Scope::Parent)
    }

    /// Whether each scene has its own value, which hides the config's.
    pub fn belongs_to_scenes(self) -> bool {
        matches!(self.scope, Scope::Scene | Scope::Theme)
    }

    /// Whether the panel writes this key to the scene's file, when the playlist has only one scene.
    /// Choosing a theme or a rule leaves the scene instead.
    pub fn is_written_to_scene(self) -> bool {
        self.belongs_to_scenes() && !matches!(self, Self::Theme | Self::Rule)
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
