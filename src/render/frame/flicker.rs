//! Keeps the picture under WCAG 2.3.1's flash threshold.
//!
//! The threshold allows three flashes a second, each a rise and a fall of 0.1 in luminance, over a
//! quarter of any *field*: an area a third of the screen wide and high. The guard samples a few
//! thousand dots (drawn cells), and calls one *restless* if it changes too often. As restless dots
//! approach a quarter of a field, it *calms* the picture: it lowers the contrast until no change
//! reaches 0.1.

use super::Viewport;
use crate::base::geometry::{Point, Rect};
use crate::render::theme::colour::{ease, mix};
use crate::render::theme::{CALM_WARMTH, Palette};

/// The screen is divided into this many parts across and down. A field is 2 by 2 parts.
pub const PARTS: usize = 6;
const SAMPLES_PER_PART: usize = 128;
/// The changes a second above which a dot is restless. Six changes make three flashes.
const RESTLESS: f32 = 6.0;
/// The time constant, in seconds, over which a dot's rate of change is averaged.
const MEMORY: f32 = 0.6;
/// The restless share of a field at which calming begins, and at which it is complete.
const UNEASY: f32 = 0.16;
const FLASHING: f32 = 0.24;
/// The largest change in luminance that remains when calming is complete.
pub const SAFE_SWING: f32 = 0.075;
/// The light up to which a passing dot cannot flash, and the most dots that are looked at.
const FAINT: u8 = 16;
const LONGEST_SWEEP: f32 = 32.0;
const ONSET_SECONDS: f32 = 0.15;
const RELEASE_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, Default)]
struct Sample {
    goal: u8,
    /// The recent number of changes a second.
    rate: f32,
}

#[derive(Default)]
pub struct FlickerGuard {
    samples: Vec<Sample>,
    /// The viewport's area, and the part of it that is sampled.
    sampled: (Rect, Rect),
    /// The seconds since the last measurement.
    waited: f32,
    /// The share of dots that are restless, in the worst field.
    restless: f32,
    /// The strength of the calming, from 0 for full contrast to 1.
    calm: f32,
}

/// A zoom, which sweeps dots past each pixel.
#[derive(Clone, Copy, Default)]
pub struct Zoom<'a> {
    /// The share by which the picture grows or shrinks in a second.
    pub growth: f32,
    /// The dot that stays in place, as an offset from the middle of the screen.
    pub pivot: Point,
    /// Each dot's light.
    pub light: &'a [u8],
}

impl Zoom<'_> {
    /// The changes a second at a place. Each dot that passes makes two.
    fn changes_at(self, place: Point, middle: Point, viewport: Viewport) -> f32 {
        if self.growth == 0.0 {
            return 0.0;
        }
        let inwards = middle + self.pivot - place;
        let [x, y] = [inwards.x, inwards.y].map(|it| it as f32 * self.growth);
        let steps = x.abs().max(y.abs()).ceil().min(LONGEST_SWEEP);
        let is_seen = |step: &u32| {
            let share = *step as f32 / steps;
            let Point { x, y } = place + Point::new((x * share) as i64, (y * share) as i64);
            self.light.get((y * viewport.area.width() + x) as usize).is_some_and(|&it| it > FAINT)
        };
        2.0 * (1..=steps as u32).filter(is_seen).count() as f32
    }
}

/// How strongly each part of the picture may show, from 0 to 1.
#[derive(Clone, Copy)]
pub struct FlashLimits {
    pub cells: f32,
    pub trails: f32,
    pub brightness: f32,
    /// The upper limit on warmth (how newly born a cell looks), from 0 to 255.
    pub warmest: f32,
}

impl FlickerGuard {
    /// Samples the picture after it has changed. `goal_of` maps a dot's index to its target light.
    pub fn measure(&mut self, goal_of: impl Fn(usize) -> u8, viewport: Viewport, visible: Rect) {
        self.measure_zooming(goal_of, viewport, visible, Zoom::default());
    }

    /// Like [`Self::measure`], while the camera zooms.
    pub fn measure_zooming(
        &mut self,
        goal_of: impl Fn(usize) -> u8,
        viewport: Viewport,
        visible: Rect,
        zoom: Zoom,
    ) {
        let shown = viewport.locate(visible);
        // The sampled places stay put while the view drifts, or the drift would count as change.
        let (area, sampled) = self.sampled;
        let comparable = area == viewport.area
            && sampled.grown(4 + sampled.height() / 16).encloses(shown)
            && 3 * shown.size().area() >= 2 * sampled.size().area();
        if !comparable {
            self.sampled = (viewport.area, shown);
        }
        self.samples.resize(PARTS * PARTS * SAMPLES_PER_PART, Sample::default());
        let seconds = std::mem::take(&mut self.waited).max(1e-3);
        let weight = if comparable { 1.0 - (-seconds / MEMORY).exp() } else { 0.0 };
        let unit = 1.0 / (254.0 * seconds);
        let mut restless = [0u32; PARTS * PARTS];
        for (index, samples) in self.samples.chunks_exact_mut(SAMPLES_PER_PART).enumerate() {
            let part = self.sampled.1.part(index, PARTS, PARTS);
            for (number, sample) in (0u32..).zip(samples) {
                // Steps of irrational length spread the samples evenly, and align with no pattern's
                // period.
                let along =
                    |step: u32, length: i64| (i64::from(number.wrapping_mul(step)) * length) >> 32;
                let x = part.left + along(0xc13f_a9a9, part.width());
                let y = part.top + along(0x91e1_0da5, part.height());
                let goal = goal_of((y * viewport.area.width() + x) as usize);
                let change = f32::from(std::mem::replace(&mut sample.goal, goal).abs_diff(goal));
                // The tiny term keeps a rate from dwindling into denormals, which are slow.
                sample.rate = mix(sample.rate, change * unit + 1e-6, weight);
                let swept = zoom.changes_at(Point::new(x, y), shown.centre(), viewport);
                restless[index] += u32::from(sample.rate + swept > RESTLESS);
            }
        }
        self.judge(restless.map(|count| count as f32 / SAMPLES_PER_PART as f32));
    }

    /// Finds the worst field, given the restless share of each part of the screen.
    pub fn judge(&mut self, restless: [f32; PARTS * PARTS]) {
        let corners = (0..PARTS * (PARTS - 1)).filter(|index| index % PARTS < PARTS - 1);
        let field = |index: usize| {
            [0, 1, PARTS, PARTS + 1].map(|it| restless[index + it] / 4.0).iter().sum()
        };
        self.restless = corners.map(field).fold(0.0, f32::max);
    }

    /// Moves the calming towards the level needed. `coverage` is the share of its square that a dot
    /// lights up; 0 turns the guard off.
    pub fn advance(&mut self, seconds: f32, coverage: f32) {
        self.waited += seconds;
        let wanted = ease((self.restless * coverage - UNEASY) / (FLASHING - UNEASY));
        self.calm = wanted
            .clamp(self.calm - seconds / RELEASE_SECONDS, self.calm + seconds / ONSET_SECONDS);
    }

    pub fn is_idle(&self) -> bool {
        self.calm == 0.0
    }

    pub fn limits(&self, palette: &Palette) -> FlashLimits {
        // A dark theme is also dimmed as a whole, which keeps its colours richer than fading does.
        let dimmest = mix(0.55, 1.0, palette.staining);
        let faintest = (SAFE_SWING / (palette.swing * dimmest * dimmest)).min(1.0);
        // The eye judges ratios, so the interpolation is geometric.
        let [cells, trails, brightness] =
            [faintest, 0.6 * faintest, dimmest].map(|it| it.powf(self.calm));
        FlashLimits {
            cells,
            trails,
            brightness,
            warmest: mix(255.0, CALM_WARMTH as f32, self.calm),
        }
    }
}
