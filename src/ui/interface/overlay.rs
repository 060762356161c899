//! What lies on the cells themselves: the grid, the board's edge, the selection and the ghost.

use macroquad::prelude::*;

use super::pen::Pen;
use crate::app::editor::Stamp;
use crate::app::saver::Saver;
use crate::base::geometry;
use crate::base::geometry::Point;
use crate::render::camera::Projection;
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

    fn grid(&mut self, within: geometry::Rect) {
        let points = self.projection.scale / self.pane.screen.density;
        let strength = ((points - GRID_FROM) / (GRID_FULL - GRID_FROM)).min(1.0) as f32;
        if strength <= 0.0 {
            return;
        }
        let size = self.pane.screen.pixels;
        let (first, last) = (
            self.projection.cell_at([0.0; 2]),
            self.projection.cell_at([size.width.into(), size.height.into()]),
        );
        let seen =
            geometry::Rect { left: first.x, top: first.y, right: last.x + 1, bottom: last.y + 1 };
        let seen = seen.intersection(within);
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
        self.pen.outline(
            self.locate(stamp.bounds().moved(centre).grown(1)),
            4.0,
            1.0,
            accent.with_alpha(0.35),
        );
        for cell in stamp.cells().step_by(stamp.cells().len().div_ceil(GHOST_CELLS).max(1)) {
            let area = self.locate(geometry::Rect::new(cell + centre, geometry::Size::new(1, 1)));
            let width = (0.8 * area.w.min(area.h)).max(1.5 * pixel);
            self.pen.line(area.center(), area.center(), width, accent.with_alpha(0.7));
        }
    }
}

/// `pointed` is the pane and the cell under the pointer.
pub fn draw(pen: &mut Pen, saver: &Saver, pointed: Option<(usize, Point)>) {
    let Some(world) = saver.world().flat().filter(|_| !saver.is_3d()) else { return };
    let universe = world.universe();
    let repeats = universe.torus().is_some() && world.focus().is_none();
    let board = universe.grid().filter(|_| !repeats).map(|grid| grid.size.into());
    for (index, &pane) in saver.panes().iter().enumerate() {
        let mut sheet = PaneOverlay { pen, projection: saver.projection(index), pane };
        let colours = sheet.pen.colours;
        sheet.grid(board.unwrap_or(geometry::Rect::EVERYWHERE));
        if let Some(board) = board {
            sheet.pen.outline(sheet.locate(board), 0.0, 1.0, colours.text.with_alpha(0.25));
        }
        let Some(editor) = saver.editor() else { continue };
        if let Some(area) = editor.selection().map(|cells| sheet.locate(cells)) {
            sheet.pen.fill(area, 2.0, colours.accent.with_alpha(0.1));
            sheet.pen.outline(area, 2.0, 1.0, colours.accent);
        }
        if let (Some(stamp), Some((_, cell))) = (editor.stamp(), pointed.filter(|it| it.0 == index))
        {
            sheet.ghost(stamp, cell);
        }
    }
}
