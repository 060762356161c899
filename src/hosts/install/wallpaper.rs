//! The parts that start the wallpaper, now and at each login.

use anyhow::Result;

use super::texts::{self, Restart};
use super::{
    Part, Places, Restoring, agent, agent_file, autostart_file, linux_program, macos_program,
    program, text,
};
use crate::platform::{RegistryValue, System};

const AGENT: &str = "org.dusklife.wallpaper";
const WINDOWS_RUN: RegistryValue = RegistryValue {
    key: r"Software\Microsoft\Windows\CurrentVersion\Run",
    name: "Dusklife wallpaper",
};

pub struct Parts {
    /// The program, which the saver may need too.
    pub shared: Option<Part>,
    /// The parts that only the wallpaper needs, in the order in which they are installed.
    pub own: Vec<Part>,
}

/// Outside a desktop session the wallpaper is not started now, but only at the next login.
pub fn parts(system: System, places: &Places, is_in_session: bool) -> Result<Parts> {
    let running = |command: [&str; 2]| {
        Part::Wallpaper(if is_in_session { command.map(String::from).into() } else { Vec::new() })
    };
    Ok(match system {
        System::Linux => {
            let (installed, shared) = linux_program(places);
            let command = [text(&installed)?, "--wallpaper"];
            let autostart = places.config.join("autostart/dusklife-wallpaper.desktop");
            let entry = autostart_file(autostart, &command, "Draws the wallpaper");
            Parts { shared: Some(shared), own: vec![entry, running(command)] }
        }
        System::MacOs => {
            let (installed, shared) = macos_program(places);
            let path = agent(places, AGENT);
            let command = [text(&installed)?, "--wallpaper"];
            let plist = agent_file(places, AGENT, command, Restart::OnFailure);
            // Stopping the agent would not stop a wallpaper that was started by hand.
            let by_hand = Part::Wallpaper(Vec::new());
            let own = vec![plist, by_hand, Part::Agent(path, "the wallpaper")];
            Parts { shared, own }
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
                program(path.clone(), &code),
                Part::Setting { setting: WINDOWS_RUN, value, restoring: Restoring::Always },
                running(command),
            ]);
            Parts { shared: None, own }
        }
    })
}
