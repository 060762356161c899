//! The bar at the bottom, and the strips above it: for a stamp or a selection, and for a board that
//! is a scene or a try-out, or is not being saved.

use macroquad::prelude::*;

use super::action::{Action, Panel, Request, SystemRequest, binding_of};
use super::icons::Icon;
use super::pen::{Pen, SMALL};
use super::pointer::PointerTool;
use super::widgets::{ROW, inset, take_left, take_right};
use super::{Interface, icons, notes};
use crate::app::board::SaveStatus;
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
            (icons::SHELF, Action::Toggle(Panel::Boards)),
            (icons::LENS, Action::Toggle(Panel::Sightings)),
        ],
        vec![
            (icons::PENCIL, Action::Take(PointerTool::Draw)),
            (icons::ERASER, Action::Take(PointerTool::Erase)),
            (icons::SELECT, Action::Take(PointerTool::Select)),
            (icons::PAN, Action::Take(PointerTool::Pan)),
            (icons::GLIDER, Action::Toggle(Panel::Patterns)),
        ],
        vec![
            (icons::SCENE_BEFORE, Action::Request(Request::GoToScene(-1))),
            (icons::SCENE_AFTER, Action::Request(Request::GoToScene(1))),
            (icons::FIT, Action::Fit),
            (icons::FULLSCREEN, Action::System(SystemRequest::Fullscreen)),
            (icons::PLOT, Action::Population),
            (icons::SLIDERS, Action::Toggle(Panel::Settings)),
            (icons::HELP, Action::Toggle(Panel::Help)),
        ],
    ]
}

impl Interface {
    /// Returns the top of what it has drawn.
    pub(super) fn draw_bar(&self, pen: &mut Pen, saver: &Saver, status: SaveStatus) -> f32 {
        let groups = groups(saver.is_paused());
        let width_of = |row: &[Vec<(Icon, Action)>]| {
            row.iter().map(|it| it.len() as f32 * BUTTON + GAP).sum::<f32>() - GAP
        };
        let across = if width_of(&groups) + 2.0 * MARGIN < pen.size.x { 4 } else { 2 };
        let widest = groups.chunks(across).map(width_of).fold(0.0, f32::max);
        // On a phone the buttons are a little narrower.
        let width = widest.min(pen.size.x - 2.0 * MARGIN - 2.0);
        let size = vec2(width, (groups.len() / across) as f32 * BUTTON) + 2.0 * MARGIN;
        let area = Rect::new(
            ((pen.size.x - size.x) / 2.0).round(),
            pen.size.y - size.y - 16.0,
            size.x,
            size.y,
        );
        pen.card(area);
        pen.target(area, Action::Nothing);
        let mut hint = None;
        for (number, groups) in groups.chunks(across).enumerate() {
            let mut row = Rect {
                y: area.y + MARGIN + number as f32 * BUTTON,
                h: BUTTON,
                ..inset(area, MARGIN)
            };
            let stretch = width / width_of(groups);
            for (index, group) in groups.iter().enumerate() {
                if index > 0 {
                    let gap = take_left(&mut row, GAP * stretch, 0.0);
                    pen.fill(
                        Rect::new(gap.center().x.floor(), gap.y + 8.0, 1.0, 20.0),
                        0.0,
                        pen.colours.faint,
                    );
                }
                for (icon, action) in group {
                    let button = take_left(&mut row, BUTTON * stretch, 0.0);
                    if pen.target(button, action.clone()) {
                        hint = binding_of(action).zip(Some(button.center().x));
                    }
                    pen.icon_button(
                        inset(button, 1.0),
                        icon,
                        action.clone(),
                        self.is_chosen(action, saver),
                    );
                }
            }
        }
        let top = draw_status(pen, status, saver, area);
        match hint.filter(|_| self.panel.is_none()) {
            Some((binding, x)) => {
                let text = format!("{}  ·  {}", binding.meaning, self.key_names(binding.keys));
                notes::pill(pen, &text, vec2(x, top - 8.0), SMALL)
            }
            None => draw_strip(pen, saver, top - 8.0),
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

/// A row on top of the `bar`, for as long as there is something to say. Returns its top.
fn draw_status(pen: &mut Pen, status: SaveStatus, saver: &Saver, bar: Rect) -> f32 {
    let (state, offer) = match (saver.scene(), status.try_out) {
        (Some(scene), _) => (
            Some(format!("This is the scene {}. Your own board waits.", scene.name)),
            Some(("My own board", Action::OwnBoard)),
        ),
        (None, Some(_)) => (
            Some("This is a try-out. Your everyday board waits.".to_owned()),
            Some(("Make it everyday", Action::Request(Request::KeepTryOut))),
        ),
        (None, None) => (None, None),
    };
    let Some(text) = status.unsaved.or(state.as_deref()) else { return bar.y };
    let button = if offer.is_some() { 150.0 } else { 0.0 };
    let lines = pen.wrap(text, SMALL, bar.w - button - 48.0).len() as f32;
    let height = (lines * 1.5 * SMALL).max(ROW) + 2.0 * MARGIN;
    let area = Rect { y: bar.y - height - 4.0, h: height, ..bar };
    pen.card(area);
    pen.target(area, Action::Nothing);
    let mut inside = inset(area, MARGIN);
    let (mark, room) =
        (take_left(&mut inside, 26.0, 0.0).center(), take_right(&mut inside, button, 8.0));
    pen.line(
        mark,
        mark,
        8.0,
        if status.unsaved.is_some() { notes::WARNING } else { pen.colours.muted },
    );
    if let Some((label, action)) = offer {
        let room = Rect { y: room.center().y - ROW / 2.0, h: ROW, ..room };
        pen.button(room, label, action, false);
    }
    let spare = inside.h - lines * 1.5 * SMALL;
    pen.paragraph(text, Rect { y: inside.y + spare / 2.0, ..inside }, SMALL, pen.colours.text);
    area.y
}
