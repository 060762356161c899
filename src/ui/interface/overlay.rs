//! Editing aids drawn over the cells: the grid, the board's edge, the selection, and the *ghost*, a
//! translucent preview of the stamp (the pattern being placed) where it would land.

use egui::{Color32, Order, Painter, Pos2, Rect, Stroke, StrokeKind, pos2};

use super::notes;
use super::style::UiColours;
use super::surface::pane_in_points;
use super::widgets::Pass;
use crate::app::editor::Stamp;
use crate::base::geometry::{self, Point};
use crate::render::camera::Projection;
use crate::render::lattice::Lattice;
use crate::render::panes::Pane;

/// The cell sizes, in points, at which grid lines begin to show and at which they show fully.
const GRID_FROM: f64 = 11.0;
const GRID_FULL: f64 = 20.0;
/// The most cells drawn for a ghost. A larger stamp shows a sample of its cells.
const GHOST_CELLS: usize = 6_000;

struct PaneOverlay {
    painter: Painter,
    colours: UiColours,
    projection: Projection,
    pane: Pane,
}

impl PaneOverlay {
    /// Where a cell's top left corner lies, in points.
    fn place(&self, cell: Point) -> Pos2 {
        let [x, y] = self.projection.pixel_at(cell);
        let corner = self.pane.corner;
        pos2((x + corner.x as f64) as f32, (y + corner.y as f64) as f32)
            / self.painter.pixels_per_point()
    }

    fn middle(&self, cell: Point) -> Pos2 {
        self.place(cell).lerp(self.place(cell + Point::new(1, 1)), 0.5)
    }

    /// The cells that the pane shows, with a margin. Shapes are cut to this, since `f32` positions far
    /// outside the pane are imprecise.
    fn seen(&self) -> geometry::Rect {
        let size = self.pane.screen.pixels;
        let [width, height] = [size.width, size.height].map(f64::from);
        let first = self.projection.cell_at([0.0; 2]);
        let last = self.projection.cell_at([width, height]);
        let margin = 2 + (8.0 / self.projection.scale) as i64;
        geometry::Rect { left: first.x, top: first.y, right: last.x + 1, bottom: last.y + 1 }
            .grown(margin)
    }

    /// Outlines a rectangle of cells. On a hexagonal lattice the outline is an unfilled parallelogram.
    fn outline(&self, cells: geometry::Rect, fill: Color32, ink: Color32) {
        let cells = cells.intersection(self.seen());
        let geometry::Rect { left, top, right, bottom } = cells;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            .map(|(x, y)| self.place(Point::new(x, y)));
        let stroke = Stroke::new(1.0_f32, ink);
        match self.projection.lattice {
            _ if cells.is_empty() => {}
            Lattice::Square => {
                let area = Rect::from_two_pos(corners[0], corners[2]);
                self.painter.rect(area, 2, fill, stroke, StrokeKind::Inside);
            }
            Lattice::Hexagonal => _ = self.painter.line(corners.into(), stroke),
        }
    }

    fn grid(&self, within: geometry::Rect) {
        let points = self.projection.scale / self.pane.screen.density;
        let strength = ((points - GRID_FROM) / (GRID_FULL - GRID_FROM)).min(1.0) as f32;
        let seen = self.seen().intersection(within);
        if strength <= 0.0 || seen.is_empty() {
            return;
        }
        if self.projection.lattice == Lattice::Hexagonal {
            let ink = self.colours.faint(strength * 0.2);
            for cell in seen.points() {
                self.painter.circle_filled(self.middle(cell), 0.75, ink);
            }
            return;
        }
        let upright = (seen.left..seen.right).map(|x| (x, [(x, seen.top), (x, seen.bottom)]));
        let level = (seen.top..seen.bottom).map(|y| (y, [(seen.left, y), (seen.right, y)]));
        for (number, ends) in upright.chain(level) {
            let ink = self.colours.faint(strength * if number % 10 == 0 { 0.16 } else { 0.07 });
            let stroke = Stroke::new(1.0 / self.painter.pixels_per_point(), ink);
            self.painter.line_segment(ends.map(|(x, y)| self.place(Point::new(x, y))), stroke);
        }
    }

    fn ghost(&self, stamp: &Stamp, centre: Point) {
        let accent = self.colours.accent;
        let bounds = stamp.bounds().moved(centre).grown(1);
        self.outline(bounds, Color32::TRANSPARENT, accent.gamma_multiply(0.35));
        let radius =
            (0.4 * self.projection.scale as f32).max(0.75) / self.painter.pixels_per_point();
        let stride = stamp.cells().len().div_ceil(GHOST_CELLS).max(1);
        for (cell, strength) in stamp.cells().step_by(stride) {
            let ink = accent.gamma_multiply(0.7 * strength);
            self.painter.circle_filled(self.middle(cell + centre), radius, ink);
        }
    }
}

/// Draws the aids on every screen. `pointed` is the screen's index and the cell where a stamp would land.
pub fn show(pass: &Pass, pointed: Option<(usize, Point)>) {
    let saver = pass.facts.saver;
    let colours = pass.colours;
    if !saver.views().is_overhead() {
        return;
    }
    let ui = notes::layer(pass, Order::Background, "overlay");
    let content = saver.world().content();
    let repeats = content.torus().is_some() && content.focus().is_none();
    let board = if repeats { None } else { content.grid().map(|grid| grid.size.into()) };
    for (index, &pane) in saver.panes().iter().enumerate() {
        let painter = ui.painter().with_clip_rect(pane_in_points(pane, ui.pixels_per_point()));
        let overlay =
            PaneOverlay { painter, colours, projection: saver.views().projection(index), pane };
        if saver.world().universe().is_some() {
            overlay.grid(board.unwrap_or(geometry::Rect::EVERYWHERE));
        }
        if let Some(board) = board {
            overlay.outline(board, Color32::TRANSPARENT, colours.faint(0.25));
        }
        let Some(editor) = saver.editor() else { continue };
        if let Some(cells) = editor.selection() {
            overlay.outline(cells, colours.accent.gamma_multiply(0.1), colours.accent);
        }
        if let (Some(stamp), Some((_, cell))) = (editor.stamp(), pointed.filter(|it| it.0 == index))
        {
            overlay.ghost(stamp, cell);
        }
    }
}
