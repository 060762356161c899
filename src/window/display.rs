//! The loop: input, time, a frame, and a sleep until the next.

use std::time::{Duration, Instant};

use anyhow::Result;
use macroquad::prelude::*;

use super::blitter::Blitter;
use super::controls::Controls;
use super::lettering::{Lettering, ink_for};
use super::painter::Painter;
use super::{Ending, FIRST_SIZE, Job, Mode, texture};
use crate::camera::Screen;
use crate::host::Host;
use crate::monitors::{Placement, Stage};
use crate::platform::{self, Desktop};
use crate::saver::Event;
use crate::settings::Quality;
use crate::signals;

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
const LOW_QUALITY_FPS: f64 = 15.0;

enum Artist {
    Shader(Box<Painter>),
    Processor(Box<Blitter>),
}

struct Display {
    host: Host,
    desktop: Desktop,
    /// One for each pane.
    artists: Vec<Artist>,
    lettering: Lettering,
    is_software: bool,
    on_battery: bool,
    is_seen: bool,
    surveyed_at: Instant,
}

pub async fn show(Job { mut desktop, stage, mode, waiting, is_outdated }: Job) -> Result<Ending> {
    prevent_quit();
    show_mouse(mode == Mode::Interactive && matches!(stage.placement, Placement::Window(_)));
    desktop.place(&stage.placement, native_view())?;
    let (mut controls, mut early) = (Controls::new(mode), Vec::new());
    let (waiting, mut screen) = {
        let mut waiting = waiting;
        loop {
            if !controls.poll(&desktop, |event| early.push(event)) {
                return Ok(Ending::Quit);
            }
            let placed = |screen: &Screen| {
                has_its_size(&stage, *screen) || controls.opened_at.elapsed() > PLACING
            };
            if let Some(ready) =
                controls.steady_screen().filter(placed).and_then(|it| Some((waiting.take()?, it)))
            {
                break ready;
            }
            std::thread::sleep(if waiting.is_some() { NAP / 2 } else { SHORTEST_REST });
            next_frame().await;
        }
    };

    let mut display = Display {
        host: waiting.start(stage.panes.clone().unwrap_or(screen.into())),
        desktop,
        artists: Vec::new(),
        lettering: Lettering::default(),
        is_software: texture::is_software(),
        on_battery: platform::on_battery(),
        is_seen: true,
        surveyed_at: Instant::now(),
    };
    early.into_iter().for_each(|event| display.host.saver.handle(event));
    let (mut last_frame, mut next_due) = (Instant::now(), Instant::now());
    let ending = loop {
        if !controls.poll(&display.desktop, |event| display.host.saver.handle(event)) {
            break Ok(Ending::Quit);
        }
        if let Some(new) =
            controls.steady_screen().filter(|&new| new != screen && stage.panes.is_none())
        {
            screen = new;
            display.host.saver.handle(Event::Resized(screen.into()));
        }
        display.host.attend();
        if display.survey()
            && is_outdated(&display.desktop, display.host.saver.setup().settings.layout)
        {
            break Ok(Ending::Rearranged);
        }
        let (fps, elapsed) =
            (display.frame_rate(), std::mem::replace(&mut last_frame, Instant::now()).elapsed());
        display.host.saver.handle(Event::FrameRate(fps));
        if display.is_seen {
            display.host.saver.advance(elapsed);
        }
        if let Err(error) = display.draw() {
            break Err(error);
        }
        next_due = (next_due + Duration::from_secs_f64(1.0 / fps)).max(Instant::now());
        let was_resting = display.is_resting();
        next_frame().await;
        // Input that came with that frame is only read at the top of the loop.
        if !controls.poll(&display.desktop, |event| display.host.saver.handle(event)) {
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

/// The view that macOS draws us in.
fn native_view() -> *mut std::ffi::c_void {
    #[cfg(target_vendor = "apple")]
    return miniquad::window::apple_view().cast();
    #[cfg(not(target_vendor = "apple"))]
    std::ptr::null_mut()
}

fn has_its_size(stage: &Stage, screen: Screen) -> bool {
    let unchanged = |pixels: u32, points: u32| {
        [1.0, screen.density].contains(&(f64::from(pixels) / f64::from(points)))
    };
    matches!(stage.placement, Placement::Window(_))
        || !(unchanged(screen.pixels.width, FIRST_SIZE.width)
            && unchanged(screen.pixels.height, FIRST_SIZE.height))
}

impl Display {
    fn is_low_quality(&self) -> bool {
        match self.host.saver.setup().settings.quality {
            Quality::Auto => self.is_software,
            quality => quality == Quality::Low,
        }
    }

    fn frame_rate(&self) -> f64 {
        let settings = &self.host.saver.setup().settings;
        let caps =
            [(self.on_battery, settings.battery_fps), (self.is_low_quality(), LOW_QUALITY_FPS)];
        caps.into_iter()
            .filter(|&(applies, _)| applies)
            .fold(settings.fps, |fps, (_, cap)| fps.min(cap))
    }

    fn is_resting(&self) -> bool {
        !self.is_seen || self.host.saver.is_at_rest()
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

    fn draw(&mut self) -> Result<()> {
        let (low, mut ink) = (self.is_low_quality(), WHITE);
        self.artists.retain(|artist| matches!(artist, Artist::Processor(_)) == low);
        for index in 0..self.host.saver.panes().len() {
            if index == self.artists.len() {
                self.artists.push(match low {
                    true => Artist::Processor(Blitter::new()?.into()),
                    false => Artist::Shader(Painter::new()?.into()),
                });
            }
            let (pane, frame) = (self.host.saver.panes()[index], self.host.saver.frame(index));
            ink = ink_for(frame.palette);
            match &mut self.artists[index] {
                Artist::Shader(painter) => painter.draw(&frame, pane),
                Artist::Processor(blitter) => blitter.draw(&frame, pane),
            }
        }
        let main = self.host.saver.panes()[0].area();
        let [x, y, width, height] = [main.left, main.top, main.width(), main.height()]
            .map(|it| it as f32 / screen_dpi_scale());
        let main = Rect::new(x, y, width, height);
        if let Some((caption, strength)) = self.host.saver.caption() {
            self.lettering.caption(main, caption, strength, ink);
        }
        self.lettering.notices(main, self.host.notices());
        Ok(())
    }

    /// Returning to macroquad means drawing, so a long sleep asks the system, and not the
    /// window, whether there is cause to wake.
    fn sleep(&mut self, due: Instant) {
        let start = Instant::now();
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            std::thread::sleep(left.min(NAP));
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
