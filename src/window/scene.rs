//! All that is drawn in a frame: each pane's cells, and the interface over them.

use anyhow::Result;
use macroquad::input::show_mouse;

use super::blitter::Blitter;
use super::interface::{Inks, Interface, Manners};
use super::painter::Painter;
use crate::host::Host;
use crate::settings::{Quality, Settings};

const LOW_QUALITY_FPS: f64 = 15.0;
/// The least frame rate under a user's hand.
const HANDY_FPS: f64 = 30.0;

/// Each is made when first needed and then kept, since miniquad never frees a shader.
#[derive(Default)]
struct Artists {
    painter: Option<Painter>,
    blitter: Option<Blitter>,
}

/// What OpenGL is drawn by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renderer {
    Card,
    /// With desktop OpenGL 3 or later.
    Llvmpipe,
    OtherSoftware,
}

pub struct Scene {
    pub interface: Interface,
    /// One for each pane.
    artists: Vec<Artists>,
    renderer: Renderer,
    /// Whether the blitters hold a picture that was at rest.
    was_still: bool,
    shows_cursor: Option<bool>,
}

impl Scene {
    pub fn new(manners: Manners, renderer: Renderer) -> Self {
        Self {
            interface: Interface::new(manners),
            artists: Vec::new(),
            renderer,
            was_still: false,
            shows_cursor: None,
        }
    }

    fn is_low_quality(&self, settings: &Settings) -> bool {
        match settings.quality {
            Quality::Auto => self.renderer != Renderer::Card,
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
        let (low, mut inks) = (self.is_low_quality(&host.saver.setup().settings), Inks::default());
        let is_still = low && host.saver.is_at_rest();
        let is_unchanged = std::mem::replace(&mut self.was_still, is_still) && is_still;
        self.artists
            .resize_with(self.artists.len().max(host.saver.panes().len()), Artists::default);
        for (index, Artists { painter, blitter }) in
            self.artists[..host.saver.panes().len()].iter_mut().enumerate()
        {
            let (pane, frame) = (host.saver.panes()[index], host.saver.frame(index));
            inks = Inks::of(frame.palette);
            if low {
                let made = blitter
                    .take()
                    .map_or_else(|| Blitter::new(self.renderer == Renderer::Llvmpipe), Ok)?;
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
        self.interface.draw(host, inks)?;
        let awake = self.interface.is_awake();
        if self.shows_cursor.replace(awake) != Some(awake) {
            show_mouse(awake);
        }
        Ok(())
    }
}
