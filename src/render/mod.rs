//! A world to a `Frame`, and a `Frame` to pixels.

pub mod camera;
pub mod frame;
pub mod lattice;
pub mod panes;
pub mod raster;
pub mod theme;
pub mod view;
