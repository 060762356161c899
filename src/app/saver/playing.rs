//! The saver as a toy: what it does for a user who edits, steps and looks around.

use std::collections::VecDeque;

use super::Saver;
use crate::app::editor::{Edit, EditContext, Editor, Effect};
use crate::app::simulation::Census;
use crate::formats::pattern::rle;
use crate::render::camera::{CameraMove, Projection};
use crate::render::view::View;

pub const FLAT_ONLY: &str = "Drawing, stamping and selecting are for the flat view.";
/// After this many seconds without input, the gliders come back and the view drifts again.
const AWAY_SECONDS: f64 = 120.0;
/// For this many seconds after an edit, cells ease at least as fast as at this speed.
const BRISK_SECONDS: f64 = 0.4;
const BRISK_SPEED: f64 = 15.0;
/// How many frames' censuses are kept.
const CHRONICLE: usize = 900;

pub struct Player {
    pub editor: Editor,
    chronicle: VecDeque<Census>,
    edited_at: f64,
}

impl Default for Player {
    fn default() -> Self {
        let chronicle = VecDeque::with_capacity(CHRONICLE);
        Self { editor: Editor::default(), chronicle, edited_at: f64::MIN }
    }
}

impl Saver {
    /// The error tells the user why nothing was done.
    pub fn edit(&mut self, edit: Edit) -> Result<(), String> {
        self.stir();
        let is_idle = matches!(edit, Edit::Drag(_) | Edit::Release | Edit::Cancel);
        if !is_idle && self.tour.take().is_some() {
            self.show_another_world();
            if !matches!(edit, Edit::Open(_) | Edit::Hold(_)) {
                return Err("The showcase has ended. This is your own board.".into());
            }
        }
        match &edit {
            Edit::Press(..) | Edit::Hold(_) | Edit::SelectAll | Edit::Delete if self.is_3d() => {
                return Err(FLAT_ONLY.into());
            }
            Edit::Open(source) => self.caption = source.caption().zip(Some(self.running_for)),
            Edit::Press(..) | Edit::Hold(_) => self.views.iter_mut().for_each(View::hold),
            Edit::StepBack => self.paused_for = Some(0.0),
            _ => {}
        }
        let player = self.player.get_or_insert_default();
        let mut context = EditContext {
            simulation: &mut self.simulation,
            setup: &self.setup,
            panes: &self.panes,
        };
        match player.editor.apply(edit, &mut context)? {
            Effect::None => return Ok(()),
            Effect::Repainted => {
                player.edited_at = self.running_for;
                self.each_view(|view, _, world, _| {
                    view.hold();
                    view.refresh(world);
                });
            }
            Effect::Replaced => self.show_another_world(),
        }
        self.uncut = None;
        self.take_census();
        Ok(())
    }

    /// Pauses, and runs one generation.
    pub fn step_forward(&mut self) {
        (self.paused_for, self.due) = (Some(0.0), 0.0);
        self.player.get_or_insert_default().edited_at = self.running_for;
        self.show(0.0, 1.0, false);
    }

    pub fn look(&mut self, pane: usize, look: CameraMove) {
        self.stir();
        let mut views = std::mem::take(&mut self.views);
        views[pane].look(look, self.world(), self.shot(pane));
        self.views = views;
    }

    /// For this run only.
    pub fn set_speed(&mut self, speed: f64) {
        self.setup.overrides.speed = Some(speed);
    }

    pub fn projection(&self, pane: usize) -> Projection {
        self.views[pane].projection()
    }

    pub fn is_paused(&self) -> bool {
        self.paused_for.is_some()
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.player.as_ref().map(|player| &player.editor)
    }

    /// The selected cells as RLE, or `None` without a selection.
    pub fn copy(&self) -> Option<String> {
        self.editor()?.copy(self.world().universe())
    }

    /// All the cells on show, and the extension for a file of them.
    pub fn to_file(&self) -> (String, &'static str) {
        self.tour.as_ref().map_or_else(
            || self.simulation.to_file(),
            |tour| (rle::write(tour.world.universe()), "rle"),
        )
    }

    /// Of the world on show.
    pub fn census(&self) -> Census {
        self.tour.as_ref().map_or_else(|| self.simulation.census(), |tour| Census::of(&tour.world))
    }

    pub fn rule_name(&self) -> String {
        self.volume()
            .map_or_else(|| self.world().universe().rule().name(), |it| it.volume.rule.name())
    }

    /// The censuses of recent frames, the oldest first.
    pub fn chronicle(&self) -> impl Iterator<Item = &Census> + Clone {
        self.player.iter().flat_map(|player| &player.chronicle)
    }

    pub(super) fn show_another_world(&mut self) {
        self.fade_out();
        self.player.iter_mut().for_each(|player| player.chronicle.clear());
    }

    pub(super) fn take_census(&mut self) {
        let Some(mut player) = self.player.take() else { return };
        let (census, chronicle) = (self.census(), &mut player.chronicle);
        chronicle.truncate(chronicle.partition_point(|it| it.generation < census.generation));
        chronicle.drain(..(chronicle.len() + 1).saturating_sub(CHRONICLE));
        chronicle.push_back(census);
        self.player = Some(player);
    }

    pub(super) fn lose_bearings(&mut self) {
        self.player.iter_mut().for_each(|player| player.editor.lose_bearings());
    }

    /// The least speed for cells to ease at, so that the user's own show at once.
    pub(super) fn briskness(&self) -> f64 {
        let edited = |player: &Player| self.running_for < player.edited_at + BRISK_SECONDS;
        if self.player.as_ref().is_some_and(edited) { BRISK_SPEED } else { 0.0 }
    }

    pub(super) fn notice_absence(&mut self) {
        if self.player.is_some() && (self.alone_for < AWAY_SECONDS || self.is_paused()) {
            return;
        }
        let was_left_alone = self.simulation.world.tend_again();
        self.views.iter_mut().for_each(View::let_go);
        if let (Some(player), true) = (&mut self.player, was_left_alone) {
            player.editor.timeline.mark();
        }
    }
}
