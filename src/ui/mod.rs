//! Drawing and input, with macroquad and egui. This layer writes no files: it asks its host to.

mod backdrop;
mod batch;
mod blitter;
pub mod input;
pub mod interface;
mod overlay_painter;
mod painter;
pub mod renderer;
mod shader;
mod texture;
mod toolkit;
