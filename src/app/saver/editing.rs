//! What the saver does for a user who edits, steps and looks around.

use std::collections::VecDeque;

use super::Saver;
use super::running::input;
use super::show::Showing;
use crate::app::board::{Change, Kept, LEAST_WORK, Reason};
use crate::app::editor::{Edit, EditContext, Editor, Effect, FLAT_ONLY, Tool};
use crate::app::settings::BoardFlags;
use crate::app::simulation::{BoardSource, Environment, Space};
use crate::render::camera::{CameraMove, Projection};
use crate::world::Stats;

/// For this many seconds after an edit, cells ease at least as fast as at this speed.
const QUICK_SECONDS: f64 = 0.4;
const QUICK_SPEED: f64 = 15.0;
/// How many frames' stats are kept.
const RECENT_STATS: usize = 900;

pub struct Editing {
    pub editor: Editor,
    recent_stats: VecDeque<Stats>,
    /// The times of the last two changes by hand, the newer first.
    edited_at: [f64; 2],
}

impl Default for Editing {
    fn default() -> Self {
        let recent_stats = VecDeque::with_capacity(RECENT_STATS);
        Self { editor: Editor::default(), recent_stats, edited_at: [f64::MIN; 2] }
    }
}

impl Editing {
    fn note_edit(&mut self, now: f64) {
        self.edited_at = [now, self.edited_at[0]];
    }

    /// The least speed for cells to ease at, so that the user's own show at once.
    pub fn least_speed(&self, now: f64) -> f64 {
        if now < self.edited_at[0] + QUICK_SECONDS { QUICK_SPEED } else { 0.0 }
    }

    /// Whether changes by hand come fast enough to flash, as they do from a held key.
    pub fn is_repeating(&self, now: f64) -> bool {
        now < self.edited_at[1] + 2.0 * QUICK_SECONDS
    }

    pub fn note_stats(&mut self, stats: Stats) {
        let recent_stats = &mut self.recent_stats;
        recent_stats.truncate(recent_stats.partition_point(|it| it.generation < stats.generation));
        recent_stats.drain(..(recent_stats.len() + 1).saturating_sub(RECENT_STATS));
        recent_stats.push_back(stats);
    }
}

impl Saver {
    /// The error tells the user why nothing was done.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        self.wake();
        if !matches!(edit, Edit::Drag(_) | Edit::Release | Edit::Cancel | Edit::PutStampAway) {
            self.prepare_for(&edit)?;
        }
        let is_restore = matches!(edit, Edit::Restore(_));
        let leaves_pattern =
            matches!(&edit, Edit::StartOver(start) if self.show.board.is_left_for(start));
        let editing = self.editing.get_or_insert_default();
        let mut context = EditContext {
            simulation: &mut self.show.board,
            environment: Environment {
                setup: &self.setup,
                space: Space::Screens(self.views.panes()),
            },
            kept: &mut self.kept,
        };
        let board = context.simulation.record.identity;
        match editing.editor.apply(edit, &mut context)? {
            Effect::None => return Ok(()),
            effect @ (Effect::Repainted | Effect::Erased(_)) => {
                editing.note_edit(self.playback.running_for);
                self.views.hold();
                self.views.refresh(input!(self));
                if let Effect::Erased(areas) = effect {
                    for area in areas {
                        self.views.blank(area, input!(self));
                    }
                }
            }
            Effect::Replaced => {
                editing.recent_stats.clear();
                self.guide.forget_tallies();
                self.staging.director = Default::default();
                self.views.fade_out();
            }
        }
        editing.note_stats(self.show.world().stats());
        self.note_change(Change::Edit);
        self.guide.forget();
        self.show.board.known.is_excused = true;
        if is_restore || leaves_pattern {
            self.end_flags();
        }
        if self.board_identity() != board {
            self.resume_pause();
        }
        Ok(())
    }

    fn prepare_for(&mut self, edit: &Edit) -> Result<(), String> {
        self.update_record();
        if self.show_own_board()
            && !matches!(edit, Edit::Open(_) | Edit::Restore(_) | Edit::Hold(_))
        {
            return Err("This is your own board. Press > to go back to the scenes.".into());
        }
        self.end_opening();
        match edit {
            Edit::Press(..) | Edit::Hold(_) | Edit::SelectAll | Edit::Delete if self.is_3d() => {
                return Err(FLAT_ONLY.into());
            }
            Edit::Open(BoardSource::Pattern { caption, .. }) => {
                self.flags = BoardFlags::default();
                self.show_pattern(caption.clone());
            }
            Edit::StartOver(_) | Edit::Restore(_) | Edit::Undo => {
                self.show.showing = Showing::Board
            }
            Edit::Press(Tool::Draw, _) if self.is_cleared() => {
                // The first cells would die before the next were drawn.
                self.playback.set_paused(true);
                self.views.hold();
            }
            Edit::Press(..) | Edit::Hold(_) => self.views.hold(),
            Edit::StepBack => self.playback.set_paused(true),
            _ => {}
        }
        Ok(())
    }

    /// Whether the board is empty by the user's hand, and the pencil would draw on it.
    fn is_cleared(&self) -> bool {
        let has_stamp = self.editor().is_some_and(|it| it.stamp().is_some());
        !has_stamp && self.world().is_drawn_on() && self.world().content().population() == 0
    }

    /// Whether all of the selection is in sight.
    pub fn shows_selection(&self) -> bool {
        self.editor().and_then(Editor::selection).is_none_or(|it| self.views.shows_all(it))
    }

    /// Keeps a paused drawing as it was drawn. Call it before the user sets that going.
    pub(super) fn keep_paused_drawing(&mut self) {
        if self.is_paused() && !self.show.is_playing() && self.show.board.record.work >= LEAST_WORK
        {
            self.update_record();
            let mut saved = self.show.board.branch(&self.setup);
            // The kept one counts as the copy, or undoing a stroke would take it off the shelf.
            std::mem::swap(&mut saved.record.identity, &mut self.show.board.record.identity);
            self.kept.push(Kept { saved, reason: Reason::Run });
        }
    }

    /// Pauses, and runs one generation.
    pub fn step_forward(&mut self) {
        self.keep_paused_drawing();
        self.playback.set_paused(true);
        self.playback.due = 0.0;
        self.note_change(Change::Playback);
        self.editing.get_or_insert_default().note_edit(self.playback.running_for);
        self.end_opening();
        // No generation runs while a board fades out.
        self.views.skip_fades();
        self.move_on(0.0, 1.0);
    }

    pub fn move_camera(&mut self, pane: usize, movement: CameraMove) {
        self.wake();
        self.views.move_camera(pane, movement, input!(self));
    }

    /// For this run only, or for this turn of a scene.
    pub fn set_speed(&mut self, speed: f64) {
        let setup = self.show.playing_mut().map_or(&mut self.setup, |it| &mut it.scene.setup);
        setup.overrides.speed = Some(speed);
        let policy = self.shown_setup().policy();
        self.show.shown_mut().world.set_policy(policy);
        if let Some(editing) = &mut self.editing {
            editing.editor.timeline.mark();
        }
    }

    pub fn projection(&self, pane: usize) -> Projection {
        self.views.projection(pane)
    }

    pub fn is_paused(&self) -> bool {
        self.playback.is_paused()
    }

    /// The user has saved what is on show under this name. A scene or a selection is no board.
    pub fn name_board(&mut self, name: &str) {
        if !self.show.is_playing() && self.editor().and_then(Editor::selection).is_none() {
            self.show.board.record.name = Some(name.to_owned());
            self.note_change(Change::Playback);
        }
    }

    /// Whether the user has changed any cells in this run.
    pub fn has_edits(&self) -> bool {
        self.editor().is_some_and(Editor::can_undo)
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editing.as_ref().map(|editing| &editing.editor)
    }

    /// The selected cells as RLE, or `None` if there are none.
    pub fn copy(&self) -> Option<String> {
        self.editor()?.copy(self.world().content())
    }

    /// Of recent frames, the oldest first.
    pub fn recent_stats(&self) -> impl Iterator<Item = &Stats> + Clone {
        self.editing.iter().flat_map(|editing| &editing.recent_stats)
    }

    /// A board that was left paused comes back paused, if there is a user to run it.
    pub(super) fn resume_pause(&mut self) {
        if self.editing.is_some() && self.show.board.record.is_paused && !self.show.is_playing() {
            self.playback.set_paused(true);
        }
    }

    pub(super) fn show_another_world(&mut self) {
        self.views.fade_out();
        self.stage(false);
        self.guide.forget_tallies();
        if let Some(editing) = &mut self.editing {
            editing.recent_stats.clear();
        }
    }

    pub(super) fn notice_absence(&mut self) {
        if self.editing.is_some() && (!self.playback.is_user_away() || self.is_paused()) {
            return;
        }
        if self.views.release() {
            self.staging.director = Default::default();
        }
        if self.show.board.world.is_drawn_on() {
            self.kept.extend(self.show.board.resume_launches(&self.setup));
            if let Some(editing) = &mut self.editing {
                editing.editor.timeline.mark();
            }
        }
    }
}
