//! The place where each version of macOS lets the user choose a screen saver.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "macos"), allow(dead_code, reason = "only macOS has one"))]
pub struct SaverPane {
    pub url: &'static str,
    /// The way to Dusklife, as the user would click it.
    pub route: &'static str,
}

impl SaverPane {
    #[cfg(any(test, target_os = "macos"))]
    pub fn on_macos(version: isize) -> Self {
        match version {
            ..=12 => Self {
                url: "file:///System/Library/PreferencePanes/DesktopScreenEffectsPref.prefPane",
                route: "System Preferences > Desktop & Screen Saver > Screen Saver",
            },
            13..=15 => Self {
                url: "x-apple.systempreferences:com.apple.ScreenSaver-Settings.extension",
                route: "System Settings > Screen Saver > Other",
            },
            // macOS 26 calls itself 16 to a program that was built with an older SDK.
            16.. => Self {
                url: "x-apple.systempreferences:com.apple.Wallpaper-Settings.extension",
                route: "System Settings > Wallpaper > Screen Saver > Custom > Other",
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_the_same_route_as_the_program() {
        let manual = include_str!("../../docs/install.md");
        for (version, row) in [(12, "11, 12"), (14, "13 to 15"), (16, "26"), (27, "26")] {
            let route = SaverPane::on_macos(version).route;
            let has_row =
                |line: &str| line.starts_with(&format!("| {row}")) && line.contains(route);
            assert!(manual.lines().any(has_row), "{version}: {route}");
        }
    }
}
