//! Joins a [`Host`], which runs and saves the board, to the OpenGL renderer and the user interface.
//! The desktop window and the web page both use it.

use anyhow::{Context, Result};

use super::host::Host;
use crate::app::graphics::GlDriver;
use crate::app::saver::{Conditions, Event, Picture, Tick};
use crate::app::settings::themes;
use crate::store::{clock, files, own_files, still};
use crate::ui::input::InputEvent;
use crate::ui::interface::{Conventions, Facts, Interface, Naming, Request, SystemRequest};
use crate::ui::renderer::Renderer;

pub struct GlHost {
    pub host: Host,
    renderer: Renderer,
    pub interface: Interface,
    /// Requests that the interface has made of the desktop or the browser.
    pub system_requests: Vec<SystemRequest>,
}

fn facts(host: &Host) -> Facts<'_> {
    Facts {
        saver: &host.saver,
        status: host.status(),
        notices: host.notices().collect(),
        folder: host.folder(),
    }
}

impl GlHost {
    pub fn new(mut host: Host, conventions: Conventions, driver: GlDriver) -> Self {
        let mut interface = Interface::new(conventions);
        let is_unusual = host.status().slot.try_out().is_some() || host.saver.shown().is_paused();
        if is_unusual && host.saver.editor().is_some() {
            // Show the toolbar, which tells the user that the board is temporary or paused.
            interface.wake();
        }
        if host.saver.editor().is_some()
            && let Some(news) = host.take_news()
        {
            interface.say(format!("New while you were away: {news}. V shows them."));
        }
        Self { host, renderer: Renderer::new(driver), interface, system_requests: Vec::new() }
    }

    /// Handles an input event, and carries out its requests at once, since the next event may
    /// depend on them.
    pub fn handle(&mut self, event: InputEvent) {
        self.host.saver.handle(Event::Touched);
        self.interface.handle(event, &facts(&self.host));
        self.serve_all();
    }

    /// Pastes into the focused text field, or else reads the text as a pattern to place.
    pub fn paste(&mut self, text: &str) {
        self.interface.paste(text, &facts(&self.host));
        self.serve_all();
    }

    fn serve_all(&mut self) {
        while let Some(request) = self.interface.next_request(&mut self.host.saver) {
            let outcome = self.serve(request);
            self.interface.report(outcome);
        }
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        let host = &mut self.host;
        let interface = &mut self.interface;
        match request {
            Request::ChangeSetting(change) => {
                interface.end_change(&change, host.change(&change))?
            }
            Request::Name { naming, name, consent } => {
                let folder = host.folder().require()?;
                let clash = match &naming {
                    Naming::Pattern { text, extension } => {
                        own_files::save_pattern(folder, &name, (text, extension), consent)
                    }
                    Naming::Theme => {
                        let theme = host.saver.player().theme();
                        let text = themes::to_toml(theme, &format!("Made from {}", theme.name));
                        own_files::save_theme(folder, &name, &text, consent)
                    }
                    Naming::Rename(path) => own_files::rename_pattern(folder, path, &name, consent),
                }?;
                if clash.is_none() && matches!(naming, Naming::Pattern { .. }) {
                    host.saver.handle(Event::Named(name.clone()));
                }
                interface.end_naming(&name, clash);
            }
            Request::DeletePattern(path) => own_files::delete_pattern(&path)?,
            Request::Screenshot => interface.say(format!("Saved {}", save_screenshot(host)?)),
            Request::ListBoards => interface.set_boards(host.kept_boards(), clock::unix_seconds()),
            Request::ListSightings => {
                let sightings = host.sightings().inspect_err(|_| interface.show(None))?;
                interface.set_sightings(&sightings);
            }
            Request::RestoreBoard(id) => {
                host.restore(id).context("Cannot bring that board back")?;
                interface.show(None);
                interface.say("This is your own board now. The one before is kept.".into());
            }
            Request::SetPinned(id, is_pinned) => {
                let outcome = host.set_pinned(id, is_pinned);
                interface.set_boards(host.kept_boards(), clock::unix_seconds());
                outcome?
            }
            Request::PinBoard => {
                let outcome = host.pin_board();
                interface.set_boards(host.kept_boards(), clock::unix_seconds());
                outcome?
            }
            Request::KeepTryOut => {
                host.keep_try_out()?;
                interface.say("This is your own board now. The one before is kept.".into());
            }
            Request::GoToScene(turns) => host.go_to_scene(turns)?,
            Request::MarkScene(scene, mark) => host.mark_scene(&scene, mark)?,
            Request::ShowOwnBoard => host.show_own_board()?,
            Request::System(request) => self.system_requests.push(request),
        }
        Ok(())
    }

    /// Saves the user's edits. If that fails, it asks the user what to do, and returns false.
    #[cfg(not(target_family = "wasm"))]
    pub fn may_quit(&mut self) -> bool {
        let is_saved = self.host.save_edits();
        if !is_saved {
            self.interface.ask_before_quitting();
        }
        is_saved
    }

    /// Advances and draws one frame.
    pub fn tick(&mut self, on_battery: bool, is_seen: bool) -> Result<Tick> {
        self.serve_all();
        let most_fps = self.renderer.most_fps(self.host.saver.settings());
        let is_busy = self.interface.is_busy();
        self.host.saver.handle(Event::Pointed(self.interface.pointed_cell(&self.host.saver)));
        self.host.saver.handle(Event::Drawing(self.interface.has_tools()));
        self.host.saver.handle(Event::ClockCovered(self.interface.covers_clock(&self.host.saver)));
        let tick = self.host.tick(Conditions { on_battery, is_seen, most_fps, is_busy });
        if tick.picture != Picture::Unseen {
            let colours = match self.interface.preview() {
                Some(preview) => {
                    self.renderer.draw_preview(preview, &self.host.saver).map(|()| None)
                }
                None => self.renderer.draw(&mut self.host.saver, tick.picture).map(Some),
            };
            self.interface.draw(&facts(&self.host), colours?)?;
            self.renderer.show_cursor(self.interface.is_awake());
        }
        Ok(tick)
    }
}

/// Saves a picture of the main screen, without the bar and the panels. Returns the file's path.
fn save_screenshot(host: &mut Host) -> Result<String> {
    let name = format!("dusklife-{}.png", host.saver.world().generation());
    let png = still::png(&host.saver.frame(0))?;
    let spare = host.folder().path().map(|folder| folder.join("screenshots"));
    Ok(files::save_picture(&name, &png, spare)?.display().to_string())
}
