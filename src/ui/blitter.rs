//! Draws a [`Frame`] with [`Raster`], which is several times cheaper than a shader where
//! OpenGL has no graphics card.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::backdrop::Backdrop;
use super::shader::{compile, share_of_window};
use super::texture::Texture;
use crate::base::simd::vectorized;
use crate::render::frame::Frame;
use crate::render::panes::Pane;
use crate::render::raster::Raster;

/// Rows go up in bands, each while it is still in the cache.
const BAND: usize = 32;

pub struct Blitter {
    material: Material,
    raster: Raster,
    band: Vec<[u8; 4]>,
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
            band: Vec::new(),
            backdrop: copies.then(Backdrop::default),
            picture: Texture::new(TextureFormat::RGBA8),
        })
    }

    pub fn update(&mut self, frame: &Frame) {
        let mut drawn = 0;
        self.raster.draw(frame, |row| {
            match self.backdrop {
                Some(_) => vectorized(
                    #[inline(always)]
                    || self.band.extend(row.iter().map(|&pixel| blue_first(pixel))),
                ),
                None => self.band.extend_from_slice(row),
            }
            drawn += 1;
            let rows = (self.band.len() / row.len()) as u32;
            if rows < BAND as u32 && drawn < frame.screen.height {
                return;
            }
            if let Some(backdrop) = &mut self.backdrop {
                backdrop.upload_rows(frame.screen, drawn - rows, &self.band);
            } else {
                self.picture.prepare(frame.screen, FilterMode::Nearest);
                self.picture.upload_rows(drawn - rows, rows, self.band.as_flattened());
            }
            self.band.clear();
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

#[inline(always)]
fn blue_first(pixel: [u8; 4]) -> [u8; 4] {
    u32::from_le_bytes(pixel).swap_bytes().rotate_right(8).to_le_bytes()
}
