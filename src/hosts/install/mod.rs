//! Lists the parts (files, settings and processes) that make dusklife a user's screensaver or
//! wallpaper on each system.

mod authorship;
mod list_entry;
mod machine;
mod part;
mod places;
#[cfg(test)]
mod tests;
pub mod texts;
mod xscreensaver;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use authorship::Claim;
use list_entry::ListEntry;
pub use machine::Machine;
use part::Restoring;
pub use part::{InstallStep, Part, write};
pub use places::Places;

use crate::platform::{DESKTOP_KEY, RegistryValue, System, read_setting};

pub const ICON: &[u8] = include_bytes!("../../../assets/icon.png");
const AGENT: &str = "org.dusklife.idle";
const WALLPAPER_AGENT: &str = "org.dusklife.wallpaper";
const WATCHER: &str = "the idle watcher";
const APP_IDENTIFIER: &str = "org.dusklife.Dusklife";
const WINDOWS_RUN: RegistryValue = RegistryValue {
    key: r"Software\Microsoft\Windows\CurrentVersion\Run",
    name: "Dusklife wallpaper",
};
const WINDOWS_SAVER: RegistryValue = RegistryValue { key: DESKTOP_KEY, name: "SCRNSAVE.EXE" };
const WINDOWS_SWITCH: RegistryValue = RegistryValue { key: DESKTOP_KEY, name: "ScreenSaveActive" };
pub const WINDOWS_WAIT: RegistryValue =
    RegistryValue { key: DESKTOP_KEY, name: "ScreenSaveTimeOut" };

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    pub idle_seconds: f64,
    /// On macOS, install only `Dusklife.saver`, without the app and the launchd agent.
    pub saver_only: bool,
}

/// The parts of the screensaver, in the order in which they are installed.
pub fn parts(system: System, places: &Places, wishes: Wishes) -> Result<Vec<Part>> {
    match system {
        System::Linux => for_linux(places),
        System::MacOs => for_macos(places, wishes.saver_only),
        System::Windows => for_windows(places, wishes.idle_seconds),
    }
}

/// Something that the system uses to start the saver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Starter {
    #[strum(to_string = "an autostart entry")]
    Autostart,
    #[strum(to_string = "a line in ~/.xscreensaver")]
    XScreenSaver,
    #[strum(to_string = "a launchd agent")]
    Agent,
    #[strum(to_string = "Dusklife.saver")]
    SaverBundle,
    #[strum(to_string = "dusklife.scr, as Windows' screensaver")]
    Windows,
}

/// The starters that are installed, whichever copy of dusklife installed them.
pub fn starters(system: System, places: &Places) -> Vec<Starter> {
    let is_ours =
        |path: String| path.to_lowercase().ends_with("dusklife.scr") && Path::new(&path).exists();
    let found = match system {
        System::Linux => vec![
            (Starter::Autostart, autostart(places).exists()),
            (Starter::XScreenSaver, list_entry::is_listed(&places.xscreensaver_list())),
        ],
        System::MacOs => vec![
            (Starter::Agent, agent(places, AGENT).exists()),
            (Starter::SaverBundle, places.installed_saver_bundle().exists()),
        ],
        System::Windows => {
            let is_on = read_setting(WINDOWS_SWITCH).is_some_and(|it| it == "1");
            vec![(Starter::Windows, is_on && read_setting(WINDOWS_SAVER).is_some_and(is_ours))]
        }
    };
    found.into_iter().filter_map(|(starter, is_there)| is_there.then_some(starter)).collect()
}

fn autostart(places: &Places) -> PathBuf {
    places.config.join("autostart/dusklife-idle.desktop")
}

fn agent(places: &Places, label: &str) -> PathBuf {
    places.home.join(format!("Library/LaunchAgents/{label}.plist"))
}

fn text(path: &Path) -> Result<&str> {
    let plain = path.to_str().filter(|it| !it.contains(char::is_control));
    plain.with_context(|| format!("{} has characters that a launcher cannot hold", path.display()))
}

fn file(path: PathBuf, bytes: impl Into<Vec<u8>>, claim: Claim) -> Part {
    Part::File { path, bytes: bytes.into(), claim }
}

fn autostart_file(path: PathBuf, command: &[&str], comment: &'static str) -> Part {
    let claim = Claim::Launcher { program: texts::exec(&command[..1]), mark: Some(comment) };
    file(path, texts::autostart_entry(command, comment), claim)
}

fn agent_file(places: &Places, label: &'static str, command: [&str; 2], restart: &str) -> Part {
    let claim = Claim::Launcher { program: texts::string(command[0]), mark: Some(label) };
    file(agent(places, label), texts::agent_plist(label, command, restart), claim)
}

/// The program's installed path on Linux, and the part that puts it there.
fn linux_program(places: &Places) -> (PathBuf, Part) {
    let copy = places.linux_copy();
    match places.program_stays {
        true => (places.program.clone(), Part::Leftover(copy)),
        false => (copy.clone(), file(copy, &*places.code, Claim::Program)),
    }
}

/// The program's installed path on macOS, and the part that puts it there. No part is needed if
/// the program already runs from an installed app.
fn macos_program(places: &Places) -> (PathBuf, Option<Part>) {
    const PROGRAM: &str = "Contents/MacOS/dusklife";
    let is_in_an_app = places.program.ends_with(Path::new("Dusklife.app").join(PROGRAM));
    if is_in_an_app && places.program.ancestors().any(|it| it.ends_with("Applications")) {
        return (places.program.clone(), None);
    }
    let mut files = vec![
        (PROGRAM.into(), places.code.clone()),
        ("Contents/Info.plist".into(), texts::app_plist().into()),
        ("Contents/Resources/Dusklife.icns".into(), texts::icns()),
    ];
    let carried = Path::new("Contents/Resources/Dusklife.saver");
    for (name, bytes) in &places.saver_bundle {
        files.push((carried.join(name), bytes.clone()));
    }
    let app = places.home.join("Applications/Dusklife.app");
    (app.join(PROGRAM), Some(Part::App(app, files)))
}

fn for_linux(places: &Places) -> Result<Vec<Part>> {
    let (installed, first) = linux_program(places);
    let autostart = autostart(places);
    let watcher = [text(&installed)?, "idle", "--installed-by", text(&autostart)?];
    let menu = places.data.join("applications/dusklife.desktop");
    let menu_claim = Claim::Launcher { program: texts::exec(&watcher[..1]), mark: None };
    let comment = "Starts the screensaver when the computer is left alone";
    Ok(vec![
        first,
        file(places.data.join("icons/hicolor/256x256/apps/dusklife.png"), ICON, Claim::ByContent),
        file(menu, texts::desktop_entry(watcher[0]), menu_claim),
        autostart_file(autostart.clone(), &watcher, comment),
        Part::XScreenSaver(ListEntry {
            list: places.xscreensaver_list(),
            receipt: places.data.join("dusklife/xscreensaver-entry"),
            program: watcher[0].to_owned(),
            own_copy: places.linux_copy(),
            was_installed: autostart.exists(),
        }),
        Part::Watcher(watcher.map(String::from).into()),
    ])
}

fn for_macos(places: &Places, saver_only: bool) -> Result<Vec<Part>> {
    let agent = agent(places, AGENT);
    let saver = Part::Bundle(places.installed_saver_bundle(), places.saver_bundle.clone());
    if saver_only {
        ensure!(
            !places.saver_bundle.is_empty(),
            "this dusklife came without Dusklife.saver; run `packaging/macos.sh --install --saver-only` in a clone"
        );
        let unwanted = |part| Part::Unwanted(Box::new(part));
        return Ok(vec![
            saver,
            unwanted(Part::Agent(agent.clone(), WATCHER)),
            unwanted(Part::Leftover(agent)),
        ]);
    }
    let (installed, app) = macos_program(places);
    let mut parts: Vec<Part> = app.into_iter().collect();
    parts.extend([
        saver,
        agent_file(places, AGENT, [text(&installed)?, "idle"], texts::RESTART_ALWAYS),
        Part::Agent(agent, WATCHER),
    ]);
    Ok(parts)
}

fn for_windows(places: &Places, idle_seconds: f64) -> Result<Vec<Part>> {
    let saver = places.data.join("dusklife").join("dusklife.scr");
    let path = text(&saver)?.to_owned();
    Ok(vec![
        file(saver, texts::without_console(&places.code)?, Claim::Program),
        Part::Setting(WINDOWS_SAVER, path.clone(), Restoring::Always),
        Part::Setting(WINDOWS_WAIT, idle_seconds.round().to_string(), Restoring::Never),
        // If the user has since chosen another saver, leave this on, or its screen lock would stop.
        Part::Setting(WINDOWS_SWITCH, "1".into(), Restoring::While(WINDOWS_SAVER, path)),
    ])
}

pub struct WallpaperParts {
    /// The installed copy of the program, which the screensaver may use too.
    pub shared: Option<Part>,
    /// The parts that only the wallpaper needs, in the order in which they are installed.
    pub own: Vec<Part>,
}

/// The wallpaper's parts. Unless `is_in_session`, it is not started now, but at the next login.
pub fn wallpaper_parts(
    system: System,
    places: &Places,
    is_in_session: bool,
) -> Result<WallpaperParts> {
    let running = |command: [&str; 2]| {
        Part::Wallpaper(if is_in_session { command.map(String::from).into() } else { Vec::new() })
    };
    Ok(match system {
        System::Linux => {
            let (installed, shared) = linux_program(places);
            let command = [text(&installed)?, "--wallpaper"];
            let autostart = places.config.join("autostart/dusklife-wallpaper.desktop");
            let entry = autostart_file(autostart, &command, "Draws the wallpaper");
            WallpaperParts { shared: Some(shared), own: vec![entry, running(command)] }
        }
        System::MacOs => {
            let (installed, shared) = macos_program(places);
            let path = agent(places, WALLPAPER_AGENT);
            let command = [text(&installed)?, "--wallpaper"];
            let plist = agent_file(places, WALLPAPER_AGENT, command, texts::RESTART_ON_FAILURE);
            // Stopping the agent would not stop a wallpaper that was started by hand.
            let by_hand = Part::Wallpaper(Vec::new());
            let own = vec![plist, by_hand, Part::Agent(path, "the wallpaper")];
            WallpaperParts { shared, own }
        }
        System::Windows => {
            let path = places.data.join("dusklife").join("dusklife-wallpaper.exe");
            let code = texts::without_console(&places.code)?;
            let command = [text(&path)?, "--wallpaper"];
            let mut own = Vec::new();
            // Windows cannot replace a running program, so stop the old wallpaper first.
            if std::fs::read(&path).is_ok_and(|it| it != code) {
                own.push(Part::Unwanted(running(command).into()));
            }
            let value = format!("\"{}\" {}", command[0], command[1]);
            own.extend([
                file(path.clone(), code, Claim::Program),
                Part::Setting(WINDOWS_RUN, value, Restoring::Always),
                running(command),
            ]);
            WallpaperParts { shared: None, own }
        }
    })
}
