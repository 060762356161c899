//! The materials that cells can be drawn in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Dots,
    Liquid,
    Contour,
    Tubes,
}

impl Material {
    pub const ALL: [Self; 4] = [Self::Dots, Self::Liquid, Self::Contour, Self::Tubes];
    pub const NAMES: [&str; 4] = ["dots", "liquid", "contour", "tubes"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Dots => "A dot for each cell; settled ones rest like stars",
            Self::Liquid => "Cells merge into lit, glassy bodies that flow",
            Self::Contour => "Activity as a slowly breathing map",
            Self::Tubes => "Neighbouring cells joined into glowing strokes",
        }
    }

    /// How many generations a cell takes to come and to go.
    pub fn viscosity(self) -> f32 {
        match self {
            Self::Dots | Self::Tubes => 1.0,
            Self::Liquid | Self::Contour => 2.5,
        }
    }

    /// The share of its square that flashes with a cell, its glow included.
    pub fn coverage(self, roundness: f32) -> f32 {
        match self {
            Self::Dots => super::colour::mix(0.95, 0.7, roundness),
            Self::Liquid => 1.1,
            Self::Contour => 0.7,
            Self::Tubes => 0.95,
        }
    }
}
