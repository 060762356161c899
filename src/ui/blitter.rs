//! Draws a [`Frame`] on the CPU, which is several times cheaper than a shader without a GPU.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::backdrop::Backdrop;
use super::shader::{compile, share_of_window};
use super::texture::Texture;
use crate::base::geometry::Size;
use crate::render::frame::Frame;
use crate::render::panes::Pane;
use crate::render::raster::{Order, Raster};

pub struct Blitter {
    material: Material,
    raster: Raster,
    picture: Texture,
    /// Used instead of `picture` on drivers that copy pixels faster than they draw a texture.
    backdrop: Option<Backdrop>,
}

impl Blitter {
    pub fn new(uses_backdrop: bool) -> Result<Self> {
        let vertex = include_str!("../../assets/shaders/copy.vert");
        let fragment = include_str!("../../assets/shaders/copy.frag");
        Ok(Self {
            material: compile(vertex, fragment, &[], &[], false)?,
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
            let size = Size { height: band.len() as u32 / frame.screen.width, ..frame.screen };
            self.picture.upload_part([0, top], size, band.as_flattened());
        });
    }

    pub fn draw(&self, pane: Pane) {
        if let Some(backdrop) = &self.backdrop {
            return backdrop.draw(pane.corner);
        }
        let place = share_of_window(pane.area());
        let size = DrawTextureParams { dest_size: Some(place.zw()), ..Default::default() };
        gl_use_material(&self.material);
        draw_texture_ex(&self.picture.texture(), place.x, place.y, WHITE, size);
        gl_use_default_material();
    }
}
