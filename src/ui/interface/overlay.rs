//! What lies on the cells themselves: the grid, the board's edge, the selection and the ghost.

use macroquad::prelude::*;

use super::pen::Pen;
use crate::app::editor::Stamp;
use crate::app::saver::Saver;
use crate::base::geometry;
use crate::base::geometry::Point;
use crate::render::camera::Projection;
use crate::render::lattice::Lattice;
use crate::render::panes::Pane;

/// The size of cell, in points, at which grid lines begin to show, and show fully.
const GRID_FROM: f64 = 11.0;
const GRID_FULL: f64 = 20.0;
/// A larger stamp's ghost is a sample of its cells.
const GHOST_CELLS: usize = 6_000;

struct PaneOverlay<'a> {
    pen: &'a mut Pen,
    projection: Projection,
    pane: Pane,
}

impl PaneOverlay<'_> {
    /// Whatever lies far outside the pane is cut off, since it would lose its precision.
    fn locate(&self, cells: geometry::Rect) -> Rect {
        let (corner, size) = (self.pane.corner, self.pane.screen.pixels);
        let place = |cell| {
            let [x, y] = self.projection.pixel_at(cell).map(|it| it as f32);
            let near = vec2(x, y)
                .clamp(Vec2::splat(-8.0), vec2(size.width as f32, size.height as f32) + 8.0);
            self.pen.to_units(near + vec2(corner.x as f32, corner.y as f32))
        };
        let (first, last) = (place(cells.corner()), place(Point::new(cells.right, cells.bottom)));
        Rect::new(first.x, first.y, last.x - first.x, last.y - first.y)
    }

    /// The middle of a cell, if that is on the pane.
    fn middle(&self, cell: Point) -> Option<Vec2> {
        let [first, last] =
            [cell, cell + Point::new(1, 1)].map(|it| DVec2::from(self.projection.pixel_at(it)));
        let (middle, Pane { corner, screen }) = (first.midpoint(last).as_vec2(), self.pane);
        let pane = Rect::new(0.0, 0.0, screen.pixels.width as f32, screen.pixels.height as f32);
        pane.contains(middle)
            .then(|| self.pen.to_units(middle + vec2(corner.x as f32, corner.y as f32)))
    }

    /// The cells on the pane, and on a hexagonal lattice some beside it.
    fn seen(&self) -> geometry::Rect {
        let [width, height] =
            [self.pane.screen.pixels.width, self.pane.screen.pixels.height].map(f64::from);
        let (first, last) =
            (self.projection.cell_at([0.0; 2]), self.projection.cell_at([width, height]));
        geometry::Rect { left: first.x, top: first.y, right: last.x + 1, bottom: last.y + 1 }
    }

    /// On a hexagonal lattice it is a parallelogram.
    fn outline(&mut self, cells: geometry::Rect, radius: f32, colour: Color) {
        if self.projection.lattice == Lattice::Square {
            return self.pen.outline(self.locate(cells), radius, 1.0, colour);
        }
        let geometry::Rect { left, top, right, bottom } = cells.intersection(self.seen().grown(2));
        let corner = vec2(self.pane.corner.x as f32, self.pane.corner.y as f32);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            .map(|(x, y)| {
                self.pen.to_units(
                    DVec2::from(self.projection.pixel_at(Point::new(x, y))).as_vec2() + corner,
                )
            });
        for side in corners.windows(2).filter(|_| left < right && top < bottom) {
            self.pen.line(side[0], side[1], 1.0, colour);
        }
    }

    fn grid(&mut self, within: geometry::Rect) {
        let points = self.projection.scale / self.pane.screen.density;
        let strength = ((points - GRID_FROM) / (GRID_FULL - GRID_FROM)).min(1.0) as f32;
        if strength <= 0.0 {
            return;
        }
        let seen = self.seen().intersection(within);
        if self.projection.lattice == Lattice::Hexagonal {
            let colour = self.pen.colours.text.with_alpha(strength * 0.2);
            for cell in seen.points() {
                self.middle(cell).inspect(|&it| self.pen.line(it, it, 1.5, colour));
            }
            return;
        }
        let upright =
            (seen.left..seen.right).map(|x| (x, geometry::Rect { left: x, right: x, ..seen }));
        let level =
            (seen.top..seen.bottom).map(|y| (y, geometry::Rect { top: y, bottom: y, ..seen }));
        for (number, line) in upright.chain(level).filter(|_| !seen.is_empty()) {
            let alpha = strength * if number % 10 == 0 { 0.16 } else { 0.07 };
            self.pen.fill(self.locate(line), 0.0, self.pen.colours.text.with_alpha(alpha));
        }
    }

    fn ghost(&mut self, stamp: &Stamp, centre: Point) {
        let (accent, pixel) = (self.pen.colours.accent, self.pen.pixel());
        self.outline(stamp.bounds().moved(centre).grown(1), 4.0, accent.with_alpha(0.35));
        let width = (0.8 * self.projection.scale as f32).max(1.5) * pixel;
        let stride = stamp.cells().len().div_ceil(GHOST_CELLS).max(1);
        for (cell, strength) in stamp.cells().step_by(stride) {
            self.middle(cell + centre)
                .inspect(|&it| self.pen.line(it, it, width, accent.with_alpha(0.7 * strength)));
        }
    }
}

/// `pointed` is the pane and the cell under the pointer.
pub fn draw(pen: &mut Pen, saver: &Saver, pointed: Option<(usize, Point)>) {
    if saver.is_3d() {
        return;
    }
    let content = saver.world().content();
    let repeats = content.torus().is_some() && content.focus().is_none();
    let board = content.grid().filter(|_| !repeats).map(|grid| grid.size.into());
    for (index, &pane) in saver.panes().iter().enumerate() {
        let mut sheet = PaneOverlay { pen, projection: saver.projection(index), pane };
        let colours = sheet.pen.colours;
        if saver.world().flat().is_some() {
            sheet.grid(board.unwrap_or(geometry::Rect::EVERYWHERE));
        }
        if let Some(board) = board {
            sheet.outline(board, 0.0, colours.text.with_alpha(0.25));
        }
        let Some(editor) = saver.editor() else { continue };
        if let Some(cells) = editor.selection() {
            if sheet.projection.lattice == Lattice::Square {
                sheet.pen.fill(sheet.locate(cells), 2.0, colours.accent.with_alpha(0.1));
            }
            sheet.outline(cells, 2.0, colours.accent);
        }
        if let (Some(stamp), Some((_, cell))) = (editor.stamp(), pointed.filter(|it| it.0 == index))
        {
            sheet.ghost(stamp, cell);
        }
    }
}
