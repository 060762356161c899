//! Copies a picture into the window without a shader. The llvmpipe software driver does this with
//! plain memory copies if the picture is BGRA, like the window. miniquad has no BGRA format.

use macroquad::miniquad::gl::*;
use macroquad::miniquad::window::screen_size;

use crate::base::geometry::{Point, Size};

const GL_BGRA: u32 = 0x80e1;
const GL_TEXTURE_BINDING_2D: u32 = 0x8069;

/// A texture and a framebuffer, which last as long as the window. They need OpenGL 3.
#[derive(Default)]
pub struct Backdrop {
    texture: u32,
    framebuffer: u32,
    size: Size,
}

impl Backdrop {
    /// Replaces whole rows of a picture of this size, from `first` on.
    pub fn upload_rows(&mut self, size: Size, first: u32, pixels: &[[u8; 4]]) {
        let [width, height] = [size.width as i32, size.height as i32];
        let rows = pixels.len() as i32 / width;
        // SAFETY: a context is current, each pointer is to a live number, and `pixels` holds `rows`
        // rows. The texture that miniquad has bound is bound again.
        unsafe {
            let mut bound = 0;
            glGetIntegerv(GL_TEXTURE_BINDING_2D, &raw mut bound);
            if self.texture == 0 {
                glGenTextures(1, &raw mut self.texture);
                glGenFramebuffers(1, &raw mut self.framebuffer);
            }
            glBindTexture(GL_TEXTURE_2D, self.texture);
            if std::mem::replace(&mut self.size, size) != size {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGBA as i32,
                    width,
                    height,
                    0,
                    GL_BGRA,
                    GL_UNSIGNED_BYTE,
                    std::ptr::null(),
                );
            }
            glTexSubImage2D(
                GL_TEXTURE_2D,
                0,
                0,
                first as i32,
                width,
                rows,
                GL_BGRA,
                GL_UNSIGNED_BYTE,
                pixels.as_ptr().cast(),
            );
            glBindTexture(GL_TEXTURE_2D, bound as u32);
        }
    }

    /// Copies the picture immediately, so that macroquad's queued drawing appears on top of it.
    pub fn draw(&self, corner: Point) {
        let (window_width, window_height) = screen_size();
        let [left, top] = [corner.x as i32, window_height as i32 - corner.y as i32];
        let [width, height] = [self.size.width as i32, self.size.height as i32];
        // SAFETY: a context is current, these take no pointers, and miniquad sets the scissor and
        // the framebuffer anew for each pass.
        unsafe {
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.framebuffer);
            glFramebufferTexture2D(
                GL_READ_FRAMEBUFFER,
                GL_COLOR_ATTACHMENT0,
                GL_TEXTURE_2D,
                self.texture,
                0,
            );
            glScissor(0, 0, window_width as i32, window_height as i32);
            glBlitFramebuffer(
                0,
                0,
                width,
                height,
                left,
                top,
                left + width,
                top - height,
                GL_COLOR_BUFFER_BIT,
                GL_NEAREST,
            );
            glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        }
    }
}
