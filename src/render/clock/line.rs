//! The time as a quiet line of text, near the bottom right corner.

use super::{ClockInput, faded};
use crate::base::geometry::{Point, Rect, Size};
use crate::render::camera::Screen;
use crate::render::frame::Label;
use crate::render::lettering::{self, Mask, Weight};
use crate::render::theme::colour::{ease, mix};
use crate::render::theme::{Palette, Sky, TextColours};

/// An em as a share of the screen's shorter side, and its least size in points.
const EM: f32 = 0.03;
const SMALLEST_EM: f32 = 15.0;
/// The least and the most that it is from the right and from the bottom, as shares of the screen.
const INSETS: [[f64; 2]; 2] = [[0.01, 0.12], [0.06, 0.17]];
/// The opacities of the letters, and of the sky that hides the cells behind them.
const INK: f32 = 0.82;
const BACKING: f32 = 0.9;

#[derive(Default)]
pub struct Line {
    /// What the masks were made for.
    text: String,
    screen: Option<Screen>,
    letters: Mask,
    backing: Mask,
    presence: f32,
    label: Label,
}

impl Line {
    pub fn is_settled(&self) -> bool {
        self.presence.fract() == 0.0
    }

    pub fn follow(&mut self, input: Option<ClockInput>, screen: Screen, seconds: f32) {
        let fits = self.screen == Some(screen);
        self.presence = faded(if fits { self.presence } else { 0.0 }, input.is_some(), seconds);
        let Some(input) = input else { return };
        if !fits || input.text != self.text {
            self.write(input.text, screen);
        }
        let (size, place) = (self.letters.size, input.place());
        let [x, y] = [0, 1].map(|axis| {
            let [side, own] = [screen.pixels, size].map(|it| [it.width, it.height][axis]);
            let [least, most] = INSETS[axis];
            let inset = f64::from(side) * (least + (most - least) * (0.5 + place[axis] / 2.0));
            (side - own).saturating_sub(inset as u32).into()
        });
        self.label.area = Rect::new(Point::new(x, y), size);
    }

    fn write(&mut self, text: &str, screen: Screen) {
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        let (line, Size { width, height }) = (lines.join("  ·  "), screen.pixels);
        // An em to spare at each end, for the backing.
        let ems = lettering::width(&line) + 2.0;
        let em = (width.min(height) as f32 * EM)
            .max(SMALLEST_EM * screen.density as f32)
            .min(0.86 * width as f32 / ems)
            .min(height as f32 / 3.0);
        let size = Size::new(((ems * em) as u32).max(1), ((2.6 * em) as u32).max(1));
        self.letters =
            Mask::of(&lettering::glyphs(&line, em, [em, 1.65 * em]), size, Weight::Regular);
        let radius = (0.3 * em) as usize;
        self.backing = self.letters.blurred(radius, 12.0).blurred(radius, 1.3);
        (self.text, self.screen) = (text.into(), Some(screen));
    }

    /// Colours [`Self::label`] to suit the picture.
    pub fn paint(&mut self, palette: &Palette, brightness: f32) {
        let Some(Screen { pixels, .. }) = self.screen.filter(|_| self.presence > 0.0) else {
            return;
        };
        let (middle, presence) = (self.label.area.centre(), ease(self.presence));
        let column = middle.x as usize * Sky::COLUMNS / pixels.width as usize;
        let row = middle.y as usize * Sky::ROWS / pixels.height as usize;
        let (sky, text) =
            (palette.sky.colours[row * Sky::COLUMNS + column], TextColours::of(palette).text);
        let pixel = |(&letter, &backing): (&u8, &u8)| {
            let ink = f32::from(letter) / 255.0 * INK;
            let opacity = mix(f32::from(backing) / 255.0 * BACKING, 1.0, ink);
            let share = ink / opacity.max(1e-3);
            let channel = |it: usize| mix(sky[it], text[it], share) * brightness;
            [channel(0), channel(1), channel(2), opacity * presence].map(|it| (it * 255.0) as u8)
        };
        self.label.pixels.clear();
        self.label.pixels.extend(self.letters.values.iter().zip(&self.backing.values).map(pixel));
    }

    pub fn label(&self) -> Option<&Label> {
        (self.presence > 0.0).then_some(&self.label)
    }
}
