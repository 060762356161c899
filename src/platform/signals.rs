//! Requests from outside to save and stop: SIGINT, SIGTERM, SIGHUP, their equivalents on
//! Windows, and the exit of the parent process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};

/// How long the frame loop has to notice a request to stop before the process is ended by force.
/// A compositor can block a hidden window in the middle of a frame for ever.
const PATIENCE: Duration = Duration::from_secs(10);

static STOP: AtomicBool = AtomicBool::new(false);
/// Set when the parent process asks us to stop. The display may decline, to keep unsaved edits.
static PARENT_ASKS: AtomicBool = AtomicBool::new(false);
static HEEDED: AtomicBool = AtomicBool::new(false);

/// Makes the display save and exit, as a signal does.
pub fn stop() {
    STOP.store(true, Ordering::Relaxed);
}

/// Makes a request to stop, and exits the process if the frame loop has not noticed it in time.
fn insist_on(request: fn()) {
    HEEDED.store(false, Ordering::Relaxed);
    request();
    thread::sleep(PATIENCE);
    if !HEEDED.load(Ordering::Relaxed) {
        std::process::exit(1);
    }
}

pub fn listen() -> Result<()> {
    ctrlc::set_handler(|| insist_on(stop)).context("cannot listen for signals")?;
    #[cfg(windows)]
    super::console::stop_on_close(stop);
    Ok(())
}

/// Lets a signal end the process at once again. Call this before an `exec`, which would erase any
/// request to stop that arrived on the way.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn stop_listening() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// Requests a stop when standard input ends, as it does when the parent closes it or dies.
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

/// Cancels the parent's request to stop, made when another monitor's display quit.
pub fn decline_parents_request() {
    PARENT_ASKS.store(false, Ordering::Relaxed);
}
