//! Draws a [`Frame`] with the shader.

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::batch::Batch;
use super::shader::{compile, share_of_window};
use super::texture::Texture;
use crate::base::geometry::Size;
use crate::render::frame::Frame;
use crate::render::panes::Pane;
use crate::render::theme::{SHADES, Sky};

pub struct Painter {
    material: Material,
    mesh: Mesh,
    balls: Batch,
    light: Texture,
    warmth: Texture,
    shade: Texture,
    bloom: Texture,
    palette: Texture,
    palette_version: Option<u64>,
}

impl Painter {
    pub fn new() -> Result<Self> {
        let uniforms = [
            ("Pane", UniformType::Float4),
            ("Screen", UniformType::Float2),
            ("View", UniformType::Float3),
            ("Warmest", UniformType::Float1),
            ("Texel", UniformType::Float2),
            ("Blend", UniformType::Float2),
            ("Outline", UniformType::Float4),
            ("Opacity", UniformType::Float4),
        ];
        let material = compile(
            include_str!("../../assets/shaders/cells.vert"),
            include_str!("../../assets/shaders/cells.frag"),
            &uniforms,
            &["Light", "Warmth", "Shade", "Bloom", "Palette"],
            false,
        )?;
        let plane = |name, format| {
            let plane = Texture::new(format);
            material.set_texture(name, plane.texture());
            plane
        };
        Ok(Self {
            mesh: sky_grid(),
            balls: Batch::new(include_str!("../../assets/shaders/ball.frag"))?,
            light: plane("Light", TextureFormat::Alpha),
            warmth: plane("Warmth", TextureFormat::Alpha),
            shade: plane("Shade", TextureFormat::Alpha),
            bloom: plane("Bloom", TextureFormat::RGBA8),
            palette: plane("Palette", TextureFormat::RGBA8),
            palette_version: None,
            material,
        })
    }

    pub fn draw(&mut self, frame: &Frame, pane: Pane) {
        let (params, palette) = (frame.params, frame.palette);
        let filter = if params.blends() { FilterMode::Linear } else { FilterMode::Nearest };
        self.light.upload(frame.dots, frame.light, filter);
        self.warmth.upload(frame.dots, frame.warmth, filter);
        let (size, shade) =
            frame.shade.map_or((Size::new(1, 1), &[0][..]), |shade| (frame.dots, shade));
        self.shade.upload(size, shade, FilterMode::Nearest);
        self.bloom.upload(
            frame.bloom.size(),
            frame.bloom.texels().as_flattened(),
            FilterMode::Linear,
        );
        if self.palette_version.replace(frame.palette_version) != Some(frame.palette_version) {
            let size = Size::new(256, 2 * SHADES as u32);
            self.palette.upload(size, palette.table.as_flattened(), FilterMode::Nearest);
            for (vertex, &colour) in self.mesh.vertices.iter_mut().zip(&palette.sky.colours) {
                vertex.normal = Vec3::from(colour).extend(1.0);
            }
        }

        let sides = |size: Size| vec2(size.width as f32, size.height as f32);
        let (flat, rim) = params.outline(palette.roundness);
        let material = &self.material;
        material.set_uniform("Pane", share_of_window(pane));
        material.set_uniform("Warmest", params.warmest / 255.0);
        material.set_uniform("Screen", sides(frame.screen));
        material.set_uniform("View", Vec2::from(params.corner).extend(params.scale));
        material.set_uniform("Texel", sides(frame.dots).recip());
        material.set_uniform("Blend", params.blending());
        material.set_uniform("Outline", [flat, rim, params.sharpness(), params.solidity()]);
        material.set_uniform(
            "Opacity",
            [params.cell_opacity, params.trail_opacity, params.brightness, palette.staining],
        );
        gl_use_material(material);
        draw_mesh(&self.mesh);
        gl_use_default_material();

        let corner = vec2(pane.corner.x as f32, pane.corner.y as f32);
        for ball in frame.balls {
            let ([red, green, blue], shadow) =
                (ball.lit, Vec3::from(ball.shadow.map(f32::from)) / 255.0);
            let (centre, reach) =
                (corner + Vec2::from(ball.centre), Vec2::splat(ball.radius + 1.0));
            self.balls.add(
                centre,
                reach,
                Vec2::X,
                [red, green, blue, ball.opacity],
                shadow.extend(ball.radius),
            );
        }
        self.balls.flush();
    }
}

/// Covers the screen from (0, 0) to (1, 1), with a vertex for each of the sky's colours.
fn sky_grid() -> Mesh {
    let (columns, rows) = (Sky::COLUMNS as u16, Sky::ROWS as u16);
    let vertex = |index: u16| {
        let x = f32::from(index % columns) / f32::from(columns - 1);
        Vertex::new(x, f32::from(index / columns) / f32::from(rows - 1), 0.0, 0.0, 0.0, WHITE)
    };
    let corners = (0..columns * (rows - 1)).filter(|index| index % columns < columns - 1);
    let triangles =
        |corner: u16| [0, 1, columns, 1, columns + 1, columns].map(|step| corner + step);
    Mesh {
        vertices: (0..columns * rows).map(vertex).collect(),
        indices: corners.flat_map(triangles).collect(),
        texture: None,
    }
}
