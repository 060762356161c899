//! The commands and flags, declared for clap. The comments on them are the help text.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::base::extent::Sides;
use crate::base::geometry::Size;
use crate::base::limits;

pub const USUAL_WINDOW: Size = Size::new(1280, 720);
const GENERATIONS: std::ops::RangeInclusive<u64> = 0..=1_000_000_000_000;
/// The range of `-g` for the commands that can jump through time with HashLife.
const ANY_GENERATIONS: std::ops::RangeInclusive<u64> = 0..=limits::GENERATION;

/// A twilight Game of Life screensaver.
///
/// With no command it fills the screen and resumes the last board. Esc or Q quits, and ? lists
/// the other keys.
#[derive(Parser)]
#[command(name = "dusklife", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub show: Show,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct Show {
    /// A pattern to open: a file, a name from `dusklife list patterns`, an apgcode, a link from the web page, or - for standard input
    pub pattern: Option<PathBuf>,
    /// End on any key, click or real mouse movement
    #[arg(long)]
    pub saver: bool,
    /// Draw behind the desktop's windows and icons, on every monitor
    #[arg(long, conflicts_with_all = ["pattern", "saver", "window", "screen", "root", "window_id", "settings"])]
    pub wallpaper: bool,
    /// Draw the saver behind a lock screen, as the command of swaylock-plugin; it locks nothing
    #[arg(long, conflicts_with_all = ["pattern", "saver", "wallpaper", "window", "screen", "root", "window_id", "settings"])]
    pub lock_screen: bool,
    /// Run in a window
    #[arg(long, value_name = "WxH", num_args = 0..=1, require_equals = true, default_missing_value = "1280x720")]
    pub window: Option<Size>,
    /// Use only this monitor, from `dusklife list screens`
    #[arg(long, value_name = "NAME", conflicts_with = "window")]
    pub screen: Option<String>,
    /// Draw in XScreenSaver's window, or else on the root window
    #[arg(long, conflicts_with_all = ["saver", "screen"])]
    pub root: bool,
    /// Draw a preview in another program's window
    #[arg(long, value_name = "ID", value_parser = crate::platform::host_arguments::window_id)]
    pub window_id: Option<u64>,
    /// Open the settings, as a screensaver host's Settings button does
    #[arg(long, conflicts_with_all = ["saver", "root"])]
    pub settings: bool,
    /// Start as the app does when it is opened from the Finder or Explorer
    #[arg(long, hide = true)]
    pub opened: bool,
    /// Offer to install, as decided by `opening`
    #[arg(skip)]
    pub welcome: bool,
    /// Go to the next scene, or to the user's own board, at the start
    #[arg(long, hide = true)]
    pub jump: Option<crate::app::menu::Jump>,
    /// Show only black
    #[arg(long, hide = true, requires = "screen")]
    pub blank: bool,
    /// Resume the board that was on show before a restart; an empty name means the user's own board
    #[arg(
        long,
        hide = true,
        value_name = "NAME",
        conflicts_with = "pattern",
        allow_hyphen_values = true
    )]
    pub resume: Option<String>,
    /// Save and end when standard input closes
    #[arg(long, hide = true, overrides_with = "tethered")]
    pub tethered: bool,
    /// Draw without OpenGL, which has been tried and was unusable
    #[arg(long, hide = true)]
    pub no_opengl: bool,
    /// Open a window for each monitor, since the graphics card cannot draw one across them all
    #[arg(long, hide = true)]
    pub no_span: bool,
}

// `Context::new` validates these values, so that a wrong one exits with 1 (bad input) and not with
// clap's 2 (wrong usage).
#[derive(Args)]
#[command(next_help_heading = "For this run")]
pub struct Flags {
    /// A rule such as B3/S23, or a name from `dusklife list rules`
    #[arg(long, global = true)]
    pub rule: Option<String>,
    /// What lies beyond the board
    #[arg(long, global = true, value_name = "wrap|dead|infinite")]
    pub edges: Option<crate::base::geometry::Topology>,
    /// A name from `dusklife list themes`, or a theme's file
    #[arg(long, global = true)]
    pub theme: Option<String>,
    /// The size of a cell, in points
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub cell_size: Option<f64>,
    /// Generations a second
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub speed: Option<f64>,
    /// The seed of a new board; the same seed gives the same run
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Start a new board, and keep the last one on the shelf
    #[arg(long, global = true)]
    pub fresh: bool,
    /// Play scenes from `dusklife list scenes`, or a set: best, favourites, calm, dark, light, tour or all; all,-gun leaves one out
    #[arg(long, global = true, value_name = "NAMES")]
    pub scene: Vec<String>,
    /// Set a key of the config, such as life.start=seed; may be repeated
    #[arg(long, global = true, value_name = "TABLE.KEY=VALUE")]
    pub set: Vec<String>,
    /// Tour the built-in patterns
    #[arg(long, global = true)]
    pub showcase: bool,
    /// Where the config and your own board are [env: DUSKLIFE_CONFIG_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    pub config_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Advance a pattern exactly, with no gliders added, and print it
    Step(Step),
    /// Count the still lifes, oscillators and ships of a pattern, and print CSV
    Census(CensusOptions),
    /// Run what the display would run, without a window, and print CSV
    Simulate(Simulate),
    /// Draw what the display would show into a picture, an animation or a video
    Render(Render),
    /// List the kept boards, or bring back, pin or print one
    Boards {
        #[command(subcommand)]
        action: Option<BoardsAction>,
    },
    /// List what has come about by itself on your boards, the rarest first
    Sightings,
    /// Like or hide scenes, or else list them
    Scenes {
        #[arg(value_enum, value_name = "like|hide|reset", requires = "names")]
        action: Option<ScenesAction>,
        /// Names from `dusklife list scenes`, or sets
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Find, check or edit the config file, or show the settings in force
    Config {
        #[arg(value_enum, value_name = "path|check|edit|show")]
        action: ConfigAction,
    },
    /// Show what there is to choose from
    List {
        #[arg(
            value_enum,
            hide_possible_values = true,
            value_name = "themes|scenes|materials|palettes|rules|patterns|screens"
        )]
        what: Listing,
        /// Only these scenes, such as best or all,-gun
        #[arg(value_name = "SET")]
        names: Option<String>,
    },
    /// Try each part that the screensaver needs here, and say what to do about any that fails
    Doctor {
        /// Run only this check; `doctor` does so in a child process, because the check may crash
        #[arg(long, hide = true, value_enum)]
        only: Option<Trial>,
    },
    /// Make dusklife this user's screensaver, wallpaper or lock screen picture
    Install(Install),
    /// Undo `install`; the config and the boards stay
    Uninstall(Uninstall),
    /// Wait, and start the saver whenever the computer is left alone
    Idle {
        /// How long without input [default: the config's]
        #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
        after: Option<f64>,
        /// The autostart entry that ran this; exit if it is deleted, or if another watcher is running
        #[arg(long, hide = true, value_name = "FILE")]
        installed_by: Option<PathBuf>,
    },
    /// Print a script that completes commands, flags and names in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the files that packages are made of
    #[command(hide = true)]
    PackageFiles { folder: PathBuf },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Trial {
    Opengl,
    #[cfg(target_os = "macos")]
    SaverBundle,
}

#[derive(Clone, Copy, Subcommand)]
pub enum BoardsAction {
    /// Make a kept board your own board; the one that it replaces is kept
    Restore {
        /// From `dusklife boards`
        id: u64,
    },
    /// Keep a board for good, however many others come
    Pin {
        /// From `dusklife boards`
        id: u64,
    },
    /// Let a pinned board be dropped again when the shelf is full
    Unpin {
        /// From `dusklife boards`
        id: u64,
    },
    /// Print a kept board as RLE
    Export {
        /// From `dusklife boards`
        id: u64,
    },
}

#[derive(Args, Clone, Copy)]
pub struct Manner {
    /// Only say what would change
    #[arg(long)]
    pub dry_run: bool,
    /// Run for a button: list no changes, and open the system's settings if a step is left there
    #[arg(long, hide = true, conflicts_with = "dry_run")]
    pub guided: bool,
}

#[derive(Args)]
pub struct Install {
    #[command(flatten)]
    pub manner: Manner,
    /// On macOS, install Dusklife.saver alone, for System Settings to start
    #[arg(long)]
    pub saver_only: bool,
    /// Install the wallpaper, and not the saver: it starts now and at each login
    #[arg(long, conflicts_with = "saver_only")]
    pub wallpaper: bool,
    /// Show it behind the desktop's own lock screen, where that allows it, and install no saver
    #[arg(long, conflicts_with = "saver_only")]
    pub lock_screen: bool,
}

#[derive(Args)]
pub struct Uninstall {
    #[command(flatten)]
    pub manner: Manner,
    /// End and remove only the wallpaper
    #[arg(long)]
    pub wallpaper: bool,
    /// Take it only from behind the lock screen
    #[arg(long)]
    pub lock_screen: bool,
}

#[derive(Args)]
pub struct Step {
    /// A file, a pattern's name or an apgcode; standard input if left out
    pub file: Option<PathBuf>,
    /// How many generations to run
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(ANY_GENERATIONS))]
    pub generations: u64,
    /// Centre the pattern on a board of this size
    #[arg(long, value_name = "WxH[xD]")]
    pub size: Option<Sides>,
    /// The format to answer in [default: a matrix or cells if the input is that, else rle]
    #[arg(long, value_enum, ignore_case = true)]
    pub to: Option<Output>,
}

#[derive(Args)]
pub struct CensusOptions {
    /// A file, a pattern's name or an apgcode; standard input if left out
    pub file: Option<PathBuf>,
    /// How many generations to run first, with no gliders added
    #[arg(short, long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(ANY_GENERATIONS))]
    pub generations: u64,
    /// Centre the pattern on a board of this size
    #[arg(long, value_name = "WxH")]
    pub size: Option<Sides>,
    /// Count your own board, which is left as it is
    #[arg(long, conflicts_with_all = ["file", "size"])]
    pub session: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Output {
    Matrix,
    Rle,
    Cells,
    #[value(name = "mc", alias = "macrocell")]
    Macrocell,
}

#[derive(Args)]
pub struct Simulate {
    /// How many generations to run
    #[arg(short, long, value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(GENERATIONS))]
    pub generations: u64,
    /// The board's size in cells [default: what fills 1920x1080]
    #[arg(long, value_name = "WxH[xD]")]
    pub size: Option<Sides>,
    /// Print a row at every multiple of this many generations, and at the last
    #[arg(long, value_name = "K", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    pub every: u64,
    /// Also write each row's board into this folder, as GENERATION.rle
    #[arg(long, value_name = "DIR")]
    pub boards: Option<PathBuf>,
    /// Start from your own board, gather sightings, and save both at the end
    #[arg(long)]
    pub session: bool,
}

#[derive(Args)]
pub struct Render {
    /// A .png, animated if there are several frames; a .gif; an .mp4 or a .webm, which need ffmpeg; or - for Y4M on standard output
    pub out: PathBuf,
    /// A pattern to show: a file, a name or an apgcode
    pub pattern: Option<PathBuf>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    pub resolution: Size,
    /// Pixels to a point, as on a dense screen: 2 draws cells and text twice as large
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub scale: Option<f64>,
    /// Generations to run first [default: 1000 for a new soup, 150 for a seed, else 0]
    #[arg(long, value_name = "GENERATIONS", value_parser = clap::value_parser!(u64).range(GENERATIONS))]
    pub skip: Option<u64>,
    /// How many frames to draw [default: 1 for a PNG, 100 for a GIF, 10 seconds of a video]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::FRAMES)))]
    pub frames: Option<u32>,
    /// How long it lasts
    #[arg(long, value_name = "N", conflicts_with = "frames", allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Blend its end into its beginning, so that it repeats with no jump
    #[arg(long = "loop")]
    pub loops: bool,
    /// The time at its first frame, such as 2027-01-31T21:47:50 or 21:47 [default: now]
    #[arg(long, value_name = "TIME")]
    pub at: Option<String>,
    /// Frames a second [default: the config's]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Start from your own board
    #[arg(long, conflicts_with = "pattern")]
    pub session: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ConfigAction {
    /// Print where it is
    Path,
    /// Report every mistake in it, and in your themes and scenes
    Check,
    /// Open it in your editor
    Edit,
    /// Print every setting and where it comes from; with --scene, a scene to start from
    Show,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ScenesAction {
    /// Add them to the favourites
    Like,
    /// Leave them out wherever scenes play
    Hide,
    /// Make them neither liked nor hidden
    Reset,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Listing {
    Themes,
    Scenes,
    Materials,
    Palettes,
    Rules,
    Patterns,
    Screens,
}

/// This run's flags, less the IDs in `left_out`, to pass to another process. They are rebuilt from
/// the parsed values, so that no value is mistaken for a flag or a command.
pub fn flags_except(matches: &ArgMatches, left_out: &[&str]) -> Vec<OsString> {
    let mut flags = Vec::new();
    for argument in Cli::command().get_arguments() {
        let id = argument.get_id().as_str();
        let Some(name) = argument.get_long() else { continue };
        if left_out.contains(&id) || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if !argument.get_action().takes_values() {
            flags.push(format!("--{name}").into());
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let mut flag = OsString::from(format!("--{name}="));
            flag.push(value);
            flags.push(flag);
        }
    }
    flags
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passed_on(line: &str, left_out: &[&str]) -> Vec<OsString> {
        flags_except(&Cli::command().get_matches_from(line.split(' ')), left_out)
    }

    #[test]
    fn a_value_that_reads_like_a_command_or_a_flag_is_passed_on() {
        assert_eq!(
            passed_on("dusklife --config-dir idle idle --after 3 --theme idle", &[]),
            ["--theme=idle", "--config-dir=idle"]
        );
        assert_eq!(
            passed_on("dusklife glider --window --saver --fresh --config-dir=--fresh", &["fresh"]),
            ["--saver", "--window=1280x720", "--config-dir=--fresh"]
        );
    }
}
