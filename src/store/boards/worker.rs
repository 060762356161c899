//! Runs a [`Keeper`] on a thread of its own, so that no frame waits for the disk. Where there are
//! no threads, as in a browser, each job runs at once.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Keeper;

type Job<T> = Box<dyn FnOnce(&mut Keeper) -> T + Send>;

/// `T` is the outcome of a job.
pub struct Worker<T> {
    keeper: Arc<Mutex<Keeper>>,
    thread: Option<(Sender<Job<T>>, Receiver<T>)>,
    /// How many jobs have yet to end.
    pending: usize,
    outcomes: Vec<T>,
}

fn lock(keeper: &Mutex<Keeper>) -> MutexGuard<'_, Keeper> {
    keeper.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(keeper: Keeper) -> Self {
        let keeper = Arc::new(Mutex::new(keeper));
        let (jobs, queue) = channel::<Job<T>>();
        let (answer, answers) = channel();
        // Weak, so that the session's lock ends with the worker and not some time after.
        let shared = Arc::downgrade(&keeper);
        let thread = thread::Builder::new().spawn(move || {
            for job in queue {
                let Some(outcome) = shared.upgrade().map(|it| job(&mut lock(&it))) else { return };
                let _ = answer.send(outcome);
            }
        });
        Self {
            keeper,
            thread: thread.ok().map(|_| (jobs, answers)),
            pending: 0,
            outcomes: Vec::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.pending > 0
    }

    /// Jobs run in the order given.
    pub fn run(&mut self, job: impl FnOnce(&mut Keeper) -> T + Send + 'static) {
        match &self.thread {
            Some((jobs, _)) => self.pending += usize::from(jobs.send(Box::new(job)).is_ok()),
            None => self.outcomes.push(job(&mut lock(&self.keeper))),
        }
    }

    /// The outcomes of the jobs that have ended since the last call.
    pub fn outcomes(&mut self) -> Vec<T> {
        for outcome in self.thread.iter().flat_map(|(_, answers)| answers.try_iter()) {
            self.pending -= 1;
            self.outcomes.push(outcome);
        }
        std::mem::take(&mut self.outcomes)
    }

    /// Waits for all jobs, and lends the keeper.
    pub fn keeper(&mut self) -> MutexGuard<'_, Keeper> {
        if let Some((_, answers)) = &self.thread {
            self.outcomes.extend(answers.iter().take(self.pending));
            self.pending = 0;
        }
        lock(&self.keeper)
    }
}
