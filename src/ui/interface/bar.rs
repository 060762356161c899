//! The bar at the bottom, and the strip above it for a stamp or a selection.

use macroquad::prelude::*;

use super::action::{Action, Panel, Request, binding_of};
use super::icons::Icon;
use super::pen::{Pen, SMALL};
use super::pointer::PointerTool;
use super::widgets::{ROW, inset, take_left};
use super::{Interface, icons, notes};
use crate::app::saver::Saver;

const BUTTON: f32 = 36.0;
const MARGIN: f32 = 6.0;
/// Between groups, with a line in it.
const GAP: f32 = 13.0;

fn groups(paused: bool) -> [Vec<(Icon, Action)>; 4] {
    [
        vec![
            (icons::BACK, Action::Back),
            (if paused { icons::PLAY } else { icons::PAUSE }, Action::Pause),
            (icons::FORWARD, Action::Forward),
            (icons::MINUS, Action::Slower),
            (icons::PLUS, Action::Faster),
        ],
        vec![
            (icons::SOUP, Action::Soup),
            (icons::CLEAR, Action::Clear),
            (icons::UNDO, Action::Undo),
            (icons::REDO, Action::Redo),
            (icons::SAVE, Action::Toggle(Panel::Save)),
        ],
        vec![
            (icons::PENCIL, Action::Take(PointerTool::Draw)),
            (icons::ERASER, Action::Take(PointerTool::Erase)),
            (icons::SELECT, Action::Take(PointerTool::Select)),
            (icons::PAN, Action::Take(PointerTool::Pan)),
            (icons::GLIDER, Action::Toggle(Panel::Patterns)),
        ],
        vec![
            (icons::FIT, Action::Fit),
            (icons::FULLSCREEN, Action::Request(Request::Fullscreen)),
            (icons::PLOT, Action::Population),
            (icons::SLIDERS, Action::Toggle(Panel::Settings)),
            (icons::HELP, Action::Toggle(Panel::Help)),
        ],
    ]
}

impl Interface {
    /// Returns the top of what it has drawn.
    pub(super) fn draw_bar(&self, pen: &mut Pen, saver: &Saver) -> f32 {
        let groups = groups(saver.is_paused());
        let (width, across) = match (4.0 * (5.0 * BUTTON + GAP), 2.0 * (5.0 * BUTTON + GAP)) {
            (wide, _) if wide < pen.size.x => (wide, 4),
            (_, narrow) => (narrow, 2),
        };
        let size = vec2(width - GAP, (groups.len() / across) as f32 * BUTTON) + 2.0 * MARGIN;
        let area = Rect::new(
            ((pen.size.x - size.x) / 2.0).round(),
            pen.size.y - size.y - 16.0,
            size.x,
            size.y,
        );
        pen.card(area);
        pen.target(area, Action::Nothing);
        let mut hint = None;
        for (index, group) in groups.into_iter().enumerate() {
            let cell = vec2(
                (index % across) as f32 * (5.0 * BUTTON + GAP),
                (index / across) as f32 * BUTTON,
            );
            let corner = area.point() + MARGIN + cell;
            if index % across > 0 {
                pen.fill(
                    Rect::new(corner.x - 7.0, corner.y + 8.0, 1.0, 20.0),
                    0.0,
                    pen.colours.faint,
                );
            }
            let mut row = Rect::new(corner.x, corner.y, 5.0 * BUTTON, BUTTON);
            for (icon, action) in group {
                let button = take_left(&mut row, BUTTON, 0.0);
                if pen.target(button, action.clone()) {
                    hint = binding_of(&action).zip(Some(button.center().x));
                }
                let chosen = self.is_chosen(&action, saver);
                pen.icon_button(inset(button, 1.0), icon, action, chosen);
            }
        }
        match hint.filter(|_| self.panel.is_none()) {
            Some((binding, x)) => {
                let text = format!("{}  ·  {}", binding.meaning, self.key_names(binding.keys));
                notes::pill(pen, &text, vec2(x, area.y - 8.0), SMALL)
            }
            None => draw_strip(pen, saver, area.y - 8.0),
        }
    }

    fn is_chosen(&self, action: &Action, saver: &Saver) -> bool {
        match *action {
            Action::Take(tool) => {
                tool == if saver.is_3d() { PointerTool::Pan } else { self.pointer.tool }
            }
            Action::Toggle(panel) => Some(panel) == self.panel,
            Action::Population => self.shows_population,
            _ => false,
        }
    }
}

fn draw_strip(pen: &mut Pen, saver: &Saver, bottom: f32) -> f32 {
    let buttons = match saver.editor() {
        Some(editor) if editor.stamp().is_some() => [
            ("Rotate", Action::Rotate),
            ("Flip", Action::Flip),
            ("Open", Action::OpenHeld),
            ("Done", Action::Escape),
        ],
        Some(editor) if editor.selection().is_some() => [
            ("Copy", Action::Copy),
            ("Cut", Action::Cut),
            ("Delete", Action::Delete),
            ("Save", Action::Toggle(Panel::Save)),
        ],
        _ => return bottom,
    };
    let size = vec2(300.0, ROW) + 2.0 * MARGIN;
    let area = Rect::new(((pen.size.x - size.x) / 2.0).round(), bottom - size.y, size.x, size.y);
    pen.card(area);
    pen.target(area, Action::Nothing);
    pen.buttons(inset(area, MARGIN), &buttons.map(|(label, action)| (label, action, false)));
    area.y - 8.0
}
