//! Instructions for the setup steps that `install` cannot do, such as a line in the config of sway.

use super::texts::shell_line;
use crate::platform::Environment;

/// Tells how to run a command at login, if this compositor runs no autostart entries.
pub fn autostart(
    environment: Environment,
    command: &[&str],
    config: &std::path::Path,
) -> Option<String> {
    // uwsm, which Omarchy uses, runs autostart entries for any compositor.
    if std::env::var_os("UWSM_WAIT_VARNAMES")
        .or(std::env::var_os("UWSM_FINALIZE_VARNAMES"))
        .is_some()
    {
        return None;
    }
    let (line, file) =
        autostart_line(environment, command, config.join("hypr/hyprland.lua").exists())?;
    Some(format!("This desktop runs no autostart entries, so add to {file}: {line}"))
}

/// The line that runs a command at login, and the file that it belongs in.
fn autostart_line(
    environment: Environment,
    command: &[&str],
    has_lua_config: bool,
) -> Option<(String, &'static str)> {
    let line = shell_line(command);
    Some(match environment {
        Environment::Sway => (format!("exec {line}"), "~/.config/sway/config"),
        Environment::I3 => (format!("exec --no-startup-id {line}"), "~/.config/i3/config"),
        Environment::Hyprland if has_lua_config => (
            format!("hl.on(\"hyprland.start\", function() hl.exec_cmd([[{line}]]) end)"),
            "~/.config/hypr/hyprland.lua",
        ),
        Environment::Hyprland => {
            (format!("exec-once = {}", line.replace('#', "##")), "~/.config/hypr/hyprland.conf")
        }
        Environment::Labwc => (format!("{line} &"), "~/.config/labwc/autostart"),
        _ => return None,
    })
}

/// Tells how to keep the desktop's own screensaver from starting as well.
pub fn own_saver(environment: Environment) -> Option<String> {
    let state = std::env::home_dir()?.join(".local/state/omarchy");
    let is_on =
        environment == Environment::Omarchy && !state.join("toggles/screensaver-off").exists();
    is_on.then(|| {
        "Omarchy's own screensaver is on too; `omarchy-toggle-screensaver` turns it off.".into()
    })
}

/// Tells how to show dusklife behind the lock, anywhere but on Plasma.
pub fn lock_screen(environment: Environment, command: &[&str]) -> String {
    use Environment::{Hyprland, Labwc, Niri, Omarchy, Sway};
    match environment {
        Sway | Hyprland | Omarchy | Niri | Labwc => format!(
            "swaylock and hyprlock show no other program. Install swaylock-plugin, and lock with: {}",
            shell_line(&["swaylock-plugin", "--command", &shell_line(command)])
        ),
        Environment::Gnome => "GNOME's lock screen shows no other program".into(),
        _ => {
            "that needs Plasma 6 or swaylock-plugin. Under XScreenSaver, Windows and macOS, choose \
              Dusklife as the screensaver and have that lock"
                .into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compositor_gets_a_line_in_its_own_language() {
        let line = |environment, has_lua_config| {
            autostart_line(environment, &["/a b/dusklife", "idle"], has_lua_config).map(|it| it.0)
        };
        assert_eq!(line(Environment::Sway, true).unwrap(), "exec '/a b/dusklife' idle");
        assert_eq!(line(Environment::Hyprland, false).unwrap(), "exec-once = '/a b/dusklife' idle");
        assert!(line(Environment::Hyprland, true).unwrap().contains("([['/a b/dusklife' idle]])"));
        assert_eq!(line(Environment::Omarchy, true), None);
        assert_eq!(line(Environment::Gnome, false), None);
    }
}
