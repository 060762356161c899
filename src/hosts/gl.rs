//! A host that draws with OpenGL and has an interface: the window, and the page.

use anyhow::{Context, Result};

use super::host::Host;
use crate::app::graphics::GlDriver;
use crate::app::saver::{Conditions, Picture, Tick};
use crate::app::settings::themes;
use crate::store::{clock, files, library, still};
use crate::ui::input::InputEvent;
use crate::ui::interface::{Conventions, Request, SystemRequest};
use crate::ui::renderer::Renderer;

pub struct GlHost {
    pub host: Host,
    pub renderer: Renderer,
    /// What the interface has asked of the desktop or the browser.
    pub system_requests: Vec<SystemRequest>,
}

impl GlHost {
    pub fn new(mut host: Host, conventions: Conventions, driver: GlDriver) -> Self {
        let mut renderer = Renderer::new(conventions, driver, host.folder().path());
        let is_unusual = host.status().try_out.is_some() || host.saver.is_paused();
        if is_unusual && host.saver.editor().is_some() {
            // The bar says what is unusual.
            renderer.interface.wake();
        }
        if host.saver.editor().is_some()
            && let Some(news) = host.take_news()
        {
            renderer.interface.say(format!("New while you were away: {news}. V shows them."));
        }
        Self { host, renderer, system_requests: Vec::new() }
    }

    /// Its requests are served before the next event, which may depend on them.
    pub fn handle(&mut self, event: InputEvent) {
        self.renderer.interface.handle(event, &mut self.host.saver);
        while let Some(request) = self.renderer.interface.requests.pop_front() {
            let outcome = self.serve(request);
            self.renderer.interface.report(outcome);
        }
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        let (host, interface) = (&mut self.host, &mut self.renderer.interface);
        match request {
            Request::ChangeSetting(change) => {
                host.change(&change)?;
                interface.end_typing();
            }
            Request::SavePattern { name, text, extension, replacing } => {
                let is_saved = library::save_pattern(
                    host.folder().require()?,
                    &name,
                    (&text, extension),
                    replacing,
                )?;
                interface.end_saving(name, is_saved);
            }
            Request::SaveTheme { name, replacing } => {
                let theme = host.saver.shown_theme();
                let text = themes::to_toml(theme, &format!("Made from {}", theme.name));
                let is_saved =
                    library::save_theme(host.folder().require()?, &name, &text, replacing)?;
                interface.end_saving(name, is_saved);
            }
            Request::Screenshot => interface.say(format!("Saved {}", save_screenshot(host)?)),
            Request::ListBoards => interface.set_boards(host.kept_boards(), clock::unix_seconds()),
            Request::ListSightings => {
                let sightings = host.sightings().inspect_err(|_| interface.show(None))?;
                interface.set_sightings(&sightings);
            }
            Request::RestoreBoard(id) => {
                host.restore(id).context("Cannot bring that board back")?;
                interface.show(None);
                interface.say("This is your everyday board now. The one before is kept.".into());
            }
            Request::KeepTryOut => {
                host.keep_try_out()?;
                interface.say("This is your everyday board now. The one before is kept.".into());
            }
            Request::GoToScene(turns) => host.go_to_scene(turns)?,
            Request::System(request) => self.system_requests.push(request),
        }
        Ok(())
    }

    /// One turn of the frame loop, drawn.
    pub fn tick(&mut self, on_battery: bool, is_seen: bool) -> Result<Tick> {
        let most_fps = self.renderer.most_fps(&self.host.saver.shown_setup().settings);
        let is_busy = self.renderer.interface.is_busy();
        self.host.saver.point_at(self.renderer.interface.pointed_cell(&self.host.saver));
        let tick = self.host.tick(Conditions { on_battery, is_seen, most_fps, is_busy });
        if tick.picture != Picture::Unseen {
            let colours = self.renderer.draw_cells(&mut self.host.saver, tick.picture)?;
            let notices: Vec<&str> = self.host.notices().collect();
            self.renderer.draw_interface(
                &self.host.saver,
                self.host.status(),
                &notices,
                colours,
            )?;
        }
        Ok(tick)
    }
}

/// Of the main screen, without the bar and the panels. Returns where it went.
fn save_screenshot(host: &mut Host) -> Result<String> {
    let name = format!("dusklife-{}.png", host.saver.world().generation());
    let png = still::png(&host.saver.frame(0))?;
    let spare = host.folder().path().map(|folder| folder.join("screenshots"));
    Ok(files::save_picture(&name, &png, spare)?.display().to_string())
}
