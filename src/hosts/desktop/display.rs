//! The loop: input, time, a frame, and a sleep until the next.

use std::ffi::CStr;
use std::time::{Duration, Instant};

use anyhow::Result;
use macroquad::prelude::*;

use super::controls::Controls;
use super::requests::Requests;
use super::{Ending, FIRST_SIZE, Mode, WindowOptions};
use crate::app::monitors::{WindowPlacement, WindowPlan};
use crate::app::saver::Event;
use crate::hosts::host::Host;
use crate::platform;
use crate::platform::{Desktop, process, signals};
use crate::render::camera::Screen;
use crate::ui::input::{Chord, InputEvent};
use crate::ui::interface::{Conventions, Panel};
use crate::ui::renderer::{GlDriver, Renderer};

/// How long to wait for the window to be given its size.
const PLACING: Duration = Duration::from_millis(1500);
/// The longest sleep between looks at the config, the signals and the user.
const NAP: Duration = Duration::from_millis(50);
/// How often to ask about the monitors, the battery, and whether anyone can see us.
const SURVEY: Duration = Duration::from_secs(1);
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
    host: Host,
    desktop: Desktop,
    renderer: Renderer,
    controls: Controls,
    requests: Requests,
    on_battery: bool,
    is_seen: bool,
    surveyed_at: Instant,
}

pub async fn show(options: WindowOptions) -> Result<Ending> {
    let WindowOptions { mut desktop, window_plan, mode, opens_settings, mut waiting, is_outdated } =
        options;
    prevent_quit();
    show_mouse(false);
    desktop.place(&window_plan.placement, native_view())?;
    let (mut controls, mut early) = (Controls::new(mode), Vec::new());
    let mut clock = get_time();
    let mut has_leapt = || get_time() - std::mem::replace(&mut clock, get_time()) > LONGEST_LEAP;
    let (waiting, mut screen) = loop {
        let (mut quits, is_black) = (false, waiting.is_none());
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
            controls.steady_screen().filter(placed).and_then(|it| Some((waiting.take()?, it)))
        {
            break ready;
        }
        std::thread::sleep(if is_black { SHORTEST_REST } else { NAP / 2 });
        if has_leapt() {
            return start_again();
        }
        next_frame().await;
    };

    let mut display = Display {
        host: waiting.start(window_plan.panes.clone().unwrap_or(screen.into())),
        desktop,
        renderer: Renderer::new(CONVENTIONS, gl_driver()),
        controls,
        requests: Requests::new(!matches!(window_plan.placement, WindowPlacement::Window(_))),
        on_battery: platform::on_battery(),
        is_seen: true,
        surveyed_at: Instant::now(),
    };
    if mode == Mode::Interactive {
        display.host.saver.handle(Event::Attended);
    }
    if opens_settings {
        display.renderer.interface.show(Some(Panel::Settings), &display.host);
    }
    early.into_iter().for_each(|it| display.renderer.interface.handle(it, &mut display.host));
    let (mut last_frame, mut next_due) = (Instant::now(), Instant::now());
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
            display.host.saver.handle(Event::Resized(screen.into()));
        }
        display.host.attend();
        let layout = display.host.saver.setup().settings.layout;
        if display.survey() && is_planned && is_outdated(&display.desktop, layout) {
            break Ok(Ending::Rearranged);
        }
        let fps =
            display.renderer.frame_rate(&display.host.saver.setup().settings, display.on_battery);
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        display.host.saver.handle(Event::FrameRate(fps));
        if display.is_seen {
            display.host.saver.advance(elapsed);
            if let Err(error) = display.renderer.draw(&mut display.host) {
                break Err(error);
            }
        }
        next_due = (next_due + Duration::from_secs_f64(1.0 / fps)).max(Instant::now());
        let was_resting = display.is_resting();
        if has_leapt() {
            return display.host.finish().and_then(|()| start_again());
        }
        next_frame().await;
        // Input that came with that frame may end the rest.
        if !display.listen() {
            break Ok(Ending::Quit);
        }
        display.sleep(if was_resting && display.is_resting() {
            last_frame + LONGEST_REST
        } else {
            next_due
        });
    };
    display.host.finish().and(ending)
}

/// Never returns to macroquad, which would end its frame first.
fn start_again() -> Result<Ending> {
    process::restart(&process::own_arguments()).map(|()| std::process::exit(0))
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
        let interface = &mut self.renderer.interface;
        let goes_on = self.controls.poll(&self.desktop, |event, is_movement| {
            if is_movement {
                interface.wake();
            }
            interface.handle(event, &mut self.host);
        });
        self.requests.run(interface, &mut self.host, &mut self.desktop);
        goes_on && !self.requests.quits
    }

    fn is_resting(&self) -> bool {
        let is_still = self.host.saver.is_at_rest() && !self.renderer.interface.is_busy();
        !self.is_seen || is_still && self.controls.steady_screen().is_some()
    }

    /// Looks round, if that is due. Returns whether it was.
    fn survey(&mut self) -> bool {
        let due = self.surveyed_at.elapsed() >= SURVEY;
        if due {
            (self.surveyed_at, self.on_battery) = (Instant::now(), platform::on_battery());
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
                NAP
            } else {
                2 * NAP
            }));
            if signals::stop_requested() || left > NAP && self.host.attend() {
                return;
            }
            let slept = start.elapsed();
            if slept >= SHORTEST_REST && self.desktop.needs_attention(slept + SHORTEST_REST) {
                return;
            }
        }
    }
}
