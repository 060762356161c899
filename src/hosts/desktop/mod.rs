//! A window on a desktop.

mod controls;
mod display;
mod requests;

use std::cell::RefCell;
use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform};

use crate::app::monitors::{WindowPlacement, WindowPlan};
use crate::app::settings::Layout;
use crate::base::geometry::Size;
use crate::base::text::shortened;
use crate::hosts::host::HostBuilder;
use crate::hosts::install;
use crate::platform;
use crate::platform::Desktop;
use crate::store::files;

/// What a user with no way to draw can still do.
pub const WITHOUT_A_WINDOW: &str =
    "`dusklife render`, `dusklife simulate` and `dusklife step` need no window.";
/// The size that a window has until it has been put in its place: that of no screen, and smaller
/// than any, since Wayland ends a fullscreen window that starts out too large.
const FIRST_SIZE: Size = Size::new(302, 202);

/// What input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Interactive,
    /// Any real input ends it.
    Saver,
    /// None: the host that lent us its window watches for the user.
    Hosted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Quit,
    /// The monitors or the layout have changed, so other windows are needed.
    Rearranged,
}

pub type LayoutCheck = Box<dyn Fn(&Desktop, Layout) -> bool>;

pub struct WindowOptions {
    pub desktop: Desktop,
    pub window_plan: WindowPlan,
    pub mode: Mode,
    pub opens_settings: bool,
    /// `None` for a black screen.
    pub builder: Option<HostBuilder>,
    /// Whether the plan no longer suits the monitors.
    pub is_outdated: LayoutCheck,
    /// The flags that start this display again without replacing any board.
    pub restart_flags: Vec<OsString>,
}

/// Set from when a window is asked for until it has opened, or failed to in a way that we catch.
static OPENING: AtomicBool = AtomicBool::new(false);

/// Set when the window library has panicked.
static FAILED: AtomicBool = AtomicBool::new(false);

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
pub fn run(options: WindowOptions) -> Result<Ending> {
    let size = if let WindowPlacement::Window(size) = options.window_plan.placement {
        size
    } else {
        FIRST_SIZE
    };
    let configuration = Conf {
        window_title: options.desktop.title(),
        window_width: size.width as i32,
        window_height: size.height as i32,
        fullscreen: options.window_plan.placement == WindowPlacement::Fullscreen(None),
        high_dpi: true,
        icon: icon().filter(|_| !cfg!(target_os = "macos")),
        platform: Platform {
            linux_backend: if options.desktop.is_wayland() {
                LinuxBackend::WaylandOnly
            } else {
                LinuxBackend::X11Only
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
        answer.replace(Some(display::show(options).await));
    };

    // miniquad reports a missing library, and a compositor that has gone, by panicking.
    OPENING.store(true, Ordering::Relaxed);
    platform::at_exit(explain_early_exit);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_theirs = panic.location().is_some_and(|it| it.file().contains("miniquad"));
        if is_theirs || OPENING.load(Ordering::Relaxed) {
            FAILED.store(true, Ordering::Relaxed);
        } else {
            usual(panic);
        }
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(configuration, show)
    })) {
        Ok(()) => outcome.take().unwrap_or(Ok(Ending::Quit)),
        Err(panic) if !FAILED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref().copied()).unwrap_or("no cause given");
            match (OPENING.swap(false, Ordering::Relaxed), shortened(cause, 160)) {
                (true, cause) => bail!(no_opengl(&cause)),
                (false, cause) => bail!("the display has failed: {cause}"),
            }
        }
    }
}

/// The program's icon at the sizes that a window takes.
fn icon() -> Option<Icon> {
    const SIDE: usize = 256;
    let mut pixels = vec![0; SIDE * SIDE * 4];
    png::Decoder::new(std::io::Cursor::new(install::ICON))
        .read_info()
        .ok()?
        .next_frame(&mut pixels)
        .ok()?;
    fn shrunk<const BYTES: usize>(pixels: &[u8]) -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        let step = SIDE / side;
        std::array::from_fn(|index| {
            let corner = (index / 4 / side * SIDE + index / 4 % side) * step;
            let square = (0..step * step).map(|at| corner + at / step * SIDE + at % step);
            (square.map(|at| usize::from(pixels[at * 4 + index % 4])).sum::<usize>()
                / (step * step)) as u8
        })
    }
    Some(Icon { small: shrunk(&pixels), medium: shrunk(&pixels), big: shrunk(&pixels) })
}
