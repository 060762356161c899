//! `dusklife install` and `dusklife uninstall`

use anyhow::{Result, bail, ensure};

use super::arguments::Install;
use super::{Context, print};
use crate::app::idle::Watched;
use crate::hosts::desktop::wallpaper;
use crate::hosts::install::{self, InstallStep, Machine, Part, Places, Wishes};
use crate::platform::{self, IdleSource, System};
use crate::store::files;

pub fn install(
    Install { dry_run, saver_only, wallpaper }: Install,
    context: &Context,
) -> Result<()> {
    if wallpaper {
        return install_wallpaper(dry_run, context);
    }
    ensure!(!saver_only || platform::SYSTEM == System::MacOs, "--saver-only is for macOS");
    let wishes = Wishes { idle_seconds: context.settings().idle_seconds, saver_only };
    let parts = install::parts(platform::SYSTEM, &Places::find()?, wishes)?;
    let changed = put_in(parts, dry_run, context)?;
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

fn install_wallpaper(dry_run: bool, context: &Context) -> Result<()> {
    let is_in_session = platform::session_name().is_some();
    if is_in_session && let (_, Some(warning)) = wallpaper::connect()? {
        files::report(warning);
    }
    let parts = install::wallpaper_parts(platform::SYSTEM, &Places::find()?, is_in_session)?;
    let changed = put_in(parts.shared.into_iter().chain(parts.own), dry_run, context)?;
    print(match (changed, dry_run) {
        (false, _) => "The wallpaper is already installed.\n",
        (true, true) => "Nothing was changed.\n",
        (true, false) => {
            "Done. It starts at each login; `dusklife uninstall --wallpaper` ends that.\n"
        }
    })?;
    // sway, i3 and Hyprland run no autostart entries.
    let remedy = match ["SWAYSOCK", "I3SOCK", "HYPRLAND_INSTANCE_SIGNATURE"].map(std::env::var_os) {
        [None, None, None] => return Ok(()),
        [.., None] => "exec dusklife --wallpaper",
        _ => "exec-once = dusklife --wallpaper",
    };
    print(&format!(
        "This desktop may run no autostart entries; then add `{remedy}` to its config.\n"
    ))
}

/// Installs each part. Returns whether any needed a change.
fn put_in(parts: impl IntoIterator<Item = Part>, dry_run: bool, context: &Context) -> Result<bool> {
    if !dry_run {
        context.folder.write_default()?;
    }
    let machine = Machine::this(&context.folder);
    let mut changed = false;
    for part in parts {
        report_left_alone(part.why_not_installed());
        changed |= make(part.installing(changed, &machine), dry_run)?;
    }
    Ok(changed)
}

/// A sentence that tells the user when the saver will start. The error says why it cannot.
fn start(Wishes { idle_seconds, saver_only }: Wishes, starts: &str) -> Result<String> {
    let after = |from| {
        format!(
            "It {starts} after {idle_seconds} seconds without input{from}; `dusklife config edit` changes that."
        )
    };
    Ok(if saver_only {
        format!("It {starts} once you choose Dusklife as the screen saver in System Settings.")
    } else if platform::SYSTEM == System::Windows {
        let seconds = platform::read_setting(install::WINDOWS_WAIT)
            .unwrap_or(idle_seconds.round().to_string());
        format!(
            "It {starts} after {seconds} seconds without input; Screen Saver Settings changes that."
        )
    } else if platform::session_name().is_none() {
        after(", from your next login")
    } else if IdleSource::connect()?.surroundings().has_other_saver {
        format!(
            "XScreenSaver is running, so it {starts} once you choose it in `xscreensaver-settings`."
        )
    } else {
        after("")
    })
}

pub fn uninstall(dry_run: bool, wallpaper_only: bool, context: &Context) -> Result<()> {
    let machine = Machine::this(&context.folder);
    let mut changed = false;
    let places = Places::find()?.seen_from_elsewhere();
    let wallpaper = install::wallpaper_parts(platform::SYSTEM, &places, false)?;
    let mut parts = Vec::new();
    if !wallpaper_only {
        parts = install::parts(platform::SYSTEM, &places, Wishes::default())?;
    } else if install::starters(platform::SYSTEM, &places).is_empty() {
        parts.extend(wallpaper.shared);
    }
    parts.extend(wallpaper.own);
    for part in parts.iter().rev() {
        report_left_alone(part.why_not_removed());
        changed |= make(part.removing(&machine), dry_run)?;
    }
    print(match (changed, dry_run) {
        (false, _) if wallpaper_only => "The wallpaper is not installed.\n",
        (false, _) => "dusklife is not installed.\n",
        (_, true) => "Nothing was changed.\n",
        _ => "Done. Your config and boards are still there.\n",
    })
}

fn report_left_alone(why: Option<String>) {
    if let Some(why) = why {
        files::report(format_args!("{why}, so it is left as it is"));
    }
}

/// Makes a change, unless this is a dry run, and prints it. Returns whether there was one.
fn make(change: Option<InstallStep>, dry_run: bool) -> Result<bool> {
    let Some(InstallStep { description, make }) = change else { return Ok(false) };
    if !dry_run {
        make()?;
    }
    // Carry on if printing fails. The command's last line of output will report that error.
    let _ = print(&format!("{}{description}\n", if dry_run { "would " } else { "" }));
    Ok(true)
}
