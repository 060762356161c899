//! A world to a `Frame`, and a `Frame` to pixels.

pub mod camera;
pub mod clock;
pub mod frame;
pub mod labels;
pub mod lattice;
pub mod lettering;
pub mod panes;
pub mod raster;
pub mod theme;
pub mod view;
