//! The stars of a night sky. They are far smaller than cells, so that the two are not confused.

use std::f64::consts::TAU;

use super::Stage;
use crate::render::frame::Spark;
use crate::render::theme::colour::{ease, mix, mix_each, to_bytes};
use crate::world::random;

/// The number of stars behind a flat picture on a screen of the usual size.
const COUNT: f32 = 420.0;
/// The seconds in which they cross the screen, so that none burns in.
const CROSSING_SECONDS: f64 = 2_400.0;
const TWINKLE_SECONDS: f64 = 5.0;
/// The height of the screen, in pixels, at which the faintest star has the least size of a spark.
const USUAL_HEIGHT: f32 = 1_080.0;

pub struct Star {
    /// Two random numbers from 0 to 1 that give its place.
    pub place: [f64; 2],
    /// From 0 for the faintest to 1 for the brightest.
    magnitude: f32,
    tint: f64,
}

impl Star {
    pub fn numbered(number: u64) -> Self {
        let chance = |which: u64| random::unit(40 + which, number);
        Self { place: [chance(0), chance(1)], magnitude: chance(2).powi(5) as f32, tint: chance(3) }
    }

    /// The star at a pixel, unless it is lost in the sky's light. The brightest come out first, as
    /// `darkness` rises from 0 to 1.
    pub fn spark(
        &self,
        centre: [f32; 2],
        darkness: f32,
        stage: &Stage,
        brightness: f32,
    ) -> Option<Spark> {
        let shown = ease(darkness * 2.0 + self.magnitude.sqrt() - 1.0) * ease(darkness * 4.0);
        if shown == 0.0 {
            return None;
        }
        let phase = stage.drifted / TWINKLE_SECONDS * (0.6 + self.tint) + 97.0 * self.place[0];
        let twinkle = 0.85 + 0.15 * ((phase.fract() * TAU) as f32).sin();
        let screen = stage.screen.pixels;
        let size = (screen.width.min(screen.height) as f32 / USUAL_HEIGHT).max(0.7);
        let colour = mix_each([0.72, 0.82, 1.0], [1.0, 0.93, 0.84], self.tint.powi(2) as f32);
        Some(Spark {
            centre,
            radius: (Spark::SMALLEST * size * mix(1.0, 1.6, self.magnitude)).max(Spark::SMALLEST),
            hardness: 1.0,
            core: to_bytes(colour, brightness),
            rim: to_bytes(colour, brightness),
            opacity: (255.0 * shown * twinkle * mix(0.42, 1.0, self.magnitude)) as u8,
        })
    }
}

impl Stage {
    /// The share of the stars that there is room for. They cannot shrink with a small picture.
    pub(super) fn share_of_stars(&self) -> f32 {
        let window = self.window;
        (window.width().min(window.height()) as f32 / USUAL_HEIGHT).min(1.0).powf(1.5)
    }

    /// Replaces the stage's sparks with the stars behind a picture that has no horizon.
    pub(super) fn show_stars(&mut self, brightness: f32) {
        self.sparks.clear();
        let darkness = self.fader.palette.sky.stars;
        if darkness == 0.0 {
            return;
        }
        let screen = self.screen.pixels;
        for star in (0..(COUNT * self.share_of_stars()) as u64).map(Star::numbered) {
            let across = (star.place[0] + self.drifted / CROSSING_SECONDS).fract() as f32;
            // Stars are denser overhead, and come out last near the afterglow.
            let down = star.place[1].powf(1.3) as f32;
            let centre =
                [(across * 1.02 - 0.01) * screen.width as f32, down * screen.height as f32];
            let darkness = darkness * (1.0 - 0.6 * down * down);
            self.sparks.extend(star.spark(centre, darkness, self, brightness));
        }
    }
}
