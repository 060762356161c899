//! The command that the installed launchers run, with the config folder that was chosen for them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::authorship::Claim;
use super::places::{ConfigChoice, Places};
use super::{Part, texts};
use crate::hosts::single::Service;

/// The start of the command for the screensaver's launchers, or for the wallpaper's.
pub struct Launch {
    pub program: String,
    /// The config folder, unless it is the usual one.
    folder: Option<String>,
    /// The config folder of the launchers that are already installed.
    recorded: Option<String>,
    receipt: PathBuf,
}

/// The file, in a folder of dusklife's own, that records a config folder other than the usual one.
/// It tells a `--config-dir` of ours from one that the user has added to a launcher.
pub fn receipt(own_folder: &Path, service: Service) -> PathBuf {
    own_folder.join(match service {
        Service::Watcher => "saver-config-dir",
        Service::Wallpaper => "wallpaper-config-dir",
    })
}

/// The config folder with which the screensaver or the wallpaper was installed, unless it is the
/// usual one.
pub fn recorded_folder(own_folder: &Path, service: Service) -> Option<String> {
    std::fs::read_to_string(receipt(own_folder, service)).ok()
}

pub fn text(path: &Path) -> Result<&str> {
    let plain = path.to_str().filter(|it| !it.contains(char::is_control));
    plain.with_context(|| format!("{} has characters that a launcher cannot hold", path.display()))
}

impl Launch {
    pub fn new(program: &Path, service: Service, places: &Places) -> Result<Self> {
        let recorded = recorded_folder(&places.own_folder(), service);
        let folder = match &places.config_choice {
            ConfigChoice::Usual => None,
            ConfigChoice::Other(path) => Some(text(path)?.to_owned()),
            ConfigChoice::AsInstalled => recorded.clone(),
        };
        let receipt = receipt(&places.own_folder(), service);
        Ok(Self { program: text(program)?.to_owned(), folder, recorded, receipt })
    }

    fn command_for<'a>(
        &'a self,
        folder: &'a Option<String>,
        arguments: &[&'a str],
    ) -> Vec<&'a str> {
        let option = folder.iter().flat_map(|it| ["--config-dir", it]);
        [&*self.program].into_iter().chain(arguments.iter().copied()).chain(option).collect()
    }

    pub fn command<'a>(&'a self, arguments: &[&'a str]) -> Vec<&'a str> {
        self.command_for(&self.folder, arguments)
    }

    /// The part that records the config folder. Install it after the launchers.
    pub fn receipt(&self) -> Part {
        let path = self.receipt.clone();
        match &self.folder {
            Some(folder) => {
                Part::File { path, bytes: folder.clone().into(), claim: Claim::Private }
            }
            None => Part::Unwanted(Box::new(Part::Leftover(path))),
        }
    }

    /// A launcher whose text `write` makes from its command. `program` is as it stands in that text.
    fn launcher(
        &self,
        path: PathBuf,
        arguments: &[&str],
        program: String,
        mark: Option<&'static str>,
        write: impl Fn(&[&str]) -> String,
    ) -> Part {
        let installed = write(&self.command_for(&self.recorded, arguments));
        let bytes = write(&self.command(arguments)).into();
        Part::File { path, bytes, claim: Claim::Launcher { program, installed, mark } }
    }

    pub fn menu_entry(&self, path: PathBuf) -> Part {
        self.launcher(path, &[], texts::exec(&[&self.program]), None, texts::desktop_entry)
    }

    pub fn autostart_entry(
        &self,
        path: PathBuf,
        arguments: &[&str],
        comment: &'static str,
    ) -> Part {
        let write = |command: &[&str]| texts::autostart_entry(command, comment);
        self.launcher(path, arguments, texts::exec(&[&self.program]), Some(comment), write)
    }

    pub fn agent(&self, path: PathBuf, argument: &str, label: &'static str, restart: &str) -> Part {
        let write = |command: &[&str]| texts::agent_plist(label, command, restart);
        self.launcher(path, &[argument], texts::string(&self.program), Some(label), write)
    }

    /// The part that starts a service now, so that no login is needed first.
    pub fn running(&self, service: Service, arguments: &[&str]) -> Part {
        Part::Running(service, self.command(arguments).into_iter().map(String::from).collect())
    }
}
