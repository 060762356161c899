//! Pictures for hosts that lend us a surface but no OpenGL: previews, and macOS's saver.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::saver::Event;
use crate::base::geometry::Size;
use crate::base::limits;
use crate::hosts::host::{Host, HostBuilder};
use crate::platform;
use crate::platform::signals;
use crate::render::camera::Screen;
use crate::render::raster::Raster;

/// Cells in a preview are this much smaller, so that it looks like a little screen.
pub const MINIATURE: f64 = 0.5;

/// Draws a host's frames into memory.
pub struct SoftwareHost {
    pub host: Host,
    screen: Screen,
    raster: Raster,
    pixels: Vec<[u8; 4]>,
    last_frame: Instant,
}

impl SoftwareHost {
    pub fn new(waiting: HostBuilder, screen: Screen) -> Self {
        let host = waiting.start(screen.into());
        Self {
            host,
            screen,
            raster: Raster::default(),
            pixels: Vec::new(),
            last_frame: Instant::now(),
        }
    }

    /// The time to leave between frames.
    pub fn interval(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.host.saver.setup().settings.fps.min(30.0))
    }

    /// RGBA, from the top left.
    pub fn next_picture(&mut self, screen: Screen) -> &mut [[u8; 4]] {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.host.saver.handle(Event::Resized(screen.into()));
        }
        self.host.attend();
        self.host.saver.advance(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
        self.raster.draw_into(&self.host.saver.frame(0), &mut self.pixels);
        &mut self.pixels
    }
}

/// Draws in another program's window for as long as that exists.
pub fn run(window: platform::Preview, waiting: HostBuilder) -> Result<()> {
    let screen = || {
        let pixels = limits::picture(window.size()?.covering(Size::new(1, 1))).ok()?;
        Some(Screen { pixels, density: MINIATURE })
    };
    let Some(first) = screen() else { return Ok(()) };
    let mut software = SoftwareHost::new(waiting, first);
    while let Some(screen) = screen().filter(|_| !signals::stop_requested()) {
        let picture = software.next_picture(screen);
        // X11 and Windows both take blue first.
        picture.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        window.present(screen.pixels, picture.as_flattened());
        std::thread::sleep(software.interval());
    }
    software.host.finish()
}
