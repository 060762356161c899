//! The shapes that a frame may have over its planes. Lengths are in pixels. Each has a shader of its
//! own name in `assets/shaders`, and is drawn alike by the raster.

use super::Mapping;
use crate::base::geometry::Size;

/// A cell of a 3D picture.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: [f32; 2],
    pub radius: f32,
    /// The colours of the lit side and of the shadowed side.
    pub lit: [u8; 3],
    pub shadow: [u8; 3],
    pub opacity: u8,
}

/// A round light with a soft edge, such as a star or a cell on the plain.
#[derive(Clone, Copy, Debug)]
pub struct Spark {
    pub centre: [f32; 2],
    /// The distance at which the light has faded to nothing.
    pub radius: f32,
    /// At 1 the light is a smooth bump. More flattens its middle into a disc.
    pub hardness: f32,
    pub core: [u8; 3],
    pub rim: [u8; 3],
    pub opacity: u8,
}

impl Spark {
    /// The least radius at which a spark keeps its brightness as it moves between pixels.
    pub const SMALLEST: f32 = 1.8;
}

/// A range of hills across the screen: a sharp crest, which fades downward into mist.
#[derive(Clone, Debug, Default)]
pub struct Ridge {
    /// Points that are [`Self::STEP`] apart, from the screen's left edge to beyond its right one.
    pub points: Vec<RidgePoint>,
    pub opacity: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct RidgePoint {
    pub y: f32,
    /// The distance below the crest at which the ridge has vanished.
    pub depth: f32,
    /// The colours at the crest, and at the foot.
    pub crest: [u8; 3],
    pub foot: [u8; 3],
}

impl Ridge {
    pub const STEP: usize = 8;
}

/// A picture of cells that are too small for dots. It is enlarged with linear interpolation, and
/// never shrunk. It covers the screen, with a texel to spare on each side and 17 on the right.
#[derive(Default)]
pub struct Detail {
    pub size: Size,
    /// Premultiplied RGBA, divided by [`Self::HEADROOM`].
    pub texels: Vec<[u8; 4]>,
    pub mapping: Mapping,
    pub opacity: f32,
}

impl Detail {
    /// The greatest opacity of a texel. It is limited to 1 only for each pixel, which keeps small
    /// lights crisp, and equally bright whatever the size of the texels.
    pub const HEADROOM: f32 = 3.0;
}
