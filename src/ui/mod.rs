//! What is on screen, drawn with macroquad. `desktop` and `page` each run it in their own loop.

mod backdrop;
mod batch;
mod blitter;
pub mod input;
pub mod interface;
mod painter;
pub mod renderer;
mod texture;
