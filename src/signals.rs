//! SIGINT, SIGTERM and SIGHUP, and their kin on Windows, as a request to save and stop.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

static STOP: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed)).context("cannot listen for signals")
}

pub fn stop_requested() -> bool {
    STOP.load(Ordering::Relaxed)
}
