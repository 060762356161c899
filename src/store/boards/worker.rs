//! Runs the [`Keeper`], which saves boards, on its own thread so that no frame waits for the disk.
//! Where there are no threads, as in a browser, each job runs at once.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Keeper;

type Job<T> = Box<dyn FnOnce(&mut Keeper) -> T + Send>;

pub struct Worker<T> {
    keeper: Arc<Mutex<Keeper>>,
    thread: Option<(Sender<Job<T>>, Receiver<T>)>,
    /// The number of jobs whose outcomes have not been received yet.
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
        // A weak reference, so that dropping the worker releases the keeper's file lock promptly.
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

    /// Queues a job. Jobs run in order.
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

    /// Waits for all queued jobs to finish, and gives direct access to the keeper.
    pub fn keeper(&mut self) -> MutexGuard<'_, Keeper> {
        if let Some((_, answers)) = &self.thread {
            self.outcomes.extend(answers.iter().take(self.pending));
            self.pending = 0;
        }
        lock(&self.keeper)
    }
}
