//! Draws a [`Frame`] with [`Raster`], which is several times cheaper than a shader where
//! OpenGL has no graphics card.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::backdrop::Backdrop;
use super::shader::{compile_copy, draw_picture};
use super::texture::Texture;
use crate::render::frame::Frame;
use crate::render::panes::Pane;
use crate::render::raster::{Order, Raster};

pub struct Blitter {
    material: Material,
    raster: Raster,
    picture: Texture,
    /// Replaces `picture` on drivers where copying pixels is faster than drawing a texture.
    backdrop: Option<Backdrop>,
}

impl Blitter {
    pub fn new(uses_backdrop: bool) -> Result<Self> {
        let material = compile_copy()?;
        Ok(Self {
            material,
            raster: Raster::default(),
            backdrop: uses_backdrop.then(Backdrop::default),
            picture: Texture::new(TextureFormat::RGBA8),
        })
    }

    /// Rasterises the frame and uploads it in bands of rows, each while it is still in the CPU's cache.
    pub fn update(&mut self, frame: &Frame) {
        if let Some(backdrop) = &mut self.backdrop {
            return self.raster.draw_bands(frame, Order::Bgra, |top, band| {
                backdrop.upload_rows(frame.screen, top, band)
            });
        }
        self.picture.prepare(frame.screen, FilterMode::Nearest);
        self.raster.draw_bands(frame, Order::Rgba, |top, band| {
            let rows = band.len() as u32 / frame.screen.width;
            self.picture.upload_rows(top, rows, band.as_flattened());
        });
    }

    pub fn draw(&self, pane: Pane) {
        if let Some(backdrop) = &self.backdrop {
            return backdrop.draw(pane.corner);
        }
        draw_picture(&self.material, &self.picture.texture(), pane.area());
    }
}
