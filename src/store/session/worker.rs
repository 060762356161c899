//! Saves on a thread of its own, so that no frame waits for the disk. Where there are no
//! threads, as in a browser, it saves at once.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::Writer;
use crate::app::simulation::Saved;

enum SaveJob {
    Save(Saved),
    KeepPrevious(Saved),
}

struct SaveLoop {
    writer: Writer,
    queue: Receiver<SaveJob>,
    answer: Sender<Result<()>>,
    /// Until a replaced board is safe, the session that still holds it must stay.
    unkept: Option<Saved>,
}

impl SaveLoop {
    fn work(&mut self, next_job: impl Fn(&Receiver<SaveJob>) -> Option<SaveJob>) {
        while let Some(job) = next_job(&self.queue) {
            let (board, replaced) = match job {
                SaveJob::Save(board) => (Some(board), self.unkept.take()),
                SaveJob::KeepPrevious(replaced) => (None, self.unkept.take().or(Some(replaced))),
            };
            let kept = replaced.as_ref().map_or(Ok(()), |it| self.writer.keep_previous(it));
            self.unkept = replaced.filter(|_| kept.is_err());
            if let Some(board) = board {
                let _ = self.answer.send(kept.and_then(|()| self.writer.save(&board)));
            }
        }
    }
}

pub struct Worker {
    jobs: Sender<SaveJob>,
    outcomes: Receiver<Result<()>>,
    save_loop: Arc<Mutex<SaveLoop>>,
    thread: Option<JoinHandle<()>>,
    /// How many saves have yet to be answered.
    pending: usize,
}

impl Worker {
    pub fn start(writer: Writer) -> Self {
        let ((jobs, queue), (answer, outcomes)) = (channel(), channel());
        let save_loop = Arc::new(Mutex::new(SaveLoop { writer, queue, answer, unkept: None }));
        let lent = Arc::clone(&save_loop);
        let thread = thread::Builder::new().spawn(move || {
            lent.lock().into_iter().for_each(|mut it| it.work(|queue| queue.recv().ok()))
        });
        Self { jobs, outcomes, save_loop, thread: thread.ok(), pending: 0 }
    }

    fn assign(&self, job: SaveJob) {
        let _ = self.jobs.send(job);
        if self.thread.is_none() {
            self.save_loop
                .lock()
                .into_iter()
                .for_each(|mut it| it.work(|queue| queue.try_recv().ok()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    pub fn save(&mut self, board: Saved) {
        self.pending += 1;
        self.assign(SaveJob::Save(board));
    }

    pub fn keep_previous(&self, replaced: Saved) {
        self.assign(SaveJob::KeepPrevious(replaced));
    }

    /// How a save has ended, if one has since the last call.
    pub fn outcome(&mut self) -> Option<Result<()>> {
        self.outcomes.try_recv().ok().inspect(|_| self.pending -= 1)
    }

    /// Saves for the last time, and waits for that.
    pub fn finish(mut self, board: Saved) -> Result<()> {
        self.save(board);
        drop(self.jobs);
        self.thread.map_or(Ok(()), JoinHandle::join).map_err(|_| anyhow!("saving failed"))?;
        self.outcomes.try_iter().last().unwrap_or(Ok(()))
    }
}
