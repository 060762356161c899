//! The saver's timetable and the setup advice, which `install` and `doctor` both print.

use crate::app::idle::{Timetable, Watched};
use crate::hosts::install::{self, Places, advice};
use crate::hosts::single::Service;
use crate::platform::{self, Environment, IdleSource, SYSTEM, System};

/// The remedy for a saver that starts too late to be seen.
pub const SOONER: &str = match SYSTEM {
    System::Windows => "Shorten the wait in Screen Saver Settings.",
    _ => "Set after_seconds = \"auto\" with `dusklife config edit`.",
};

/// When the saver starts and is hidden on this system. `seconds` is the config's delay.
pub fn timetable(seconds: Option<f64>) -> Timetable {
    // Windows starts the saver itself, after one delay for both power sources.
    let windows_wait = platform::read_setting(install::WINDOWS_WAIT);
    let seconds =
        windows_wait.and_then(|it| it.trim().parse::<u32>().ok()).map(f64::from).or(seconds);
    let sources =
        if SYSTEM == System::Windows { vec![false, true] } else { vec![platform::on_battery()] };
    let mut system = IdleSource::connect().ok();
    let timers =
        sources.into_iter().filter_map(|on_battery| Some(system.as_mut()?.timers(on_battery)));
    Timetable::new(seconds, timers.flatten())
}

/// The line to add to the compositor's config, where nothing else would start a service at login.
pub fn autostart_advice(places: &Places, service: Service) -> Option<String> {
    let argument = if service == Service::Watcher { "idle" } else { "--wallpaper" };
    let command = install::linux_command(places, service, argument).ok()?;
    let command: Vec<&str> = command.iter().map(String::as_str).collect();
    advice::autostart(Environment::current(), &command, &places.config)
}

pub fn lock_screen_advice(places: &Places) -> String {
    // The running program is named, since nothing has been copied.
    let mut command = vec![places.program.to_string_lossy(), "--lock-screen".into()];
    command.extend(
        places
            .other_config()
            .into_iter()
            .flat_map(|it| ["--config-dir".into(), it.to_string_lossy()]),
    );
    let command: Vec<&str> = command.iter().map(AsRef::as_ref).collect();
    advice::lock_screen(Environment::current(), &command)
}
