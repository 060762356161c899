//! Draws many small rectangles with one shader, in as few draw calls as macroquad allows.

use anyhow::Result;
use macroquad::miniquad::window::screen_size;
use macroquad::prelude::*;

use super::shader::compile;

/// macroquad takes fewer than 5,000 indices in a call.
const MOST_QUADS: usize = 800;

pub struct Batch {
    material: Material,
    mesh: Mesh,
    window: Vec2,
}

impl Batch {
    /// The shader gets the varyings of `shape.vert`, and is blended over the picture.
    pub fn new(fragment: &str) -> Result<Self> {
        let vertex = include_str!("../../assets/shaders/shape.vert");
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { material: compile(vertex, fragment, &[], &[], true)?, mesh, window: Vec2::ONE })
    }

    /// Sets the texture for the rectangles that are added next. Call [`Self::flush`] first.
    pub fn set_texture(&mut self, texture: Texture2D) {
        self.mesh.texture = Some(texture);
    }

    /// Adds a rectangle that extends `reach` pixels from `centre`. `shape` is passed to the shader.
    pub fn add(&mut self, centre: Vec2, reach: Vec2, colour: [u8; 4], shape: Vec4) {
        let first = self.mesh.vertices.len() as u16;
        if first == 0 {
            self.window = Vec2::from(screen_size()).max(Vec2::ONE);
        }
        self.mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
        self.mesh.vertices.extend([(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(
            |signs| {
                let uv = reach * Vec2::from(signs);
                let position = ((centre + uv) / self.window).extend(0.0);
                Vertex { position, uv, color: colour, normal: shape }
            },
        ));
        if self.mesh.vertices.len() == 4 * MOST_QUADS {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if !self.mesh.vertices.is_empty() {
            gl_use_material(&self.material);
            draw_mesh(&self.mesh);
            gl_use_default_material();
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
        }
    }
}
