//! What panels are made of.

use macroquad::prelude::*;

use super::action::Action;
use super::icons;
use super::icons::Icon;
use super::pen::{BODY, Pen, TITLE};
use crate::base::text::printable;

pub const PADDING: f32 = 20.0;
/// The height of a button or a field.
pub const ROW: f32 = 32.0;
/// What the bar takes at the bottom of a wide screen.
const BAR_ROOM: f32 = 76.0;
const MOST_LINES: usize = 14;

/// Cuts a strip off the top of `area`, and a gap below it.
pub fn take_top(area: &mut Rect, height: f32, gap: f32) -> Rect {
    let strip = Rect { h: height, ..*area };
    (area.y, area.h) = (area.y + height + gap, area.h - height - gap);
    strip
}

pub fn take_left(area: &mut Rect, width: f32, gap: f32) -> Rect {
    let strip = Rect { w: width, ..*area };
    (area.x, area.w) = (area.x + width + gap, area.w - width - gap);
    strip
}

pub fn take_right(area: &mut Rect, width: f32, gap: f32) -> Rect {
    area.w -= width + gap;
    Rect { x: area.right() + gap, w: width, ..*area }
}

pub fn inset(area: Rect, margin: f32) -> Rect {
    Rect::new(area.x + margin, area.y + margin, area.w - 2.0 * margin, area.h - 2.0 * margin)
}

pub fn left_middle(area: Rect) -> Vec2 {
    vec2(area.x, area.center().y)
}

impl Pen {
    /// Starts a layer over all that has been drawn.
    pub fn card(&mut self, area: Rect) {
        self.flush();
        self.fill(area, 14.0, self.colours.surface);
        self.outline(area, 14.0, 1.0, self.colours.faint);
    }

    /// A titled card, from 0 at the left of the screen to 1 at its right. Returns its inside.
    pub fn panel(&mut self, title: &str, wanted: Vec2, across: f32) -> Rect {
        let size = wanted.min(self.size - 16.0);
        let spare = self.size - size;
        let margin = (spare.x / 2.0).min(24.0);
        let (x, y) =
            (margin + (spare.x - 2.0 * margin) * across, ((spare.y - BAR_ROOM) / 2.0).max(8.0));
        let area = Rect::new(x.round(), y.round(), size.x, size.y);
        self.card(area);
        self.target(area, Action::Nothing);
        let mut inside = inset(area, PADDING);
        let mut heading = take_top(&mut inside, 28.0, 12.0);
        self.icon_button(take_right(&mut heading, 28.0, 0.0), icons::CLOSE, Action::Escape, false);
        self.write(title, left_middle(heading), TITLE, self.colours.text);
        inside
    }

    /// Returns the colour for what stands on it.
    fn button_background(&mut self, area: Rect, action: Action, chosen: bool) -> Color {
        if self.target(area, action) {
            self.fill(area, 8.0, self.colours.faint);
        }
        if chosen {
            self.fill(area, 8.0, self.colours.accent.with_alpha(0.16));
        }
        if chosen { self.colours.accent } else { self.colours.text }
    }

    pub fn button(&mut self, area: Rect, label: &str, action: Action, chosen: bool) {
        self.fill(area, 8.0, self.colours.text.with_alpha(0.06));
        let ink = self.button_background(area, action, chosen);
        self.write_in(label, area, BODY, ink);
    }

    /// Side by side, sharing `area` equally.
    pub fn buttons(&mut self, mut area: Rect, buttons: &[(&str, Action, bool)]) {
        let width = (area.w + 6.0) / buttons.len() as f32 - 6.0;
        for (label, action, chosen) in buttons {
            self.button(take_left(&mut area, width, 6.0), label, action.clone(), *chosen);
        }
    }

    pub fn icon_button(&mut self, area: Rect, icon: Icon, action: Action, chosen: bool) {
        let ink = self.button_background(area, action, chosen);
        icons::draw(self, icon, area.center(), ink);
    }

    /// A field that has the keyboard. Of a long text it shows the end.
    pub fn field(&mut self, area: Rect, text: &str, hint: &str) {
        self.outline(area, 8.0, 1.0, self.colours.accent);
        let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
        let shown = tails.find(|tail| self.width(tail, BODY) <= area.w - 24.0).unwrap_or_default();
        let start = left_middle(area) + vec2(10.0, 0.0);
        match text.is_empty() {
            true => self.write(
                &self.fitted(hint, BODY, area.w - 24.0),
                start + vec2(4.0, 0.0),
                BODY,
                self.colours.muted,
            ),
            false => self.write(shown, start, BODY, self.colours.text),
        }
        let caret = Rect::new(start.x + self.width(shown, BODY) + 1.0, start.y - 8.0, 1.5, 16.0);
        self.fill(caret, 0.0, self.colours.accent);
    }

    /// Breaks lines at spaces where it can, and within long paths where it must.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines().map(printable) {
            let mut rest = paragraph.as_str();
            while !rest.is_empty() && lines.len() < MOST_LINES {
                let mut end = self.fitting(rest, size, width);
                if end < rest.len() {
                    end = rest[..end].rfind(' ').map_or(end, |space| space + 1);
                }
                lines.push(rest[..end].to_owned());
                rest = &rest[end..];
            }
        }
        lines
    }

    /// As many lines as fit in `area`.
    pub fn paragraph(&mut self, text: &str, mut area: Rect, size: f32, colour: Color) {
        let room = (area.h / (1.5 * size) + 0.01) as usize;
        for line in self.wrap(text, size, area.w).iter().take(room) {
            self.write(line, left_middle(take_top(&mut area, 1.5 * size, 0.0)), size, colour);
        }
    }
}
