//! The sky, as a coarse grid of colours for a renderer to stretch over the screen.

use std::f32::consts::TAU;

use super::Theme;
use super::colour::{Rgb, ease, mix, mix_each};
use crate::base::geometry::Size;

/// The inputs to the sky other than its theme.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// The local time, if the sky follows it.
    pub hour: Option<f32>,
    /// The minutes that the view has drifted. They move the sunset's glow, to prevent burn-in.
    pub minutes: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sky {
    /// The colours, row by row. The outermost ones lie on the screen's edges.
    pub colours: [Rgb; Self::COLUMNS * Self::ROWS],
}

impl Sky {
    pub const COLUMNS: usize = 17;
    pub const ROWS: usize = 41;

    /// The theme's sky at the given hour, or at dusk if there is no hour.
    pub fn new(theme: &Theme, Moment { hour, minutes }: Moment) -> Self {
        // The sun's height, from -1 at midnight to 1 at noon. Dusk is a little below 0.
        let sun = hour.map_or(-0.15, |hour| -(hour / 24.0 * TAU).cos());
        let day = ease(sun * 1.6);
        let night = ease(-sun * 1.5 - 0.3);
        let sunset_at = 0.5 + 0.45 * (0.46 + (minutes % 60) as f32 / 60.0 * TAU).sin();
        let mut colours = [[0.0; 3]; Self::COLUMNS * Self::ROWS];
        for (row, colours) in colours.chunks_exact_mut(Self::COLUMNS).enumerate() {
            let y = row as f32 / (Self::ROWS - 1) as f32;
            let dusk = theme.sky.at(y);
            let noon = match &theme.day_sky {
                Some(day_sky) => day_sky.at(y),
                None => theme.sky.at(mix(0.5, 1.0, y)),
            };
            let plain = mix_each(mix_each(dusk, noon, day), theme.sky.at(y * 0.45), night);
            for (column, colour) in colours.iter_mut().enumerate() {
                let x = column as f32 / (Self::COLUMNS - 1) as f32;
                let spread = ((x - sunset_at) / 0.42).powi(2);
                let strength = (-spread - (1.0 - y) / 0.085).exp() * (1.0 - day) * (1.0 - night);
                let afterglow =
                    theme.afterglow.as_ref().map_or(plain, |ramp| ramp.at(1.0 - strength));
                *colour = mix_each(plain, afterglow, strength);
            }
        }
        Self { colours }
    }

    /// The colour of the grid near a pixel of the screen.
    pub fn at(&self, [x, y]: [f32; 2], screen: Size) -> Rgb {
        let index = |at: f32, side: u32, count: usize| {
            ((at * count as f32 / side as f32) as usize).min(count - 1)
        };
        let row = index(y, screen.height, Self::ROWS);
        self.colours[row * Self::COLUMNS + index(x, screen.width, Self::COLUMNS)]
    }
}
