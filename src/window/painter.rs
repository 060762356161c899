//! Draws a [`Frame`] with the shader.

use anyhow::{Result, anyhow};
use macroquad::miniquad::{self, TextureFormat, TextureId, TextureParams};
use macroquad::prelude::*;

use crate::frame::Frame;
use crate::geometry::Size;
use crate::theme::{SHADES, Sky};

pub struct Painter {
    material: Material,
    mesh: Mesh,
    light: Plane,
    warmth: Plane,
    shade: Plane,
    haze: Plane,
    palette: Plane,
    palette_version: Option<u64>,
}

/// Runs `work` on the graphics context, for textures of kinds that macroquad does not offer.
pub fn with_context<R>(work: impl FnOnce(&mut dyn miniquad::RenderingBackend) -> R) -> R {
    // SAFETY: the reference must be the only one to macroquad's state. We are on its thread, and
    // `work` has no way to keep it and no cause to call macroquad.
    work(unsafe { get_internal_gl() }.quad_context)
}

/// A texture that takes the size of whatever is put in it.
struct Plane {
    id: TextureId,
    size: Size,
    filter: FilterMode,
}

impl Plane {
    fn new(material: &Material, name: &str, format: TextureFormat, filter: FilterMode) -> Self {
        let parameters = TextureParams {
            format,
            width: 1,
            height: 1,
            min_filter: filter,
            mag_filter: filter,
            ..Default::default()
        };
        let black = &[0; 4][..format.size(1, 1) as usize];
        let id =
            with_context(|context| context.new_texture_from_data_and_format(black, parameters));
        material.set_texture(name, Texture2D::from_miniquad_texture(id));
        Self { id, size: Size::new(1, 1), filter }
    }

    fn upload(&mut self, size: Size, bytes: &[u8], filter: FilterMode) {
        with_context(|context| {
            if std::mem::replace(&mut self.size, size) != size {
                context.texture_resize(self.id, size.width, size.height, None);
            }
            if std::mem::replace(&mut self.filter, filter) != filter {
                context.texture_set_filter(self.id, filter, miniquad::MipmapFilterMode::None);
            }
            context.texture_update(self.id, bytes);
        });
    }
}

impl Painter {
    pub fn new() -> Result<Self> {
        let shader = ShaderSource::Glsl {
            vertex: include_str!("../../assets/shaders/cells.vert"),
            fragment: include_str!("../../assets/shaders/cells.frag"),
        };
        let uniforms = [
            ("Screen", UniformType::Float2),
            ("View", UniformType::Float3),
            ("Texel", UniformType::Float2),
            ("Blend", UniformType::Float2),
            ("Outline", UniformType::Float4),
            ("Opacity", UniformType::Float4),
        ];
        let parameters = MaterialParams {
            uniforms: uniforms.map(|(name, kind)| UniformDesc::new(name, kind)).into(),
            textures: ["Light", "Warmth", "Shade", "Haze", "Palette"].map(String::from).into(),
            ..MaterialParams::default()
        };
        let material = load_material(shader, parameters)
            .map_err(|error| anyhow!("this OpenGL cannot run our shader: {error}"))?;
        let plane = |name, format| Plane::new(&material, name, format, FilterMode::Nearest);
        Ok(Self {
            mesh: sky_grid(),
            light: plane("Light", TextureFormat::Alpha),
            warmth: plane("Warmth", TextureFormat::Alpha),
            shade: plane("Shade", TextureFormat::Alpha),
            haze: plane("Haze", TextureFormat::RGBA8),
            palette: plane("Palette", TextureFormat::RGBA8),
            palette_version: None,
            material,
        })
    }

    pub fn draw(&mut self, frame: &Frame) {
        let (optics, palette) = (frame.optics, frame.palette);
        let filter = if optics.blends() { FilterMode::Linear } else { FilterMode::Nearest };
        self.light.upload(frame.dots, frame.light, filter);
        self.warmth.upload(frame.dots, frame.warmth, filter);
        let (size, shade) =
            frame.shade.map_or((Size::new(1, 1), &[0][..]), |shade| (frame.dots, shade));
        self.shade.upload(size, shade, FilterMode::Nearest);
        self.haze.upload(frame.haze.size(), frame.haze.texels().as_flattened(), FilterMode::Linear);
        if self.palette_version.replace(frame.palette_version) != Some(frame.palette_version) {
            let size = Size::new(256, 2 * SHADES as u32);
            self.palette.upload(size, palette.table.as_flattened(), FilterMode::Nearest);
            for (vertex, &colour) in self.mesh.vertices.iter_mut().zip(&palette.sky.colours) {
                vertex.normal = Vec3::from(colour).extend(1.0);
            }
        }

        let sides = |size: Size| vec2(size.width as f32, size.height as f32);
        let (flat, rim) = optics.outline(palette.roundness);
        let material = &self.material;
        material.set_uniform("Screen", sides(frame.screen));
        material.set_uniform("View", Vec2::from(optics.corner).extend(optics.scale));
        material.set_uniform("Texel", sides(frame.dots).recip());
        material.set_uniform("Blend", optics.blending());
        material.set_uniform("Outline", [flat, rim, optics.sharpness(), optics.solidity()]);
        material.set_uniform(
            "Opacity",
            [optics.cell_opacity, optics.trail_opacity, optics.brightness, palette.staining],
        );
        gl_use_material(material);
        draw_mesh(&self.mesh);
        gl_use_default_material();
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
