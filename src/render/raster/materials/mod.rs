//! The materials, which draw cells over the sky and its glow: plain dots, or a style computed from
//! a texture of the cells. Each has a GPU version in `assets/shaders/materials`.

mod contour;
mod dots;
mod field;
mod hexagons;
mod lenia;
mod liquid;
mod tubes;

use std::ops::Range;

pub use contour::Contour;
pub use dots::Dots;
use fearless_simd::Simd;
pub use field::Painted;
pub use hexagons::Hexagons;
pub use lenia::Lenia;
pub use liquid::Liquid;
pub use tubes::Tubes;

use super::Order;
use super::mapping::{Column, Row};
use super::tile::{Ground, Tile};
use crate::render::frame::Frame;

/// A material, prepared for a run of pixel rows that lie on the same dots or texels.
pub trait Layer<'a, S: Simd> {
    /// Whether two rows belong to one run.
    fn is_same_run(first: &Row, second: &Row) -> bool;

    fn new(frame: &'a Frame, row: &Row, order: Order) -> Self;

    /// Whether anything may show in these columns. A false positive only costs time.
    fn reaches(&self, column: &Column) -> bool;

    fn draw(&self, tile: &mut Tile<S>, rows: Range<usize>, ground: Ground<S>);
}
