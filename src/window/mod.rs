//! The window, and the only user of macroquad.

mod display;
mod input;
mod lettering;
mod painter;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use macroquad::miniquad::conf::{Conf, Platform};

use crate::geometry::Size;
use crate::host::Waiting;
use crate::text::shortened;
use crate::{files, platform};

/// What a user with no way to draw can still do.
pub const WITHOUT_A_WINDOW: &str =
    "`dusklife render`, `dusklife simulate` and `dusklife step` need no window.";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The size of a window; `None` for the whole screen.
    pub window: Option<Size>,
    /// Whether any real input ends it.
    pub saver: bool,
}

/// Set from when a window is asked for until it has opened, or failed to in a way that we catch.
static OPENING: AtomicBool = AtomicBool::new(false);

fn no_opengl(cause: &str) -> String {
    format!(
        "cannot open a window with OpenGL ({cause}).\n{}\n{WITHOUT_A_WINDOW}",
        platform::OPENGL_ADVICE
    )
}

/// When the X server refuses a context, Xlib ends the process by itself.
extern "C" fn explain_early_exit() {
    if OPENING.load(Ordering::Relaxed) {
        files::report(no_opengl("the display refused"));
    }
}

/// Shows the host's world until the user or a signal ends it, and then saves.
pub fn run(options: Options, waiting: Waiting) -> Result<()> {
    let size = options.window.unwrap_or(Size::new(800, 600));
    let configuration = Conf {
        window_title: "dusklife".to_owned(),
        window_width: size.width as i32,
        window_height: size.height as i32,
        fullscreen: options.window.is_none(),
        high_dpi: true,
        icon: None,
        platform: Platform {
            linux_backend: if platform::prefers_wayland() {
                macroquad::miniquad::conf::LinuxBackend::WaylandOnly
            } else {
                macroquad::miniquad::conf::LinuxBackend::X11Only
            },
            linux_wm_class: "dusklife",
            ..Platform::default()
        },
        ..Conf::default()
    };
    let outcome = Rc::new(RefCell::new(None));
    let answer = Rc::clone(&outcome);
    let show = async move {
        OPENING.store(false, Ordering::Relaxed);
        answer.replace(Some(display::show(options, waiting).await));
    };

    // miniquad reports a missing library or context by panicking.
    OPENING.store(true, Ordering::Relaxed);
    platform::at_exit(explain_early_exit);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !OPENING.load(Ordering::Relaxed) || std::thread::current().name() != Some("main") {
            usual(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(configuration, show)
    })) {
        Ok(()) => outcome.take().unwrap_or(Ok(())),
        Err(panic) if !OPENING.swap(false, Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause =
                shortened(text.or(panic.downcast_ref().copied()).unwrap_or("no cause given"), 160);
            bail!(no_opengl(&cause))
        }
    }
}
