//! Sessions that no display has saved where they lie, and that go on the shelf: one copied over the
//! session of a running display, and those that were set aside but can be opened.

use anyhow::Result;

use super::Keeper;
use crate::app::board::{Identity, Kept, Label, Reason, Saved, Slot, Standing};
use crate::store::boards::format::Stored;
use crate::store::boards::session::{self, Found, Session};
use crate::store::{clock, storage};

const WHERE_TO_LOOK: &str = "among your kept boards; see `dusklife boards`";

/// A session that was copied in.
pub(super) struct CopiedIn {
    identity: Identity,
    seed: u64,
    generation: u64,
}

impl CopiedIn {
    /// A sync brings a board that runs on another computer again and again.
    fn is_continued_by(&self, saved: &Saved) -> bool {
        saved.world.seed() == self.seed && saved.world.content().generation() > self.generation
    }
}

impl Keeper {
    /// Keeps a session that another program, such as a backup's or a sync's, has put in place of
    /// this display's. Returns whether there was one.
    pub fn keep_copied_in(&mut self) -> Result<bool> {
        let Some(writer) = &mut self.writer else { return Ok(false) };
        let Found { stored, remark } = writer.load_if_touched()?;
        let path = writer.path();
        let was_set_aside = remark.is_some();
        self.remarks.extend(remark);
        let is_ours = |it: &Stored| self.seen.is_some_and(|seen| seen.checksum == it.checksum);
        let Some(Stored { saved, waiting, .. }) = stored.filter(|it| !is_ours(it)) else {
            return Ok(was_set_aside);
        };
        for mut saved in waiting.into_iter().chain([saved]) {
            if !self.is_worth_a_place(&saved) {
                continue;
            }
            match self.last_copied_in.take().filter(|it| it.is_continued_by(&saved)) {
                Some(earlier) => saved.record.identity = earlier.identity,
                None => self.remarks.push(format!(
                    "{} was replaced while dusklife ran. That board is {WHERE_TO_LOOK}.",
                    path.display()
                )),
            }
            // A later generation is no substitute for a drawing.
            if saved.record.standing() < Standing::WorkedOn {
                self.last_copied_in = Some(CopiedIn {
                    identity: saved.record.identity,
                    seed: saved.world.seed(),
                    generation: saved.world.content().generation(),
                });
            }
            self.hold_in_memory(Kept { saved, reason: Reason::CopiedIn }, self.slot.clone(), true);
        }
        self.write_kept().map(|()| true)
    }

    /// Moves the sessions that were set aside as damaged, but that can be opened, to the shelf. If
    /// that cannot be written, they stay where they are.
    pub fn recover_set_aside(&mut self) {
        let Some(files) = &self.files else { return };
        let mut recovered = 0;
        for (path, monitor) in session::set_aside_in(&files.folder) {
            let Some(Stored { saved, waiting, .. }) = Session::sound(&path) else { continue };
            let mut put = |saved: Saved| {
                if self.is_worth_a_place(&saved) {
                    let kept = Kept { saved, reason: Reason::Recovered };
                    let slot = Slot { monitor: monitor.clone(), try_out: None };
                    let label = Label::new(&kept, slot, clock::unix_seconds());
                    files.shelf.put(&kept.saved, &label, None, &Vec::new)?;
                    recovered += 1;
                }
                anyhow::Ok(())
            };
            if waiting.into_iter().chain([saved]).try_for_each(&mut put).is_ok() {
                // If it stays, the next start finds its twin on the shelf.
                let _ = storage::remove(&path);
            }
        }
        let boards = match recovered {
            0 => return,
            1 => "A board that was set aside as damaged is".to_owned(),
            count => format!("{count} boards that were set aside as damaged are"),
        };
        self.remarks.push(format!("{boards} back {WHERE_TO_LOOK}."));
    }

    fn is_worth_a_place(&self, saved: &Saved) -> bool {
        saved.world.content().population() > 0
            && !self.files.as_ref().is_some_and(|it| it.shelf.has_twin(saved))
    }
}
