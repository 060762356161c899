//! Colour arithmetic, and ramps (gradients through several colours).

use csscolorparser::Color;

use crate::base::text::{after_prefix, quoted};

/// Red, green and blue in sRGB, from 0 to 1.
pub type Rgb = [f32; 3];

/// A colour in the Oklab space: lightness, green to red, and blue to yellow.
pub type Oklab = [f32; 3];

#[inline(always)]
pub fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

#[inline(always)]
pub fn mix_each<const N: usize>(from: [f32; N], to: [f32; N], amount: f32) -> [f32; N] {
    std::array::from_fn(|channel| mix(from[channel], to[channel], amount))
}

/// Smoothstep: an S-shaped curve from 0 to 1, with the input clamped to that range.
#[inline(always)]
pub fn ease(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// Moves `presence` by `step` towards 1 if `is_shown`, and otherwise towards 0.
pub fn faded(presence: f32, is_shown: bool, step: f32) -> f32 {
    (presence + if is_shown { step } else { -step }).clamp(0.0, 1.0)
}

/// Relative luminance, as WCAG defines it.
pub fn luminance([red, green, blue]: Rgb) -> f32 {
    let [red, green, blue, _] = Color::new(red, green, blue, 1.0).to_linear_rgba();
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Converts RGBA bytes to channels from 0 to 1, dropping the alpha.
#[inline(always)]
pub fn unit([red, green, blue, _]: [u8; 4]) -> Rgb {
    [red, green, blue].map(|it| f32::from(it) * (1.0 / 255.0))
}

/// Converts channels from 0 to 1 to bytes, after multiplying them by `brightness`.
#[inline(always)]
pub fn to_bytes(colour: Rgb, brightness: f32) -> [u8; 3] {
    // Adding 2^23 leaves the nearest whole number in the lowest bits, which is quicker than a cast.
    colour.map(|it| ((it * brightness * 255.0).clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8)
}

/// The linear light of a colour, near enough.
#[inline(always)]
pub fn squared(colour: Rgb) -> Rgb {
    colour.map(|it| it * it)
}

/// The contrast ratio from 1 to 21, as WCAG defines it.
pub fn contrast(first: Oklab, second: Oklab) -> f32 {
    rgb_contrast(to_rgb(first), to_rgb(second))
}

pub fn rgb_contrast(first: Rgb, second: Rgb) -> f32 {
    let [first, second] = [first, second].map(|it| luminance(it) + 0.05);
    first.max(second) / first.min(second)
}

/// The excess of red over green and blue if WCAG counts the colour as saturated red, and otherwise
/// 0.
pub fn saturated_red([red, green, blue]: Rgb) -> f32 {
    let [red, green, blue, _] = Color::new(red, green, blue, 1.0).to_linear_rgba();
    if red >= 0.8 * (red + green + blue) { red - green - blue } else { 0.0 }
}

/// One or more evenly spaced colours, kept in Oklab, where blends do not turn muddy.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp(Vec<Oklab>);

impl Ramp {
    pub const MOST_STOPS: usize = 32;

    pub fn parse(stops: &[&str]) -> Result<Self, String> {
        if !(1..=Self::MOST_STOPS).contains(&stops.len()) {
            return Err(format!("give 1 to {} colours", Self::MOST_STOPS));
        }
        stops.iter().map(|stop| parse_colour(stop)).collect::<Result<_, _>>().map(Self)
    }

    /// `stops` must not be empty.
    pub fn of(stops: Vec<Oklab>) -> Self {
        Self(stops)
    }

    pub fn stops(&self) -> &[Oklab] {
        &self.0
    }

    /// Each stop as `#rrggbb`.
    pub fn to_hex(&self) -> Vec<String> {
        let hex =
            |[red, green, blue]: Rgb| Color::new(red, green, blue, 1.0).to_css_hex().to_string();
        self.0.iter().map(|&stop| hex(to_rgb(stop))).collect()
    }

    pub fn followed_by(&self, tail: &Self) -> Self {
        Self([&self.0[..], &tail.0[..]].concat())
    }

    pub fn stop_count(&self) -> usize {
        self.0.len()
    }

    pub fn stop(&self, index: usize) -> Rgb {
        to_rgb(self.0[index])
    }

    /// The colour at `position`, from 0 (the first stop) to 1 (the last). The interpolation is
    /// cubic, since a linear one shows a band at each stop.
    pub fn at(&self, position: f32) -> Rgb {
        let last = self.0.len() - 1;
        let position = position.clamp(0.0, 1.0) * last as f32;
        let index = (position as usize).min(last.saturating_sub(1));
        let stop = |offset: usize| self.0[(index + offset).saturating_sub(1).min(last)];
        let t = position - index as f32;
        to_rgb(std::array::from_fn(|channel| {
            let [before, from, to, after] = [0, 1, 2, 3].map(|offset| stop(offset)[channel]);
            let rise = to - from;
            let start = if index == 0 { rise } else { slope(from - before, rise) };
            let end = if index + 1 >= last { rise } else { slope(rise, after - to) };
            from + t
                * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)))
        }))
    }
}

/// The harmonic mean of two slopes, with which a cubic never overshoots its stops.
fn slope(before: f32, after: f32) -> f32 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

/// Parses a CSS colour, or `0x` and hexadecimal digits as Alacritty writes them.
pub fn parse_colour(text: &str) -> Result<Oklab, String> {
    let css = after_prefix(text.trim(), "0x").unwrap_or(text.trim());
    let oklab = csscolorparser::parse(css).map(|colour| colour.clamp().to_oklaba());
    match oklab {
        Ok([lightness, a, b, _]) if (lightness + a + b).is_finite() => Ok([lightness, a, b]),
        _ => Err(format!(
            "{} is not a colour; use a CSS one such as \"#ffc94d\", \"gold\" or \"rgb(255 201 77)\"",
            quoted(text)
        )),
    }
}

fn to_rgb([lightness, a, b]: Oklab) -> Rgb {
    let Color { r, g, b, .. } = Color::from_oklaba(lightness, a, b, 1.0).clamp();
    [r, g, b]
}
