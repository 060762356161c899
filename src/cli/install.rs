//! `dusklife install` and `dusklife uninstall`

use anyhow::{Result, bail, ensure};

use super::{Context, print};
use crate::app::idle::Watched;
use crate::hosts::install::{self, InstallStep, Machine, Places, Wishes};
use crate::platform::{self, IdleSource, System};

pub fn install(dry_run: bool, saver_only: bool, context: &Context) -> Result<()> {
    ensure!(!saver_only || platform::SYSTEM == System::MacOs, "--saver-only is for macOS");
    let wishes = Wishes { idle_seconds: context.settings().idle_seconds, saver_only };
    let parts = install::parts(platform::SYSTEM, &Places::find()?, wishes)?;
    if !dry_run {
        context.folder.write_default()?;
    }
    let (machine, mut changed) = (Machine::this(&context.folder), false);
    for part in &parts {
        changed |= make(part.installing(changed, &machine), dry_run)?;
    }
    let start = match start(wishes, if dry_run { "would start" } else { "starts" }) {
        Ok(start) => start,
        Err(cause) if dry_run => format!("It would not start by itself: {cause:#}."),
        Err(cause) => bail!("dusklife is installed, but cannot start by itself: {cause:#}"),
    };
    print(&match (changed, dry_run) {
        (false, false) => "dusklife is already installed.\n".to_owned(),
        (false, true) => format!("dusklife is already installed. {start}\n"),
        (true, true) => format!("Nothing was changed. {start}\n"),
        (true, false) => format!(
            "Done. {start}\nLet the monitor sleep later than that. dusklife is no lock screen.\n"
        ),
    })
}

/// When the saver starts, or why it cannot.
fn start(Wishes { idle_seconds, saver_only }: Wishes, starts: &str) -> Result<String> {
    if saver_only {
        return Ok(format!(
            "It {starts} once you choose Dusklife as the screen saver in System Settings."
        ));
    }
    if platform::SYSTEM == System::Windows {
        let seconds = platform::read_setting(install::WINDOWS_WAIT)
            .unwrap_or(idle_seconds.round().to_string());
        return Ok(format!(
            "It {starts} after {seconds} seconds without input; Screen Saver Settings changes that."
        ));
    }
    let from = match platform::session_name() {
        None => ", from your next login",
        Some(_) if IdleSource::connect()?.surroundings().has_other_saver => {
            return Ok(format!(
                "XScreenSaver is running, so it {starts} once you choose it in `xscreensaver-settings`."
            ));
        }
        Some(_) => "",
    };
    Ok(format!(
        "It {starts} after {idle_seconds} seconds without input{from}; `dusklife config edit` changes that."
    ))
}

pub fn uninstall(dry_run: bool, context: &Context) -> Result<()> {
    let (machine, mut changed) = (Machine::this(&context.folder), false);
    for part in
        install::parts(platform::SYSTEM, &Places::find()?.seen_from_elsewhere(), Wishes::default())?
            .iter()
            .rev()
    {
        changed |= make(part.removing(&machine), dry_run)?;
    }
    print(match (changed, dry_run) {
        (false, _) => "dusklife is not installed.\n",
        (_, true) => "Nothing was changed.\n",
        _ => "Done. Your config and boards are still there.\n",
    })
}

/// Returns whether there was a change to make.
fn make(change: Option<InstallStep>, dry_run: bool) -> Result<bool> {
    let Some(InstallStep { description, make }) = change else { return Ok(false) };
    if !dry_run {
        make()?;
    }
    // The work goes on even if it cannot be told of; the last line reports that.
    let _ = print(&format!("{}{description}\n", if dry_run { "would " } else { "" }));
    Ok(true)
}
