//! Pictures for hosts that lend us a surface but no OpenGL: previews, and macOS's saver.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::saver::{Conditions, Event, Picture, Tick};
use crate::base::geometry::Size;
use crate::base::limits;
use crate::hosts::host::{Host, HostBuilder};
use crate::platform;
use crate::platform::signals;
use crate::render::camera::Screen;
use crate::render::raster::Raster;

/// Cells in a preview are this much smaller, so that it looks like a little screen.
pub const MINIATURE: f64 = 0.5;

/// The most frames a second that the processor is asked to draw.
const MOST_FPS: f64 = 30.0;
const BATTERY_CHECK: Duration = Duration::from_secs(1);

/// Draws a host's frames into memory.
pub struct SoftwareHost {
    pub host: Host,
    screen: Screen,
    raster: Raster,
    /// RGBA, from the top left.
    pub pixels: Vec<[u8; 4]>,
    on_battery: (bool, Instant),
}

impl SoftwareHost {
    pub fn new(builder: HostBuilder, screen: Screen) -> Self {
        Self {
            host: builder.start(screen.into()),
            screen,
            raster: Raster::default(),
            pixels: Vec::new(),
            on_battery: (platform::on_battery(), Instant::now()),
        }
    }

    /// One turn of the frame loop. The pixels change only if it says that the picture is new.
    pub fn tick(&mut self, screen: Screen) -> Tick {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.host.saver.handle(Event::Resized(screen.into()));
        }
        if self.on_battery.1.elapsed() >= BATTERY_CHECK {
            self.on_battery = (platform::on_battery(), Instant::now());
        }
        let tick = self.host.tick(Conditions {
            on_battery: self.on_battery.0,
            most_fps: MOST_FPS,
            ..Conditions::default()
        });
        if tick.picture == Picture::New {
            self.raster.draw_into(&self.host.saver.frame(0), &mut self.pixels);
        }
        tick
    }
}

/// Draws in another program's window for as long as that exists.
pub fn run(window: platform::Preview, builder: HostBuilder) -> Result<()> {
    let screen = || {
        let pixels = limits::picture(window.size()?.covering(Size::new(1, 1))).ok()?;
        Some(Screen { pixels, density: MINIATURE })
    };
    let Some(first) = screen() else { return Ok(()) };
    let mut software = SoftwareHost::new(builder, first);
    while let Some(screen) = screen().filter(|_| !signals::stop_requested()) {
        let tick = software.tick(screen);
        if tick.picture == Picture::New {
            // X11 and Windows both take blue first.
            software.pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        // Even the same picture, since the window may have been covered.
        window.present(screen.pixels, software.pixels.as_flattened());
        std::thread::sleep(tick.wait);
    }
    software.host.finish()
}
