//! Drawing and input, with macroquad and egui. This layer writes no files: its caller does.

mod backdrop;
mod blitter;
mod egui_painter;
pub mod input;
pub mod interface;
mod painter;
pub mod renderer;
mod shader;
mod shapes;
mod texture;
