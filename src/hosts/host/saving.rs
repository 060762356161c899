//! When a display saves its boards, and whether that is working.

use std::sync::MutexGuard;
use std::time::Duration;

use anyhow::{Error, Result, ensure};

use super::notices::Notices;
use super::start::scene_slot;
use crate::app::board::{
    Change, Kept, Label, Reason, SaveStatus, Saved, Shelf, Slot, autosave_wait,
};
use crate::app::editor::Editor;
use crate::app::saver::Saver;
use crate::app::sightings::Sightings;
use crate::store::boards::{InUse, Keeper, SlotShelf, Worker};
use crate::store::{clock, storage};

/// How often the session's lock is renewed, or tried while another display has it.
const LOCK_CHECK: Duration = Duration::from_secs(1);
/// How often to look whether another program has replaced the session.
const SESSION_CHECK: Duration = Duration::from_secs(5);

/// How a job has ended.
enum Outcome {
    Nothing,
    /// Holds the bytes written, and the user's change that the save was to hold.
    Saved(Result<usize>, Option<Change>),
    LockWon,
    /// Another program has replaced the session.
    Replaced,
    CheckFailed(Error),
}

struct Failure {
    is_second_copy: bool,
    message: String,
}

pub struct Saving {
    worker: Worker<(Outcome, Vec<String>)>,
    /// The slot of the user's board.
    pub slot: Slot,
    /// False for a preview, and for a user with no config folder.
    has_folder: bool,
    failure: Option<Failure>,
    /// The sightings and the most important change of the user's since the last save.
    pub sighted: Sightings,
    unsaved: Option<Change>,
    /// The bytes that the last save took, or `None` if it failed or there has been none.
    written: Option<usize>,
    /// Whether the user was told at the start that this run is not saved.
    never_worked: bool,
    is_due: bool,
    /// Whether it has been saved and released, and has not run since.
    is_finished: bool,
    since_save: Duration,
    since_check: Duration,
}

fn check_session(keeper: &mut Keeper) -> Result<Outcome> {
    Ok(if keeper.hold_everyday()? {
        Outcome::LockWon
    } else if keeper.keep_copied_in()? {
        Outcome::Replaced
    } else {
        Outcome::Nothing
    })
}

/// If this fails with [`InUse`], whatever the user has drawn is on the shelf.
fn save_board(keeper: &mut Keeper, saved: Saved, slot: &Slot, is_edited: bool) -> Result<()> {
    if *slot == Slot::Everyday
        && let Err(error) = keeper.hold_everyday()
    {
        if error.is::<InUse>() && is_edited {
            // The other copy has the board, but not what was drawn here.
            match saved.record.is_drawn {
                true => keeper.keep(Kept { saved, reason: Reason::SecondCopy }, slot)?,
                false => keeper.write_kept()?,
            }
        }
        return Err(error);
    }
    keeper.save(saved, slot)
}

/// Waits for the disk only when a board is looked for.
impl Shelf for Saving {
    fn newest_waiting(&mut self, suits: &dyn Fn(&Label) -> bool) -> Option<Saved> {
        SlotShelf(&mut self.worker.keeper(), &self.slot).newest_waiting(suits)
    }
}

impl Saving {
    /// `failure` is why the session could not be opened for writing.
    pub fn new(
        mut keeper: Keeper,
        slot: Slot,
        failure: Option<Error>,
        notices: &mut Notices,
    ) -> Self {
        for remark in keeper.remarks.drain(..) {
            notices.remark(remark);
        }
        let mut saving = Self {
            slot,
            has_folder: keeper.has_folder(),
            written: Some(keeper.take_written()).filter(|&bytes| bytes > 0),
            worker: Worker::start(keeper),
            failure: None,
            sighted: Sightings::default(),
            unsaved: None,
            never_worked: failure.is_some(),
            is_due: false,
            is_finished: false,
            since_save: Duration::ZERO,
            since_check: Duration::ZERO,
        };
        saving.set_failure(failure, notices);
        saving
    }

    pub fn status(&self) -> SaveStatus<'_> {
        let unsaved = match (&self.failure, &self.slot) {
            (Some(failure), _) => Some(failure.message.as_str()),
            (None, Slot::Link(_)) if self.has_folder => {
                Some("This came with a link. If you change it, it joins your kept boards.")
            }
            (None, _) => None,
        };
        SaveStatus { slot: &self.slot, unsaved }
    }

    /// Waits for the jobs under way.
    pub fn keeper(&mut self) -> MutexGuard<'_, Keeper> {
        self.worker.keeper()
    }

    /// From now on the board on show is the everyday board.
    pub fn end_try_out(&mut self) {
        self.slot = Slot::Everyday;
        self.is_due = true;
    }

    fn run(&mut self, job: impl FnOnce(&mut Keeper) -> Outcome + Send + 'static) {
        self.worker.run(|keeper| (job(keeper), std::mem::take(&mut keeper.remarks)));
    }

    /// Puts boards on the shelf. The board that has replaced them is saved soon after.
    pub fn keep(&mut self, boards: impl IntoIterator<Item = Kept>) {
        for kept in boards {
            self.is_due = true;
            let slot = self.slot.clone();
            self.run(move |keeper| {
                // If this fails, the next save says so.
                let _ = keeper.keep(kept, &slot);
                Outcome::Nothing
            });
        }
    }

    /// Takes the replaced boards, the sightings and word of the user's changes from the saver.
    fn collect(&mut self, saver: &mut Saver) {
        self.keep(saver.take_kept());
        self.unsaved = self.unsaved.max(saver.take_change());
        for report in saver.guide.reports.drain(..) {
            self.sighted.take_in(report, clock::unix_seconds());
        }
    }

    pub fn save(&mut self, saver: &mut Saver) {
        self.collect(saver);
        self.is_due = false;
        self.since_save = Duration::ZERO;
        let is_edited =
            saver.editor().is_some_and(Editor::can_undo) || self.unsaved == Some(Change::Edit);
        match self.slot {
            _ if self.is_finished || !self.has_folder => {}
            Slot::Link(_) if is_edited => self.save_link(saver),
            // A link brings its board again, so that is saved only once the user has changed it.
            Slot::Link(_) => {}
            _ => self.save_all(saver),
        }
    }

    fn save_all(&mut self, saver: &Saver) {
        let saved = saver.save();
        let slot = self.slot.clone();
        let player = saver.player();
        let scene =
            scene_slot(&player.preferences.overrides, &slot).map(|it| (player.save_scene(), it));
        let sighted = std::mem::take(&mut self.sighted);
        let change = self.unsaved.take();
        self.run(move |keeper| {
            let outcome = save_board(keeper, saved, &slot, change == Some(Change::Edit));
            if let Some((scene, slot)) = scene {
                // A scene that is not saved starts again, which loses nothing of the user's.
                let _ = keeper.save_scene(scene, &slot);
            }
            // A second copy runs the same board as the first, and sees the same.
            if !outcome.as_ref().is_err_and(|it| it.is::<InUse>()) {
                keeper.sightings.unsaved.extend(sighted.iter());
            }
            if outcome.is_ok() {
                keeper.save_sightings();
            }
            Outcome::Saved(outcome.map(|()| keeper.take_written()), change)
        });
    }

    fn save_link(&mut self, saver: &Saver) {
        let saved = saver.save();
        let slot = self.slot.clone();
        let change = self.unsaved.take();
        self.run(move |keeper| {
            let outcome = match saved.world.content().population() {
                0 => keeper.write_kept(),
                _ => keeper.keep(Kept { saved, reason: Reason::Link }, &slot),
            };
            Outcome::Saved(outcome.map(|()| keeper.take_written()), change)
        });
    }

    fn is_second_copy(&self) -> bool {
        self.failure.as_ref().is_some_and(|it| it.is_second_copy)
    }

    /// Keeps the boards that have been replaced, and saves if that is due. `elapsed` is the time
    /// since the last call.
    pub fn attend(&mut self, elapsed: Duration, saver: &mut Saver, notices: &mut Notices) {
        self.since_save += elapsed;
        self.since_check += elapsed;
        self.is_due |= std::mem::take(&mut self.is_finished);
        self.collect(saver);
        self.take_outcomes(saver, notices);
        if self.worker.is_busy() {
            return;
        }
        let has_session = self.slot == Slot::Everyday && self.has_folder;
        let check_wait =
            if storage::LOCKS_EXPIRE || self.is_second_copy() { LOCK_CHECK } else { SESSION_CHECK };
        if self.is_due || self.since_save >= autosave_wait(self.unsaved, self.written) {
            self.save(saver);
        } else if has_session && self.since_check >= check_wait {
            self.since_check = Duration::ZERO;
            self.run(|keeper| check_session(keeper).unwrap_or_else(Outcome::CheckFailed));
        }
    }

    pub fn take_outcomes(&mut self, saver: &Saver, notices: &mut Notices) {
        for (outcome, remarks) in self.worker.outcomes() {
            for remark in remarks {
                notices.remark(remark);
            }
            match outcome {
                Outcome::Nothing => {}
                Outcome::LockWon => self.is_due = true,
                // A drawing is now only in memory. Any other board waits for its turn, or two
                // computers that sync a folder would answer each other's saves without end.
                Outcome::Replaced => {
                    if saver.player().own.board.world.is_drawn_on() {
                        self.unsaved = Some(Change::Edit);
                    }
                }
                Outcome::CheckFailed(error) => self.set_failure(Some(error), notices),
                Outcome::Saved(outcome, change) => {
                    self.never_worked &= outcome.is_err();
                    if let Ok(bytes) = outcome {
                        self.written = Some(bytes);
                    }
                    if outcome.as_ref().is_err_and(|it| !it.is::<InUse>()) {
                        self.unsaved = self.unsaved.max(change);
                    }
                    self.set_failure(outcome.err(), notices);
                }
            }
        }
    }

    /// A failure is reported when it begins, and not at every try.
    fn set_failure(&mut self, error: Option<Error>, notices: &mut Notices) {
        let failure = error.map(|error| {
            let is_second_copy = error.is::<InUse>();
            let advice =
                if is_second_copy { storage::SECOND_COPY_ADVICE } else { storage::SAVING_ADVICE };
            Failure { is_second_copy, message: format!("Not saved: {error:#}. {advice}") }
        });
        if failure.is_some() {
            self.written = None;
        }
        let kind = |failure: &Option<Failure>| failure.as_ref().map(|it| it.is_second_copy);
        if kind(&failure) == kind(&self.failure) {
            return;
        }
        if let Some(earlier) = std::mem::replace(&mut self.failure, failure) {
            notices.withdraw(&earlier.message);
        }
        if let Some(failure) = &self.failure {
            notices.remark(failure.message.clone());
        }
    }

    fn await_jobs(&mut self, saver: &Saver, notices: &mut Notices) {
        drop(self.worker.keeper());
        self.take_outcomes(saver, notices);
    }

    /// Saves the user's edits if there are unsaved ones, and waits. Returns whether all are saved.
    pub fn save_edits(&mut self, saver: &mut Saver, notices: &mut Notices) -> bool {
        self.collect(saver);
        self.await_jobs(saver, notices);
        if self.unsaved == Some(Change::Edit) {
            self.save(saver);
            self.await_jobs(saver, notices);
        }
        self.unsaved != Some(Change::Edit)
    }

    /// Saves, waits for that, and lets another display take over.
    pub fn finish(&mut self, saver: &mut Saver, notices: &mut Notices) -> Result<()> {
        self.save(saver);
        self.worker.keeper().release();
        self.is_finished = true;
        self.take_outcomes(saver, notices);
        // The cause has been told already.
        let is_expected =
            self.is_second_copy() || self.never_worked && self.unsaved != Some(Change::Edit);
        ensure!(self.failure.is_none() || is_expected, "the board could not be saved");
        Ok(())
    }
}
