//! The contents of desktop entries, property lists and the other files that installing writes.

use anyhow::{Context, Result};

use super::{APP_IDENTIFIER, ICON};

pub const XSCREENSAVER_SETTINGS: &str = include_str!("../../../packaging/dusklife.xml");

/// The value of a desktop entry's `Exec`. It is escaped twice: as a string, and as a command line.
pub fn exec(words: &[&str]) -> String {
    let word = |word: &&str| {
        if word.chars().all(|it| it.is_ascii_alphanumeric() || "/._-".contains(it)) {
            return (*word).to_owned();
        }
        let escape = |character| match character {
            '\\' => r"\\\\".to_owned(),
            '"' | '`' | '$' => format!(r"\\{character}"),
            '%' => "%%".to_owned(),
            _ => String::from(character),
        };
        format!("\"{}\"", word.chars().map(escape).collect::<String>())
    };
    // GLib and systemd look for the program before they turn `%%` back into `%`, so it must be an
    // argument of another. `env` would take a path with `=` for a variable.
    let runner = match words[0] {
        program if !program.contains('%') => None,
        program if program.contains('=') => Some("nohup"),
        _ => Some("env"),
    };
    runner.iter().chain(words).map(word).collect::<Vec<_>>().join(" ")
}

/// A command line for a Unix shell.
pub fn shell_line(words: &[&str]) -> String {
    let word =
        |word: &&str| match word.chars().all(|it| it.is_alphanumeric() || "/._-+".contains(it)) {
            true => (*word).to_owned(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        };
    words.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// A command line for Windows, whose words are flags and paths. No path there holds a quote.
pub fn windows_line(words: &[&str]) -> String {
    let word = |word: &&str| match word {
        flag if flag.starts_with("--") => (*flag).to_owned(),
        // A single backslash would escape the closing quote.
        path if path.ends_with('\\') => format!("\"{path}\\\""),
        path => format!("\"{path}\""),
    };
    words.iter().map(word).collect::<Vec<_>>().join(" ")
}

pub fn desktop_entry(command: &[&str]) -> String {
    let program = exec(command);
    format!(
        "[Desktop Entry]\nType=Application\nName=Dusklife\nComment=A twilight Game of Life\n\
         Exec={program} %f\nIcon=dusklife\nCategories=Game;Simulation;\n\
         Keywords=screensaver;life;conway;\nStartupWMClass=dusklife\nActions=Settings;\n\n\
         [Desktop Action Settings]\nName=Settings\nExec={program} --settings\n"
    )
}

/// The desktop entry for the screensavers of MATE and Xfce, which run programs only from a few
/// system folders.
pub fn screensaver_entry() -> String {
    let program = "/usr/libexec/xscreensaver/dusklife";
    format!(
        "[Desktop Entry]\nType=Application\nName=Dusklife\nComment=A twilight Game of Life\n\
         Exec={program} --root\nTryExec={program}\nCategories=Screensaver;\nOnlyShowIn=MATE;XFCE;\n"
    )
}

pub fn autostart_entry(command: &[&str], comment: &str) -> String {
    format!(
        "[Desktop Entry]\nType=Application\nName=Dusklife\n\
         Comment={comment}\nExec={}\nIcon=dusklife\n",
        exec(command)
    )
}

pub fn string(text: &str) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<string>{escaped}</string>")
}

/// A property list of these keys and values. Each value is already XML.
fn plist(entries: &[(&str, String)]) -> String {
    let entries: String =
        entries.iter().map(|(key, value)| format!("  <key>{key}</key>{value}\n")).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{entries}</dict>\n</plist>\n"
    )
}

fn bundle_plist(identifier: &str, kind: &str, more: &[(&str, String)]) -> String {
    let common = [
        ("CFBundleName", "Dusklife"),
        ("CFBundleIdentifier", identifier),
        ("CFBundleExecutable", "dusklife"),
        ("CFBundlePackageType", kind),
        ("CFBundleVersion", env!("CARGO_PKG_VERSION")),
        ("CFBundleShortVersionString", env!("CARGO_PKG_VERSION")),
        ("LSMinimumSystemVersion", "11.0"),
    ];
    plist(&[&common.map(|(key, value)| (key, string(value)))[..], more].concat())
}

pub fn app_plist() -> String {
    let more = [
        ("CFBundleIconFile", string("Dusklife")),
        ("NSHighResolutionCapable", "<true/>".to_owned()),
        // Let a laptop with two GPUs stay on the low-power one.
        ("NSSupportsAutomaticGraphicsSwitching", "<true/>".to_owned()),
    ];
    bundle_plist(APP_IDENTIFIER, "APPL", &more)
}

pub fn saver_plist() -> String {
    bundle_plist("org.dusklife.saver", "BNDL", &[("NSPrincipalClass", string("DusklifeView"))])
}

// Values of `KeepAlive`. With either, launchd also starts the agent at login.
pub const RESTART_ALWAYS: &str = "<true/>";
pub const RESTART_ON_FAILURE: &str = "<dict><key>SuccessfulExit</key><false/></dict>";

pub fn agent_plist(label: &str, command: &[&str], keep_alive: &str) -> String {
    plist(&[
        ("Label", string(label)),
        (
            "ProgramArguments",
            format!("<array>{}</array>", command.iter().copied().map(string).collect::<String>()),
        ),
        ("KeepAlive", keep_alive.to_owned()),
        ("LimitLoadToSessionType", string("Aqua")),
        // Without this the saver would be throttled as background work.
        ("ProcessType", string("Interactive")),
    ])
}

/// A macOS icon file. Each chunk has a type and a big-endian length; `ic08` is a 256x256 PNG.
pub fn icns() -> Vec<u8> {
    let chunk =
        |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    chunk(b"icns", &chunk(b"ic08", ICON))
}

/// A copy of a Windows executable, patched to open no console window, as for the `.scr`. The
/// original `.exe` keeps its console so that its commands can print.
pub fn without_console(program: &[u8]) -> Result<Vec<u8>> {
    const HEADER_POINTER: usize = 0x3c;
    /// The offset of the PE `Subsystem` field: after the signature, the file header and 68 bytes of
    /// the optional header.
    const SUBSYSTEM: usize = 4 + 20 + 68;
    const WINDOWS_GUI: u16 = 2;
    let patched = || {
        let header = u32::from_le_bytes(*program.get(HEADER_POINTER..)?.first_chunk()?) as usize;
        if !program.get(header..)?.starts_with(b"PE\0\0") {
            return None;
        }
        let mut copy = program.to_vec();
        *copy.get_mut(header + SUBSYSTEM..)?.first_chunk_mut()? = WINDOWS_GUI.to_le_bytes();
        Some(copy)
    };
    patched().context("this is no Windows program")
}
