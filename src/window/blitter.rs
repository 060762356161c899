//! Draws a [`Frame`] with [`Raster`], which is several times cheaper than a shader where
//! OpenGL has no graphics card.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::painter::{compile, share_of_window};
use super::texture::Plane;
use crate::frame::Frame;
use crate::panes::Pane;
use crate::raster::Raster;

/// Rows go up in bands, each while it is still in the cache.
const BAND: usize = 32;

pub struct Blitter {
    material: Material,
    raster: Raster,
    band: Vec<[u8; 4]>,
    picture: Plane,
}

impl Blitter {
    pub fn new() -> Result<Self> {
        let (vertex, fragment) = (
            include_str!("../../assets/shaders/copy.vert"),
            include_str!("../../assets/shaders/copy.frag"),
        );
        let material = compile(vertex, fragment, &[], &[], false)?;
        Ok(Self {
            material,
            raster: Raster::default(),
            band: Vec::new(),
            picture: Plane::new(TextureFormat::RGBA8),
        })
    }

    pub fn draw(&mut self, frame: &Frame, pane: Pane) {
        self.picture.prepare(frame.screen, FilterMode::Nearest);
        let mut drawn = 0;
        self.raster.draw(frame, |row| {
            self.band.extend_from_slice(row);
            drawn += 1;
            let rows = (self.band.len() / row.len()) as u32;
            if rows == BAND as u32 || drawn == frame.screen.height {
                self.picture.upload_rows(drawn - rows, rows, self.band.as_flattened());
                self.band.clear();
            }
        });
        let place = share_of_window(pane);
        gl_use_material(&self.material);
        let size = DrawTextureParams { dest_size: Some(place.zw()), ..Default::default() };
        draw_texture_ex(&self.picture.texture(), place.x, place.y, WHITE, size);
        gl_use_default_material();
    }
}
