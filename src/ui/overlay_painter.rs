//! Draws an [`Overlay`] with the GPU.

use std::sync::Arc;

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::batch::Batch;
use super::texture::Texture;
use crate::render::frame::{Overlay, Ring, Stencil};
use crate::render::lettering::Mask;

pub struct OverlayPainter {
    stencils: Batch,
    rings: Batch,
    textures: Vec<(Arc<Mask>, Texture)>,
}

impl OverlayPainter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            stencils: Batch::new(include_str!("../../assets/shaders/stencil.frag"))?,
            rings: Batch::new(include_str!("../../assets/shaders/ring.frag"))?,
            textures: Vec::new(),
        })
    }

    /// `corner` is the position of the pane's top left corner in the window.
    pub fn draw(&mut self, overlay: &Overlay, corner: Vec2) {
        self.textures.retain(|(mask, _)| Arc::strong_count(mask) > 1);
        for stencils in [&overlay.backings, &overlay.letters] {
            for run in stencils.chunk_by(|a, b| Arc::ptr_eq(&a.mask, &b.mask)) {
                self.draw_stencils(run, corner);
            }
        }
        for &Ring { centre, radius, width, colour } in &overlay.rings {
            let shape = vec4(radius, radius, radius, width);
            self.rings.add(corner + Vec2::from(centre), Vec2::splat(radius + 1.0), colour, shape);
        }
        self.rings.flush();
    }

    /// Draws stencils that all share one mask.
    fn draw_stencils(&mut self, stencils: &[Stencil], pane: Vec2) {
        let mask = &stencils[0].mask;
        let known = self.textures.iter().position(|it| Arc::ptr_eq(&it.0, mask));
        let index = known.unwrap_or_else(|| {
            let mut texture = Texture::new(TextureFormat::Alpha);
            texture.upload(mask.size, &mask.values, FilterMode::Nearest);
            self.textures.push((mask.clone(), texture));
            self.textures.len() - 1
        });
        self.stencils.set_texture(self.textures[index].1.texture());
        let size = vec2(mask.size.width as f32, mask.size.height as f32);
        for Stencil { corner, colour, .. } in stencils {
            let centre = pane + vec2(corner.x as f32, corner.y as f32) + size / 2.0;
            self.stencils.add(centre, size / 2.0, *colour, size.extend(0.0).extend(0.0));
        }
        self.stencils.flush();
    }
}
