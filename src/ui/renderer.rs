//! All that is drawn in a frame: each pane's cells, and the interface over them.

use anyhow::Result;
use macroquad::input::show_mouse;

use super::blitter::Blitter;
use super::interface::{Conventions, Interface, UiColours};
use super::painter::Painter;
use crate::app::settings::{Quality, Settings};
use crate::hosts::host::Host;

const LOW_QUALITY_FPS: f64 = 15.0;
/// The least frame rate under a user's hand.
const HANDY_FPS: f64 = 30.0;

/// Each is made when first needed and then kept, since miniquad never frees a shader.
#[derive(Default)]
struct PaneRenderers {
    painter: Option<Painter>,
    blitter: Option<Blitter>,
}

/// What OpenGL is drawn by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GlDriver {
    Card,
    /// With desktop OpenGL 3 or later.
    Llvmpipe,
    OtherSoftware,
}

pub struct Renderer {
    pub interface: Interface,
    /// One for each pane.
    panes: Vec<PaneRenderers>,
    driver: GlDriver,
    /// Whether the blitters hold a picture that was at rest.
    was_still: bool,
    shows_cursor: Option<bool>,
}

impl Renderer {
    pub fn new(conventions: Conventions, driver: GlDriver) -> Self {
        Self {
            interface: Interface::new(conventions),
            panes: Vec::new(),
            driver,
            was_still: false,
            shows_cursor: None,
        }
    }

    fn is_low_quality(&self, settings: &Settings) -> bool {
        match settings.quality {
            Quality::Auto => self.driver != GlDriver::Card,
            quality => quality == Quality::Low,
        }
    }

    pub fn frame_rate(&self, settings: &Settings, on_battery: bool) -> f64 {
        let caps =
            [(on_battery, settings.battery_fps), (self.is_low_quality(settings), LOW_QUALITY_FPS)];
        let fps =
            caps.into_iter().filter(|it| it.0).fold(settings.fps, |fps, (_, cap)| fps.min(cap));
        if self.interface.is_busy() { fps.max(HANDY_FPS) } else { fps }
    }

    pub fn draw(&mut self, host: &mut Host) -> Result<()> {
        let (low, mut colours) =
            (self.is_low_quality(&host.saver.setup().settings), UiColours::default());
        let is_still = low && host.saver.is_at_rest();
        let is_unchanged = std::mem::replace(&mut self.was_still, is_still) && is_still;
        self.panes
            .resize_with(self.panes.len().max(host.saver.panes().len()), PaneRenderers::default);
        for (index, PaneRenderers { painter, blitter }) in
            self.panes[..host.saver.panes().len()].iter_mut().enumerate()
        {
            let (pane, frame) = (host.saver.panes()[index], host.saver.frame(index));
            colours = UiColours::of(frame.palette);
            if low {
                let made = blitter
                    .take()
                    .map_or_else(|| Blitter::new(self.driver == GlDriver::Llvmpipe), Ok)?;
                let blitter = blitter.insert(made);
                if !is_unchanged {
                    blitter.update(&frame);
                }
                blitter.draw(pane);
            } else {
                let made = painter.take().map_or_else(Painter::new, Ok)?;
                painter.insert(made).draw(&frame, pane);
            }
        }
        self.interface.draw(host, colours)?;
        let awake = self.interface.is_awake();
        if self.shows_cursor.replace(awake) != Some(awake) {
            show_mouse(awake);
        }
        Ok(())
    }
}
