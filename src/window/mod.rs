//! What is on screen, and the only user of macroquad.

mod batch;
mod blitter;
mod input;
mod interface;
pub mod native;
mod painter;
mod scene;
mod texture;
