//! How a world looks: colours, the shape of cells, and the size and pace that suit them.

pub mod colour;
mod palette;
mod sky;
mod text;

pub use colour::Ramp;
pub use palette::{CALM_WARMTH, Palette, SHADES, Shading, TRAIL_GENERATIONS};
pub use sky::{Moment, Sky};
pub use text::{CAPTION, FONT, TextColours, WARNING};

macro_rules! built_in {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../assets/themes/", $name, ".toml")))),*]
    };
}

/// Names and TOML. The first is the default, and fills in whatever another theme leaves out.
pub const BUILT_IN: &[(&str, &str)] = built_in![
    "twilight",
    "fireflies",
    "oled",
    "paper",
    "lighthouse",
    "territories",
    "aurora",
    "embers",
    "neon",
    "phosphor"
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Round,
    Square,
}

/// What one file, a theme or the config, says about the look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub description: Option<String>,
    pub speed: Option<f64>,
    pub cell_size: Option<f64>,
    pub shape: Option<Shape>,
    pub glow_strength: Option<f64>,
    pub sky: Option<Ramp>,
    pub day_sky: Option<Ramp>,
    pub afterglow: Option<Ramp>,
    pub newborn: Option<Ramp>,
    pub settled: Option<Ramp>,
    pub trail: Option<Ramp>,
    pub glow: Option<Ramp>,
    pub dying: Option<Ramp>,
    pub families: Option<Ramp>,
}

/// A complete look. Ramps run from top to bottom, or from hot to cold.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    pub speed: f64,
    pub cell_size: f64,
    pub shape: Shape,
    pub glow_strength: f64,
    pub sky: Ramp,
    pub day_sky: Option<Ramp>,
    pub afterglow: Option<Ramp>,
    pub newborn: Ramp,
    pub settled: Ramp,
    pub trail: Ramp,
    pub glow: Option<Ramp>,
    pub dying: Option<Ramp>,
    pub families: Option<Ramp>,
}

impl Theme {
    /// `None` unless the style says all that a theme must.
    pub fn complete(name: &str, style: Style) -> Option<Self> {
        Some(Self {
            name: name.to_owned(),
            speed: style.speed?,
            cell_size: style.cell_size?,
            shape: style.shape?,
            glow_strength: style.glow_strength?,
            sky: style.sky?,
            day_sky: style.day_sky,
            afterglow: style.afterglow,
            newborn: style.newborn?,
            settled: style.settled?,
            trail: style.trail?,
            glow: style.glow,
            dying: style.dying,
            families: style.families,
        })
    }

    /// This theme with whatever `style` says instead. Colours that were chosen to go with a
    /// replaced one are dropped with it.
    pub fn restyled(self, style: Style) -> Self {
        let (same_sky, same_fire) = (style.sky.is_none(), style.newborn.is_none());
        Self {
            name: self.name,
            speed: style.speed.unwrap_or(self.speed),
            cell_size: style.cell_size.unwrap_or(self.cell_size),
            shape: style.shape.unwrap_or(self.shape),
            glow_strength: style.glow_strength.unwrap_or(self.glow_strength),
            day_sky: style.day_sky.or(self.day_sky.filter(|_| same_sky)),
            afterglow: style.afterglow.or(self.afterglow.filter(|_| same_sky)),
            glow: style.glow.or(self.glow.filter(|_| same_fire)),
            dying: style.dying.or(self.dying.filter(|_| same_fire)),
            families: style
                .families
                .or(self.families.filter(|_| same_fire && style.settled.is_none())),
            sky: style.sky.unwrap_or(self.sky),
            newborn: style.newborn.unwrap_or(self.newborn),
            settled: style.settled.unwrap_or(self.settled),
            trail: style.trail.unwrap_or(self.trail),
        }
    }
}
