//! Compiles shaders, and draws batches of small rectangles with them.

use anyhow::{Result, anyhow};
use macroquad::miniquad::window::screen_size;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use crate::base::geometry::{Rect as Area, Size};

pub fn compile(
    vertex: &str,
    fragment: &str,
    uniforms: &[(&str, UniformType)],
    textures: &[&str],
    blended: bool,
) -> Result<Material> {
    let over = |source| {
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        blended.then(|| BlendState::new(Equation::Add, source, rest))
    };
    let color_blend = over(BlendFactor::Value(BlendValue::SourceAlpha));
    let alpha_blend = over(BlendFactor::One);
    let parameters = MaterialParams {
        pipeline_params: PipelineParams { color_blend, alpha_blend, ..Default::default() },
        uniforms: uniforms.iter().map(|&(name, kind)| UniformDesc::new(name, kind)).collect(),
        textures: textures.iter().map(|&name| name.to_owned()).collect(),
    };
    load_material(ShaderSource::Glsl { vertex, fragment }, parameters)
        .map_err(|error| anyhow!("this OpenGL cannot run our shader: {error}"))
}

pub fn sides(size: Size) -> Vec2 {
    vec2(size.width as f32, size.height as f32)
}

/// An area's corner and size as fractions of the window's current size. Using the current size
/// keeps the picture from stretching while the window is being resized.
pub fn share_of_window(area: Area) -> Vec4 {
    let window = Vec2::from(screen_size()).max(Vec2::ONE);
    vec4(area.left as f32, area.top as f32, area.width() as f32, area.height() as f32)
        / window.xyxy()
}

/// The most rectangles in one draw call. Each has 6 indices, and macroquad allows under 5,000.
const MOST_QUADS: usize = 800;

pub const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// A corner at a pixel of the window. The other arguments are the varyings of `shape.vert`.
pub fn vertex(pixel: Vec2, place: Vec2, colour: [u8; 4], shape: Vec4) -> Vertex {
    Vertex { position: pixel.extend(0.0), uv: place, color: colour, normal: shape }
}

/// Draws many rectangles with one shader, in as few draw calls as macroquad allows.
pub struct Batch {
    material: Material,
    /// The queued rectangles. Call [`Self::flush`] before changing the mesh's texture.
    pub mesh: Mesh,
    window: Vec2,
}

impl Batch {
    /// `fragment` is a shader that gets the varyings of `shape.vert`. Its output is alpha-blended.
    pub fn new(fragment: &str) -> Result<Self> {
        let vertex = include_str!("../../assets/shaders/shape.vert");
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Ok(Self { material: compile(vertex, fragment, &[], &[], true)?, mesh, window: Vec2::ONE })
    }

    /// Adds a rectangle that extends `reach` pixels from `centre`. `shape` is passed to the shader.
    pub fn add(&mut self, centre: Vec2, reach: Vec2, colour: [u8; 4], shape: Vec4) {
        self.add_quad(CORNERS.map(|it| vertex(centre + reach * it, reach * it, colour, shape)));
    }

    /// Adds any four corners, in the order of [`CORNERS`].
    pub fn add_quad(&mut self, corners: [Vertex; 4]) {
        let first = self.mesh.vertices.len() as u16;
        if first == 0 {
            self.window = Vec2::from(screen_size()).max(Vec2::ONE);
        }
        self.mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
        let window = self.window.extend(1.0);
        let in_window = |it: Vertex| Vertex { position: it.position / window, ..it };
        self.mesh.vertices.extend(corners.map(in_window));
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
