//! Carries out an [`Action`].

use anyhow::{Context, Error, Result, bail, ensure};

use super::Interface;
use super::action::{Action, Naming, Panel, Request, SystemRequest};
use super::library::Use;
use super::naming::NameForm;
use super::pointer::{BoardInput, PointerTool};
use super::settings::next_step;
use crate::app::editor::{Edit, FLAT_ONLY, Stamp};
use crate::app::saver::{Event, Saver};
use crate::app::settings::SettingChange;
use crate::app::simulation::BoardSource;
use crate::base::text::capitalised;
use crate::formats::pattern_file::PatternFile;
use crate::render::camera::CameraMove;
use crate::store::library;
use crate::world::policy::Start;

/// How far an arrow key pans, as a share of the screen's height.
const PAN_STEP: f64 = 0.08;
const SPEEDS: [f64; 14] =
    [0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1_000.0, 3_000.0];

fn edit(saver: &mut Saver, edit: Edit) -> Result<()> {
    saver.edit(edit).map_err(Error::msg)
}

/// The selection, or else the whole board, and the extension for a file of it.
fn to_file(saver: &Saver) -> Result<(String, &'static str)> {
    match saver.editor().and_then(|it| it.selection()) {
        Some(_) => Ok((saver.copy().context("The selection has no cells in it.")?, "rle")),
        None => Ok(saver.world().to_file()),
    }
}

impl Interface {
    /// Performs the actions that are waiting, up to one that only the host can.
    pub fn next_request(&mut self, saver: &mut Saver) -> Option<Request> {
        while let Some(action) = self.actions.pop_front() {
            self.is_stale |= !matches!(action, Action::Board(BoardInput::Move(_)));
            match action {
                Action::Request(request) => return Some(request),
                Action::System(request) => return Some(Request::System(request)),
                action => {
                    let outcome = self.perform(action, saver);
                    self.report(outcome);
                }
            }
        }
        None
    }

    fn perform(&mut self, action: Action, saver: &mut Saver) -> Result<()> {
        let screen = saver.panes()[0].screen.pixels;
        match action {
            Action::Pause => saver.handle(Event::TogglePause),
            Action::Forward => saver.step_forward(),
            Action::Back => edit(saver, Edit::StepBack)?,
            Action::Faster | Action::Slower => {
                saver.set_speed(next_step(
                    SPEEDS.into_iter(),
                    saver.speed(),
                    action == Action::Faster,
                ));
                let is_held = saver.shown_setup().settings.reduced_motion;
                let why = if is_held { ", with reduced motion" } else { ", for this run" };
                self.say(format!("Speed: {} a second{why}", saver.speed()));
            }
            Action::OwnBoard => _ = saver.show_own_board(),
            Action::Soup => edit(saver, Edit::StartOver(saver.setup().policy().later_start()))?,
            Action::Clear => {
                edit(saver, Edit::StartOver(Start::Empty))?;
                self.bring_out_tools();
            }
            Action::Undo => edit(saver, Edit::Undo)?,
            Action::Redo => edit(saver, Edit::Redo)?,
            Action::Tools if self.has_tools && self.panel.is_none() => {
                self.has_tools = false;
                edit(saver, Edit::Cancel)?;
            }
            Action::Tools => {
                self.show(None);
                self.bring_out_tools();
            }
            Action::Take(tool) if tool != PointerTool::Pan && saver.is_3d() => bail!(FLAT_ONLY),
            Action::Take(tool) => {
                self.pointer.tool = tool;
                self.bring_out_tools();
                edit(saver, Edit::PutStampAway)?;
            }
            Action::Board(input) => {
                let was_paused = saver.is_paused();
                self.pointer.follow(input, saver).map_err(Error::msg)?;
                if saver.is_paused() && !was_paused {
                    self.say("Paused, so that you can draw.".into());
                }
            }
            Action::Zoom(factor) => {
                let middle = screen.middle();
                saver.move_camera(0, CameraMove::Zoom(factor, [middle.x as f64, middle.y as f64]));
            }
            Action::Pan(x, y) => {
                let step = PAN_STEP * f64::from(screen.height);
                saver.move_camera(0, CameraMove::Pan([x * step, y * step]));
            }
            Action::Fit => self.fit(saver),
            Action::Rotate => edit(saver, Edit::Rotate)?,
            Action::Flip => edit(saver, Edit::Flip)?,
            Action::OpenHeld => {
                let is_holding = saver.editor().is_some_and(|it| it.stamp().is_some());
                self.held
                    .take()
                    .filter(|_| is_holding)
                    .map_or(Ok(()), |it| self.open(&it, saver))?;
            }
            Action::SelectAll => {
                edit(saver, Edit::SelectAll)?;
                self.wake();
                if !saver.shows_selection() {
                    self.fit(saver);
                }
            }
            Action::Copy => {
                self.copy(to_file(saver)?.0);
                self.say(format!(
                    "Copied the {}.",
                    if saver.copy().is_some() { "selection" } else { "board" }
                ));
            }
            Action::Cut => {
                self.copy(saver.copy().context("Select some cells first.")?);
                edit(saver, Edit::Delete)?;
            }
            Action::Delete => edit(saver, Edit::Delete)?,
            Action::Save => {
                let (text, extension) = to_file(saver)?;
                self.ask_name(Naming::Pattern { text, extension }, saver);
            }
            Action::AskName(naming) => self.ask_name(naming, saver),
            Action::Population => self.shows_population ^= true,
            Action::Toggle(panel) => self.show(Some(panel).filter(|_| self.panel != Some(panel))),
            Action::Escape => self.escape(saver)?,
            Action::Choose(index) => {
                let entry = self.library.as_ref().and_then(|it| it.entry(index));
                let pattern = entry.context("That pattern is gone.")?.pattern(None)?;
                self.show(None);
                if self.pattern_use == Use::Open {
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
            Action::PickUp(text) => {
                let pattern = library::read_pattern("the clipboard", text.into(), None)?;
                self.show(None);
                self.pick_up(pattern, saver)?
            }
            // `next_request` returns these.
            Action::Request(_) | Action::System(_) => {}
        }
        Ok(())
    }

    fn bring_out_tools(&mut self) {
        self.has_tools = true;
        self.wake();
    }

    fn fit(&self, saver: &mut Saver) {
        // The bar comes back when the pointer moves.
        let bar = f64::from(self.bar_height).max(80.0 * saver.panes()[0].screen.density);
        for pane in 0..saver.panes().len() {
            saver.move_camera(pane, CameraMove::Fit(bar));
        }
    }

    fn ask_name(&mut self, naming: Naming, saver: &Saver) {
        self.show(Some(Panel::Name));
        self.name_form = Some(NameForm::new(naming, saver));
    }

    pub(super) fn close_panel(&mut self) {
        self.panel = None;
        self.name_form = None;
        self.library = None;
        self.is_stale = true;
        match self.settings.close() {
            Ok(typed) => self.actions.extend(typed),
            Err(error) => self.report(Err(error)),
        }
        self.drop_focus();
    }

    /// Opens a panel in place of any other.
    pub fn show(&mut self, panel: Option<Panel>) {
        self.close_panel();
        self.wake();
        let has_field = panel.is_some_and(Panel::has_field);
        // A finger would rather see the panel than a keyboard over it.
        self.panel = panel;
        self.wants_focus = self.is_keyed || has_field && !self.is_touched;
        match panel {
            Some(Panel::Boards) => {
                self.boards = Default::default();
                self.actions.push_back(Action::Request(Request::ListBoards))
            }
            Some(Panel::Sightings) => {
                self.actions.push_back(Action::Request(Request::ListSightings))
            }
            _ => {}
        }
    }

    /// The host has made a change, or has refused it. Returns that, unless the panel shows it.
    pub fn end_change(&mut self, change: &SettingChange, outcome: Result<()>) -> Result<()> {
        if self.panel != Some(Panel::Settings) {
            return outcome;
        }
        self.settings.end_change(change, outcome);
        Ok(())
    }

    /// What installing or uninstalling has said.
    #[cfg(not(target_family = "wasm"))]
    pub fn set_installed(&mut self, news: String) {
        if self.panel == Some(Panel::Settings) { self.settings.tell(news) } else { self.say(news) }
    }

    fn escape(&mut self, saver: &mut Saver) -> Result<()> {
        let is_holding =
            saver.editor().is_some_and(|it| it.stamp().is_some() || it.selection().is_some());
        // The panel's own button keeps what has been typed.
        if self.is_keyed && self.settings.cancel() {
            return Ok(());
        }
        if self.panel.is_some() {
            self.show(self.name_form.as_ref().and_then(NameForm::parent));
        } else if is_holding {
            edit(saver, Edit::Cancel)?;
        } else if self.has_focus {
            self.drop_focus();
        } else {
            self.actions.push_back(Action::System(SystemRequest::Quit));
        }
        Ok(())
    }

    /// Makes a pattern the board.
    pub fn open(&mut self, pattern: &PatternFile, saver: &mut Saver) -> Result<()> {
        self.input_at = self.now();
        let source = BoardSource::of(pattern, None, saver.world().seed()).map_err(Error::msg)?;
        self.close_panel();
        self.warn_of(pattern);
        edit(saver, Edit::Open(source))
    }

    fn warn_of(&mut self, pattern: &PatternFile) {
        if let Some(warning) = pattern.warning() {
            self.say(capitalised(warning) + ".");
        }
    }

    /// Makes it the stamp or, if it cannot be one, the board.
    fn pick_up(&mut self, file: PatternFile, saver: &mut Saver) -> Result<()> {
        let Some(pattern) = file.pattern() else { return self.open(&file, saver) };
        ensure!(!pattern.runs.is_empty(), "That pattern has no cells.");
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
        self.warn_of(&file);
        self.held = Some(file);
        self.pointer.tool = PointerTool::Draw;
        self.bring_out_tools();
        Ok(())
    }
}
