//! Keeps the picture under WCAG 2.3.1's flash threshold.
//!
//! That allows three flashes a second, each a rise and a fall of 0.1 in luminance, over a
//! quarter of any field a third of the screen wide and high. A pixel must change seven times a
//! second to exceed it, so a field is safe while its pixels change under 7/4 times a second on
//! average. Nearer to that, the contrast is lowered until no change reaches 0.1.

use super::Canvas;
use crate::geometry::Rect;
use crate::theme::colour::{ease, mix};

/// The screen is sampled in this many parts a side; a field is two by two of them.
const PARTS: usize = 6;
const SAMPLES_PER_PART: usize = 256;
/// Changes of a pixel in a second at which calming begins, and at which it is complete.
const UNEASY: f32 = 1.25;
const FLASHING: f32 = 1.75;
/// The change in luminance that is left then.
const SAFE_SWING: f32 = 0.075;
const ONSET_SECONDS: f32 = 0.25;
const RELEASE_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct FlickerGuard {
    samples: Vec<u8>,
    /// The window's area and the part of it that the samples came from.
    sampled: (Rect, Rect),
    /// The share of dots that changed in the busiest field, last time that any could.
    churn: f32,
    /// From 0, full contrast, to 1.
    calm: f32,
}

impl FlickerGuard {
    /// Looks at the canvas once its goals have changed.
    pub fn measure(&mut self, canvas: &Canvas, visible: Rect) {
        let window = canvas.window();
        let shown = window.locate(visible);
        // The sampled places stay put while the view drifts, or the drift would count as change.
        let (area, sampled) = self.sampled;
        let comparable =
            area == window.area && sampled.grown(4 + sampled.height() / 16).encloses(shown);
        if !comparable {
            self.sampled = (window.area, shown);
        }
        self.samples.resize(PARTS * PARTS * SAMPLES_PER_PART, 0);
        let mut changes = [0u32; PARTS * PARTS];
        for (index, samples) in self.samples.chunks_exact_mut(SAMPLES_PER_PART).enumerate() {
            let part = self.sampled.1.part(index, PARTS, PARTS);
            for (number, sample) in (0u32..).zip(samples) {
                // Steps of irrational length spread evenly, and fall in with no pattern's period.
                let along =
                    |step: u32, length: i64| (i64::from(number.wrapping_mul(step)) * length) >> 32;
                let x = part.left + along(0xc13f_a9a9, part.width());
                let y = part.top + along(0x91e1_0da5, part.height());
                let goal =
                    canvas.goals().get((y * window.area.width() + x) as usize).map_or(0, |it| *it);
                changes[index] += u32::from(std::mem::replace(sample, goal).abs_diff(goal));
            }
        }
        if comparable {
            let corners = (0..PARTS * (PARTS - 1)).filter(|index| index % PARTS < PARTS - 1);
            let field =
                |index: usize| [0, 1, PARTS, PARTS + 1].map(|it| changes[index + it]).iter().sum();
            let busiest: u32 = corners.map(field).max().unwrap_or(0);
            self.churn = busiest as f32 / (255 * 4 * SAMPLES_PER_PART) as f32;
        }
    }

    /// `pictures` is how many different ones a second shows, and `coverage` the share of its
    /// square that a dot lights.
    pub fn advance(&mut self, seconds: f32, pictures: f32, coverage: f32) {
        let rate = if pictures > 6.0 { self.churn * pictures * coverage } else { 0.0 };
        let wanted = ease((rate - UNEASY) / (FLASHING - UNEASY));
        self.calm = wanted
            .clamp(self.calm - seconds / RELEASE_SECONDS, self.calm + seconds / ONSET_SECONDS);
    }

    /// How strongly cells may show, for a palette of this swing, and how strongly trails and glow.
    pub fn opacities(&self, swing: f32) -> (f32, f32) {
        let least = (SAFE_SWING / swing).min(1.0);
        // The eye judges ratios, so the way between is geometric.
        (least.powf(self.calm), mix(1.0, (3.0 * least).min(1.0), self.calm))
    }
}
