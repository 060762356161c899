//! The loop: input, time, a frame, and a sleep until the next.

use std::ffi::{CStr, OsString};
use std::time::{Duration, Instant};

use anyhow::Result;
use macroquad::prelude::*;

use super::controls::Controls;
use super::requests::Requests;
use super::{Ending, FIRST_SIZE, WindowOptions};
use crate::app::monitors::{WindowPlacement, WindowPlan};
use crate::app::saver::Event;
use crate::hosts::gl::GlHost;
use crate::platform;
use crate::platform::{Desktop, process, signals};
use crate::render::camera::Screen;
use crate::ui::input::{Chord, InputEvent};
use crate::ui::interface::{Conventions, Panel};
use crate::ui::renderer::GlDriver;

/// How long to wait for the window to be given its size.
const PLACING: Duration = Duration::from_millis(1500);
/// The longest sleep between looks at the config, the signals and the user.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// How often to ask about the monitors, the battery, and whether anyone can see us.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// While nothing changes, the window still has to answer its system now and then.
const LONGEST_REST: Duration = Duration::from_secs(4);
/// The shortest rest while the user is busy, perhaps in another program.
const SHORTEST_REST: Duration = Duration::from_millis(200);
/// When the clock is set forward, macroquad counts off every sixtieth of a second in between
/// before its next frame. Past this many seconds it is quicker to start again.
const LONGEST_LEAP: f64 = 30.0 * 86_400.0;
const CONVENTIONS: Conventions = Conventions {
    command_key: platform::COMMAND_KEY,
    wheel_notch: platform::WHEEL_NOTCH,
    is_page: false,
};

struct Display {
    gl: GlHost,
    desktop: Desktop,
    controls: Controls,
    requests: Requests,
    on_battery: bool,
    is_seen: bool,
    polled_at: Instant,
}

pub async fn show(options: WindowOptions) -> Result<Ending> {
    let WindowOptions {
        mut desktop,
        window_plan,
        mode,
        opens_settings,
        mut builder,
        is_outdated,
        mut restart_flags,
    } = options;
    prevent_quit();
    show_mouse(false);
    desktop.place(&window_plan.placement, native_view())?;
    let (mut controls, mut early) = (Controls::new(mode), Vec::new());
    let mut clock = get_time();
    let mut has_leapt = || get_time() - std::mem::replace(&mut clock, get_time()) > LONGEST_LEAP;
    let (builder, mut screen) = loop {
        let (mut quits, is_black) = (false, builder.is_none());
        let goes_on = controls.poll(&desktop, |event, _| match event {
            InputEvent::Pressed {
                chord: Chord::Key(KeyCode::Escape) | Chord::Typed('q' | 'Q'),
                ..
            } => quits = true,
            _ => early.extend((!is_black).then_some(event)),
        });
        if quits || !goes_on {
            return Ok(Ending::Quit);
        }
        let placed = |screen: &Screen| {
            has_its_size(&window_plan, *screen) || controls.opened_at.elapsed() > PLACING
        };
        if let Some(ready) =
            controls.steady_screen().filter(placed).and_then(|it| Some((builder.take()?, it)))
        {
            break ready;
        }
        std::thread::sleep(if is_black { SHORTEST_REST } else { LONGEST_SLEEP / 2 });
        if has_leapt() {
            return start_again(&process::own_arguments());
        }
        next_frame().await;
    };

    let host = builder.start(window_plan.panes.clone().unwrap_or(screen.into()));
    let mut display = Display {
        gl: GlHost::new(host, CONVENTIONS, gl_driver()),
        desktop,
        controls,
        requests: Requests::new(!matches!(window_plan.placement, WindowPlacement::Window(_))),
        on_battery: platform::on_battery(),
        is_seen: true,
        polled_at: Instant::now(),
    };
    if opens_settings {
        display.gl.renderer.interface.show(Some(Panel::Settings));
    }
    early.into_iter().for_each(|event| display.gl.handle(event));
    let mut next_due = Instant::now();
    let ending = loop {
        if !display.listen() {
            break Ok(Ending::Quit);
        }
        let is_planned = !display.requests.has_moved;
        let follows_window = window_plan.panes.is_none() || !is_planned;
        if let Some(new) =
            display.controls.steady_screen().filter(|&new| new != screen && follows_window)
        {
            screen = new;
            display.gl.host.saver.handle(Event::Resized(screen.into()));
        }
        let layout = display.gl.host.saver.setup().settings.layout;
        if display.poll_system() && is_planned && is_outdated(&display.desktop, layout) {
            break Ok(Ending::Rearranged);
        }
        let ticked_at = Instant::now();
        let tick = match display.gl.tick(display.on_battery, display.is_seen) {
            Ok(tick) => tick,
            Err(error) => break Err(error),
        };
        if has_leapt() {
            let try_out = display.gl.host.status().try_out.unwrap_or_default();
            restart_flags.push(format!("--resume={try_out}").into());
            return display.gl.host.finish().and_then(|()| start_again(&restart_flags));
        }
        next_frame().await;
        // Input that came with that frame may end the rest.
        if !display.listen() {
            break Ok(Ending::Quit);
        }
        next_due = (next_due + if tick.is_resting { Duration::ZERO } else { tick.wait })
            .max(Instant::now());
        let soon = if tick.is_resting { next_due + LONGEST_SLEEP / 2 } else { next_due };
        display.sleep(if tick.is_resting && display.may_rest() {
            ticked_at + LONGEST_REST
        } else {
            soon
        });
    };
    display.gl.host.finish().and(ending)
}

/// Never returns to macroquad, which would end its frame first.
fn start_again(arguments: &[OsString]) -> Result<Ending> {
    process::restart(arguments).map(|()| std::process::exit(0))
}

fn about_opengl(topic: u32) -> String {
    // SAFETY: a context is current, and the answer is null or a static string.
    let answer = unsafe {
        miniquad::gl::glGetString(topic).as_ref().map(|it| CStr::from_ptr((&raw const *it).cast()))
    };
    answer.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn gl_driver() -> GlDriver {
    const GL_RENDERER: u32 = 0x1f01;
    let (name, version) = (about_opengl(GL_RENDERER), about_opengl(miniquad::gl::GL_VERSION));
    let software = ["llvmpipe", "softpipe", "swrast", "software", "swiftshader", "basic render"];
    if name.contains("llvmpipe") && version.starts_with(|major| ('3'..='9').contains(&major)) {
        GlDriver::Llvmpipe
    } else if software.iter().any(|it| name.contains(it)) {
        GlDriver::OtherSoftware
    } else {
        GlDriver::Card
    }
}

/// The view that macOS draws us in.
fn native_view() -> *mut std::ffi::c_void {
    #[cfg(target_vendor = "apple")]
    return miniquad::window::apple_view().cast();
    #[cfg(not(target_vendor = "apple"))]
    std::ptr::null_mut()
}

fn has_its_size(window_plan: &WindowPlan, screen: Screen) -> bool {
    let unchanged = |pixels: u32, points: u32| {
        [1.0, screen.density].contains(&(f64::from(pixels) / f64::from(points)))
    };
    matches!(window_plan.placement, WindowPlacement::Window(_))
        || !(unchanged(screen.pixels.width, FIRST_SIZE.width)
            && unchanged(screen.pixels.height, FIRST_SIZE.height))
}

impl Display {
    /// Returns whether to go on.
    fn listen(&mut self) -> bool {
        let mut events = Vec::new();
        let goes_on = self
            .controls
            .poll(&self.desktop, |event, is_movement| events.push((event, is_movement)));
        for (event, is_movement) in events {
            if is_movement {
                self.gl.renderer.interface.wake();
            }
            self.gl.handle(event);
            // A click may depend on the paste before it.
            self.requests.run(&mut self.gl, &mut self.desktop);
        }
        self.requests.run(&mut self.gl, &mut self.desktop);
        goes_on && !self.requests.quits
    }

    /// Whether no input and no change of size has come since the tick.
    fn may_rest(&self) -> bool {
        !self.is_seen
            || !self.gl.renderer.interface.is_busy() && self.controls.steady_screen().is_some()
    }

    /// Asks about the battery and the screen, if that is due. Returns whether it was.
    fn poll_system(&mut self) -> bool {
        let due = self.polled_at.elapsed() >= POLL_INTERVAL;
        if due {
            (self.polled_at, self.on_battery) = (Instant::now(), platform::on_battery());
            self.desktop.keep_place();
        }
        if due || !self.is_seen {
            self.is_seen = self.desktop.is_seen();
        }
        due
    }

    /// Returning to macroquad means drawing, so a long sleep asks the system, and not the
    /// window, whether there is cause to wake.
    fn sleep(&mut self, due: Instant) {
        let start = Instant::now();
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            // The longer nobody has come, the less often it looks.
            std::thread::sleep(left.min(if start.elapsed() < SHORTEST_REST {
                LONGEST_SLEEP
            } else {
                2 * LONGEST_SLEEP
            }));
            if signals::stop_requested() || left > LONGEST_SLEEP && self.gl.host.attend() {
                return;
            }
            let slept = start.elapsed();
            if slept >= SHORTEST_REST && self.desktop.needs_attention(slept + SHORTEST_REST) {
                return;
            }
        }
    }
}
