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
    /// In place of `picture`, where that is faster.
    backdrop: Option<Backdrop>,
}

impl Blitter {
    pub fn new(copies: bool) -> Result<Self> {
        let material = compile_copy()?;
        Ok(Self {
            material,
            raster: Raster::default(),
            backdrop: copies.then(Backdrop::default),
            picture: Texture::new(TextureFormat::RGBA8),
        })
    }

    /// Rows go up in bands, each while it is still in the cache.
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
