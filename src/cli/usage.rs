//! Which flags each command uses, and what a mistyped command may have meant.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory};

use super::arguments::{self, Cli, ConfigAction, Show};
use crate::base::text::{folded, nearest, quoted};
use crate::store::config::Folder;
use crate::store::library::{self, Entry};

/// The answer to `-h`. It fits a terminal of 80 by 24.
const SUMMARY: &str = "\
dusklife, a twilight Game of Life screensaver

  dusklife                    resume your own board; > plays scenes, Esc quits
  dusklife --scene best       play the best scenes; also favourites, or all
  dusklife --settings         choose scenes, colours and a clock on screen
  dusklife --rule highlife    try a rule; --theme and --speed work alike
  dusklife gosper-gun         open a pattern, by its name or its file
  dusklife --window           run in a window
  dusklife install            make it your screensaver; also --wallpaper

  dusklife list scenes        or themes, palettes, rules, patterns
  dusklife scenes like tower  add a favourite; also hide and reset
  dusklife config edit        open the config; also show, check and path
  dusklife render dusk.png    save a picture, or a video
  dusklife boards             list earlier boards, to bring one back
  dusklife doctor             find out why the screensaver does not start

More commands: step, census, simulate, sightings, idle, uninstall, completions
`dusklife --help` lists every flag, and `dusklife COMMAND -h` a command's own.";

/// The clap command that answers this command line.
pub fn command_for(words: &[OsString]) -> Command {
    if words.iter().any(|it| it == "-h") { command().override_help(SUMMARY) } else { command() }
}

/// Whether a command uses one of the shared flags, which is given by its ID.
fn uses(command: &str, flag: &str) -> bool {
    match command {
        _ if flag == "config_dir" => true,
        // `idle` passes its flags on to the saver.
        "idle" | "render" => true,
        "simulate" => flag != "showcase",
        "step" | "census" => matches!(flag, "rule" | "edges"),
        "config show" => !matches!(flag, "seed" | "fresh"),
        "config" => matches!(flag, "rule" | "theme" | "scene" | "set"),
        // Only Windows stores `idle.after_seconds` at installation.
        "install" => flag == "set" && cfg!(windows),
        _ => false,
    }
}

/// The clap command, with each subcommand's help showing only the flags that it uses.
pub fn command() -> Command {
    let root = Cli::command();
    let shared: Vec<_> = root.get_arguments().filter(|it| it.is_global_set()).cloned().collect();
    root.mut_subcommands(|command| {
        let unused = shared.iter().filter(|it| !uses(command.get_name(), it.get_id().as_str()));
        // Hide each unused global flag by shadowing it with a hidden copy that has the same ID.
        let hidden: Vec<_> = unused.map(|it| it.clone().hide(true)).collect();
        command.args(hidden)
    })
}

/// Refuses a flag that would have no effect on the chosen command.
pub fn check_flags(cli: &Cli, matches: &ArgMatches) -> Result<(), clap::Error> {
    let Some(name) = matches.subcommand_name() else { return Ok(()) };
    let refuse = |message: &str| Err(command().error(ErrorKind::ArgumentConflict, message));
    if cli.show != Show::default() {
        return refuse(
            "a pattern, and flags such as --saver, --wallpaper and --lock-screen, are for the display, \
             which takes no command; `install` has flags of its own, which go after it",
        );
    }
    let name = match &cli.command {
        Some(arguments::Command::Config { action: ConfigAction::Path }) => "config path",
        Some(arguments::Command::Config { action: ConfigAction::Show }) => "config show",
        Some(arguments::Command::Install(options)) if options.wallpaper => "install --wallpaper",
        Some(arguments::Command::Install(options)) if options.lock_screen => {
            "install --lock-screen"
        }
        Some(arguments::Command::Simulate(options)) if cli.flags.fresh && !options.session => {
            return refuse("`simulate` has no use for --fresh without --session; leave it out");
        }
        _ => name,
    };
    for flag in Cli::command().get_arguments() {
        let id = flag.get_id().as_str();
        if matches.value_source(id) == Some(ValueSource::CommandLine) && !uses(name, id) {
            let long = flag.get_long().unwrap_or(id);
            return refuse(&format!("`{name}` has no use for --{long}; leave it out"));
        }
    }
    Ok(())
}

/// A better error for a mistyped command. clap takes the word for a pattern, and blames the
/// argument after it.
pub fn mistyped_command(
    error: &clap::Error,
    first: &OsStr,
    folder: &Folder,
) -> Option<clap::Error> {
    let is_stray =
        matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    let word = first.to_str()?;
    if !is_stray || word.starts_with('-') {
        return None;
    }
    let is_known = command().find_subcommand(word).is_some()
        || Path::new(word).exists()
        || library::patterns(folder.path()).iter().any(|it| folded(&it.name) == folded(word));
    if is_known {
        return None;
    }
    Some(command().error(ErrorKind::InvalidSubcommand, hint(word, folder)?))
}

/// A "did you mean" message for a word that is neither a command nor a pattern.
pub fn hint(word: &str, folder: &Folder) -> Option<String> {
    let root = Cli::command();
    let mut lines: Vec<(String, String)> = Vec::new();
    for command in root.get_subcommands().filter(|it| !it.is_hide_set()) {
        let name = command.get_name();
        lines.push((name.to_owned(), name.to_owned()));
        if name == "list" {
            for choice in command.get_positionals().flat_map(|it| it.get_possible_values()) {
                lines.push((choice.get_name().into(), format!("list {}", choice.get_name())));
            }
        }
    }
    lines.push(("settings".into(), "--settings".into()));
    let flagged = |flag: &str, entries: Vec<Entry>| {
        let entry = entries.into_iter().find(|it| folded(&it.name) == folded(word))?;
        Some(format!("{flag} {}", entry.name))
    };
    let patterns = library::patterns(folder.path());
    let words = lines.iter().map(|it| it.0.as_str()).chain(patterns.iter().map(|it| &*it.name));
    let near = || {
        let nearest = nearest(word, words)?;
        lines.iter().find(|it| it.0 == nearest).map(|it| it.1.clone())
    };
    let line = flagged("--scene", library::scenes(folder.path()))
        .or_else(|| flagged("--theme", library::themes(folder.path())))
        .or_else(near)?;
    let problem = format!("there is no command, file or pattern named {}", quoted(word));
    Some(format!("{problem}; did you mean `dusklife {line}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_fits_a_terminal_names_every_command_and_has_examples_that_parse() {
        assert!(SUMMARY.lines().count() < 24);
        for line in SUMMARY.lines() {
            assert!(line.len() < 80, "{line}");
            if let Some(example) = line.strip_prefix("  ") {
                command().try_get_matches_from(example[..28].split_whitespace()).expect(line);
            }
        }
        for command in command().get_subcommands().filter(|it| !it.is_hide_set()) {
            assert!(SUMMARY.contains(command.get_name()), "{}", command.get_name());
        }
    }
}
