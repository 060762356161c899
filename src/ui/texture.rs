//! Textures of kinds that macroquad does not offer.

use macroquad::miniquad::{self, TextureFormat, TextureId, TextureParams};
use macroquad::prelude::*;

use crate::base::geometry::Size;

pub fn with_context<R>(work: impl FnOnce(&mut dyn miniquad::RenderingBackend) -> R) -> R {
    // SAFETY: the reference must be the only one to macroquad's state. We are on its thread, and
    // `work` has no way to keep it and no cause to call macroquad.
    work(unsafe { get_internal_gl() }.quad_context)
}

/// A texture that resizes itself to fit each image that is uploaded.
pub struct Texture {
    pub id: TextureId,
    size: Size,
    filter: FilterMode,
}

impl Texture {
    pub fn new(format: TextureFormat) -> Self {
        let filter = FilterMode::Nearest;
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
        Self { id, size: Size::new(1, 1), filter }
    }

    pub fn texture(&self) -> Texture2D {
        Texture2D::from_miniquad_texture(self.id)
    }

    pub fn prepare(&mut self, size: Size, filter: FilterMode) {
        with_context(|context| {
            if std::mem::replace(&mut self.size, size) != size {
                context.texture_resize(self.id, size.width, size.height, None);
            }
            if std::mem::replace(&mut self.filter, filter) != filter {
                context.texture_set_filter(self.id, filter, miniquad::MipmapFilterMode::None);
            }
        });
    }

    pub fn upload(&mut self, size: Size, bytes: &[u8], filter: FilterMode) {
        self.prepare(size, filter);
        self.upload_part([0, 0], size, bytes);
    }

    pub fn upload_part(&mut self, corner: [u32; 2], size: Size, bytes: &[u8]) {
        let [x, y, width, height] =
            [corner[0], corner[1], size.width, size.height].map(u32::cast_signed);
        with_context(|context| context.texture_update_part(self.id, x, y, width, height, bytes));
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        with_context(|context| context.delete_texture(self.id));
    }
}

/// Submits macroquad's queued drawing, so that direct miniquad drawing appears on top of it.
pub fn flush() {
    // SAFETY: as in `with_context`.
    unsafe { get_internal_gl() }.flush();
}
