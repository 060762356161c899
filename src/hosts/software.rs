//! Runs a board and draws it in software, without OpenGL or a user interface. A pane is the part of
//! a window that is on one monitor.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::graphics::LOW_QUALITY_FPS;
use crate::app::saver::{Conditions, Event, Picture};
use crate::app::settings::Quality;
use crate::base::geometry::Rect;
use crate::hosts::host::{Host, HostBuilder};
use crate::platform::{self, Draw};
use crate::render::panes::Panes;
use crate::render::raster::{Raster, Sheet, Target, Words};
use crate::render::theme::TextColours;

/// The frame rate limit for software rendering.
pub const MOST_FPS: f64 = 30.0;
const BATTERY_CHECK: Duration = Duration::from_secs(1);

pub struct SoftwareHost {
    pub host: Host,
    most_fps: f64,
    /// A rasteriser for each pane, since each caches its own background.
    rasters: Vec<Raster>,
    /// The text renderer, which is made when there is first a caption or a notice to draw.
    words: Option<Words>,
    /// Whether the window needs repainting.
    is_stale: bool,
    notices: Vec<String>,
    on_battery: (bool, Instant),
}

impl SoftwareHost {
    pub fn new(builder: HostBuilder, panes: Panes, most_fps: f64) -> Self {
        Self {
            host: builder.start(panes),
            most_fps,
            rasters: Vec::new(),
            words: None,
            is_stale: true,
            notices: Vec::new(),
            on_battery: (platform::on_battery(), Instant::now()),
        }
    }

    /// Advances and draws one frame. `paint` is given each pane's area and a function that draws
    /// it, and returns whether it could paint. Returns the time until the next frame.
    pub fn tick(
        &mut self,
        panes: Panes,
        is_seen: bool,
        mut paint: impl FnMut(Rect, Draw) -> Result<bool>,
    ) -> Result<Duration> {
        if *self.host.saver.panes() != panes {
            self.host.saver.handle(Event::Resized(panes.clone()));
            self.is_stale = true;
        }
        if self.on_battery.1.elapsed() >= BATTERY_CHECK {
            self.on_battery = (platform::on_battery(), Instant::now());
        }
        let is_low = self.host.saver.settings().quality == Quality::Low;
        let most_fps = if is_low { LOW_QUALITY_FPS } else { self.most_fps };
        let (on_battery, _) = self.on_battery;
        let tick = self.host.tick(Conditions { on_battery, is_seen, most_fps, is_busy: false });
        if !self.host.notices().eq(&self.notices) {
            self.notices = self.host.notices().map(String::from).collect();
            self.is_stale = true;
        }
        self.is_stale |= tick.picture == Picture::New;
        if is_seen && std::mem::take(&mut self.is_stale) {
            self.rasters.resize_with(panes.len(), Raster::default);
            for (index, pane) in panes.iter().enumerate() {
                let is_painted =
                    paint(pane.area(), &mut |target, damage| self.draw(index, target, damage))?;
                self.is_stale |= !is_painted;
            }
        }
        Ok(tick.wait)
    }

    fn draw(&mut self, pane: usize, target: &mut Target, damage: &mut Vec<Rect>) {
        let saver = &mut self.host.saver;
        let frame = saver.frame(pane);
        damage.extend(self.rasters[pane].draw_into(&frame, target));
        let colours = TextColours::of(frame.palette);
        let caption = saver.caption();
        if pane > 0 || caption.is_none() && self.notices.is_empty() {
            return;
        }
        let words = self.words.get_or_insert_default();
        let mut sheet = Sheet { target, screen: saver.panes()[0].screen, colours, damage };
        if let Some((caption, strength)) = caption {
            words.caption(caption, strength, &mut sheet);
        }
        words.notices(self.notices.iter().map(String::as_str), &mut sheet);
    }
}
