//! Carries out an [`Action`].

use anyhow::{Context, Error, Result, bail, ensure};

use super::Interface;
use super::action::{Action, Naming, Request, SystemRequest};
use super::library::Use;
use super::naming::NameForm;
use super::panels::OpenPanel;
use super::pointer::{BoardInput, PointerTool, has_stamp_or_selection, selection, stamp};
use super::routing::Device;
use super::settings::next_step;
use super::status::Hiding;
use crate::app::editor::{Edit, FLAT_ONLY, Stamp, Tool};
use crate::app::playlist::title;
use crate::app::saver::{Event, Saver};
use crate::app::settings::Mark;
use crate::app::simulation::BoardSource;
use crate::base::text::capitalised;
use crate::formats::pattern_file::PatternFile;
use crate::render::camera::CameraMove;
use crate::store::clock::Instant;
use crate::store::library;
use crate::world::policy::Start;

/// How far an arrow key pans, as a share of the screen's height.
const PAN_STEP: f64 = 0.08;
const SPEEDS: [f64; 14] =
    [0.5, 1.0, 2.0, 4.0, 6.0, 10.0, 15.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1_000.0, 3_000.0];

fn edit(saver: &mut Saver, edit: Edit) -> Result<()> {
    saver.edit(edit).map_err(Error::msg)
}

/// The file contents and extension for the selection, or for the whole board if there is none.
fn to_file(saver: &Saver) -> Result<(String, &'static str)> {
    if selection(saver).is_none() {
        return Ok(saver.world().to_file());
    }
    Ok((saver.selected_cells().context("The selection has no cells in it.")?, "rle"))
}

impl Interface {
    /// Performs the queued actions until it meets a request for the host, which it returns.
    pub fn next_request(&mut self, saver: &mut Saver) -> Option<Request> {
        while let Some(action) = self.actions.pop_front() {
            self.surface.is_stale |= !matches!(action, Action::Board(BoardInput::Move(_)));
            let keeps_undo = matches!(
                action,
                Action::Undo
                    | Action::Board(BoardInput::Move(_) | BoardInput::Release)
                    | Action::Request(Request::MarkScene(..))
            );
            if !keeps_undo {
                self.hiding = None;
            }
            if matches!(action, Action::Request(Request::GoToScene(_))) {
                self.pointer.has_tools = false;
            }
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
            Action::Forward => saver.handle(Event::StepForward),
            Action::Back => edit(saver, Edit::StepBack)?,
            Action::Faster | Action::Slower => {
                let speed = next_step(&SPEEDS, saver.shown().speed(), action == Action::Faster);
                saver.handle(Event::SetSpeed(speed));
                let is_reduced = saver.settings().reduced_motion;
                let why = if is_reduced { ", with reduced motion" } else { ", for this run" };
                self.say(format!("Speed: {} a second{why}", saver.shown().speed()));
            }
            Action::LeaveScene => saver.handle(Event::ShowOwnBoard),
            Action::Mark(mark) => self.toggle_mark(mark, saver)?,
            Action::ShowScene(name) => saver.handle(Event::ShowScene(name)),
            Action::Soup => {
                edit(saver, Edit::StartOver(saver.player().own.setup.policy().later_start()))?
            }
            Action::Clear => {
                edit(saver, Edit::StartOver(Start::Empty))?;
                self.bring_out_tools();
            }
            Action::Undo if let Some(Hiding { scene, mark_before, .. }) = self.hiding.take() => {
                self.actions.push_front(Action::ShowScene(scene.clone()));
                self.actions.push_front(Request::MarkScene(scene, mark_before).into());
            }
            Action::Undo => edit(saver, Edit::Undo)?,
            Action::Redo => edit(saver, Edit::Redo)?,
            Action::Tools if self.pointer.has_tools && self.panels.open.is_none() => {
                self.pointer.has_tools = false;
                edit(saver, Edit::Cancel)?;
            }
            Action::Tools => {
                self.show(None);
                self.leave_scene_to_draw(saver);
                self.bring_out_tools();
            }
            Action::Take(tool) if tool != PointerTool::Pan && saver.shown().is_3d() => {
                bail!(FLAT_ONLY)
            }
            Action::Take(tool) => {
                if tool != PointerTool::Pan {
                    self.leave_scene_to_draw(saver);
                }
                self.pointer.tool = tool;
                self.bring_out_tools();
                edit(saver, Edit::PutStampAway)?;
            }
            Action::Board(input) => {
                let was_paused = saver.shown().is_paused();
                self.pointer.follow(input, saver).map_err(Error::msg)?;
                if saver.shown().is_paused() && !was_paused {
                    self.say("Paused, so that you can draw.".into());
                }
            }
            Action::Zoom(factor) => {
                let middle = [screen.width / 2, screen.height / 2].map(f64::from);
                saver.handle(Event::MoveCamera(0, CameraMove::Zoom(factor, middle)));
            }
            Action::Pan(x, y) => {
                let step = PAN_STEP * f64::from(screen.height);
                saver.handle(Event::MoveCamera(0, CameraMove::Pan([x * step, y * step])));
            }
            Action::Fit => self.fit(saver),
            Action::Dive => {
                edit(saver, Edit::Cancel)?;
                saver.toggle_dive().map_err(Error::msg)?;
                self.pointer.has_tools = false;
            }
            Action::Rotate => edit(saver, Edit::Rotate)?,
            Action::Flip => edit(saver, Edit::Flip)?,
            Action::PlaceStamp if stamp(saver).is_none() => {}
            Action::PlaceStamp => {
                let (_, cell) = self.pointer.aimed(saver);
                edit(saver, Edit::Press(Tool::Draw, cell))?;
            }
            Action::OpenStamp => {
                if let Some(pattern) = self.pointer.stamp_source.take()
                    && stamp(saver).is_some()
                {
                    self.open(&pattern, saver)?;
                }
            }
            Action::SelectAll => {
                edit(saver, Edit::SelectAll)?;
                self.wake();
                if selection(saver).is_some_and(|it| !saver.views().shows_all(it)) {
                    self.fit(saver);
                }
            }
            Action::Copy => {
                self.copy(to_file(saver)?.0);
                let copied = if selection(saver).is_some() { "selection" } else { "board" };
                self.say(format!("Copied the {copied}."));
            }
            Action::Cut => {
                self.copy(saver.selected_cells().context("Select some cells first.")?);
                edit(saver, Edit::Delete)?;
            }
            Action::Delete => edit(saver, Edit::Delete)?,
            Action::Save => {
                let (text, extension) = to_file(saver)?;
                self.ask_name(Naming::Pattern { text, extension }, saver);
            }
            Action::AskName(naming) => self.ask_name(naming, saver),
            Action::Population => self.shows_population ^= true,
            Action::Toggle(panel) if self.panels.is_open(panel) => self.show(None),
            Action::Toggle(panel) => self.show(Some(panel)),
            Action::ClosePanel => self.show(None),
            Action::Escape => self.escape(saver)?,
            Action::Choose(index, using) => {
                let pattern = self.panels.pattern(index)?;
                self.show(None);
                match using {
                    Use::Open => self.open(&pattern, saver)?,
                    Use::Stamp | Use::Manage => self.pick_up(pattern, saver)?,
                }
            }
            Action::PickUp(text) => {
                ensure!(
                    !text.trim().is_empty(),
                    "There is nothing to paste. Copy a pattern first."
                );
                let pattern = library::read_pattern("the clipboard", text.into(), None)?;
                self.show(None);
                self.pick_up(pattern, saver)?
            }
            Action::Say(remark) => self.say(remark),
            // `next_request` passes these to its caller, so they never get here.
            Action::Request(_) | Action::System(_) => {}
        }
        Ok(())
    }

    /// Gives a mark to the scene on show, or to the one that the user points at in the gallery. If
    /// the scene has that mark, takes it away.
    fn toggle_mark(&mut self, mark: Mark, saver: &Saver) -> Result<()> {
        let player = saver.player();
        let pointed =
            self.panels.settings_mut().and_then(|it| it.pointed_scene().map(String::from));
        let is_in_gallery = pointed.is_some();
        let scene = pointed.or(player.scene_file().map(String::from));
        let scene =
            scene.context("Only a scene can be liked or hidden. Press > to see other scenes.")?;
        let mark_before = player.preferences.mark(&scene);
        let mark = if mark == mark_before { Mark::Unmarked } else { mark };
        self.actions.push_front(Request::MarkScene(scene.clone(), mark).into());
        self.remark = None;
        self.wake();
        match mark {
            _ if is_in_gallery => {}
            Mark::Hidden => {
                self.hiding = Some(Hiding { scene, mark_before, hidden_at: Instant::now() })
            }
            Mark::Liked if player.preferences.has_favourites() => {}
            Mark::Liked => {
                self.say(format!(
                    "{} is a favourite. The settings can play just those.",
                    title(&scene)
                ));
            }
            Mark::Unmarked => {}
        }
        Ok(())
    }

    fn leave_scene_to_draw(&mut self, saver: &mut Saver) {
        if saver.player().scene().is_some() {
            saver.handle(Event::ShowOwnBoard);
            self.say("The tools are for your own board. Press > to go back to the scenes.".into());
        }
    }

    fn bring_out_tools(&mut self) {
        self.pointer.has_tools = true;
        self.wake();
    }

    fn copy(&mut self, text: String) {
        self.actions.push_back(Action::System(SystemRequest::Copy(text)));
    }

    fn fit(&self, saver: &mut Saver) {
        // Room is left even for a hidden bar, since it comes back when the pointer moves.
        let bar = f64::from(self.surface.bar_height).max(80.0 * saver.panes()[0].screen.density);
        for pane in 0..saver.panes().len() {
            saver.handle(Event::MoveCamera(pane, CameraMove::Fit(bar)));
        }
    }

    fn ask_name(&mut self, naming: Naming, saver: &Saver) {
        self.replace_panel(Some(OpenPanel::Name(NameForm::new(naming, saver))));
    }

    fn escape(&mut self, saver: &mut Saver) -> Result<()> {
        // The Esc key discards a typed setting, whereas the panel's Close button applies it.
        if self.input.device == Device::Keyboard
            && self.panels.settings_mut().is_some_and(|it| it.cancel())
        {
            return Ok(());
        }
        if let Some(panel) = &self.panels.open {
            self.show(if let OpenPanel::Name(form) = panel { form.parent() } else { None });
        } else if has_stamp_or_selection(saver) {
            edit(saver, Edit::Cancel)?;
        } else if self.surface.has_focus() {
            self.surface.drop_focus();
        } else if saver.can_surface() {
            saver.surface();
        } else if self.pointer.has_tools {
            self.actions.push_back(Action::Tools);
        } else {
            self.actions.push_back(Action::System(SystemRequest::Quit));
        }
        Ok(())
    }

    pub fn open(&mut self, pattern: &PatternFile, saver: &mut Saver) -> Result<()> {
        self.presence.note_input();
        let source = BoardSource::of(pattern, None, saver.world().seed()).map_err(Error::msg)?;
        self.close_panel();
        self.warn_of(pattern);
        edit(saver, Edit::Open(source))
    }

    fn warn_of(&mut self, pattern: &PatternFile) {
        if let Some(warning) = pattern.warning() {
            self.say(capitalised(&warning) + ".");
        }
    }

    /// Makes a pattern the stamp, which a click places. If it does not suit this board, opens it.
    fn pick_up(&mut self, file: PatternFile, saver: &mut Saver) -> Result<()> {
        let Some(pattern) = file.pattern() else { return self.open(&file, saver) };
        ensure!(!pattern.runs.is_empty(), "That pattern has no cells.");
        let own = saver.player().own.board.world.rule();
        if Stamp::new(&file, &own).and_then(|stamp| saver.edit(Edit::Hold(stamp))).is_err() {
            let remark =
                "It cannot be stamped here, so it has a board of its own. Undo brings yours back.";
            self.say(remark.into());
            return self.open(&file, saver);
        }
        if self.input.device == Device::Finger {
            self.say("Drag it where you want it, and press Place.".into());
        }
        let rule = file.rule().on_grid(None);
        if !rule.has_same_patterns(&own) {
            let name = rule.name();
            self.say(format!("This pattern is for {name}. Open it to run it under that rule."));
        }
        self.warn_of(&file);
        self.pointer.stamp_source = Some(file);
        self.pointer.aim = None;
        self.pointer.tool = PointerTool::Draw;
        self.bring_out_tools();
        Ok(())
    }
}
