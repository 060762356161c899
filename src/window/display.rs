//! The loop: input, time, a frame, and a sleep until the next.

use std::time::{Duration, Instant};

use anyhow::Result;
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::prelude::*;

use super::Options;
use super::input::{Happening, Inbox};
use super::lettering::{Lettering, ink_for};
use super::painter::Painter;
use crate::camera::Screen;
use crate::geometry::Size;
use crate::host::{Host, Waiting};
use crate::saver::{Dismissal, Event, Input};
use crate::{limits, signals};

/// How long a size must last to be believed. The first frames report sizes that the window
/// never has, and a board never shrinks.
const STEADY: Duration = Duration::from_millis(200);
/// How long to wait for a window manager to make the window fullscreen.
const FULLSCREEN_WAIT: Duration = Duration::from_millis(1500);
/// The longest sleep between looks at the config and the signals.
const NAP: Duration = Duration::from_millis(50);

/// The window's size, if it has one that makes sense.
fn screen() -> Option<Screen> {
    let ((width, height), density) = (screen_size(), f64::from(dpi_scale()));
    let pixels = limits::picture(Size::new(width as u32, height as u32)).ok()?;
    let density = if (0.25..=16.0).contains(&density) { density } else { 1.0 };
    (pixels.area() > 0).then_some(Screen { pixels, density })
}

struct Controls {
    inbox: Inbox,
    /// Present with `--saver`.
    dismissal: Option<Dismissal>,
    opened_at: Instant,
    screen: Option<Screen>,
    resized_at: Instant,
}

impl Controls {
    /// Passes input on as events. Returns whether to go on.
    fn poll(&mut self, mut handle: impl FnMut(Event)) -> bool {
        let now = self.opened_at.elapsed();
        if screen() != self.screen {
            (self.screen, self.resized_at) = (screen(), Instant::now());
            self.dismissal.iter_mut().for_each(|dismissal| dismissal.unsettle(now));
        }
        for &happening in self.inbox.collect() {
            let input = match happening {
                Happening::Pointer(place) => Input::Pointer(place),
                _ => Input::Press,
            };
            match (&mut self.dismissal, happening) {
                (Some(dismissal), _) => {
                    if dismissal.is_real(input, now) {
                        return false;
                    }
                    continue;
                }
                (None, Happening::Key(KeyCode::Escape) | Happening::Typed('q' | 'Q')) => {
                    return false;
                }
                (None, Happening::Key(KeyCode::Space)) => handle(Event::TogglePause),
                _ => {}
            }
            handle(Event::Touched);
        }
        !is_quit_requested() && !signals::stop_requested()
    }

    fn steady_screen(&self) -> Option<Screen> {
        self.screen.filter(|_| self.resized_at.elapsed() >= STEADY)
    }
}

pub async fn show(options: Options, waiting: Waiting) -> Result<()> {
    prevent_quit();
    show_mouse(options.window.is_some() && !options.saver);
    let mut painter = Painter::new()?;
    let mut controls = Controls {
        inbox: Inbox::new(),
        dismissal: options.saver.then(Dismissal::default),
        opened_at: Instant::now(),
        screen: None,
        resized_at: Instant::now(),
    };
    let mut early = Vec::new();
    let mut laid_out_for = loop {
        if !controls.poll(|event| early.push(event)) {
            return Ok(());
        }
        let provisional = |screen: &Screen| {
            let points = |pixels: u32, points: f64| {
                [points, points * screen.density].contains(&pixels.into())
            };
            let unchanged =
                points(screen.pixels.width, 800.0) && points(screen.pixels.height, 600.0);
            options.window.is_none() && unchanged && controls.opened_at.elapsed() < FULLSCREEN_WAIT
        };
        if let Some(screen) = controls.steady_screen().filter(|screen| !provisional(screen)) {
            break screen;
        }
        std::thread::sleep(NAP / 2);
        next_frame().await;
    };

    let mut host = waiting.start(laid_out_for);
    early.into_iter().for_each(|event| host.saver.handle(event));
    let mut lettering = Lettering::default();
    let (mut last_frame, mut next_due) = (Instant::now(), Instant::now());
    while controls.poll(|event| host.saver.handle(event)) {
        if let Some(screen) = controls.steady_screen().filter(|&screen| screen != laid_out_for) {
            laid_out_for = screen;
            host.saver.handle(Event::Resized(screen));
        }
        host.attend();
        let fps = host.saver.setup().settings.fps;
        host.saver.handle(Event::FrameRate(fps));
        host.saver.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed());

        let frame = host.saver.frame();
        let ink = ink_for(frame.palette);
        painter.draw(&frame);
        if let Some((caption, strength)) = host.saver.caption() {
            lettering.caption(caption, strength, ink);
        }
        lettering.notices(host.notices());

        let interval = if host.saver.is_at_rest() { 0.125 } else { 1.0 / fps };
        next_due = (next_due + Duration::from_secs_f64(interval)).max(Instant::now());
        sleep_until(next_due, &mut host);
        next_frame().await;
    }
    host.finish()
}

fn sleep_until(due: Instant, host: &mut Host) {
    while let Some(left) = due.checked_duration_since(Instant::now()) {
        std::thread::sleep(left.min(NAP));
        if signals::stop_requested() || left > NAP && host.attend() {
            break;
        }
    }
}
