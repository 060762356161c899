//! Which flags each command uses, and what a mistyped command may have meant.

use std::ffi::OsStr;
use std::path::Path;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory};

use super::arguments::Cli;
use crate::base::text::{folded, nearest, quoted};
use crate::store::config::Folder;
use crate::store::library::{self, Entry};

/// Whether a command heeds one of the flags that all of them accept.
fn uses(command: &str, flag: &str) -> bool {
    match command {
        _ if flag == "config_dir" => true,
        "render" | "idle" => true,
        "simulate" => flag != "showcase",
        "step" | "census" => matches!(flag, "rule" | "edges"),
        "config" => matches!(flag, "rule" | "theme" | "scene" | "set"),
        "install" => flag == "set",
        _ => false,
    }
}

/// The command line, with each command's help showing only the flags that it uses.
pub fn command() -> Command {
    let root = Cli::command();
    let shared: Vec<_> = root.get_arguments().filter(|it| it.is_global_set()).cloned().collect();
    root.mut_subcommands(|command| {
        let unused = shared.iter().filter(|it| !uses(command.get_name(), it.get_id().as_str()));
        // A command's own flag takes the place of a shared one with the same ID.
        let hidden: Vec<_> = unused.map(|it| it.clone().hide(true)).collect();
        command.args(hidden)
    })
}

/// A warning for each flag that was given to a command with no use for it.
pub fn unused_flags(matches: &ArgMatches) -> Vec<String> {
    let Some(command) = matches.subcommand_name() else { return Vec::new() };
    let root = Cli::command();
    let unused = root.get_arguments().filter(|flag| {
        let id = flag.get_id().as_str();
        matches.value_source(id) == Some(ValueSource::CommandLine) && !uses(command, id)
    });
    let warning = |flag| format!("`{command}` has no use for --{flag}, so that is ignored");
    unused.filter_map(|it| it.get_long()).map(warning).collect()
}

/// In place of clap's error, which takes a mistyped command for a pattern and blames what follows.
pub fn mistyped_command(
    error: &clap::Error,
    first: &OsStr,
    folder: &Folder,
) -> Option<clap::Error> {
    let is_stray =
        matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    let word = first.to_str().filter(|it| is_stray && !it.starts_with('-'))?;
    let is_known = command().find_subcommand(word).is_some()
        || Path::new(word).exists()
        || library::patterns(folder.path()).iter().any(|it| folded(&it.name) == folded(word));
    let hint = hint(word, folder).filter(|_| !is_known)?;
    Some(command().error(ErrorKind::InvalidSubcommand, hint))
}

/// For a word that names no pattern.
pub fn hint(word: &str, folder: &Folder) -> Option<String> {
    let line = likely_command(word, folder)?;
    let word = quoted(word);
    Some(format!(
        "there is no command, file or pattern named {word}; did you mean `dusklife {line}`?"
    ))
}

fn likely_command(word: &str, folder: &Folder) -> Option<String> {
    let root = Cli::command();
    let mut lines: Vec<(String, String)> = Vec::new();
    for command in root.get_subcommands().filter(|it| !it.is_hide_set()) {
        let name = command.get_name();
        lines.push((name.to_owned(), name.to_owned()));
        if name == "list" {
            let choices = command.get_positionals().flat_map(|it| it.get_possible_values());
            lines.extend(
                choices.map(|it| (it.get_name().into(), format!("list {}", it.get_name()))),
            );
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
    flagged("--scene", library::scenes(folder.path()))
        .or_else(|| flagged("--theme", library::themes(folder.path())))
        .or_else(near)
}
