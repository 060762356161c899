//! The part of the saver that exists only when there is a user: the editor, and recent statistics.

use std::collections::VecDeque;

use super::player::Player;
use super::stage::Stage;
use super::track::{Caption, Track};
use crate::app::board::{Kept, LEAST_WORK, Reason};
use crate::app::editor::{Edit, EditContext, Editor, Effect, FLAT_ONLY, Tool};
use crate::app::simulation::{BoardSource, Environment, Space};
use crate::world::Stats;

/// For `QUICK_SECONDS` after an edit, cells fade as if the speed were at least `QUICK_SPEED`.
const QUICK_SECONDS: f64 = 0.4;
const QUICK_SPEED: f64 = 15.0;
const RECENT_STATS: usize = 900;

pub struct Editing {
    pub editor: Editor,
    /// The statistics of recent frames, the oldest first.
    pub recent_stats: VecDeque<Stats>,
    /// The times of the last two edits, the newer first.
    edited_at: [f64; 2],
}

impl Default for Editing {
    fn default() -> Self {
        let recent_stats = VecDeque::with_capacity(RECENT_STATS);
        Self { editor: Editor::default(), recent_stats, edited_at: [f64::MIN; 2] }
    }
}

impl Editing {
    pub fn note_edit(&mut self, now: f64) {
        self.edited_at = [now, self.edited_at[0]];
    }

    /// The least speed at which cells fade in and out. It is raised so that an edit shows at once.
    pub fn least_easing_speed(&self, now: f64) -> f64 {
        if now < self.edited_at[0] + QUICK_SECONDS { QUICK_SPEED } else { 0.0 }
    }

    /// Whether edits come fast enough to flash, as they do from a held key.
    pub fn is_repeating(&self, now: f64) -> bool {
        now < self.edited_at[1] + 2.0 * QUICK_SECONDS
    }

    pub fn note_stats(&mut self, stats: Stats) {
        let recent_stats = &mut self.recent_stats;
        recent_stats.truncate(recent_stats.partition_point(|it| it.generation < stats.generation));
        recent_stats.drain(..(recent_stats.len() + 1).saturating_sub(RECENT_STATS));
        recent_stats.push_back(stats);
    }

    /// Applies an edit to the user's board, and shows its effect. The error tells the user why
    /// nothing was done.
    pub fn apply(
        &mut self,
        edit: Edit,
        player: &mut Player,
        stage: &mut Stage,
    ) -> Result<Effect, String> {
        // A press draws nothing until a flight has tipped down, since the user could not aim it.
        if matches!(edit, Edit::Press(..)) && !stage.views.is_overhead() && !player.own.is_3d() {
            return Ok(Effect::None);
        }
        self.prepare(&edit, &mut player.own, stage)?;
        let leaves_flags_behind = match &edit {
            Edit::Open(_) | Edit::Restore(_) => true,
            Edit::StartOver(start) => player.own.board.is_left_for(start),
            _ => false,
        };
        let Track { board, setup, .. } = &mut player.own;
        let was_paused = board.record.is_paused;
        let environment = Environment { setup, space: Space::Screens(stage.views.panes()) };
        let mut context = EditContext { simulation: board, environment, kept: &mut player.kept };
        let effect = self.editor.apply(edit, &mut context)?;
        if effect == Effect::None {
            return Ok(effect);
        }
        board.record.is_paused |= was_paused;
        board.known.is_excused = true;
        if leaves_flags_behind {
            player.release_board();
        }
        if effect == Effect::Replaced {
            self.recent_stats.clear();
            stage.cues.director = Default::default();
            stage.views.fade_out();
        } else {
            let (views, input) = stage.views_of(player);
            views.hold();
            views.refresh(input);
            if let Effect::Erased(areas) = &effect {
                for &area in areas {
                    views.blank(area, input);
                }
            }
        }
        self.note_stats(player.own.board.world.stats());
        Ok(effect)
    }

    fn prepare(&self, edit: &Edit, track: &mut Track, stage: &mut Stage) -> Result<(), String> {
        match edit {
            Edit::Press(..) | Edit::Hold(_) | Edit::SelectAll | Edit::Delete if track.is_3d() => {
                return Err(FLAT_ONLY.into());
            }
            Edit::Open(BoardSource::Pattern { caption, .. }) => {
                track.caption = caption.clone().map(Caption::new);
            }
            Edit::StartOver(_) | Edit::Restore(_) | Edit::Undo => {
                track.caption.take_if(|it| !it.is_hint);
            }
            Edit::Press(..) | Edit::Hold(_) => {
                let world = &track.board.world;
                let is_pencil =
                    matches!(edit, Edit::Press(Tool::Draw, _)) && self.editor.stamp().is_none();
                if is_pencil && world.is_drawn_on() && world.content().population() == 0 {
                    // On a cleared board, the first cells would die before the next were drawn.
                    track.board.record.is_paused = true;
                }
                stage.views.hold();
            }
            Edit::StepBack => track.board.record.is_paused = true,
            _ => {}
        }
        Ok(())
    }
}

/// Stores a paused drawing among the kept boards. Call it before the user sets it running.
pub fn keep_paused_drawing(player: &mut Player) {
    let Track { scene, board, setup, .. } = player.shown_mut();
    if scene.is_none() && board.record.is_paused && board.record.work >= LEAST_WORK {
        let mut saved = board.branch(setup);
        // The stored board takes the new identity, or undoing a stroke would delete it.
        std::mem::swap(&mut saved.record.identity, &mut board.record.identity);
        player.kept.push(Kept { saved, reason: Reason::Run });
    }
}
