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

enum Artist {
    Shader(Box<Painter>),
    Processor(Box<Blitter>),
}

pub struct Scene {
    pub interface: Interface,
    /// One for each pane.
    artists: Vec<Artist>,
    is_software: bool,
    shows_cursor: Option<bool>,
}

impl Scene {
    pub fn new(manners: Manners, is_software: bool) -> Self {
        Self {
            interface: Interface::new(manners),
            artists: Vec::new(),
            is_software,
            shows_cursor: None,
        }
    }

    fn is_low_quality(&self, settings: &Settings) -> bool {
        match settings.quality {
            Quality::Auto => self.is_software,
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
        self.artists.retain(|artist| matches!(artist, Artist::Processor(_)) == low);
        for index in 0..host.saver.panes().len() {
            if index == self.artists.len() {
                self.artists.push(match low {
                    true => Artist::Processor(Blitter::new()?.into()),
                    false => Artist::Shader(Painter::new()?.into()),
                });
            }
            let (pane, frame) = (host.saver.panes()[index], host.saver.frame(index));
            inks = Inks::of(frame.palette);
            match &mut self.artists[index] {
                Artist::Shader(painter) => painter.draw(&frame, pane),
                Artist::Processor(blitter) => blitter.draw(&frame, pane),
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
