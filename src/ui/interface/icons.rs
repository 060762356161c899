//! Icons, as strokes on a grid of 16 by 16.

use egui::{Color32, Painter, Pos2, Stroke, vec2};

use crate::app::settings::Mark;

/// A list of polylines, each as x, y, x, y and so on. A polyline of one point is a dot.
pub type Icon = &'static [&'static [u8]];

pub const PLAY: Icon = &[&[4, 2, 14, 8, 4, 14, 4, 2]];
pub const PAUSE: Icon = &[&[5, 2, 5, 14], &[11, 2, 11, 14]];
pub const BACK: Icon = &[&[3, 3, 3, 13], &[13, 3, 6, 8, 13, 13, 13, 3]];
pub const FORWARD: Icon = &[&[13, 3, 13, 13], &[3, 3, 10, 8, 3, 13, 3, 3]];
pub const SCENE_BEFORE: Icon = &[&[8, 3, 3, 8, 8, 13], &[13, 3, 8, 8, 13, 13]];
pub const SCENE_AFTER: Icon = &[&[3, 3, 8, 8, 3, 13], &[8, 3, 13, 8, 8, 13]];
pub const HEART: Icon = &[OUTLINE_OF_HEART];
pub const FULL_HEART: Icon = &[
    OUTLINE_OF_HEART,
    &[4, 5],
    &[12, 5],
    &[4, 7],
    &[12, 7],
    &[6, 6],
    &[10, 6],
    &[6, 9],
    &[10, 9],
    &[8, 8],
    &[8, 11],
];
const OUTLINE_OF_HEART: &[u8] =
    &[8, 14, 2, 8, 1, 5, 2, 3, 4, 2, 6, 2, 8, 4, 10, 2, 12, 2, 14, 3, 15, 5, 14, 8, 8, 14];
pub const CROSSED_EYE: Icon =
    &[&[0, 8, 4, 4, 8, 3, 12, 4, 16, 8, 12, 12, 8, 13, 4, 12, 0, 8], &[8, 8], &[2, 15, 14, 1]];
pub const MORE: Icon = &[&[2, 8], &[8, 8], &[14, 8]];
pub const PASTE: Icon =
    &[&[5, 3, 2, 3, 2, 15, 14, 15, 14, 3, 11, 3], &[5, 1, 11, 1, 11, 5, 5, 5, 5, 1]];
pub const PENCIL: Icon = &[&[1, 15, 2, 11, 12, 1, 15, 4, 5, 14, 1, 15], &[10, 3, 13, 6]];
pub const ERASER: Icon = &[&[15, 14, 5, 14, 1, 10, 9, 2, 15, 8, 9, 14], &[5, 6, 11, 12]];
pub const SELECT: Icon = &[
    &[2, 4, 2, 2, 4, 2],
    &[12, 2, 14, 2, 14, 4],
    &[14, 12, 14, 14, 12, 14],
    &[4, 14, 2, 14, 2, 12],
    &[7, 2, 9, 2],
    &[7, 14, 9, 14],
    &[2, 7, 2, 9],
    &[14, 7, 14, 9],
];
pub const PAN: Icon = &[
    &[8, 0, 8, 16],
    &[0, 8, 16, 8],
    &[6, 2, 8, 0, 10, 2],
    &[6, 14, 8, 16, 10, 14],
    &[2, 6, 0, 8, 2, 10],
    &[14, 6, 16, 8, 14, 10],
];
pub const FIT: Icon = &[&[1, 3, 15, 3, 15, 13, 1, 13, 1, 3], &[8, 8]];
pub const DIVE: Icon =
    &[&[1, 1, 15, 1, 15, 15, 1, 15, 1, 1], &[6, 6, 12, 6, 12, 12, 6, 12, 6, 6], &[1, 1, 6, 6]];
pub const SOUP: Icon = &[&[2, 3], &[9, 2], &[14, 6], &[7, 8], &[2, 12], &[12, 13]];
pub const CLEAR: Icon =
    &[&[2, 4, 14, 4], &[6, 4, 6, 1, 10, 1, 10, 4], &[3, 4, 4, 15, 12, 15, 13, 4]];
pub const UNDO: Icon =
    &[&[6, 2, 2, 6, 6, 10], &[2, 6, 10, 6, 13, 7, 14, 10, 13, 13, 10, 14, 7, 14]];
pub const REDO: Icon = &[&[10, 2, 14, 6, 10, 10], &[14, 6, 6, 6, 3, 7, 2, 10, 3, 13, 6, 14, 9, 14]];
pub const GLIDER: Icon = &[&[8, 3], &[13, 8], &[3, 13], &[8, 13], &[13, 13]];
pub const SAVE: Icon = &[&[8, 1, 8, 10], &[4, 6, 8, 10, 12, 6], &[2, 11, 2, 14, 14, 14, 14, 11]];
pub const SHELF: Icon =
    &[&[1, 2, 15, 2, 15, 6, 1, 6, 1, 2], &[2, 6, 2, 14, 14, 14, 14, 6], &[6, 9, 10, 9]];
pub const PIN: Icon =
    &[&[5, 1, 11, 1], &[6, 1, 6, 6, 3, 10, 13, 10, 10, 6, 10, 1], &[8, 10, 8, 16]];
pub const LENS: Icon = &[
    &[5, 1, 8, 1, 11, 3, 12, 5, 12, 8, 10, 11, 8, 12, 5, 12, 2, 10, 1, 8, 1, 5, 3, 2, 5, 1],
    &[11, 11, 15, 15],
];
pub const PLOT: Icon = &[&[1, 2, 1, 14, 15, 14], &[4, 10, 7, 5, 10, 9, 14, 3]];
pub const SLIDERS: Icon =
    &[&[1, 3, 15, 3], &[1, 8, 15, 8], &[1, 13, 15, 13], &[11, 3], &[5, 8], &[9, 13]];
pub const FULLSCREEN: Icon =
    &[&[9, 2, 14, 2, 14, 7], &[14, 2, 10, 6], &[2, 9, 2, 14, 7, 14], &[2, 14, 6, 10]];
pub const HELP: Icon = &[&[4, 4, 5, 2, 8, 1, 11, 2, 12, 4, 11, 7, 8, 8, 8, 10], &[8, 14, 8, 14]];
pub const CLOSE: Icon = &[&[4, 4, 12, 12], &[12, 4, 4, 12]];
pub const RESET: Icon =
    &[&[3, 2, 3, 6, 7, 6], &[3, 6, 5, 4, 8, 3, 11, 4, 13, 8, 12, 12, 8, 14, 4, 12]];
pub const FOLDER: Icon = &[&[1, 13, 1, 3, 6, 3, 8, 5, 15, 5, 15, 13, 1, 13]];
pub const CAMERA: Icon = &[&[1, 5, 4, 5, 6, 3, 10, 3, 12, 5, 15, 5, 15, 14, 1, 14, 1, 5], &[8, 9]];
pub const TOOLS: Icon = &[&[1, 15, 1, 12, 11, 2, 14, 5, 4, 15, 1, 15], &[9, 15, 15, 15]];
pub const QUIT: Icon =
    &[&[8, 1, 8, 8], &[4, 4, 2, 7, 2, 11, 5, 14, 8, 15, 11, 14, 14, 11, 14, 7, 12, 4]];

pub fn of_mark(mark: Mark, is_on: bool) -> Icon {
    match mark {
        Mark::Hidden => CROSSED_EYE,
        Mark::Liked if is_on => FULL_HEART,
        Mark::Liked | Mark::Unmarked => HEART,
    }
}

pub fn draw(painter: &Painter, icon: Icon, centre: Pos2, ink: Color32) {
    let place = |&[x, y]: &[u8; 2]| centre + vec2(f32::from(x) - 8.0, f32::from(y) - 8.0);
    for stroke in icon {
        let points = stroke.as_chunks().0;
        for [from, to] in points.array_windows() {
            painter.line_segment([place(from), place(to)], Stroke::new(1.6_f32, ink));
        }
        // A small disc at each point rounds the ends and the corners.
        let radius = if points.len() == 1 { 2.1 } else { 0.7 };
        for point in points {
            painter.circle_filled(place(point), radius, ink);
        }
    }
}
