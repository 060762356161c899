//! Sizes, limits, text and SIMD dispatch.

pub mod extent;
pub mod geometry;
pub mod limits;
pub mod names;
pub mod simd;
pub mod text;
