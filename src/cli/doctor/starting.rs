//! Checks that something is installed and running that will start the saver.

use super::{Failure, Report, Warning};
use crate::app::idle::Watched;
use crate::hosts::install::{self, Places, Starter};
use crate::hosts::single::{self, Role};
use crate::platform::{self, IdleSource, System};
use crate::store::config::Folder;

pub fn examine(report: &mut Report, folder: &Folder) {
    let mut source = IdleSource::connect();
    let surroundings = source.as_mut().map(Watched::surroundings).unwrap_or_default();
    let starters = Places::find().map(|it| install::starters(platform::SYSTEM, &it));
    let has = |starter| starters.as_ref().is_ok_and(|it| it.contains(&starter));
    let has_watcher = single::is_taken(folder, Role::Watcher);
    let is_hosted = has(Starter::Windows)
        || has(Starter::XScreenSaver) && surroundings.has_other_saver
        // Assume that the bundle is the chosen saver: macOS has no documented way to ask.
        || has(Starter::SaverBundle) && !has(Starter::Agent);
    let unless_hosted = if is_hosted { Warning } else { Failure };
    let unless_watched = if has_watcher { Warning } else { Failure };

    report.check("idle time", source.map(|it| format!("from {}", it.name())), unless_hosted, "");
    match surroundings.obstacle() {
        None => report.pass("inhibitors", "nothing holds the saver off now"),
        Some(cause) if !surroundings.has_other_saver => {
            report.fail("inhibitors", cause, Warning, "The saver waits until that is over.")
        }
        Some(_) if is_hosted => report.pass("inhibitors", "the other screensaver decides"),
        Some(cause) => {
            report.fail("inhibitors", cause, Failure, "Choose Dusklife in it, or end it.")
        }
    }
    let remedy = "Run `dusklife install`.";
    match starters.as_deref() {
        Err(cause) => report.fail("installed", cause, unless_watched, remedy),
        Ok([]) => report.fail("installed", "nothing is", unless_watched, remedy),
        Ok(starters) => {
            let names: Vec<String> = starters.iter().map(Starter::to_string).collect();
            report.pass("installed", &names.join(", "));
        }
    }
    #[cfg(target_os = "macos")]
    if has(Starter::SaverBundle) {
        let outcome = super::drawing::run_in_child(crate::cli::arguments::Trial::SaverBundle);
        let remedy = "Run `packaging/macos.sh --install` in a clone.";
        report.check("bundle", outcome, unless_watched, remedy);
    }
    let remedy = match platform::SYSTEM {
        System::Linux => {
            "Run `dusklife install`. Where no autostart entries run, as under sway, add `exec dusklife idle` to the config."
        }
        System::MacOs => {
            "Run `dusklife install`, and allow Dusklife under Login Items in System Settings."
        }
        System::Windows => remedy,
    };
    if has_watcher {
        report.pass("watcher", "`dusklife idle` is running");
    } else if is_hosted {
        report.pass("watcher", "none is needed while Dusklife is the system's chosen screensaver");
    } else {
        report.fail("watcher", "`dusklife idle` is not running", Failure, remedy);
    }
}
