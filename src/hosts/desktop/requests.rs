//! Carries out the interface's requests to the desktop, and opens files dropped on the window.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use macroquad::input::get_dropped_files;
use macroquad::miniquad::window::set_fullscreen;

use super::clipboard::Clipboard;
use crate::base::text::decode;
use crate::hosts::gl::GlHost;
use crate::platform::{Desktop, GlWindow, process};
use crate::store::library::Entry;
use crate::ui::interface::SystemRequest;

#[derive(Default)]
pub struct Requests {
    clipboard: Clipboard,
    /// The file dialog and the installer run on threads, so that the animation continues.
    picker: Option<JoinHandle<Option<PathBuf>>>,
    installer: Option<JoinHandle<Result<String>>>,
    is_fullscreen: bool,
    /// Whether the window no longer follows its initial placement, as after toggling fullscreen.
    pub has_moved: bool,
    pub quits: bool,
}

fn finished<T>(work: &mut Option<JoinHandle<T>>) -> Option<T> {
    work.take_if(|it| it.is_finished())?.join().ok()
}

fn pick_file() -> Option<PathBuf> {
    rfd::FileDialog::new().set_title("Open a pattern").pick_file()
}

fn open(path: PathBuf, gl: &mut GlHost) -> Result<()> {
    gl.interface.open(&Entry::file(path).pattern(None)?, &mut gl.host.saver)
}

impl Requests {
    pub fn new(is_fullscreen: bool, desktop: &Desktop) -> Self {
        let mut requests = Self { is_fullscreen, ..Self::default() };
        requests.clipboard.is_wayland = desktop.is_wayland();
        requests
    }

    pub fn run(&mut self, gl: &mut GlHost, desktop: &mut Desktop) {
        for request in std::mem::take(&mut gl.system_requests) {
            let outcome = self.run_one(request, gl, desktop);
            gl.interface.report(outcome);
        }
        gl.interface.report(self.clipboard.attend());
        if let Some(outcome) = finished(&mut self.installer) {
            gl.interface.set_installed(outcome.unwrap_or_else(|error| format!("{error:#}")));
        }
        let seen_by_miniquad = get_dropped_files().into_iter().find_map(|file| file.path);
        let picked = finished(&mut self.picker).flatten();
        if let Some(path) = desktop.take_dropped().or(seen_by_miniquad).or(picked) {
            let outcome = open(path, gl);
            gl.interface.report(outcome);
        }
    }

    fn run_one(
        &mut self,
        request: SystemRequest,
        gl: &mut GlHost,
        desktop: &mut Desktop,
    ) -> Result<()> {
        match request {
            SystemRequest::Copy(text) => self.clipboard.copy(text),
            SystemRequest::Paste => gl.paste(self.clipboard.paste()?),
            // On macOS the file dialog must run on the main thread.
            SystemRequest::PickFile if cfg!(target_os = "macos") => {
                pick_file().map_or(Ok(()), |path| open(path, gl))?
            }
            SystemRequest::PickFile => {
                _ = self.picker.get_or_insert_with(|| std::thread::spawn(pick_file))
            }
            SystemRequest::Install(arguments) => {
                ensure!(self.installer.is_none(), "One moment: the last is not done yet.");
                let mut command = Command::new(process::program()?);
                command.args(arguments).arg("--config-dir").arg(gl.host.folder().require()?);
                self.installer = Some(std::thread::spawn(move || {
                    let output =
                        command.stdin(Stdio::null()).output().context("cannot start dusklife")?;
                    Ok(decode(&[output.stdout, output.stderr].concat()))
                }));
            }
            SystemRequest::Fullscreen => {
                self.is_fullscreen = !self.is_fullscreen;
                self.has_moved = true;
                if !desktop.set_fullscreen(self.is_fullscreen)? {
                    set_fullscreen(self.is_fullscreen);
                }
            }
            SystemRequest::Quit if !gl.may_quit() => {}
            SystemRequest::Quit | SystemRequest::QuitUnsaved => {
                self.quits = true;
                self.clipboard.flush()?;
            }
            // Only the web page makes these requests.
            SystemRequest::Download(..) | SystemRequest::Link(_) => {}
        }
        Ok(())
    }
}
