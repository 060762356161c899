//! An error handler for Xlib, the library through which miniquad talks to the X server.

use std::ffi::{c_int, c_void};

use anyhow::Result;
use libloading::Library;

use crate::platform::signals;

type ErrorHandler = extern "C" fn(display: *mut c_void, error: *mut c_void) -> c_int;

extern "C" fn stop(_: *mut c_void, _: *mut c_void) -> c_int {
    signals::stop();
    0
}

/// Turns X errors into a request to save and stop. XScreenSaver may destroy its window, and ours
/// inside it, during a frame; Xlib's default handler would exit before the board is saved.
pub fn stop_on_errors() -> Result<()> {
    // SAFETY: miniquad has loaded the library and keeps it loaded. The type is that of Xlib's
    // manual, and the handler makes no call to Xlib.
    unsafe {
        let xlib = Library::new("libX11.so.6")?;
        let set =
            xlib.get::<extern "C" fn(ErrorHandler) -> Option<ErrorHandler>>(b"XSetErrorHandler")?;
        set(stop);
    }
    Ok(())
}
