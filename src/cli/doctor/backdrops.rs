//! Checks the wallpaper and the picture behind the lock screen. Neither is needed by the saver, so
//! a problem is only a warning.

use anyhow::{Result, ensure};

use super::{Report, Warning};
use crate::cli::starting::{autostart_advice, lock_screen_advice};
use crate::hosts::desktop::wallpaper;
use crate::hosts::install::plasma::{self, Spot};
use crate::hosts::install::{self, Places};
use crate::hosts::single::{self, Service};
use crate::platform::{Environment, SYSTEM, System};
use crate::store::config::Folder;

pub fn examine(report: &mut Report, folder: &Folder) {
    let Ok(places) = Places::find(folder) else { return };
    report.check("wallpaper", check_wallpaper(&places, folder), Warning, "");
    if SYSTEM == System::Linux {
        report.check("lock screen", check_lock_screen(&places), Warning, "");
    }
}

fn check_wallpaper(places: &Places, folder: &Folder) -> Result<String> {
    let is_running = single::is_running(folder, Service::Wallpaper);
    if !is_running && !install::has_wallpaper(SYSTEM, places) {
        return Ok("not installed; `dusklife install --wallpaper` does that".into());
    }
    let remedy = "run `dusklife install --wallpaper`";
    let mut doubt = None;
    if Environment::current() == Environment::Plasma {
        check_package(places, remedy)?;
        let screens = places.plasma(Spot::Desktop).state();
        ensure!(!screens.contains(&false), "a screen has another wallpaper; {remedy}");
    } else {
        (_, doubt) = wallpaper::connect()?;
    }
    let line = autostart_advice(places, Service::Wallpaper).map(|it| format!(". {it}"));
    ensure!(is_running, "it is installed, but not running; {remedy}{}", line.unwrap_or_default());
    Ok(doubt.map_or("it is running".into(), |it| format!("it is running; {it}")))
}

fn check_lock_screen(places: &Places) -> Result<String> {
    if Environment::current() != Environment::Plasma {
        return Ok(format!("not installed: {}", lock_screen_advice(places)));
    }
    if !places.plasma(Spot::LockScreen).is_made() {
        return Ok("not installed; `dusklife install --lock-screen` does that".into());
    }
    check_package(places, "run `dusklife install --lock-screen`")?;
    Ok("dusklife is behind Plasma's lock screen".into())
}

fn check_package(places: &Places, remedy: &str) -> Result<()> {
    ensure!(plasma::package_folder(&places.data).exists(), "Plasma's package is missing; {remedy}");
    plasma::check()
}
