//! What makes dusklife a user's screensaver, on each system, as a list of parts.

mod part;
#[cfg(test)]
mod tests;
pub mod texts;
mod xscreensaver;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use part::{InstallStep, Part, write};

use crate::platform::{DESKTOP_KEY, RegistryValue, System};

pub const ICON: &[u8] = include_bytes!("../../../assets/icon.png");
pub const APP_IDENTIFIER: &str = "org.dusklife.Dusklife";
const AGENT: &str = "org.dusklife.idle";

/// Where things are for this user.
pub struct Places {
    pub home: PathBuf,
    pub config: PathBuf,
    pub data: PathBuf,
    /// The running program, and its bytes.
    pub program: PathBuf,
    pub code: Vec<u8>,
    /// Whether it is on the `PATH`, where a package manager will keep it current. From anywhere
    /// else, such as a build folder or Downloads, it is copied.
    pub program_stays: bool,
    /// The files of a `Dusklife.saver` that came with it.
    pub saver_bundle: Vec<(PathBuf, Vec<u8>)>,
}

/// In the order of installing.
pub fn parts(system: System, places: &Places, idle_seconds: f64) -> Result<Vec<Part>> {
    match system {
        System::Linux => for_linux(places),
        System::MacOs => for_macos(places),
        System::Windows => for_windows(places, idle_seconds),
    }
}

fn text(path: &Path) -> Result<&str> {
    let plain = path.to_str().filter(|it| !it.contains(char::is_control));
    plain.with_context(|| format!("{} has characters that a launcher cannot hold", path.display()))
}

fn file(path: PathBuf, bytes: impl Into<Vec<u8>>) -> Part {
    Part::File { path, bytes: bytes.into(), executable: false }
}

fn program(path: PathBuf, bytes: &[u8]) -> Part {
    Part::File { path, bytes: bytes.to_vec(), executable: true }
}

fn for_linux(places: &Places) -> Result<Vec<Part>> {
    let (copy, autostart) = (
        places.data.join("dusklife/dusklife"),
        places.config.join("autostart/dusklife-idle.desktop"),
    );
    let (installed, first) = match places.program_stays {
        true => (places.program.clone(), Part::Leftover(copy)),
        false => (copy.clone(), program(copy, &places.code)),
    };
    let watcher = [text(&installed)?, "idle", "--installed-by", text(&autostart)?];
    Ok(vec![
        first,
        file(places.data.join("icons/hicolor/256x256/apps/dusklife.png"), ICON),
        file(places.data.join("applications/dusklife.desktop"), texts::desktop_entry(watcher[0])),
        file(autostart.clone(), texts::autostart_entry(&watcher)),
        Part::XScreenSaver {
            path: places.home.join(".xscreensaver"),
            program: watcher[0].to_owned(),
        },
        Part::Watcher(watcher.map(String::from).into()),
    ])
}

fn for_macos(places: &Places) -> Result<Vec<Part>> {
    let app = places.home.join("Applications/Dusklife.app");
    let own = app.join("Contents/MacOS/dusklife");
    let is_in_an_app =
        places.program.parent().is_some_and(|it| it.ends_with("Dusklife.app/Contents/MacOS"));
    let stays = is_in_an_app && places.program.ancestors().any(|it| it.ends_with("Applications"));
    let mut parts = Vec::new();
    if !stays {
        parts.extend([
            program(own.clone(), &places.code),
            file(app.join("Contents/Info.plist"), texts::app_plist()),
            file(app.join("Contents/Resources/Dusklife.icns"), texts::icns()),
            Part::Signature(app),
        ]);
    }
    let saver = places.home.join("Library/Screen Savers/Dusklife.saver");
    parts.push(Part::Bundle { path: saver, files: places.saver_bundle.clone() });
    let agent = places.home.join(format!("Library/LaunchAgents/{AGENT}.plist"));
    let installed = if stays { &places.program } else { &own };
    parts.extend([
        file(agent.clone(), texts::agent_plist(AGENT, text(installed)?)),
        Part::Agent(agent),
    ]);
    Ok(parts)
}

fn for_windows(places: &Places, idle_seconds: f64) -> Result<Vec<Part>> {
    let saver = places.data.join("dusklife").join("dusklife.scr");
    let setting = |name, value: &str, only_if_unset| Part::Setting {
        setting: RegistryValue { key: DESKTOP_KEY, name },
        value: value.to_owned(),
        only_if_unset,
    };
    Ok(vec![
        program(saver.clone(), &texts::without_console(&places.code)?),
        setting("SCRNSAVE.EXE", text(&saver)?, false),
        setting("ScreenSaveTimeOut", &idle_seconds.round().to_string(), true),
        setting("ScreenSaveActive", "1", false),
    ])
}
