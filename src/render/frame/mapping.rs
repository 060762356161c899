//! The place of a grid of texels on the screen.

#[derive(Clone, Copy, Debug, Default)]
pub struct Mapping {
    /// The position of the screen's top left corner, in texels.
    pub corner: [f32; 2],
    /// A texel's width and height, in pixels.
    pub scales: [f32; 2],
}

impl Mapping {
    /// Converts pixels to texels along one axis.
    #[inline(always)]
    pub fn position(self, pixel: f32, axis: usize) -> f32 {
        self.corner[axis] + pixel / self.scales[axis]
    }

    /// Converts texels to pixels.
    #[inline(always)]
    pub fn pixel(self, position: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (position[axis] - self.corner[axis]) * self.scales[axis])
    }
}
