//! Saves on a thread of its own, so that no frame waits for the disk.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::Writer;
use crate::simulation::Saved;

enum Job {
    Save(Saved),
    KeepPrevious(Saved),
}

pub struct Worker {
    jobs: Sender<Job>,
    outcomes: Receiver<Result<()>>,
    thread: JoinHandle<()>,
    /// How many saves have yet to be answered.
    pending: usize,
}

impl Worker {
    pub fn start(writer: Writer) -> Self {
        let ((jobs, queue), (answer, outcomes)) = (channel(), channel());
        let thread = thread::spawn(move || {
            // Until the replaced board is safe, the session that still holds it must stay.
            let mut unkept: Option<Saved> = None;
            for job in queue {
                let (board, replaced) = match job {
                    Job::Save(board) => (Some(board), unkept.take()),
                    Job::KeepPrevious(replaced) => (None, unkept.take().or(Some(replaced))),
                };
                let kept = replaced.as_ref().map_or(Ok(()), |it| writer.keep_previous(it));
                unkept = replaced.filter(|_| kept.is_err());
                if let Some(board) = board {
                    let _ = answer.send(kept.and_then(|()| writer.save(&board)));
                }
            }
        });
        Self { jobs, outcomes, thread, pending: 0 }
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    pub fn save(&mut self, board: Saved) {
        self.pending += usize::from(self.jobs.send(Job::Save(board)).is_ok());
    }

    pub fn keep_previous(&self, replaced: Saved) {
        let _ = self.jobs.send(Job::KeepPrevious(replaced));
    }

    /// How a save has ended, if one has since the last call.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        self.outcomes.try_recv().ok().inspect(|_| self.pending -= 1)
    }

    /// Saves for the last time, and waits for that.
    pub fn finish(mut self, board: Saved) -> Result<()> {
        self.save(board);
        drop(self.jobs);
        self.thread.join().map_err(|_| anyhow!("saving failed"))?;
        self.outcomes.try_iter().last().unwrap_or(Ok(()))
    }
}
