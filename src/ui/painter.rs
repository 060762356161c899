//! Draws a [`Frame`] and its [`Overlay`] with shaders.

use std::sync::Arc;

use anyhow::Result;
use macroquad::miniquad::TextureFormat;
use macroquad::prelude::*;

use super::shader::{Batch, compile, share_of_window, sides};
use super::shapes::Shapes;
use super::texture::Texture;
use crate::base::geometry::Size;
use crate::render::frame::{Brush, DrawParams, Field, Frame, Mapping, Overlay, Ring, Stencil};
use crate::render::lettering::Mask;
use crate::render::panes::Pane;
use crate::render::theme::{SHADES, Sky};

/// The names of the shader uniforms that take [`Field::inks`].
const INKS: [&str; 4] = ["Low", "High", "Cool", "Hot"];

pub struct Painter {
    /// The shader for each drawing style, compiled when first needed. `None` is for plain dots.
    shaders: Vec<(Option<Brush>, Material)>,
    mesh: Mesh,
    shapes: Shapes,
    stencils: Batch,
    rings: Batch,
    light: Texture,
    warmth: Texture,
    shade: Texture,
    field: Texture,
    bloom: Texture,
    palette: Texture,
    palette_version: Option<u64>,
    masks: Vec<(Arc<Mask>, Texture)>,
}

macro_rules! source {
    ($($name:literal),*) => {
        concat!(
            include_str!("../../assets/shaders/cells.frag"),
            $(include_str!(concat!("../../assets/shaders/materials/", $name, ".frag"))),*
        )
    };
}

impl Painter {
    pub fn new() -> Result<Self> {
        let mut painter = Self {
            shaders: Vec::new(),
            mesh: sky_grid(),
            shapes: Shapes::new()?,
            stencils: Batch::new(include_str!("../../assets/shaders/stencil.frag"))?,
            rings: Batch::new(include_str!("../../assets/shaders/ring.frag"))?,
            light: Texture::new(TextureFormat::Alpha),
            warmth: Texture::new(TextureFormat::Alpha),
            shade: Texture::new(TextureFormat::Alpha),
            field: Texture::new(TextureFormat::RGBA8),
            bloom: Texture::new(TextureFormat::RGBA8),
            palette: Texture::new(TextureFormat::RGBA8),
            palette_version: None,
            masks: Vec::new(),
        };
        painter.shader(None)?;
        Ok(painter)
    }

    fn shader(&mut self, brush: Option<Brush>) -> Result<Material> {
        use UniformType::{Float1, Float2, Float3, Float4};
        if let Some((_, shader)) = self.shaders.iter().find(|it| it.0 == brush) {
            return Ok(shader.clone());
        }
        let fragment = match brush {
            None => source!("dots"),
            Some(Brush::Hexagons) => source!("field", "hexagons"),
            Some(Brush::Liquid) => source!("field", "liquid"),
            Some(Brush::Contour) => source!("field", "contour"),
            Some(Brush::Tubes) => source!("field", "tubes"),
            Some(Brush::Lenia) => source!("field", "lenia"),
        };
        let mut uniforms = vec![
            ("Pane", Float4),
            ("Screen", Float2),
            ("View", Float4),
            ("OnBloom", Float4),
            ("Opacity", Float4),
            ("Scanlines", Float2),
        ];
        let mut textures = vec![("Bloom", &self.bloom)];
        if brush.is_some() {
            uniforms.extend([
                ("Mapping", Float4),
                ("Grid", Float4),
                ("Hexagonal", Float1),
                ("Lines", Float2),
                ("Radius", Float1),
            ]);
            uniforms.extend(INKS.map(|name| (name, Float3)));
            textures.push(("Field", &self.field));
        } else {
            uniforms.extend([
                ("Texel", Float2),
                ("Warmest", Float1),
                ("Blend", Float2),
                ("Outline", Float4),
            ]);
            textures.extend([
                ("Light", &self.light),
                ("Warmth", &self.warmth),
                ("Shade", &self.shade),
                ("Palette", &self.palette),
            ]);
        }
        let names: Vec<&str> = textures.iter().map(|it| it.0).collect();
        let vertex = include_str!("../../assets/shaders/cells.vert");
        let shader = compile(vertex, fragment, &uniforms, &names, false)?;
        for (name, texture) in textures {
            shader.set_texture(name, texture.texture());
        }
        self.shaders.push((brush, shader.clone()));
        Ok(shader)
    }

    fn load_dots(&mut self, frame: &Frame, shader: &Material) {
        let params = frame.params;
        let filter = if params.blends() { FilterMode::Linear } else { FilterMode::Nearest };
        self.light.upload(frame.dots, frame.light, filter);
        self.warmth.upload(frame.dots, frame.warmth, filter);
        let (size, shade) =
            frame.shade.map_or((Size::new(1, 1), &[0][..]), |shade| (frame.dots, shade));
        self.shade.upload(size, shade, FilterMode::Nearest);
        let (flat, rim) = params.outline(frame.palette.roundness);
        shader.set_uniform("Texel", sides(frame.dots).recip());
        shader.set_uniform("Warmest", params.warmest / 255.0);
        shader.set_uniform("Blend", params.blending());
        shader.set_uniform("Outline", [flat, rim, params.sharpness(), params.solidity()]);
    }

    fn load_field(&mut self, field: &Field, params: DrawParams, shader: &Material) {
        self.field.upload(field.size, field.texels.as_flattened(), FilterMode::Nearest);
        let (factors, offsets) = field.mapping();
        let (pixels, aspect) = field.texel_shape(params);
        shader.set_uniform("Mapping", [factors[0], factors[1], offsets[0], offsets[1]]);
        shader.set_uniform("Grid", sides(field.size).recip().extend(pixels).extend(aspect));
        shader.set_uniform("Hexagonal", f32::from(field.is_hexagonal));
        shader.set_uniform("Lines", [field.breath, field.line_weight(params)]);
        shader.set_uniform("Radius", field.radius);
        for (name, ink) in INKS.into_iter().zip(field.inks) {
            shader.set_uniform(name, ink);
        }
    }

    pub fn draw(&mut self, frame: &Frame, pane: Pane) -> Result<()> {
        let params = frame.params;
        let palette = frame.palette;
        let shader = &self.shader(frame.field.map(|it| it.brush))?;
        match frame.field {
            Some(field) => self.load_field(field, params, shader),
            None => self.load_dots(frame, shader),
        }
        let bloom = frame.bloom.texels().as_flattened();
        self.bloom.upload(frame.bloom.size(), bloom, FilterMode::Linear);
        if self.palette_version.replace(frame.palette_version) != Some(frame.palette_version) {
            let size = Size::new(256, 2 * SHADES as u32);
            self.palette.upload(size, palette.table.as_flattened(), FilterMode::Nearest);
            for (vertex, &colour) in self.mesh.vertices.iter_mut().zip(&palette.sky.colours) {
                vertex.normal = Vec3::from(colour).extend(1.0);
            }
        }

        let [left, top] = params.corner;
        let [across, down] = params.scales();
        shader.set_uniform("Pane", share_of_window(pane.area()));
        shader.set_uniform("Screen", sides(frame.screen));
        shader.set_uniform("View", [left, top, across, down]);
        let Mapping { corner, scales } = frame.bloom_mapping;
        let on_bloom = Vec4::from((Vec2::from(corner), Vec2::from(scales).recip()));
        shader.set_uniform("OnBloom", on_bloom / sides(frame.bloom.size()).xyxy());
        shader.set_uniform("Scanlines", frame.scanlines());
        shader.set_uniform(
            "Opacity",
            [params.cell_opacity, params.trail_opacity, params.brightness, palette.staining],
        );
        gl_use_material(shader);
        draw_mesh(&self.mesh);
        gl_use_default_material();

        let corner = vec2(pane.corner.x as f32, pane.corner.y as f32);
        self.shapes.draw(frame, corner);
        self.draw_overlay(frame.overlay, corner);
        Ok(())
    }

    /// `corner` is the position of the pane's top left corner in the window.
    fn draw_overlay(&mut self, overlay: &Overlay, corner: Vec2) {
        self.masks.retain(|(mask, _)| Arc::strong_count(mask) > 1);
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
        let known = self.masks.iter().position(|it| Arc::ptr_eq(&it.0, mask));
        let index = known.unwrap_or_else(|| {
            let mut texture = Texture::new(TextureFormat::Alpha);
            texture.upload(mask.size, &mask.values, FilterMode::Nearest);
            self.masks.push((mask.clone(), texture));
            self.masks.len() - 1
        });
        self.stencils.mesh.texture = Some(self.masks[index].1.texture());
        let size = sides(mask.size);
        for Stencil { corner, colour, .. } in stencils {
            let centre = pane + vec2(corner.x as f32, corner.y as f32) + size / 2.0;
            self.stencils.add(centre, size / 2.0, *colour, size.extend(0.0).extend(0.0));
        }
        self.stencils.flush();
    }
}

/// A mesh that covers the screen from (0, 0) to (1, 1), with a vertex for each of the sky's colours.
fn sky_grid() -> Mesh {
    let columns = Sky::COLUMNS as u16;
    let rows = Sky::ROWS as u16;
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
