//! Checks that something is installed and running that will start the saver.

use anyhow::Result;

use super::{Finding, Report, Verdict};
use crate::app::idle::Watched;
use crate::hosts::install::{self, Machine, Places, Starter};
use crate::platform::{self, IdleSource, System};
use crate::store::config::Folder;

pub fn examine(report: &mut Report, folder: &Folder) {
    let mut source = IdleSource::connect();
    let surroundings = source.as_mut().map(Watched::surroundings).unwrap_or_default();
    let machine = Machine::this(folder);
    let starters = Places::find().map(|it| install::starters(platform::SYSTEM, &it));
    let has = |starter| starters.as_ref().is_ok_and(|it| it.contains(&starter));
    let has_watcher = machine.has_watcher();
    let is_hosted = has(Starter::Windows)
        || has(Starter::XScreenSaver) && surroundings.has_other_saver
        // Assume that the bundle is the chosen saver: macOS has no documented way to ask.
        || has(Starter::SaverBundle) && !has(Starter::Agent);
    let unless_hosted = if is_hosted { Verdict::Warning } else { Verdict::Failure };

    report.add(
        "idle time",
        Finding::of(source.map(|it| format!("from {}", it.name())), unless_hosted, ""),
    );
    report.add(
        "inhibitors",
        match surroundings.obstacle() {
            None => Finding::good("nothing holds the saver off now"),
            Some(_) if surroundings.has_other_saver && is_hosted => {
                Finding::good("the other screensaver decides")
            }
            Some(cause) if surroundings.has_other_saver => {
                Finding::bad(Verdict::Failure, cause, "Choose Dusklife in it, or end it.")
            }
            Some(cause) => {
                Finding::bad(Verdict::Warning, cause, "The saver waits until that is over.")
            }
        },
    );
    report.add(
        "installed",
        Finding::of(
            installed(&starters),
            if has_watcher { Verdict::Warning } else { Verdict::Failure },
            "Run `dusklife install`.",
        ),
    );
    #[cfg(target_os = "macos")]
    if has(Starter::SaverBundle) {
        let outcome = super::trials::run_in_child(crate::cli::arguments::Trial::SaverBundle);
        let verdict = if has_watcher { Verdict::Warning } else { Verdict::Failure };
        report.add(
            "bundle",
            Finding::of(outcome, verdict, "Run `packaging/macos.sh --install` in a clone."),
        );
    }
    let remedy = match platform::SYSTEM {
        System::Linux => {
            "Run `dusklife install`. Where no autostart entries run, as under sway, add `exec dusklife idle` to the config."
        }
        System::MacOs => {
            "Run `dusklife install`, and allow Dusklife under Login Items in System Settings."
        }
        System::Windows => "Run `dusklife install`.",
    };
    report.add(
        "watcher",
        match (has_watcher, is_hosted) {
            (true, _) => Finding::good("`dusklife idle` is running"),
            (false, true) => {
                Finding::good("none is needed while Dusklife is the system's chosen screensaver")
            }
            (false, false) => {
                Finding::bad(Verdict::Failure, "`dusklife idle` is not running", remedy)
            }
        },
    );
}

fn installed(starters: &Result<Vec<Starter>>) -> Result<String> {
    let starters = starters.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
    anyhow::ensure!(!starters.is_empty(), "nothing is");
    Ok(starters.iter().map(Starter::to_string).collect::<Vec<_>>().join(", "))
}
