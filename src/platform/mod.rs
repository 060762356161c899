//! What differs from one system to the next.

use std::path::Path;
use std::process::Command;

pub const OPENGL_ADVICE: &str = if cfg!(target_os = "linux") {
    "Check that the display is running, and that OpenGL (Mesa or your card's driver), libX11, \
     libXi and libxkbcommon are installed."
} else {
    "Check that a graphics driver with OpenGL 2.1 or later is installed."
};

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn prefers_wayland() -> bool {
    !is_set("DISPLAY")
}

pub fn check_display() -> anyhow::Result<()> {
    let missing = cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY");
    anyhow::ensure!(!missing, "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.");
    Ok(())
}

pub fn editor(path: &Path) -> Command {
    let mut command = Command::new("sh");
    let chosen = ["VISUAL", "EDITOR"].into_iter().find(|variable| is_set(variable));
    let program = chosen.and_then(|it| std::env::var(it).ok()).unwrap_or("xdg-open".into());
    command.args(["-c", &format!("{program} \"$1\""), "sh"]).arg(path);
    command
}

/// Has `farewell` run however the process exits, short of a signal.
pub fn at_exit(farewell: extern "C" fn()) {
    unsafe extern "C" {
        /// From the C library, which every supported system links.
        safe fn atexit(callback: extern "C" fn()) -> std::ffi::c_int;
    }
    atexit(farewell);
}
