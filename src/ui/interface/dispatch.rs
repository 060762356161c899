//! Carries out an [`Action`].

use anyhow::{Context, Error, Result};

use super::Interface;
use super::action::{Action, Panel, Request, SystemRequest};
use super::pointer::PointerTool;
use super::saving::to_file;
use super::settings::{SPEEDS, next_step};
use crate::app::editor::{Edit, FLAT_ONLY, Stamp};
use crate::app::saver::{Event, Saver};
use crate::app::simulation::BoardSource;
use crate::formats::pattern_file::PatternFile;
use crate::render::camera::CameraMove;
use crate::store::library;
use crate::world::policy::Start;

/// How far an arrow key pans, as a share of the screen's height.
const PAN_STEP: f64 = 0.08;

fn edit(saver: &mut Saver, edit: Edit) -> Result<()> {
    saver.edit(edit).map_err(Error::msg)
}

impl Interface {
    pub fn perform(&mut self, action: Action, saver: &mut Saver) -> Result<()> {
        let screen = saver.panes()[0].screen.pixels;
        match action {
            Action::Pause => saver.handle(Event::TogglePause),
            Action::Forward => saver.step_forward(),
            Action::Back => edit(saver, Edit::StepBack)?,
            Action::Faster | Action::Slower => {
                saver.set_speed(next_step(SPEEDS, saver.speed(), action == Action::Faster));
                self.say(format!("Speed: {} a second", saver.speed()));
            }
            Action::OwnBoard => _ = saver.show_own_board(),
            Action::Soup => edit(saver, Edit::StartOver(saver.setup().policy().later_start()))?,
            Action::Clear => edit(saver, Edit::StartOver(Start::Empty))?,
            Action::Undo => edit(saver, Edit::Undo)?,
            Action::Redo => edit(saver, Edit::Redo)?,
            Action::Take(tool) if tool != PointerTool::Pan && saver.is_3d() => {
                anyhow::bail!(FLAT_ONLY)
            }
            Action::Take(tool) => {
                self.pointer.tool = tool;
                self.wake();
            }
            Action::Zoom(factor) => {
                let middle = screen.middle();
                saver.move_camera(0, CameraMove::Zoom(factor, [middle.x as f64, middle.y as f64]));
            }
            Action::Pan(x, y) => {
                let step = PAN_STEP * f64::from(screen.height);
                saver.move_camera(0, CameraMove::Pan([x * step, y * step]));
            }
            Action::Fit => {
                (0..saver.panes().len()).for_each(|pane| saver.move_camera(pane, CameraMove::Fit))
            }
            Action::Rotate => edit(saver, Edit::Rotate)?,
            Action::Flip => edit(saver, Edit::Flip)?,
            Action::OpenHeld => {
                let is_holding = saver.editor().is_some_and(|it| it.stamp().is_some());
                self.held
                    .take()
                    .filter(|_| is_holding)
                    .map_or(Ok(()), |it| self.open(&it, saver))?;
            }
            Action::SelectAll => edit(saver, Edit::SelectAll)?,
            Action::Copy => {
                self.ask_system(SystemRequest::Copy(to_file(saver).0));
                self.say(format!(
                    "Copied the {}.",
                    if saver.copy().is_some() { "selection" } else { "board" }
                ));
            }
            Action::Cut => {
                self.ask_system(SystemRequest::Copy(
                    saver.copy().context("Select some cells first.")?,
                ));
                edit(saver, Edit::Delete)?;
            }
            Action::Delete => edit(saver, Edit::Delete)?,
            Action::Population => self.shows_population ^= true,

            Action::Toggle(panel) => self.show(Some(panel).filter(|_| self.panel != Some(panel))),
            Action::Escape => self.escape(saver)?,
            Action::Request(request) => self.requests.push_back(request),
            Action::System(request) => self.ask_system(request),
            Action::Choose(index) => {
                let pattern =
                    self.browser.entry(index).context("That pattern is gone.")?.pattern(None)?;
                self.show(None);
                if self.browser.opens {
                    self.open(&pattern, saver)?
                } else {
                    self.pick_up(pattern, saver)?
                }
            }
            Action::ChooseSpecies(index) => {
                let pattern = self.collection.pattern(index).context("That species is gone.")?;
                self.show(None);
                self.pick_up(pattern, saver)?
            }
            Action::ChooseMode(opens) => self.browser.opens = opens,
            Action::Scroll(rows) => self.tiles.scroll(rows),
            Action::Change(change) => self.requests.push_back(Request::ChangeSetting(change)),
            Action::Type(old) => (self.typing, self.typed) = (Some(old), String::new()),
            Action::Save { replacing } => self.ask_to_save(saver, replacing),
            Action::Download => {
                let (text, extension) = to_file(saver);
                self.ask_system(SystemRequest::Download(
                    format!("{}.{extension}", self.pattern_name(saver)),
                    text,
                ));
            }
            Action::Link => self.ask_system(SystemRequest::Link(to_file(saver).0)),
            Action::Nothing => {}
        }
        Ok(())
    }

    fn ask_system(&mut self, request: SystemRequest) {
        self.requests.push_back(Request::System(request));
    }

    /// Opens a panel in place of any other.
    pub fn show(&mut self, panel: Option<Panel>) {
        (self.panel, self.typing, self.problem, self.asks_to_replace) = (panel, None, None, false);
        self.typed.clear();
        self.wake();
        self.tiles = Default::default();
        let folder = self.folder.as_deref();
        match panel {
            Some(Panel::Patterns) => self.browser.reload(folder),
            Some(Panel::Boards) => self.requests.push_back(Request::ListBoards),
            Some(Panel::Sightings) => self.requests.push_back(Request::ListSightings),
            Some(Panel::Settings) => {
                self.themes = library::themes(folder).into_iter().map(|it| it.name).collect()
            }
            _ => {}
        }
    }

    fn escape(&mut self, saver: &mut Saver) -> Result<()> {
        let editor = saver.editor();
        if self.typing.is_some() {
            self.end_typing();
        } else if self.panel.is_some() {
            self.show(None);
        } else if editor.is_some_and(|it| it.stamp().is_some() || it.selection().is_some()) {
            edit(saver, Edit::Cancel)?;
        } else {
            self.ask_system(SystemRequest::Quit);
        }
        Ok(())
    }

    /// Makes a pattern the board.
    pub fn open(&mut self, pattern: &PatternFile, saver: &mut Saver) -> Result<()> {
        self.input_at = self.now();
        let source = BoardSource::of(pattern, None, saver.world().seed()).map_err(Error::msg)?;
        edit(saver, Edit::Open(source))
    }

    /// Makes it the stamp or, if it cannot be one, the board.
    fn pick_up(&mut self, file: PatternFile, saver: &mut Saver) -> Result<()> {
        let Some(pattern) = file.pattern() else { return self.open(&file, saver) };
        anyhow::ensure!(!pattern.runs.is_empty(), "That pattern has no cells.");
        let own = saver.board_world().rule();
        if Stamp::new(&file, &own).and_then(|stamp| saver.edit(Edit::Hold(stamp))).is_err() {
            self.say(
                "It cannot be stamped here, so it has a board of its own. Undo brings yours back."
                    .into(),
            );
            return self.open(&file, saver);
        }
        let rule = file.rule().on_grid(None);
        if !rule.has_same_patterns(&own) {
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
    pub fn paste(&mut self, text: &str, saver: &mut Saver) -> Result<()> {
        self.input_at = self.now();
        if self.has_field() {
            self.enter(text.trim());
            return Ok(());
        }
        self.pick_up(library::read_pattern("the clipboard", text.into(), None)?, saver)
    }
}
