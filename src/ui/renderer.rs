//! Draws the cells on each screen, with shaders ([`Painter`]) or on the CPU ([`Blitter`]).

use anyhow::Result;
use macroquad::input::show_mouse;

use super::blitter::Blitter;
use super::interface::UiColours;
use super::painter::Painter;
use crate::app::graphics::{GlDriver, LOW_QUALITY_FPS};
use crate::app::saver::{Picture, Saver};
use crate::app::settings::Settings;

/// Each renderer is made when first needed and then kept, since miniquad never frees a shader.
#[derive(Default)]
struct PaneRenderers {
    painter: Option<Painter>,
    blitter: Option<Blitter>,
}

pub struct Renderer {
    panes: Vec<PaneRenderers>,
    driver: GlDriver,
    shows_cursor: Option<bool>,
    /// Whether the blitters still hold a preview's pixels, which must be replaced.
    has_preview: bool,
}

impl Renderer {
    pub fn new(driver: GlDriver) -> Self {
        Self { panes: Vec::new(), driver, shows_cursor: None, has_preview: false }
    }

    pub fn most_fps(&self, settings: &Settings) -> f64 {
        if self.driver.runs_shader(settings.quality) { f64::MAX } else { LOW_QUALITY_FPS }
    }

    /// Draws the cells, and returns the interface colours that suit them.
    pub fn draw(&mut self, saver: &mut Saver, picture: Picture) -> Result<UiColours> {
        let is_new = std::mem::take(&mut self.has_preview) || picture == Picture::New;
        self.draw_cells(saver, is_new, self.driver.runs_shader(saver.settings().quality))
    }

    /// Draws `preview` instead of the user's `own` board, with the user's quality setting.
    pub fn draw_preview(&mut self, preview: &mut Saver, own: &Saver) -> Result<()> {
        self.has_preview = true;
        self.draw_cells(preview, true, self.driver.runs_shader(own.settings().quality)).map(drop)
    }

    fn draw_cells(
        &mut self,
        saver: &mut Saver,
        is_new: bool,
        uses_shader: bool,
    ) -> Result<UiColours> {
        let count = saver.panes().len();
        let uses_backdrop = self.driver == GlDriver::Llvmpipe;
        let mut colours = UiColours::default();
        self.panes.resize_with(self.panes.len().max(count), PaneRenderers::default);
        for index in 0..count {
            let PaneRenderers { painter, blitter } = &mut self.panes[index];
            let pane = saver.panes()[index];
            let frame = saver.frame(index);
            colours = UiColours::of(frame.palette);
            if uses_shader {
                let made = painter.take().map_or_else(Painter::new, Ok)?;
                painter.insert(made).draw(&frame, pane)?;
            } else {
                let made = blitter.take().map_or_else(|| Blitter::new(uses_backdrop), Ok)?;
                let blitter = blitter.insert(made);
                if is_new {
                    blitter.update(&frame);
                }
                blitter.draw(pane);
            }
        }
        Ok(colours)
    }

    pub fn show_cursor(&mut self, awake: bool) {
        if self.shows_cursor.replace(awake) != Some(awake) {
            show_mouse(awake);
        }
    }
}

/// Checks that this OpenGL driver can compile the shader that draws the cells.
pub fn try_shader() -> Result<()> {
    Painter::new().map(drop)
}
