//! Other processes of this program: children that end with us, and a successor.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

/// Where this program is. Asked once, since the answer spoils when an upgrade replaces the file.
pub fn program() -> Result<&'static PathBuf> {
    static PROGRAM: OnceLock<Option<PathBuf>> = OnceLock::new();
    PROGRAM
        .get_or_init(|| std::env::current_exe().ok())
        .as_ref()
        .context("cannot find dusklife's own file")
}

/// This run's arguments, to give to another.
pub fn own_arguments() -> Vec<OsString> {
    crate::platform::host_arguments::translated(std::env::args_os().collect(), cfg!(windows))
        .split_off(1)
}

/// A display that saves and ends when this is told to finish, or when we die.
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

    /// Waits for it to end.
    pub fn finish(mut self) -> Result<()> {
        // Waiting would otherwise close the pipe, which is the request to end.
        let _tether = self.0.stdin.take();
        let status = self.0.wait()?;
        ensure!(status.success(), "the display failed ({status})");
        Ok(())
    }
}

/// Runs the display anew in place of this process, which can open only one window in its life.
pub fn restart(arguments: &[OsString]) -> Result<()> {
    #[cfg(all(unix, not(target_os = "macos")))]
    return Err(std::os::unix::process::CommandExt::exec(Command::new(program()?).args(arguments)))
        .context("cannot restart the display");
    // Windows has no `exec`, and on macOS the window server knows a process by its old self.
    // Whoever started us waits for us, so we wait for our successor.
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
