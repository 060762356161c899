//! Draws a [`Frame`] with [`Raster`], which is several times cheaper than a shader where
//! OpenGL has no graphics card.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::backdrop::Backdrop;
use super::shader::{compile, share_of_window};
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
        let (vertex, fragment) = (
            include_str!("../../assets/shaders/copy.vert"),
            include_str!("../../assets/shaders/copy.frag"),
        );
        let material = compile(vertex, fragment, &[], &[], false)?;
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
        let place = share_of_window(pane);
        gl_use_material(&self.material);
        let size = DrawTextureParams { dest_size: Some(place.zw()), ..Default::default() };
        draw_texture_ex(&self.picture.texture(), place.x, place.y, WHITE, size);
        gl_use_default_material();
    }
}
