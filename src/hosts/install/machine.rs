//! Runs the programs that installing needs: `codesign`, `launchctl` and dusklife itself.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::hosts::single::{self, Role};
use crate::platform::IdleSource;
use crate::store::config::Folder;

type Run = Box<dyn Fn(&[&OsStr]) -> Result<()>>;

pub struct Machine {
    /// Runs a program to its end. Tests replace it with a fake.
    pub run: Run,
    /// launchd's name for the user's session.
    pub domain: String,
    pub folder: Folder,
}

impl Machine {
    pub fn this(folder: &Folder) -> Self {
        Self { run: Box::new(run), domain: format!("gui/{}", user_id()), folder: folder.clone() }
    }

    pub fn sign(&self, bundle: &Path) -> Result<()> {
        let words = ["codesign", "--force", "--sign", "-"].map(OsStr::new);
        (self.run)(&[&words[..], &[bundle.as_os_str()]].concat())
    }

    /// Runs `launchctl` on an agent, whose label is the stem of its plist's file name.
    fn launchctl(&self, verb: &str, plist: &Path) -> Result<()> {
        let label = plist.file_stem().unwrap_or_default().display();
        (self.run)(&["launchctl", verb, &format!("{}/{label}", self.domain)].map(OsStr::new))
    }

    pub fn has_agent(&self, plist: &Path) -> bool {
        self.launchctl("print", plist).is_ok()
    }

    /// Stops an agent and waits until it has gone. `bootout` may return earlier than that, and
    /// `bootstrap` would then fail.
    pub fn stop_agent(&self, plist: &Path) -> Result<()> {
        let outcome = self.launchctl("bootout", plist);
        for _ in 0..100 {
            if !self.has_agent(plist) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        outcome
    }

    /// Starts an agent with `bootstrap`, which reports failure where the older `load` does not.
    pub fn start_agent(&self, plist: &Path) -> Result<()> {
        self.stop_agent(plist)?;
        // launchd remembers that an agent was disabled, and would refuse to start it.
        let _ = self.launchctl("enable", plist);
        let words = ["launchctl", "bootstrap", &self.domain].map(OsStr::new);
        (self.run)(&[&words[..], &[plist.as_os_str()]].concat())
    }

    pub fn lacks_watcher(&self) -> bool {
        !single::is_taken(&self.folder, Role::Watcher) && IdleSource::connect().is_ok()
    }

    pub fn start_watcher(&self, words: &[String]) -> Result<()> {
        self.start(words, Role::Watcher)
            .context("cannot start the idle watcher; `dusklife idle` says why")
    }

    pub fn start_wallpaper(&self, words: &[String]) -> Result<()> {
        single::stop_wallpapers(&self.folder)?;
        self.start(words, Role::Wallpaper)
            .context("cannot start the wallpaper; `dusklife --wallpaper` says why")
    }

    /// Starts a background process that outlives this one and its terminal.
    fn start(&self, words: &[String], role: Role) -> Result<()> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.folder.path().map(|it| ("DUSKLIFE_CONFIG_DIR", it)));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        for _ in 0..20 {
            std::thread::sleep(Duration::from_millis(50));
            ensure!(child.try_wait()?.is_none(), "it has ended at once");
            if single::is_taken(&self.folder, role) {
                break;
            }
        }
        Ok(())
    }
}

fn run(words: &[&OsStr]) -> Result<()> {
    let failed = format!("{} failed", words[..2].join(OsStr::new(" ")).display());
    let output = Command::new(words[0]).args(&words[1..]).output().context(failed.clone())?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{failed}: {}", messages.trim());
    Ok(())
}

#[cfg(unix)]
fn user_id() -> u32 {
    unsafe extern "C" {
        safe fn getuid() -> u32;
    }
    getuid()
}

#[cfg(not(unix))]
fn user_id() -> u32 {
    0
}
