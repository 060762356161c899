//! Helpers for compiling shaders and drawing with them.

use anyhow::{Result, anyhow};
use macroquad::miniquad::{self, BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use crate::base::geometry::Rect as Area;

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

/// Compiles the shader that draws a texture unchanged, for [`draw_picture`].
pub fn compile_copy() -> Result<Material> {
    let vertex = include_str!("../../assets/shaders/copy.vert");
    compile(vertex, include_str!("../../assets/shaders/copy.frag"), &[], &[], false)
}

pub fn draw_picture(material: &Material, picture: &Texture2D, area: Area) {
    let place = share_of_window(area);
    gl_use_material(material);
    let size = DrawTextureParams { dest_size: Some(place.zw()), ..Default::default() };
    draw_texture_ex(picture, place.x, place.y, WHITE, size);
    gl_use_default_material();
}

/// An area's corner and size as fractions of the window's current size. Using the current size
/// keeps the picture from stretching while the window is being resized.
pub fn share_of_window(area: Area) -> Vec4 {
    let window = Vec2::from(miniquad::window::screen_size()).max(Vec2::ONE);
    vec4(area.left as f32, area.top as f32, area.width() as f32, area.height() as f32)
        / window.xyxy()
}
