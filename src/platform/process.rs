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
        let mut command = Command::new(program()?);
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

/// Replaces this process with a new display. This is needed because miniquad can open only one
/// window in a process's life.
pub fn restart(arguments: &[OsString]) -> Result<()> {
    #[cfg(all(unix, not(target_os = "macos")))]
    return Err(std::os::unix::process::CommandExt::exec(Command::new(program()?).args(arguments)))
        .context("cannot restart the display");
    // Windows has no `exec`, and macOS's window server keeps a process's old state across one. So
    // start a child, and wait for it, since whoever started us is waiting for us.
    #[cfg(not(all(unix, not(target_os = "macos"))))]
    {
        let mut successor = ChildDisplay::start(arguments)?;
        while !successor.has_ended() {
            if super::signals::stop_requested() {
                successor.ask_to_end();
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        successor.finish()
    }
}
