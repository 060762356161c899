//! Draws egui's meshes with miniquad, since macroquad would allocate buffers for each mesh.

use anyhow::{Result, anyhow};
use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Pos2, Rect, TextureId, TexturesDelta, pos2};
use macroquad::miniquad::window::screen_size;
use macroquad::miniquad::{
    Bindings, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource,
    BufferType, BufferUsage, Equation, FilterMode, PassAction, Pipeline, PipelineParams,
    ShaderMeta, ShaderSource, TextureFormat, UniformBlockLayout, UniformDesc, UniformType,
    UniformsSource, VertexAttribute, VertexFormat,
};
use rustc_hash::FxHashMap;

use super::texture::{self, Texture, with_context};
use crate::base::geometry::Size;

/// The number of vertices that 16-bit indices can address.
const VERTICES: usize = 1 << 16;
/// The most indices in one draw call. It is a multiple of three, so no triangle is split.
const INDICES: usize = 3 << 15;

pub struct EguiPainter {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    textures: FxHashMap<TextureId, Texture>,
}

impl EguiPainter {
    pub fn new() -> Result<Self> {
        let source = ShaderSource::Glsl {
            vertex: include_str!("../../assets/shaders/toolkit.vert"),
            fragment: include_str!("../../assets/shaders/toolkit.frag"),
        };
        let uniforms =
            UniformBlockLayout { uniforms: vec![UniformDesc::new("Window", UniformType::Float2)] };
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("uv", VertexFormat::Float2),
            VertexAttribute::new("colour", VertexFormat::Byte4),
        ];
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
        with_context(|context| {
            let shader = context
                .new_shader(source, ShaderMeta { images: vec!["Picture".into()], uniforms })
                .map_err(|error| anyhow!("this OpenGL cannot run our shader: {error}"))?;
            let parameters = PipelineParams { color_blend, ..Default::default() };
            let mut buffer = |kind, source| context.new_buffer(kind, BufferUsage::Stream, source);
            let vertices =
                buffer(BufferType::VertexBuffer, BufferSource::empty::<Vertex>(VERTICES));
            let indices = buffer(BufferType::IndexBuffer, BufferSource::empty::<u16>(INDICES));
            let pipeline =
                context.new_pipeline(&[BufferLayout::default()], &attributes, shader, parameters);
            Ok(Self { pipeline, vertices, indices, textures: FxHashMap::default() })
        })
    }

    pub fn paint(&mut self, primitives: Vec<ClippedPrimitive>, changes: TexturesDelta, scale: f32) {
        for (id, change) in changes.set {
            let ImageData::Color(image) = change.image;
            let size = Size::new(image.width() as u32, image.height() as u32);
            let bytes: Vec<u8> = image.pixels.iter().flat_map(|it| it.to_array()).collect();
            let texture =
                self.textures.entry(id).or_insert_with(|| Texture::new(TextureFormat::RGBA8));
            match change.pos {
                Some(corner) => texture.upload_part(corner.map(|it| it as u32), size, &bytes),
                None => texture.upload(size, &bytes, FilterMode::Linear),
            }
        }
        texture::flush();
        let (width, height) = screen_size();
        with_context(|context| {
            context.begin_default_pass(PassAction::Nothing);
            context.apply_pipeline(&self.pipeline);
            context.apply_uniforms(UniformsSource::table(&[width / scale, height / scale]));
            for ClippedPrimitive { clip_rect, primitive } in primitives {
                let Primitive::Mesh(mesh) = primitive else { continue };
                let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
                let window = Rect::from_min_max(Pos2::ZERO, pos2(width, height));
                let [min, max] =
                    [clip_rect.min, clip_rect.max].map(|it| window.clamp((it * scale).round()));
                let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|it| it as i32);
                let [across, down] = [right - left, bottom - top].map(|it| it.max(0));
                context.apply_scissor_rect(left, height as i32 - bottom, across, down);
                let bindings = Bindings {
                    vertex_buffers: vec![self.vertices],
                    index_buffer: self.indices,
                    images: vec![texture.id],
                };
                for mesh in mesh.split_to_u16() {
                    context.buffer_update(self.vertices, BufferSource::slice(&mesh.vertices));
                    for indices in mesh.indices.chunks(INDICES) {
                        context.buffer_update(self.indices, BufferSource::slice(indices));
                        context.apply_bindings(&bindings);
                        context.draw(0, indices.len() as i32, 1);
                    }
                }
            }
            context.end_render_pass();
        });
        for id in changes.free {
            self.textures.remove(&id);
        }
    }
}
