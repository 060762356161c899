//! All that is drawn in a frame: each pane's cells, and the interface over them.

use std::path::Path;

use anyhow::Result;
use macroquad::input::show_mouse;

use super::blitter::Blitter;
use super::interface::{Conventions, Interface, UiColours};
use super::painter::Painter;
use crate::app::board::SaveStatus;
use crate::app::graphics::{GlDriver, LOW_QUALITY_FPS};
use crate::app::saver::{Picture, Saver};
use crate::app::settings::Settings;

/// Each is made when first needed and then kept, since miniquad never frees a shader.
#[derive(Default)]
struct PaneRenderers {
    painter: Option<Painter>,
    blitter: Option<Blitter>,
}

pub struct Renderer {
    pub interface: Interface,
    /// One for each pane.
    panes: Vec<PaneRenderers>,
    driver: GlDriver,
    shows_cursor: Option<bool>,
}

impl Renderer {
    pub fn new(conventions: Conventions, driver: GlDriver, folder: Option<&Path>) -> Self {
        Self {
            interface: Interface::new(conventions, folder),
            panes: Vec::new(),
            driver,
            shows_cursor: None,
        }
    }

    fn is_low_quality(&self, settings: &Settings) -> bool {
        !self.driver.runs_shader(settings.quality)
    }

    pub fn most_fps(&self, settings: &Settings) -> f64 {
        if self.is_low_quality(settings) { LOW_QUALITY_FPS } else { f64::MAX }
    }

    /// Returns the colours that suit the picture.
    pub fn draw_cells(&mut self, saver: &mut Saver, picture: Picture) -> Result<UiColours> {
        let is_low = self.is_low_quality(&saver.shown_setup().settings);
        let (count, mut colours) = (saver.panes().len(), UiColours::default());
        self.panes.resize_with(self.panes.len().max(count), PaneRenderers::default);
        for (index, PaneRenderers { painter, blitter }) in
            self.panes[..count].iter_mut().enumerate()
        {
            let (pane, frame) = (saver.panes()[index], saver.frame(index));
            colours = UiColours::of(frame.palette);
            if is_low {
                let made = blitter
                    .take()
                    .map_or_else(|| Blitter::new(self.driver == GlDriver::Llvmpipe), Ok)?;
                let blitter = blitter.insert(made);
                if picture == Picture::New {
                    blitter.update(&frame);
                }
                blitter.draw(pane);
            } else {
                let made = painter.take().map_or_else(Painter::new, Ok)?;
                painter.insert(made).draw(&frame, pane)?;
            }
        }
        Ok(colours)
    }

    pub fn draw_interface(
        &mut self,
        saver: &Saver,
        status: SaveStatus,
        notices: &[&str],
        colours: UiColours,
    ) -> Result<()> {
        self.interface.draw(saver, status, notices, colours)?;
        let awake = self.interface.is_awake();
        if self.shows_cursor.replace(awake) != Some(awake) {
            show_mouse(awake);
        }
        Ok(())
    }
}

/// Whether this OpenGL compiles what the cells are drawn with.
pub fn try_shader() -> Result<()> {
    Painter::new().map(drop)
}
