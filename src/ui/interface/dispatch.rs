//! Carries out an [`Action`].

use anyhow::{Context, Error, Result};

use super::Interface;
use super::action::{Action, Panel, Request};
use super::pointer::PointerTool;
use super::saving::to_file;
use super::settings::{SPEEDS, next_step};
use crate::app::editor::{Edit, Stamp};
use crate::app::saver::{Event, FLAT_ONLY};
use crate::app::settings::Overrides;
use crate::app::simulation::BoardSource;
use crate::formats::pattern_file::PatternFile;
use crate::hosts::host::Host;
use crate::render::camera::CameraMove;
use crate::store::library;
use crate::world::policy::Start;

/// How far an arrow key pans, as a share of the screen's height.
const PAN_STEP: f64 = 0.08;

fn edit(host: &mut Host, edit: Edit) -> Result<()> {
    host.saver.edit(edit).map_err(Error::msg)
}

impl Interface {
    pub fn perform(&mut self, action: Action, host: &mut Host) -> Result<()> {
        let (saver, screen) = (&mut host.saver, |host: &Host| host.saver.panes()[0].screen.pixels);
        match action {
            Action::Pause => saver.handle(Event::TogglePause),
            Action::Forward => saver.step_forward(),
            Action::Back => edit(host, Edit::StepBack)?,
            Action::Faster | Action::Slower => {
                saver.set_speed(next_step(SPEEDS, saver.speed(), action == Action::Faster));
                self.say(format!("Speed: {} a second", saver.speed()));
            }
            Action::Soup => edit(host, Edit::StartOver(Start::Soup))?,
            Action::Clear => edit(host, Edit::StartOver(Start::Empty))?,
            Action::Undo => edit(host, Edit::Undo)?,
            Action::Redo => edit(host, Edit::Redo)?,
            Action::Take(tool) if tool != PointerTool::Pan && saver.is_3d() => {
                anyhow::bail!(FLAT_ONLY)
            }
            Action::Take(tool) => {
                self.pointer.tool = tool;
                self.wake();
            }
            Action::Zoom(factor) => {
                let middle = screen(host).middle();
                host.saver.look(0, CameraMove::Zoom(factor, [middle.x as f64, middle.y as f64]));
            }
            Action::Pan(x, y) => {
                let step = PAN_STEP * f64::from(screen(host).height);
                host.saver.look(0, CameraMove::Pan([x * step, y * step]));
            }
            Action::Fit => {
                (0..saver.panes().len()).for_each(|pane| saver.look(pane, CameraMove::Fit))
            }
            Action::Rotate => edit(host, Edit::Rotate)?,
            Action::Flip => edit(host, Edit::Flip)?,
            Action::OpenHeld => {
                let is_holding = saver.editor().is_some_and(|it| it.stamp().is_some());
                self.held
                    .take()
                    .filter(|_| is_holding)
                    .map_or(Ok(()), |it| self.open(&it, host))?;
            }
            Action::SelectAll => edit(host, Edit::SelectAll)?,
            Action::Copy => {
                self.requests.push(Request::Copy(to_file(saver).0));
                self.say(format!(
                    "Copied the {}.",
                    if saver.copy().is_some() { "selection" } else { "board" }
                ));
            }
            Action::Cut => {
                self.requests
                    .push(Request::Copy(saver.copy().context("Select some cells first.")?));
                edit(host, Edit::Delete)?;
            }
            Action::Delete => edit(host, Edit::Delete)?,
            Action::Population => self.shows_population ^= true,
            Action::Screenshot => self.save_screenshot(host)?,
            Action::Toggle(panel) => {
                self.show(Some(panel).filter(|_| self.panel != Some(panel)), host)
            }
            Action::Escape => self.escape(host)?,
            Action::Request(request) => self.requests.push(request),
            Action::Choose(index) => {
                let pattern = self
                    .browser
                    .entry(index)
                    .context("That pattern is gone.")?
                    .pattern(&Overrides::default())?;
                self.show(None, host);
                if self.browser.opens {
                    self.open(&pattern, host)?
                } else {
                    self.pick_up(pattern, host)?
                }
            }
            Action::ChooseMode(opens) => self.browser.opens = opens,
            Action::Scroll(rows) => self.browser.scroll(rows),
            Action::Change(change) => {
                host.change(&change)?;
                (self.typing, self.problem) = (None, None);
            }
            Action::Type(old) => (self.typing, self.typed) = (Some(old), String::new()),
            Action::Save { replacing } => self.save_pattern(host, replacing)?,
            Action::Download => {
                let (text, extension) = to_file(saver);
                self.requests.push(Request::Download(
                    format!("{}.{extension}", self.pattern_name(saver)),
                    text,
                ));
            }
            Action::Link => self.requests.push(Request::Link(to_file(saver).0)),
            Action::Nothing => {}
        }
        Ok(())
    }

    /// Opens a panel in place of any other.
    pub fn show(&mut self, panel: Option<Panel>, host: &Host) {
        (self.panel, self.typing, self.problem, self.asks_to_replace) = (panel, None, None, false);
        self.typed.clear();
        self.wake();
        let folder = host.folder().path();
        match panel {
            Some(Panel::Patterns) => self.browser.reload(folder),
            Some(Panel::Settings) => {
                self.themes = library::themes(folder).into_iter().map(|it| it.name).collect()
            }
            _ => {}
        }
    }

    fn escape(&mut self, host: &mut Host) -> Result<()> {
        let editor = host.saver.editor();
        if self.typing.is_some() {
            (self.typing, self.problem) = (None, None);
        } else if self.panel.is_some() {
            self.show(None, host);
        } else if editor.is_some_and(|it| it.stamp().is_some() || it.selection().is_some()) {
            edit(host, Edit::Cancel)?;
        } else {
            self.requests.push(Request::Quit);
        }
        Ok(())
    }

    /// Makes a pattern the board.
    pub fn open(&mut self, pattern: &PatternFile, host: &mut Host) -> Result<()> {
        self.input_at = self.now();
        let source =
            BoardSource::of(pattern, None, host.saver.world().seed()).map_err(Error::msg)?;
        let mut setup = host.saver.setup().clone();
        // It runs under its own rule, whatever this run was started with.
        setup.overrides = Overrides { rule: None, volume: None, topology: None, ..setup.overrides };
        host.saver.handle(Event::Reconfigured(setup.into(), None));
        edit(host, Edit::Open(source))
    }

    /// Makes it the stamp or, if it cannot be one, the board.
    fn pick_up(&mut self, file: PatternFile, host: &mut Host) -> Result<()> {
        let PatternFile::Flat(pattern) = &file else { return self.open(&file, host) };
        anyhow::ensure!(!pattern.runs.is_empty(), "That pattern has no cells.");
        if Stamp::new(pattern).and_then(|stamp| host.saver.edit(Edit::Hold(stamp))).is_err() {
            self.say(
                "It cannot be stamped here, so it has a board of its own. Undo brings yours back."
                    .into(),
            );
            return self.open(&file, host);
        }
        let rule = pattern.header.rule.on_grid(None);
        if rule != host.saver.world().universe().rule().on_grid(None) {
            self.say(format!(
                "This pattern is for {}. Open it to run it under that rule.",
                rule.name()
            ));
        }
        (self.held, self.pointer.tool) = (Some(file), PointerTool::Draw);
        self.wake();
        Ok(())
    }

    /// Into the field if one has the keyboard, else as a stamp.
    pub fn paste(&mut self, text: &str, host: &mut Host) -> Result<()> {
        self.input_at = self.now();
        if self.has_field() {
            self.enter(text.trim());
            return Ok(());
        }
        self.pick_up(
            library::read_pattern("the clipboard", text.into(), &Overrides::default())?,
            host,
        )
    }
}
