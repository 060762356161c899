//! What words over the picture look like.

use super::Palette;
use super::colour::{Rgb, mix_each};

pub const FONT: &[u8] = include_bytes!("../../../assets/font/Inter.otf");
/// Marks a notice.
pub const WARNING: Rgb = [1.0, 0.76, 0.3];

#[derive(Clone, Copy)]
pub struct TextColours {
    /// Of the cards that words lie on.
    pub surface: Rgb,
    pub text: Rgb,
}

impl TextColours {
    pub fn of(palette: &Palette) -> Self {
        let is_light = palette.staining > 0.5;
        let (base, text) = if is_light {
            ([1.0; 3], [0.13, 0.12, 0.16])
        } else {
            ([0.05, 0.05, 0.075], [0.93, 0.93, 0.97])
        };
        let sky = palette.sky.colours[palette.sky.colours.len() / 2];
        Self { surface: mix_each(sky, base, 0.6), text }
    }
}

/// How every host lays out a caption. Lengths are in points.
pub struct CaptionStyle {
    /// The sizes of its first line and of the rest.
    pub title: f32,
    pub text: f32,
    /// From the bottom and from the sides of the screen, and from the edge of its backing.
    pub foot: f32,
    pub margin: f32,
    pub padding: f32,
    /// The backing's opacity.
    pub backing: f32,
}

pub const CAPTION: CaptionStyle =
    CaptionStyle { title: 21.0, text: 16.0, foot: 56.0, margin: 8.0, padding: 14.0, backing: 0.82 };
