//! The command line: parses the arguments and runs the chosen command.

mod arguments;
mod boards;
mod census;
mod completions;
mod config;
mod doctor;
mod install;
mod list;
mod opening;
mod package;
mod render;
mod running;
mod scenes;
mod show;
mod simulate;
mod starting;
mod step;
mod usage;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Error, Result, anyhow, ensure};
use clap::{ArgMatches, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};

use crate::app::board::Saved;
use crate::app::settings::keys::{CELL_SIZE, IDLE_SECONDS, SPEED, Span};
use crate::app::settings::{Assignment, Key, Overrides, Preferences, Settings};
use crate::app::simulation::BoardSource;
use crate::automata::AnyRule;
use crate::base::geometry::Topology;
use crate::base::{limits, simd};
use crate::cli::arguments::{Cli, Command, Flags, Listing};
use crate::formats::pattern_file::PatternFile;
use crate::hosts::idle::Watcher;
use crate::platform::{self, host_arguments};
use crate::store::boards::Keeper;
use crate::store::config::Folder;
use crate::store::files;

/// The `dusklife` program's entry point. It is not part of the library's public API.
pub fn main() -> ExitCode {
    crate::store::fonts::offer();
    let words = host_arguments::translated(std::env::args_os().collect(), cfg!(windows));
    let matches = usage::command_for(&words).try_get_matches_from(&words).unwrap_or_else(|error| {
        let better = words.get(1).and_then(|it| usage::mistyped_command(&error, it, &folder(None)));
        better.unwrap_or(error).exit()
    });
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    usage::check_flags(&cli, &matches).unwrap_or_else(|error| error.exit());
    let is_played = cli.command.is_none() && show::is_played(&cli.show);
    if matches!(cli.command, None | Some(Command::Idle { .. })) && !io::stderr().is_terminal() {
        crate::hosts::system_log::begin();
    }
    match run(cli, matches) {
        Err(error) if !is_closed_pipe(&error) => {
            files::report(format_args!("{error:#}"));
            if is_played {
                platform::alert_without_console(&format!("{error:#}"));
            }
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(Cli { command, show, flags }: Cli, matches: ArgMatches) -> Result<()> {
    if let Some(wanted) = std::env::var("DUSKLIFE_SIMD").ok().filter(|it| !it.is_empty()) {
        simd::force(&wanted).map_err(|cause| anyhow!("DUSKLIFE_SIMD={wanted}: {cause}"))?;
    }
    let context = Context::new(flags, matches)?;
    match command {
        None if show.wallpaper || show.lock_screen => show::backdrop(&show, &context),
        None => show::run(show, &context),
        Some(Command::Step(step)) => step::run(&step, &context),
        Some(Command::Census(options)) => census::run(&options, &context),
        Some(Command::Simulate(simulate)) => simulate::run(&simulate, &context),
        Some(Command::Render(render)) => render::run(&render, &context),
        Some(Command::Boards { action }) => boards::run(action, &context),
        Some(Command::Sightings) => list::sightings(&context),
        Some(Command::Config { action }) => config::run(action, &context),
        Some(Command::Scenes { action: None, .. }) => list::run(Listing::Scenes, None, &context),
        Some(Command::Scenes { action: Some(action), names }) => {
            scenes::mark(action, &names, &context)
        }
        Some(Command::List { what, names }) => list::run(what, names.as_deref(), &context),
        Some(Command::Install(options)) => install::install(options, &context),
        Some(Command::Doctor { only }) => doctor::run(only, &context),
        Some(Command::Uninstall(options)) => install::uninstall(options, &context),
        Some(Command::Idle { after, installed_by }) => {
            let after = check("--after", IDLE_SECONDS, after)?;
            context.folder.fall_back(&context.overrides)?;
            let Context { folder, overrides, matches, .. } = &context;
            let flags = arguments::flags_except(matches, &[]);
            Watcher { folder, overrides, after, installed_by, flags }.run()
        }
        Some(Command::Completions { shell }) => {
            print(&completions::script(shell, context.folder.path()))
        }
        Some(Command::PackageFiles { folder }) => package::run(&folder),
    }
}

fn is_closed_pipe(error: &Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// The validated values of the flags that the commands share.
#[derive(Clone)]
struct Context {
    folder: Folder,
    overrides: Overrides,
    /// The values of `--rule` and `--edges`, which also apply to patterns as they are read.
    rule: Option<AnyRule>,
    topology: Option<Topology>,
    seed: u64,
    fresh: bool,
    /// The whole command line, to pass on to another process.
    matches: ArgMatches,
}

fn folder(flag: Option<PathBuf>) -> Folder {
    let variable = || std::env::var_os("DUSKLIFE_CONFIG_DIR").map(Into::into);
    Folder::find(flag.or_else(variable).or_else(install::folder_of_scr))
}

fn check(flag: &str, span: Span, value: Option<f64>) -> Result<Option<f64>> {
    let checked =
        |value| span.check(Some(value)).map_err(|remedy| anyhow!("{flag} {value}: {remedy}"));
    value.map(checked).transpose()
}

impl Context {
    fn new(flags: Flags, matches: ArgMatches) -> Result<Self> {
        let rule: Option<AnyRule> =
            flags.rule.map(|it| it.parse()).transpose().map_err(Error::msg)?;
        if let (Some(rule), Some(topology)) = (&rule, flags.edges) {
            rule.check_topology(topology).map_err(Error::msg)?;
        }
        let mut assignments = Vec::new();
        let mut add = |flag, key, values: Vec<String>| {
            if !values.is_empty() {
                assignments.push(Assignment::named(flag, key, &values));
            }
        };
        let number = |flag, span, value| {
            anyhow::Ok(check(flag, span, value)?.iter().map(f64::to_string).collect())
        };
        // Keep this order: a board started with flags is saved under a name that lists them in it.
        add("rule", Key::Rule, rule.iter().map(AnyRule::name).collect());
        add("edges", Key::Edges, flags.edges.iter().map(Topology::to_string).collect());
        add("theme", Key::Theme, flags.theme.into_iter().collect());
        add("cell-size", Key::CellSize, number("--cell-size", CELL_SIZE, flags.cell_size)?);
        add("speed", Key::Speed, number("--speed", SPEED, flags.speed)?);
        add("showcase", Key::Showcase, flags.showcase.then(|| "true".into()).into_iter().collect());
        add("scene", Key::Play, flags.scene);
        for text in &flags.set {
            assignments.push(text.parse().map_err(Error::msg)?);
        }
        Ok(Self {
            folder: folder(flags.config_dir),
            overrides: Overrides { assignments, ..Overrides::default() },
            rule,
            topology: flags.edges,
            seed: flags.seed.unwrap_or_else(rand::random),
            fresh: flags.fresh,
            matches,
        })
    }

    /// The config's settings, or the last valid settings while the config has a mistake.
    fn settings(&self) -> Settings {
        self.folder.settings(&self.overrides)
    }

    /// Loads the config, applies the flags, and prints any warnings.
    fn preferences(&self) -> Result<Preferences> {
        let preferences = self.folder.load(&self.overrides)?;
        files::report_all(preferences.scene_mistakes.iter().chain(&preferences.remarks()));
        Ok(preferences)
    }

    /// The board to start with: the pattern if one is named, or else a new board.
    fn source(&self, pattern: Option<&Path>) -> Result<BoardSource> {
        let Some(path) = pattern else { return Ok(BoardSource::New { seed: self.seed }) };
        ensure!(
            !self.overrides.sets(Key::Play),
            "a scene has a start of its own; leave out the pattern or --scene"
        );
        let pattern = self.open_pattern(path)?;
        BoardSource::of(&pattern, self.topology, self.seed).map_err(Error::msg)
    }

    fn open_pattern(&self, path: &Path) -> Result<PatternFile> {
        let file = self.folder.library().open_pattern(path, self.rule.as_ref())?;
        files::report_all(file.warning());
        Ok(file)
    }
}

/// The user's own board, for `--session`.
fn saved_board(keeper: &mut Keeper) -> Result<Saved> {
    let saved = keeper.read_own()?;
    files::report_all(&keeper.remarks);
    saved.context("your own board has not been saved yet; leave out --session")
}

fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    Ok(output.write_all(text.as_bytes()).and_then(|()| output.flush())?)
}

/// Prints a pattern. If it is too large for dusklife to read back, that is only a warning, since
/// other programs may be able to open it.
fn print_pattern(text: &str, population: u64) -> Result<()> {
    limits::pattern(population, text.len()).unwrap_or_else(files::report);
    print(text)
}

/// A progress bar on standard error. It shows only on a terminal, and is cleared when dropped.
fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(unit)
}
