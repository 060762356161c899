//! Starts other dusklife processes: child displays that end with their parent, and restarts.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

/// This program's path. It is cached, since the system's answer goes wrong once an upgrade has
/// replaced the file.
pub fn program() -> Result<&'static PathBuf> {
    static PROGRAM: OnceLock<Option<PathBuf>> = OnceLock::new();
    PROGRAM
        .get_or_init(|| std::env::current_exe().ok())
        .as_ref()
        .context("cannot find dusklife's own file")
}

/// Whether this program is Windows' screensaver file.
pub fn is_scr() -> bool {
    program().ok().and_then(|it| it.extension()).is_some_and(|it| it.eq_ignore_ascii_case("scr"))
}

/// A command that runs this program again.
pub fn own_command() -> Result<Command> {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new(program()?);
    #[cfg(windows)]
    super::console::open_none_for(&mut command);
    Ok(command)
}

/// Prepares a process that is to outlive this one. It gets none of our streams, does not keep our
/// folder in use, and does not end with our terminal or our launchd agent.
pub fn detach(command: &mut Command) {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Some(home) = std::env::home_dir().filter(|it| it.is_dir()) {
        command.current_dir(home);
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    super::console::keep_streams_from_children();
}

/// This process's arguments, without the program's name, to pass to another process.
pub fn own_arguments() -> Vec<OsString> {
    crate::platform::host_arguments::translated(std::env::args_os().collect(), cfg!(windows))
        .split_off(1)
}

/// A display in a child process. It saves and exits when its standard input closes, which happens
/// on `ask_to_end` or when this process dies.
pub struct ChildDisplay(Child);

impl ChildDisplay {
    pub fn start(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self> {
        let mut command = own_command()?;
        command.arg("--tethered").args(arguments);
        Ok(Self(command.stdin(Stdio::piped()).spawn().context("cannot start the display")?))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    pub fn ask_to_end(&mut self) {
        self.0.stdin = None;
    }

    /// Waits for the child to exit, without asking it to.
    pub fn finish(mut self) -> Result<()> {
        // Hold on to stdin: `wait` would close it, which tells the child to exit.
        let _tether = self.0.stdin.take();
        let status = self.0.wait()?;
        ensure!(status.success(), "the display failed ({status})");
        Ok(())
    }
}

/// Replaces this process with a new display, unless a signal has asked it to stop. This is needed
/// because miniquad can open only one window in a process's life. Save first.
pub fn restart(arguments: &[OsString]) -> Result<()> {
    #[cfg(all(unix, not(target_os = "macos")))]
    super::signals::stop_listening();
    if super::signals::is_signalled() {
        return Ok(());
    }
    #[cfg(all(unix, not(target_os = "macos")))]
    return Err(std::os::unix::process::CommandExt::exec(own_command()?.args(arguments)))
        .context("cannot restart the display");
    // Nobody waits for an app that the Finder has opened, and one that lingered would get the
    // events that are meant for its successor.
    #[cfg(target_os = "macos")]
    if super::is_opened_from_desktop() && !super::signals::stop_requested() {
        return super::start_app(arguments);
    }
    // Windows has no `exec`, and macOS's window server keeps a process's old state across one. So
    // start a child, and wait for it, since whoever started us is waiting for us.
    #[cfg(not(all(unix, not(target_os = "macos"))))]
    {
        let mut successor = ChildDisplay::start(arguments)?;
        while !successor.has_ended() {
            if super::signals::stop_requested() {
                successor.ask_to_end();
            }
            #[cfg(windows)]
            super::logout::answer_messages();
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        successor.finish()
    }
}
