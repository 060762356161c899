//! When a display saves, and what it knows of how that is going.

use std::sync::MutexGuard;
use std::time::Duration;

use anyhow::{Error, Result};

use super::notices::Notices;
use crate::app::board::{Kept, Reason, SaveStatus};
use crate::app::saver::Saver;
use crate::app::sightings::Sightings;
use crate::store::boards::{InUse, Keeper, Worker};
use crate::store::clock::{self, Instant};
use crate::store::storage;

const AUTOSAVE: Duration = Duration::from_secs(30);
/// A wallpaper runs all day, and nobody works on its board.
const WALLPAPER_AUTOSAVE: Duration = Duration::from_secs(300);
/// How often the session's lock is renewed, or tried while another display has it.
const LOCK_CHECK: Duration = Duration::from_secs(1);

/// How a job has ended.
enum Outcome {
    /// If keeping a board has failed, the next save says so.
    Kept,
    Saved(Result<()>),
    /// With whether the lock has just been won.
    Locked(Result<bool>),
}

struct Failure {
    is_second_copy: bool,
    message: String,
}

pub struct Saving {
    worker: Worker<(Outcome, Vec<String>)>,
    /// As the keeper has them.
    try_out: Option<String>,
    is_read_only: bool,
    failure: Option<Failure>,
    /// Since the last save.
    sighted: Sightings,
    /// Whether the user was told at the start that this run is not saved.
    never_worked: bool,
    is_due: bool,
    /// Whether it has been saved and released, and has not run since.
    is_finished: bool,
    saved_at: Instant,
    lock_checked_at: Instant,
}

impl Saving {
    /// `failure` is why the session could not be opened for writing.
    pub fn new(mut keeper: Keeper, failure: Option<Error>, notices: &mut Notices) -> Self {
        keeper.remarks.drain(..).for_each(|remark| notices.remark(remark));
        let mut saving = Self {
            try_out: keeper.slot.try_out.clone(),
            is_read_only: keeper.is_read_only,
            worker: Worker::start(keeper),
            failure: None,
            sighted: Sightings::default(),
            never_worked: failure.is_some(),
            is_due: false,
            is_finished: false,
            saved_at: Instant::now(),
            lock_checked_at: Instant::now(),
        };
        saving.set_failure(failure, notices);
        saving
    }

    pub fn try_out(&self) -> Option<&str> {
        self.try_out.as_deref()
    }

    pub fn status(&self) -> SaveStatus<'_> {
        SaveStatus {
            try_out: self.try_out(),
            unsaved: match &self.failure {
                Some(failure) => Some(&failure.message),
                None => self.is_read_only.then_some(
                    "This came with a link. If you change it, it joins your kept boards.",
                ),
            },
        }
    }

    /// Waits for the jobs under way.
    pub fn keeper(&mut self) -> MutexGuard<'_, Keeper> {
        self.worker.keeper()
    }

    /// From now on the board on show is the everyday board.
    pub fn end_try_out(&mut self) {
        let mut keeper = self.worker.keeper();
        (keeper.slot.try_out, keeper.is_read_only) = (None, false);
        (self.try_out, self.is_read_only, self.is_due) = (None, false, true);
    }

    fn run(&mut self, job: impl FnOnce(&mut Keeper) -> Outcome + Send + 'static) {
        self.worker.run(|keeper| (job(keeper), std::mem::take(&mut keeper.remarks)));
    }

    /// What has taken their place is saved soon after.
    pub fn keep(&mut self, boards: impl IntoIterator<Item = Kept>) {
        for kept in boards {
            self.is_due = true;
            self.run(|keeper| {
                let _ = keeper.keep(kept);
                Outcome::Kept
            });
        }
    }

    fn take_reports(&mut self, saver: &mut Saver) {
        saver.take_reports().for_each(|it| self.sighted.take_in(it, clock::unix_seconds()));
    }

    /// With those that are not saved yet.
    pub fn sightings(&mut self) -> Result<Sightings> {
        let mut sightings = self.keeper().sightings.load()?;
        sightings.extend(self.sighted.iter());
        Ok(sightings)
    }

    pub fn save(&mut self, saver: &mut Saver) {
        self.take_reports(saver);
        self.keep(saver.take_kept());
        (self.is_due, self.saved_at) = (false, Instant::now());
        if !self.is_read_only && !self.is_finished {
            let saved = saver.save();
            let flags = &saver.setup().overrides;
            let (scene, is_flagged) =
                (saver.save_scene().filter(|_| !flags.browses), !flags.scenes.is_empty());
            let sighted = std::mem::take(&mut self.sighted);
            self.run(move |keeper| {
                let outcome = keeper.save(saved);
                // A scene that is not saved starts again, which loses nothing of the user's.
                let _ = scene.map(|it| keeper.save_scene(&it, is_flagged));
                // A second copy runs the same board as the first, and sees the same.
                if !outcome.as_ref().is_err_and(|it| it.is::<InUse>()) {
                    keeper.sightings.unsaved.extend(sighted.iter());
                }
                if outcome.is_ok() {
                    keeper.save_sightings();
                }
                Outcome::Saved(outcome)
            });
        }
    }

    fn is_second_copy(&self) -> bool {
        self.failure.as_ref().is_some_and(|it| it.is_second_copy)
    }

    /// Keeps the boards that have been replaced, and saves if that is due.
    pub fn attend(&mut self, saver: &mut Saver, notices: &mut Notices) {
        self.is_due |= std::mem::take(&mut self.is_finished);
        self.keep(saver.take_kept());
        self.take_reports(saver);
        let needs_lock = self.try_out.is_none() && !self.is_read_only;
        let checks_lock = needs_lock && (storage::LOCKS_EXPIRE || self.is_second_copy());
        let is_free = !self.worker.is_busy();
        let interval =
            if saver.setup().overrides.is_wallpaper { WALLPAPER_AUTOSAVE } else { AUTOSAVE };
        if is_free && (self.is_due || self.saved_at.elapsed() >= interval) {
            self.save(saver);
        } else if is_free && checks_lock && self.lock_checked_at.elapsed() >= LOCK_CHECK {
            self.lock_checked_at = Instant::now();
            self.run(|keeper| Outcome::Locked(keeper.hold_everyday(Reason::SecondCopy)));
        }
        self.take_outcomes(notices);
    }

    pub fn take_outcomes(&mut self, notices: &mut Notices) {
        for (outcome, remarks) in self.worker.outcomes() {
            remarks.into_iter().for_each(|remark| notices.remark(remark));
            match outcome {
                Outcome::Kept => {}
                Outcome::Locked(Ok(is_new)) => self.is_due |= is_new,
                Outcome::Locked(Err(error)) => self.set_failure(Some(error), notices),
                Outcome::Saved(outcome) => {
                    self.never_worked &= outcome.is_err();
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

    /// Saves, waits for that, and lets another display take over.
    pub fn finish(&mut self, saver: &mut Saver, notices: &mut Notices) -> Result<()> {
        self.save(saver);
        if self.is_read_only && self.try_out.is_some() && saver.has_edits() {
            let saved = Some(saver.save()).filter(|it| it.world.content().population() > 0);
            saved.map_or(Ok(()), |saved| {
                self.keeper().keep_linked(Kept { saved, reason: Reason::Link })
            })?;
        }
        self.worker.keeper().release();
        self.is_finished = true;
        self.take_outcomes(notices);
        if self.is_second_copy() {
            // The other copy has the board, but not what was drawn here.
            let drawing = Some(saver.save()).filter(|it| it.record.is_drawn && saver.has_edits());
            return drawing.map_or(Ok(()), |saved| {
                self.keeper().keep(Kept { saved, reason: Reason::SecondCopy })
            });
        }
        // The cause has been told already.
        anyhow::ensure!(
            self.failure.is_none() || self.never_worked,
            "the board could not be saved"
        );
        Ok(())
    }
}
