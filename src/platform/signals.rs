//! Requests from outside to save and stop: SIGINT, SIGTERM, SIGHUP, their kin on Windows, and
//! the end of a parent.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};

/// How long a request to stop may go unheeded. A compositor can hold a hidden window in the
/// middle of a frame for ever.
const PATIENCE: Duration = Duration::from_secs(10);

static STOP: AtomicBool = AtomicBool::new(false);
/// A parent's request, which the display may decline.
static PARENT_ASKS: AtomicBool = AtomicBool::new(false);
static HEEDED: AtomicBool = AtomicBool::new(false);

/// Has the display save and end, as on a signal.
pub fn stop() {
    STOP.store(true, Ordering::Relaxed);
}

/// Ends the process if the request goes unheeded.
fn insist_on(request: fn()) {
    HEEDED.store(false, Ordering::Relaxed);
    request();
    thread::sleep(PATIENCE);
    if !HEEDED.load(Ordering::Relaxed) {
        std::process::exit(1);
    }
}

pub fn listen() -> Result<()> {
    ctrlc::set_handler(|| insist_on(stop)).context("cannot listen for signals")
}

/// Also stops when standard input ends, as it does when the parent closes it or dies.
pub fn listen_to_parent() {
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        insist_on(|| PARENT_ASKS.store(true, Ordering::Relaxed));
    });
}

pub fn stop_requested() -> bool {
    let stop = is_signalled() || PARENT_ASKS.load(Ordering::Relaxed);
    HEEDED.fetch_or(stop, Ordering::Relaxed);
    stop
}

/// Whether the request to stop is a signal's, which cannot be declined.
pub fn is_signalled() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// Lets the display run on, though one on another monitor has quit. The parent waits for it.
pub fn decline_parents_request() {
    PARENT_ASKS.store(false, Ordering::Relaxed);
}
