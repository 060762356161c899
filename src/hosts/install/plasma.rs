//! The wallpaper package for Plasma 6, and choosing it for the desktop or the lock screen.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::part::{InstallStep, change};
use super::places::Files;
use super::{Machine, texts};
use crate::platform::kconfig::KConfig;
use crate::platform::run_plasma_script;

const ID: &str = "org.dusklife.wallpaper";
/// The kind of wallpaper that Plasma comes with.
const IMAGE: &str = "org.kde.image";
const DESKTOPS: &str = "plasma-org.kde.plasma.desktop-appletsrc";
const LOCKER: &str = "kscreenlockerrc";

pub fn package_folder(data: &Path) -> PathBuf {
    data.join("plasma/wallpapers").join(ID)
}

/// The package's files. The command is in a script of its own, since Plasma caches QML.
pub fn package(command: &[&str]) -> Files {
    let start = format!(
        "# The arguments are --wallpaper or --lock-screen, the display's socket, and the monitor's name.\n\
         DUSKLIFE_PLASMA_SOCKET=$2 DUSKLIFE_PLASMA_MONITOR=$3 {} \"$1\"\n\
         # Plasma kills this script, which leaves the program time to save.\nexit\n",
        texts::shell_line(command)
    );
    [
        ("metadata.json", include_str!("../../../assets/plasma/metadata.json")),
        ("contents/ui/main.qml", include_str!("../../../assets/plasma/contents/ui/main.qml")),
        ("contents/ui/Display.qml", include_str!("../../../assets/plasma/contents/ui/Display.qml")),
        ("contents/ui/Cover.qml", include_str!("../../../assets/plasma/contents/ui/Cover.qml")),
        ("contents/start", &start),
    ]
    .map(|(name, text)| (name.into(), text.into()))
    .into()
}

/// Fails if this Plasma cannot run the package, and says what is missing.
pub fn check() -> Result<()> {
    ensure!(
        std::env::var_os("KDE_SESSION_VERSION").is_none_or(|it| it != "5"),
        "this needs Plasma 6; give Plasma 5 a picture from `dusklife render sky.png`"
    );
    let listed = ["QML_IMPORT_PATH", "QML2_IMPORT_PATH", "NIXPKGS_QT6_QML_IMPORT_PATH"]
        .map(|name| std::env::var_os(name).unwrap_or_default());
    let by_processor =
        std::fs::read_dir("/usr/lib").into_iter().flatten().flatten().map(|it| it.path());
    let libraries = ["/usr/lib", "/usr/lib64"].map(PathBuf::from).into_iter();
    let usual = libraries.chain(by_processor).map(|it| it.join("qt6/qml"));
    let folders: Vec<PathBuf> =
        listed.iter().flat_map(std::env::split_paths).chain(usual).collect();
    let has = |module| folders.iter().any(|it| it.join(module).join("qmldir").exists());
    // If even Plasma's own modules are elsewhere, there is no telling.
    if has("org/kde/plasma/core") && !has("QtWayland/Compositor") {
        bail!(
            "Plasma lacks the QML module QtWayland.Compositor; install the package \
             qml6-module-qtwayland-compositor (Debian, Ubuntu), qt6-qtwayland (Fedora) or \
             qt6-wayland (Arch)"
        );
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Spot {
    #[strum(to_string = "wallpaper")]
    Desktop,
    #[strum(to_string = "lock screen picture")]
    LockScreen,
}

/// The choice of our package for a spot. The kind of wallpaper that it replaces is kept among our
/// package's settings there, and that kind's own settings stay as they are.
#[derive(Debug)]
pub struct Choice {
    pub spot: Spot,
    /// The folder of the user's configs.
    pub config: PathBuf,
}

/// A place that has a wallpaper, in one of Plasma's config files.
struct Entry {
    file: &'static str,
    /// The group's name, including its brackets.
    group: String,
    key: &'static str,
}

impl Entry {
    fn lock_screen() -> Self {
        Self { file: LOCKER, group: "[Greeter]".into(), key: "WallpaperPlugin" }
    }

    /// The entry that keeps what this one held before.
    fn backup(&self) -> Self {
        let group = format!("{}[Wallpaper][{ID}][General]", self.group);
        Self { file: self.file, group, key: "previous" }
    }

    fn read(&self, config: &Path) -> Option<String> {
        KConfig::read(config, self.file).get(&self.group, self.key).map(String::from)
    }

    /// Sets the value, or with `None` deletes it.
    fn write(&self, value: Option<&str>, machine: &Machine) -> Result<()> {
        let mut words = vec!["kwriteconfig6", "--file", self.file];
        for group in self.group.split(['[', ']']).filter(|it| !it.is_empty()) {
            words.extend(["--group", group]);
        }
        words.extend(["--key", self.key, value.unwrap_or("--delete")]);
        (machine.run)(&words.into_iter().map(OsStr::new).collect::<Vec<_>>())
    }
}

/// Runs a statement for each desktop in Plasma's shell, with `ours` telling whether our package is
/// chosen there. Returns `None` if the shell is not running.
fn for_each_desktop(statement: &str) -> Option<Result<String>> {
    run_plasma_script(&format!(
        "for (const desktop of desktops()) {{
            const ours = desktop.wallpaperPlugin == '{ID}';
            desktop.currentConfigGroup = ['Wallpaper', '{ID}', 'General'];
            {statement}
        }}"
    ))
}

impl Choice {
    /// The entries in Plasma's files that have our package. A running shell writes its file late.
    fn stored(&self) -> Vec<Entry> {
        let mut entries = vec![Entry::lock_screen()];
        if self.spot == Spot::Desktop {
            let entry = |group| Entry { file: DESKTOPS, group, key: "wallpaperplugin" };
            let text = KConfig::read(&self.config, DESKTOPS);
            let is_desktop =
                |it: &&str| it.starts_with("[Containments]") && it.matches('[').count() == 2;
            entries = text.0.lines().filter(is_desktop).map(String::from).map(entry).collect();
        }
        entries.retain(|it| it.read(&self.config).as_deref() == Some(ID));
        entries
    }

    /// Whether our package is chosen: one flag for each desktop of a running shell. The lock screen
    /// has a single flag, and so have the desktops together while no shell runs.
    pub fn state(&self) -> Vec<bool> {
        let live = match self.spot {
            Spot::Desktop => for_each_desktop("print(ours ? 'y' : 'n')").and_then(Result::ok),
            Spot::LockScreen => None,
        };
        match live {
            Some(answers) => answers.matches(['y', 'n']).map(|it| it == "y").collect(),
            None => vec![!self.stored().is_empty()],
        }
    }

    pub fn is_made(&self) -> bool {
        self.state().contains(&true)
    }

    pub fn making<'a>(&'a self, machine: &'a Machine) -> Option<InstallStep<'a>> {
        if !self.state().contains(&false) {
            return None;
        }
        change(format!("make it Plasma's {}", self.spot), move || match self.spot {
            Spot::Desktop => {
                let choose = format!(
                    "if (!ours) {{
                        desktop.writeConfig('previous', desktop.wallpaperPlugin);
                        desktop.wallpaperPlugin = '{ID}';
                    }}"
                );
                match for_each_desktop(&choose) {
                    Some(outcome) => outcome.map(drop),
                    None => bail!("Plasma's shell is not running"),
                }
            }
            Spot::LockScreen => {
                let entry = Entry::lock_screen();
                entry.backup().write(entry.read(&self.config).as_deref(), machine)?;
                entry.write(Some(ID), machine)
            }
        })
    }

    pub fn undoing<'a>(&'a self, machine: &'a Machine) -> Option<InstallStep<'a>> {
        if !self.is_made() {
            return None;
        }
        change(format!("bring back Plasma's previous {}", self.spot), move || {
            let restore = format!(
                "if (ours) desktop.wallpaperPlugin = desktop.readConfig('previous') || '{IMAGE}'"
            );
            if self.spot == Spot::Desktop
                && let Some(outcome) = for_each_desktop(&restore)
            {
                return outcome.map(drop);
            }
            for entry in self.stored() {
                entry.write(entry.backup().read(&self.config).as_deref(), machine)?;
                entry.backup().write(None, machine)?;
            }
            Ok(())
        })
    }
}
