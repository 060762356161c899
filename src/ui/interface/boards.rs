//! The panel of kept boards.

use egui::{Align, Context, Rect, vec2};

use super::Interface;
use super::action::{Action, Request};
use super::gallery::{Caption, Gallery, Grid, draw_dots};
use super::widgets::{Pass, Place};
use crate::app::board::Label;

#[derive(Default)]
pub struct Boards {
    /// The newest first.
    labels: Vec<Label>,
    /// When they were listed, in seconds since 1970.
    now: i64,
    gallery: Gallery,
}

impl Interface {
    pub fn set_boards(&mut self, labels: Vec<Label>, now: i64) {
        self.boards = Boards { labels, now, gallery: Gallery::default() };
    }
}

impl Boards {
    pub fn show(&mut self, pass: &mut Pass, context: &Context, room: Rect) {
        let Self { labels, now, gallery } = self;
        let footer = match gallery.pointed.and_then(|it| labels.get(it)) {
            Some(label) => format!("{}: {}", label.title(), label.description(*now)),
            None if labels.is_empty() => {
                "None yet. Whenever a board is cleared, replaced or given other settings, it is kept here.".to_owned()
            }
            None => "Choose one to make it your everyday board. The one on show is kept.".to_owned(),
        };
        let caption = |index: usize| {
            let label: &Label = &labels[index];
            let detail = format!("{} ago  ·  gen. {}", label.age(*now), label.generation);
            Caption { name: label.title(), detail, is_chosen: false }
        };
        let grid =
            Grid { name: "boards", count: labels.len(), width: 160.0, aspect: 0.6, lines: 3 };
        let place = Place { room, size: vec2(860.0, 640.0), across: Align::Center };
        pass.panel(context, "Kept boards", place, |pass, ui, height| {
            pass.scroll(ui, height, &footer, |pass, ui| {
                let chosen = gallery.show(pass, ui, grid, caption, |pass, ui, index, area| {
                    let dots = labels[index]
                        .thumbnail
                        .dots()
                        .map(|(dot, crowding)| (dot, 0.15 + 0.85 * crowding));
                    draw_dots(ui, area, pass.colours.accent, dots);
                });
                pass.actions
                    .extend(chosen.map(|it| Action::Request(Request::RestoreBoard(labels[it].id))));
            });
        });
    }
}
