//! The timers of compositors such as sway and Hyprland, which leave idleness to a daemon that runs
//! commands.

use std::fs;
use std::path::Path;

use crate::app::idle::{Effect, Timer};
use crate::platform::Environment;
use crate::platform::system::processes::Process;

pub const DAEMONS: &[&str] = &["swayidle", "hypridle"];

pub fn timers(environment: Environment, daemons: &[Process], config: &Path) -> Vec<Timer> {
    let read = |name| fs::read_to_string(config.join(name)).unwrap_or_default();
    // Since version 4, Omarchy's own shell takes the place of hypridle.
    if environment == Environment::Omarchy && daemons.is_empty() {
        let shell = serde_json::from_str::<serde_json::Value>(&read("omarchy/shell.json"));
        let seconds = shell.ok().and_then(|it| it["idle"]["lock"].as_f64()).unwrap_or(300.0);
        let setting = "idle.lock in ~/.config/omarchy/shell.json";
        return Timer::new(seconds, Effect::Lock, setting).into_iter().collect();
    }
    let of_daemon = |daemon: &Process| match daemon.name {
        "hypridle" => of_hypridle(&read("hypr/hypridle.conf")),
        _ => of_swayidle(&daemon.arguments, &read("swayidle/config")),
    };
    daemons.iter().flat_map(of_daemon).collect()
}

/// A timer for a command that hides the saver. Other commands, such as dimming, give `None`.
fn timer(seconds: &str, command: &str, setting: &'static str) -> Option<Timer> {
    let effects = [
        ("lock", Effect::Lock),
        ("dpms", Effect::Blank),
        ("power", Effect::Blank),
        ("wlopm", Effect::Blank),
        ("suspend", Effect::Suspend),
        ("hibernate", Effect::Suspend),
    ];
    // Skip a test such as the first half of `pidof hyprlock || dusklife --saver`.
    let action = command.rsplit("||").next()?;
    let (_, effect) = effects.into_iter().find(|(word, _)| action.contains(word))?;
    Timer::new(seconds.trim().parse().ok()?, effect, setting)
}

/// swayidle takes `timeout SECONDS COMMAND` as arguments, and as lines of its config.
fn of_swayidle(arguments: &[String], config: &str) -> Vec<Timer> {
    let in_config = config.lines().map(|line| line.trim().splitn(3, ' ').collect::<Vec<_>>());
    let in_arguments = arguments.windows(3).map(|it| it.iter().map(String::as_str).collect());
    let of_words = |words: Vec<&str>| match words[..] {
        ["timeout", seconds, command] => timer(seconds, command, "swayidle's timeout"),
        _ => None,
    };
    in_config.chain(in_arguments).filter_map(of_words).collect()
}

/// hypridle's config has blocks such as `listener { timeout = 300 \n on-timeout = hyprlock }`.
fn of_hypridle(config: &str) -> Vec<Timer> {
    let lines: Vec<&str> = config.lines().filter_map(|it| it.split('#').next()).collect();
    let of_block = |block: &[&str]| {
        let mut pairs = block.iter().filter_map(|it| it.split_once('='));
        let seconds = pairs.clone().find(|it| it.0.trim() == "timeout")?.1;
        let command = pairs.find(|it| it.0.trim() == "on-timeout")?.1;
        timer(seconds, command, "the timeout in ~/.config/hypr/hypridle.conf")
    };
    lines.split(|it| it.trim() == "}").filter_map(of_block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(timers: Vec<Timer>) -> Vec<(u64, Effect)> {
        timers.iter().map(|it| (it.after.as_secs(), it.effect)).collect()
    }

    #[test]
    fn only_commands_that_hide_the_saver_are_timers() {
        let arguments =
            ["-w", "timeout", "60", "brightnessctl set 10", "timeout", "300", "swaylock"];
        let config = "timeout 600 'swaymsg \"output * power off\"'\nbefore-sleep swaylock\n";
        assert_eq!(
            summary(of_swayidle(&arguments.map(String::from), config)),
            [(600, Effect::Blank), (300, Effect::Lock)]
        );
        let config = "general {\n lock_cmd = hyprlock\n}\n\
            listener {\n timeout = 100\n on-timeout = pidof hyprlock || dusklife --saver\n}\n\
            # listener {\n#  timeout = 5\n#  on-timeout = hyprlock\n# }\n\
            listener {\n on-timeout = loginctl lock-session\n timeout = 240 # four minutes\n}\n";
        assert_eq!(summary(of_hypridle(config)), [(240, Effect::Lock)]);
    }
}
