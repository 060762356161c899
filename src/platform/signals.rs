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
static HEEDED: AtomicBool = AtomicBool::new(false);

/// Has the display save and end, as on a signal.
pub fn stop() {
    STOP.store(true, Ordering::Relaxed);
}

fn request_stop() {
    stop();
    thread::sleep(PATIENCE);
    if !HEEDED.load(Ordering::Relaxed) {
        std::process::exit(1);
    }
}

pub fn listen() -> Result<()> {
    ctrlc::set_handler(request_stop).context("cannot listen for signals")
}

/// Also stops when standard input ends, as it does when the parent closes it or dies.
pub fn listen_to_parent() {
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        request_stop();
    });
}

pub fn stop_requested() -> bool {
    let stop = STOP.load(Ordering::Relaxed);
    HEEDED.store(stop, Ordering::Relaxed);
    stop
}
